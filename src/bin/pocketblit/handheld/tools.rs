//! The outside programs that the commands run, and how to get each.

use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::semver::Version;

use crate::systems;

pub struct Tool {
    pub program: &'static str,
    pub install: &'static str,
}

const RUST_INSTALL: &str = "rustup toolchain install stable";
const ZIG_INSTALL: &str = "PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install ziglang==0.15.2";

pub const AR: Tool = Tool { program: "ar", install: "sudo apt install binutils" };
pub const CARGO: Tool = Tool { program: "cargo", install: RUST_INSTALL };
pub const CC: Tool = Tool { program: "cc", install: "sudo apt install gcc" };
pub const CROSS: Tool = Tool { program: "cross", install: "cargo install cross" };
pub const SSH: Tool = Tool { program: "ssh", install: "sudo apt install openssh-client" };
pub const TAR: Tool = Tool { program: "tar", install: "sudo apt install tar" };
const RUSTC: Tool = Tool { program: "rustc", install: RUST_INSTALL };

impl Tool {
    pub fn require(&self) -> Result<Command> {
        let path = which::which(self.program).ok().context(missing(self.program, self.install))?;
        Ok(Command::new(path))
    }
}

fn missing(what: &str, install: &str) -> String {
    let is_foreign = install.starts_with("sudo apt") && !cfg!(target_os = "linux");
    let way = if is_foreign { "on Debian, it is installed" } else { "install it" };
    format!("{what} is missing; {way} with: {install}")
}

/// Runs `command`, which shows its own output.
pub fn run(command: &mut Command) -> Result<()> {
    let name = name_of(command);
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed ({status}){}", advice(command, status));
    Ok(())
}

/// Runs `command` and returns what it printed. Its errors are shown as they come.
pub fn output(command: &mut Command) -> Result<String> {
    let name = name_of(command);
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {name}"))?;
    let status = output.status;
    ensure!(status.success(), "{name} failed ({status}){}", advice(command, status));
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// A line to add to the message about a command that failed, or nothing.
pub fn advice(command: &Command, status: ExitStatus) -> &'static str {
    // ssh keeps this code for its own failures.
    if name_of(command) != SSH.program || status.code() != Some(255) {
        return "";
    }
    "\nIf ssh could not log in: a new device refuses it until Password has been run, in the \
     menu's settings. USB mode, there too, must be the network and not MTP."
}

fn name_of(command: &Command) -> String {
    Path::new(command.get_program()).file_name().unwrap_or_default().to_string_lossy().into()
}

/// `rust-lld` or `rust-objcopy`, which come with the compiler that builds the crate in `root`.
pub fn of_rustc(root: &Path, name: &str) -> Result<Command> {
    let folder = |what| output(RUSTC.require()?.current_dir(root).args(["--print", what]));
    let path = Path::new(&folder("target-libdir")?).with_file_name("bin").join(name);
    ensure!(path.is_file(), missing(name, RUST_INSTALL));
    let mut command = Command::new(path);
    // They use the compiler's LLVM.
    command.env("LD_LIBRARY_PATH", Path::new(&folder("sysroot")?).join("lib"));
    Ok(command)
}

/// Checks the toolchain that builds the crate in `root`, and Zig if `linker` is given.
/// Everything that is missing is named at once. Returns what `rustc --version` prints.
pub fn check_toolchain(root: &Path, linker: Option<&Path>) -> Result<String> {
    linker.map_or(Ok(()), |_| systems::need_unix("building for a handheld or a browser"))?;
    let rustc = |argument: &str| output(RUSTC.require()?.current_dir(root).arg(argument));
    let compiler = rustc("--version")?;
    check_version(&compiler)?;
    let mut lacks = Vec::new();
    let sysroot = rustc("--print=sysroot")?;
    if !Path::new(&sysroot).join("lib/rustlib/src/rust/library/std").is_dir() {
        lacks.push(missing("the standard library's source", "rustup component add rust-src"));
    }
    if let Some(linker) = linker
        && !Command::new(linker).arg("--version").output().is_ok_and(|zig| zig.status.success())
    {
        lacks.push(missing("Zig, the linker,", ZIG_INSTALL));
    }
    ensure!(lacks.is_empty(), lacks.join("\n"));
    Ok(compiler)
}

/// Custom specs and a rebuilt `std` are unstable features, which may change with any release.
fn check_version(banner: &str) -> Result<()> {
    let tested = Version::parse(concat!(env!("CARGO_PKG_RUST_VERSION"), ".0"))?;
    let found = banner.split(' ').nth(1).and_then(|word| Version::parse(word).ok());
    let found = found.with_context(|| format!("cannot find a version in `{banner}`"))?;
    let advice = format!("`rustup override set {tested}` selects that one for this folder");
    match (found.major, found.minor).cmp(&(tested.major, tested.minor)) {
        std::cmp::Ordering::Less => bail!("Rust {found} is too old: {tested} is needed; {advice}"),
        std::cmp::Ordering::Equal => {}
        std::cmp::Ordering::Greater => {
            log::warn!("Rust {found} is newer than {tested}, which was tested; {advice}");
        }
    }
    Ok(())
}

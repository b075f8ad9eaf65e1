//! `pocketblit build`

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::catalog::Device;
use super::project::{Choice, Program, Purpose};
use super::report::print_line;
use super::{carried, files, strip, sysroot, tools};

/// The profile in `targets/profile.toml`.
const PROFILE: &str = "handheld";

/// Cross-compile the crate in this folder into dist/DEVICE/
#[derive(clap::Args)]
pub struct Args {
    /// The handheld
    #[arg(long, default_value = "rg99", ignore_case = true, value_parser = Device::parser())]
    pub device: &'static Device,
    #[command(flatten)]
    pub choice: Choice,
    /// Build in a container, through `cross`
    #[arg(long, conflicts_with = "sysroot")]
    cross: bool,
    /// How the program reaches the screen and the buttons
    #[arg(long, value_enum, default_value_t, requires_if("sdl2", "sysroot"))]
    backend: Backend,
    /// With `--backend sdl2`: the firmware's libraries, from its SDK
    #[arg(long, value_name = "DIR")]
    sysroot: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Backend {
    /// DRM or fbdev, and evdev, in a static program
    #[default]
    Device,
    /// The firmware's own SDL2
    #[value(alias = "sdl")]
    Sdl2,
}

/// A program that was built for a device.
pub struct Built {
    pub program: Program,
    /// With its symbols.
    pub linked: Vec<u8>,
    pub stripped: Vec<u8>,
}

pub fn run(args: Args) -> Result<()> {
    let built = args.build_here(Purpose::Build)?;
    let path = args.dist(&built.program).join(&built.program.name);
    files::update(&path, &built.stripped)?;
    files::make_executable(&path)?;
    announce(&path)
}

pub fn announce(path: &Path) -> Result<()> {
    let short = path.strip_prefix(env::current_dir()?).unwrap_or(path);
    print_line(&format!("{}: {} bytes", short.display(), path.metadata()?.len()))
}

impl Args {
    /// A static build, with no container.
    pub fn plain(device: &'static Device, choice: Choice) -> Self {
        Self { device, choice, cross: false, backend: Backend::Device, sysroot: None }
    }

    /// The folder for what is made from `program`.
    pub fn dist(&self, program: &Program) -> PathBuf {
        program.root.join("dist").join(self.device.name)
    }

    pub fn program(&self, purpose: Purpose) -> Result<Program> {
        Program::find(Path::new("."), &self.choice, purpose)
    }

    pub fn build_here(&self, purpose: Purpose) -> Result<Built> {
        self.build(self.program(purpose)?)
    }

    pub fn build(&self, program: Program) -> Result<Built> {
        anyhow::ensure!(
            self.sysroot.is_none() || self.backend == Backend::Sdl2,
            "--sysroot is for --backend sdl2: other programs are static, and need no libraries"
        );
        let carried = carried::unpack(&program.target_folder)?;
        let spec = carried.join(format!("targets/{}.json", self.device.cpu.target));
        let spec = match &self.sysroot {
            Some(folder) => sysroot::adapt_spec(&spec, folder)?,
            None => spec,
        };
        let target = Path::new(spec.file_stem().unwrap_or_default());
        let links_with_zig = !self.cross && self.sysroot.is_none();
        let zig = carried.join("scripts/zig-cc");
        tools::check_toolchain(&program.root, links_with_zig.then_some(&zig))?;

        let mut cargo = if self.cross { cross(&carried, target)? } else { cargo(&carried, &spec)? };
        cargo.env("RUSTC_BOOTSTRAP", "1").args(["--profile", PROFILE, "--config"]);
        cargo.arg(carried.join("targets/profile.toml"));
        program.select(&mut cargo, self.backend_feature());
        tools::run(&mut cargo)?;

        let path = program.executable(target.join(PROFILE));
        let linked = std::fs::read(&path).with_context(|| path.display().to_string())?;
        let stripped = strip::strip(&linked).with_context(|| path.display().to_string())?;
        Ok(Built { program, linked, stripped })
    }

    fn backend_feature(&self) -> &'static str {
        match self.backend {
            Backend::Device => "device",
            Backend::Sdl2 => "sdl",
        }
    }
}

/// The linker is found on `PATH`, not named in full, so that `scripts/mips-cargo` and this command
/// look alike to cargo and share what they build.
fn cargo(carried: &Path, spec: &Path) -> Result<Command> {
    let mut cargo = tools::CARGO.require()?;
    cargo.env("PATH", path_with(carried.join("scripts"))?).args(["build", "--target"]).arg(spec);
    Ok(cargo)
}

/// `cross` looks a target up in `Cross.toml` by name, so it cannot be given the spec's path.
fn cross(carried: &Path, target: &Path) -> Result<Command> {
    // The folder is mounted at its real path.
    let carried = carried.canonicalize()?;
    let flags = env::var("RUSTFLAGS").unwrap_or_default();
    let mut cross = tools::CROSS.require()?;
    cross.args(["build", "--target"]).arg(target);
    cross.env("PATH", path_with(carried.join("packaging/cross"))?);
    cross.env("RUST_TARGET_PATH", carried.join("targets"));
    cross.env("RUSTFLAGS", format!("{flags} -Zunstable-options"));
    cross.env("CROSS_CONFIG", carried.join("Cross.toml"));
    cross.env("CROSS_BUILD_DOCKERFILE", carried.join("packaging/cross/Dockerfile"));
    cross.env("CROSS_BUILD_DOCKERFILE_CONTEXT", &carried).env("POCKETBLIT_CARRIED", &carried);
    Ok(cross)
}

fn path_with(first: PathBuf) -> Result<OsString> {
    let rest = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([first].into_iter().chain(env::split_paths(&rest)))?)
}

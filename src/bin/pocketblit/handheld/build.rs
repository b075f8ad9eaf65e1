//! `pocketblit build`

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use pocketblit::convert::{Inputs, Outputs};

use super::cache::Cache;
use super::catalog::{Cpu, Device, NO_HANDHELD, WEB};
use super::project::{Choice, Program, Purpose};
use super::report::print_line;
use super::{carried, sdl_age, strip, sysroot, tools};

/// The profile in `targets/profile.toml`.
pub const PROFILE: &str = "handheld";
/// The folder of the profile in `targets/game-profile.toml`, and of a plain `cargo build`.
pub const DEV_FOLDER: &str = "debug";
/// Cargo still shows its progress and the compiler's errors, on stderr.
pub const MESSAGES: &str = "--message-format=json-render-diagnostics";

/// Cross-compile the crate in this folder into dist/DEVICE/
#[derive(clap::Args)]
pub struct Args {
    /// The handheld, or a file that describes one
    #[arg(long, default_value = "rg99", value_parser = Device::parser_or(&[(WEB, "A browser, for `package`")]))]
    device: Result<&'static Device, &'static str>,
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
    /// Where cargo left it.
    pub path: PathBuf,
    /// With its symbols.
    pub linked: Vec<u8>,
    pub stripped: Vec<u8>,
}

pub fn run(args: Args) -> Result<()> {
    let built = args.build_here(Purpose::Build)?;
    let path = args.dist(&built.program.root)?.join(&built.program.name);
    let mut outputs = Outputs::in_own_folder(&Inputs::new());
    outputs.write_program(&path, &built.stripped)?;
    outputs.commit()?;
    announce(&path)
}

pub fn announce(path: &Path) -> Result<()> {
    let short = path.strip_prefix(env::current_dir()?).unwrap_or(path);
    let mut bytes = 0;
    for entry in walkdir::WalkDir::new(path) {
        let about = entry?.metadata()?;
        bytes += if about.is_file() { about.len() } else { 0 };
    }
    print_line(&format!("{}: {bytes} bytes", short.display()))
}

impl Args {
    /// A static build, with no container.
    pub fn plain(device: &'static Device, choice: Choice) -> Self {
        Self { device: Ok(device), choice, cross: false, backend: Backend::Device, sysroot: None }
    }

    /// It fails for a browser.
    pub fn device(&self) -> Result<&'static Device> {
        self.device.ok().context(NO_HANDHELD)
    }

    /// Whether no option asks for another way to build.
    pub fn is_plain(&self) -> bool {
        !self.cross && self.backend == Backend::Device && self.sysroot.is_none()
    }

    /// The folder for what is made from the files in `root`.
    pub fn dist(&self, root: &Path) -> Result<PathBuf> {
        Ok(root.join("dist").join(self.device()?.name))
    }

    pub fn program(&self, purpose: Purpose) -> Result<Program> {
        Program::find(Path::new("."), &self.choice, purpose)
    }

    pub fn build_here(&self, purpose: Purpose) -> Result<Built> {
        self.build(self.program(purpose)?)
    }

    pub fn build(&self, program: Program) -> Result<Built> {
        let device = self.device()?;
        ensure!(
            self.sysroot.is_none() || self.backend == Backend::Sdl2,
            "--sysroot is for --backend sdl2: other programs are static, and need no libraries"
        );
        ensure!(
            program.settings.uses_std() || self.backend == Backend::Device,
            "{} has `std = false`, and --backend sdl2 needs `std`",
            program.name
        );
        let carried = carried::unpack(&program.target_folder)?;
        let spec = carried.join(format!("targets/{}.json", device.cpu.target));
        let spec = match &self.sysroot {
            Some(folder) => sysroot::adapt_spec(&spec, folder, device.cpu)?,
            None => spec,
        };
        let target = Path::new(spec.file_stem().unwrap_or_default());
        let links_with_zig = !self.cross && self.sysroot.is_none();
        let zig = carried.join("scripts/zig-cc");
        let compiler = tools::check_toolchain(&program.root, links_with_zig.then_some(&zig))?;

        let mut cargo = if self.cross { cross(&carried)? } else { cargo(&carried)? };
        let usual_folder = &program.target_folder;
        // In a folder of its own, since some crates would be compiled again at each change of build.
        let own_folder =
            (!self.cross && program.builds_converter()).then(|| usual_folder.join("device"));
        let (profile, target_folder) = match &own_folder {
            Some(folder) => {
                cargo.args(["rustc", "--config"]).arg(carried.join("targets/game-profile.toml"));
                cargo.arg("--target-dir").arg(folder);
                (DEV_FOLDER, folder)
            }
            None => {
                cargo.args(["build", "--profile", PROFILE, "--config"]);
                cargo.arg(carried.join("targets/profile.toml"));
                (PROFILE, usual_folder)
            }
        };
        // `cross` looks a target up in `Cross.toml` by name, so it cannot be given the spec's path.
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("--target").arg(if self.cross {
            target
        } else {
            &spec
        });
        program.select(&mut cargo, self.backend_feature());
        device.describe_to(&mut cargo);
        cargo.args(optimization(device.cpu, own_folder.is_some()));
        if self.sysroot.is_none() {
            cargo.envs(c_tools(device.cpu));
        }
        log::info!("Building {} for {}", program.name, device.name);
        if self.cross {
            tools::run(&mut cargo)?;
        } else {
            let cache = Cache { compiler: &compiler, target, profile, target_folder };
            cargo.arg(MESSAGES);
            if own_folder.is_some() {
                cache.start_from(usual_folder);
                run_and_save(cargo.args(["--", "-Clto", "-Clinker-plugin-lto=no"]), &cache)?;
            } else {
                run_with(&mut cargo, &cache)?;
            }
        }

        let path = program.executable(target_folder.join(target).join(profile));
        let linked = std::fs::read(&path).with_context(|| path.display().to_string())?;
        let stripped = strip::strip(&linked).with_context(|| path.display().to_string())?;
        if let Some(sysroot) = &self.sysroot {
            sdl_age::warn_of_new_functions(&linked, sysroot)?;
        }
        Ok(Built { program, path, linked, stripped })
    }

    fn backend_feature(&self) -> &'static str {
        match self.backend {
            Backend::Device => "device",
            Backend::Sdl2 => "sdl",
        }
    }
}

/// What to give cargo after the profile. MIPS has its inner loops in assembly, and so is optimized
/// for size. ARM has the portable ones, which are fast only if they are optimized for speed.
pub fn optimization(cpu: Cpu, is_game_profile: bool) -> impl Iterator<Item = &'static str> {
    let setting = match is_game_profile {
        true => r#"--config=profile.dev.rustflags=["-Copt-level=3"]"#,
        false => "--config=profile.handheld.opt-level=3",
    };
    cpu.is_arm().then_some(setting).into_iter()
}

/// `cargo` must have been given [`MESSAGES`].
pub fn run_with(cargo: &mut Command, cache: &Cache<'_>) -> Result<()> {
    cache.restore();
    run_and_save(cargo, cache)
}

fn run_and_save(cargo: &mut Command, cache: &Cache<'_>) -> Result<()> {
    let printed = tools::output(cargo)?;
    cache.save(&Message::parse_stream(printed.as_bytes()).flatten().collect::<Vec<_>>());
    Ok(())
}

/// The variables from which the `cc` crate, and those that use it, learn how to compile for `cpu`.
/// Those that the user has set stay.
fn c_tools(cpu: Cpu) -> impl Iterator<Item = (&'static str, String)> {
    let flags = cpu.zig_flags();
    let tools = [
        ("TARGET_CC", format!("zig-cc --zig=cc {flags}")),
        ("TARGET_CXX", format!("zig-cc --zig=c++ {flags}")),
        ("TARGET_AR", "zig-cc --zig=ar".into()),
    ];
    tools.into_iter().filter(|(name, _)| env::var_os(name).is_none())
}

/// The linker is found on `PATH`, not named in full, so that `scripts/mips-cargo` and this command
/// look alike to cargo and share what they build.
pub fn cargo(carried: &Path) -> Result<Command> {
    let mut cargo = tools::CARGO.require()?;
    cargo.env("PATH", path_with(carried.join("scripts"))?);
    Ok(cargo)
}

fn cross(carried: &Path) -> Result<Command> {
    // The folder is mounted at its real path.
    let carried = carried.canonicalize()?;
    let flags = env::var("RUSTFLAGS").unwrap_or_default();
    let mut cross = tools::CROSS.require()?;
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

//! A timedemo, gathered in one folder, so that the same command runs it anywhere.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use pocketblit::game::Replay;
use pocketblit::scene::{Files, Folder, Scene, SpriteForm};
use tempfile::TempDir;

use super::Args;
use super::emulated::Profiled;
use crate::handheld::build::Built;
use crate::handheld::contents::{built_files, list_data};
use crate::handheld::project::{Choice, Program, Purpose, list_assets};
use crate::handheld::source::{self, PLAYER};
use crate::handheld::{build, cache, executable, files, tools};

const PROGRAM: &str = "./program";
const REPLAY: &str = "run.replay";
const HOME: &str = ".home";

/// How many frames a game runs for, with no replay to end it.
const FRAMES: u32 = 300;
/// The variables that would name a file of this machine on a handheld, or that are not a game's.
const LOCAL_VARIABLES: [&str; 4] =
    ["POCKETBLIT_CORPUS", "POCKETBLIT_MODEL", "POCKETBLIT_RECORD", "POCKETBLIT_REPLAY"];

pub struct Job {
    pub subject: String,
    /// What a frame consists of, unless the program's statistics name its back end.
    pub work: String,
    pub folder: TempDir,
    /// The program and its arguments, to run in `folder`.
    pub command: Vec<String>,
    /// What to add to the environment that the program would have anyway.
    pub environment: BTreeMap<String, String>,
    /// How many of the first frames include loading, or meet a cold cache.
    pub warm_up: usize,
}

impl Job {
    pub fn prepare(args: &Args) -> Result<Self> {
        let path = args.scene.as_ref().or(args.replay.as_ref()).or(args.program.as_ref());
        let name = path.and_then(|path| path.file_name()).unwrap_or_default();
        let mut job = Self::empty(&name.to_string_lossy())?;
        if args.shell.host.is_some() {
            job.forward_variables();
        }
        let in_memory = args.shell.host.is_none().then(|| "headless-c8".into());
        if let Some(backend) = args.backend.clone().or(in_memory) {
            job.set("POCKETBLIT_BACKEND", &backend);
        }
        job.make_home(args.shell.host.is_some())?;
        match &args.scene {
            Some(scene) => job.add_scene(scene, args)?,
            None => job.add_game(args)?,
        }
        job.command.extend_from_slice(&args.arguments);
        job.environment.extend(args.env.iter().cloned());
        Ok(job)
    }

    pub fn of_program(name: &str, program: &[u8]) -> Result<Self> {
        let job = Self::empty(name)?;
        job.write_program(program)?;
        Ok(job)
    }

    fn empty(subject: &str) -> Result<Self> {
        Ok(Self {
            subject: subject.into(),
            work: String::new(),
            folder: tempfile::tempdir()?,
            command: vec![PROGRAM.into()],
            environment: BTreeMap::new(),
            warm_up: 1,
        })
    }

    fn set(&mut self, name: &str, value: &str) {
        self.environment.insert(name.into(), value.into());
    }

    /// So that the program can save, and neither reads nor replaces its user's saves and log.
    fn make_home(&mut self, is_remote: bool) -> Result<()> {
        let home = self.folder.path().join(HOME);
        fs::create_dir(&home)?;
        if is_remote {
            self.set("HOME", HOME);
            return Ok(());
        }
        let home = home.to_str().context("the temporary folder's name is not UTF-8")?;
        self.set("HOME", home);
        if env::var_os("XDG_DATA_HOME").is_some() {
            self.set("XDG_DATA_HOME", &format!("{home}/.local/share"));
        }
        // A window needs the X server's key, which is looked for in the home folder.
        let key = env::home_dir().map(|home| home.join(".Xauthority"));
        if let Some(key) = key.filter(|key| key.exists() && env::var_os("XAUTHORITY").is_none()) {
            self.set("XAUTHORITY", &key.to_string_lossy());
        }
        Ok(())
    }

    /// The program's size as a package holds it. A profile runs it with its symbols.
    pub fn shipped_bytes(&self, args: &Args) -> Result<u64> {
        let path = self.folder.path().join(PROGRAM);
        Ok(match args.is_for_device() {
            true => executable::Executable::load(&path, args.device)?.stripped.len() as u64,
            false => path.metadata()?.len(),
        })
    }

    /// A handheld gets the library's own variables, but for the back end, which is this machine's.
    fn forward_variables(&mut self) {
        for (name, value) in env::vars_os() {
            if let (Some(name), Some(value)) = (name.to_str(), value.to_str())
                && name.starts_with("POCKETBLIT_")
                && name != "POCKETBLIT_BACKEND"
                && !LOCAL_VARIABLES.contains(&name)
            {
                self.set(name, value);
            }
        }
    }

    fn write_program(&self, program: &[u8]) -> Result<()> {
        self.write(PROGRAM, program)?;
        files::make_executable(&self.folder.path().join(PROGRAM))
    }

    fn write(&self, place: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        files::update(&self.folder.path().join(place), bytes)
    }

    fn copy(&self, source: &Path, place: impl AsRef<Path>) -> Result<()> {
        self.write(place, &read(source)?)
    }

    fn add_scene(&mut self, path: &Path, args: &Args) -> Result<()> {
        let frames = Scene::load(path, SpriteForm::InPlace)?.frame_count();
        let place = self.copy_scene(path, args.shell.host.is_some())?;
        let passes = args.passes.unwrap_or(if args.is_emulated() { 3 } else { 10 });
        if passes > 1 {
            self.warm_up = frames;
        }
        let player = match &args.program {
            Some(program) => read_program(program, args)?,
            None if args.is_for_device() => chosen(&build_player(args)?, args).into(),
            None => read(&env::current_exe()?.with_file_name(PLAYER)).context(
                "the player belongs beside this program; `cargo build --bins` makes both",
            )?,
        };
        // The first release's player has no such flag, so its help does not name it.
        let has_panel = player.windows(7).any(|word| word == b"--panel");
        let mode: &[&str] = if !args.is_emulated() || args.backend.is_some() {
            &["--stats"]
        } else if has_panel && !args.canvas {
            self.work = "drawn and presented".into();
            &["--headless", "--panel"]
        } else {
            self.work = "only drawn, on a canvas".into();
            &["--headless"]
        };
        let passes = passes.to_string();
        self.command.extend(
            [&[&*place], mode, &["--passes", &passes]].concat().into_iter().map(Into::into),
        );
        self.write_program(&player)
    }

    /// Returns the place of the copy, which lies deep enough for any `..` in the scene.
    fn copy_scene(&self, path: &Path, is_remote: bool) -> Result<String> {
        let (text, mut named) = (fs::read(path)?, Vec::new());
        let mut keep = |name: &str| {
            let bytes = Folder::beside(path).read(name)?;
            named.push((PathBuf::from(name), bytes.clone()));
            Ok(bytes)
        };
        Scene::parse(&text, &mut keep, SpriteForm::InPlace)?;
        let ups = |name: &Path| name.components().filter(|&it| it == Component::ParentDir).count();
        let depth = named.iter().map(|(name, _)| ups(name)).max().unwrap_or(0);
        let folder = "scene/".repeat(depth + 1);
        let place = format!("{folder}{}", self.subject);
        self.write(&place, &text)?;
        for (name, bytes) in named {
            ensure!(
                name.is_relative() || !is_remote,
                "{}: the device cannot find {}; name it relative to the scene",
                path.display(),
                name.display()
            );
            if name.is_relative() {
                self.write(Path::new(&folder).join(name), &bytes)?;
            }
        }
        Ok(place)
    }

    fn add_game(&mut self, args: &Args) -> Result<()> {
        if let Some(replay) = &args.replay {
            Replay::load(replay)?;
            self.copy(replay, REPLAY)?;
            self.set("POCKETBLIT_REPLAY", REPLAY);
        }
        let endless = args.replay.is_none() && env::var_os("POCKETBLIT_FRAMES").is_none();
        let usual = args.range.and_then(Profiled::range).map_or(FRAMES, |it| it.end().max(FRAMES));
        if let Some(frames) = args.frames.or(endless.then_some(usual)) {
            self.set("POCKETBLIT_FRAMES", &frames.to_string());
        }
        self.set("POCKETBLIT_STATS", "1");
        let mut data = args.data.clone();
        let assets = match &args.program {
            Some(program) => {
                self.write_program(&read_program(program, args)?)?;
                Some(program.with_file_name("assets")).filter(|folder| folder.is_dir())
            }
            None => {
                let game = self.build_game(args)?;
                if args.arguments.is_empty() {
                    self.command.extend_from_slice(&game.settings.arguments);
                }
                if data.is_empty() {
                    data.extend(game.settings.data.iter().map(|path| game.root.join(path)));
                }
                if args.replay.is_none() {
                    self.subject = game.name.clone();
                }
                game.assets_folder()
            }
        };
        let built = built_files(&read(&self.folder.path().join(PROGRAM))?)?;
        for (file, place) in [list_assets(assets.as_deref())?, built, list_data(&data)?].concat() {
            let is_ours = [PROGRAM, REPLAY]
                .iter()
                .any(|name| Path::new(name).file_name() == Some(place.as_os_str()));
            ensure!(!is_ours, "{}: `bench` keeps that name for itself", file.display());
            self.copy(&file, place)?;
        }
        Ok(())
    }

    fn build_game(&self, args: &Args) -> Result<Program> {
        let build = build::Args::plain(args.device, args.choice.clone());
        if args.is_for_device() {
            let built = build.build_here(Purpose::Package)?;
            self.write_program(chosen(&built, args))?;
            return Ok(built.program);
        }
        let game = build.program(Purpose::Package)?;
        let mut cargo = tools::CARGO.require()?;
        let feature = if args.backend.as_deref() == Some("sdl") { "sdl" } else { "device" };
        game.select(cargo.args(["build", "--release"]), feature);
        tools::run(&mut cargo)?;
        self.write_program(&read(&game.executable("release"))?)?;
        Ok(game)
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| path.display().to_string())
}

fn read_program(path: &Path, args: &Args) -> Result<Vec<u8>> {
    let program = read(path)?;
    if args.is_for_device() {
        executable::check(&program, args.device).with_context(|| path.display().to_string())?;
    } else if args.runner.is_none() {
        executable::check_for_host(&program).with_context(|| path.display().to_string())?;
    }
    Ok(program)
}

/// A profile needs the symbols. The code is the same with and without.
fn chosen<'a>(built: &'a Built, args: &Args) -> &'a [u8] {
    if args.profile { &built.linked } else { &built.stripped }
}

/// Where the programs that the tool carries are built.
pub fn cache_folder() -> Result<PathBuf> {
    Ok(cache::folder()?.join(env!("CARGO_PKG_VERSION")))
}

/// In a checkout of Pocketblit, that checkout's player; elsewhere, the one that the tool carries.
fn build_player(args: &Args) -> Result<Built> {
    let build =
        build::Args::plain(args.device, Choice { bin: Some(PLAYER.into()), ..Choice::default() });
    let carried = |_| {
        let folder = cache_folder()?;
        source::unpack(&folder)?;
        files::update(&folder.join("Cargo.lock"), source::LOCK_FILE.as_bytes())?;
        Program::find(&folder, &build.choice, Purpose::Build)
    };
    build.build(build.program(Purpose::Build).or_else(carried)?)
}

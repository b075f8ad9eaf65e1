//! Windows and macOS: the tool and a new game are type-checked for both, and the game is linked for
//! Windows and played under Wine.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::cargo::passing_tests;
use crate::job::{Job, distinct_lines, same_lines};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const MACOS: &str = "aarch64-apple-darwin";
const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// A crate for which cargo builds the standard library, as fast as it can.
const EMPTY_CRATE: &str = r#"
[package]
name = "empty"
edition = "2024"

[lib]
path = "lib.rs"

[profile.dev]
debug = false
debug-assertions = false
overflow-checks = false
incremental = false

[workspace]
"#;

/// In place of the game's own, so that it shares the checkout's dependencies.
const PROFILE: &str = "[profile.dev.package.\"*\"]\ndebug = false\n\n[workspace]\n";

/// Rust takes random numbers from a library that Wine 8 lacks.
const RANDOM_NUMBERS: &str = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

pub fn check(job: &Job) -> Result<()> {
    job.need("gcc-mingw-w64-x86-64-win32 wine wine64 xvfb xauth xdotool x11-apps openbox")?;
    let (sh, target) = (&job.sh, crate::root().join("target"));
    let config = &standard_libraries(job, &target.join("desktops"))?;
    let cargo = job.cargo()?;
    for system in [WINDOWS, MACOS] {
        let clippy = cmd!(sh, "cargo clippy --quiet --config {config} --target {system}");
        job.go_on(clippy.args(["--lib", "--bins", "--", "-D", "warnings"]).run());
    }

    let (tool, game) = (cargo.host("pocketblit")?, job.scratch.join("foxtrot"));
    cmd!(sh, "{tool} new {game} --template platformer").run()?;
    let manifest = sh.read_file(game.join("Cargo.toml"))?;
    let (start, _) = manifest.split_once("[profile").context("the game has no profile")?;
    let start = start.replace("[dependencies]\n", "[dependencies]\nlog = \"0.4\"\n");
    sh.write_file(game.join("Cargo.toml"), start + PROFILE)?;
    sh.create_dir(game.join("src/bin"))?;
    sh.copy_file("tests/platform/window/probe.rs", game.join("src/bin"))?;
    let in_game = |words: &str| {
        let _in_game = sh.push_dir(&game);
        let words = words.split(' ');
        cmd!(sh, "cargo {words...} --quiet --config {config} --target-dir {target}").run()
    };
    job.go_on(in_game(&format!("check --target {MACOS} --bin foxtrot")));
    in_game(&format!("build --target {WINDOWS}"))?;
    // With no `--target`, cargo would compile the converter again.
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    in_game(&format!("build --target {host} --no-default-features --bin foxtrot"))?;
    let here = cargo.keep(target.join(host).join("debug/foxtrot"))?;
    for name in ["foxtrot.exe", "probe.exe"] {
        sh.copy_file(target.join(WINDOWS).join("debug").join(name), &job.scratch)?;
    }
    let tests = &cargo.test_programs(cmd!(sh, "cargo test --test platform"))?[0];
    drop(cargo);

    let wine = Wine::start(job)?;
    job.go_on(wine.plays_the_same(&here, &game.join("win.txt")));
    let window_test = cmd!(sh, "{tests} --ignored window::keys::under_wine");
    let window_test = window_test.env("WINDOWS_PROBE", job.scratch.join("probe.exe"));
    job.go_on(passing_tests(window_test.env("APPDATA_FOLDER", &wine.app_data)));
    Ok(())
}

/// Builds them from their source, so that no target has to be installed. Returns settings for cargo.
///
/// They make a sysroot. With `-Zbuild-std`, each build would compile them again, and every macro.
fn standard_libraries(job: &Job, folder: &Path) -> Result<PathBuf> {
    let (sh, sysroot, mut config) = (&job.sh, folder.join("sysroot"), String::new());
    sh.remove_path(&sysroot)?;
    let _in_crate = sh.push_dir(sh.create_dir(folder.join("std"))?);
    sh.write_file("Cargo.toml", EMPTY_CRATE)?;
    sh.write_file("lib.rs", "")?;
    for (system, work) in [(WINDOWS, "build"), (MACOS, "check")] {
        let cargo = cmd!(sh, "cargo {work} --quiet -Zbuild-std=std,panic_unwind --target {system}");
        cargo.args(["--target-dir", "target"]).env("RUSTC_BOOTSTRAP", "1").run()?;
        let libraries = sh.create_dir(sysroot.join("lib/rustlib").join(system))?.join("lib");
        cmd!(sh, "cp -rl target/{system}/debug/deps {libraries}").run()?;
        // libdeflate's build script would want the system's C compiler, and the tool is not linked.
        let flags = format!("rustflags = [\"--sysroot\", {sysroot:?}]");
        config += &format!("[target.{system}]\n{flags}\nlibdeflate = {{}}\n");
    }
    job.write("cargo.toml", config)
}

/// A Windows of the check's own, whose programs end when this is dropped.
struct Wine<'a> {
    job: &'a Job,
    app_data: PathBuf,
}

impl<'a> Wine<'a> {
    fn start(job: &'a Job) -> Result<Self> {
        let (sh, prefix) = (&job.sh, job.scratch.join("wine"));
        let xinput = crate::root().join("tests/platform/window/xinput.c");
        let _in_scratch = sh.push_dir(&job.scratch);
        job.write("random.def", RANDOM_NUMBERS)?;
        cmd!(sh, "{MINGW} -shared -o bcryptprimitives.dll random.def").run()?;
        cmd!(sh, "{MINGW} -shared -o xinput1_4.dll {xinput}").run()?;
        sh.set_var("WINEPREFIX", &prefix);
        sh.set_var("WINEDEBUG", "-all");
        // Wine's own XInput, unless a test asks for ours; and no offers to download .NET or a browser.
        sh.set_var("WINEDLLOVERRIDES", "xinput1_4=b;mscoree,mshtml,winemenubuilder.exe=");
        let user = cmd!(sh, "id -un").read()?;
        let app_data = prefix.join("drive_c/users").join(user).join("AppData/Roaming");
        let wine = Self { job, app_data };
        cmd!(sh, "wineboot --init").env_remove("DISPLAY").run()?;
        wine.end_programs();
        Ok(wine)
    }

    /// Wine's own programs would keep the display that they started on.
    fn end_programs(&self) {
        for option in ["--kill", "--wait"] {
            let _ = Command::from(cmd!(self.job.sh, "wineserver {option}")).status();
        }
    }

    fn plays_the_same(&self, on_linux: &Path, script: &Path) -> Result<()> {
        let (sh, scratch) = (&self.job.sh, &self.job.scratch);
        let (game, heard) = (scratch.join("foxtrot.exe"), scratch.join("heard.raw"));
        let play = |game: Cmd| {
            let game = game.env("HOME", scratch).env("POCKETBLIT_REPLAY", script);
            game.env("POCKETBLIT_CRC", "1").read()
        };
        let expected = play(cmd!(sh, "{on_linux}").env("POCKETBLIT_BACKEND", "headless"))?;
        ensure!(distinct_lines(&expected) > 100, "the script moves nothing");
        let card = format!("pcm.!default {{ type file; slave.pcm null; file {heard:?} }}\n");
        self.job.write(".asoundrc", card)?;
        // With statistics, a replay does not wait for the clock.
        let printed = play(cmd!(sh, "xvfb-run -a wine {game}").env("POCKETBLIT_STATS", "1"));
        self.end_programs();
        let printed = printed?;
        let (checksums, statistics) = printed.rsplit_once('\n').context("it drew no frame")?;
        same_lines("the platformer on Windows", checksums, &expected)?;
        ensure!(statistics.contains(r#""backend":"sdl""#), "it had no window: {statistics}");
        ensure!(self.app_data.join("foxtrot/log.txt").is_file(), "its log is not in APPDATA");
        let loud = sh.read_binary_file(&heard)?.iter().filter(|&&byte| byte != 0).count();
        ensure!(loud > 10_000, "only {loud} bytes of sound reached Wine's speaker");
        Ok(())
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        self.end_programs();
    }
}

//! Saves, assets and the ways a game can end, each in a process of its own.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use pocketblit::game::{self, Config, Context, Tick};

use crate::programs::{Running, command, eventually};
use crate::rig::script;

#[allow(unconditional_recursion)]
fn overflow(depth: u64) -> u64 {
    overflow(std::hint::black_box([depth; 64])[0] + 1) + 1
}

/// Counts its runs in a save.
fn count_run(context: &Context) -> game::Result<()> {
    let runs = context.read_save("runs")?.map_or(0, |bytes| bytes[0]);
    context.write_save("runs", &[runs + 1])?;
    log::info!("{runs} runs before");
    Ok(())
}

/// Every copy of the game saves one byte many times over, so a mixture shows.
fn save_and_check(context: &Context) -> game::Result<()> {
    context.write_save("shared", &[std::process::id() as u8; 50_000])?;
    let save = context.read_save("shared")?.ok_or("the save has gone")?;
    if save == [save[0]; 50_000] { Ok(()) } else { Err("the save is a mixture".into()) }
}

fn act(plan: &str, tick: &mut Tick<'_>) -> game::Result<()> {
    match plan {
        "panic" => panic!("the dragon has no hoard"),
        "overflow" => drop(overflow(0)),
        "abort" => std::process::abort(),
        "idle" => return Ok(()),
        "hang" => loop {
            std::thread::park();
        },
        "count" => count_run(tick.context())?,
        "race" => (0..40).try_for_each(|_| save_and_check(tick.context()))?,
        "chime" => _ = tick.sound(),
        "escape" => tick.context().write_save("../outside", b"")?,
        asset => log::info!("{}", String::from_utf8(tick.context().read_asset(asset)?)?),
    }
    tick.quit();
    Ok(())
}

#[test]
#[ignore = "it is the game that the other tests here start"]
fn child() {
    let Ok(plan) = std::env::var("PLAN") else { return };
    let game = script(|tick| {
        if tick.number() == 0 {
            log::info!("running");
        }
        act(&plan, tick).unwrap_or_else(|error| tick.fail(error));
    });
    assert!(game::run(Config::new("child"), |_| Ok(game)) == ExitCode::SUCCESS);
}

pub fn game(plan: &str, home: &Path) -> Command {
    let mut game = command(std::env::current_exe().unwrap(), home);
    game.args(["--ignored", "--exact", "endings::child"])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    game.env("PLAN", plan).env("POCKETBLIT_BACKEND", "headless").env_remove("CARGO_MANIFEST_DIR");
    game
}

fn log(home: &Path) -> String {
    std::fs::read_to_string(home.join(".local/share/child/log.txt")).unwrap_or_default()
}

#[track_caller]
pub fn assert_logs(game: &mut Command, text: &str) -> std::process::ExitStatus {
    let status = game.status().unwrap();
    let log = log(game.get_current_dir().unwrap());
    assert!(log.contains(text), "{log}");
    status
}

#[test]
fn a_panic_or_a_crash_leaves_its_reason_in_the_log() {
    let home = tempfile::tempdir().unwrap();
    let end = |plan, text| assert_logs(&mut game(plan, home.path()), text);
    assert!(!end("panic", "the dragon has no hoard").success());
    assert_eq!(end("overflow", "crashed: SIGSEGV").signal(), Some(libc::SIGSEGV));
    assert_eq!(end("abort", "crashed: SIGABRT").signal(), Some(libc::SIGABRT));
}

#[test]
fn a_signal_stops_a_game_cleanly_and_kills_a_hung_one() {
    for (plan, signal, ends_well, reason) in [
        ("idle", "-TERM", true, "a signal ended the game"),
        ("idle", "-INT", true, "a signal ended the game"),
        ("idle", "-USR1", true, "a signal ended the game"),
        ("hang", "-TERM", false, "did not stop when asked to"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut running = Running(game(plan, home.path()).spawn().unwrap());
        eventually("the first tick", || log(home.path()).contains("running").then_some(()));
        let kill = format!("kill {signal} {}", running.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(eventually("the end", || running.0.try_wait().unwrap()).success(), ends_well);
        assert!(log(home.path()).contains(reason), "{}", log(home.path()));
    }
}

#[test]
fn a_save_outlives_its_run_and_a_replay_neither_needs_nor_changes_it() {
    let home = tempfile::tempdir().unwrap();
    let count = || game("count", home.path());
    assert_logs(&mut count(), "0 runs before");
    assert_logs(count().env("POCKETBLIT_RECORD", "run"), "1 runs before");
    assert_logs(&mut count(), "2 runs before");
    assert_logs(count().env("POCKETBLIT_REPLAY", "run"), "1 runs before");
    assert_logs(&mut count(), "3 runs before");
}

#[test]
fn a_save_that_fails_leaves_the_old_one() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join(".local/share/child");
    assert_logs(&mut game("count", home.path()), "0 runs before");
    // No file may grow, not even the log.
    let (mut limited, game_alone) = (command("sh", home.path()), game("count", home.path()));
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$@""#, "-"]);
    limited.arg(game_alone.get_program()).args(game_alone.get_args());
    let output =
        limited.env("PLAN", "count").env("POCKETBLIT_BACKEND", "headless").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("runs.sav: File too large"));
    assert_eq!(names_in(&folder), ["log.txt", "runs.sav"]);
    assert_logs(&mut game("count", home.path()), "1 runs before");
    assert_logs(&mut game("escape", home.path()), "'../outside' cannot name a save");
}

fn names_in(folder: &Path) -> Vec<std::ffi::OsString> {
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    names
}

#[test]
fn copies_of_a_game_save_at_once_and_past_what_a_power_cut_left() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join(".local/share/child");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("shared.sav.0.new"), "half").unwrap();
    for mut copy in [(); 3].map(|()| Running(game("race", home.path()).spawn().unwrap())) {
        assert!(copy.0.wait().unwrap().success(), "{}", log(home.path()));
    }
    assert_eq!(names_in(&folder), ["log.txt", "shared.sav", "shared.sav.0.new"]);
}

#[test]
fn assets_are_found_in_the_crate_and_a_missing_one_is_named() {
    let home = tempfile::tempdir().unwrap();
    let project = home.path().join("my game");
    std::fs::create_dir_all(project.join("assets")).unwrap();
    std::fs::write(project.join("assets/hello.txt"), "from the crate").unwrap();
    assert_logs(
        game("hello.txt", home.path()).env("CARGO_MANIFEST_DIR", project),
        "from the crate",
    );
    assert_logs(&mut game("hello.txt", home.path()), "assets/hello.txt: No such file");
}

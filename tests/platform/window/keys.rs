//! The window's own keys, and the game's, through SDL and through Windows.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use pocketblit::Rgb;

use super::{Desktop, probe};
use crate::programs::{Picture, Running, command, eventually};

/// The probe, in a window that has the keyboard.
struct Session<'a> {
    desktop: &'a Desktop,
    log: PathBuf,
    game: Running,
}

impl<'a> Session<'a> {
    fn start(desktop: &'a Desktop, probe: &mut Command, log: &Path) -> Self {
        let game = probe.env("DISPLAY", &desktop.display).stdout(Stdio::null()).spawn().unwrap();
        let session = Self { desktop, log: log.into(), game: Running(game) };
        eventually("a frame", || session.ticks());
        eventually("the keyboard", || {
            desktop.run("xdotool", &["windowactivate", "--sync", &session.window()?])
        });
        session
    }

    fn window(&self) -> Option<String> {
        let found =
            self.desktop.run("xdotool", &["search", "--onlyvisible", "--name", "^probe"])?;
        Some(String::from_utf8(found).unwrap().lines().next()?.into())
    }

    fn picture(&self) -> Option<Picture> {
        self.desktop.picture(&self.window()?)
    }

    /// The low byte of the ticks before the frame that is shown.
    fn ticks(&self) -> Option<u8> {
        let picture = self.picture()?;
        let Rgb { r, g, b } = picture[picture.len() * 2 / 3][picture[0].len() / 2];
        ([g, b] == [100, 200]).then_some(r)
    }

    fn paused_frame(&self) -> Option<u32> {
        let title = self.desktop.run("xdotool", &["getwindowname", &self.window()?])?;
        let title = String::from_utf8(title).unwrap();
        title.trim().strip_prefix("probe (paused at frame ")?.strip_suffix(')')?.parse().ok()
    }

    fn press(&self, keys: &str) {
        self.desktop.xdotool(&Vec::from_iter(keys.split(' ')));
    }

    #[track_caller]
    fn await_log(&self, ending: &str) {
        let log = || std::fs::read_to_string(&self.log).ok();
        eventually(ending, || log().filter(|log| log.trim_end().ends_with(ending)));
    }

    /// The probe's frame after that many ticks, enlarged and centred in a window of that size.
    #[track_caller]
    fn await_picture(&self, ticks: u8, zoom: usize, [width, height]: [usize; 2]) {
        let pixel = |x: usize, y: usize| {
            let x = x.checked_sub((width - 160 * zoom) / 2)? / zoom;
            let y = y.checked_sub((height - 120 * zoom) / 2)? / zoom;
            let index = if [x, y] == [0, 119] { 0 } else { ticks };
            (x < 160 && y < 120).then_some(Rgb::new(index, 100, 200))
        };
        let row = |y| Vec::from_iter((0..width).map(|x| pixel(x, y).unwrap_or_default()));
        let expected = Vec::from_iter((0..height).map(row));
        eventually("the picture", || self.picture().filter(|picture| *picture == expected));
    }

    fn close(mut self) {
        self.press("key alt+F4");
        assert!(eventually("the end", || self.game.0.try_wait().unwrap()).success());
    }
}

fn try_every_key(session: Session<'_>) {
    for (keys, held) in [
        ("keydown z", "[A]"),
        ("keydown Right keydown Prior", "[Right, A, L2]"),
        ("keyup z keyup Right keyup Prior", "[]"),
        // Alt and Space would open a menu on Windows, and the game has taken F12 for itself.
        ("keydown Alt_L keydown space", "[B, X]"),
        ("keyup space keyup Alt_L keydown F12", "[Y]"),
        ("keyup F12", "[]"),
    ] {
        session.press(keys);
        session.await_log(&format!("held {held}"));
    }

    session.press("key F5");
    let frame = eventually("a pause", || session.paused_frame());
    let ticks = eventually("the paused frame", || session.ticks());
    session.press("keydown x");
    for steps in 1..4 {
        session.press("key F6");
        eventually("a step", || session.paused_frame().filter(|&now| now == frame + steps));
        session.await_picture(ticks.wrapping_add(steps as u8), 4, [640, 480]);
    }
    session.await_log("held [B]");
    session.press("keyup x");

    let ticks = ticks.wrapping_add(3);
    session.press("key F3");
    let has_text = |picture: &Picture| picture[..96].concat().contains(&Rgb::new(255, 255, 255));
    eventually("the overlay", || session.picture().filter(has_text));
    session.press("key F3 key F11");
    session.await_picture(ticks, 5, [900, 700]);
    session.press("key F11");
    session.await_picture(ticks, 4, [640, 480]);

    session.press("key F5");
    session.await_log("held []");
    eventually("the old title", || session.paused_frame().is_none().then_some(()));
    session.press("key F6");
    eventually("a pause", || session.paused_frame());
    session.close();
}

#[test]
#[ignore = "it is the game that the other tests here start"]
fn child() {
    assert!(std::env::var_os("IS_CHILD").is_none() || probe::main() == ExitCode::SUCCESS);
}

fn own_probe(home: &Path) -> Command {
    let mut probe = command(std::env::current_exe().unwrap(), home);
    probe.args(["--ignored", "--exact", "window::keys::child"]).env("IS_CHILD", "1");
    probe
}

#[test]
fn the_window_pauses_steps_fills_the_screen_and_shows_times() {
    let (home, desktop) = (tempfile::tempdir().unwrap(), Desktop::with_window_manager());
    let log = home.path().join(".local/share/probe/log.txt");
    try_every_key(Session::start(&desktop, &mut own_probe(home.path()), &log));
}

#[test]
fn the_window_stands_in_for_a_handhelds_screen() {
    let (home, desktop) = (tempfile::tempdir().unwrap(), Desktop::with_window_manager());
    // The RG99's pixels are twice as wide as tall.
    for (screen, zoom, window) in [("240x160", 3, [720, 480]), ("320x480", 4, [640, 480])] {
        let mut probe = own_probe(home.path());
        let session = Session::start(&desktop, probe.env("POCKETBLIT_SCREEN", screen), home.path());
        session.press("key F5");
        eventually("a pause", || session.paused_frame());
        session.await_picture(eventually("the paused frame", || session.ticks()), zoom, window);
        session.close();
    }
}

#[test]
#[ignore = "the check `desktops` gives it Wine and the probe"]
fn under_wine_the_window_does_the_same_and_saves_last_and_gamepads_come_and_go() {
    let variable = |name| PathBuf::from(std::env::var_os(name).expect(name));
    let (desktop, log) =
        (Desktop::with_window_manager(), variable("APPDATA_FOLDER").join("probe/log.txt"));
    let mut probe = Command::new("wine");
    probe.arg(variable("WINDOWS_PROBE"));
    try_every_key(Session::start(&desktop, &mut probe, &log));
    assert!(log.with_file_name("runs.sav").is_file());

    // With this, `xinput.c` stands in for the system's library.
    let session = Session::start(&desktop, probe.env("WINEDLLOVERRIDES", "xinput1_4=n"), &log);
    let expected = ["[Down, A, Select]", "[Up, Left, R2]", "[]"];
    session.await_log(&expected.map(|held| format!("[INFO] held {held}")).join("\n"));
    assert!(std::fs::read_to_string(&log).unwrap().contains("1 runs before"));
    session.close();
}

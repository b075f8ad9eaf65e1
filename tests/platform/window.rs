//! `pocketblit play` in a real window, under Xvfb.

mod gamepads;
mod keys;
mod probe;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use pocketblit::{Point, Rgb};

use crate::programs::{Picture, Running, command, enlarged, eventually, pictures, write_scene};

const POCKETBLIT: &str = env!("CARGO_BIN_EXE_pocketblit");

struct Desktop {
    manager: Option<Running>,
    _server: Running,
    display: String,
}

impl Desktop {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "900x700x24",
        ]);
        let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { manager: None, _server: server, display: format!(":{number}") }
    }

    /// Only a window manager can give a window the whole screen.
    fn with_window_manager() -> Self {
        let mut desktop = Self::start();
        let settings = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/platform/window/openbox.xml");
        let mut openbox = command("openbox", env!("CARGO_TARGET_TMPDIR").as_ref());
        openbox.args(["--config-file", settings]).env("DISPLAY", &desktop.display);
        desktop.manager = Some(Running(openbox.spawn().expect("openbox is installed")));
        eventually("the window manager", || desktop.run("xdotool", &["get_num_desktops"]));
        desktop
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Option<Vec<u8>> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
        output.status.success().then_some(output.stdout)
    }

    fn xdotool(&self, arguments: &[&str]) {
        self.run("xdotool", arguments).unwrap();
    }

    fn picture(&self, window: &str) -> Option<Picture> {
        let dump = self.run("xwd", &["-silent", "-id", window])?;
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (width, height, bytes, pitch) = (field(4), field(5), field(11) / 8, field(12));
        let row = |line: &[u8]| {
            line.chunks(bytes).take(width).map(|p| Rgb::new(p[2], p[1], p[0])).collect()
        };
        Some(dump[dump.len() - pitch * height..].chunks(pitch).map(row).collect())
    }
}

#[test]
fn the_window_shows_scales_pauses_steps_and_saves_a_scene() {
    let (folder, desktop) = (tempfile::tempdir().unwrap(), Desktop::start());
    let scene = write_scene(folder.path(), 4);
    let originals = pictures(&scene);
    let frames: Vec<_> = originals.iter().map(|frame| enlarged(frame, Point::new(2, 2))).collect();
    let mut play = command(POCKETBLIT, folder.path());
    let mut play =
        Running(play.env("DISPLAY", &desktop.display).arg("play").arg(&scene).spawn().unwrap());

    // SDL may replace its first window, so look it up each time.
    let window = || {
        let found =
            desktop.run("xdotool", &["search", "--onlyvisible", "--name", "noise.scene"])?;
        Some(String::from_utf8(found).unwrap().trim().to_owned())
    };
    let picture = || desktop.picture(&window()?);
    let shown = || picture().and_then(|picture| frames.iter().position(|frame| *frame == picture));
    for (number, frame) in frames.iter().enumerate().take(2) {
        // Only the overlay, at the top, differs from the frame.
        let has_overlay = |p: &Picture| p.get(30..) == frame.get(30..) && p != frame;
        eventually(&format!("frame {number}"), || picture().filter(has_overlay));
    }

    desktop.xdotool(&["windowfocus", "--sync", &window().unwrap(), "key", "space", "Tab"]);
    let paused = eventually("a frame with no overlay", shown);
    for (key, step) in [("Right", 1), ("Right", 2), ("Left", 1), ("Left", 0), ("Left", 3)] {
        desktop.xdotool(&["key", key]);
        eventually("a step", || shown().filter(|&frame| frame == (paused + step) % 4));
    }

    let current = &originals[(paused + 3) % 4];
    desktop.xdotool(&["key", "s"]);
    let saved =
        eventually("a screenshot", || image::open(folder.path().join("noise-0000.png")).ok());
    assert!(saved.to_rgb8().pixels().map(|p| Rgb::new(p[0], p[1], p[2])).eq(current.concat()));

    desktop.xdotool(&["key", "F12"]);
    let saved = eventually("the loop's own screenshot", || {
        let folders = std::fs::read_dir(folder.path().join(".local/share")).unwrap().flatten();
        let mut files =
            folders.flat_map(|folder| std::fs::read_dir(folder.path()).unwrap().flatten());
        image::open(files.find(|file| file.path().extension().is_some_and(|e| e == "png"))?.path())
            .ok()
    });
    assert!(saved.to_rgb8().pixels().map(|p| Rgb::new(p[0], p[1], p[2])).eq(current.concat()));

    desktop.xdotool(&["windowsize", &window().unwrap(), "400", "300"]);
    let black = Rgb::default();
    let rows = current.iter().map(|row| [&[black; 40], &row[..], &[black; 40]].concat());
    let centred = [vec![vec![black; 400]; 30], rows.collect(), vec![vec![black; 400]; 30]].concat();
    eventually("the picture centred in a smaller window", || picture().filter(|p| *p == centred));

    desktop.xdotool(&["key", "Escape"]);
    assert!(eventually("the end", || play.0.try_wait().unwrap()).success());
}

#[test]
fn without_a_display_it_says_so_and_names_render() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = command(POCKETBLIT, folder.path());
    // Left to choose, SDL would take over a real console.
    play.env("SDL_VIDEODRIVER", "x11").arg("play").arg(write_scene(folder.path(), 1));
    let output = play.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("no display") && message.contains("pocketblit render"), "{message}");
}

//! Games that record a draw list, beside games that draw on a canvas.

use std::io;
use std::process::Stdio;

use pocketblit::device::Panel;
use pocketblit::game::{self, Buttons, Config, Game, Tick};
use pocketblit::platform::Platform;
use pocketblit::scene::{Scene, SpriteForm};
use pocketblit::{Bands, Bitmap, Canvas, DrawList, Palette, Rect, Rgb, Size, Surface};

use crate::programs::command;

const SIZE: Size = Size::new(320, 240);

/// Draws a bar further right on each frame, and then changes its colours.
#[derive(Default)]
struct Bars<const RECORDS: bool> {
    frame: u8,
    palette: Palette,
}

impl<const RECORDS: bool> Bars<RECORDS> {
    fn next(&mut self) -> Rect {
        self.frame += 1;
        self.palette = Palette::new([Rgb::new(self.frame, 0, 0); 256]);
        bar(self.frame)
    }
}

fn bar(frame: u8) -> Rect {
    Rect::new(10 * i32::from(frame), 5, 4, 200)
}

impl Game for Bars<true> {
    fn update(&mut self, _: &mut Tick<'_>) {}

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        list.fill(self.next(), 7);
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

impl Game for Bars<false> {
    fn update(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        canvas.fill(self.next(), 7);
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

/// The checksum of a frame with these bars.
fn with_bars(frames: impl IntoIterator<Item = u8>) -> u32 {
    let mut screen = Bitmap::new(SIZE);
    frames.into_iter().for_each(|frame| screen.canvas().fill(bar(frame), 7));
    screen.checksum()
}

/// Keeps each frame's checksum and red.
#[derive(Default)]
struct Onlooker(Vec<(u32, u8)>);

impl Platform for Onlooker {
    fn name(&self) -> &'static str {
        "onlooker"
    }

    fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> io::Result<()> {
        self.0.push((frame.checksum(), palette[0].r));
        Ok(())
    }

    fn poll(&mut self) -> Option<Buttons> {
        Some(Buttons::NONE)
    }
}

#[test]
fn a_list_starts_blank_in_the_colours_from_before_and_a_canvas_keeps_its_pixels() {
    fn seen(game: impl Game) -> Vec<(u32, u8)> {
        let mut onlooker = Onlooker::default();
        game::run_on(&mut onlooker, Config::new("bars").unpaced().frames(2), |_| Ok(game)).unwrap();
        onlooker.0
    }
    assert_eq!(seen(Bars::<true>::default()), [(with_bars([1]), 0), (with_bars([2]), 1)]);
    assert_eq!(seen(Bars::<false>::default()), [(with_bars([1]), 1), (with_bars([1, 2]), 2)]);
}

#[test]
#[ignore = "it is the game that the next test starts"]
fn child() {
    let config = Config::new("bars").frames(3);
    match std::env::var("PLAN").as_deref() {
        Ok("list") => game::try_run(config, |_| Ok(Bars::<true>::default())).unwrap(),
        Ok(_) => game::try_run(config, |_| Ok(Bars::<false>::default())).unwrap(),
        Err(_) => {}
    }
}

#[test]
fn both_kinds_give_their_checksums_on_each_back_end_and_can_be_captured() {
    let list = [1, 2, 3].map(|frame| with_bars([frame]));
    for (plan, expected) in [("list", list), ("canvas", [1, 2, 3].map(|last| with_bars(1..=last)))]
    {
        for backend in ["headless", "headless-c8", "headless-rgb565"] {
            let home = tempfile::tempdir().unwrap();
            let mut game = command(std::env::current_exe().unwrap(), home.path());
            game.args(["--ignored", "--exact", "lists::child"]).stderr(Stdio::null());
            game.env("PLAN", plan).env("POCKETBLIT_BACKEND", backend).env("POCKETBLIT_CRC", "1");
            let output = game.env("POCKETBLIT_CAPTURE", "1").output().unwrap().stdout;
            let lines = expected.map(|checksum| format!("{checksum:08x}\n")).concat();
            assert!(String::from_utf8(output).unwrap().contains(&lines), "{plan} on {backend}");

            let path = home.path().join(".local/share/bars/capture-1/frame.scene");
            let mut screen = Bitmap::new(SIZE);
            Scene::load(path, SpriteForm::Fast).unwrap().draw_frame(0, &mut screen.canvas());
            assert_eq!(screen.checksum(), expected[1]);
        }
    }
}

#[test]
fn a_panel_takes_frame_after_frame_in_bands() {
    let (mut panel, mut bands) = (Panel::new(SIZE).unwrap(), Bands::new(SIZE).with_band_height(7));
    for frame in 1..3 {
        let mut list = bands.list();
        list.fill(bar(frame), 7);
        list.finish(|rows| panel.write(rows));
        assert_eq!(panel.view().checksum(), with_bars([frame]));
    }
}

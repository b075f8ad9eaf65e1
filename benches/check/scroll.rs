//! The timed run: a scrolling floor under 64 balls.

use pocketblit::format::{self, Image};
use pocketblit::game::{Game, Result, Tick};
use pocketblit::text::{Font, TextStyle};
use pocketblit::{ClxBuf, DrawList, Ink, Palette, Point, Size};

use crate::{WHITE, ramps};

const SIDE: i32 = 32;
const FRAMES: u32 = 300;

pub struct Scroll {
    name: &'static str,
    /// A tile, and a ball in each of three colours.
    art: ClxBuf,
    palette: Palette,
    ticks: i32,
    is_done: bool,
}

impl Scroll {
    pub fn new(name: &'static str) -> Result<Self> {
        let size = Size::new(SIDE as u16, SIDE as u16);
        let tile = Image::from_fn(size, |at| Some(8 + (at.x ^ at.y) as u8 / 2));
        let ball = |ramp: i32| {
            Image::from_fn(size, |at| {
                let square = (2 * at.x - 31).pow(2) + (2 * at.y - 31).pow(2);
                (square < 1024).then(|| (64 * ramp + 63 - square / 24) as u8)
            })
        };
        let art = ClxBuf::new(format::encode(&[tile, ball(1), ball(2), ball(3)])?.as_bytes())?;
        Ok(Self { name, art, palette: ramps(), ticks: 0, is_done: false })
    }

    fn log(&self, tick: &Tick<'_>) {
        if let Some(refresh) = tick.refresh() {
            log::info!("Refresh: {:.2} Hz", 1.0 / refresh.as_secs_f64());
        }
        let stats = tick.stats();
        log::info!(
            "{}: {:.1} FPS, {FRAMES} frames for {} ticks, median {} us, 99th percentile {} us",
            self.name,
            f64::from(FRAMES) / stats.total().as_secs_f64(),
            tick.number(),
            stats.frame().percentile(50).as_micros(),
            stats.frame().percentile(99).as_micros(),
        );
        log::info!("{stats}");
    }
}

/// Goes from 0 to `length` and back.
fn bounce(distance: i32, length: i32) -> i32 {
    length - (distance % (2 * length) - length).abs()
}

impl Game for Scroll {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.ticks += 1;
        if tick.stats().frames() == FRAMES && !std::mem::replace(&mut self.is_done, true) {
            self.log(tick);
            tick.quit();
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        for (row, column) in (0..8).flat_map(|row| (0..11).map(move |column| (row, column))) {
            let at = Point::new(column * SIDE - 2 * self.ticks % SIDE, row * SIDE);
            list.draw(self.art.sprite(0), at, Ink::PLAIN);
        }
        for ball in 0..64 {
            let x = bounce(ball * 97 + self.ticks * (1 + ball % 3), 320 - SIDE);
            let y = bounce(ball * 61 + self.ticks * (1 + ball % 2), 240 - SIDE);
            list.draw(self.art.sprite(1 + ball as u16 % 3), Point::new(x, y), Ink::PLAIN);
        }
        list.text(
            self.name,
            Point::new(4, 4),
            &TextStyle::new(Font::builtin()).color(WHITE).shadow(0),
        );
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

//! A game whose every pixel, and every colour, says which tick it shows.

use std::time::{Duration, Instant};

use pocketblit::game::{Game, Tick};
use pocketblit::{DrawList, Palette, Rect, Rgb};

pub struct Counter {
    /// How long a list takes, from its first command to its last band.
    cost: Duration,
    index: u8,
    palette: Palette,
}

impl Counter {
    pub fn new(milliseconds: u64) -> Self {
        Self { cost: Duration::from_millis(milliseconds), index: 0, palette: Palette::default() }
    }
}

impl Game for Counter {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.index = tick.number() as u8;
        // A fade from black to red, in steps that RGB565 keeps apart.
        self.palette = Palette::new([Rgb::new(self.index % 32 * 8, 0, 0); 256]);
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let end = Instant::now() + self.cost;
        list.clear(self.index);
        list.paint(Rect::new(0, 239, 320, 1), move |_| while Instant::now() < end {});
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

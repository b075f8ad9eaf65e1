//! `pocketblit play` on a map

use std::path::Path;

use anyhow::Result;
use pocketblit::convert::Converter;
use pocketblit::game::{Button, Config, Game, Tick};
use pocketblit::map::TileMap;
use pocketblit::{Canvas, Palette, Point, Rect, Size};

use super::Files;

const SCREEN: Size = Size::new(320, 240);
const RATE: u16 = 60;
/// Pixels a tick, and with A held.
const SPEEDS: [i32; 2] = [2, 8];

pub fn play(path: &Path) -> Result<()> {
    let files = Files::read(path, &Converter::new())?;
    let map = files.map()?;
    let config = Config::new("pocketblit").title(&path.display().to_string());
    crate::window::run(config.size(SCREEN).rate(RATE).quit_on(Button::Select), Viewer::new(map))
}

struct Viewer<'a> {
    map: TileMap<'a>,
    palette: Palette,
    extent: Rect,
    camera: Point,
    time: u32,
}

impl<'a> Viewer<'a> {
    /// It starts in the middle, because the corners of an isometric map are empty.
    fn new(map: TileMap<'a>) -> Self {
        let extent = map.extent();
        let slack = slack(extent);
        let camera = extent.at + Point::new(slack.x / 2, slack.y / 2);
        Self { map, palette: map.palette(), extent, camera, time: 0 }
    }
}

/// How much larger than the screen the map is.
fn slack(Rect { size, .. }: Rect) -> Point {
    Point::new(size.width.into(), size.height.into())
        - Point::new(SCREEN.width.into(), SCREEN.height.into())
}

impl Game for Viewer<'_> {
    fn update(&mut self, tick: &mut Tick<'_>) {
        let axis = |less, more| i32::from(tick.held(more)) - i32::from(tick.held(less));
        let step = Point::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        let wanted =
            self.camera - self.extent.at + step * SPEEDS[usize::from(tick.held(Button::A))];
        let within = |at: i32, slack: i32| if slack < 0 { slack / 2 } else { at.clamp(0, slack) };
        let slack = slack(self.extent);
        self.camera =
            self.extent.at + Point::new(within(wanted.x, slack.x), within(wanted.y, slack.y));
        self.time = (u64::from(tick.number()) * 1000 / u64::from(RATE)) as u32;
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        canvas.clear(0);
        canvas.map(&self.map, Rect { at: self.camera, size: SCREEN }, self.time);
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

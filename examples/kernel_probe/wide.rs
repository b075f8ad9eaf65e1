//! A 640x480 game that shows its even columns, and keeps the rows of its panel.
//!
//! A changes the view, B the panel, and X the colours.

use std::cell::Cell;

use pocketblit::game::{Button, Config, Context, Game, Result, Tick};
use pocketblit::{Canvas, DrawList, Palette, Rect, Rgb, Size};

pub const SIZE: Size = Size::new(640, 480);
const VIEW: Rect = Rect::new(0, 0, 640, 352);
const PANEL: Rect = Rect::new(0, 352, 640, 128);

#[derive(Default)]
pub struct Wide {
    pub view: u8,
    pub panel: u8,
    pub palette: Palette,
    recorded_panel: Option<u8>,
    /// The frames in which the panel was drawn.
    panel_draws: Cell<u32>,
    frames: u32,
}

pub fn config() -> Config {
    Config::new("kernel_probe").size(SIZE).even_columns().rate(20)
}

pub fn colors(number: u8) -> Palette {
    Palette::new(std::array::from_fn(|index| Rgb::new(index as u8, !(index as u8), 80 * number)))
}

/// Each column has a colour of its own.
fn stripes(canvas: &mut Canvas<'_>, area: Rect, first: u8) {
    for x in 0..area.size.width.into() {
        canvas.fill(Rect::new(x, area.at.y, 1, area.size.height), (x as u8).wrapping_add(first));
    }
}

impl Wide {
    pub fn new() -> Self {
        Self { palette: colors(0), ..Self::default() }
    }

    /// The same picture as `record`, with no list.
    pub fn draw_plainly(&self, canvas: &mut Canvas<'_>) {
        stripes(canvas, VIEW, self.view);
        stripes(canvas, PANEL, 128 + self.panel);
    }
}

impl Game for Wide {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.view += u8::from(tick.pressed(Button::A));
        self.panel += u8::from(tick.pressed(Button::B));
        if tick.pressed(Button::X) {
            self.palette = colors(1);
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        self.frames += 1;
        if self.recorded_panel.replace(self.panel) == Some(self.panel) {
            list.keep_rows(352..480);
        }
        let this = &*self;
        list.paint(VIEW, |canvas| stripes(canvas, VIEW, this.view));
        list.paint(PANEL, |canvas| {
            stripes(canvas, PANEL, 128 + this.panel);
            this.panel_draws.update(|draws| draws + u32::from(canvas.bounds().at.y == PANEL.at.y));
        });
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }

    fn on_quit(&mut self, _: &Context) -> Result<()> {
        log::info!("the panel was drawn in {} of {} frames", self.panel_draws.get(), self.frames);
        Ok(())
    }
}

//! A game that shows its ticks as a colour, and logs its runs and its buttons. The check `desktops`
//! also builds it for Windows.

use std::process::ExitCode;

use pocketblit::game::{self, Button, Config, Game, Tick};
use pocketblit::platform::KeyMap;
use pocketblit::{Canvas, Palette, Rect, Size};

const F12: u16 = 88;

struct Probe {
    ticks: u8,
    logged: Vec<Button>,
    palette: Palette,
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.ticks = self.ticks.wrapping_add(1);
        let held = Vec::from_iter(Button::ALL.iter().copied().filter(|&it| tick.held(it)));
        if held != self.logged {
            log::info!("held {held:?}");
            self.logged = held;
        }
    }

    /// The bottom left pixel is always index 0.
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        canvas.clear(self.ticks);
        canvas.fill(Rect::new(0, 119, 1, 1), 0);
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

pub fn main() -> ExitCode {
    let keys = KeyMap::default().bind(F12, Button::Y);
    game::run(Config::new("probe").size(Size::new(160, 120)).keys(keys), |context| {
        let runs = context.read_save("runs")?.map_or(0, |bytes| bytes[0]);
        context.write_save("runs", &[runs + 1])?;
        log::info!("{runs} runs before");
        let colors = std::array::from_fn(|at| [(at / 3) as u8, 100, 200][at % 3]);
        Ok(Probe { ticks: 0, logged: Vec::new(), palette: Palette::from_bytes(&colors) })
    })
}

//! A game that opens a long recording.

use pocketblit::game::{self, Config, Game, Tick};
use pocketblit::{DrawList, Palette};

mod art {
    pocketblit::include_art!();
}

struct Quiet(Palette);

impl Game for Quiet {
    fn update(&mut self, _: &mut Tick<'_>) {}

    fn record<'a>(&'a mut self, _: &mut DrawList<'a>) {}

    fn palette(&self) -> &Palette {
        &self.0
    }
}

fn main() -> game::Result<()> {
    let load = |context: &game::Context| {
        assert!(art::RAIN.open(context)?.is_recording());
        Ok(Quiet(Palette::default()))
    };
    game::run_script("1", Config::new("test"), load).map(drop)
}

//! A replay is refused, or it plays without a panic.

use std::io;

use pocketblit::game::{self, Buttons, Config, Game, Replay, Tick};
use pocketblit::platform::Platform;
use pocketblit::{Canvas, Palette, Size, Surface};

struct Nowhere;

impl Platform for Nowhere {
    fn name(&self) -> &'static str {
        "nowhere"
    }

    fn present(&mut self, _: Surface<&[u8]>, _: &Palette) -> io::Result<()> {
        Ok(())
    }

    fn poll(&mut self) -> Option<Buttons> {
        Some(Buttons::NONE)
    }
}

/// Asks for everything that a replay can hold.
struct Greedy(Palette, u32);

impl Game for Greedy {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.1 += 1;
        tick.sync(|| Some(()));
        tick.sync(|| Some(()));
        let _ = tick.context().read_save("a");
    }

    fn draw(&mut self, _: &mut Canvas<'_>) {}

    fn palette(&self) -> &Palette {
        &self.0
    }
}

pub fn check(data: &[u8]) {
    let as_script = |_| Replay::script(&String::from_utf8_lossy(data));
    let replay = match Replay::parse(data).or_else(as_script) {
        Ok(replay) => replay,
        Err(error) => return assert!(matches!(&error.to_string()[..5], "byte " | "line ")),
    };
    if replay.ticks() > 0 {
        assert_eq!(Replay::script(&replay.to_script()).unwrap().ticks(), replay.ticks());
    }
    let ticks = replay.ticks().min(40);
    let config = Config::new("fuzz").size(Size::new(1, 1)).unpaced().frames(40).replay(replay);
    if let Ok(game) = game::run_on(&mut Nowhere, config, |_| Ok(Greedy(Palette::default(), 0))) {
        assert_eq!(game.1, ticks);
    }
}

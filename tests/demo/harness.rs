//! Plays the game with buttons that depend on what is happening in it.

use std::cell::RefCell;
use std::io;

use pocketblit::game::{self, Buttons, Config, Game, Tick};
use pocketblit::platform::Platform;
use pocketblit::{Bands, BandsBuf, Canvas, Palette, Point, Size, Surface};

use crate::dungeon::Dungeon;

/// Chooses each tick's buttons, or ends the game with `None`.
pub type Player<'a> = &'a mut dyn FnMut(&mut Dungeon) -> Option<Buttons>;
pub type Watcher<'a> = &'a mut dyn FnMut(Surface<&[u8]>, &Palette);

/// Frames are drawn only if there is a watcher. Returns the game as it ended.
pub fn play(config: Config, player: Player<'_>, watcher: Option<Watcher<'_>>) -> Dungeon {
    let (dungeon, draws) = (RefCell::new(None), watcher.is_some());
    let mut desk = Desk { dungeon: &dungeon, player, watcher };
    let load = |context: &_| {
        dungeon.replace(Some(Dungeon::load(context)?));
        let bands = Bands::new(Size::new(320, 240));
        Ok(Shared { dungeon: &dungeon, draws, bands, palette: Palette::default() })
    };
    game::run_on(&mut desk, config.unpaced().quit_on(Buttons::NONE), load).unwrap();
    dungeon.take().unwrap()
}

struct Shared<'a> {
    dungeon: &'a RefCell<Option<Dungeon>>,
    draws: bool,
    palette: Palette,
    bands: BandsBuf,
}

impl Game for Shared<'_> {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.dungeon.borrow_mut().as_mut().unwrap().update(tick);
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        if let Some(dungeon) = self.dungeon.borrow_mut().as_mut().filter(|_| self.draws) {
            self.palette = dungeon.palette().clone();
            let mut list = self.bands.list();
            dungeon.record(&mut list);
            assert!(!list.is_on_canvas(), "the frame should fit the list");
            list.finish_changed(|top, rows| canvas.copy(rows, Point::new(0, top.into())));
        }
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

struct Desk<'a, 'b, 'c> {
    dungeon: &'a RefCell<Option<Dungeon>>,
    player: Player<'b>,
    watcher: Option<Watcher<'c>>,
}

impl Platform for Desk<'_, '_, '_> {
    fn name(&self) -> &'static str {
        "test"
    }

    fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> io::Result<()> {
        if let Some(watcher) = &mut self.watcher {
            watcher(frame, palette);
        }
        Ok(())
    }

    fn poll(&mut self) -> Option<Buttons> {
        (self.player)(self.dungeon.borrow_mut().as_mut().unwrap())
    }
}

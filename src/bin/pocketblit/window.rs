//! The window that the viewers and the demo run in.

use std::io;

use anyhow::{Result, anyhow};
use pocketblit::game::{self, Config, Context, Game};
use pocketblit::platform::Backend;

/// Runs `game` in a window, or says what to do without a display.
pub fn run(config: Config, game: impl Game) -> Result<()> {
    load_and_run(config, |_| Ok(game))
}

/// As [`run`], for a game that loads itself.
pub fn load_and_run<G: Game>(
    config: Config,
    load: impl FnOnce(&Context) -> game::Result<G>,
) -> Result<()> {
    game::try_run(config.backend(Backend::Sdl), load).map_err(|error| {
        match error.downcast_ref::<io::Error>().map(io::Error::kind) {
            Some(io::ErrorKind::NotConnected) => {
                anyhow!("{error}\n`pocketblit render SCENE --out PATH` draws without one")
            }
            _ => anyhow!("{error}"),
        }
    })
}

//! The shell for a browser, which may not block: the page calls it for each animation frame.

use std::time::{Duration, Instant};

use super::play::Play;
use super::{Config, Context, Game, Result};
use crate::backend::web::page::{self, Occasion};
use crate::backend::{BuiltIn, Driver};

/// How long an unpaced game runs before the page gets its turn.
const UNPACED_TURN: Duration = Duration::from_millis(30);

/// Returns only if the game cannot start. When it is over, the program exits.
pub(super) fn play_on(
    backend: &mut BuiltIn,
    config: &Config,
    context: &Context,
    game: &mut dyn Game,
) -> Result<()> {
    let mut config = config.clone();
    config.options.paced &= !(config.options.checksums && context.session().replay().is_some());
    let turn = if config.options.paced { Duration::ZERO } else { UNPACED_TURN };
    let mut play = Play::new(&config, context, backend.kind.name(), backend.kind)?;
    page::animate(|occasion| {
        let goes_on = match occasion {
            Occasion::AnimationFrame => advance(&mut play, backend.driver(), game, turn),
            Occasion::Leaving => Ok(false),
        };
        if matches!(goes_on, Ok(true)) {
            return;
        }
        let outcome = goes_on.and_then(|_| play.finish(game));
        let failure = outcome.inspect_err(|error| std::eprintln!("[ERROR] {error}")).is_err();
        std::process::exit(failure.into())
    })
}

/// Runs what is due, up to the first frame that ends after `turn`. False once the game is over.
fn advance(
    play: &mut Play<'_>,
    driver: &mut dyn Driver,
    game: &mut dyn Game,
    turn: Duration,
) -> Result<bool> {
    let start = Instant::now();
    loop {
        let frames = play.frames();
        let Some(pause) = play.step(driver, game)? else { return Ok(false) };
        if !pause.is_zero() || (play.frames() != frames && start.elapsed() >= turn) {
            return Ok(true);
        }
    }
}

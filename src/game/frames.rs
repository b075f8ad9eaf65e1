//! The loop itself.

use std::io::{self, Write};
use std::time::Instant;

use super::session::Session;
#[cfg(feature = "sdl")]
use super::studio::Studio;
use super::{Config, Game, Result, Stats, Tick, mark_frame};
use crate::device::pacer::Pacer;
use crate::device::replay::kind;
use crate::platform::Platform;
use crate::{Bands, BandsBuf};

pub(super) fn play(
    session: &Session,
    platform: &mut dyn Platform,
    game: &mut dyn Game,
) -> Result<()> {
    let Session { config, context } = session;
    let options = &config.options;
    let replay_ticks = context.tape().replay().map(|replay| replay.ticks());
    // Checksums are compared between runs, so their frames must not depend on the machine's speed.
    let draws_every_tick = replay_ticks.is_some() || options.checksums;
    let is_over = |tick: &Tick<'_>| {
        tick.outcome.is_some()
            || replay_ticks == Some(tick.number)
            || options.frames == Some(tick.stats.frames())
    };
    let mut bands = Bands::new(options.size);
    #[cfg(feature = "sdl")]
    let mut studio = Studio::new(config)?;
    let mut tick = Tick::new(context, options.rate, Stats::new(platform.name()));
    tick.sound.backend = platform.as_screen().map(|screen| screen.backend());
    let first = platform.now();
    let (mut frame_end, mut pacer) = (first, Pacer::new(options.rate, Default::default()));

    'game: while !is_over(&tick) {
        if options.paced
            && let Some(pause) = pacer.pause(platform.now() - first)
        {
            platform.sleep(pause);
        }
        let start = platform.now();
        let due = if options.paced { pacer.take_ticks(start - first) } else { 1 };
        for _ in 0..if draws_every_tick { 1 } else { due } {
            if !update(config, platform, game, &mut tick)? {
                break 'game;
            }
            if tick.outcome.is_some() {
                break;
            }
        }
        let updated = platform.now();
        #[cfg(feature = "sdl")]
        let drawn = studio.show(tick.stats.frames(), platform, game, &mut bands)?;
        #[cfg(not(feature = "sdl"))]
        let drawn = show(platform, game, &mut bands)?;
        let presented = platform.now();
        tick.stats.record(presented - start, drawn - updated, presented - drawn);
        tick.stats.pass(presented - core::mem::replace(&mut frame_end, presented));
        mark_frame();
    }

    let outcome = tick.outcome.take().unwrap_or(Ok(())).and_then(|()| game.on_quit(context));
    let outcome = outcome.and(tick.sound.finish());
    tick.head.write(tick.number, kind::END, 0)?;
    #[cfg(feature = "sdl")]
    studio.finish(tick.stats.frames());
    if config.print_stats {
        writeln!(io::stdout(), "{}", tick.stats)?;
    }
    outcome
}

/// Runs one tick, unless the user has ended the game.
fn update(
    config: &Config,
    platform: &mut dyn Platform,
    game: &mut dyn Game,
    tick: &mut Tick<'_>,
) -> Result<bool> {
    #[cfg(any(feature = "sdl", feature = "linux"))]
    if crate::device::quit::is_requested() {
        return Ok(false);
    }
    let Some(live) = platform.poll().filter(|&live| !config.options.quits(live)) else {
        return Ok(false);
    };
    tick.begin(live)?;
    game.update(tick);
    tick.end();
    Ok(true)
}

/// Draws a frame and presents it, in bands where it can. Returns when recording ended.
pub(super) fn show(
    platform: &mut dyn Platform,
    game: &mut dyn Game,
    bands: &mut BandsBuf,
) -> Result<Instant> {
    let Some(screen) = platform.as_screen() else {
        let palette = draw_whole(game, bands);
        let drawn = platform.now();
        platform.present(bands.frame().view(), &palette)?;
        return Ok(drawn);
    };
    // The list borrows the game until its last band has gone.
    screen.set_palette(game.palette());
    let mut list = bands.list();
    game.record(&mut list);
    let drawn = Instant::now();
    if list.is_on_canvas() {
        screen.set_palette(game.palette());
        screen.write(bands.frame().view());
    } else {
        screen.draw(list);
    }
    screen.show()?;
    Ok(drawn)
}

/// Leaves the whole frame in `bands`, and returns the colours that [`show`] would give it.
pub(super) fn draw_whole(game: &mut dyn Game, bands: &mut BandsBuf) -> crate::Palette {
    let before = game.palette().clone();
    let mut list = bands.list();
    game.record(&mut list);
    let used_canvas = list.is_on_canvas();
    list.canvas();
    if used_canvas { game.palette().clone() } else { before }
}

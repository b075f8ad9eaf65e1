//! The loop itself.

use std::io::Write;
use std::time::Duration;

use super::host::Host;
use super::message::{Stream, failure};
use super::session::Session;
#[cfg(feature = "sdl")]
use super::studio::Studio;
use super::{Config, Game, Result, Stats, Tick, mark_frame};
use crate::device::pacer::Pacer;
use crate::device::replay::kind;
use crate::{Bands, BandsBuf};

pub(super) fn play(session: &Session, host: &mut dyn Host, game: &mut dyn Game) -> Result<()> {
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
    let mut tick = Tick::new(context, options.rate, Stats::new(host.name()));
    tick.sound.backend = host.as_screen().map(|screen| screen.backend());
    if let Some(start) = config.start_sound {
        start(&mut tick);
    }
    let mut frame_end = host.now();
    let mut pacer = Pacer::new(options.rate, frame_end);

    'game: while !is_over(&tick) {
        if options.paced
            && let Some(pause) = pacer.pause(host.now())
        {
            host.sleep(pause);
        }
        let start = host.now();
        let due = if options.paced { pacer.take_ticks(start) } else { 1 };
        for _ in 0..if draws_every_tick { 1 } else { due } {
            if !update(config, host, game, &mut tick)? {
                break 'game;
            }
            if tick.outcome.is_some() {
                break;
            }
        }
        let updated = host.now();
        #[cfg(feature = "sdl")]
        let drawn = studio.show(tick.stats.frames(), host, game, &mut bands)?;
        #[cfg(not(feature = "sdl"))]
        let drawn = show(host, game, &mut bands)?;
        let presented = host.now();
        let since = |moment| between(moment, presented);
        tick.stats.record(since(start), between(updated, drawn), since(drawn));
        tick.stats.pass(since(core::mem::replace(&mut frame_end, presented)));
        mark_frame();
    }

    let outcome = tick.outcome.take().unwrap_or(Ok(())).and_then(|()| game.on_quit(context));
    let outcome = outcome.and(tick.sound.finish());
    tick.head.write(tick.number, kind::END, 0).map_err(failure)?;
    #[cfg(feature = "sdl")]
    studio.finish(tick.stats.frames());
    if config.print_stats {
        Stream::Output.write_all(std::format!("{}\n", tick.stats).as_bytes()).map_err(failure)?;
    }
    outcome
}

#[inline(never)]
fn between(start: Duration, end: Duration) -> Duration {
    end.saturating_sub(start)
}

/// Runs one tick, unless the user has ended the game.
fn update(
    config: &Config,
    host: &mut dyn Host,
    game: &mut dyn Game,
    tick: &mut Tick<'_>,
) -> Result<bool> {
    #[cfg(any(feature = "sdl", feature = "linux"))]
    if crate::device::quit::is_requested() {
        return Ok(false);
    }
    let Some(live) = host.poll().filter(|&live| !config.options.quits(live)) else {
        return Ok(false);
    };
    tick.begin(live)?;
    game.update(tick);
    tick.end();
    Ok(true)
}

/// Draws a frame and presents it, in bands where it can. Returns when recording ended.
pub(super) fn show(
    host: &mut dyn Host,
    game: &mut dyn Game,
    bands: &mut BandsBuf,
) -> Result<Duration> {
    let Some(screen) = host.as_screen() else {
        let palette = draw_whole(game, bands);
        let drawn = host.now();
        host.present(bands.frame().view(), &palette)?;
        return Ok(drawn);
    };
    // The list borrows the game until its last band has gone.
    screen.set_palette(game.palette());
    let mut list = bands.list();
    game.record(&mut list);
    let drawn = screen.now();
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

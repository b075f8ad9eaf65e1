use core::time::Duration;

use crate::backend::STALL;

/// With more ticks to a frame than this, the game slows down rather than becoming a slide show.
const MOST_TICKS_A_FRAME: u32 = 5;

/// Keeps ticks at a steady rate. Times count from any fixed moment.
pub struct Pacer {
    step: Duration,
    /// `None` until the first tick, so that loading is not caught up.
    next_tick: Option<Duration>,
}

impl Pacer {
    pub fn new(rate: u16) -> Self {
        Self { step: Duration::new(0, 1_000_000_000 / u32::from(rate.max(1))), next_tick: None }
    }

    /// How long to sleep before the next tick, if at all.
    pub fn pause(&self, now: Duration) -> Option<Duration> {
        self.next_tick?.checked_sub(now).filter(|pause| !pause.is_zero())
    }

    /// After the pause: the number of ticks to run before the next frame.
    pub fn take_ticks(&mut self, now: Duration) -> u32 {
        let next_tick = self.next_tick.get_or_insert(now);
        if now.saturating_sub(*next_tick) > STALL {
            *next_tick = now;
        }
        for ticks in 1..=MOST_TICKS_A_FRAME {
            *next_tick = next_tick.saturating_add(self.step);
            if *next_tick > now {
                return ticks;
            }
        }
        *next_tick = now.saturating_add(self.step);
        MOST_TICKS_A_FRAME
    }
}

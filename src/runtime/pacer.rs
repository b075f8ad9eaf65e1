use core::num::NonZeroU32;
use core::time::Duration;

use crate::backend::{STALL, nanoseconds};

/// With more ticks to a frame than this, the game slows down rather than becoming a slide show.
const MOST_TICKS_A_FRAME: u32 = 5;

/// Keeps ticks at a steady rate. Times are nanoseconds from any fixed moment.
pub struct Pacer {
    step: NonZeroU32,
    /// `None` until the first tick, so that loading is not caught up.
    next_tick: Option<u64>,
}

impl Pacer {
    pub fn new(rate: u16) -> Self {
        let step = NonZeroU32::new(1_000_000_000 / u32::from(rate.max(1)));
        Self { step: step.unwrap_or(NonZeroU32::MIN), next_tick: None }
    }

    /// How long to sleep before the next tick, if at all.
    pub fn pause(&self, now: Duration) -> Option<Duration> {
        let pause =
            self.next_tick?.saturating_sub(nanoseconds(now)).min(self.step.get().into()) as u32;
        (pause > 0).then(|| Duration::from_nanos(pause.into()))
    }

    /// After the pause: the number of ticks to run before the next frame.
    pub fn take_ticks(&mut self, now: Duration) -> u32 {
        let now = nanoseconds(now);
        let late = now.saturating_sub(self.next_tick.unwrap_or(now));
        let late = if late > nanoseconds(STALL) { 0 } else { late as u32 };
        let ticks = late / self.step + 1;
        let caught_up = if ticks > MOST_TICKS_A_FRAME { 0 } else { late % self.step };
        self.next_tick = Some(now.wrapping_add((self.step.get() - caught_up).into()));
        ticks.min(MOST_TICKS_A_FRAME)
    }
}

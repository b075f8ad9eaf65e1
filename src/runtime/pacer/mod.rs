//! When ticks are due. Times are nanoseconds that wrap round, after four seconds.

use core::num::NonZeroU32;
use core::time::Duration;

use crate::backend::STALL;
use crate::backend::display::{Flip, Flips};

const SECOND: u32 = 1_000_000_000;
const STALL_NS: u32 = STALL.as_nanos() as u32;
/// With more ticks to a frame than this, the game slows down rather than becoming a slide show.
const MOST_TICKS_A_FRAME: u32 = 5;
/// The display is timed over this many refreshes, which evens out its interrupts' delays.
const TIMED_REFRESHES: u32 = 32;
/// After this many frames in a row were ready a refresh early, the game gives up that lead.
const LONGEST_BACKLOG: u32 = 96;

/// Keeps ticks at a steady rate: the game's own, or the display's.
pub struct Pacer {
    step: NonZeroU32,
    /// `None` until the first tick, so that loading is not caught up.
    next_tick: Option<u32>,
    /// Whether the display has had its one wait for this frame. One that is off may never flip.
    has_waited: bool,
    /// A function, so that a program that never times flips links none of it.
    watch: Option<fn(&mut Self, Flips)>,
    /// The step that the game asked for.
    own_step: NonZeroU32,
    pub follows_refresh: bool,
    /// The flip from which refreshes are being counted.
    timed_from: Flip,
    /// The time from one of the display's refreshes to the next, once that is known.
    pub refresh: Option<NonZeroU32>,
}

impl Pacer {
    pub fn new(rate: u16, follows_refresh: bool) -> Self {
        let step = NonZeroU32::new(SECOND / u32::from(rate.max(1))).unwrap_or(NonZeroU32::MIN);
        Self {
            step,
            next_tick: None,
            has_waited: false,
            watch: None,
            own_step: step,
            follows_refresh,
            timed_from: Flip::default(),
            refresh: None,
        }
    }

    pub fn time_flips(&mut self) {
        self.watch = Some(Self::watch);
    }

    /// The number of ticks to run before the next frame, or else the longest that it is worth
    /// sleeping.
    pub fn take_ticks(&mut self, now: Duration, flips: Flips) -> Result<u32, Duration> {
        if flips.is_full && !core::mem::replace(&mut self.has_waited, true) {
            return Err(STALL);
        }
        if let Some(watch) = self.watch {
            watch(self, flips);
        }
        let now = (now.as_secs() as u32).wrapping_mul(SECOND).wrapping_add(now.subsec_nanos());
        let (late, step) = (now.wrapping_sub(self.next_tick.unwrap_or(now)), self.step.get());
        if (1..=2 * step).contains(&late.wrapping_neg()) {
            return Err(Duration::new(0, late.wrapping_neg().min(SECOND - 1)));
        }
        let late = if late > STALL_NS { 0 } else { late };
        let ticks = late / self.step + 1;
        let caught_up = if ticks > MOST_TICKS_A_FRAME { 0 } else { late % self.step };
        (self.next_tick, self.has_waited) = (Some(now.wrapping_add(step - caught_up)), false);
        Ok(ticks.min(MOST_TICKS_A_FRAME))
    }

    /// Times the display, and moves the next tick onto a refresh if the game follows them.
    fn watch(&mut self, Flips { last, backlog, .. }: Flips) {
        let refreshes = last.refresh.wrapping_sub(self.timed_from.refresh);
        let is_timed = refreshes >= TIMED_REFRESHES;
        if is_timed {
            let start = core::mem::replace(&mut self.timed_from, last);
            // The first count has no start, and over a long gap the kernel stops counting.
            if start.refresh != 0 && refreshes < 2 * TIMED_REFRESHES {
                self.set_refresh(last.nanoseconds.wrapping_sub(start.nanoseconds) / refreshes);
            }
        } else if self.timed_from.refresh == 0 {
            self.timed_from = last;
        }
        let (true, Some(refresh), Some(next_tick)) =
            (self.follows_refresh, self.refresh, &mut self.next_tick)
        else {
            return;
        };
        let (own, half) = (self.own_step.get(), refresh.get() / 2);
        let step = (own + half) / refresh * refresh.get();
        let is_close = step.abs_diff(own) <= own / 10;
        self.step = NonZeroU32::new(step).filter(|_| is_close).unwrap_or(self.own_step);
        // The step keeps this above 0 for a tick that was due before the last flip.
        let ahead = next_tick.wrapping_sub(last.nanoseconds).wrapping_add(step + half);
        if is_close && ahead.cast_signed() >= 0 {
            // The display has a frame in hand, so a tick that is put off leaves no gap.
            let put_off = if is_timed && backlog >= LONGEST_BACKLOG { refresh.get() } else { 0 };
            *next_tick = next_tick.wrapping_add(half + put_off).wrapping_sub(ahead % refresh);
        }
    }

    fn set_refresh(&mut self, nanoseconds: u32) {
        if let (None, Some(period)) = (self.refresh, NonZeroU32::new(nanoseconds / 100)) {
            let tenths = (SECOND / 10 + period.get() / 2) / period;
            log::info!("the display refreshes at {}.{} Hz", tenths / 10, tenths % 10);
        }
        self.refresh = NonZeroU32::new(nanoseconds);
    }
}

#[cfg(test)]
mod tests;

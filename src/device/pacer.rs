use core::time::Duration;

/// A gap longer than this between two ticks is a suspend or a stall, not a slow frame.
pub(super) const STALL: Duration = Duration::from_millis(250);

/// With more ticks to a frame than this, the game slows down rather than becoming a slide show.
const MOST_TICKS_A_FRAME: u32 = 5;

/// Keeps ticks at a steady rate. Times count from any fixed moment.
pub struct Pacer {
    step: Duration,
    next_tick: Duration,
}

impl Pacer {
    pub fn new(rate: u16, now: Duration) -> Self {
        Self { step: Duration::new(0, 1_000_000_000 / u32::from(rate.max(1))), next_tick: now }
    }

    /// How long to sleep before the next tick, if at all.
    pub fn pause(&self, now: Duration) -> Option<Duration> {
        self.next_tick.checked_sub(now).filter(|pause| !pause.is_zero())
    }

    /// After the pause: the number of ticks to run before the next frame.
    pub fn take_ticks(&mut self, now: Duration) -> u32 {
        if now.saturating_sub(self.next_tick) > STALL {
            self.next_tick = now;
        }
        for ticks in 1..=MOST_TICKS_A_FRAME {
            self.next_tick = self.next_tick.saturating_add(self.step);
            if self.next_tick > now {
                return ticks;
            }
        }
        self.next_tick = now.saturating_add(self.step);
        MOST_TICKS_A_FRAME
    }
}

/// A seed that differs from run to run, from the time since 1970.
pub fn seed_from(time: Duration) -> u64 {
    time.as_secs() << 32 | u64::from(time.subsec_nanos())
}

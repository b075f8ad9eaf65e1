use std::cell::Cell;
use std::time::{Duration, Instant};

/// The loop's clock, which stops while the game is paused. Only `sleep` moves it then, so the loop
/// is never late, and runs one tick for each frame.
pub struct Clock {
    before_resuming: Duration,
    resumed_at: Option<Instant>,
    last_reading: Cell<Duration>,
}

impl Clock {
    pub fn start() -> Self {
        let (before_resuming, last_reading) = Default::default();
        Self { before_resuming, resumed_at: Some(Instant::now()), last_reading }
    }

    pub fn now(&self) -> Duration {
        let running = self.resumed_at.map_or(Duration::ZERO, |at| at.elapsed());
        self.last_reading.set(self.before_resuming + running);
        self.last_reading.get()
    }

    pub fn sleep(&mut self, time: Duration) {
        match self.resumed_at {
            Some(_) => crate::system::sleep(time),
            None => self.before_resuming += time,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.resumed_at.is_none()
    }

    /// It stops where the loop last read it. The first step would catch up any time since then.
    pub fn stop(&mut self) {
        (self.before_resuming, self.resumed_at) = (self.last_reading.get(), None);
    }

    pub fn resume(&mut self) {
        self.resumed_at = Some(Instant::now());
    }
}

#[test]
fn no_time_passes_from_the_last_reading_before_a_pause() {
    let (mut clock, pause) = (Clock::start(), Duration::from_millis(1));
    let reading = clock.now();
    std::thread::sleep(pause);
    clock.stop();
    assert_eq!(clock.now(), reading);
    clock.sleep(pause);
    assert_eq!(clock.now(), reading + pause);
}

use std::time::{Duration, Instant};

/// The loop's clock, which stops while the game is paused. Only `sleep` moves it then, so the loop
/// is never late, and runs one tick for each frame.
pub struct Clock {
    before_resuming: Duration,
    resumed_at: Option<Instant>,
}

impl Clock {
    pub fn start() -> Self {
        Self { before_resuming: Duration::ZERO, resumed_at: Some(Instant::now()) }
    }

    pub fn now(&self) -> Duration {
        self.before_resuming + self.resumed_at.map_or(Duration::ZERO, |at| at.elapsed())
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

    pub fn stop(&mut self) {
        *self = Self { before_resuming: self.now(), resumed_at: None };
    }

    pub fn resume(&mut self) {
        self.resumed_at = Some(Instant::now());
    }
}

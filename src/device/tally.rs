//! The little of `game::Stats` that a C program has room for.

use core::time::Duration;

use super::{Backend, Error, sys};

/// Counts frames, and when dropped prints them and their time, as `pocketblit bench` reads them.
pub(crate) struct Tally {
    backend: Backend,
    /// When the first frame ended, which holds the loading, and how many have followed it.
    since: Option<(Duration, usize)>,
}

impl Tally {
    pub fn new(backend: Backend) -> Self {
        Self { backend, since: None }
    }

    pub fn add_frame(&mut self) {
        match &mut self.since {
            Some((_, frames)) => *frames += 1,
            None => self.since = Some((sys::steady_time(), 0)),
        }
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        let Some((start, frames)) = self.since else { return };
        let micros = |time: Duration| {
            (time.as_secs() as u32).wrapping_mul(1_000_000).wrapping_add(time.subsec_micros())
        };
        let mut line = Error::new(r#"{"version":1,"backend":""#);
        line.add(self.backend.name()).add(r#"","frames":"#).add_number(frames);
        let total = micros(sys::steady_time()).wrapping_sub(micros(start));
        line.add(r#","total_us":"#).add_number(total as usize).add("}\n");
        let _ = sys::print(libc::STDOUT_FILENO, line.as_bytes());
    }
}

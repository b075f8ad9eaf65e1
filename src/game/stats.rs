//! Frame statistics, in a fixed amount of memory.

use core::fmt;
use std::time::Duration;

/// How long frames took. It never allocates, and prints as one line of JSON.
#[derive(Clone, Debug)]
pub struct Stats {
    backend: &'static str,
    total: Duration,
    frame: Timings,
    draw: Timings,
    present: Timings,
    /// The time and the frames since `fps` was last worked out.
    recent: (Duration, u32),
    fps: u32,
}

impl Stats {
    pub(super) fn new(backend: &'static str) -> Self {
        Self {
            backend,
            total: Duration::ZERO,
            frame: Timings::new(),
            draw: Timings::new(),
            present: Timings::new(),
            recent: (Duration::ZERO, 0),
            fps: 0,
        }
    }

    pub(super) fn record(&mut self, frame: Duration, draw: Duration, present: Duration) {
        self.frame.record(frame);
        self.draw.record(draw);
        self.present.record(present);
    }

    /// Counts the time from one frame to the next, sleep included.
    pub(super) fn pass(&mut self, time: Duration) {
        self.total += time;
        let (time, frames) = (self.recent.0 + time, self.recent.1 + 1);
        self.recent = (time, frames);
        let milliseconds = micros(time) / 1000;
        if milliseconds >= 500 {
            self.fps = (frames.saturating_mul(1000) + milliseconds / 2) / milliseconds;
            self.recent = (Duration::ZERO, 0);
        }
    }

    /// The number of frames shown.
    pub fn frames(&self) -> u32 {
        self.frame.count
    }

    /// Frames a second, over the last half second. It is 0 until one has passed.
    pub fn fps(&self) -> u32 {
        self.fps
    }

    /// The time since the loop started, sleep included.
    pub fn total(&self) -> Duration {
        self.total
    }

    /// The work of each frame: updating, drawing and presenting, but not sleeping.
    pub fn frame(&self) -> &Timings {
        &self.frame
    }

    /// The time in [`Game::record`](super::Game::record), or [`Game::draw`](super::Game::draw).
    pub fn draw(&self) -> &Timings {
        &self.draw
    }

    /// The time from then until the frame is on its way. A draw list's bands are drawn in it.
    pub fn present(&self) -> &Timings {
        &self.present
    }

    /// The most memory that the process has had resident, in KiB, if the system tells.
    pub fn peak_rss_kib(&self) -> Option<u32> {
        let mut status = [0; 4096];
        let length: usize = cfg_select! {
            unix => {{
                use crate::device::sys::{Access, File};
                File::open(c"/proc/self/status", Access::Read).ok()?.read(&mut status).ok()?
            }}
            _ => { 0 }
        };
        let mut lines = status.get(..length)?.split(|&c| c == b'\n');
        let digits = lines.find(|line| line.starts_with(b"VmHWM:"))?.iter();
        digits.filter(|c| c.is_ascii_digit()).try_fold(0u32, |number, digit| {
            number.checked_mul(10)?.checked_add((digit - b'0').into())
        })
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (backend, frames, total) = (self.backend, self.frames(), self.total.as_micros() as u64);
        write!(f, r#"{{"version":1,"backend":"{backend}","frames":{frames},"total_us":{total}"#)?;
        for (name, times) in
            [("frame", &self.frame), ("draw", &self.draw), ("present", &self.present)]
        {
            let (median, p99) = (times.percentile_us(50), times.percentile_us(99));
            write!(f, r#","{name}_median_us":{median},"{name}_p99_us":{p99}"#)?;
        }
        write!(f, r#","peak_rss_kib":{}}}"#, self.peak_rss_kib().unwrap_or(0))
    }
}

/// A bucket is known by the leading 1 of its times and this many bits after it.
const PRECISION: u32 = 6;
const LONGEST_US: u32 = (1 << 22) - 1;

/// A histogram of times from a microsecond to four seconds, true to within 1%.
#[derive(Clone, Debug)]
pub struct Timings {
    count: u32,
    buckets: [u32; bucket(LONGEST_US) + 1],
}

impl Timings {
    /// No times yet.
    pub const fn new() -> Self {
        Self { count: 0, buckets: [0; _] }
    }

    /// Adds a time.
    pub fn record(&mut self, time: Duration) {
        if let Some(count) = self.count.checked_add(1) {
            self.count = count;
            self.buckets[bucket(micros(time).min(LONGEST_US))] += 1;
        }
    }

    /// The time that `percent` of the times do not exceed: 50 gives the median, 100 the longest.
    pub fn percentile(&self, percent: u8) -> Duration {
        Duration::from_micros(self.percentile_us(percent).into())
    }

    fn percentile_us(&self, percent: u8) -> u32 {
        let wanted = (u64::from(self.count) * u64::from(percent.min(100))).max(1);
        let mut seen = 0;
        let found = self.buckets.iter().position(|&count| {
            seen += count;
            u64::from(seen) * 100 >= wanted
        });
        let index = found.unwrap_or(0) as u32;
        let dropped_bits = (index >> PRECISION).saturating_sub(1);
        ((index - (dropped_bits << PRECISION)) << dropped_bits) + (1 << dropped_bits) / 2
    }
}

impl Default for Timings {
    fn default() -> Self {
        Self::new()
    }
}

const fn bucket(micros: u32) -> usize {
    let dropped_bits = (micros | 1).ilog2().saturating_sub(PRECISION);
    ((dropped_bits << PRECISION) + (micros >> dropped_bits)) as usize
}

fn micros(time: Duration) -> u32 {
    time.as_secs().min(4000) as u32 * 1_000_000 + time.subsec_micros()
}

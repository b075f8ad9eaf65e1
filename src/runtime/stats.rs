//! Frame statistics, in a fixed amount of memory.

use core::fmt;
use core::time::Duration;

use crate::backend::Error;
use crate::system;

const MILLION: u32 = 1_000_000;

/// How long frames took. It never allocates, and prints as one line of JSON.
#[derive(Clone, Debug)]
pub struct Stats {
    backend: &'static str,
    /// Seconds, and microseconds after them.
    total: (u32, u32),
    frame: Timings,
    draw: Timings,
    present: Timings,
    /// The microseconds and the frames since `fps` was last worked out.
    recent: (u32, u32),
    fps: u32,
}

impl Stats {
    pub(super) fn new(backend: &'static str) -> Self {
        Self {
            backend,
            total: (0, 0),
            frame: Timings::new(),
            draw: Timings::new(),
            present: Timings::new(),
            recent: (0, 0),
            fps: 0,
        }
    }

    pub(super) fn backend(&self) -> &'static str {
        self.backend
    }

    /// Counts the microseconds from one frame to the next, sleep included.
    fn pass(&mut self, time: u32) {
        let rest = self.total.1.saturating_add(time);
        self.total = (self.total.0.saturating_add(rest / MILLION), rest % MILLION);
        let (time, frames) = (self.recent.0.saturating_add(time), self.recent.1.saturating_add(1));
        self.recent = (time, frames);
        let milliseconds = time / 1000;
        if milliseconds >= 500 {
            self.fps = frames.saturating_mul(1000).saturating_add(milliseconds / 2) / milliseconds;
            self.recent = (0, 0);
        }
    }

    /// It links no `core::fmt`, for which a C program has no room.
    pub(super) fn json(&self) -> Error {
        let mut line = Error::new(r#"{"version":1,"backend":""#);
        line.add(self.backend).add(r#"","frames":"#).add_number(self.frames() as usize);
        line.add(r#","total_us":"#);
        let (seconds, micros) = self.total;
        if seconds > 0 {
            line.add_number(seconds as usize);
            for &limit in &[100_000, 10_000, 1000, 100, 10] {
                line.add(if micros < limit { "0" } else { "" });
            }
        }
        line.add_number(micros as usize);
        line.add_times("frame", &self.frame).add_times("draw", &self.draw);
        line.add_times("present", &self.present);
        let memory = system::peak_memory_kib().unwrap_or(0);
        line.add(r#","peak_rss_kib":"#).add_number(memory as usize).add("}");
        line
    }
}

impl Error {
    #[inline(never)]
    fn add_times(&mut self, name: &str, times: &Timings) -> &mut Self {
        for &(figure, percent) in &[(r#"_median_us":"#, 50), (r#"_p99_us":"#, 99)] {
            self.add(",\"").add(name).add(figure).add_number(times.percentile_us(percent) as usize);
        }
        self
    }
}

#[allow(dead_code, reason = "only a game with `std` reads them")]
impl Stats {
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
        Duration::new(self.total.0.into(), self.total.1 * 1000)
    }

    /// The work of each frame: updating, drawing and presenting, but not sleeping.
    pub fn frame(&self) -> &Timings {
        &self.frame
    }

    /// The time in [`Game::record`](crate::game::Game::record), or [`Game::draw`](crate::game::Game::draw).
    pub fn draw(&self) -> &Timings {
        &self.draw
    }

    /// The time from then until the frame is on its way. A draw list's bands are drawn in it.
    pub fn present(&self) -> &Timings {
        &self.present
    }

    /// The most memory that the process has had resident, in KiB, if the system tells.
    pub fn peak_rss_kib(&self) -> Option<u32> {
        system::peak_memory_kib()
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.json(), f)
    }
}

/// The moments of the frame in progress, in microseconds that wrap round after 71 minutes.
#[derive(Default)]
pub(super) struct Stopwatch {
    start: u32,
    drawing: u32,
    presenting: u32,
    /// The end of the frame before, or the start of the first.
    last_end: Option<u32>,
}

impl Stopwatch {
    pub fn start_frame(&mut self, now: Duration) {
        (self.start, self.drawing) = (wrapped_micros(now), wrapped_micros(now));
        self.last_end.get_or_insert(self.start);
    }

    pub fn start_drawing(&mut self, now: Duration) {
        self.drawing = wrapped_micros(now);
    }

    pub fn start_presenting(&mut self, now: Duration) {
        self.presenting = wrapped_micros(now);
        // A program may show a frame before its first tick.
        if self.last_end.is_none() {
            self.start_frame(now);
        }
    }

    pub fn end_frame(&mut self, now: Duration, stats: &mut Stats) {
        let end = wrapped_micros(now);
        stats.frame.record_us(end.wrapping_sub(self.start));
        stats.draw.record_us(self.presenting.wrapping_sub(self.drawing));
        stats.present.record_us(end.wrapping_sub(self.presenting));
        stats.pass(end.wrapping_sub(self.last_end.replace(end).unwrap_or(end)));
        // And it may show another with no tick between.
        (self.start, self.drawing) = (end, end);
    }
}

fn wrapped_micros(time: Duration) -> u32 {
    (time.as_secs() as u32).wrapping_mul(MILLION).wrapping_add(time.subsec_micros())
}

/// A bucket is known by the leading 1 of its times and this many bits after it.
const PRECISION: u32 = 6;
const LONGEST_US: u32 = (1 << 22) - 1;

/// A small build keeps no statistics, and would only carry these round on its stack.
const BUCKETS: usize = if super::IS_SMALL { 0 } else { bucket(LONGEST_US) + 1 };

/// A histogram of times from a microsecond to four seconds, true to within 1%.
#[derive(Clone, Debug)]
pub struct Timings {
    count: u32,
    buckets: [u32; BUCKETS],
}

impl Timings {
    /// No times yet.
    pub const fn new() -> Self {
        Self { count: 0, buckets: [0; _] }
    }

    /// Adds a time.
    #[allow(dead_code, reason = "only a game with `std` has a use for it")]
    pub fn record(&mut self, time: Duration) {
        self.record_us(time.as_micros().try_into().unwrap_or(u32::MAX));
    }

    #[inline(never)]
    fn record_us(&mut self, micros: u32) {
        let place = self.buckets.get_mut(bucket(micros.min(LONGEST_US)));
        if let (Some(count), Some(place)) = (self.count.checked_add(1), place) {
            self.count = count;
            *place += 1;
        }
    }

    /// The time that `percent` of the times do not exceed: 50 gives the median, 100 the longest.
    #[allow(dead_code, reason = "as above")]
    pub fn percentile(&self, percent: u8) -> Duration {
        Duration::from_micros(self.percentile_us(percent).into())
    }

    #[inline(never)]
    fn percentile_us(&self, percent: u8) -> u32 {
        let percent = u32::from(percent.min(100));
        let wanted = self.count / 100 * percent + (self.count % 100 * percent).div_ceil(100);
        let mut seen = 0;
        let found = self.buckets.iter().position(|&count| {
            seen += count;
            seen >= wanted.max(1)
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
    let dropped_bits = (31 - (micros | 1).leading_zeros()).saturating_sub(PRECISION);
    ((dropped_bits << PRECISION) + (micros >> dropped_bits)) as usize
}

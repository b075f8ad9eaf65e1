//! The last frames' times, drawn over the picture.

use std::collections::VecDeque;
use std::format;
use std::time::{Duration, Instant};

use super::Picture;
use crate::text::{Font, TextStyle};
use crate::{Bitmap, Point, Rect, Size};

/// Each column is a frame.
const SIZE: Size = Size::new(160, 56);
/// The height of a bar that takes a whole tick. The graph has room for twice that.
const TICK_HEIGHT: u16 = 16;

const TEXT: u8 = 1;
const ON_TIME: u8 = 2;
const LATE: u8 = 3;
const COLORS: [u32; 4] = [0x101018, 0xffffff, 0x40c060, 0xf04040];

pub struct Overlay {
    pub is_shown: bool,
    tick: Duration,
    frame_start: Instant,
    /// Each frame's work: updating and drawing, but not sleeping. The newest is last.
    times: VecDeque<Duration>,
}

impl Overlay {
    pub fn new(rate: u16) -> Self {
        let tick = Duration::from_secs(1) / rate.max(1).into();
        Self { is_shown: false, tick, frame_start: Instant::now(), times: VecDeque::new() }
    }

    pub fn start_frame(&mut self) {
        self.frame_start = Instant::now();
    }

    pub fn end_frame(&mut self) {
        if self.times.len() == usize::from(SIZE.width) {
            self.times.pop_front();
        }
        self.times.push_back(self.frame_start.elapsed());
    }

    /// `newest` is the number of the last frame that ended.
    pub fn draw(&self, picture: &mut Picture, newest: u32) {
        let panel = self.panel(newest);
        for (line, row) in picture.pixels.chunks_mut(picture.size.width.into()).zip(panel.rows()) {
            line.iter_mut().zip(row).for_each(|(pixel, &ink)| *pixel = COLORS[usize::from(ink)]);
        }
    }

    fn panel(&self, newest: u32) -> Bitmap {
        let mut panel = Bitmap::new(SIZE);
        let (mut canvas, bottom) = (panel.canvas(), i32::from(SIZE.height));
        let by_age = || (0..).zip(self.times.iter().rev().copied());
        for (age, time) in by_age() {
            let height = time.as_nanos() * u128::from(TICK_HEIGHT) / self.tick.as_nanos();
            let height = height.clamp(1, (2 * TICK_HEIGHT).into()) as u16;
            let at = Point::new(i32::from(SIZE.width - 1 - age), bottom - i32::from(height));
            let color = if time > self.tick { LATE } else { ON_TIME };
            canvas.fill(Rect::new(at.x, at.y, 1, height), color);
        }
        canvas.fill(Rect::new(0, bottom - i32::from(TICK_HEIGHT) - 1, SIZE.width, 1), TEXT);

        let style = TextStyle::new(Font::builtin()).color(TEXT);
        let worst = by_age().max_by_key(|&(_, time)| time);
        for (label, frame, top) in [("frame", by_age().next(), 2), ("worst", worst, 13)] {
            let Some((age, time)) = frame else { return panel };
            let (number, micros) = (newest.wrapping_sub(age.into()), time.as_micros());
            let line = format!("{label} {number}: {}.{:02} ms", micros / 1000, micros % 1000 / 10);
            canvas.text(&line, Point::new(2, top), &style);
        }
        panel
    }
}

#[test]
fn a_bar_is_as_tall_as_its_frame_was_long() {
    let mut overlay = Overlay::new(50);
    overlay.times.extend([10, 30, 5000, 0].map(Duration::from_millis));
    let panel = overlay.panel(3);
    let count = |x: usize, ink| panel.rows().filter(|row| row[x] == ink).count();
    // The line that marks a tick crosses the late ones.
    assert_eq!([156, 157, 158, 159].map(|x| count(x, ON_TIME)), [8, 0, 0, 1]);
    assert_eq!([156, 157, 158, 159].map(|x| count(x, LATE)), [0, 23, 31, 0]);
}

//! A game's own [`Platform`] as a back end.

use std::io;
use std::time::{Duration, Instant};

use super::Platform;
use crate::backend::display::{Display, Format, Levels, Page, Shape};
use crate::backend::error::Cause;
use crate::backend::{Buttons, Driver};
use crate::{Palette, Rgb, Size, Surface};

pub(crate) struct Adapter<'a> {
    platform: &'a mut dyn Platform,
    start: Instant,
    /// The end of the last sleep. A platform whose clock stands still would otherwise never tick.
    woken: Duration,
    pixels: std::vec::Vec<u8>,
    shape: Shape,
    palette: Palette,
    /// Why the platform refused a frame.
    pub error: Option<io::Error>,
}

impl<'a> Adapter<'a> {
    pub fn new(platform: &'a mut dyn Platform, size: Size) -> Self {
        Self {
            start: platform.now(),
            platform,
            woken: Duration::ZERO,
            pixels: std::vec![0; size.area()],
            shape: Shape::packed(size, Format::C8),
            palette: Palette::default(),
            error: None,
        }
    }
}

impl Driver for Adapter<'_> {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(self)
    }

    fn poll(&mut self) -> Option<Buttons> {
        self.platform.poll()
    }

    fn now(&self) -> Duration {
        (self.platform.now() - self.start).max(self.woken)
    }

    fn sleep(&mut self, time: Duration) {
        self.woken = self.now() + time;
        self.platform.sleep(time);
    }
}

impl Display for Adapter<'_> {
    fn begin(&mut self) -> Result<Page, Cause> {
        Ok(Page { shape: self.shape, id: 0 })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        paint(&mut self.pixels);
    }

    fn show(&mut self, colors: Option<&Levels>) -> Result<bool, Cause> {
        if let Some(levels) = colors {
            self.palette =
                Palette::new(levels.map(|[r, g, b, _]| Rgb::new(r as u8, g as u8, b as u8)));
        }
        let frame = Surface::or_empty(&self.pixels[..], self.shape.size, self.shape.pitch);
        self.error = self.platform.present(frame, &self.palette).err();
        if self.error.is_none() { Ok(true) } else { Err(Cause::Stated("it refused a frame")) }
    }
}

//! No screen and no buttons, for tests and timedemos.

use super::display::{Display, Format, Levels, Page, Shape, turned, undoubled};
use super::error::Cause;
use super::options::built_for::{QUARTER_TURNS, SCREEN};
use super::{Backend, Buttons, Driver};
use crate::system::Mapping;
use crate::{Size, Surface};

/// A buffer that is mapped as a display's is, so that the cycle model takes it for one.
struct Memory {
    bytes: Mapping,
    shape: Shape,
}

pub struct Headless(Option<Memory>);

impl Headless {
    /// With a buffer as the handheld would give to frames of that size, if `backend` has one.
    pub fn open(backend: Backend, frame: Size) -> Result<Self, Cause> {
        let panel = turned(undoubled(frame, SCREEN).unwrap_or(SCREEN), QUARTER_TURNS);
        match backend {
            Backend::HeadlessC8 => Self::with_memory(panel, Format::C8),
            Backend::HeadlessRgb565 => Self::with_memory(panel, Format::RGB565),
            _ => Ok(Self(None)),
        }
    }

    pub fn with_memory(size: Size, format: Format) -> Result<Self, Cause> {
        let shape = Shape::packed(size, format);
        Ok(Self(Some(Memory { bytes: Mapping::shared(shape.length())?, shape })))
    }

    /// A buffer of indices.
    pub fn view(&self) -> Surface<&[u8]> {
        match &self.0 {
            Some(Memory { bytes, shape }) => {
                Surface::or_empty(bytes.as_ref(), shape.size, shape.pitch)
            }
            None => Surface::or_empty(&[], Size::default(), 0),
        }
    }
}

impl Driver for Headless {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(self.0.as_mut()?)
    }

    fn poll(&mut self) -> Option<Buttons> {
        Some(Buttons::NONE)
    }
}

impl Display for Memory {
    fn begin(&mut self) -> Result<Page, Cause> {
        Ok(Page { shape: self.shape, id: 0 })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        paint(self.bytes.as_mut());
    }

    fn show(&mut self, _: Option<&Levels>) -> Result<bool, Cause> {
        Ok(true)
    }
}

//! Displays that are only memory, for tests and timedemos.

use core::fmt;

use super::Error;
use super::colors::{Colors, Format, Levels};
use super::display::Display;
use super::error::Cause;
use super::painter::{Painter, Shape};
use crate::{DrawList, Palette, Size, Surface};

/// A buffer that is mapped as a display's is, so that the cycle model takes it for one.
pub(super) struct Memory {
    #[cfg(unix)]
    bytes: super::sys::Mapping,
    #[cfg(not(unix))]
    bytes: std::boxed::Box<[u8]>,
    shape: Shape,
}

impl Memory {
    pub fn new(size: Size, format: Format) -> Result<Self, Cause> {
        let pitch = usize::from(size.width) * usize::from(format.bytes);
        let shape = Shape { size, format, pitch };
        #[cfg(unix)]
        let bytes = super::sys::Mapping::shared(shape.length())?;
        #[cfg(not(unix))]
        let bytes = std::vec![0; shape.length()].into();
        Ok(Self { bytes, shape })
    }
}

impl Display for Memory {
    fn begin(&mut self) -> Result<Shape, Cause> {
        Ok(self.shape)
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        paint(self.bytes.as_mut());
    }

    fn show(&mut self, _: Option<&Levels>) -> Result<bool, Cause> {
        Ok(true)
    }
}

/// A display with a hardware palette that is only memory, and can be read back. Writing a frame
/// to it runs the code that a real one does, short of the system calls.
pub struct Panel {
    memory: Memory,
    colors: Colors,
    painter: Painter,
    rows_left: u16,
}

impl Panel {
    /// A panel filled with index 0.
    pub fn new(size: Size) -> Result<Self, Error> {
        let memory =
            Memory::new(size, Format::C8).map_err(|cause| Error::about(b"the panel", &cause))?;
        let painter = Painter::new(size, memory.shape);
        Ok(Self { memory, colors: Colors::new(), painter, rows_left: size.height })
    }

    /// Compares `palette` with the last, and if it differs makes the table that a display takes.
    pub fn set_palette(&mut self, palette: &Palette) {
        self.colors.set(palette);
        self.colors.prepare(Format::C8);
    }

    /// Writes a frame's next rows. After the last row, the next frame starts at the top.
    pub fn write(&mut self, rows: Surface<&[u8]>) {
        let shape = self.memory.shape;
        self.painter.paint(rows, self.colors.table(), self.memory.bytes.as_mut());
        self.rows_left = self.rows_left.saturating_sub(rows.size().height);
        if self.rows_left == 0 {
            (self.painter, self.rows_left) = (Painter::new(shape.size, shape), shape.size.height);
        }
    }

    /// Finishes `list` onto the panel, as a whole frame.
    pub fn draw(&mut self, mut list: DrawList<'_>) {
        let shape = self.memory.shape;
        let mut painter = Painter::new(list.size(), shape);
        list.hand_over(&mut |band| {
            painter.paint_band(band, self.colors.table(), self.memory.bytes.as_mut());
        });
    }

    /// What the panel shows.
    pub fn view(&self) -> Surface<&[u8]> {
        let Shape { size, pitch, .. } = self.memory.shape;
        Surface::wrap(self.memory.bytes.as_ref(), size, pitch).expect("`new` mapped every row")
    }
}

impl fmt::Debug for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Panel").field("size", &self.memory.shape.size).finish_non_exhaustive()
    }
}

use core::fmt;

use super::{Error, Options};
use crate::backend::display::{Format, Presenter};
use crate::backend::headless::Headless;
use crate::{DrawList, Palette, Size, Surface};

/// A display with a hardware palette that is only memory, and can be read back. Writing a frame
/// to it runs the code that a real one does, short of the system calls.
pub struct Panel {
    memory: Headless,
    presenter: Presenter,
    rows_left: u16,
}

impl Panel {
    /// A panel filled with index 0. For a list of even columns, give the size that it shows.
    pub fn new(size: Size) -> Result<Self, Error> {
        let memory = Headless::with_memory(size, Format::C8);
        let memory = memory.map_err(|cause| Error::about(b"the panel", &cause))?;
        let presenter = Presenter::new(&Options { size, is_upright: true, ..Options::default() });
        Ok(Self { memory, presenter, rows_left: size.height })
    }

    /// Compares `palette` with the last. If it differs, the next frame makes a display's table of it.
    pub fn set_palette(&mut self, palette: &Palette) {
        self.presenter.set_palette(&mut self.memory, palette);
    }

    /// Writes a frame's next rows. After the last row, the next frame starts at the top.
    pub fn write(&mut self, rows: Surface<&[u8]>) {
        self.presenter.write(&mut self.memory, rows);
        self.rows_left = self.rows_left.saturating_sub(rows.size().height);
        if self.rows_left == 0 {
            self.end_frame();
        }
    }

    /// Finishes `list` onto the panel, as a whole frame.
    pub fn draw(&mut self, list: DrawList<'_>) {
        self.presenter.draw(&mut self.memory, list);
        self.end_frame();
    }

    fn end_frame(&mut self) {
        self.rows_left = self.view().size().height;
        // Memory refuses nothing.
        let _ = self.presenter.show(&mut self.memory, "the panel");
    }

    /// What the panel shows.
    pub fn view(&self) -> Surface<&[u8]> {
        self.memory.view()
    }
}

impl fmt::Debug for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Panel").field("size", &self.view().size()).finish_non_exhaustive()
    }
}

use core::fmt;

use super::{Backend, Buttons, Error, Options};
use crate::backend::display::Presenter;
use crate::backend::{BuiltIn, Claim};
use crate::{DrawList, Palette, Surface};

/// A back end's screen and buttons, with no loop. It takes a frame as rows, from the top:
/// [`Screen::write`] them a band at a time, and then [`Screen::show`] them. Dropping it gives the
/// console back.
pub struct Screen {
    backend: BuiltIn,
    presenter: Presenter,
}

impl Screen {
    /// Opens the back end of `options`, or else the first that has a screen. `title` is a window's.
    pub fn open(title: &str, options: &Options) -> Result<Self, Error> {
        let backend = BuiltIn::open(Claim::new(options), title, options)?;
        Ok(Self { backend, presenter: Presenter::new(options) })
    }

    /// The back end that opened.
    pub fn backend(&self) -> Backend {
        self.backend.kind
    }

    /// The buttons that are down, or `None` once the user has closed the window. Each call sees
    /// one change of a button, so that no quick tap is lost.
    pub fn poll(&mut self) -> Option<Buttons> {
        let driver = self.backend.driver();
        // An unpaced screen's last frame may still be queued.
        driver.display().map(|display| display.flips(false));
        driver.poll()
    }

    /// Sets the colours, from the next frame that starts.
    pub fn set_palette(&mut self, palette: &Palette) {
        self.presenter.set_palette(self.backend.driver(), palette);
    }

    /// Takes a frame's next rows.
    pub fn write(&mut self, rows: Surface<&[u8]>) {
        self.presenter.write(self.backend.driver(), rows);
    }

    /// Takes all the rows of `list`. It is faster than finishing the list into [`Screen::write`].
    pub fn draw(&mut self, list: DrawList<'_>) {
        self.presenter.draw(self.backend.driver(), list);
    }

    /// Shows the rows that were written, and ends the frame. It may wait for the display.
    pub fn show(&mut self) -> Result<(), Error> {
        let (name, driver) = (self.backend.kind.name(), self.backend.driver());
        let outcome = self.presenter.show(driver, name);
        driver.display().map(|display| display.flips(true));
        outcome
    }

    /// Shows a whole frame.
    pub fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> Result<(), Error> {
        self.set_palette(palette);
        self.write(frame);
        self.show()
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screen").field("backend", &self.backend.kind).finish_non_exhaustive()
    }
}

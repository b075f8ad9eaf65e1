//! Taking frames through a display's steps.

use super::Page;
use super::colors::Colors;
use super::painter::Painter;
use crate::backend::error::Cause;
use crate::backend::{Driver, Error, Options};
use crate::machine::present::ColorTable;
use crate::surface::CRC;
use crate::system::{self, Stream};
use crate::{DrawList, Palette, Size, Surface};

type Checksum = crc::Digest<'static, u32>;

/// Writes rows with a painter, in some colours, to a display's buffer.
type Paint<'a> = dyn FnMut(&Painter, &ColorTable, &mut [u8]) + 'a;

/// Presents frames of one size: [`Presenter::write`] or [`Presenter::draw`] their rows, and then
/// [`Presenter::show`] them.
pub struct Presenter {
    colors: Colors,
    size: Size,
    /// Whether the hardware palette lacks the latest colours.
    owes_colors: bool,
    /// Set once a frame's first rows have come.
    frame: Option<Result<Painter, Cause>>,
    /// The row of the frame that `write` takes next.
    next_row: u16,
    checksum: Option<Checksum>,
}

impl Presenter {
    pub fn new(options: &Options) -> Self {
        Self {
            colors: Colors::new(),
            size: options.shown_size(),
            owes_colors: false,
            frame: None,
            next_row: 0,
            checksum: options.checksums.then(|| CRC.digest()),
        }
    }

    /// Sets the colours, from the next frame that starts.
    pub fn set_palette(&mut self, driver: &mut dyn Driver, palette: &Palette) {
        if driver.display().is_some() {
            self.colors.set(palette);
        }
    }

    /// Takes a frame's next rows.
    pub fn write(&mut self, driver: &mut dyn Driver, rows: Surface<&[u8]>) {
        let top = self.next_row;
        self.next_row = top.saturating_add(rows.size().height);
        add_rows(&mut self.checksum, rows);
        self.paint(driver, &mut |painter, table, buffer| painter.paint(top, rows, table, buffer));
    }

    /// Takes all the rows of `list`.
    pub fn draw(&mut self, driver: &mut dyn Driver, mut list: DrawList<'_>) {
        let (mut checksum, mut is_drawn, mut top) = (self.checksum.take(), false, 0);
        // Borrowing the buffer for each band anew would push drawing out of the caches.
        self.paint(driver, &mut |painter, table, buffer| {
            is_drawn = true;
            list.hand_over(&mut |band| {
                if checksum.is_some() {
                    add_rows(&mut checksum, band.rows.view());
                }
                painter.paint_band(top, band, table, buffer);
                top += band.rows.size().height;
            });
        });
        if !is_drawn {
            list.finish(|rows| add_rows(&mut checksum, rows));
        }
        self.checksum = checksum;
    }

    /// The first call of a frame may wait for the display.
    fn paint(&mut self, driver: &mut dyn Driver, paint: &mut Paint<'_>) {
        let Some(display) = driver.display() else { return };
        let frame = self.frame.get_or_insert_with(|| {
            let Page { shape, id: _ } = display.begin()?;
            self.owes_colors |= self.colors.prepare(shape.format) && shape.format.is_indexed();
            Ok(Painter::new(self.size, shape))
        });
        if let Ok(painter) = frame {
            display.draw(&mut |buffer| paint(painter, self.colors.table(), buffer));
        }
    }

    /// Shows the rows that came, and ends the frame. An error starts with the back end's `name`.
    pub fn show(&mut self, driver: &mut dyn Driver, name: &str) -> Result<(), Error> {
        self.next_row = 0;
        let mut subject = name;
        let mut outcome = self.flip(driver);
        if let (Ok(()), Some(checksum)) = (&outcome, &mut self.checksum) {
            subject = "standard output";
            outcome = print_checksum(core::mem::replace(checksum, CRC.digest()).finalize());
        }
        outcome.map_err(|cause| Error::about(subject.as_bytes(), &cause))
    }

    fn flip(&mut self, driver: &mut dyn Driver) -> Result<(), Cause> {
        if let (Some(_), Some(display)) = (self.frame.take().transpose()?, driver.display()) {
            self.owes_colors &= !display.show(self.owes_colors.then(|| self.colors.levels()))?;
        }
        Ok(())
    }
}

#[inline(never)]
fn add_rows(checksum: &mut Option<Checksum>, rows: Surface<&[u8]>) {
    if let Some(checksum) = checksum {
        rows.rows().for_each(|row| checksum.update(row));
    }
}

fn print_checksum(checksum: u32) -> Result<(), Cause> {
    let mut line = [b'\n'; 9];
    for (digit, shift) in line.iter_mut().zip((0..8).rev()) {
        *digit = b"0123456789abcdef"[(checksum >> (4 * shift)) as usize % 16];
    }
    Ok(system::print(Stream::Output, &line)?)
}

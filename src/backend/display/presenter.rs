//! Taking frames through a display's steps.

use super::Page;
use super::colors::Colors;
use super::kept::KnownPages;
use super::painter::Painter;
use crate::backend::error::Cause;
use crate::backend::options::{WIDEST_HALVED, built_for};
use crate::backend::{Driver, Error, Options};
use crate::machine::present::ColorTable;
use crate::system::{self, Stream};
use crate::{DrawList, Palette, Size, Surface};

/// Writes a frame's rows.
type Paint<'a> = dyn FnMut(Target<'_>) + 'a;

/// A display's buffer, and what writing to it takes.
struct Target<'a> {
    buffer: &'a mut [u8],
    painter: &'a Painter,
    table: &'a ColorTable,
    page: u32,
    known_pages: &'a mut KnownPages,
}

impl Target<'_> {
    /// Not inlined, because a closure behind a pointer is compiled twice.
    #[inline(never)]
    fn draw(self, list: &mut DrawList<'_>, checksum: &mut Option<u32>) {
        let Self { buffer, painter, table, page, known_pages } = self;
        known_pages.start_frame(page, list.kept_rows());
        // A checksum is of every row.
        if checksum.is_some() {
            list.keep_no_rows();
        }
        list.hand_over(&mut |band| {
            if checksum.is_some() {
                add_rows(checksum, band.rows.view());
            }
            painter.paint_band(band, table, buffer);
        });
    }
}

/// Presents frames of one size: [`Presenter::write`] or [`Presenter::draw`] their rows, and then
/// [`Presenter::show`] them.
pub struct Presenter {
    colors: Colors,
    /// Of a frame as the display gets it.
    size: Size,
    /// Whether that is only its even columns.
    is_halved: bool,
    is_turned: bool,
    known_pages: KnownPages,
    /// Whether the hardware palette lacks the latest colours.
    owes_colors: bool,
    /// Set once a frame's first rows have come.
    frame: Option<Result<(Painter, u32), Cause>>,
    /// The row of the frame that `write` takes next.
    next_row: u16,
    /// Of the frame's rows so far, if checksums are printed.
    checksum: Option<u32>,
}

impl Presenter {
    pub fn new(options: &Options) -> Self {
        Self {
            colors: Colors::new(),
            size: options.shown_size(),
            is_halved: options.even_columns,
            is_turned: built_for::QUARTER_TURNS != 0 && !options.is_upright,
            known_pages: KnownPages::default(),
            owes_colors: false,
            frame: None,
            next_row: 0,
            checksum: options.checksums.then_some(0),
        }
    }

    /// Sets the colours, from the next frame that starts.
    pub fn set_palette(&mut self, driver: &mut dyn Driver, palette: &Palette) {
        if driver.display().is_some() {
            self.colors.set(palette);
        }
    }

    /// Takes a frame's next rows. If only even columns are shown, they may have all or just those.
    pub fn write(&mut self, driver: &mut dyn Driver, rows: Surface<&[u8]>) {
        if self.needs_halving(rows.size()) {
            let mut even = [0_u32; WIDEST_HALVED as usize / 8];
            let even: &mut [u8] = bytemuck::cast_slice_mut(&mut even);
            for row in rows.rows() {
                even.iter_mut().zip(row.iter().step_by(2)).for_each(|(to, from)| *to = *from);
                let size = Size::new(self.size.width, 1);
                self.write_shown(driver, Surface::or_empty(even, size, size.width.into()));
            }
        } else {
            self.write_shown(driver, rows);
        }
    }

    fn needs_halving(&self, rows: Size) -> bool {
        self.is_halved && rows.width > self.size.width
    }

    /// Takes a frame's next rows, which have only the columns that are shown.
    #[inline(never)]
    pub fn write_shown(&mut self, driver: &mut dyn Driver, rows: Surface<&[u8]>) {
        let top = self.next_row;
        self.next_row = top.saturating_add(rows.size().height);
        add_rows(&mut self.checksum, rows);
        self.paint(driver, &mut |target| {
            target.known_pages.forget();
            target.painter.paint(top, rows, target.table, target.buffer);
        });
    }

    /// Takes the rows of `list`, but for those that it keeps and the display's buffer still holds.
    pub fn draw(&mut self, driver: &mut dyn Driver, mut list: DrawList<'_>) {
        let mut is_drawn = false;
        if !self.needs_halving(list.shown_size()) {
            let mut checksum = self.checksum.take();
            // Borrowing the buffer for each band anew would push drawing out of the caches.
            self.paint(driver, &mut |target| {
                is_drawn = true;
                target.draw(&mut list, &mut checksum);
            });
            self.checksum = checksum;
        }
        if !is_drawn {
            list.finish(|rows| self.write(driver, rows));
        }
    }

    /// The first call of a frame may wait for the display.
    fn paint(&mut self, driver: &mut dyn Driver, paint: &mut Paint<'_>) {
        let Some(display) = driver.display() else { return };
        let frame = self.frame.get_or_insert_with(|| {
            let Page { shape, id } = display.begin()?;
            match (self.colors.prepare(shape.format), shape.format.is_indexed()) {
                (true, true) => self.owes_colors = true,
                // The pages hold the old colours.
                (true, false) => self.known_pages.forget(),
                (false, _) => {}
            }
            let quarter_turns = if self.is_turned { built_for::QUARTER_TURNS } else { 0 };
            Ok((Painter::new(self.size, self.is_halved, shape, quarter_turns), id))
        });
        if let &mut Ok((ref painter, page)) = frame {
            let (table, known_pages) = (self.colors.table(), &mut self.known_pages);
            display.draw(&mut |buffer| paint(Target { buffer, painter, table, page, known_pages }));
        }
    }

    /// Shows the rows that came, and ends the frame. An error starts with the back end's `name`.
    pub fn show(&mut self, driver: &mut dyn Driver, name: &str) -> Result<(), Error> {
        self.next_row = 0;
        let mut subject = name;
        let mut outcome = self.flip(driver);
        if let (Ok(()), Some(checksum)) = (&outcome, &mut self.checksum) {
            subject = "standard output";
            outcome = print_checksum(core::mem::take(checksum));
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
fn add_rows(checksum: &mut Option<u32>, rows: Surface<&[u8]>) {
    if let Some(checksum) = checksum {
        // Few runs print checksums, so no program carries the table's 1 KB for them.
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
        // This undoes what `finalize` did, so that the sum goes on.
        let mut digest = crc.digest_with_initial((!*checksum).reverse_bits());
        rows.rows().for_each(|row| digest.update(row));
        *checksum = digest.finalize();
    }
}

fn print_checksum(checksum: u32) -> Result<(), Cause> {
    let mut line = [b'\n'; 9];
    for (digit, shift) in line.iter_mut().zip((0..8).rev()) {
        *digit = b"0123456789abcdef"[(checksum >> (4 * shift)) as usize % 16];
    }
    Ok(system::print(Stream::Output, &line)?)
}

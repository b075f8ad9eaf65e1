//! The memory that a draw list works in.

use core::fmt;

use super::layer::Layer;
use super::parts::MarkedRows;
use super::queue::{CHAIN_BYTES, TALLEST_BAND};
use super::{DrawList, Memory};
use crate::draw::Columns;
use crate::{Canvas, Size, Surface};

/// A third of a 16 KiB cache. The sprites that pass through push more of a larger band out, and a
/// smaller one cuts more of them.
const BAND_BYTES: usize = 5120;
const CACHE_LINE: usize = 32;

/// About 2,000 sprites on a 32-bit CPU.
#[allow(dead_code, reason = "a build that neither allocates nor has a display is given its memory")]
pub(crate) const USUAL_COMMAND_BYTES: usize = 48 << 10;

/// Room for a [`DrawList`], stored in `Bytes`: a slice, an array or a box.
///
/// It holds the list's commands, one band, and a whole frame. Only a list that fills up or lends
/// its [canvas](DrawList::canvas) touches that frame, so until then it takes no physical memory.
#[derive(Clone)]
pub struct Bands<Bytes> {
    bytes: Bytes,
    size: Size,
    columns: Columns,
    /// `None` for as many rows as suit the cache.
    band_height: Option<u16>,
    /// Where the frame starts. Fixed, so that moving an array does not move its pixels.
    start: usize,
    /// Whether the caller can read `bytes` afterwards, so that commands should not be left there.
    is_wrapped: bool,
    marked_rows: MarkedRows,
    /// Where models are painted. Wrapped memory has none, so a model there takes the canvas.
    pub(super) layer: Layer,
}

impl<Bytes> fmt::Debug for Bands<Bytes> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bands = f.debug_struct("Bands");
        bands.field("size", &self.size).field("columns", &self.columns).finish_non_exhaustive()
    }
}

impl Bands<()> {
    /// The memory that [`Bands::wrap`] needs for frames of `size` and `command_bytes` of commands.
    pub const fn bytes_needed(size: Size, command_bytes: usize) -> usize {
        let rows = usual_height(BAND_BYTES, size);
        let chains = CHAIN_BYTES * (size.height.div_ceil(rows) as usize + 2);
        let band = pitch(size) * rows as usize + chains;
        let frame = pitch(size).saturating_mul(size.height as usize);
        frame.saturating_add(band + 2 * CACHE_LINE).saturating_add(command_bytes)
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Bands<Bytes> {
    /// Wraps memory, unless it is shorter than [`Bands::bytes_needed`] with no commands. All that
    /// is left over holds commands.
    pub fn wrap(bytes: Bytes, size: Size) -> Option<Self> {
        let is_enough = bytes.as_ref().len() >= Bands::bytes_needed(size, 0);
        is_enough.then(|| Self { is_wrapped: true, ..Self::over(bytes, size) })
    }

    /// For memory that nobody else will read, of at least [`Bands::bytes_needed`].
    pub(crate) fn over(bytes: Bytes, size: Size) -> Self {
        let start = bytes.as_ref().as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let (columns, marked_rows, layer) = (Columns::ALL, MarkedRows::default(), Layer::default());
        Self {
            bytes,
            size,
            columns,
            band_height: None,
            start,
            is_wrapped: false,
            marked_rows,
            layer,
        }
    }

    /// Draws `rows` rows at a time, from 1 to 128, where the usual number suits a 16 KiB cache.
    /// Taller bands, or more of them, take their memory from the commands.
    pub fn with_band_height(self, rows: u16) -> Self {
        Self { band_height: Some(rows.clamp(1, TALLEST_BAND)), ..self }
    }

    /// Draws and shows only columns 0, 2, 4 and so on, for a display that is half as wide as the
    /// frame. Coordinates stay those of the whole frame.
    pub fn with_even_columns(self) -> Self {
        self.with_columns(Columns::EVEN)
    }

    pub(crate) fn with_columns(mut self, columns: Columns) -> Self {
        self.set_columns(columns);
        self
    }

    pub(crate) fn set_columns(&mut self, columns: Columns) {
        self.columns = columns;
    }

    /// The size of a frame.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The size of what a list shows of a frame: half as wide, rounded up, with
    /// [even columns](Bands::with_even_columns).
    pub fn shown_size(&self) -> Size {
        self.columns.shown_size(self.size)
    }

    /// Starts a frame, in which every pixel is index 0.
    pub fn list(&mut self) -> DrawList<'_> {
        let (size, shown) = (self.size, self.shown_size());
        let (frame, rest) = split(self.bytes.as_mut(), self.start, size);
        let padding = rest.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let rest = rest.get_mut(padding..).unwrap_or_default();
        // This is never less than one row of full width, which blending columns needs.
        let usual_bytes = pitch(size) * usize::from(usual_height(BAND_BYTES, size));
        let usual_height = usual_height(usual_bytes, shown);
        let fits = |&rows: &u16| pitch(shown) * usize::from(rows) <= rest.len();
        let height = self.band_height.filter(fits).unwrap_or(usual_height);
        let band_bytes = usual_bytes.max(pitch(shown) * usize::from(height));
        let (band, commands) = rest.split_at_mut_checked(band_bytes).unwrap_or_default();
        let band = Surface::or_empty(band, Size { height, ..shown }, pitch(shown));
        let memory = Memory {
            band,
            columns: self.columns,
            commands,
            wipes_commands: self.is_wrapped,
            marked_rows: Some(&mut self.marked_rows),
            layer: self.layer.lend(size),
        };
        DrawList::new(Canvas::new(frame, None), memory)
    }

    /// The whole frame, with all its columns, as the last canvas or the last list that
    /// [used it](DrawList::is_on_canvas) left it.
    pub fn frame(&mut self) -> Surface<&mut [u8]> {
        split(self.bytes.as_mut(), self.start, self.size).0
    }
}

/// The frame, and what comes after it.
fn split(bytes: &mut [u8], start: usize, size: Size) -> (Surface<&mut [u8]>, &mut [u8]) {
    let bytes = bytes.get_mut(start..).unwrap_or_default();
    let (frame, rest) =
        bytes.split_at_mut_checked(pitch(size) * usize::from(size.height)).unwrap_or_default();
    (Surface::or_empty(frame, size, pitch(size)), rest)
}

/// Rows start on words, which presenting copies.
pub(super) const fn pitch(size: Size) -> usize {
    (size.width as usize).next_multiple_of(4)
}

/// The rows of a frame of `size` that fit `bytes`.
const fn usual_height(bytes: usize, size: Size) -> u16 {
    match bytes.checked_div(pitch(size)) {
        Some(0) => 1,
        Some(rows) if rows < TALLEST_BAND as usize => rows as u16,
        _ => TALLEST_BAND,
    }
}

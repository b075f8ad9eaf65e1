//! The memory that a draw list works in.

use super::DrawList;
use super::queue::TALLEST_BAND;
use crate::{Canvas, Size, Surface};

/// A third of a 16 KiB cache. The sprites that pass through push more of a larger band out, and a
/// smaller one cuts more of them.
const BAND_BYTES: usize = 5120;
const CACHE_LINE: usize = 32;

/// Room for a [`DrawList`], stored in `Bytes`: a slice, an array or a box.
///
/// It holds the list's commands, one band, and a whole frame. Only a list that fills up or lends
/// its [canvas](DrawList::canvas) touches that frame, so until then it takes no physical memory.
#[derive(Clone, Debug)]
pub struct Bands<Bytes> {
    bytes: Bytes,
    size: Size,
    band_height: u16,
    /// Where the frame starts. Fixed, so that moving an array does not move its pixels.
    start: usize,
    /// Where models are painted. Wrapped memory has none, so a model there takes the canvas.
    #[cfg(feature = "model")]
    layer: super::layer::Layer,
}

/// [`Bands`] that own their memory.
#[cfg(feature = "alloc")]
pub type BandsBuf = Bands<alloc::boxed::Box<[u8]>>;

#[cfg(feature = "alloc")]
impl BandsBuf {
    /// Room for frames of `size`, with 48 KiB of commands: about 2,000 sprites on a 32-bit CPU.
    pub fn new(size: Size) -> Self {
        Self::with_capacity(size, 48 << 10)
    }

    /// Room for frames of `size`, with `command_bytes` of commands. Up to 256 KiB are used.
    pub fn with_capacity(size: Size, command_bytes: usize) -> Self {
        Self {
            #[cfg(feature = "model")]
            layer: super::layer::Layer::new(size),
            ..Self::over(alloc::vec![0; Bands::bytes_needed(size, command_bytes)].into(), size)
        }
    }
}

impl Bands<()> {
    /// The memory that [`Bands::wrap`] needs for frames of `size` and `command_bytes` of commands.
    pub const fn bytes_needed(size: Size, command_bytes: usize) -> usize {
        let band = pitch(size) * usual_height(size) as usize;
        let frame = pitch(size).saturating_mul(size.height as usize);
        frame.saturating_add(band + 2 * CACHE_LINE).saturating_add(command_bytes)
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Bands<Bytes> {
    /// Wraps memory, unless it is shorter than [`Bands::bytes_needed`] with no commands. All that
    /// is left over holds commands.
    pub fn wrap(bytes: Bytes, size: Size) -> Option<Self> {
        (bytes.as_ref().len() >= Bands::bytes_needed(size, 0)).then(|| Self::over(bytes, size))
    }

    fn over(bytes: Bytes, size: Size) -> Self {
        let start = bytes.as_ref().as_ptr().addr().wrapping_neg() % CACHE_LINE;
        Self {
            bytes,
            size,
            band_height: usual_height(size),
            start,
            #[cfg(feature = "model")]
            layer: Default::default(),
        }
    }

    /// Draws `rows` rows at a time, from 1 to 128, where the usual number suits a 16 KiB cache.
    /// A taller band takes its memory from the commands.
    pub fn with_band_height(self, rows: u16) -> Self {
        Self { band_height: rows.clamp(1, TALLEST_BAND), ..self }
    }

    /// The size of a frame.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Starts a frame, in which every pixel is index 0.
    pub fn list(&mut self) -> DrawList<'_> {
        let (size, band_height) = (self.size, self.band_height);
        let (frame, rest) = split(self.bytes.as_mut(), self.start, size);
        let padding = rest.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let rest = rest.get_mut(padding..).unwrap_or_default();
        let band_bytes = pitch(size) * usize::from(band_height.max(usual_height(size)));
        let (band, commands) = rest.split_at_mut_checked(band_bytes).unwrap_or_default();
        let band = Surface::or_empty(band, Size::new(size.width, band_height), pitch(size));
        DrawList {
            #[cfg(feature = "model")]
            layer: self.layer.lend(size),
            ..DrawList::new(Canvas::new(frame, None), band, commands)
        }
    }

    /// The whole frame, as the last canvas or the last list that [used it](DrawList::is_on_canvas)
    /// left it.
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
const fn pitch(size: Size) -> usize {
    (size.width as usize).next_multiple_of(4)
}

const fn usual_height(size: Size) -> u16 {
    match BAND_BYTES.checked_div(pitch(size)) {
        Some(0) => 1,
        Some(rows) if rows < TALLEST_BAND as usize => rows as u16,
        _ => TALLEST_BAND,
    }
}

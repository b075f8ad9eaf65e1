//! From rows of indices to a display's memory. That memory is uncached, so each line is written
//! once, in whole words and in order, and is never read.

use bytemuck::{try_cast_slice, try_cast_slice_mut};

use super::colors::Format;
use super::layout::Layout;
use crate::draw::Band;
use crate::machine::present::{self, ColorTable};
use crate::machine::sprite::beside_the_loops;
use crate::{Rect, Size, Surface};

/// How a display's buffer is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub size: Size,
    pub format: Format,
    pub pitch: usize,
}

impl Shape {
    /// With no gap between lines.
    pub fn packed(size: Size, format: Format) -> Self {
        Self { size, format, pitch: usize::from(size.width) * usize::from(format.bytes) }
    }

    pub fn length(self) -> usize {
        self.pitch * usize::from(self.size.height)
    }
}

/// Writes one frame into a buffer, and leaves the border round it as it is.
pub(super) struct Painter {
    layout: Layout,
    shape: Shape,
    /// Whether the buffer holds the frame's own bytes, and no others.
    is_plain_copy: bool,
}

/// The most bytes that the plain way makes in RAM at a time.
const STRETCH: usize = 2560;

impl Painter {
    pub fn new(frame: Size, is_halved: bool, shape: Shape) -> Self {
        let is_plain_copy = shape.format.is_indexed()
            && shape.size == frame
            && shape.pitch == usize::from(frame.width);
        Self { layout: Layout::new(frame, shape.size, is_halved), shape, is_plain_copy }
    }

    beside_the_loops!(
        band,
        /// As [`Painter::paint`]. Where the band is only copied, it is cleared on the way.
        pub fn paint_band(&self, band: &mut Band<'_>, table: &ColorTable, buffer: &mut [u8]) {
            if self.copy_band(band, buffer).is_none() {
                self.paint(band.top, band.rows.view(), table, buffer);
            }
        }
    );

    /// `None` unless the display's rows are laid out as the band's are.
    fn copy_band(&self, band: &mut Band<'_>, buffer: &mut [u8]) -> Option<()> {
        let (Shape { size, pitch, .. }, rows) = (self.shape, band.rows.size());
        (self.is_plain_copy && rows.width == size.width && pitch == band.rows.pitch())
            .then_some(())?;
        let from = try_cast_slice_mut(band.rows.bytes_mut().get_mut(..rows.area())?).ok()?;
        let to = buffer.get_mut(usize::from(band.top) * pitch..)?.get_mut(..rows.area())?;
        let to = try_cast_slice_mut(to).ok()?;
        match band.refill.take() {
            Some(color) => present::take(from, u32::from(color) * 0x0101_0101, to),
            None => present::copy(from, to),
        }
        Some(())
    }

    /// Writes the frame's rows from `top` on.
    pub fn paint(&self, top: u16, rows: Surface<&[u8]>, table: &ColorTable, buffer: &mut [u8]) {
        let (Layout { visible, scale, at }, pitch) = (self.layout, self.shape.pitch);
        let above = i32::from(top) - visible.at.y;
        let rows =
            rows.region(Rect::new(visible.at.x, -above, visible.size.width, visible.size.height));
        let (bytes, width) = (usize::from(self.shape.format.bytes), usize::from(rows.size().width));
        let first_line = at.y as usize + above.max(0) as usize * usize::from(scale.height);
        let start = first_line * pitch + at.x as usize * bytes;
        let mut lines = buffer.get_mut(start..).unwrap_or_default();

        // With no gaps on either side, all the rows are one long one.
        let is_solid = scale == Size::new(1, 1) && rows.pitch() == width && pitch == width * bytes;
        if is_solid
            && let Some(all) = rows.bytes().get(..rows.size().area())
            && self.write_words(all, table, lines).is_some()
        {
            return;
        }
        for row in rows.rows() {
            let length = (pitch * usize::from(scale.height)).min(lines.len());
            let own;
            (own, lines) = lines.split_at_mut(length);
            let mut each = own.chunks_mut(pitch.max(1));
            if scale.width > 1 || !each.all(|line| self.write_words(row, table, line).is_some()) {
                self.write_any(row, table, own);
            }
        }
    }

    /// The tuned way. `None` unless both sides are aligned whole words.
    fn write_words(&self, row: &[u8], table: &ColorTable, line: &mut [u8]) -> Option<()> {
        let bytes = usize::from(self.shape.format.bytes);
        let words = try_cast_slice_mut(line.get_mut(..row.len() * bytes)?).ok()?;
        match bytes {
            1 => present::copy(try_cast_slice(row).ok()?, words),
            // The RG99 has a hardware palette.
            _ if cfg!(feature = "small") => return None,
            2 => present::to_halves(row, table, words),
            4 => present::to_words(row, table, words),
            _ => return None,
        }
        Some(())
    }

    /// The plain way, for any layout: a stretch is made in RAM, and copied to each of `lines`.
    #[inline(never)]
    fn write_any(&self, row: &[u8], table: &ColorTable, lines: &mut [u8]) {
        let (zoom, bytes) = (self.layout.scale.width, usize::from(self.shape.format.bytes));
        let (mut stretch, mut length, mut start) = ([0; STRETCH], 0, 0);
        let mut flush = |pixels: &[u8]| {
            for line in lines.chunks_mut(self.shape.pitch.max(1)) {
                if let Some(part) = line.get_mut(start..).and_then(|to| to.get_mut(..pixels.len()))
                {
                    part.copy_from_slice(pixels);
                }
            }
            start += pixels.len();
        };
        for &index in row {
            let pixel = if bytes == 1 { index.into() } else { table[0][usize::from(index)] };
            let (pixel, mut left) = (pixel.to_le_bytes(), zoom);
            while left > 0 {
                // A whole word goes in, and the next pixel overwrites what is too much.
                if let [a, b, c, d, ..] = &mut stretch[length.min(STRETCH)..] {
                    [*a, *b, *c, *d] = pixel;
                    (length, left) = (length + bytes, left - 1);
                } else {
                    flush(&stretch[..core::mem::take(&mut length).min(STRETCH)]);
                }
            }
        }
        flush(&stretch[..length.min(STRETCH)]);
    }
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use bytemuck::cast_slice_mut;

    use super::*;
    use crate::backend::display::colors::Colors;
    use crate::{Palette, Point};

    /// What each byte of the buffer must be, worked out one pixel at a time.
    fn model(
        frame: Surface<&[u8]>,
        palette: &Palette,
        panel: Size,
        format: Format,
        pitch: usize,
    ) -> Vec<u8> {
        let Layout { visible, scale, at } = Layout::new(frame.size(), panel, false);
        let (bytes, mut buffer) =
            (usize::from(format.bytes), vec![0xEE; pitch * usize::from(panel.height)]);
        for y in 0..i32::from(visible.size.height * scale.height) {
            for x in 0..i32::from(visible.size.width * scale.width) {
                let source = Point::new(x / i32::from(scale.width), y / i32::from(scale.height));
                let index = frame[visible.at + source];
                let pixel = if bytes == 1 { index.into() } else { format.encode(palette[index]) };
                let start = (at.y + y) as usize * pitch + (at.x + x) as usize * bytes;
                buffer[start..start + bytes].copy_from_slice(&pixel.to_le_bytes()[..bytes]);
            }
        }
        buffer
    }

    #[test]
    fn every_format_layout_pitch_and_band_matches_the_model() {
        let mut random = fastrand::Rng::with_seed(1);
        let palette = Palette::from_bytes(&core::array::from_fn(|_| random.u8(..)));
        let formats = [Format::C8, Format::RGB565, Format::packed(3, [8, 8, 8]), Format::XRGB8888];
        let mut cases =
            vec![(Size::new(320, 24), Size::new(320, 480)), (Size::new(64, 8), Size::new(64, 8))];
        cases.extend([
            (Size::new(68, 9), Size::new(76, 9)),
            (Size::new(701, 3), Size::new(1500, 7)),
        ]);
        cases.extend([
            (Size::new(80, 50), Size::new(40, 20)),
            (Size::new(1, 1), Size::new(700, 700)),
        ]);
        let mut size = |most| Size::new(random.u16(1..most), random.u16(1..most));
        cases.extend((0..40).map(|_| (size(30), size(70))));
        for (size, panel) in cases {
            let pixels: Vec<_> = (0..size.area()).map(|_| random.u8(..)).collect();
            let frame = Surface::wrap(&pixels[..], size, size.width.into()).unwrap();
            for (format, padding) in
                formats.into_iter().flat_map(|format| [(format, 0), (format, 3)])
            {
                let pitch = usize::from(panel.width) * usize::from(format.bytes) + padding;
                let expected = model(frame, &palette, panel, format, pitch);
                let mut words = vec![0xEEEE_EEEE_u32; expected.len().div_ceil(4)];
                let buffer = &mut cast_slice_mut(&mut words)[..expected.len()];
                let (mut colors, shape) = (Colors::new(), Shape { size: panel, format, pitch });
                colors.set(&palette);
                colors.prepare(format);
                let (painter, band) = (Painter::new(size, false, shape), random.u16(1..30));
                for top in (0..size.height).step_by(band.into()) {
                    let rows = frame.region(Rect::new(0, top.into(), size.width, band));
                    painter.paint(top, rows, colors.table(), buffer);
                }
                assert!(buffer == expected, "{size} on {panel}, {format:?}, pitch {pitch}");
            }
        }
    }
}

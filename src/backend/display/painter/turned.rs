//! Writing to a display whose lines do not run along the frame's rows.

use bytemuck::cast_slice_mut;

use super::{Painter, STRETCH, Stretch};
use crate::Surface;
use crate::backend::display::layout::turned;
use crate::machine::present::ColorTable;

impl Painter {
    /// A band is a strip of the display, and each of the strip's lines is gathered from the band.
    #[inline(never)]
    pub(super) fn paint_turned(
        &self,
        top: u16,
        rows: Surface<&[u8]>,
        table: &ColorTable,
        buffer: &mut [u8],
    ) {
        let (panel, picture) = (turned(self.shape.size, self.quarter_turns), self.picture);
        let (left, above) = (picture.at.x as u32, picture.at.y as u32);
        let (height, lines) = (u32::from(self.frame.height), u32::from(picture.size.height).max(1));
        let (top, columns) = (u32::from(top), self.columns());
        // The part of the upright panel that the band covers, and where its pixels are in the band.
        let ys = above + self.first_line(top).0
            ..above + self.first_line(top + u32::from(rows.size().height)).0;
        let row_at = |y: u32| {
            (((y - above + 1) * height - height / 2 - 1) / lines - top) as usize * rows.pitch()
        };
        let column_at = |x: u32| columns.source_of(x - left);
        let xs = left..left + u32::from(picture.size.width);
        let (width, height) = (u32::from(panel.width), u32::from(panel.height));
        let flipped_xs = width - xs.end..width - xs.start;
        let flipped_ys = height - ys.end..height - ys.start;
        let (flipped_column, flipped_row) =
            (|x| column_at(width - 1 - x), |y| row_at(height - 1 - y));
        let ((mut along, offset_along), (across, offset_across)): (Axis<'_>, Axis<'_>) =
            match self.quarter_turns {
                1 => ((flipped_ys, &flipped_row), (xs, &column_at)),
                2 => ((flipped_xs, &flipped_column), (flipped_ys, &flipped_row)),
                _ => ((ys, &row_at), (flipped_xs, &flipped_column)),
            };

        let bytes = usize::from(self.shape.format.bytes);
        let within_word = if bytes == 2 { 1 } else { 3 };
        let (mut offsets, mut stretch) = ([0; STRETCH], Stretch::new());
        while !along.is_empty() {
            // Only a pixel at the strip's edge can share its word with another band's.
            let whole = (along.len() & !within_word).min(STRETCH);
            let count = if along.start as usize & within_word == 0 { whole.max(1) } else { 1 };
            let start = along.start as usize * bytes;
            let offsets = &mut offsets[..count.min(STRETCH)];
            offsets.iter_mut().zip(&mut along).for_each(|(to, place)| *to = offset_along(place));
            for line in across.clone() {
                let from = rows.bytes().get(offset_across(line)..).unwrap_or_default();
                let indices = &mut cast_slice_mut(&mut stretch.indices)[..offsets.len()];
                for (index, &offset) in indices.iter_mut().zip(&*offsets) {
                    *index = from.get(offset).copied().unwrap_or(0);
                }
                let to = buffer.get_mut(line as usize * self.shape.pitch + start..);
                let to = to.and_then(|to| to.get_mut(..count * bytes)).unwrap_or_default();
                if self.write_words(indices, table, to).is_none() {
                    self.write_stretch(&mut stretch, count, table, to);
                }
            }
        }
    }
}

/// Places along one side of the display's memory, and the offset in the band that each adds.
type Axis<'a> = (core::ops::Range<u32>, &'a dyn Fn(u32) -> usize);

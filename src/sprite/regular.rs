//! Writes a frame as regular rows, with their table: see `docs/internals/clx.md`.

use super::frame::BASIC_HEADER;
use super::run::{MAX_LITERAL, MAX_SKIP, Run, Span};
use super::{Sprite, row_table};

/// Counts the bytes of a frame, and gives `None` for one that does not fit.
struct Pen<'a> {
    frame: &'a mut [u8],
    length: usize,
}

impl Pen<'_> {
    #[inline(always)]
    fn push(&mut self, byte: usize) -> Option<()> {
        *self.frame.get_mut(self.length)? = byte as u8;
        self.length += 1;
        Some(())
    }

    #[inline(always)]
    fn set(&mut self, at: usize, number: usize) -> Option<()> {
        *self.frame.get_mut(at..)?.first_chunk_mut()? = (number as u16).to_le_bytes();
        Some(())
    }

    #[inline(always)]
    fn skip(&mut self, mut pixels: usize) -> Option<()> {
        while pixels > 0 {
            self.push(pixels.min(MAX_SKIP))?;
            pixels = pixels.saturating_sub(MAX_SKIP);
        }
        Some(())
    }
}

/// Goes on from the basic header in `frame`, and returns the frame's length. `None` if the sprite is
/// blank, or does not fit. It must be no larger than [`row_table::LARGEST`].
#[inline(never)]
pub(super) fn write(sprite: Sprite<'_>, frame: &mut [u8]) -> Option<usize> {
    let (solid, size) = (sprite.solid_bounds()?, sprite.size());
    let (width, left) = (usize::from(size.width), solid.at.x as u8);
    let (top, rows) = (solid.at.y as usize, usize::from(solid.size.height));
    let solid = [top as u8, rows as u8, left, left + solid.size.width as u8];
    let fields = frame.get_mut(BASIC_HEADER..)?.first_chunk_mut()?;
    *fields = bytemuck::cast::<_, [u8; 8]>([row_table::TAG, solid]);
    let mut entry = BASIC_HEADER + fields.len();
    let mut pen = Pen { frame, length: entry + 2 * (rows + 1) };
    pen.set(0, pen.length)?;
    pen.skip((usize::from(size.height) - top - rows) * width)?;

    // The last control byte written, and how many more pixels it can count.
    let (mut x, mut y, mut control, mut literal_room) = (0, top + rows, 0, 0);
    for Span { x: column, y: row, run } in sprite.spans() {
        while y > row {
            if y < top + rows {
                pen.push(width - x)?;
            }
            pen.set(entry, pen.length - 1 - entry)?;
            (entry, x, y, literal_room) = (entry + 2, 0, y - 1, 0);
            if y > row {
                // A blank row has one span, of no pixels.
                x = usize::from(left.max(1));
                pen.push(x)?;
                pen.push(0)?;
            }
        }
        let length = run.length();
        if column > x || length > literal_room {
            pen.push(column - x)?;
            (control, literal_room) = (pen.length, MAX_LITERAL);
            pen.push(0)?;
        }
        (x, literal_room) = (column + length, literal_room - length);
        *pen.frame.get_mut(control)? = literal_room.wrapping_sub(MAX_LITERAL) as u8;
        let to = pen.frame.get_mut(pen.length..pen.length + length)?;
        match run {
            Run::Literal(pixels) => to.iter_mut().zip(pixels).for_each(|(to, from)| *to = *from),
            Run::Fill { color, .. } => to.fill(color),
            Run::Skip(_) => {}
        }
        pen.length += length;
    }
    pen.set(entry, pen.length - entry)?;
    pen.skip(width - x + top * width)?;
    Some(pen.length)
}

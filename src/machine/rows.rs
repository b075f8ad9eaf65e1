//! Reads a rectangle of a sprite, row by row.

use super::run::Run;

/// A rectangle inside a sprite. Rows count from the bottom, as they are stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub column: usize,
    pub row: usize,
    pub width: usize,
}

/// The part of an opaque run that falls in a [`Window`]. Never empty.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    /// Its first column in the window.
    pub x: usize,
    pub length: usize,
    whole: Run<'a>,
    offset: usize,
}

impl<'a> Piece<'a> {
    #[inline(always)]
    pub(crate) fn run(self) -> Run<'a> {
        self.whole.part(self.offset, self.length)
    }
}

/// The runs that fall in a [`Window`], from its first row upwards.
///
/// Runs are taken as one long line of pixels, on which each row of the window is an interval. So
/// what lies right of one row and left of the next is passed in one go.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    /// All the frame's runs.
    pub all: &'a [u8],
    /// The runs not yet read.
    pub rest: &'a [u8],
    /// Where the first of `rest` starts, counted from the window's left edge in the current row.
    pub x: isize,
    /// The place of that edge on the long line.
    pub pixel: usize,
    pub sprite_width: usize,
    pub window_width: usize,
    /// Present if looking each row up is cheaper than reading on to it.
    pub index: Option<Index<'a>>,
    /// Whether the [`LOOK_AHEAD`](super::sprite::LOOK_AHEAD) bytes after `all` are mapped.
    #[allow(dead_code, reason = "only the assembly needs it")]
    pub allows_look_ahead: bool,
}

impl<'a> Rows<'a> {
    /// Calls `span` with each opaque piece of the current row, then moves up a row. Rows past the
    /// sprite's top are empty.
    #[inline(always)]
    pub(crate) fn read(&mut self, mut span: impl FnMut(Piece<'a>)) {
        let width = self.window_width as isize;
        while self.x < width {
            let Some(run) = Run::take(&mut self.rest) else { return };
            let start = self.x;
            self.x += run.length() as isize;
            if self.x > 0 && !matches!(run, Run::Skip(_)) {
                let (left, right) = (start.max(0), self.x.min(width));
                let (x, length) = (left as usize, (right - left) as usize);
                span(Piece { x, length, whole: run, offset: (left - start) as usize });
            }
        }
        self.x -= self.sprite_width as isize;
        if let Some(index) = self.index {
            self.pixel += self.sprite_width;
            let (offset, lead) = index.find(self.pixel);
            (self.rest, self.x) = (self.all.get(offset..).unwrap_or_default(), -(lead as isize));
        }
    }
}

/// An entry's low bits say how far its run starts before its block. No run is longer than 127.
pub(crate) const LEAD_BITS: u32 = 7;

/// Cuts a frame's pixels, in stored order, into equal blocks, and finds the run in which each starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Index<'a> {
    /// A block is 2 to this power pixels.
    pub shift: u32,
    pub entries: &'a [[u8; 4]],
}

impl Index<'_> {
    /// The offset of a run that starts at `pixel` or shortly before it, and how many pixels before.
    /// Past the last block, an offset past the runs.
    #[inline(always)]
    pub(crate) fn find(self, pixel: usize) -> (usize, usize) {
        let block = pixel.wrapping_shr(self.shift);
        let Some(&entry) = self.entries.get(block) else { return (usize::MAX, 0) };
        let entry = u32::from_le_bytes(entry) as usize;
        let into_block = pixel - block.wrapping_shl(self.shift);
        (entry >> LEAD_BITS, into_block + entry % (1 << LEAD_BITS))
    }
}

/// Finds each row of a frame that is written in the regular way: see `docs/internals/clx.md`.
///
/// It covers the rows from the lowest solid pixel to the highest, and numbers them upwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowTable<'a> {
    /// The solid box: the rows above it, its rows, its first column, and the column after it.
    solid: &'a [u8; 4],
    /// The entries, and then the frame's runs. They follow `solid` in memory.
    entries: &'a [u8],
}

impl<'a> RowTable<'a> {
    /// `bytes` go from the solid box to the frame's end.
    #[inline(always)]
    pub(crate) fn new(bytes: &'a [u8]) -> Option<Self> {
        bytes.split_first_chunk().map(|(solid, entries)| Self { solid, entries })
    }

    #[inline(always)]
    pub(crate) fn rows_above(self) -> usize {
        self.solid[0].into()
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.solid[1].into()
    }

    #[inline(always)]
    pub(crate) fn columns(self) -> core::ops::Range<usize> {
        self.solid[2].into()..self.solid[3].into()
    }

    #[inline(always)]
    pub(crate) fn entries(self) -> &'a [u8] {
        self.entries
    }

    /// Where in [`RowTable::entries`] the pixels of the row before `row` end. A byte later, `row`
    /// starts.
    #[inline(always)]
    pub(crate) fn end_of_row_before(self, row: usize) -> usize {
        let entry = self.entries.as_chunks().0.get(row);
        2 * row + entry.map_or(0, |&entry| usize::from(u16::from_le_bytes(entry)))
    }

    /// The column and the pixels of each span of `row`, if there is such a row.
    pub(crate) fn spans(self, row: usize) -> impl Iterator<Item = (i32, &'a [u8])> {
        let bounds = || self.end_of_row_before(row) + 1..self.end_of_row_before(row + 1);
        let runs = (row < self.len()).then(|| self.entries.get(bounds())).flatten();
        let (mut rest, mut x) = (runs.unwrap_or_default(), 0);
        core::iter::from_fn(move || {
            let (&[skip, control], after) = rest.split_first_chunk()?;
            let pixels;
            (pixels, rest) = after.split_at_checked(control.wrapping_neg().into())?;
            let start = x + i32::from(skip);
            x = start + pixels.len() as i32;
            Some((start, pixels))
        })
    }
}

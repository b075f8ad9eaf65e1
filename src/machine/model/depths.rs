//! A depth buffer that is cleared a cache line at a time, just before it is drawn on.
//!
//! Clearing it ahead would take every line through the cache twice.

use super::Window;

/// The rows in a strip, and the depths in a cache line.
const SIDE: i32 = 16;

/// Columns of the projection's square, from the first to the one after the last.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct Columns(i16, i16);

impl Columns {
    fn include(&mut self, left: i32, right: i32) {
        let is_empty = self.0 >= self.1;
        self.0 = if is_empty { left as i16 } else { self.0.min(left as i16) };
        self.1 = if is_empty { right as i16 } else { self.1.max(right as i16) };
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct Strip {
    /// Holds what the model in hand has painted, and lies within its window.
    open: Columns,
    /// Only here do the depths belong to this picture.
    cleared: Columns,
}

/// What is known of each 16 rows of the projection's square.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Strips([Strip; 128]);

impl Strips {
    pub fn new() -> Self {
        Self([Strip::default(); _])
    }

    /// Forgets the depths in these rows.
    pub fn forget(&mut self, rows: &Window) {
        self.each(rows, &mut |_, strip| *strip = Strip::default());
    }

    /// Forgets what has been painted in these rows.
    pub fn close(&mut self, rows: &Window) {
        self.each(rows, &mut |_, strip| strip.open = Columns::default());
    }

    /// Counts `area` as painted.
    pub fn mark(&mut self, area: &Window) {
        self.each(area, &mut |_, strip| strip.open.include(area.left, area.right));
    }

    /// Gives `visit` rectangles within `window` that hold all that has been painted there.
    #[inline(always)]
    pub fn painted(&self, window: &Window, mut visit: impl FnMut(Window)) {
        for number in numbers(window) {
            let (Columns(left, right), top) = (self.0[number as usize % 128].open, number * SIDE);
            let part = Window { left: left.into(), right: right.into(), top, bottom: top + SIDE };
            let part = part.within(window);
            if !part.is_empty() {
                visit(part);
            }
        }
    }

    /// Whether the depth of a pixel belongs to this picture.
    pub fn is_cleared(&self, column: i32, row: i32) -> bool {
        let Columns(left, right) = self.0[(row >> 4) as usize % 128].cleared;
        (left.into()..right.into()).contains(&column)
    }

    #[inline(always)]
    fn each(&mut self, rows: &Window, visit: &mut impl FnMut(i32, &mut Strip)) {
        for number in numbers(rows) {
            visit(number * SIDE, &mut self.0[number as usize % 128]);
        }
    }
}

fn numbers(rows: &Window) -> core::ops::Range<i32> {
    rows.top >> 4..(rows.bottom + SIDE - 1) >> 4
}

/// A stage's depths. Greater is nearer, and 0 is where nothing has been drawn.
pub struct Depths<'a> {
    /// They start on a cache line.
    pub cells: &'a mut [u16],
    /// A multiple of 16.
    pub pitch: usize,
    /// The first cell's column and row in the projection's square.
    pub corner: [i32; 2],
    pub strips: &'a mut Strips,
}

impl Depths<'_> {
    pub fn reborrow(&mut self) -> Depths<'_> {
        Depths { cells: self.cells, pitch: self.pitch, corner: self.corner, strips: self.strips }
    }

    /// Where the depth of a pixel of the square is.
    #[inline(always)]
    pub fn place(&self, column: i32, row: i32) -> usize {
        let [left, top] = self.corner;
        ((row - top) as usize).wrapping_mul(self.pitch).wrapping_add((column - left) as usize)
    }

    /// Makes `area`, which lies within `window`, ready to be painted.
    #[inline(never)]
    pub(super) fn open(&mut self, area: &Window, window: &Window) {
        let [first, top] = self.corner;
        let on_line = |column: i32| first + ((column - first) & -SIDE);
        let (left, right) = (on_line(area.left), on_line(area.right + SIDE - 1));
        let lines =
            bytemuck::try_cast_slice_mut(self.cells.as_chunks_mut::<16>().0).unwrap_or_default();
        let pitch = self.pitch / SIDE as usize;
        self.strips.each(area, &mut |row, strip| {
            let before = strip.cleared;
            strip.cleared.include(left, right);
            strip.open.include(left.max(window.left), right.min(window.right));
            let mut column = i32::from(strip.cleared.0);
            while column < strip.cleared.1.into() {
                if (before.0.into()..before.1.into()).contains(&column) {
                    column = before.1.into();
                } else {
                    let rows = (row - top).max(0) as usize..(row - top + SIDE).max(0) as usize;
                    clear(lines, pitch, ((column - first) >> 4) as usize, rows);
                    column += SIDE;
                }
            }
        });
    }
}

#[inline(never)]
fn clear(lines: &mut [[u32; 8]], pitch: usize, column: usize, rows: core::ops::Range<usize>) {
    // A zero that the compiler can see becomes a call to `memset`, which takes ten times as long.
    let zero = core::hint::black_box(0);
    for row in rows {
        if let Some([a, b, c, d, e, f, g, h]) = lines.get_mut(row * pitch + column) {
            (*a, *b, *c, *d, *e, *f, *g, *h) = (zero, zero, zero, zero, zero, zero, zero, zero);
        }
    }
}

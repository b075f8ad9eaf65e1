//! Turns the pictures in `builtin.txt` into a CLX page while the crate compiles.

use crate::sprite::row_table::TAG;
use crate::sprite::run::FIRST_FILL;

pub(super) const HEIGHT: usize = 11;
pub(super) const BASELINE: u16 = 9;
const GLYPHS_IN_BLOCK: usize = 16;
const BLOCKS: usize = 12;
/// White in the default palette.
const INK: u8 = 255;
const SOURCE: &[u8] = include_bytes!("builtin.txt");

const DRAFT: Draft = Draft::page();
static PAGE: [u8; DRAFT.length] = *DRAFT.bytes.first_chunk().unwrap();

#[allow(unsafe_code)]
pub(super) const fn page() -> crate::Clx<'static> {
    // SAFETY: the test below passes these bytes through the check.
    unsafe { crate::Clx::from_checked(&PAGE, None) }
}

/// A picture in the source.
struct Glyph {
    /// Where each row starts.
    rows: [usize; HEIGHT],
    width: usize,
}

impl Glyph {
    /// The next glyph of a block. This moves the cursor of each row past it.
    const fn take(cursors: &mut [usize; HEIGHT]) -> Self {
        let gap = count(cursors[0], b" ");
        let (mut rows, width, mut y) = ([0; _], count(cursors[0] + gap, b"#."), 0);
        while y < HEIGHT {
            rows[y] = cursors[y] + gap;
            assert!(count(rows[y], b"#.") == width, "a glyph's rows differ in width");
            cursors[y] = rows[y] + width;
            y += 1;
        }
        Self { rows, width }
    }

    /// The top, bottom, left and right of the ink.
    const fn solid_box(&self) -> [usize; 4] {
        let ([mut top, mut bottom, mut left, mut right], mut pixel) =
            ([HEIGHT, 0, self.width, 0], 0);
        while pixel < self.width * HEIGHT {
            let (x, y) = (pixel % self.width, pixel / self.width);
            if SOURCE[self.rows[y] + x] == b'#' {
                (top, bottom) = (if y < top { y } else { top }, y + 1);
                (left, right) =
                    (if x < left { x } else { left }, if x < right { right } else { x + 1 });
            }
            pixel += 1;
        }
        [top, bottom, left, right]
    }
}

struct Draft {
    bytes: [u8; 16 << 10],
    length: usize,
}

impl Draft {
    const fn page() -> Self {
        let mut draft = Self { bytes: [0; _], length: 4 * 258 };
        draft.set_word(0, 256);
        let mut cursors = row_starts();
        let blocks = cursors.as_chunks_mut::<HEIGHT>().0;
        let mut code = 0;
        while code < 256 {
            draft.set_word(1 + code, draft.length);
            match code {
                0x20..0x80 => {
                    let glyph = Glyph::take(&mut blocks[(code - 0x20) / GLYPHS_IN_BLOCK]);
                    // A row table halves a glyph's cycles, but doubles its bytes.
                    let is_common = matches!(code as u8, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z');
                    draft.glyph(&glyph, is_common && !cfg!(feature = "small"));
                }
                0xA0.. => {
                    draft.glyph(&Glyph::take(&mut blocks[(code - 0x40) / GLYPHS_IN_BLOCK]), false)
                }
                _ => draft.header(0),
            }
            code += 1;
        }
        draft.set_word(257, draft.length);
        draft
    }

    const fn glyph(&mut self, glyph: &Glyph, has_table: bool) {
        let (start, width) = (self.length, glyph.width);
        self.header(width);
        let [top, bottom, left, right] =
            if has_table { glyph.solid_box() } else { [0, HEIGHT, 0, 0] };
        let mut entry = self.length + 8;
        if has_table {
            let [a, b, c, d] = TAG;
            let fields = [a, b, c, d, top as u8, (bottom - top) as u8, left as u8, right as u8];
            *self.bytes.split_at_mut(self.length).1.first_chunk_mut().unwrap() = fields;
            self.length = entry + 2 * (bottom - top + 1);
            self.bytes[start] = (self.length - start) as u8;
        }
        let (mut y, mut blanks) = (bottom, (HEIGHT - bottom) * width);
        while y > top {
            y -= 1;
            let (mut at, end) = (glyph.rows[y], glyph.rows[y] + width);
            if has_table {
                self.skip(blanks, y + 1 < bottom);
                self.bytes[entry] = (self.length - 1 - entry) as u8;
                (entry, blanks) = (entry + 2, 0);
                if count(at, b".") == width {
                    self.skip(left, true);
                    self.literal(0);
                    at += left;
                }
            }
            while at < end {
                let blank = count(at, b".");
                let ink = count(at + blank, b"#");
                (at, blanks) = (at + blank + ink, blanks + blank);
                if ink > 0 {
                    self.skip(blanks, has_table);
                    self.literal(ink);
                    blanks = 0;
                }
            }
        }
        if has_table {
            self.bytes[entry] = (self.length - entry) as u8;
        }
        self.skip(blanks + top * width, false);
    }

    const fn header(&mut self, width: usize) {
        let header = [6, 0, width as u8, 0, HEIGHT as u8, 0];
        *self.bytes.split_at_mut(self.length).1.first_chunk_mut().unwrap() = header;
        self.length += header.len();
    }

    const fn skip(&mut self, pixels: usize, even_if_none: bool) {
        assert!(pixels < FIRST_FILL as usize, "a glyph is too wide");
        if pixels > 0 || even_if_none {
            self.push(pixels as u8);
        }
    }

    /// Runs this short draw faster as literals than as fills.
    const fn literal(&mut self, mut pixels: usize) {
        self.push((pixels as u8).wrapping_neg());
        while pixels > 0 {
            self.push(INK);
            pixels -= 1;
        }
    }

    const fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    const fn set_word(&mut self, index: usize, value: usize) {
        self.bytes.as_chunks_mut().0[index] = (value as u32).to_le_bytes();
    }
}

/// Where each row of pixels starts. Only those lines begin with a space.
const fn row_starts() -> [usize; BLOCKS * HEIGHT] {
    let (mut starts, mut found, mut at) = ([0; _], 0, 1);
    while at < SOURCE.len() {
        if SOURCE[at - 1] == b'\n' && SOURCE[at] == b' ' {
            starts[found] = at;
            found += 1;
        }
        at += 1;
    }
    assert!(found == starts.len(), "a block lacks a row");
    starts
}

/// How many bytes from `start` on are among the one or two in `set`.
const fn count(start: usize, set: &[u8]) -> usize {
    let mut end = start;
    while SOURCE[end] == set[0] || SOURCE[end] == set[set.len() - 1] {
        end += 1;
    }
    end - start
}

#[test]
fn the_page_passes_the_check_that_it_is_spared_at_run_time() {
    assert_eq!(crate::Clx::new(&PAGE).unwrap().list(0).unwrap().len(), 256);
}

//! Turns the pictures in `builtin.txt` into a CLX page while the crate compiles.

use crate::sprite::run::{FIRST_FILL, FIRST_LITERAL};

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
                0x20..0x80 => draft.glyph(&mut blocks[(code - 0x20) / GLYPHS_IN_BLOCK]),
                0xA0.. => draft.glyph(&mut blocks[(code - 0x40) / GLYPHS_IN_BLOCK]),
                _ => draft.header(0),
            }
            code += 1;
        }
        draft.set_word(257, draft.length);
        draft
    }

    /// Appends the next glyph of a block, and moves the cursor of each row past it.
    const fn glyph(&mut self, cursors: &mut [usize; HEIGHT]) {
        let gap = count(cursors[0], b" ");
        let width = count(cursors[0] + gap, b"#.");
        self.header(width);
        let (mut y, mut skipped) = (HEIGHT, 0);
        while y > 0 {
            y -= 1;
            let mut at = cursors[y] + gap;
            assert!(count(at, b"#.") == width, "a glyph's rows differ in width");
            cursors[y] = at + width;
            while at < cursors[y] {
                let (blank, ink) = (count(at, b"."), count(at, b"#"));
                skipped += blank;
                if ink > 0 {
                    self.skip(skipped);
                    self.ink(ink);
                    skipped = 0;
                }
                at += blank + ink;
            }
        }
        self.skip(skipped);
    }

    const fn header(&mut self, width: usize) {
        let header = [6, 0, width as u8, 0, HEIGHT as u8, 0];
        *self.bytes.split_at_mut(self.length).1.first_chunk_mut().unwrap() = header;
        self.length += header.len();
    }

    const fn skip(&mut self, pixels: usize) {
        assert!(pixels < FIRST_FILL as usize, "a glyph is too wide");
        if pixels > 0 {
            self.push(pixels as u8);
        }
    }

    /// A fill is smaller, but a pixel or two draw faster as a literal.
    const fn ink(&mut self, mut pixels: usize) {
        if pixels > 2 {
            self.push(FIRST_LITERAL - pixels as u8);
            return self.push(INK);
        }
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

//! The game's pictures, made into a CLX file while it compiles. A larger game converts PNG files
//! in its `build.rs`.

use pocketblit::{Palette, Rgb};

pub const NIGHT: u8 = 0;
pub const GRASS: u8 = 1;
pub const WHITE: u8 = 2;

/// A constant would put all 256 colours in the program.
pub fn palette() -> Palette {
    const COLORS: &[Rgb] = &[
        Rgb::new(16, 16, 32),
        Rgb::new(32, 72, 56),
        Rgb::new(248, 248, 240),
        Rgb::new(88, 176, 232),
        Rgb::new(48, 104, 184),
        Rgb::new(248, 208, 64),
        Rgb::new(232, 120, 40),
    ];
    Palette::new(core::array::from_fn(|index| COLORS.get(index).copied().unwrap_or_default()))
}

/// The first of two frames.
pub const SLIME: u16 = 0;
/// The first of two frames.
pub const SPARK: u16 = 2;

/// The frames side by side. A digit is a palette index.
const SHEET: [&[u8]; 12] = [
    b"......3333......  ................  ................  ................",
    b"....33333333....  ................  .......66.......  ................",
    b"...3223333333...  .....333333.....  .......55.......  ....6......6....",
    b"..332333333333..  ...3223333333...  .......55.......  .....5.66.5.....",
    b"..333333203203..  ..332333333333..  ......5225......  ......5225......",
    b".33333332032033.  .33333332032033.  ...6552222556...  .....622226.....",
    b".33333333333333.  .33333332032033.  ...6552222556...  .....622226.....",
    b".33333333000333.  3333333333333333  ......5225......  ......5225......",
    b".43333333333334.  3333333330003333  .......55.......  .....5.66.5.....",
    b".44333333333344.  4433333333333344  .......55.......  ....6......6....",
    b"..444444444444..  4444444444444444  .......66.......  ................",
    b"...4444444444...  .44444444444444.  ................  ................",
];

/// The font has only the letters that the game needs: the built-in one takes 8 KB.
const LETTERS: &[u8] = b"0123456789ADEKPRSU ";
/// They are drawn twice this size.
const GLYPHS: [&[u8]; 5] = [
    b"222 .2. 222 222 2.2 222 222 222 222 222 .2. 22. 222 2.2 22. 22. .22 2.2 ...",
    b"2.2 22. ..2 ..2 2.2 2.. 2.. ..2 2.2 2.2 2.2 2.2 2.. 2.2 2.2 2.2 2.. 2.2 ...",
    b"2.2 .2. 222 .22 222 222 222 ..2 222 222 222 2.2 22. 22. 22. 22. .2. 2.2 ...",
    b"2.2 .2. 2.. ..2 ..2 ..2 2.2 ..2 2.2 ..2 2.2 2.2 2.. 2.2 2.. 2.2 ..2 2.2 ...",
    b"222 222 222 222 ..2 222 222 ..2 222 222 2.2 22. 222 2.2 2.. 2.2 22. 222 ...",
];

const FRAMES: usize = b'U' as usize + 1;
const ENCODED: ([u8; 4096], usize) = encode();
/// The sprites, and each letter as the frame of its code, which makes the file a font too.
pub static CLX: [u8; ENCODED.1] = *ENCODED.0.first_chunk().unwrap();

/// A frame's rows, its first column in them, its width there, and how much it is enlarged.
const fn picture(frame: usize) -> (&'static [&'static [u8]], usize, usize, usize) {
    let mut letter = 0;
    while letter < LETTERS.len() {
        if LETTERS[letter] as usize == frame {
            return (&GLYPHS, 4 * letter, 3, 2);
        }
        letter += 1;
    }
    if frame < 4 { (&SHEET, 18 * frame, 16, 1) } else { (&[], 0, 0, 1) }
}

/// A count and offsets, then each frame: a header, and runs from the bottom row up.
const fn encode() -> ([u8; 4096], usize) {
    let (mut file, mut end, mut frame) = ([0; _], 4 * (FRAMES + 2), 0);
    file[0] = FRAMES as u8;
    loop {
        [file[4 * frame + 4], file[4 * frame + 5]] = (end as u16).to_le_bytes();
        if frame == FRAMES {
            return (file, end);
        }
        let (rows, left, width, zoom) = picture(frame);
        let (width, height) = (width * zoom, rows.len() * zoom);
        (file[end], file[end + 2], file[end + 4]) = (6, width as u8, height as u8);
        end += 6;
        let (mut pixel, mut control, mut was_solid) = (0, 0, false);
        while pixel < width * height {
            let mark = rows[(height - 1 - pixel / width) / zoom][left + pixel % width / zoom];
            let is_solid = mark != b'.';
            if pixel % width == 0 || is_solid != was_solid {
                (control, end) = (end, end + 1);
            }
            // A run's first byte counts up for clear pixels, and down for solid ones.
            file[control] = file[control].wrapping_add_signed(if is_solid { -1 } else { 1 });
            if is_solid {
                (file[end], end) = (mark - b'0', end + 1);
            }
            (pixel, was_solid) = (pixel + 1, is_solid);
        }
        frame += 1;
    }
}

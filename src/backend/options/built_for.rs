//! The handheld that this build is for. These are constants, so a program links only its own part.
//!
//! `pocketblit build` passes a description as numbers, each with a comma after it: the screen's width
//! and height, its quarter turns, the kind of sound, 1 for a stick, and then each key code
//! with its button's number.

use crate::Size;

/// The RG99's, whose keys are the default ones.
const USUAL: &str = "320,480,0,0,0,";

const TEXT: &str = match option_env!("POCKETBLIT_BUILT_FOR") {
    Some(text) => text,
    None => USUAL,
};

const COUNT: usize = parse::<0>(TEXT).1;
const NUMBERS: [u16; COUNT] = parse(TEXT).0;

/// As the player sees it.
pub const SCREEN: Size = Size::new(NUMBERS[0], NUMBERS[1]);
/// How far clockwise a picture is turned in the display's memory.
pub const QUARTER_TURNS: u8 = NUMBERS[2] as u8 % 4;
/// Whether the speaker is wired to the right channel alone, as the FunKey S's is.
#[allow(dead_code, reason = "only Linux has a sound card")]
pub const HAS_ONLY_RIGHT: bool = NUMBERS[3] == 1;
/// Whether the kernel has OSS in place of ALSA.
#[allow(dead_code, reason = "only Linux has a sound card")]
pub const HAS_OSS: bool = NUMBERS[3] == 2;
/// Whether it has an analogue stick.
#[allow(dead_code, reason = "only Linux reads one")]
pub const HAS_STICK: bool = NUMBERS[4] == 1;
/// Each key code, with the number of its button. None means the default ones.
pub const KEYS: &[[u16; 2]] = NUMBERS.split_at(5).1.as_chunks().0;

/// The first `N` numbers, and how many there are.
const fn parse<const N: usize>(text: &str) -> ([u16; N], usize) {
    let (mut numbers, mut count, mut rest) = ([0; N], 0, text.as_bytes());
    while let [first, others @ ..] = rest {
        match *first {
            b',' => count += 1,
            digit @ b'0'..=b'9' if count < N => {
                numbers[count] = 10 * numbers[count] + (digit - b'0') as u16
            }
            other => {
                assert!(other.is_ascii_digit(), "only `pocketblit build` sets POCKETBLIT_BUILT_FOR")
            }
        }
        rest = others;
    }
    (numbers, count)
}

//! What is ink on a BMFont's page, and what is background.

use pocketblit::Rgb;
use pocketblit::convert::{ConvertError, Converter};
use pocketblit::text::Font;

use super::{assert_draws, load};
use crate::make::{Folder, Png, assert_says};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// The inked pixels of an `A` that is the first three of `row`. A font of one colour is `W`hite.
fn ink(settings: &str, row: &[[u8; 4]]) -> Result<String, ConvertError> {
    let folder = Folder::new();
    folder.write("a.png", Png::rgba(row.len() as _, row).bytes());
    let text = format!(
        "info outline=1\ncommon lineHeight=1 {settings}\npage id=0 file=a.png
        char id=65 x=0 y=0 width=3 height=1 xadvance=3 chnl=4"
    );
    let font = Converter::new().load_font(folder.write("a.fnt", text))?;
    let name = |index: u8| match font.palette.as_ref().map(|palette| palette[index]) {
        None | Some(Rgb { r: 255, g: 255, b: 255 }) => 'W',
        Some(Rgb { r: 0, g: 0, b: 0 }) => 'K',
        Some(_) => '?',
    };
    Ok(Font::parse(&font.bytes).unwrap().glyph('A').pixels().map(|pixel| name(pixel.1)).collect())
}

#[test]
fn any_plain_background_is_left_out() {
    let folder = Folder::with_fault("bmfont-background");
    for name in ["blackonwhite.fnt", "alphazero.fnt", "magenta.fnt"] {
        let bar = ["......", "..##..", "..##..", "..##..", "..##..", "......"];
        assert_draws(&load(folder.path(name)), "A", &bar);
    }
    let grey = |level| [level, level, level, 255];
    assert_eq!(ink("", &[WHITE, BLACK, MAGENTA, MAGENTA]).unwrap(), "WK");
    assert_eq!(ink("", &[grey(200), BLACK, WHITE, WHITE]).unwrap(), "W");
    assert_eq!(ink("", &[grey(90), grey(70), BLACK, BLACK]).unwrap(), "WW");
}

#[test]
fn a_page_whose_background_is_unclear_is_refused() {
    assert_says(ink("", &[WHITE, BLACK, WHITE]).unwrap_err(), &["transparent background"]);
    assert_says(ink("", &[WHITE, BLACK, WHITE, MAGENTA]).unwrap_err(), &["transparent background"]);
    assert_eq!(ink("redChnl=0", &[WHITE, BLACK, WHITE]).unwrap(), "WW");
    assert_says(ink("", &[[9, 9, 9, 40], [0; 4], [0; 4]]).unwrap_err(), &["half solid"]);
}

#[test]
fn a_channel_may_hold_both_a_glyph_and_its_outline() {
    let levels = [0, 127, 255];
    assert_eq!(ink("alphaChnl=2", &levels.map(|it| [255, 255, 255, it])).unwrap(), "KW");
    assert_eq!(ink("alphaChnl=2 packed=1", &levels.map(|it| [it, 9, 9, 9])).unwrap(), "KW");
}

#[test]
fn a_faint_shadow_is_stippled_and_a_faint_stroke_is_not() {
    let folder = Folder::new();
    let text =
        "common lineHeight=9\npage file=a.png\nchar id=65 x=0 y=0 width=8 height=9 xadvance=8";
    let mut inked = [[0, 0, 0, 64], [255, 255, 255, 64]].into_iter().map(|faint| {
        folder.write("a.png", Png::rgba(8, &[&[faint; 64][..], &[WHITE; 8]].concat()).bytes());
        Font::parse(&load(folder.write("a.fnt", text))).unwrap().glyph('A').pixels().count()
    });
    assert_eq!((inked.next(), inked.next()), (Some(8 + 16), Some(8)));
}

#[test]
fn a_page_that_was_enlarged_is_refused() {
    let folder = Folder::new();
    folder.write("a.tga", Png::rgba(16, &[WHITE; 256]).bytes());
    let error = Converter::new().load_font(folder.write("a.fnt", super::BMFONT)).unwrap_err();
    assert_says(error, &["a page of 8x8", "16x16"]);
}

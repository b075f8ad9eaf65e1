//! Choosing a font's characters, size and style.

use pocketblit::convert::Converter;
use pocketblit::text::Font;

use super::{BDF, KERN, truetype};
use crate::make::{Folder, assert_says};

#[test]
fn chars_are_what_was_meant_or_are_refused() {
    let folder = Folder::with_fault("chars-typo");
    let kept = |arguments: &str| -> String {
        folder.run(&format!("convert b.bdf --out a.font {arguments}"), &[]);
        let bytes = folder.read("a.font");
        let font = Font::parse(&bytes).unwrap();
        ('!'..='ÿ').filter(|&it| it != '?' && font.has(it)).collect()
    };
    let ascii: String = ('!'..='~').filter(|&it| it != '?').collect();
    for list in ["ascii,äöü", "latin1,cyrillic", "Latin-1", "U+20-7E,ä-ü"] {
        assert_eq!(kept(&format!("--chars {list}")), ascii.clone() + "äöü", "{list}");
    }
    for (arguments, expected) in [
        ("--chars A-Z,0-9", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        ("--chars a-cX-Z,.!,,", "!,.XYZabc"),
        ("--chars 0123ABC", "0123ABC"),
        ("--chars +-.,:", "+,-.:"),
        ("--chars digits --chars-of Gold", "0123456789Gdlo"),
    ] {
        assert_eq!(kept(arguments), expected, "{arguments}");
    }
    for slip in
        ["cyrilic", "ascii,latin2", "ascii+äöü", "ru", "Z-A", "A-Z.!", "U+04GG", "0400-04FF"]
    {
        let said = folder.refused(&format!("convert b.bdf --out a.font --chars {slip}"));
        assert_says(said, &["latin1", "--chars-of"]);
    }
    assert_says(
        folder.refused("convert b.bdf --out a.font --chars greek"),
        &["none of the chosen"],
    );
}

#[test]
fn a_bitmap_font_has_one_size_and_one_style() {
    let folder = Folder::new();
    folder.write("a.bdf", BDF);
    folder.run("convert a.bdf --out a.font --size 4", &[]);
    assert_says(folder.refused("convert a.bdf --out a.font --size 8"), &["cannot be made 8"]);
    assert_says(folder.refused("convert a.bdf --out a.font --style Bold"), &["has no styles"]);
}

#[test]
fn a_script_that_needs_shaping_is_named() {
    let folder = Folder::new();
    let path = folder.write("a.bdf", BDF.replace("ENCODING 65", "ENCODING 1576"));
    let font = Converter::new().characters(['ب']).load_font(path).unwrap();
    assert_says(font.warnings.concat(), &["needs shaping"]);
}

#[test]
fn a_variable_font_is_regular_unless_another_style_is_chosen() {
    let folder = Folder::with_fault("variable-font");
    let stem = |style: &str| {
        folder.run(&format!("convert var.ttf --out a.font --size 100{style}"), &[]);
        Font::parse(&folder.read("a.font")).unwrap().glyph('I').size().width
    };
    // Its stem is 28 thousandths of the em at a weight of 100, and 328 at 900.
    let styles = ["", " --style regular", " --style wght=100", " --style wght=900"];
    assert_eq!(styles.map(stem), [14, 14, 3, 33]);
    assert_says(folder.refused("convert var.ttf --out a.font --style Bold"), &["`V Regular`"]);
    assert_says(
        folder.refused("convert var.ttf --out a.font --style wght=5"),
        &["wght from 100 to 900"],
    );
}

#[test]
fn a_collection_gives_its_regular_font_or_asks_which() {
    let folder = Folder::with_fault("variable-font");
    let (nameless, regular) = (truetype((b"kern", KERN)), folder.read("var.ttf"));
    let collect = |fonts: [&[u8]; 2]| {
        let starts = [20, 20 + fonts[0].len() as u32];
        let mut file = [*b"ttcf", [0, 1, 0, 0], [0, 0, 0, 2]].concat();
        file.extend(starts.map(u32::to_be_bytes).concat());
        for (font, start) in fonts.into_iter().zip(starts) {
            let mut font = font.to_vec();
            let tables = usize::from(font[5]);
            for record in font[12..].as_chunks_mut::<16>().0.iter_mut().take(tables) {
                let offset = &mut record.as_chunks_mut().0[2];
                *offset = (u32::from_be_bytes(*offset) + start).to_be_bytes();
            }
            file.extend(font);
        }
        Converter::new().load_font(folder.write("a.ttc", file))
    };
    assert!(Font::parse(&collect([&nameless, &regular]).unwrap().bytes).unwrap().has('I'));
    assert_says(
        collect([&regular, &regular]).unwrap_err(),
        &["--style", "`V Regular`, `V Regular`"],
    );
}

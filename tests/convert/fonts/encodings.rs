//! Bitmap fonts that are not in Unicode.

use pocketblit::convert::Converter;
use pocketblit::text::Font;

use super::{BDF, BMFONT, load, page};
use crate::make::{Folder, assert_says};

fn has(font: &[u8], character: char) -> bool {
    Font::parse(font).unwrap().has(character)
}

#[test]
fn a_bdf_is_read_in_its_character_set() {
    let folder = Folder::with_fault("bdf-charset");
    for (name, character) in [("jis.bdf", 'あ'), ("gb.bdf", '啊'), ("cp437.bdf", 'é')] {
        assert!(has(&load(folder.path(name)), character), "{name}");
    }
    let with = |charset: &str, code: u32| {
        let name = format!("PIXEL_SIZE 4\nFONT -a-b-medium-r-normal--4-40-75-75-c-40-{charset}");
        let text =
            BDF.replace("PIXEL_SIZE 4", &name).replace("ENCODING 233", &format!("ENCODING {code}"));
        Converter::new().load_font(folder.write("a.bdf", text))
    };
    for (charset, code, character) in [
        ("KSC5601.1987-0", 0x3021, '가'),
        ("jisx0208.1990-1", 0xA4A2, 'あ'),
        ("JISX0212.1990-0", 0x3021, '丂'),
        ("JISX0201.1976-0", 0xB1, 'ｱ'),
        ("Big5.eten-0", 0xA440, '一'),
        ("ISO8859-16", 0xAA, 'Ș'),
        ("IBM-CP850", 0x9B, 'ø'),
        ("IBM-CP866", 0x80, 'А'),
        ("Microsoft-CP1251", 0xC0, 'А'),
        ("Misc-FontSpecific", 200, 'È'),
        ("Homemade-0", 66, 'B'),
    ] {
        assert!(has(&with(charset, code).unwrap().bytes, character), "{charset}");
    }
    assert_says(with("Homemade-0", 200).unwrap_err(), &["200", "Homemade-0", "ISO10646-1"]);
}

#[test]
fn a_bmfont_is_read_in_its_code_page() {
    let folder = Folder::new();
    folder.write("a.tga", page([255; 4]));
    let with = |charset: &str, id: i32| {
        let text = BMFONT.replace("\"\" unicode=1", &format!("\"{charset}\" unicode=0"));
        Converter::new()
            .load_font(folder.write("a.fnt", text.replace("id=86", &format!("id={id}"))))
    };
    for (charset, id, character) in [
        ("ANSI", 128, '€'),
        ("ANSI", 0x416, 'Ж'),
        ("HEBREW", 224, 'א'),
        ("", 233, 'é'),
        ("", -1, '?'),
    ] {
        assert!(has(&with(charset, id).unwrap().bytes, character), "{charset} {id}");
    }
    assert_says(with("OEM", 130).unwrap_err(), &["line 6", "Unicode"]);
}

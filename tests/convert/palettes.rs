use pocketblit::convert::load_palette;
use pocketblit::format::parse_palette;
use pocketblit::{Palette, Rgb};

use crate::layouts::utf16;
use crate::make::{Folder, Png, assert_says, pcx};

const JASC: &str = "JASC-PAL\n0100\n2\n1 2 3\n255 0 9\n";
const GIMP: &str =
    "GIMP Palette\nName: Dusk: two\nColumns: 2\n# ink\n  1   2   3\tInk: dark\n255 0 9\n";

#[test]
fn text_palettes_read_however_they_are_saved() {
    let mut colors = [Rgb::default(); 256];
    colors[..2].copy_from_slice(&[Rgb::new(1, 2, 3), Rgb::new(255, 0, 9)]);
    for text in [JASC, GIMP] {
        let variants = [
            text.into(),
            text.trim_end().into(),
            text.replace('\n', "\r\n") + "\x1A",
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n"),
            text.replace("0 9", "0\t9"),
            text.to_uppercase(),
            format!("\u{FEFF}{text}"),
        ];
        for variant in variants {
            assert_eq!(parse_palette(variant.as_bytes()), Ok(Palette::new(colors)), "{variant:?}");
        }
    }
}

#[test]
fn raw_palettes_are_6_bit_only_if_nothing_is_brighter() {
    let mut bytes = [0; 768];
    bytes[..3].copy_from_slice(&[63, 32, 1]);
    assert_eq!(parse_palette(&bytes).unwrap()[0], Rgb::new(255, 130, 4));
    bytes[767] = 64;
    assert_eq!(parse_palette(&bytes).unwrap().to_bytes(), bytes);
}

#[test]
fn faults_name_their_line() {
    let error = |text: &str| parse_palette(text.as_bytes()).unwrap_err();
    assert_says(error(&JASC.replace("255", "256")), &["line 5", "256 0 9"]);
    assert_says(error(&JASC.replace("\n2\n", "\n3\n")), &["promises 3", "has 2"]);
    assert_says(error(&GIMP.replace(" 9", "")), &["line 6"]);
    assert_says(error(&format!("{GIMP}{}", "0 0 0\n".repeat(255))), &["257"]);
    assert_says(error("junk"), &["768 bytes, not 4"]);
}

#[test]
fn eight_digits_are_read_in_the_order_that_the_file_settles() {
    let expected = [Rgb::new(26, 28, 44), Rgb::new(200, 100, 50)];
    let folder = Folder::with_fault("paintnet-palette");
    assert_eq!(load_palette(folder.path("p.txt")).unwrap().colors()[..2], expected);
    for text in [
        &b"FF1a1c2c\nFFc86432\n00000000"[..],
        b"#1a1c2cff\n#c86432ff",
        b"; Paint.NET Palettendatei f\xFCr Gr\xFCn\r\n801a1c2c ; glass\r\n00c86432",
        b"0x1A1C2C\n0xC86432",
    ] {
        assert_eq!(parse_palette(text).unwrap().colors()[..2], expected);
    }
    for text in ["FF0000FF", "FF102030\n102030FF", "80102030"] {
        assert_says(parse_palette(text.as_bytes()).unwrap_err(), &["AARRGGBB or RRGGBBAA"]);
    }
}

#[test]
fn riff_and_utf16_palettes_are_read_and_swatch_files_are_named() {
    let (folder, expected) = (Folder::new(), [Rgb::new(1, 2, 3), Rgb::new(255, 0, 9)]);
    let riff = b"RIFF\x18\0\0\0PAL data\x0C\0\0\0\0\x03\x02\0\x01\x02\x03\0\xFF\0\x09\0";
    let texts = [JASC, GIMP, "010203\r\nff0009"].map(|text| utf16(text, u16::to_le_bytes));
    for bytes in texts.iter().map(|bytes| &bytes[..]).chain([&riff[..]]) {
        assert_eq!(load_palette(folder.write("a.pal", bytes)).unwrap().colors()[..2], expected);
    }
    assert_says(parse_palette(&riff[..30]).unwrap_err(), &["cut short"]);
    assert_says(load_palette(folder.write("a.aco", [0; 768])).unwrap_err(), &["Photoshop"]);
    assert_says(load_palette(folder.write("a.ase", b"ASEF\0\x01")).unwrap_err(), &["swatch"]);
    // These bytes also start text in UTF-16.
    let raw = [&[0xFF, 0xFE, 7][..], &[0; 765]].concat();
    assert_eq!(load_palette(folder.write("a.pal", raw)).unwrap()[0], Rgb::new(255, 254, 7));
}

#[test]
fn pictures_give_their_palettes_and_swatches_their_colours() {
    let folder = Folder::new();
    for path in
        [folder.write("a.png", Png::indexed(&["a"]).bytes()), folder.write("a.pcx", pcx(&["a"], 1))]
    {
        assert_eq!(load_palette(path).unwrap()[200], Rgb::new(200, 0, 0));
    }
    let swatch = Png::rgba(3, &[[9, 9, 9, 255], [9, 9, 9, 255], [1, 2, 3, 255]]);
    let palette = load_palette(folder.write("swatch.png", swatch.bytes())).unwrap();
    assert_eq!(palette.colors()[..2], [Rgb::new(9, 9, 9), Rgb::new(1, 2, 3)]);
}

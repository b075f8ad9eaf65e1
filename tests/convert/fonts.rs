//! TrueType, BMFont and BDF, from their files to the screen.

mod choices;
mod encodings;
mod pages;

use std::path::Path;

use pocketblit::convert::{Converter, load_picture};
use pocketblit::text::{Font, FontError, TextStyle};
use pocketblit::{Bitmap, Point, Rgb, Size};

use crate::common;
use crate::make::{Folder, Png, assert_says};

const BDF: &str = include_str!("../fuzzed/font/two.bdf");
const BMFONT: &str = include_str!("../fuzzed/font/two.fnt");

fn draw(font: &[u8], text: &str, size: Size) -> Bitmap {
    let mut screen = Bitmap::new(size);
    screen.canvas().text(text, Point::ZERO, &TextStyle::new(Font::parse(font).unwrap()));
    screen
}

#[track_caller]
fn assert_draws(font: &[u8], text: &str, expected: &[&str]) {
    let screen = draw(font, text, Size::new(expected[0].len() as u16, expected.len() as u16));
    let row = |row: &[u8]| row.iter().map(|&index| if index == 255 { '#' } else { '.' }).collect();
    assert_eq!(screen.rows().map(row).collect::<Vec<String>>(), expected);
}

fn load(path: impl AsRef<Path>) -> Vec<u8> {
    Converter::new().load_font(path).unwrap().bytes
}

#[test]
fn a_bdf_keeps_its_bearings_and_advances_however_it_is_saved() {
    let folder = Folder::new();
    let font = load(folder.write("a.bdf", BDF));
    assert_draws(&font, "A éA", &[".#.......#.", "###.....###", "#.#...#.#.#", ".....##...."]);
    let parsed = Font::parse(&font).unwrap();
    assert_eq!((parsed.measure("A é\nA"), parsed.baseline()), (Size::new(8, 8), 3));
    for saved in [
        format!("\u{FEFF}{}", BDF.replace('\n', " \r\n\r\n")),
        BDF.replace('\n', "\r").replace(' ', "\t"),
    ] {
        assert_eq!(load(folder.write("A.BDF", saved)), font);
    }
    let russian = BDF.replace("PIXEL_SIZE 4", "CHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"");
    assert!(Font::parse(&load(folder.write("a.bdf", russian))).unwrap().has('И'));
}

#[test]
fn a_faulty_font_is_refused_with_its_place() {
    let folder = Folder::new();
    folder.write("a.tga", page([255; 4]));
    for (name, text, cause) in [
        ("a.bdf", BDF.replace("E0", "EG"), "line 22"),
        ("a.bdf", BDF.replace("A0\n", ""), "2 of its 3 rows"),
        ("a.bdf", BDF.replace("BBX 3 3", "BBX 60000 60000"), "past the limit"),
        ("a.bdf", BDF[..BDF.len() - 20].into(), "cut short"),
        ("a.fnt", BMFONT.replace("x=2", "x=two"), "line 6"),
        ("a.fnt", BMFONT.replace("x=2", "x=20"), "outside its page"),
        ("a.fnt", BMFONT.replace("count=2", "count=9"), "says 9 glyphs, and it has 2"),
        ("a.fnt", BMFONT.replace("a.tga", "a.DDS"), "DDS"),
        ("a.fnt", format!("{BMFONT}distanceField fieldType=msdf"), "distance fields"),
        ("a.ttf", BDF.into(), "not a sound TrueType"),
    ] {
        assert_says(
            Converter::new().load_font(folder.write(name, text)).unwrap_err(),
            &[name, cause],
        );
    }
}

/// The glyphs of [`BMFONT`], with one pixel in this colour.
fn page(odd: [u8; 4]) -> Vec<u8> {
    let (ink, none) = ([255; 4], [0; 4]);
    Png::rgba(3, &[odd, ink, ink, ink, none, ink]).bytes()
}

#[test]
fn a_bmfont_is_kerned_in_each_of_its_forms() {
    let folder = Folder::new();
    folder.write("a.tga", page([255; 4]));
    let font = load(folder.write("a.fnt", BMFONT));
    let picture = ["##....##", "#..#.##.", "...#.#.."];
    assert_draws(&font, "AVVA", &picture);
    let parsed = Font::parse(&font).unwrap();
    assert_eq!((parsed.measure("AV").width, parsed.measure("VA").width), (4, 5));
    assert_eq!(parsed.wrap("AVVA", 4).collect::<Vec<_>>(), ["AV", "V", "A"]);
    assert_eq!(load(folder.write("a.fnt", include_bytes!("../fuzzed/font/two-xml.fnt"))), font);
    assert_eq!(load(folder.write("a.fnt", include_bytes!("../fuzzed/font/two-binary.fnt"))), font);
    // Version 1 of the format must always open.
    assert_draws(include_bytes!("../fuzzed/font/two.font"), "AVVA", &picture);
}

#[test]
fn a_font_of_several_colours_gets_a_palette() {
    let folder = Folder::new();
    folder.write("a.tga", page([200, 0, 0, 255]));
    folder.write("a.fnt", BMFONT);
    assert_says(folder.run("convert a.fnt --out a.font", &[]), &["2 glyphs", "a.pal"]);
    let index = draw(&folder.read("a.font"), "A", Size::new(1, 1))[Point::ZERO];
    assert_eq!(folder.read("a.pal")[3 * usize::from(index)..][..3], [200, 0, 0]);
}

/// Of 8 pixels to the em. `A` is a block of 3x2 on the baseline, and `B` a bar that hangs below it.
fn truetype(kerning: (&[u8; 4], &[i16])) -> Vec<u8> {
    let block =
        |x, y, w: i16, h: i16| [1, x, y, x + w, y + h, 3, 0, 0x101, 0x101, x, 0, w, 0, y, h, 0, -h];
    let glyphs = [block(0, 0, 300, 200), block(100, -100, 100, 400)].concat();
    let tables: [(&[u8; 4], &[i16]); 8] = [
        kerning,
        (b"cmap", &[0, 1, 0, 3, 0, 12, 6, 14, 0, 65, 2, 1, 2]),
        (b"glyf", &glyphs),
        (
            b"head",
            &[1, 0, 0, 0, 0, 0, 0, 0, 0, 800, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        ),
        (b"hhea", &[1, 0, 300, -100, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3]),
        (b"hmtx", &[0, 0, 400, 0, 300, 100]),
        (b"loca", &[0, 0, 17, 34]),
        (b"maxp", &[0, 0x5000, 3]),
    ];
    let bytes =
        |words: &[i16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    let (mut head, mut body) = (bytes(&[1, 0, 8, 0, 0, 0]), Vec::new());
    for (tag, words) in tables {
        let place = [0, 0, 0, 12 + 8 * 16 + body.len() as i16, 0, 2 * words.len() as i16];
        head.extend([&tag[..], &bytes(&place)].concat());
        body.extend(bytes(words));
    }
    [head, body].concat()
}

const KERN: &[i16] = &[0, 1, 0, 20, 1, 1, 0, 0, 0, 1, 2, -100];
/// The default script has the feature `kern`, whose one lookup has the pair of glyphs 1 and 2.
#[rustfmt::skip]
const GPOS: &[i16] = &[
    1, 0, 10, 30, 44,
    1, 0x4446, 0x4C54, 8, 4, 0, 0, -1, 1, 0,
    1, 0x6B65, 0x726E, 8, 0, 1, 0,
    1, 4, 2, 0, 1, 8,
    1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, -100,
];

#[test]
fn a_pixel_font_finds_its_own_size_and_is_kerned_by_either_table() {
    let folder = Folder::new();
    for kerning in [(b"kern", KERN), (b"GPOS", GPOS)] {
        let font = load(folder.write("a.ttf", truetype(kerning)));
        assert_draws(&font, "ABA", &["....#....", "###.#.###", "###.#.###", "....#...."]);
        assert_eq!(Font::parse(&font).unwrap().line_height(), 5);
    }
    let uneven = folder.run("convert a.ttf --size 3 --chars B€ --out a.font", &[]);
    assert_says(
        uneven,
        &["pixel font of size 8", "lacks 1 of the chosen characters, such as €", "1 glyphs"],
    );
    folder.run("convert a.ttf --size 16 --chars U+41-42 --out a.font", &[]);
    assert_eq!(Font::parse(&folder.read("a.font")).unwrap().glyph('A').size(), Size::new(6, 4));
}

#[test]
fn a_truetype_glyph_is_placed_by_its_side_bearing() {
    let font = load(Folder::with_fault("ttf-side-bearing").path("bearing.ttf"));
    let screen = draw(&font, "T", Size::new(8, 12));
    let inked = |x: &i32| (0..12).any(|y| screen[Point::new(*x, y)] != 0);
    assert_eq!((0..8).filter(inked).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
}

#[test]
fn a_glyph_whose_outline_is_damaged_is_not_left_blank() {
    let mut font = truetype((b"kern", KERN));
    // The first glyph's last point, after its box, becomes one that is not there.
    let at = font.windows(6).position(|bytes| bytes == [1, 44, 0, 200, 0, 3]).unwrap();
    font[at + 5] = 99;
    let error = Converter::new().load_font(Folder::new().write("a.ttf", font)).unwrap_err();
    assert_says(error, &["the outline of U+0041 cannot be read"]);
}

#[test]
fn a_soft_hyphen_shows_where_a_line_breaks() {
    let bytes = load(Folder::with_fault("soft-hyphen").path("plain.bdf"));
    let (style, size) = (TextStyle::new(Font::parse(&bytes).unwrap()), Size::new(30, 16));
    let mut screen = Bitmap::new(size);
    screen.canvas().text_box("Too\u{AD}Too", size.into(), &style);
    assert_eq!(screen.checksum(), draw(&bytes, "Too-\nToo", size).checksum());
}

#[test]
fn a_scene_and_info_read_a_font_that_a_folder_made() {
    let folder = Folder::new();
    folder.write("art/small.bdf", BDF);
    folder.run("convert art --out out", &[]);
    assert_says(folder.run("info out/small.font", &[]), &["glyphs     3", "U+0020,U+0041,U+00E9"]);
    folder.write(
        "a.scene",
        "screen 16 8\nfont f file=out/small.font\nframe\ntext 0 0 \"A é\" font=f\n",
    );
    let expected = draw(&folder.read("out/small.font"), "A é", Size::new(16, 8)).checksum();
    assert_says(folder.run("render a.scene --crc", &[]), &[&format!("{expected:08x}")]);
    folder.write("a.scene", "font f file=art/small.bdf\nframe\n");
    assert_says(folder.refused("render a.scene --crc"), &["a.scene:1", "small.bdf", "convert"]);
}

#[test]
fn a_damaged_font_file_is_refused_and_a_sound_one_needs_no_heap() {
    let mut font = load(Folder::new().write("a.bdf", BDF));
    assert!((0..font.len()).all(|length| Font::parse(&font[..length]).is_err()));
    let mut screen = Bitmap::new(Size::new(8, 8));
    let heap = crate::make::peak_bytes(|| {
        screen.canvas().text("Aé", Point::ZERO, &TextStyle::new(Font::parse(&font).unwrap()));
    });
    assert_eq!(heap, 0);
    font[4] = 2;
    assert_eq!(Font::parse(&font).unwrap_err(), FontError::Version(2));
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn a_real_bmfont_shows_the_pixels_of_its_page() {
    let folder = common::real_file("font");
    let (font, page) =
        (load(folder.join("dejavu.fnt")), load_picture(folder.join("dejavu.png")).unwrap());
    // From the file's line for `#`: 14x13 at 33,407, and 3 below the top.
    let screen = draw(&font, "#", Size::new(14, 19));
    let expected = |at: Point| (3..16).contains(&at.y).then(|| page.get(at + Point::new(33, 404)));
    for at in (0..14 * 19).map(|offset| Point::new(offset % 14, offset / 14)) {
        let color: Option<Rgb> = expected(at).flatten();
        assert_eq!(screen[at] != 0, color.is_some(), "{at:?}");
    }
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS and Pillow"]
fn real_fonts_are_drawn_as_freetype_draws_them() {
    const SCRIPT: &str = "import sys; from PIL import Image, ImageDraw, ImageFont
font = ImageFont.truetype(sys.argv[1], int(sys.argv[2]), layout_engine=0)
page = Image.new('1', (1400, 20)); ImageDraw.Draw(page).text((0, 0), sys.argv[3], 1, font)
sys.stdout.buffer.write(page.convert('L').tobytes())";
    let folder = common::real_file("font");
    for (name, size) in [("ark-pixel-10px.ttf", "10"), ("spleen-6x12.bdf", "12")] {
        let font = load(folder.join(name));
        let has = |c: &char| *c != '\u{AD}' && Font::parse(&font).unwrap().has(*c);
        let text: String = (' '..='~').chain('¡'..='ÿ').filter(has).collect();
        let mut python = std::process::Command::new("python3");
        let output = python
            .args(["-c", SCRIPT])
            .arg(folder.join(name))
            .args([size, &text])
            .output()
            .unwrap();
        assert!(output.status.success() && text.len() > 200, "{output:?}");
        let ours = draw(&font, &text, Size::new(1400, 20));
        assert!(ours.rows().flatten().eq(&output.stdout), "{name}");
    }
}

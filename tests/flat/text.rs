use std::fmt::Write;

use pocketblit::text::{Align, Font, TextBuf, TextStyle};
use pocketblit::{Clx, ClxBuf, Ink, Point, Rect, Size, Trn};

use crate::common::{assert_picture, blank, clx, pixels, real_file};

/// A page in which each of `characters` is one pixel, whose index is its low byte.
fn page(characters: &str) -> ClxBuf {
    let glyph = |code: u8| match code {
        _ if !characters.chars().any(|c| c as u8 == code) => Vec::new(),
        b' ' => pixels(&["."]),
        _ => vec![vec![Some(code)]],
    };
    ClxBuf::new(&clx(&(0..=255).map(glyph).collect::<Vec<_>>())).unwrap()
}

fn wrapped(text: &str, width: u16) -> Vec<&str> {
    let file = page("abcdefgh 12-?");
    Font::new(file.view()).with_spacing(0).wrap(text, width).collect()
}

#[test]
fn the_builtin_font_draws_with_colour_and_shadow() {
    let mut screen = blank(11, 11);
    let style = TextStyle::new(Font::builtin()).color(b'#').shadow(b'+');
    screen.canvas().text("Lé", Point::ZERO, &style);
    #[rustfmt::skip]
    assert_picture(&screen, &[
        "...........",
        ".......#...",
        "#.....#.+..",
        "#+.....+...",
        "#+....##...",
        "#+...#.+#..",
        "#+...####+.",
        "#+...#++++.",
        "####..###..",
        ".++++..+++.",
        "...........",
    ]);
}

#[test]
fn the_builtin_font_has_a_glyph_of_its_own_for_all_of_latin_1() {
    let font = Font::builtin();
    let mut seen = std::collections::HashMap::new();
    for character in ('!'..='~').chain('¡'..='ÿ').filter(|&c| c != '\u{AD}') {
        let picture: Vec<_> = font.glyph(character).pixels().collect();
        assert!(!picture.is_empty(), "{character}");
        assert_eq!(seen.insert(picture, character), None, "{character}");
    }
    assert!(('0'..='9').all(|digit| font.glyph(digit).size() == font.glyph('0').size()));
}

#[test]
fn lines_break_at_spaces_hyphens_and_newlines() {
    assert_eq!(wrapped("ab cd ef", 5), ["ab cd", "ef"]);
    assert_eq!(wrapped("ab    cd", 3), ["ab", "cd"]);
    assert_eq!(wrapped("ab-cd -12", 4), ["ab-", "cd", "-12"]);
    assert_eq!(wrapped("a bcdefgh", 3), ["a", "bcd", "efg", "h"]);
    assert_eq!(wrapped("ab   \r\n\r\n c\n", 3), ["ab", "", " c"]);
    assert_eq!(wrapped("a\u{A0}b c\u{200B}de", 3), ["a\u{A0}b", "c\u{200B}de"]);
    assert_eq!(wrapped("日本語。です", 3), ["日本", "語。で", "す"]);
    assert_eq!(wrapped("ab", 0), ["a", "b"]);
    assert!(wrapped("", 9).is_empty());
}

#[test]
fn lines_break_at_soft_hyphens_dashes_and_typographic_spaces() {
    assert_eq!(wrapped("ab\u{AD}cd\u{AD}ef", 5), ["ab\u{AD}cd\u{AD}", "ef"]);
    // The second hyphen would not fit.
    assert_eq!(wrapped("ab\u{AD}cd\u{AD}ef", 4), ["ab\u{AD}", "cd\u{AD}ef"]);
    assert_eq!(wrapped("ab\u{AD} cd\u{AD}\nef\u{AD}", 3), ["ab", "cd", "ef"]);
    assert_eq!(wrapped("a \u{AD}bcd", 3), ["a", "bcd"]);
    assert_eq!(wrapped("ab—cd ef\u{2003}gh", 4), ["ab—", "cd", "ef", "gh"]);
    assert_eq!(wrapped("a b\u{2007}c\u{202C}", 3), ["a", "b\u{2007}c\u{202C}"]);

    let file = page("abcd-?");
    let style = TextStyle::new(Font::new(file.view()).with_spacing(0)).align(Align::End);
    let mut screen = blank(8, 2);
    screen.canvas().text_box("a\u{AD}b\u{AD}cdd\u{AD}", Rect::new(0, 0, 4, 2), &style);
    screen.canvas().text(wrapped("ab\u{AD}cd", 3)[0], Point::new(8, 0), &style);
    assert_picture(&screen, &[".ab-.ab-", ".cdd...."]);
}

#[test]
fn wrapping_loses_nothing_and_fits() {
    let (font, mut rng) = (Font::builtin(), fastrand::Rng::with_seed(2));
    let alphabet: Vec<_> = "iW m-é\n\t語。  \u{AD}".chars().collect();
    for _ in 0..500 {
        let text: String = (0..rng.usize(..60)).map(|_| *rng.choice(&alphabet).unwrap()).collect();
        let width = rng.u16(7..60);
        let lines: Vec<_> = font.wrap(&text, width).collect();
        let ink = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '\u{AD}', "");
        assert_eq!(ink(&lines.concat()), ink(&text));
        let widest = lines.iter().map(|line| font.measure(line).width).max().unwrap_or(0);
        assert!(widest <= width, "{text:?} in {width}: {lines:?}");
        assert_eq!(font.measure_wrapped(&text, width), Size::new(widest, 11 * lines.len() as u16));
    }
}

#[test]
fn text_aligns_in_a_box_and_at_a_point() {
    let file = page("abcd ?");
    let style = TextStyle::new(Font::new(file.view()).with_spacing(0));
    let both = |align| style.align(align).align_vertically(align);
    let mut screen = blank(12, 4);
    let mut canvas = screen.canvas();
    canvas.text_box("abcd ab", Rect::new(0, 0, 6, 4), &both(Align::Center));
    canvas.text("a\nbcd", Point::new(12, 4), &both(Align::End));
    canvas.text_box("dd cc", Rect::new(7, 0, 2, 1), &style);
    assert_picture(&screen, &[".......dd...", ".abcd.......", "..ab.......a", ".........bcd"]);
}

#[test]
fn code_points_come_from_their_page_and_missing_ones_show() {
    let (first, pages) = (page("a ?"), [(4, page("ж")), (0x1F6, page("😡"))]);
    let font = Font::new(first.view()).with_spacing(0).with_pages(&pages);
    let upper = Trn::from_fn(|index| index.to_ascii_uppercase());
    let mut screen = blank(8, 1);
    let style = TextStyle::new(font).ink(Ink::remap(&upper));
    screen.canvas().text("\u{FEFF}aж😡\tzЯ語\0", Point::ZERO, &style);
    assert_picture(&screen, &["A6!.???."]);
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn devilutionx_fonts_draw_glyph_by_glyph() {
    for name in ["clx/12-00.clx", "clx/24-00.clx"] {
        let path = real_file(name);
        let bytes = std::fs::read(path).unwrap();
        let file = Clx::new(&bytes).unwrap();
        let (mut expected, mut actual, mut x) = (blank(300, 32), blank(300, 32), 0);
        for glyph in "Wirt's Bein ÿ".chars().map(|c| file.sprite(c as u16)) {
            expected.canvas().draw(glyph, Point::new(x, 0), Ink::PLAIN);
            x += i32::from(glyph.size().width) + 1;
        }
        let font = Font::new(file);
        actual.canvas().text("Wirt's Bein ÿ", Point::ZERO, &TextStyle::new(font));
        assert_eq!(actual.checksum(), expected.checksum());
        assert_eq!(i32::from(font.measure("Wirt's\u{A0}Bein ÿ").width), x - 1);
    }
}

#[test]
fn far_away_text_draws_nothing() {
    let mut screen = blank(8, 8);
    for at in crate::extremes().filter(|at| at.x.unsigned_abs().max(at.y.unsigned_abs()) > 9) {
        for align in [Align::Start, Align::Center, Align::End] {
            let style = TextStyle::new(Font::builtin()).align(align).align_vertically(align);
            screen.canvas().text("far\naway", at, &style.shadow(1));
            screen.canvas().text_box("far away", Rect { at, size: Size::new(9, 9) }, &style);
        }
    }
    assert_eq!(screen.checksum(), blank(8, 8).checksum());
}

#[test]
fn numbers_are_spelt_and_overflow_is_cut() {
    let new = TextBuf::<24>::new;
    for value in [0, 9, 10, -1, 999_999_999, 1_000_000_000, i32::MAX, i32::MIN] {
        assert_eq!(*new().number(value), value.to_string());
    }
    assert_eq!(&*new().padded(7, 3).text(" ").padded(-1234, 12), "007 -000000001234");
    assert_eq!(&*new().decimal(598, 1).decimal(-5, 2).text(" ").decimal(3, 0), "59.8-0.05 3");
    let mut short = TextBuf::<4>::new();
    write!(short, "{}é!", 123).unwrap();
    assert_eq!(&*short, "123");
}

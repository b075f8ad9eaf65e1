//! The typewriter, and fallback fonts.

use fastrand::Rng;
use pocketblit::text::{Align, Font, TextStyle, Typewriter};
use pocketblit::{Bitmap, Clx, Point, Rect, Size};

use crate::{cases, common, drawn, points};

const STYLE: TextStyle<'static> = TextStyle::new(Font::builtin()).color(1);

/// The letters of each page.
fn pages(text: &str, size: Size) -> Vec<String> {
    let (mut writer, mut pages) = (Typewriter::new(text, STYLE, size), Vec::new());
    loop {
        pages.push(std::iter::from_fn(|| writer.type_letter()).collect());
        assert!(writer.is_page_done());
        let is_last = writer.is_last_page();
        assert_eq!(writer.turn_page(), !is_last);
        if is_last {
            return pages;
        }
    }
}

#[test]
fn a_page_ends_when_it_is_full_or_at_a_blank_line() {
    let size = Size::new(Font::builtin().measure("one two").width, 22);
    assert_eq!(pages("one two six ten all", size), ["onetwosixten", "all"]);
    for text in ["\none\n\ntwo\nsix\nten\n\n", "\r\none \r\n \r\n\r\ntwo\r\nsix\r\nten\r\n"] {
        assert_eq!(pages(text, size), ["one", "twosix", "ten"]);
    }
    assert_eq!(pages("", size), [""]);
    assert_eq!(pages(" aé", Size::default()), ["a", "é"]);
}

#[test]
fn pages_lose_no_letter_and_no_letter_moves() {
    let mut rng = Rng::with_seed(1);
    let pieces = ["a", "mill", "é", " ", " ", "  ", "\n", "\r\n", "-", "\u{AD}", "日", "\u{200B}"];
    for case in cases(200) {
        let text: String = (0..rng.usize(..30)).map(|_| rng.choice(pieces).unwrap()).collect();
        let size = Size::new(rng.u16(..36), rng.u16(..28));
        let letters = text.replace(|c: char| c.is_whitespace() || c == '\u{AD}', "");
        assert_eq!(pages(&text, size).concat(), letters, "{text:?} in {size}");

        let align = [Align::Start, Align::Center, Align::End][case % 3];
        let style = STYLE.align(align).align_vertically(align);
        let (mut writer, mut inked) = (Typewriter::new(&*text, style, size), Vec::new());
        while writer.type_letter().is_some() {
            let mut screen = Bitmap::new(Size::new(40, 30));
            screen.canvas().typewriter(&writer, Point::ZERO);
            assert!(inked.iter().all(|&at| screen[at] == 1), "{text:?} in {size}");
            inked = points(screen.size()).filter(|&at| screen[at] == 1).collect();
        }
    }
}

#[test]
fn a_finished_page_is_the_text_box() {
    let (mut rng, area) = (Rng::with_seed(2), Rect::new(1, 2, 34, 26));
    for align in [Align::Start, Align::Center, Align::End] {
        let (text, style) = ("a to\u{AD}morrow", STYLE.align(align).align_vertically(align));
        let mut writer = Typewriter::new(text, style, area.size);
        writer.finish_page();
        let typed = drawn!(&mut rng, typewriter(&writer, area.at));
        let boxed = drawn!(&mut rng, text_box(text, area, &style));
        assert!(typed.rows().eq(boxed.rows()));
    }
}

#[test]
fn a_fallback_gives_what_a_font_lacks_on_the_same_baseline() {
    // Only `A` has a glyph, a block that is 3 pixels wide and 12 high.
    let glyph = |code| if code == b'A' { vec![vec![Some(1); 3]; 12] } else { vec![vec![]; 12] };
    let file = common::clx(&(0..=b'A').map(glyph).collect::<Vec<_>>());
    let (own, builtin) = (Font::new(Clx::new(&file).unwrap()), Font::builtin());
    let both = own.with_fallback(&builtin);
    assert!(!own.has('é') && both.has('é') && !both.has('日'));

    let mut rng = Rng::with_seed(3);
    let style = |font| TextStyle::new(font).color(1);
    let mixed = drawn!(&mut rng, text("Aé日", Point::ZERO, &style(both)));
    let mut expected = drawn!(&mut rng, text("A", Point::ZERO, &style(own)));
    expected.canvas().text("é?", Point::new(4, 12 - i32::from(builtin.baseline())), &STYLE);
    assert!(mixed.rows().eq(expected.rows()));
    assert_eq!(both.measure("Aé日"), Size::new(4 + builtin.measure("é?").width, 12));
}

//! Options for one file, and animations from a plain grid.

use pocketblit::convert::{Animations, Art, ConvertError, Converter, FileOptions};
use pocketblit::{Point, Rgb, Size};

use crate::make::{Folder, Png, assert_says, frames, image};

const SHEET: [&str; 3] = ["abc", "de.", "f.."];

fn cells() -> FileOptions {
    FileOptions::new().frame_size(Size::new(1, 1))
}

fn load(rows: &[&str], options: FileOptions) -> Result<Art, ConvertError> {
    let folder = Folder::new();
    Converter::new().options(options).load(&[folder.write("a.png", Png::indexed(rows).bytes())])
}

/// Each tag's name, the letters of its frames, and their durations.
fn played(art: &Art) -> Vec<String> {
    let frames = frames(&art.clx);
    let frame = |index: usize| {
        let letter = frames[index].pixels()[0].map_or('.', char::from);
        format!(" {letter}{}", art.animation.frames[index].duration_ms)
    };
    let tags = art.animation.tags.iter();
    tags.map(|tag| tag.name.clone() + &String::from_iter(tag.frames.clone().map(frame))).collect()
}

#[test]
fn rows_and_columns_end_at_their_last_picture() {
    let rows = cells().animations(Animations::by_row(["idle", "", "die"]).frame_ms(8));
    assert_eq!(played(&load(&SHEET, rows).unwrap()), ["idle a8 b8 c8", "die f8"]);
    let columns = cells().animations(Animations::by_column(["down", "up"]).named("walk"));
    let art = load(&SHEET, columns).unwrap();
    assert_eq!(played(&art), ["walk_down a0 d0 f0", "walk_up b0 e0"]);
    assert_eq!(art.animation.frames.len(), 9);
}

#[test]
fn animations_may_share_cells_at_other_paces_and_go_both_ways() {
    let options = cells()
        .animations(Animations::by_column(["walk"]).frame_ms(5))
        .animations(Animations::by_column(["run"]).frames(1..3).frame_ms(2).once().ping_pong())
        .animations(Animations::by_column(["stand"]).frames(0..1).frame_ms(5).once())
        .animations(Animations::by_row(["", "spin"]).frames(0..3));
    let art = load(&SHEET, options).unwrap();
    assert_eq!(played(&art), ["walk a5 d5 f5", "run d2 f2", "stand a5", "spin d0 e0 .0"]);
    assert_eq!(Vec::from_iter(art.animation.tags.iter().map(|tag| tag.repeat)), [0, 2, 1, 0]);
    assert_eq!(art.animation.frames.len(), 9 + 2 + 3);
}

#[test]
fn a_margin_and_spacing_are_left_out_however_the_sheet_ends() {
    let options = || FileOptions::new().frame_size(Size::new(3, 1)).margin(1).spacing(2);
    for end in ["", "#", "##", "###"] {
        let row = format!("#abc##def{end}");
        let edge = "#".repeat(row.len());
        let art = load(&[&edge, &row, &edge], options()).unwrap();
        assert_eq!(frames(&art.clx), [image(&["abc"]), image(&["def"])], "{row}");
    }
    let art = load(&["####", "#ab#", "####"], FileOptions::new().margin(1)).unwrap();
    assert_eq!(frames(&art.clx), [image(&["ab"])]);
}

#[test]
fn a_key_is_a_colour_in_any_kind_of_picture() {
    let key = || FileOptions::new().key(Rgb::new(b'b', 0, 0));
    assert_eq!(frames(&load(&["ab."], key()).unwrap().clx), [image(&["a.."])]);
    let folder = Folder::new();
    let path = folder.write("a.png", Png::rgba(2, &[[b'b', 0, 0, 255], [9, 9, 9, 255]]).bytes());
    let art = Converter::new().options(key()).load(&[path]).unwrap();
    assert_eq!(crate::make::shown(&art), [None, Some(Rgb::new(9, 9, 9))]);
    assert!(!art.palette.unwrap().colors().contains(&Rgb::new(b'b', 0, 0)));
}

#[test]
fn options_that_do_not_fit_are_refused() {
    let row = || Animations::by_row(["a"]);
    for (options, cause) in [
        (cells().animations(Animations::by_column(["a"; 4])), "4 columns are named, and it has 3"),
        (cells().animations(row().frames(1..4)), "they have 0 to 2"),
        (cells().animations(row().frames(1..1)), "they have 0 to 2"),
        (FileOptions::new().animations(row()), "need a frame size"),
        (FileOptions::new().margin(2), "leaves nothing"),
        (FileOptions::new().frame_size(Size::new(2, 2)).spacing(2), "a spacing of 2"),
        (FileOptions::new().frame_size(Size::new(0, 1)), "does not divide"),
    ] {
        assert_says(load(&SHEET, options).unwrap_err(), &["a.png", cause]);
    }
}

#[test]
fn a_files_options_come_before_its_folders_and_those_before_the_rest() {
    let folder = Folder::new();
    for name in ["art/a.png", "art/cast/b.png", "art/cast/c.png"] {
        folder.write(name, Png::indexed(&["abcd"]).bytes());
    }
    let flags = ["c.png", "--frame-size 1x1 --animate 'rows=run frames=1-2 ms=70 once'"];
    let more = ["--for", "art/cast", "--frame-size 2x1 --key #620000"];
    let flags = Vec::from_iter(flags.into_iter().chain(more).map(std::path::Path::new));
    folder.run("convert art --out out --frame-size 4x1 --for", &flags);
    let shown = |name: &str| frames(&folder.clx(name));
    assert_eq!(shown("out/a.clx"), [image(&["abcd"])]);
    assert_eq!(shown("out/cast/b.clx"), [image(&["a."]), image(&["cd"])]);
    assert_eq!(shown("out/cast/c.clx"), ["a", ".", "c", "d"].map(|pixel| image(&[pixel])));
    let again = Converter::new().load(&[folder.path("out/cast/c.clx")]).unwrap();
    assert_eq!(played(&again), ["run .70 c70"]);

    let refused = |flags: &str| folder.refused(&format!("convert art --out out {flags}"));
    assert_says(refused("--for cast --margin=1"), &["cast", "is not an input"]);
    assert_says(refused("--for a.png --fast"), &["--for a.png", "--fast"]);
    assert_says(refused("--animate walk"), &["rows= or columns="]);
    assert_says(refused("--key pink"), &["six hexadecimal digits"]);
}

#[test]
fn a_files_animations_add_to_its_folders_and_replace_only_their_namesakes() {
    let folder = Folder::new();
    let path = folder.write("cast/a.png", Png::indexed(&SHEET).bytes());
    let (walk, idle) = (Animations::by_row(["left"]).named("walk"), Animations::by_row(["idle"]));
    let own = FileOptions::new()
        .animations(walk.clone().frame_ms(5))
        .animations(Animations::by_row(["", "hit"]));
    let converter = Converter::new()
        .options_of("a.png", own)
        .options_of(folder.path("cast"), cells().animations(idle).animations(walk));
    let art = converter.load(&[path]).unwrap();
    assert_eq!(played(&art), ["idle a0 b0 c0", "walk_left a5 b5 c5", "hit d0 e0"]);
}

#[test]
fn a_pivot_goes_to_every_frame_of_its_file() {
    let folder = Folder::new();
    for name in ["art/a.png", "art/b.png"] {
        folder.write(name, Png::indexed(&["abcd"]).bytes());
    }
    folder.run("convert art --out out --frame-size 2x1 --pivot -1,0 --for b.png --pivot=1,2", &[]);
    for (name, pivot) in [("out/a.clx", Point::new(-1, 0)), ("out/b.clx", Point::new(1, 2))] {
        let frames = Converter::new().load(&[folder.path(name)]).unwrap().animation.frames;
        assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.pivot)), [Some(pivot); 2]);
    }
    assert_says(folder.refused("convert art --out out --pivot 8"), &["as in 8,15"]);
}

#[test]
fn each_font_may_have_characters_of_its_own() {
    let folder = Folder::new();
    for name in ["art/a.bdf", "art/b.bdf"] {
        folder.write(name, include_bytes!("../fuzzed/font/two.bdf"));
    }
    folder.run("convert art --out out --chars-of é --for b.bdf --chars-of=A", &[]);
    let has = |name: &str| {
        let bytes = folder.read(name);
        ['A', 'é'].map(|letter| pocketblit::text::Font::parse(&bytes).unwrap().has(letter))
    };
    assert_eq!([has("out/a.font"), has("out/b.font")], [[false, true], [true, false]]);
}

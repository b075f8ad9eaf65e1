//! Layouts that do not fit their pictures, or that are saved in other ways.

use pocketblit::convert::Converter;
use pocketblit::{Rect, Size};
use serde_json::json;

use crate::make::{Folder, Png, assert_says, frames, image};

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_layout_for_another_size_is_refused() {
    let folder = Folder::with_fault("layout-for-another-size");
    for (input, at_fault) in [("t.json", "t.json"), ("t.png", "t.json"), ("own.png", "own.png")] {
        let refusal = folder.refused(&format!("convert {input} --out a.clx"));
        assert_says(refusal, &[at_fault, "is for 16x8", "is 32x16"]);
    }
    folder.run("convert own.png --frame-size 16x16 --out a.clx", &[]);
    assert_eq!(frames(&folder.clx("a.clx")).len(), 2);
}

#[test]
fn layouts_in_utf16_read_as_in_utf8() {
    let cut = |x| json!({"frame": {"x": x, "y": 0.0, "w": 1, "h": 1}});
    let export = json!({"frames": [cut(0), cut(1)]}).to_string();
    for (name, text) in [("a.json", &*export), ("a.yaml", "FrameSize: 1,1\r\n")] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let folder = Folder::new();
            folder.write(name, utf16(text, bytes));
            let art =
                Converter::new().load(&[folder.write("a.png", Png::indexed(&["ab"]).bytes())]);
            assert_eq!(frames(&art.unwrap().clx), [image(&["a"]), image(&["b"])], "{name}");
        }
    }
}

#[test]
fn openra_settings_that_leave_a_doubt_are_refused() {
    let folder = Folder::new();
    let png = folder.write("a.png", Png::indexed(&["ab"]).bytes());
    for (yaml, cause) in [
        ("FrameSize: 1,1\nFrameSize: 2,1", "twice, as `1,1` and as `2,1`"),
        ("Frame[0]: 0,0,1,1\nFrame[2]: 1,0,1,1", "Frame[1] is not one"),
        ("Frame[1]: 0,0,1,1", "Frame[0] is not one"),
    ] {
        folder.write("a.yaml", yaml);
        assert_says(Converter::new().load(&[&png]).unwrap_err(), &["a.yaml", cause]);
    }
}

#[test]
fn tags_that_an_export_does_not_settle_are_refused() {
    let folder = Folder::new();
    folder.write("a.png", Png::indexed(&["a"]).bytes());
    let refusal = |names: &str, tags: &[(&str, u8, u8)]| {
        let frame = |name| json!({"filename": name, "frame": {"w": 1, "h": 1}});
        let frames: Vec<_> = names.split('|').map(frame).collect();
        let tags: Vec<_> =
            tags.iter().map(|t| json!({"name": t.0, "from": t.1, "to": t.2})).collect();
        let export = json!({"frames": frames, "meta": {"frameTags": tags}});
        Converter::new().load(&[folder.write("a.json", export.to_string())]).unwrap_err()
    };
    let two_sprites = refusal("a 0.ase|a 1.ase|b 0.ase|b 1.ase", &[("walk", 0, 1)]);
    assert_says(two_sprites, &["`walk` is of `a` or of `b`"]);
    let range = refusal("h 0.ase|h 1.ase", &[("idle", 0, 2), ("run", 3, 4)]);
    assert_says(range, &["`run` starts at frame 3", "range of frames"]);
}

#[test]
fn the_parts_of_a_cut_frame_keep_its_duration_tags_and_slices() {
    let folder = Folder::new();
    let path = folder.write("a.aseprite", crate::aseprite::hero());
    let art = Converter::new().frame_size(Size::new(1, 1)).load(&[path]).unwrap();
    let durations: Vec<_> = art.animation.frames.iter().map(|frame| frame.duration_ms).collect();
    assert_eq!(durations, [10, 10, 10, 11, 11, 11]);
    assert_eq!(art.animation.tags[0].frames, 0..=5);
    let areas = [0, 1, 2, 3, 4].map(|frame| art.animation.slices[0].at(frame).map(|key| key.area));
    let area = |x, width| Some(Rect::new(x, 0, width, 1));
    assert_eq!(areas, [None, area(0, 2), area(-1, 2), area(0, 1), None]);
}

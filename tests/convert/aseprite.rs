//! Aseprite's own files, and the tags of its exports.

use std::io::Write;

use pocketblit::convert::{Art, Converter, load_picture};
use pocketblit::{Point, Rect, Rgb, Size};

use crate::common;
use crate::make::{Folder, Png, assert_says, frames, image, shown, words};

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const MULTIPLY: u16 = 1;

/// A frame or a chunk.
fn block(kind: u16, body: &[&[u8]]) -> Vec<u8> {
    let body = body.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn name(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Index `.` is transparent, and frame N shows for 10 + N ms.
fn file([width, height]: [u16; 2], depth: u16, flags: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xA5E0, frames.len() as u16, width, height, depth, flags]);
    bytes.resize(128, 0);
    bytes[28] = b'.';
    for (number, chunks) in (0..).zip(frames) {
        let head = words(&[chunks.len() as u16, 10 + number, 0, 0, 0]);
        bytes.extend(block(0xF1FA, &[&head, &chunks.concat()]));
    }
    bytes
}

/// Of 300 colours, though no index reaches past 255.
fn palette() -> Vec<u8> {
    let entries: Vec<_> = (0..300).flat_map(|index| [0, 0, index as u8, 0, 200, 255]).collect();
    block(0x2019, &[&longs(&[300, 0, 299, 0, 0]), &entries])
}

/// `kind` is 0 for pictures, 1 for a group and 2 for tiles.
fn layer(flags: u16, kind: u16, level: u16, mode: u16, opacity: u8) -> Vec<u8> {
    let fields = words(&[flags, kind, level, 0, 0, mode, opacity.into(), 0]);
    block(0x2004, &[&fields, &name("layer"), &longs(&[0])])
}

fn cel(layer: u16, x: i16, z_index: i16, kind: u16, content: &[&[u8]]) -> Vec<u8> {
    let (place, order) = (words(&[layer, x as u16, 0]), words(&[kind, z_index as u16]));
    block(0x2005, &[&place, &[255], &order, &[0; 5], &content.concat()])
}

fn row(layer: u16, x: i16, z_index: i16, indices: &str) -> Vec<u8> {
    cel(layer, x, z_index, 2, &[&words(&[indices.len() as u16, 1]), &packed(indices.as_bytes())])
}

/// Two frames, the second a link to the first, with a tag and a slice.
pub fn hero() -> Vec<u8> {
    let tag = [&words(&[1, 0, 0, 0, 0, 0, 1])[..], &[3, 2, 0], &[0; 10], &name("walk")];
    let keys = longs(&[0, 1, 0, 2, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0]);
    let slice = block(0x2022, &[&longs(&[2, 2, 0]), &name("feet"), &keys]);
    let first =
        [palette(), layer(VISIBLE, 0, 0, 0, 255), block(0x2018, &tag), slice, row(0, 1, 0, "ab")];
    file([3, 1], 8, 1, &[&first, &[cel(0, 1, 0, 1, &[&words(&[0])])]])
}

fn load(bytes: &[u8]) -> Art {
    Converter::new().load(&[Folder::new().write("a.ASE", bytes)]).unwrap()
}

#[test]
fn indices_links_durations_tags_and_pivots_are_kept() {
    let art = load(&hero());
    assert_eq!(frames(&art.clx), [image(&[".ab"]), image(&[".ab"])]);
    assert_eq!(art.palette.unwrap()[b'a'], Rgb::new(b'a', 0, 200));
    let info: Vec<_> = art.animation.frames.iter().map(|f| (f.duration_ms, f.pivot)).collect();
    assert_eq!(info, [(10, Some(Point::new(2, 0))), (11, Some(Point::ZERO))]);
    let tag = &art.animation.tags[0];
    assert_eq!(
        (&*tag.name, &tag.frames, tag.reverse, tag.ping_pong, tag.repeat),
        ("walk", &(0..=1), true, true, 2)
    );
    assert_eq!(art.animation.slices[0].at(1).unwrap().area, Rect::new(0, 0, 1, 1));
    assert_says(art.animation.to_json(), &["\"feet\"", "\"pivot\""]);
}

#[test]
fn hidden_layers_stay_hidden_and_z_indices_reorder_the_rest() {
    let chunks = [
        palette(),
        layer(VISIBLE | BACKGROUND, 0, 0, 0, 255),
        layer(VISIBLE, 0, 0, 0, 255),
        layer(VISIBLE, 0, 0, 0, 255),
        layer(VISIBLE | REFERENCE, 0, 0, 0, 255),
        layer(0, 1, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        row(0, 0, 0, "gggg."),
        row(1, -1, 1, "aa.a"),
        row(2, 0, 0, "bb"),
        row(3, 0, 0, "rrrrr"),
        row(5, 0, 0, "hhhhh"),
    ];
    let art = load(&file([5, 1], 8, 1, &[&chunks]));
    assert_eq!(frames(&art.clx)[0].pixels(), b"abag.".map(Some));
}

#[test]
fn tiles_are_flipped() {
    let [x, y, swap] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
    let tiles = packed(b"....abcd");
    let head = [longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 14], name("set")].concat();
    let tileset = block(0x2023, &[&head, &longs(&[tiles.len() as u32]), &tiles]);
    let cells = packed(&longs(&[1, 1 | x, 1 | y, 1 | x | swap, 0]));
    let map = [&words(&[5, 1, 32])[..], &longs(&[0x1FFF_FFFF, x, y, swap]), &[0; 10], &cells];
    let chunks = [palette(), tileset, layer(VISIBLE, 2, 0, 0, 255), cel(0, 0, 0, 3, &map)];
    let art = load(&file([10, 2], 8, 1, &[&chunks]));
    assert_eq!(frames(&art.clx), [image(&["abbacdca..", "cddcabdb.."])]);
}

#[test]
fn layers_and_groups_blend() {
    let pixel = |layer, rgba: [u8; 4]| cel(layer, 0, 0, 0, &[&words(&[1, 1]), &rgba]);
    let chunks = [
        layer(VISIBLE, 0, 0, 0, 255),
        layer(VISIBLE, 1, 0, MULTIPLY, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        pixel(0, [200, 100, 50, 255]),
        pixel(2, [255, 51, 0, 255]),
    ];
    // A group's own mode counts only if the header says so.
    for (flags, expected) in [(3, Rgb::new(200, 20, 0)), (1, Rgb::new(255, 51, 0))] {
        assert_eq!(shown(&load(&file([1, 1], 32, flags, &[&chunks]))), [Some(expected)]);
    }
    let half = [&chunks[0], &layer(VISIBLE, 0, 0, 0, 51), &chunks[3], &pixel(1, [0, 0, 0, 255])];
    let art = load(&file([1, 1], 32, 1, &[&half.map(Vec::clone)]));
    assert_eq!(shown(&art), [Some(Rgb::new(160, 80, 40))]);
}

#[test]
fn wide_pixels_keep_their_shape() {
    let mut bytes = hero();
    bytes[34..36].copy_from_slice(&[4, 2]);
    let art = load(&bytes);
    assert_eq!(frames(&art.clx)[0], image(&["..aabb"]));
    assert_eq!(art.animation.frames[0].pivot, Some(Point::new(4, 0)));
}

#[test]
fn a_blend_mode_of_the_future_is_refused() {
    let chunks = [palette(), layer(VISIBLE, 0, 0, 19, 255), row(0, 0, 0, "a")];
    let folder = Folder::new();
    let error = load_picture(folder.write("a.ase", file([1, 1], 8, 1, &[&chunks]))).unwrap_err();
    assert_says(error, &["`layer`", "blend mode"]);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let (folder, bytes) = (Folder::new(), hero());
    for length in (0..bytes.len()).step_by(7) {
        let error = Converter::new().load(&[folder.write("a.aseprite", &bytes[..length])]);
        assert!(!error.unwrap_err().to_string().contains("stopped its decoder"));
    }
}

#[test]
fn it_goes_wherever_a_png_does() {
    let folder = Folder::with_fault("palette-clobbered");
    folder.write("art/hero.aseprite", hero());
    folder.write("art/hero.png", Png::indexed(&["c"]).bytes());
    folder.run("convert art --out out", &[]);
    assert_eq!(frames(&folder.clx("out/hero.clx")), [image(&["c"])]);
    assert_eq!(frames(&folder.clx("out/hero.aseprite.clx")).len(), 2);
    assert_says(folder.run("info art/hero.aseprite", &[]), &["Aseprite", "walk", "feet"]);
    folder.run("bake cube.iqm --texture art/hero.aseprite --palette art/hero.aseprite", &[]);
    let cut = folder.run("convert art/hero.aseprite --frame-size 1x1 --out cut.clx", &[]);
    assert_says(cut, &["6 frames"]);
    assert_eq!(load_picture(folder.path("art/hero.aseprite")).unwrap().size(), Size::new(3, 1));
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn real_files_give_the_frames_that_aseprite_exported() {
    let folder = common::real_file("aseprite");
    for png in common::real_files("aseprite", "png", 8) {
        let stem = png.file_stem().unwrap().to_str().unwrap();
        let (source, frame) = match stem.rsplit_once("_0") {
            Some((source, number)) => (source, number.parse::<usize>().unwrap() - 1),
            None => (stem, 0),
        };
        let source = folder.join(format!("{source}.aseprite"));
        // Only the first frame can be had before its colours are cut down to 256.
        let picture = if frame == 0 {
            load_picture(source).unwrap()
        } else {
            let art = Converter::new().load(&[source]).unwrap();
            frames(&art.clx)[frame].map(|index| Some(art.palette.as_ref().unwrap()[index]))
        };
        assert!(picture == load_picture(&png).unwrap(), "{}", png.display());
    }
}

fn tags_of(art: &Art) -> String {
    let tags = art.animation.tags.iter().map(|tag| format!("{} {:?}", tag.name, tag.frames));
    tags.collect::<Vec<_>>().join(", ")
}

#[test]
fn tags_follow_frames_that_an_export_left_out() {
    let folder = Folder::with_fault("aseprite-tags");
    for (name, expected) in [
        ("ignore-empty.json", "idle 0..=1, die 2..=3"),
        ("shifted.json", "idle 0..=0, hit 1..=2"),
        ("onetag.json", "run 0..=1"),
    ] {
        assert_eq!(tags_of(&Converter::new().load(&[folder.path(name)]).unwrap()), expected);
    }
}

#[test]
fn tags_are_right_under_each_way_of_exporting() {
    let folder = Folder::new();
    folder.write("a.png", Png::indexed(&["a"]).bytes());
    let export = |names: &str, tags: &[(&str, u8, u8)]| {
        let area = serde_json::json!({"w": 1, "h": 1});
        let frames =
            names.split('|').map(|name| serde_json::json!({"filename": name, "frame": area}));
        let tags = tags.iter().map(|t| serde_json::json!({"name": t.0, "from": t.1, "to": t.2}));
        let (frames, tags): (Vec<_>, Vec<_>) = (frames.collect(), tags.collect());
        let json = serde_json::json!({"frames": frames, "meta": {"frameTags": tags}});
        tags_of(&Converter::new().load(&[folder.write("a.json", json.to_string())]).unwrap())
    };
    let two = [("idle", 0, 0), ("run 2", 2, 3)];
    for (names, expected) in [
        ("h #run 2 0.ase|h #run 2 1.ase", "run 2 0..=1"),
        ("h #idle.ase|h #run 2 0.ase|h #run 2 1.ase", "idle 0..=0, run 2 1..=2"),
        ("h (a) 0.ase|h (a) 2.ase|h (b) 3.ase", "idle 0..=0, run 2 1..=1, run 2 (b) 2..=2"),
        ("h 0.ase|h 1.ase|h 2.ase", "idle 0..=0, run 2 2..=2"),
        ("h_idle_0|h_run 2_0|h_run 2_1", "idle 0..=0, run 2 1..=2"),
        ("h_0.ase|h_1.ase|h_2.ase|h_3.ase", "idle 0..=0, run 2 2..=3"),
        ("0|2|3", "idle 0..=0, run 2 1..=2"),
        ("001|002|003|004", "idle 0..=0, run 2 2..=3"),
        ("idle|||", "idle 0..=0, run 2 2..=3"),
    ] {
        assert_eq!(export(names, &two), expected, "{names}");
    }
    let sprites = export("a 0.ase|a 1.ase|b 0.ase|b 1.ase", &[("x", 1, 1), ("y", 0, 1)]);
    assert_eq!(sprites, "x 1..=1, y 2..=3");
}

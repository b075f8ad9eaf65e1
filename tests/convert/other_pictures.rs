//! GIF, BMP and JPEG, and HEX and ACT palettes.

use gif::DisposalMethod::{Background, Keep, Previous};
use pocketblit::Rgb;
use pocketblit::convert::{Converter, load_palette, load_picture};
use pocketblit::format::parse_palette;

use crate::make::{Folder, assert_says, frames, image, shown, words};

#[test]
fn a_gif_gives_each_frame_as_a_viewer_shows_it() {
    let colors: Vec<_> = (0..128).flat_map(|index| [index, 0, 200]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), 4, 1, &colors).unwrap();
    let parts = [(0, "aaaa", Keep), (1, "b.", Previous), (2, "cc", Background), (0, "d", Keep)];
    for (delay, (left, indices, dispose)) in (0..).zip(parts) {
        let width = indices.len() as u16;
        let frame = gif::Frame::from_indexed_pixels(width, 1, indices.as_bytes(), Some(b'.'));
        encoder.write_frame(&gif::Frame { left, dispose, delay, ..frame }).unwrap();
    }
    let (folder, bytes) = (Folder::new(), encoder.into_inner().unwrap());
    let art = Converter::new().load(&[folder.write("a.gif", &bytes)]).unwrap();
    assert_eq!(frames(&art.clx), ["aaaa", "abaa", "aacc", "da.."].map(|row| image(&[row])));
    let durations: Vec<_> = art.animation.frames.iter().map(|frame| frame.duration_ms).collect();
    assert_eq!(durations, [100, 10, 20, 30]);
    let cut = Converter::new().load(&[folder.write("a.gif", &bytes[..bytes.len() - 6])]);
    assert_says(cut.unwrap_err(), &["a.gif", "cut short"]);
}

#[test]
fn frames_with_colour_tables_of_their_own_share_one_palette() {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[]).unwrap();
    for (width, color) in [(2, [200, 0, 0]), (1, [0, 200, 0])] {
        let frame = gif::Frame::from_palette_pixels(width, 1, vec![0; width.into()], color, None);
        encoder.write_frame(&frame).unwrap();
    }
    let folder = Folder::new();
    let path = folder.write("a.gif", encoder.into_inner().unwrap());
    let art = Converter::new().load(&[path]).unwrap();
    let second = frames(&art.clx)[1].map(|index| Some(art.palette.as_ref().unwrap()[index]));
    assert_eq!(second.pixels(), [Rgb::new(0, 200, 0), Rgb::new(200, 0, 0)].map(Some));
}

#[test]
fn an_indexed_bmp_keeps_its_indices() {
    let head = words(&[0x4D42, 0, 0, 0, 0, 66, 0, 40, 0, 2, 0, 2, 0, 1, 4, 0, 0, 8, 0]);
    let table = [[9, 0, 0, 0], [0, 0, 200, 0], [0, 0, 200, 0]].concat();
    let rows = vec![0x01, 0, 0, 0, 0x21, 0, 0, 0];
    let bytes = [head, words(&[0, 0, 0, 0, 3, 0, 0, 0]), table, rows].concat();
    let folder = Folder::new();
    let art = Converter::new().load(&[folder.write("a.bmp", &bytes)]).unwrap();
    assert_eq!(frames(&art.clx)[0].pixels(), [2, 1, 0, 1].map(Some));
    assert_eq!(shown(&art)[1..3], [Rgb::new(200, 0, 0), Rgb::new(0, 0, 9)].map(Some));
    assert_says(load_picture(folder.write("a.bmp", &bytes[..68])).unwrap_err(), &["cut short"]);
}

#[test]
fn every_format_shows_the_same_picture() {
    let folder = Folder::with_fault("formats-refused");
    let expected = load_picture(folder.path("t.png")).unwrap();
    for name in ["t.gif", "t.bmp"] {
        assert_eq!(load_picture(folder.path(name)).unwrap(), expected, "{name}");
    }
    let jpeg = load_picture(folder.path("t.jpg")).unwrap();
    assert_eq!(jpeg.size(), expected.size());
    let [near, exact] = [jpeg, expected].map(|picture| picture.pixels()[0].unwrap());
    assert!(near.r.abs_diff(exact.r).max(near.b.abs_diff(exact.b)) < 16, "{near:?} {exact:?}");
    let bytes = folder.read("t.jpg");
    folder.write("cut.jpg", &bytes[..bytes.len() / 2]);
    assert_says(folder.refused("convert cut.jpg --out a.clx"), &["cut.jpg", "cut short"]);
}

#[test]
fn hex_and_act_palettes_hold_only_their_own_colours() {
    let folder = Folder::with_fault("formats-refused");
    for name in ["p.hex", "p.act"] {
        assert_eq!(load_palette(folder.path(name)).unwrap()[0], Rgb::new(255, 0, 0));
        folder.run(&format!("convert t.png --remap --palette {name} --out a.clx"), &[]);
        assert!(frames(&folder.clx("a.clx"))[0].pixels().iter().flatten().all(|&index| index < 2));
    }
    let saved = parse_palette("\u{FEFF}\r\n; mine\r\n#FF8000\r\n\t0000ffff \r\n".as_bytes());
    assert_eq!(saved.unwrap().colors()[..2], [Rgb::new(255, 128, 0), Rgb::new(0, 0, 255)]);
    assert_says(parse_palette(b"ff0000\nff00\n").unwrap_err(), &["line 2", "`ff00`"]);
    // As long as a raw palette.
    assert_eq!(parse_palette(&b"102030\r\n".repeat(96)).unwrap()[95], Rgb::new(16, 32, 48));
    assert_eq!(load_palette(folder.write("dark.act", [9; 768])).unwrap()[0], Rgb::new(9, 9, 9));
}

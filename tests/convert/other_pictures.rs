//! GIF, APNG, BMP, TGA and JPEG, and HEX and ACT palettes.

use gif::DisposalMethod::{Background, Keep, Previous};
use pocketblit::convert::{Converter, Inputs, load_palette, load_picture, load_texture};
use pocketblit::format::parse_palette;
use pocketblit::{Point, Rgb, Size};

use crate::make::{Folder, Png, assert_says, frames, image, shown, words};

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

fn pixels_of(name: &str, bytes: &[u8]) -> Vec<Option<Rgb>> {
    load_picture(Folder::new().write(name, bytes)).unwrap().pixels().to_vec()
}

fn indices_of(name: &str, bytes: &[u8]) -> pocketblit::format::Image {
    frames(&Converter::new().load(&[Folder::new().write(name, bytes)]).unwrap().clx).remove(0)
}

#[test]
fn a_file_that_lacks_only_its_end_mark_shows_whole() {
    let folder = Folder::with_fault("formats-refused");
    for (name, end_bytes) in [("t.png", 12), ("t.gif", 1), ("t.jpg", 2)] {
        let bytes = folder.read(name);
        for lost in 1..=end_bytes {
            let art =
                Converter::new().load(&[folder.write("cut.png", &bytes[..bytes.len() - lost])]);
            assert_eq!(shown(&art.unwrap()), pixels_of(name, &bytes), "{name} less {lost}");
        }
    }
}

#[test]
fn a_jpeg_that_lacks_pixels_is_refused() {
    let (folder, mut random, mut bytes) = (Folder::new(), fastrand::Rng::with_seed(1), Vec::new());
    let noise = image::RgbImage::from_fn(24, 24, |_, _| [random.u8(..); 3].into());
    image::codecs::jpeg::JpegEncoder::new(&mut bytes).encode_image(&noise).unwrap();
    for length in (20..bytes.len() - 2).rev().step_by(9) {
        let cut = load_picture(folder.write("a.jpg", &bytes[..length]));
        assert!(cut.is_err(), "{length} of {} bytes", bytes.len());
    }
}

#[test]
fn exif_turns_a_picture_upright() {
    let folder = Folder::with_fault("apng-and-exif");
    assert_eq!(load_picture(folder.path("exif6.jpg")).unwrap().size(), Size::new(16, 32));
    let upright = [
        "abc def", "cba fed", "fed cba", "def abc", "ad be cf", "da eb fc", "fc eb da", "cf be ad",
    ];
    for (orientation, rows) in (1..).zip(upright) {
        let little =
            [b"II*\0".to_vec(), words(&[8, 0, 1, 0x112, 3, 1, 0, orientation, 0])].concat();
        let big = [0x4D4D, 42, 0, 8, 1, 0x112, 3, 0, 1, orientation, 0].map(u16::to_be_bytes);
        for exif in [little, big.concat()] {
            let mut png = Png::indexed(&["abc", "def"]);
            png.chunks.push(("eXIf", exif));
            let expected = image(&rows.split(' ').collect::<Vec<_>>());
            assert_eq!(indices_of("a.png", &png.bytes()), expected, "{orientation}");
        }
    }
}

/// Four pixels wide. Each index shows as that much red, and `.` is transparent.
fn apng(has_cover: bool, parts: &[(u32, &str, png::BlendOp, png::DisposeOp)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette((0..=255).flat_map(|index| [index, 0, 0]).collect::<Vec<_>>());
    // `0` is a fifth opaque.
    encoder.set_trns([vec![255; b'.'.into()], vec![0, 255, 51]].concat());
    encoder.set_animated(parts.len() as u32, 0).unwrap();
    encoder.set_sep_def_img(has_cover).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if has_cover {
        writer.write_image_data(b"zzzz").unwrap();
    }
    for (delay, &(left, indices, blend, dispose)) in (0..).zip(parts) {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(indices.len() as u32, 1).unwrap();
        writer.set_frame_position(left, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.set_frame_delay(delay, 30).unwrap();
        writer.write_image_data(indices.as_bytes()).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

#[test]
fn an_apng_gives_each_frame_as_a_viewer_shows_it() {
    use png::BlendOp::{Over, Source};
    use png::DisposeOp::{Background, None as Stay, Previous};
    let folder = Folder::with_fault("apng-and-exif");
    let load = |bytes| Converter::new().load(&[folder.write("a.png", bytes)]).unwrap();
    assert_eq!(frames(&load(folder.read("apng.png")).clx).len(), 3);
    let parts = [
        (0, "aaaa", Source, Stay),
        (1, "b.", Over, Previous),
        (2, "c.", Source, Background),
        (0, "d", Over, Stay),
    ];
    for has_cover in [false, true] {
        let art = load(apng(has_cover, &parts));
        assert_eq!(frames(&art.clx), ["aaaa", "abaa", "aac.", "da.."].map(|row| image(&[row])));
        let durations: Vec<_> = art.animation.frames.iter().map(|it| it.duration_ms).collect();
        assert_eq!(durations, [100, 33, 67, 100]);
    }
    let mixed = load(apng(false, &[(0, "bbbb", Source, Stay), (0, "0", Over, Stay)]));
    assert_eq!(shown(&mixed)[4], Some(Rgb::new(88, 0, 0)));
}

/// `extra` follows the first 40 bytes of a header of `header` bytes.
fn bmp(header: u16, size: [i16; 2], bits: u16, coding: u16, extra: &[u8], data: &[u8]) -> Vec<u8> {
    let (start, sign) = (54 + extra.len() as u16, (size[1] >> 15) as u16);
    let [width, height] = size.map(|side| side as u16);
    let head = [0x4D42, 0, 0, 0, 0, start, 0, header, 0, width, 0, height, sign, 1, bits, coding];
    [&words(&head), &[0; 22][..], extra, data].concat()
}

#[test]
fn a_bmp_has_opacity_only_where_a_mask_says_so_and_it_is_used() {
    let masks = [0xFF_0000u32, 0xFF00, 0xFF, 0xFF00_0000].map(u32::to_le_bytes).concat();
    let (first, second) = (Some(Rgb::new(3, 2, 1)), Some(Rgb::new(6, 5, 4)));
    let pixels = |header, coding, extra: &[u8], opacity| {
        pixels_of("a.bmp", &bmp(header, [2, 1], 32, coding, extra, &[1, 2, 3, opacity, 4, 5, 6, 0]))
    };
    assert_eq!(pixels(56, 3, &masks, 0), [first, second]);
    assert_eq!(pixels(56, 3, &masks, 255), [first, None]);
    assert_eq!(pixels(40, 6, &masks, 255), [first, None]);
    assert_eq!(pixels(40, 0, &[], 255), [first, second]);
}

#[test]
fn every_coding_of_bmp_is_read() {
    let (red, green) = (Some(Rgb::new(255, 0, 0)), Some(Rgb::new(0, 255, 0)));
    let rows = words(&[0x7C00, 0, 0x03E0]);
    assert_eq!(pixels_of("a.bmp", &bmp(40, [1, 2], 16, 0, &[], &rows)), [green, red]);
    assert_eq!(pixels_of("a.bmp", &bmp(40, [1, -2], 16, 0, &[], &rows)), [red, green]);
    let masks = words(&[0xF800, 0, 0x07E0, 0, 0x001F, 0]);
    assert_eq!(pixels_of("a.bmp", &bmp(40, [1, 1], 16, 3, &masks, &words(&[0x07E0]))), [green]);
    let core = words(&[0x4D42, 0, 0, 0, 0, 32, 0, 12, 0, 2, 1, 1, 1]);
    let core = [&core[..], &[0, 0, 255, 0, 255, 0], &[0x80, 0, 0, 0]].concat();
    assert_eq!(pixels_of("a.bmp", &core), [green, red]);

    let table: Vec<_> = (0..16).flat_map(|index| [index, 0, 0, 0]).collect();
    let runs = [2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 0, 2, 9, 0, 1];
    let indices = indices_of("a.bmp", &bmp(40, [5, 2], 8, 1, &table, &runs));
    assert_eq!(indices.pixels(), [0, 0, 0, 9, 9, 7, 7, 1, 2, 3].map(Some));
    let indices = indices_of("a.bmp", &bmp(40, [6, 1], 4, 2, &table, &[3, 0x12, 0, 3, 0x45, 0x60]));
    assert_eq!(indices.pixels(), [1, 2, 1, 4, 5, 6].map(Some));
    let folder = Folder::new();
    let refusal = |bytes| load_picture(folder.write("a.bmp", bytes)).unwrap_err();
    assert_says(refusal(bmp(40, [5, 2], 8, 1, &table, &runs[..12])), &["cut short"]);
    assert_says(refusal(bmp(40, [1, 1], 0, 5, &[], &[0])), &["compression 5"]);
}

/// Two pixels by two. A colour map has 32 bits an entry, and starts at index `a`.
fn tga(kind: u8, bits: u8, flags: u8, map: &[u8], data: &[u8]) -> Vec<u8> {
    let start = [2, (!map.is_empty()).into(), kind, b'a', 0, map.len() as u8 / 4, 0, 32];
    [&start[..], &words(&[0, 0, 2, 2]), &[bits, flags], b"id", map, data].concat()
}

#[test]
fn a_tga_is_read_from_any_corner_packed_or_not() {
    let map = [[0, 0, 1, 255], [0, 0, 2, 255], [0, 0, 3, 255], [0, 0, 4, 0]].concat();
    for (flags, rows) in [(0, ["c.", "ab"]), (16, [".c", "ba"]), (32, ["ab", "c."])] {
        assert_eq!(indices_of("a.TGA", &tga(1, 8, flags, &map, b"abcd")), image(&rows));
    }
    let packed = tga(9, 8, 32, &map, b"\x82b\0c");
    assert_eq!(indices_of("a.tga", &packed), image(&["bb", "bc"]));
    assert_eq!(pixels_of("a.tga", &packed)[3], Some(Rgb::new(3, 0, 0)));
    assert_eq!(pixels_of("a.tga", &tga(11, 8, 0, &[], &[0x83, 9]))[0], Some(Rgb::new(9, 9, 9)));
    let folder = Folder::new();
    let cut = load_picture(folder.write("a.tga", &packed[..packed.len() - 1]));
    assert_says(cut.unwrap_err(), &["cut short"]);
}

#[test]
fn a_tga_has_the_opacity_that_it_declares_or_uses() {
    let pixel = |bits, flags, bytes: &[u8], attributes: Option<u8>| {
        let mut file = tga(10, bits, flags, &[], &[&[0x83], bytes].concat());
        if let Some(attributes) = attributes {
            let footer = words(&[file.len() as u16, 0, 0, 0]);
            file.extend([&[0; 494][..], &[attributes], &footer, b"TRUEVISION-XFILE.\0"].concat());
        }
        pixels_of("a.tga", &file)[0]
    };
    let red = Some(Rgb::new(255, 0, 0));
    assert_eq!(pixel(24, 0, &[0, 0, 255], None), red);
    assert_eq!(pixel(32, 0, &[0, 0, 255, 0], None), red);
    assert_eq!(pixel(32, 8, &[0, 0, 255, 0], None), None);
    assert_eq!(pixel(32, 8, &[0, 0, 255, 0], Some(2)), red);
    assert_eq!(pixel(32, 8, &[0, 0, 250, 250], Some(4)), red);
    assert_eq!(pixel(16, 0, &[0, 0x7C], None), red);
    assert_eq!(pixel(16, 1, &[0, 0x7C], None), None);
}

#[test]
fn damaged_pictures_never_stop_a_decoder() {
    let (folder, mut random) = (Folder::with_fault("apng-and-exif"), fastrand::Rng::with_seed(2));
    let table = [9; 64];
    let files = [
        bmp(40, [5, 2], 4, 2, &table, &[2, 7, 0, 3, 1, 2, 0, 0, 0, 2, 3, 0, 2, 9, 0, 1]),
        bmp(56, [2, 1], 32, 3, &table[..16], &table),
        tga(9, 8, 32, &table[..16], b"\x82b\0c"),
        tga(2, 16, 1, &[], &table),
        crate::aseprite::hero(),
    ];
    for _ in 0..1000 {
        let mut bytes = random.choice(&files).unwrap().clone();
        let at = random.usize(..bytes.len().min(330));
        bytes[at] ^= 1 << random.u8(..8);
        if let Err(error) = load_picture(folder.write("a.png", &bytes)) {
            assert!(!error.to_string().contains("stopped its decoder"), "{bytes:?}");
        }
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let folder = Folder::new();
    let refusal = |bytes: &[u8]| load_picture(folder.write("a.png", bytes)).unwrap_err();
    assert_says(refusal(b"RIFF\0\0\0\0WEBPVP8L"), &["a.png", "WebP"]);
    let mut pcx = crate::make::pcx(&["a"], 0);
    pcx[65] = 4;
    assert_says(refusal(&pcx), &["PCX", "opacity"]);
}

#[test]
fn a_texture_keeps_hidden_colours_and_is_scaled_to_powers_of_two() {
    let folder = Folder::new();
    let texture = |width, pixels: &[[u8; 4]]| {
        load_texture(folder.write("a.png", Png::rgba(width, pixels).bytes()), &Inputs::new())
            .unwrap()
    };
    let small = texture(3, &[[0, 9, 0, 0], [80, 9, 0, 0], [160, 9, 0, 255]]);
    assert_eq!(small.pixels(), [0, 50, 110, 160].map(|r| Some(Rgb::new(r, 9, 0))));
    let stripes = texture(512, &[[0, 0, 0, 255], [200, 0, 0, 255]].repeat(256));
    assert_eq!(stripes.size(), Size::new(256, 1));
    assert_eq!(stripes.get(Point::new(9, 0)), Some(Rgb::new(100, 0, 0)));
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

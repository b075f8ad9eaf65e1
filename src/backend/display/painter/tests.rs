use std::vec;
use std::vec::Vec;

use super::*;
use crate::backend::display::colors::Colors;
use crate::{Palette, Point};

/// The bytes of a buffer of `shape` once `frame` has been painted on it, `band` rows at a time.
fn painted(
    frame: Surface<&[u8]>,
    palette: &Palette,
    shape: Shape,
    turns: u8,
    band: u16,
) -> Vec<u8> {
    let mut words = vec![0xEEEE_EEEE_u32; shape.length().div_ceil(4)];
    let buffer = &mut cast_slice_mut(&mut words)[..shape.length()];
    let (mut colors, size) = (Colors::new(), frame.size());
    colors.set(palette);
    colors.prepare(shape.format);
    let painter = Painter::new(size, false, shape, turns);
    for top in (0..size.height).step_by(band.into()) {
        let rows = frame.region(Rect::new(0, top.into(), size.width, band));
        painter.paint(top, rows, colors.table(), buffer);
    }
    buffer.to_vec()
}

/// The same, worked out one pixel at a time.
fn model(frame: Surface<&[u8]>, palette: &Palette, shape: Shape, turns: u8) -> Vec<u8> {
    let panel = layout::turned(shape.size, turns);
    let Rect { at, size } = layout::picture(frame.size(), panel, false);
    let (bytes, mut buffer) = (usize::from(shape.format.bytes), vec![0xEE; shape.length()]);
    // The pixel under the middle, or the earlier of two.
    let source = |place: i32, from: u16, to: u16| {
        ((2 * place + 1) * i32::from(from) - 1) / (2 * i32::from(to))
    };
    for y in 0..size.height.into() {
        for x in 0..size.width.into() {
            let Size { width, height } = frame.size();
            let index =
                frame[Point::new(source(x, width, size.width), source(y, height, size.height))];
            let pixel = if bytes == 1 { index.into() } else { shape.format.encode(palette[index]) };
            let (mut place, mut room) = (at + Point::new(x, y), panel);
            for _ in 0..turns {
                place = Point::new(i32::from(room.height) - 1 - place.y, place.x);
                room = layout::turned(room, 1);
            }
            let start = place.y as usize * shape.pitch + place.x as usize * bytes;
            buffer[start..start + bytes].copy_from_slice(&pixel.to_le_bytes()[..bytes]);
        }
    }
    buffer
}

#[test]
fn every_format_layout_turn_pitch_and_band_matches_the_model() {
    let mut random = fastrand::Rng::with_seed(1);
    let palette = Palette::from_bytes(&core::array::from_fn(|_| random.u8(..)));
    let formats = [Format::C8, Format::RGB565, Format::packed(3, [8, 8, 8]), Format::XRGB8888];
    let mut cases = vec![
        [(320, 24), (320, 480)],
        [(64, 8), (64, 8)],
        [(68, 9), (76, 9)],
        [(701, 3), (1500, 7)],
        [(330, 3), (660, 7)],
        [(80, 50), (40, 20)],
        [(1, 1), (330, 330)],
    ];
    let mut size = |most| (random.u16(1..most), random.u16(1..most));
    cases.extend((0..40).map(|_| [size(40), size(70)]));
    for case in cases {
        let [size, panel] = case.map(|(width, height)| Size::new(width, height));
        let pixels: Vec<_> = (0..size.area()).map(|_| random.u8(..)).collect();
        let frame = Surface::wrap(&pixels[..], size, size.width.into()).unwrap();
        for format in formats {
            for (padding, turns) in [(0, 0), (3, 0), (0, random.u8(1..4)), (3, random.u8(1..4))] {
                let mut shape = Shape::packed(layout::turned(panel, turns), format);
                shape.pitch += padding;
                let found = painted(frame, &palette, shape, turns, random.u16(1..30));
                let expected = model(frame, &palette, shape, turns);
                assert!(found == expected, "{size} on {shape:?}, turned {turns} times");
            }
        }
    }
}

#[test]
fn three_quarter_turns_take_the_top_right_corner_to_the_top_left() {
    let frame = Surface::wrap(&b"abcdef"[..], Size::new(3, 2), 3).unwrap();
    let shape = Shape::packed(Size::new(2, 3), Format::C8);
    assert_eq!(painted(frame, &Palette::default(), shape, 3, 1), b"cfbead");
    assert_eq!(painted(frame, &Palette::default(), shape, 1, 1), b"daebfc");
}

#[test]
fn all_four_edges_of_a_frame_show_on_a_smaller_screen() {
    let is_edge = |at: usize| [0, 319].contains(&(at % 320)) || [0, 239].contains(&(at / 320));
    let pixels: Vec<_> = (0..320 * 240).map(|at| u8::from(is_edge(at))).collect();
    let frame = Surface::wrap(&pixels[..], Size::new(320, 240), 320).unwrap();
    for (height, picture) in [(160, [216, 160]), (240, [240, 180])] {
        let shape = Shape::packed(Size::new(240, height), Format::C8);
        let shown = painted(frame, &Palette::default(), shape, 0, 24);
        let edge = shown.iter().filter(|&&index| index == 1).count();
        assert_eq!(edge, 2 * (picture[0] + picture[1]) - 4);
    }
}

//! Frames that have a row table: their bytes, their check, and the jobs that draw them.

use fastrand::Rng;
use pocketblit::text::{Font, TextStyle};
use pocketblit::{Bands, Bitmap, Clx, ClxBuf, DrawList, Flip, Ink, Point, Rect, Size};

use crate::bands::Art;
use crate::common::{Pixels, assert_picture, blank, clx, clx_list};
use crate::model::{inside, is_outline, pixel, random_frame, random_pixels, relative};

/// Where the only frame of a list starts.
const FRAME: usize = 12;

/// With a blank row above, between and below, and a row of two spans.
fn ragged() -> Pixels {
    let rows = [[0, 0, 0, 0, 0], [0, 7, 0, 8, 9], [0; 5], [0, 0, 5, 6, 0], [0; 5]];
    let mut rows = rows.map(|row| row.map(|color| (color > 0).then_some(color)).to_vec()).to_vec();
    rows.iter_mut().for_each(|row| row.push(None));
    rows
}

/// The fast form of `frame` and of a noisy one after it, which leaves the file room to spare.
fn with_room(frame: Pixels) -> ClxBuf {
    let noise = (0..20).map(|y| (0..30).map(|x| Some(x * 7 + y)).collect()).collect();
    ClxBuf::new(&clx(&[frame, noise])).unwrap()
}

fn first_frame(file: &[u8]) -> &[u8] {
    let offset = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    &file[offset(4)..offset(8)]
}

#[test]
fn a_row_table_has_these_bytes() {
    let fast = with_room(ragged());
    let expected: [&[u8]; 9] = [
        &[22, 0, 6, 0, 5, 0],
        b"PBr1",
        &[1, 3, 1, 5],
        &[8, 0, 11, 0, 12, 0, 18, 0],
        &[6],
        &[2, 0xFE, 5, 6, 2],
        &[1, 0, 5],
        &[1, 0xFF, 7, 1, 0xFE, 8, 9],
        &[7],
    ];
    assert_eq!(first_frame(fast.as_bytes()), expected.concat());
}

/// DevilutionX would start another row there, and read past the frame.
#[test]
fn no_frame_ends_with_a_skip_of_nothing() {
    let fast = with_room(vec![vec![None, Some(5)]]);
    assert!(first_frame(fast.as_bytes()).ends_with(&[1, 0xFF, 5]));
}

#[test]
fn a_flat_tile_takes_the_room_that_its_file_has_to_spare() {
    let flat = vec![vec![Some(3); 16]; 16];
    let mut frame = crate::common::frame_header(&flat, 6);
    frame.extend([0xBF - 16, 3].repeat(16));
    let noisy = first_frame(with_room(ragged()).as_bytes()).to_vec();
    let tag = |frames: &[Vec<u8>]| {
        first_frame(ClxBuf::new(&clx_list(frames)).unwrap().as_bytes())[6..10].to_vec()
    };
    assert_ne!(tag(&[frame.clone()]), b"PBo1");
    assert_eq!(tag(&[vec![frame], vec![noisy; 8]].concat()), b"PBo1");
}

fn shown(size: Size, list: DrawList<'_>) -> Bitmap {
    let (mut screen, mut top) = (Bitmap::new(size), 0);
    list.finish(|band| {
        screen.canvas().copy(band, Point::new(0, top));
        top += i32::from(band.size().height);
    });
    screen
}

#[test]
fn an_altered_frame_is_refused_or_drawn_as_its_runs_say() {
    let file = clx_list(&[first_frame(with_room(ragged()).as_bytes()).to_vec()]);
    let (size, mut accepted) = (Size::new(8, 8), 0);
    let mut bands = Bands::new(size).with_band_height(1);
    for (at, value) in (FRAME..file.len()).flat_map(|at| (0..=255).map(move |value| (at, value))) {
        let mut file = file.clone();
        file[at] = value;
        let Ok(clx) = Clx::new(&file) else { continue };
        let (mut list, mut expected) = (bands.list(), Bitmap::new(size));
        list.draw(clx.sprite(0), Point::ZERO, Ink::PLAIN);
        clx.sprite(0).pixels().for_each(|(at, color)| expected[at] = color);
        assert!(shown(size, list).rows().eq(expected.rows()), "byte {at} as {value}");
        accepted += 1;
    }
    // Any colour will do, and so will any tag.
    assert!((9 * 256..9 * 256 + 50).contains(&accepted), "{accepted}");
}

#[test]
fn a_list_draws_each_job_as_the_model_does() {
    let art = Art::new(&mut Rng::with_seed(0));
    let (trn, size) = (&art.lights.trns()[0], Size::new(150, 50));
    let mut with_tables = 0;
    for case in 0..700 {
        let rng = &mut Rng::with_seed(case);
        let pixels = random_pixels(rng);
        let fast = ClxBuf::new(&clx_list(&[random_frame(&pixels, rng), spare_room()])).unwrap();
        with_tables += u32::from(first_frame(fast.as_bytes()).get(6..10) == Some(b"PBr1"));
        let sprite = fast.sprite(0);
        let Size { width, height } = sprite.size();
        let mut along = |length: u16, limit: i32| match rng.u8(..30) {
            0 => i32::MIN + rng.i32(0..130),
            1 => i32::MAX - rng.i32(0..130),
            2..16 => rng.i32(0..10),
            _ => rng.i32(-i32::from(length) - 2..limit + 2),
        };
        let at = Point::new(along(width, 150), along(height, 50));
        let cut = Rect::new(rng.i32(0..30), rng.i32(0..9), rng.u16(..150), rng.u16(..50));
        let clip = if rng.bool() { size.into() } else { cut };
        let (remaps, blends, mirrors, outlines) =
            (rng.bool(), rng.u8(..3) == 0, rng.u8(..3) == 0, rng.u8(..4) == 0);
        let ink = if remaps { Ink::remap(trn) } else { Ink::PLAIN };
        let ink = if blends { ink.and_blend(&art.blend) } else { ink };

        let mut bands = Bands::new(size).with_band_height(rng.u16(1..20));
        let mut list = bands.list();
        list.clear(200);
        match (outlines, mirrors) {
            (true, _) => list.clip(clip).outline(sprite, at, 9),
            (false, true) => list.clip(clip).draw_flipped(sprite, at, ink, Flip::Horizontal),
            (false, false) => list.clip(clip).draw(sprite, at, ink),
        }
        let model = |x: i64, y: i64| {
            let (x, y) = inside(clip, x, y).then(|| relative(x, y, at))?;
            if outlines {
                return is_outline(&pixels, x, y, false).then_some(9);
            }
            let color = pixel(&pixels, if mirrors { i64::from(width) - 1 - x } else { x }, y)?;
            let color = if remaps { trn[color] } else { color };
            Some(if blends { art.blend.mix(color, 200) } else { color })
        };
        for (y, row) in (0..).zip(shown(size, list).rows()) {
            assert!(
                (0..150).map(|x| model(x, y).unwrap_or(200)).eq(row.iter().copied()),
                "case {case}"
            );
        }
    }
    assert!(with_tables > 250, "only {with_tables} frames had a table");
}

/// A frame that cannot grow.
fn spare_room() -> Vec<u8> {
    [vec![255, 1, 0, 0, 0, 0], vec![0; 505]].concat()
}

#[test]
fn text_is_outlined_where_it_is_drawn() {
    let (mut screen, style) = (blank(3, 11), TextStyle::new(Font::builtin()).color(b'#'));
    screen.canvas().outline_text("!", Point::new(1, 0), &style.shadow(b's'), b'o');
    screen.canvas().text("!", Point::new(1, 0), &style);
    let picture = ["...", ".o.", "o#o", "o#o", "o#o", "o#o", "o#o", ".o.", "o#o", ".o.", "..."];
    assert_picture(&screen, &picture);

    let (mut boxed, area) = (blank(3, 11), Rect::new(1, 0, 1, 11));
    boxed.canvas().outline_text_box("!", area, &style, b'o');
    boxed.canvas().text_box("!", area, &style);
    assert_picture(&boxed, &picture);
}

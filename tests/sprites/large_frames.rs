//! Even columns, blended rows and kept rows, against the full frame that a canvas draws.

use std::ops::Range;

use fastrand::Rng;
use pocketblit::{Bands, Bitmap, Canvas, Clx, DrawList, Flip, Ink, Outline, Point, Rect, Size};

use crate::bands::{Art, on_canvas, on_list};

/// Each pair of columns of `full`, as `merge` makes one of it in that row.
fn halved(full: &Bitmap, merge: impl Fn(u16, u8, u8) -> u8) -> Vec<Vec<u8>> {
    let pair = |y, pair: &[u8]| pair.get(1).map_or(pair[0], |&odd| merge(y, pair[0], odd));
    (0..).zip(full.rows()).map(|(y, row)| row.chunks(2).map(|it| pair(y, it)).collect()).collect()
}

fn noise(size: Size, rng: &mut Rng) -> Bitmap {
    let pixels = (0..size.area()).map(|_| rng.u8(..)).collect();
    Bitmap::wrap(pixels, size, size.width.into()).unwrap()
}

/// Draws on noise of `size`, whose width is even, with all its columns and with half.
#[track_caller]
fn assert_even_columns(size: Size, case: u64, draw: impl Fn(&mut Canvas<'_>, &mut Rng)) {
    let mut full = noise(size, &mut Rng::with_seed(case));
    let half_size = Size { width: size.width / 2, ..size };
    let pixels = halved(&full, |_, even, _| even).concat().into();
    let mut half = Bitmap::wrap(pixels, half_size, half_size.width.into()).unwrap();
    draw(&mut full.canvas(), &mut Rng::with_seed(case));
    draw(&mut half.even_columns(), &mut Rng::with_seed(case));
    assert!(half.rows().eq(halved(&full, |_, even, _| even)), "case {case}");
}

#[test]
fn a_canvas_of_even_columns_has_those_of_the_full_frame() {
    let art = Art::new(&mut Rng::with_seed(0));
    let plain = Clx::new(&art.file).unwrap();
    for case in 0..400 {
        let rng = &mut Rng::with_seed(case);
        let size = match case % 40 {
            0 => Size::new(2 * rng.u16(500..1100), rng.u16(1..12)),
            _ => Size::new(2 * rng.u16(1..70), rng.u16(1..100)),
        };
        assert_even_columns(size, case, |canvas, rng| match case % 3 {
            0 => on_list(&mut DrawList::on(canvas), &art, plain, rng, size),
            _ => on_canvas(canvas, &art, plain, rng, size),
        });
    }
}

#[test]
fn every_ink_flip_and_outline_has_its_even_columns_in_any_region() {
    let art = Art::new(&mut Rng::with_seed(3));
    let files = [Clx::new(&art.file).unwrap(), art.fast.view()];
    let remap = art.lights.ink(0);
    let inks = [Ink::PLAIN, remap, Ink::blend(&art.blend), remap.and_blend(&art.blend)];
    let flips = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
    for case in 0..2000 {
        assert_even_columns(Size::new(160, 12), case, |canvas, rng| {
            let area = Rect::new(rng.i32(-2..4), rng.i32(-2..3), rng.u16(..250), rng.u16(8..20));
            let sprite = files[rng.usize(..2)].sprite(rng.u16(..Art::FRAMES));
            let (mut canvas, at) =
                (canvas.region(area), Point::new(rng.i32(-9..20), rng.i32(-9..9)));
            match rng.u8(..8) {
                0 => canvas.outline(sprite, at, 7),
                1 => canvas.outline(sprite, at, Outline::new(7).skip_zero()),
                _ => canvas.draw_flipped(sprite, at, inks[rng.usize(..4)], flips[rng.usize(..4)]),
            }
        });
    }
}

#[test]
fn only_stored_pixels_can_be_read() {
    let mut half = Bitmap::new(Size::new(3, 1));
    let mut canvas = half.even_columns();
    canvas.set_row(Point::ZERO, b"abcdef");
    let region = canvas.region(Rect::new(1, 0, 9, 1));
    assert_eq!(region.bounds(), Rect::new(0, 0, 5, 1));
    let pixels = [-1, 0, 1, 2, 3, 4, 5].map(|x| region.pixel(Point::new(x, 0)));
    assert_eq!(pixels, [None, None, Some(b'c'), None, Some(b'e'), None, None]);
    assert_eq!(region.row(0), Some(&b"ce"[..]));
}

fn ranges(rng: &mut Rng, height: u16) -> Vec<Range<u16>> {
    let count = rng.usize(..4);
    (0..count).map(|_| rng.u16(..height)).map(|top| top..top + 1 + top * 7 % 23).collect()
}

#[test]
fn a_list_shows_even_or_blended_columns_of_the_rows_that_are_not_kept() {
    let art = Art::new(&mut Rng::with_seed(0));
    let (plain, mut overflows) = (Clx::new(&art.file).unwrap(), 0);
    for case in 0..400 {
        let rng = &mut Rng::with_seed(case);
        let (size, is_even) = (Size::new(rng.u16(1..200), rng.u16(1..100)), case % 4 > 0);
        let capacity = if rng.u8(..4) > 0 { 1 << 16 } else { rng.usize(..250) };
        let bands = Bands::with_capacity(size, capacity);
        let bands = if rng.bool() { bands.with_band_height(rng.u16(..129)) } else { bands };
        let mut bands = if is_even { bands.with_even_columns() } else { bands };
        for _ in 0..2 {
            let (seed, mut full) = (rng.u64(..), Bitmap::new(size));
            on_canvas(&mut full.canvas(), &art, plain, &mut Rng::with_seed(seed), size);
            let (kept, blended) = (ranges(rng, size.height), ranges(rng, size.height));
            let has = |ranges: &[Range<u16>], y| ranges.iter().any(|rows| rows.contains(&y));
            let merge =
                |y, even, odd| if has(&blended, y) { art.blend.mix(odd, even) } else { even };
            let rows =
                if is_even { halved(&full, merge) } else { full.rows().map(Vec::from).collect() };
            assert_eq!(rows[0].len(), usize::from(bands.shown_size().width));

            let mut list = bands.list();
            kept.iter().for_each(|rows| list.keep_rows(rows.clone()));
            on_list(&mut list, &art, plain, &mut Rng::with_seed(seed), size);
            blended.iter().for_each(|rows| list.blend_columns(rows.clone(), &art.blend));
            overflows += u32::from(list.has_overflowed());
            let (mut shown, shows_all) = (Vec::new(), rng.u8(..4) == 0);
            if shows_all {
                list.finish(|band| {
                    band.rows().for_each(|row| shown.push((shown.len() as u16, row.to_vec())))
                });
            } else {
                list.finish_changed(|top, band| {
                    shown.extend((top..).zip(band.rows().map(Vec::from)))
                });
            }
            let expected = (0..).zip(rows).filter(|&(y, _)| shows_all || !has(&kept, y));
            assert!(shown.into_iter().eq(expected), "case {case}");
        }
    }
    assert!((50..400).contains(&overflows), "{overflows} of 800 lists overflowed");
}

#[test]
fn a_job_is_called_only_for_rows_that_it_touches_and_that_are_not_kept() {
    let size = Size::new(8, u16::MAX);
    for (height, top) in [(1, 65_000), (3, 4_097), (8, 470), (127, 65_400)] {
        let mut bands = Bands::with_capacity(size, 300_000).with_band_height(height);
        let (mut list, mut rows) = (bands.list(), Vec::new());
        list.keep_rows(300..472);
        list.paint(Rect::new(0, top, 1, 9), |canvas| {
            let Rect { at, size } = canvas.bounds();
            assert!(size.height > 0);
            rows.extend(at.y..at.y + i32::from(size.height));
        });
        list.paint(Rect::new(0, 300, 640, 172), |_| panic!("these rows are kept"));
        assert!(!list.has_overflowed());
        list.finish_changed(|_, _| ());
        assert!(rows.into_iter().eq(top.max(472)..top + 9), "bands of {height}");
    }
}

#[test]
fn lending_the_canvas_is_no_overflow() {
    let mut bands = Bands::with_capacity(Size::new(8, 8), 200);
    let mut list = bands.list();
    list.canvas();
    (0..99).for_each(|x| list.fill(Rect::new(x % 8, 0, 1, 1), 1));
    assert!(list.is_on_canvas() && !list.has_overflowed());
    let mut list = bands.list();
    (0..99).for_each(|x| list.fill(Rect::new(x % 8, 0, 1, 1), 1));
    assert!(list.has_overflowed());
}

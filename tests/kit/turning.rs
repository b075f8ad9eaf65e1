use fastrand::Rng;
use pocketblit::math::{Fixed, Vec2};
use pocketblit::turn::{Raster, RasterBuf, Turn};
use pocketblit::{Bitmap, ClxBuf, Flip, Ink, Point, Rect, Size};

use crate::common::{Pixels, assert_picture, blank, clx, pixels};
use crate::{BACKGROUND, Inks, SCREEN, cases, drawn, picture, point, points, real, reals};
use crate::{texel, texels_near, wild, wild_vector, within};

pub fn raster(picture: &Pixels) -> RasterBuf {
    RasterBuf::new(ClxBuf::new(&clx(std::slice::from_ref(picture))).unwrap().sprite(0))
}

#[test]
fn a_quarter_turn_goes_clockwise_about_the_centre() {
    let mut screen = blank(6, 6);
    let arrow = raster(&pixels(&["abcd", "e..f"]));
    screen.canvas().draw_turned(&arrow, Point::new(1, 2), Turn::by(90), Ink::PLAIN);
    assert_picture(&screen, &["......", "..ea..", "...b..", "...c..", "..fd..", "......"]);
}

#[test]
fn a_pivot_stays_still() {
    let mut screen = blank(7, 4);
    let turn = Turn::by(180).stretch(2, 1).about(Point::ZERO);
    screen.canvas().draw_turned(
        &raster(&pixels(&["ab", "c."])),
        Point::new(5, 3),
        turn,
        Ink::PLAIN,
    );
    assert_picture(&screen, &[".......", "...cc..", ".bbaa..", "......."]);
}

#[test]
fn a_centred_picture_has_its_pivot_at_the_point() {
    let (mut rng, raster) = (Rng::with_seed(6), &raster(&pixels(&["abcde", "f...g"])));
    let (at, spin) = (Point::new(9, 9), Turn::by(33).scale(3));
    for (turn, corner) in
        [(spin, Point::new(7, 8)), (spin.about(Point::new(5, 0)), Point::new(4, 9))]
    {
        let expected = drawn!(&mut rng, draw_turned(raster, corner, turn, Ink::PLAIN)).checksum();
        assert_eq!(
            drawn!(&mut rng, draw_centered(raster, at, turn, Ink::PLAIN)).checksum(),
            expected
        );
    }
}

#[test]
fn each_pixel_shows_the_texel_under_its_centre() {
    let (mut rng, inks) = (Rng::with_seed(1), Inks::new());
    let mut painted = 0;
    for case in cases(1200) {
        let picture = picture(&mut rng, 24);
        let (raster, at, (ink, inked)) = (raster(&picture), point(&mut rng), inks.get(case));
        let degrees = match case % 5 {
            0 => {
                Fixed::new(rng.i32(-8..8) * 45) + Fixed::from_bits(rng.i64(-9..9) << rng.u32(..28))
            }
            _ => within(&mut rng, 800),
        };
        let mut factor = || {
            let size = Fixed::ratio(rng.i32(50..400), if case % 7 == 0 { 10 } else { 100 });
            if rng.bool() { size } else { -size }
        };
        let (wide, high) = (factor(), factor());
        let (mut turn, mut pivot) =
            (Turn::by(degrees).stretch(wide, high), Vec2::from(raster.size()) / 2);
        if case % 3 == 0 {
            pivot = Vec2::new(within(&mut rng, 20), within(&mut rng, 20));
            turn = turn.about(pivot);
        }
        let raster = &raster;
        let screen = drawn!(&mut rng, draw_turned(raster, at, turn, ink));

        let ((sin, cos), pivot) = (real(degrees).to_radians().sin_cos(), reals(pivot));
        for p in points(SCREEN) {
            let x = f64::from(p.x) + 0.5 - f64::from(at.x) - pivot.0;
            let y = f64::from(p.y) + 0.5 - f64::from(at.y) - pivot.1;
            let u = pivot.0 + (x * cos + y * sin) / real(wide);
            let v = pivot.1 + (y * cos - x * sin) / real(high);
            let near = texels_near(|u, v| texel(&picture, u, v), (u, v), 1e-3);
            // Whole scales at quarter turns break ties their own way, which the next test holds.
            assert!(
                near.iter().any(|&texel| inked(texel, BACKGROUND) == screen[p]),
                "{turn:?} at {at:?}: {p:?}"
            );
            painted += usize::from(screen[p] != BACKGROUND);
        }
    }
    assert!(painted > 50 * cases(1200).len());
}

#[test]
fn quarter_turns_and_whole_scales_are_exact() {
    let mut rng = Rng::with_seed(2);
    for case in cases(300) {
        let mut picture = picture(&mut rng, 7);
        let (raster, quarters, scale) =
            (raster(&picture), rng.i32(-5..6), [1, 2, 3, 6, 7, 1100][case % 6]);
        let (size, at) = (raster.size(), Point::new(rng.i32(10..20), rng.i32(10..20)));
        for _ in 0..quarters.rem_euclid(4) {
            picture = (0..picture[0].len())
                .map(|x| picture.iter().rev().map(|row| row[x]).collect())
                .collect();
        }
        // A box that would start between two pixels starts at the first.
        let corner = |at: i32, before: u16, after: usize| {
            (2 * at + i32::from(before) - after as i32 * scale) >> 1
        };
        let corner = Point::new(
            corner(at.x, size.width, picture[0].len()),
            corner(at.y, size.height, picture.len()),
        );
        let far = if scale > 100 { corner + Point::new(scale - 9, scale - 9) } else { Point::ZERO };
        let (raster, turn) = (&raster, Turn::by(90 * quarters).scale(scale));
        let screen = drawn!(&mut rng, draw_turned(raster, at - far, turn, Ink::PLAIN));
        for p in points(SCREEN) {
            let Point { x, y } = p + far - corner;
            let expected = texel(&picture, x.div_euclid(scale).into(), y.div_euclid(scale).into());
            assert_eq!(screen[p], expected.unwrap_or(BACKGROUND), "{turn:?} of {size}: {p:?}");
        }
    }
}

#[test]
fn no_turn_and_half_a_turn_are_what_a_sprite_draws() {
    let (mut rng, inks) = (Rng::with_seed(3), Inks::new());
    for case in cases(200) {
        let art = ClxBuf::new(&clx(&[picture(&mut rng, 40)])).unwrap();
        let (sprite, at, ink) = (art.sprite(0), point(&mut rng), inks.get(case).0);
        let raster = &RasterBuf::new(sprite);
        let expected =
            |rng: &mut Rng, flip| drawn!(rng, draw_flipped(sprite, at, ink, flip)).checksum();
        assert_eq!(
            drawn!(&mut rng, draw_raster(raster, at, ink)).checksum(),
            expected(&mut rng, Flip::None)
        );
        for (turn, flip) in [
            (Turn::NONE, Flip::None),
            (Turn::by(180), Flip::Both),
            (Turn::NONE.scale(-1), Flip::Both),
            (Turn::by(-180).flip(Flip::Vertical), Flip::Horizontal),
        ] {
            let turned = drawn!(&mut rng, draw_turned(raster, at, turn, ink));
            assert_eq!(turned.checksum(), expected(&mut rng, flip), "{turn:?}");
        }
    }
}

#[test]
fn any_turn_at_all_draws_the_same_under_every_clip() {
    let mut rng = Rng::with_seed(4);
    for case in cases(2000) {
        let size = [(1, 1), (0, 3), (5, 9), (65535, 1), (2, 40000)][case % 5];
        let mut pixels = Bitmap::new(Size::new(size.0, size.1));
        pixels.canvas().fill(Rect::new(0, 0, 32768, 20000), 1);
        let (raster, at) = (Raster::of(pixels.view(), None), point(&mut rng));
        let turn = Turn::by(wild(&mut rng)).stretch(wild(&mut rng), wild(&mut rng));
        let turn = if rng.bool() { turn.about(wild_vector(&mut rng)) } else { turn };
        drawn!(&mut rng, draw_turned(raster, at, turn, Ink::PLAIN));
        let nothing = drawn!(&mut rng, draw_turned(raster, at, turn.scale(0), Ink::PLAIN));
        assert!(nothing.rows().flatten().all(|&pixel| pixel == BACKGROUND));
    }
}

#[test]
fn a_sprite_with_holes_and_every_colour_keeps_them_all() {
    let row = |y: u32| (0..17).map(|x| u8::try_from((y * 17 + x) * 3 % 272).ok()).collect();
    let art = ClxBuf::new(&clx(&[(0..16).map(row).collect()])).unwrap();
    let (mut rng, inks, sprite) = (Rng::with_seed(5), Inks::new(), art.sprite(0));
    assert!(Raster::unpack(sprite, [0; 543]).is_none());
    let raster = &Raster::unpack(sprite, [0; 544]).unwrap();
    for ink in (0..4).map(|number| inks.get(number).0) {
        let (at, part) = (Point::new(3, 4), Rect::new(0, 0, 9, 16));
        let expected = drawn!(&mut rng, draw_flipped(sprite, at, ink, Flip::Both)).checksum();
        assert_eq!(
            drawn!(&mut rng, draw_turned(raster, at, Turn::by(180), ink)).checksum(),
            expected
        );
        let expected = drawn!(&mut rng, draw_part(sprite, part, at, ink)).checksum();
        assert_eq!(
            drawn!(&mut rng, draw_raster(raster.view().part(part), at, ink)).checksum(),
            expected
        );
    }
}

#[test]
fn an_off_screen_bitmap_is_drawn_with_a_transparent_index() {
    let (mut badge, mut screen) = (Bitmap::new(Size::new(5, 3)), blank(6, 3));
    badge.canvas().stroke_rect(Rect::new(0, 0, 4, 3), b'#');
    screen.canvas().draw_raster(Raster::of(badge.view(), Some(0)), Point::new(1, 0), Ink::PLAIN);
    assert_picture(&screen, &[".####.", ".#..#.", ".####."]);
}

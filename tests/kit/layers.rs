use fastrand::Rng;
use pocketblit::math::{Fixed, Vec2};
use pocketblit::turn::{Beyond, Floor, Scanline};
use pocketblit::{Ink, Point, Rect};

use crate::turning::raster;
use crate::{BACKGROUND, Inks, SCREEN, cases, drawn, picture, points, real, reals, rect};
use crate::{texel, texels_near, wild, wild_vector, within};

#[test]
fn a_floor_shows_what_each_ray_from_the_eye_meets() {
    let (mut rng, inks) = (Rng::with_seed(1), Inks::new());
    for case in cases(600) {
        let mut picture = picture(&mut rng, 20);
        if case % 3 == 0 {
            picture.truncate(1 << picture.len().ilog2());
            picture.iter_mut().for_each(|row| row.truncate(1 << row.len().ilog2()));
        }
        let (width, height) = (picture[0].len() as f64, picture.len() as f64);
        let area = Rect::new(rng.i32(-9..9), rng.i32(-9..9), rng.u16(..60), rng.u16(..60));
        let eye = Vec2::new(within(&mut rng, 20), within(&mut rng, 20));
        let (degrees, above, focus) =
            (within(&mut rng, 400), within(&mut rng, 1) * 9, rng.u16(..40));
        let beyond = if rng.bool() { Beyond::Repeat } else { Beyond::Nothing };
        let floor = Floor::new(eye, degrees, above).focal_length(focus).beyond(beyond);
        let (raster, (ink, inked)) = (&raster(&picture), inks.get(case));
        let screen = drawn!(&mut rng, floor(raster, area, &floor, ink));

        let (sin, cos) = real(degrees).to_radians().sin_cos();
        let lookup = |u: f64, v: f64| match beyond {
            Beyond::Repeat => texel(&picture, u.rem_euclid(width), v.rem_euclid(height)),
            _ => texel(&picture, u, v),
        };
        for p in points(SCREEN) {
            let Point { x, y } = p - area.at;
            let distance = real(above) / (f64::from(y) + 0.5);
            let right = (f64::from(x) + 0.5 - f64::from(area.size.width) / 2.0) * distance;
            let ahead = f64::from(focus) * distance;
            let place =
                (real(eye.x) + ahead * cos - right * sin, real(eye.y) + ahead * sin + right * cos);
            let near = if area.contains(p) { texels_near(lookup, place, 1e-3) } else { [None; 4] };
            assert!(
                near.iter().any(|&texel| inked(texel, BACKGROUND) == screen[p]),
                "{floor:?} {area:?} {p:?}"
            );
        }
    }
}

#[test]
fn a_place_is_projected_where_the_floor_shows_it() {
    let (floor, area) = (Floor::new(Vec2::whole(100, 50), 90, 30), Rect::new(0, 40, 320, 200));
    let (at, scale) = floor.project(Vec2::whole(90, 130), area).unwrap();
    assert_eq!((at, scale), (Point::new(180, 100), Fixed::new(2)));
    assert_eq!(floor.project(Vec2::whole(90, 50), area), None);
    assert_eq!(reals(Vec2::from_angle(90)), (0.0, 1.0));
}

#[test]
fn any_layer_at_all_draws_the_same_under_every_clip() {
    let mut rng = Rng::with_seed(2);
    for case in cases(1000) {
        let (raster, area) = (&raster(&picture(&mut rng, 4)), rect(&mut rng));
        let [start, step, down] = [(); 3].map(|()| wild_vector(&mut rng));
        let beyond = [Beyond::Repeat, Beyond::Nothing][case % 2];
        let row = move |y: i32| Scanline { start: start + down * y, step };
        drawn!(&mut rng, affine_layer(raster, area, beyond, Ink::PLAIN, row));
        let floor = Floor::new(start, wild(&mut rng), wild(&mut rng)).beyond(beyond);
        drawn!(&mut rng, floor(raster, area, &floor, Ink::PLAIN));
    }
}

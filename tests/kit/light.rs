//! Recolouring and darkness, on random backgrounds.

use fastrand::Rng;
use pocketblit::palette::{LightRamp, Modifier, PaletteMut};
use pocketblit::{
    Bands, Bitmap, Canvas, ClxBuf, DrawList, Flip, Ink, Light, Palette, Point, Rect, Rgb, Size, Trn,
};

use crate::common::{assert_picture, blank, clx};
use crate::{Inks, cases, picture, point, points, rect};

/// Draws over noise on a canvas and in bands, with all columns and with the even ones, each under a
/// clip. Asserts that a pixel within the clip is what `model` makes of it, and that nothing allocates.
#[track_caller]
fn assert_recolored<'a>(
    rng: &mut Rng,
    size: Size,
    direct: impl Fn(&mut Canvas<'_>),
    listed: impl for<'list> Fn(&mut DrawList<'list>, &'list &'a ()),
    model: impl Fn(Point, u8) -> u8,
) {
    let mut noise = Bitmap::new(size);
    points(size).for_each(|at| noise[at] = rng.u8(..));
    let clip = match rng.bool() {
        true => size.into(),
        false => {
            Rect::new(rng.i32(-3..9), rng.i32(-3..9), rng.u16(..size.width + 9), rng.u16(..40))
        }
    };
    for (is_even, is_listed) in [(false, false), (false, true), (true, false), (true, true)] {
        let step = 1 + u16::from(is_even);
        let mut shown = Bitmap::new(Size { width: size.width.div_ceil(step), ..size });
        let mut bands = Bands::with_capacity(size, 4096);
        bands = if is_even { bands.with_even_columns() } else { bands };
        bands = bands.with_band_height(rng.u16(1..20));
        let counts = allocation_counter::measure(|| {
            if is_listed {
                let (mut list, mut top) = (bands.list(), 0);
                list.copy(noise.view(), Point::ZERO);
                listed(&mut list.clip(clip), &&());
                list.finish(|band| {
                    shown.canvas().copy(band, Point::new(0, top));
                    top += i32::from(band.size().height);
                });
            } else {
                let mut canvas = if is_even { shown.even_columns() } else { shown.canvas() };
                canvas.copy(noise.view(), Point::ZERO);
                direct(&mut canvas.clip(size.into()).clip(clip));
            }
        });
        assert_eq!(counts.count_total, 0);
        for stored in points(shown.size()) {
            let at = Point::new(stored.x * i32::from(step), stored.y);
            let expected = if clip.contains(at) { model(at, noise[at]) } else { noise[at] };
            assert_eq!(shown[stored], expected, "{at:?}, even {is_even}, listed {is_listed}");
        }
    }
}

macro_rules! assert_call {
    ($rng:expr, $size:expr, $name:ident $arguments:tt, $model:expr) => {
        assert_recolored($rng, $size, |it| it.$name $arguments, |it, _| it.$name $arguments, $model)
    };
}

const SMALL: Size = Size::new(45, 23);
/// Wider than what the loops take at once, even in even columns.
const WIDE: Size = Size::new(701, 5);

#[test]
fn remap_changes_each_pixel_of_its_area_once() {
    let (mut rng, trn) = (Rng::with_seed(1), &Inks::new().0);
    for _ in cases(200) {
        let area = rect(&mut rng);
        let model = |at, old| if area.contains(at) { trn[old] } else { old };
        assert_call!(&mut rng, SMALL, remap(area, trn), model);
    }
}

#[test]
fn remap_under_changes_what_the_sprite_would_cover() {
    let (mut rng, trn) = (Rng::with_seed(2), &Inks::new().0);
    let ones = Trn::from_fn(|_| 1);
    for case in cases(400) {
        let mut picture = picture(&mut rng, 40);
        picture.iter_mut().filter(|_| case % 5 == 0 || rng.bool()).for_each(|it| it.fill(Some(4)));
        let file = clx(&[picture]);
        let art = if rng.bool() { ClxBuf::new(&file) } else { ClxBuf::untouched(file) }.unwrap();
        let flip = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both][case % 4];
        let (sprite, corner, mut covered) = (art.sprite(0), point(&mut rng), Bitmap::new(SMALL));
        covered.canvas().draw_flipped(sprite, corner, Ink::remap(&ones), flip);
        let model = |at, old| if covered[at] == 1 { trn[old] } else { old };
        assert_call!(&mut rng, SMALL, remap_under(sprite, corner, trn, flip), model);
    }
}

/// The level of the pixel `at`, as docs/internals/light.md defines it.
fn level_at(at: Point, level: u8, lights: &[(Point, u16, u16)]) -> u8 {
    let steps = i128::from(level.min(15));
    let brightness = |&(center, radius, core): &(Point, u16, u16)| {
        let radius = i128::from(radius.min(Light::MAX_RADIUS));
        let (outer, inner) = (radius.pow(2), i128::from(core).min(radius).pow(2));
        let apart = |pixel: i32, center: i32| (i128::from(pixel | 1) - i128::from(center)).pow(2);
        match apart(at.x, center.x) + apart(at.y, center.y) {
            squared if squared < inner => 4 * steps,
            squared if squared >= outer => 0,
            squared => ((outer - squared) * (((4 * steps) << 26) / (outer - inner))) >> 26,
        }
    };
    let sum = lights.iter().map(brightness).sum::<i128>().min(4 * steps);
    let lit = (sum + [[0, 2], [3, 1]][(at.y & 1) as usize][(at.x & 1) as usize]) / 4;
    ((steps - lit) * i128::from(level)).checked_div(steps).unwrap_or(0) as u8
}

#[test]
fn darkness_gives_each_pixel_the_level_that_the_lights_leave() {
    let mut rng = Rng::with_seed(3);
    for case in cases(400) {
        let mut trns: Vec<_> = (0..rng.u8(..24)).map(|_| Trn::from_fn(|_| rng.u8(..))).collect();
        trns.extend(rng.bool().then(|| Trn::from_fn(|_| 7)));
        let (ramp, level) = (&LightRamp::from_trns(trns), rng.u8(..30));
        let size = if case % 4 == 0 { WIDE } else { SMALL };
        let area = if rng.bool() { size.into() } else { rect(&mut rng) };
        let count = if case % 10 == 0 { 40 } else { rng.usize(..4) };
        let mut light = |_| {
            let radius = if rng.u8(..30) == 0 { rng.u16(..6000) } else { rng.u16(..30) };
            let away = Point::new(rng.i32(0..=i32::from(size.width) - 45), 0);
            let away = away + Point::new(i32::from(radius) * rng.i32(-1..2) * 9 / 10, 0);
            (point(&mut rng) + away, radius, rng.u16(..radius + 3))
        };
        let given: Vec<_> = (0..count).map(&mut light).collect();
        let lights = given.iter().map(|&(at, radius, core)| Light::new(at, radius).core(core));
        let lights = &lights.collect::<Vec<_>>()[..];
        let darkest = level.min(ramp.trns().len() as u8);
        let model = |at, old| match level_at(at, darkest, &given) {
            level @ 1.. if area.contains(at) => ramp.trns()[usize::from(level) - 1][old],
            _ => old,
        };
        assert_call!(&mut rng, size, darken(area, ramp, level, lights), model);
    }
}

#[test]
fn a_light_is_round_and_dithered_and_moves_with_a_region() {
    let ramp = LightRamp::from_trns([b'+', b'#'].map(|it| Trn::from_fn(|_| it)).into());
    let mut screen = blank(16, 16);
    let (area, light) = (Rect::new(100, 50, 16, 16), Light::new(Point::new(108, 58), 8));
    screen.canvas().region(Rect::new(-100, -50, 200, 200)).darken(area, &ramp, 2, &[light]);
    assert_picture(
        &screen,
        &[
            "#######+#+######",
            "######+#+#######",
            "###++++.+.++#+##",
            "##+#++.+.++++###",
            "##+++.....+.++##",
            "##++........++##",
            "#++.........+.#+",
            "+#.+.........++#",
            "#++.........+.#+",
            "+#.+.........++#",
            "##+++.....+.++##",
            "##++........++##",
            "###++++.+.++#+##",
            "##+#++.+.++++###",
            "#######+#+######",
            "######+#+#######",
        ],
    );
}

#[test]
fn wide_panels_repeat_across_their_strips() {
    let (mut rng, inks) = (Rng::with_seed(4), Inks::new());
    for case in cases(60) {
        let mut picture = picture(&mut rng, if case % 5 == 0 { 400 } else { 12 });
        picture.truncate(3);
        picture.iter_mut().flatten().filter(|_| case % 3 == 0).for_each(|it| *it = it.or(Some(1)));
        let art = ClxBuf::new(&clx(std::slice::from_ref(&picture))).unwrap();
        let (sprite, (ink, inked)) = (art.sprite(0), inks.get(case));
        let model = |at: Point, old| {
            let row = &picture[at.y as usize % picture.len()];
            inked(row[at.x as usize % row.len()], old)
        };
        assert_call!(&mut rng, WIDE, nine_slice(sprite, Rect::default(), WIDE.into(), ink), model);
    }
}

#[test]
fn a_tint_leaves_out_the_kept_entries() {
    let mut palette = PaletteMut::new(&Palette::default());
    palette.apply_except(Modifier::Tint(Rgb::new(0, 0, 255), 255), 240..=255);
    let expected = [Rgb::new(0, 0, 239), Rgb::new(240, 240, 240), Rgb::WHITE];
    assert_eq!([239, 240, 255].map(|index| palette[index]), expected);
}

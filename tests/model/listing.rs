//! Models on a draw list.

use fastrand::Rng;
use pocketblit::model::*;
use pocketblit::palette::LightRamp;
use pocketblit::{Bands, Bitmap, DrawList, Palette, Point, Rect, Size, Surface, Trn};

use crate::writer::*;

const SIZE: Size = Size::new(75, 60);

fn figure(color: u8) -> Figure {
    let texels = [color, color + 1, color + 2, color + 3];
    let texture = Texture::new(Surface::wrap(&texels[..], Size::new(2, 2), 2).unwrap());
    let materials =
        vec![if color < 50 { Material::Color(color) } else { Material::Texture(texture) }];
    let trns = (1..=8).map(|level| Trn::from_fn(|index| index.wrapping_add(4 * level)));
    Figure::new(
        Iqm::arm().pose(),
        materials,
        LightRamp::from_trns(trns.collect()),
        Palette::default(),
    )
}

fn rect(rng: &mut Rng) -> Rect {
    Rect::new(rng.i32(-15..25), rng.i32(-15..20), rng.u16(20..80), rng.u16(20..70))
}

/// Draws the frame of `$seed` on a canvas or a list: pictures that share a stage, crowds that share
/// a pose, and fills between them.
macro_rules! draw {
    ($target:expr, $stage:expr, $figures:expr, $seed:expr) => {{
        let (rng, stage) = (&mut Rng::with_seed($seed), $stage);
        for step in 0..rng.u32(1..9) {
            let mut target = match rng.u8(..4) {
                0 => $target.clip(rect(rng)),
                1 => $target.region(rect(rng)),
                _ => $target.clip(SIZE.into()),
            };
            let figure: &mut Figure = &mut $figures[rng.u32(..2) as usize];
            let frame = figure.model().frame(Fixed::ratio(rng.i32(0..4), 2));
            figure.pose.set(frame);
            let (yaw, height) = (rng.i32(0..360), rng.u16(4..50));
            let shading = if rng.u8(..4) == 0 { Shading::Flat } else { Shading::Gouraud };
            let look = Look::new(&figure.materials, &figure.ramp).shading(shading);
            let offset = figure.pose.bounds().size() * Fixed::ratio(rng.i32(-3..3), 8);
            let placement = Transform::translation(offset) * Transform::yaw(yaw);
            match if step == 0 { 0 } else { rng.u8(..8) } {
                0 => {
                    stage.begin(&Camera::framing(&figure.pose.bounds(), 0, 20, height), rect(rng));
                    target.draw_model(stage, &mut figure.pose, &placement, look);
                }
                1 => target.fill(Rect { size: Size::new(30, 9), ..rect(rng) }, 255),
                2 => target.outline_model(stage, &mut figure.pose, &placement, look, 254),
                3 | 4 => {
                    let mut portrait = Portrait::new(frame, height).yaw(yaw).shading(shading);
                    portrait.outline = rng.bool().then_some(253);
                    target.draw_portrait(stage, figure, rect(rng), portrait);
                }
                _ => target.draw_model(stage, &mut figure.pose, &placement, look),
            }
        }
    }};
}

fn finish(list: DrawList<'_>) -> Bitmap {
    let (mut screen, mut top) = (Bitmap::new(SIZE), 0);
    list.finish(|rows| {
        screen.canvas().copy(rows, Point::new(0, top));
        top += i32::from(rows.size().height);
    });
    screen
}

#[test]
fn bands_of_any_height_give_the_canvas_its_pixels() {
    let (mut figures, mut stage) = ([figure(10), figure(100)], Stage::new(SIZE));
    let (mut shown, mut banded) = (0, 0);
    for (height, capacity) in [(1, 9000), (5, 9000), (101, 150), (23, 9000), (128, 19000)] {
        // One layer serves enough frames for its tags to start again.
        let mut bands = Bands::with_capacity(SIZE, capacity).with_band_height(height);
        for seed in (0..90).map(|frame| frame + 100 * u64::from(height)) {
            let mut expected = Bitmap::new(SIZE);
            let mut canvas = expected.canvas();
            draw!(canvas, &mut Stage::new(SIZE), figures, seed);
            let mut list = bands.list();
            draw!(list, &mut stage, figures, seed);
            if seed % 10 == 9 {
                // What a list that is never finished has painted must not show in a later one.
                continue;
            }
            banded += usize::from(!list.is_on_canvas());
            assert_eq!(finish(list).checksum(), expected.checksum(), "seed {seed}");
            shown += usize::from(expected.rows().flatten().any(|pixel| (1..200).contains(pixel)));
        }
    }
    assert!(shown > 300 && (300..400).contains(&banded), "{shown} {banded}");
}

#[test]
fn even_columns_are_those_of_the_full_frame() {
    let (mut figures, mut stage) = ([figure(10), figure(100)], Stage::new(SIZE));
    let mut bands = Bands::new(SIZE).with_even_columns().with_band_height(7);
    for seed in 0..150 {
        let (mut full, mut half) = (Bitmap::new(SIZE), Bitmap::new(bands.shown_size()));
        let (mut canvas, mut list) = (full.canvas(), bands.list());
        draw!(canvas, &mut stage, figures, seed);
        draw!(list, &mut stage, figures, seed);
        let mut canvas = half.even_columns();
        let mut canvas = canvas.clip(SIZE.into());
        draw!(canvas, &mut stage, figures, seed);
        let expected = || full.rows().flat_map(|row| row.iter().step_by(2));
        assert!(half.rows().flatten().eq(expected()), "canvas, seed {seed}");
        let (listed, width) = (finish(list), usize::from(half.size().width));
        assert!(listed.rows().flat_map(|row| &row[..width]).eq(expected()), "list, seed {seed}");
    }
}

#[test]
fn a_crowd_past_the_layers_tags_and_wrapped_memory_take_the_canvas() {
    let (mut figure, mut stage) = (figure(10), Stage::new(SIZE));
    let mut crowd = |list: &mut DrawList<'_>, count: i32| {
        for number in 0..count {
            let portrait = Portrait::new(Frame::BASE, 6).yaw(number);
            let area = Rect::new(number % 20 * 3, number / 20 * 3, 12, 12);
            list.draw_portrait(&mut stage, &mut figure, area, portrait);
        }
    };
    let mut owned = Bands::new(SIZE);
    let mut wrapped = Bands::wrap(vec![0; Bands::bytes_needed(SIZE, 999)], SIZE).unwrap();
    for (mut list, count) in [(owned.list(), 300), (wrapped.list(), 2)] {
        let mut expected = Bitmap::new(SIZE);
        crowd(&mut DrawList::on(&mut expected.canvas()), count);
        crowd(&mut list, count);
        assert!(list.is_on_canvas());
        assert_eq!(finish(list).checksum(), expected.checksum());
    }
}

#[test]
fn a_portraits_outline_is_that_of_its_model() {
    let (rng, mut figure, mut stage) = (&mut Rng::with_seed(5), figure(10), Stage::new(SIZE));
    for _ in 0..60 {
        let (area, frame) = (rect(rng), figure.model().frame(rng.i32(0..3)));
        let portrait = Portrait::new(frame, rng.u16(2..30)).yaw(rng.i32(0..360));
        let [mut actual, mut expected] = [(); 2].map(|()| Bitmap::new(SIZE));
        actual.canvas().draw_portrait(&mut stage, &mut figure, area, portrait.outline(255));
        let mut canvas = expected.canvas();
        canvas.draw_portrait(&mut stage, &mut figure, area, portrait);
        let look = Look::new(&figure.materials, &figure.ramp);
        canvas.outline_model(&mut stage, &mut figure.pose, &Transform::IDENTITY, look, 255);
        assert_eq!(actual.checksum(), expected.checksum());
    }
}

#[test]
fn a_list_of_models_allocates_nothing() {
    let (mut figures, mut stage) = ([figure(10), figure(100)], Stage::new(SIZE));
    let mut bands = Bands::new(SIZE);
    let counted = allocation_counter::measure(|| {
        for seed in 0..10 {
            let mut list = bands.list();
            draw!(list, &mut stage, figures, seed);
            list.finish(|_| ());
        }
    });
    assert_eq!(counted.count_total, 0);
}

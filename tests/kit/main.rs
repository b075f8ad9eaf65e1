//! Maths, shapes, turned sprites and animation, against plain models.
#![cfg(feature = "std")]

#[path = "../common/mod.rs"]
mod common;

mod animation;
#[cfg(feature = "convert")]
mod building;
mod collisions;
mod layers;
mod light;
mod numbers;
mod scenes;
mod shapes;
#[cfg(feature = "convert")]
mod top_down;
mod turning;
mod typing;

use common::Pixels;
use fastrand::Rng;
use pocketblit::math::{Fixed, Vec2};
use pocketblit::{Bands, Bitmap, BlendTable, Canvas, DrawList, Ink, Point, Rect, Size, Trn};

const SCREEN: Size = Size::new(37, 29);

/// Emulation is slow, so MIPS runs the first part of each sequence of cases.
fn cases(count: usize) -> std::ops::Range<usize> {
    0..if cfg!(target_arch = "mips") { count / 4 } else { count }
}

fn real(number: Fixed) -> f64 {
    number.to_bits() as f64 / 2f64.powi(32)
}

fn reals(vector: Vec2) -> (f64, f64) {
    (real(vector.x), real(vector.y))
}

/// A number from `-limit` to `limit`.
fn within(rng: &mut Rng, limit: i64) -> Fixed {
    Fixed::from_bits(rng.i64(-limit << 32..=limit << 32))
}

/// A number of any magnitude, and often one at which arithmetic goes wrong.
fn wild(rng: &mut Rng) -> Fixed {
    let special = [i64::MIN, i64::MAX, 0, 1, -1, 1 << 32];
    let any = rng.i64(..) >> rng.u32(0..64);
    Fixed::from_bits(special.get(rng.usize(..24)).copied().unwrap_or(any))
}

fn wild_vector(rng: &mut Rng) -> Vec2 {
    Vec2::new(wild(rng), wild(rng))
}

/// Mostly on or near the screen, and sometimes anywhere.
fn point(rng: &mut Rng) -> Point {
    let mut coordinate = || if rng.u8(..12) == 0 { wild(rng).floor() } else { rng.i32(-15..45) };
    Point::new(coordinate(), coordinate())
}

fn rect(rng: &mut Rng) -> Rect {
    let mut side = || if rng.u8(..12) == 0 { rng.u16(..) } else { rng.u16(..45) };
    Rect { size: Size::new(side(), side()), at: point(rng) }
}

/// A picture of up to `most` pixels each way, a fifth of them transparent.
fn picture(rng: &mut Rng, most: usize) -> Pixels {
    let (width, height) = (rng.usize(1..=most), rng.usize(1..=most));
    let mut pixel = || (rng.u8(..5) > 0).then(|| rng.u8(..));
    (0..height).map(|_| (0..width).map(|_| pixel()).collect()).collect()
}

fn texel(picture: &Pixels, x: f64, y: f64) -> Option<u8> {
    let row = picture.get(y as usize).filter(|_| x >= 0.0 && y >= 0.0)?;
    *row.get(x as usize)?
}

/// The texels that are within `error` of a place.
fn texels_near(
    picture: impl Fn(f64, f64) -> Option<u8>,
    (x, y): (f64, f64),
    error: f64,
) -> [Option<u8>; 4] {
    [(-error, -error), (error, -error), (-error, error), (error, error)]
        .map(|(a, b)| picture(x + a, y + b))
}

/// Tables whose every entry differs from its neighbours'.
struct Inks(Trn, BlendTable);

impl Inks {
    fn new() -> Self {
        let mut table = Box::new([0; 65536]);
        Rng::with_seed(1).fill(&mut table[..]);
        Self(Trn::from_fn(|index| index.wrapping_mul(7) ^ 0x35), BlendTable::from_box(table))
    }

    /// One of the four inks, and what it makes of a texel, or none, over a pixel.
    fn get(&self, number: usize) -> (Ink<'_>, impl Fn(Option<u8>, u8) -> u8) {
        let (remaps, blends) = (number & 1 != 0, number & 2 != 0);
        let ink = if remaps { Ink::remap(&self.0) } else { Ink::PLAIN };
        let model = move |texel: Option<u8>, old| {
            let texel = texel.map(|texel| if remaps { self.0[texel] } else { texel });
            texel.map_or(old, |texel| if blends { self.1.mix(texel, old) } else { texel })
        };
        (if blends { ink.and_blend(&self.1) } else { ink }, model)
    }
}

const BACKGROUND: u8 = 9;

fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height.into()).flat_map(move |y| (0..size.width.into()).map(move |x| Point::new(x, y)))
}

/// The screen after `direct` has drawn on it. Asserts that `listed` gives the same pixels in bands,
/// that a clip changes none inside it and keeps all outside, that even columns are those of the
/// whole, and that nothing allocates.
#[track_caller]
fn drawn_every_way<'a>(
    rng: &mut Rng,
    direct: impl Fn(&mut Canvas<'_>),
    listed: impl for<'list> Fn(&mut DrawList<'list>, &'list &'a ()),
) -> Bitmap {
    let mut bands = Bands::with_capacity(SCREEN, 4096).with_band_height(rng.u16(1..20));
    let [mut whole, mut clipped, mut banded] = [(); 3].map(|()| Bitmap::new(SCREEN));
    let mut half = Bitmap::new(Size::new(SCREEN.width.div_ceil(2), SCREEN.height));
    let clip = Rect::new(rng.i32(-3..20), rng.i32(-3..20), rng.u16(..40), rng.u16(..40));
    let counts = allocation_counter::measure(|| {
        whole.canvas().clear(BACKGROUND);
        direct(&mut whole.canvas());
        clipped.canvas().clear(BACKGROUND);
        direct(&mut clipped.canvas().clip(clip));
        half.canvas().clear(BACKGROUND);
        direct(&mut half.even_columns().clip(SCREEN.into()).clip(clip));
        let (mut list, mut top) = (bands.list(), 0);
        list.clear(BACKGROUND);
        listed(&mut list.clip(clip), &&());
        list.finish(|band| {
            banded.canvas().copy(band, Point::new(0, top));
            top += i32::from(band.size().height);
        });
    });
    assert_eq!(counts.count_total, 0);
    for at in points(SCREEN) {
        let expected = if clip.contains(at) { whole[at] } else { BACKGROUND };
        assert_eq!((clipped[at], banded[at]), (expected, expected), "at {at:?} in {clip:?}");
        let even = half[Point::new(at.x / 2, at.y)];
        assert!(at.x % 2 == 1 || even == expected, "even column at {at:?} in {clip:?}");
    }
    whole
}

/// Makes one call on a canvas and on a list, through [`drawn_every_way`].
macro_rules! drawn {
    ($rng:expr, $($call:tt)*) => {
        crate::drawn_every_way($rng, |canvas| canvas.$($call)*, |list, _| list.$($call)*)
    };
}
use drawn;

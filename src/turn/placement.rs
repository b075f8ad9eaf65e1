//! Works out which texel is under each pixel of a turned picture.

use crate::fixed::Fixed;
use crate::machine::affine::{Axis, LONGEST_STEP, fraction_bits};
use crate::math::Vec2;
use crate::{Flip, Point, Rect, Size};

/// How to draw a picture: flipped, then scaled, then turned, all about one point of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    degrees: Fixed,
    scale: Vec2,
    flip: Flip,
    pivot: Option<Vec2>,
}

impl Default for Turn {
    fn default() -> Self {
        Self::NONE
    }
}

impl Turn {
    /// Leaves the picture as it is.
    pub const NONE: Self =
        Self { degrees: Fixed::ZERO, scale: Vec2::whole(1, 1), flip: Flip::None, pivot: None };

    /// Turns it `degrees` clockwise about its centre.
    pub fn by(degrees: impl Into<Fixed>) -> Self {
        Self { degrees: degrees.into(), ..Self::NONE }
    }

    /// Makes it `factor` times as wide and high. A negative factor mirrors, and 0 shows nothing.
    pub fn scale(self, factor: impl Into<Fixed>) -> Self {
        let factor = factor.into();
        self.stretch(factor, factor)
    }

    /// As [`Turn::scale`], with one factor for the picture's width and one for its height.
    pub fn stretch(self, width: impl Into<Fixed>, height: impl Into<Fixed>) -> Self {
        Self { scale: Vec2::new(width.into(), height.into()), ..self }
    }

    /// Mirrors it.
    pub const fn flip(self, flip: Flip) -> Self {
        Self { flip, ..self }
    }

    /// Keeps `pivot` still, in place of the centre. It counts from the picture's top-left corner.
    pub fn about(self, pivot: impl Into<Vec2>) -> Self {
        Self { pivot: Some(pivot.into()), ..self }
    }

    /// The pixel that the pivot is in, for a picture of `size`.
    pub(super) fn pivot_in(&self, size: Size) -> Point {
        let center = Point::new((size.width / 2).into(), (size.height / 2).into());
        self.pivot.map_or(center, Vec2::floor)
    }
}

/// A turned picture's place. No clip has a part in it, so no clip changes a pixel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// The pixel from which both axes count: the one at the picture's centre.
    anchor: Point,
    axes: [Axis; 2],
}

impl Placement {
    /// For a picture that is only moved, with its top-left corner at `at`.
    pub(super) fn straight(size: Size, at: Point) -> Self {
        let u = Axis { start: 0, across: 1 << fraction_bits(size.width), down: 0 };
        let v = Axis { start: 0, across: 0, down: 1 << fraction_bits(size.height) };
        Self { anchor: at, axes: [u, v] }
    }

    /// For a picture whose top-left corner is at `at` before the turn. Also gives the part of
    /// `visible` that it may touch.
    #[inline(never)]
    pub(super) fn new(size: Size, at: Point, turn: &Turn, visible: Rect) -> Option<(Self, Rect)> {
        let signed = |factor: Fixed, flipped| if flipped { -factor } else { factor };
        let wide = signed(turn.scale.x, turn.flip.is_horizontal());
        let high = signed(turn.scale.y, turn.flip.is_vertical());
        let direction = Vec2::from_angle(turn.degrees);
        let Vec2 { x: cos, y: sin } = direction;

        let half =
            Vec2::new(Fixed::new(size.width.into()).half(), Fixed::new(size.height.into()).half());
        let center = turn.pivot.map_or(half, |pivot| {
            let arm = half - pivot;
            pivot + Vec2::new(arm.x * wide, arm.y * high).turned_to(direction)
        });
        let anchor = at + center.floor();

        // Half the sides, rounded up, of the turned picture's box.
        let sides = [(half.x * wide).abs().ceil(), (half.y * high).abs().ceil()];
        let area = clipped(visible, anchor, reach(sides, [cos, sin]), reach(sides, [sin, cos]))?;

        // Whole scales at quarter turns can put a pixel's centre exactly between two texels. A
        // point just off the centre keeps rounding errors from deciding such ties.
        let is_whole = |number: Fixed| number.fraction() == Fixed::ZERO;
        let is_tied = is_whole(cos) && is_whole(sin) && is_whole(wide) && is_whole(high);
        let sample = if is_tied { 3 << 14 } else { 2 << 14 };
        let offset = [center.x, center.y].map(|at| sample - (at.fraction().to_bits() >> 16) as i32);

        let u = axis(size.width, wide, [cos, sin], offset)?;
        let v = axis(size.height, high, [-sin, cos], offset)?;
        Some((Self { anchor, axes: [u, v] }, area))
    }

    /// The axes, counted from the pixel `corner`.
    pub(super) fn axes_from(&self, corner: Point) -> [Axis; 2] {
        let Point { x, y } = corner - self.anchor;
        let moved = |axis: &Axis| Axis {
            start: axis.start
                + i64::from(axis.across) * i64::from(x)
                + i64::from(axis.down) * i64::from(y),
            ..*axis
        };
        [moved(&self.axes[0]), moved(&self.axes[1])]
    }
}

/// More than the sum of each side times its share, which is from -1 to 1.
fn reach(sides: [i32; 2], shares: [Fixed; 2]) -> i32 {
    let part = |side: i32, share: Fixed| side as u64 * ((share.to_bits().unsigned_abs() >> 16) + 1);
    let sum = (part(sides[0], shares[0]) + part(sides[1], shares[1])) >> 16;
    (sum + 1).min(i32::MAX as u64) as i32
}

/// The part of `visible` that is within reach of `anchor`.
fn clipped(visible: Rect, anchor: Point, across: i32, down: i32) -> Option<Rect> {
    let along = |start: i32, length: u16, middle: i32, reach: i32| {
        let first = start.max(middle.saturating_sub(reach));
        let end =
            start.saturating_add(length.into()).min(middle.saturating_add(reach).saturating_add(1));
        (first < end).then(|| (first, (end - first) as u16))
    };
    let (x, width) = along(visible.at.x, visible.size.width, anchor.x, across)?;
    let (y, height) = along(visible.at.y, visible.size.height, anchor.y, down)?;
    Some(Rect::new(x, y, width, height))
}

/// The coordinate along a `side` that points in `direction` on the screen. `offset` is from the
/// picture's centre to where the anchor is sampled, in 65,536ths of a pixel.
#[inline(never)]
fn axis(side: u16, scale: Fixed, direction: [Fixed; 2], offset: [i32; 2]) -> Option<Axis> {
    let bits = fraction_bits(side);
    let step = |share: Fixed| {
        let texels = if scale == Fixed::ONE { share } else { share / scale };
        let step = ((texels.to_bits() >> (31 - bits)) + 1) >> 1;
        (step.abs() <= LONGEST_STEP.into()).then_some(step as i32)
    };
    let (across, down) = (step(direction[0])?, step(direction[1])?);
    let moved = i64::from(across) * i64::from(offset[0]) + i64::from(down) * i64::from(offset[1]);
    Some(Axis { start: i64::from(u32::from(side) << (bits - 1)) + (moved >> 16), across, down })
}

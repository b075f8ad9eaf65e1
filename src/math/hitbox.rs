use super::Vec2;
use crate::fixed::Fixed;
use crate::geometry::{Point, Rect, Size};

/// A rectangle that moves by fractions of a pixel. Its right and bottom edges are not part of it,
/// so boxes that only touch do not overlap, and one without width or height overlaps nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hitbox {
    /// The top-left corner.
    pub at: Vec2,
    /// The extent to the right and downwards.
    pub size: Size,
}

/// Where a moving [`Hitbox`] first meets another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The part of the motion that is free, from 0 to 1. Moving that much never overlaps.
    pub time: Fixed,
    /// The way that the side which was hit faces, such as 0, -1 for a floor. It is 0, 0 if the
    /// boxes overlap from the start.
    pub normal: Point,
}

impl Hitbox {
    /// The box whose top-left corner is `at`.
    pub const fn new(at: Vec2, size: Size) -> Self {
        Self { at, size }
    }

    /// The box whose middle is `center`.
    pub fn around(center: Vec2, size: Size) -> Self {
        Self { at: center - Vec2::from(size) * Fixed::HALF, size }
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.at + Vec2::from(self.size) * Fixed::HALF
    }

    /// The middle of the bottom edge, where a figure's feet are.
    pub fn foot(self) -> Vec2 {
        Vec2::new(self.center().x, self.end().y)
    }

    /// The pixels that it is drawn on.
    pub const fn rect(self) -> Rect {
        Rect { at: self.at.floor(), size: self.size }
    }

    /// Whether `place` is inside.
    pub fn contains(self, place: Vec2) -> bool {
        let end = self.end();
        (self.at.x..end.x).contains(&place.x) && (self.at.y..end.y).contains(&place.y)
    }

    /// Whether some place is inside both.
    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        let (end, other_end) = (self.end(), other.end());
        self.at.x.max(other.at.x) < end.x.min(other_end.x)
            && self.at.y.max(other.at.y) < end.y.min(other_end.y)
    }

    /// Where this box would first overlap `other` on a straight `motion`, however fast. If both
    /// move, give the difference of their motions.
    pub fn sweep(self, motion: Vec2, other: impl Into<Self>) -> Option<Hit> {
        self.first_hit(motion, other.into())
    }

    fn first_hit(self, motion: Vec2, other: Self) -> Option<Hit> {
        if self.size.is_empty() || other.size.is_empty() {
            return None;
        }
        if self.overlaps(other) {
            return Some(Hit { time: Fixed::ZERO, normal: Point::ZERO });
        }
        let (near, far) = (other.at - self.end(), other.end() - self.at);
        let (across, down) = (passage(near.x, far.x, motion.x)?, passage(near.y, far.y, motion.y)?);
        let (enters, leaves) = (across.0.max(down.0), across.1.min(down.1));
        let normal = if across.0 > down.0 {
            Point::new(-motion.x.signum(), 0)
        } else {
            Point::new(0, -motion.y.signum())
        };
        // A quotient may be a little too great, and the box must not end up inside.
        let time = (enters - Fixed::from_bits(4)).max(Fixed::ZERO);
        (enters < leaves).then_some(Hit { time, normal })
    }

    pub(super) fn end(self) -> Vec2 {
        self.at + self.size
    }
}

/// The times at which a point that goes from 0 to `motion` enters and leaves the open interval
/// from `near` to `far`. One that starts inside entered at -1.
fn passage(near: Fixed, far: Fixed, motion: Fixed) -> Option<(Fixed, Fixed)> {
    let (near, far) = if motion < Fixed::ZERO { (-far, -near) } else { (near, far) };
    let motion = motion.abs();
    (near < motion && far > Fixed::ZERO).then(|| {
        let enters = if near < Fixed::ZERO { Fixed::new(-1) } else { near / motion };
        (enters, far / motion)
    })
}

impl From<Rect> for Hitbox {
    fn from(rect: Rect) -> Self {
        Self { at: rect.at.into(), size: rect.size }
    }
}

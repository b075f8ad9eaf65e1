//! Moves a box among obstacles, a pixel at a time.

use super::Obstacles;
use crate::math::{Contacts, Fixed, Hitbox, Vec2};
use crate::{Point, Rect, Size};

/// The longest motion of one call, in pixels each way. It bounds the time that a call takes.
const FASTEST: i32 = 32_768;
/// How far a box steps aside to get round a corner or along a slope, in pixels.
const SIDESTEP: i32 = 4;

/// The motion along X or along Y.
struct Axis {
    /// One pixel the way that it goes.
    step: Point,
    /// The whole pixels that are left to go.
    left: i32,
    /// Whether the motion is nearly all along this axis, so that the box may step aside.
    leads: bool,
    is_stopped: bool,
}

impl Obstacles {
    /// Moves `body` by `velocity`, up to 32,768 pixels each way, along whatever it meets: walls,
    /// slopes and curves. It sets the part of `velocity` that was stopped to 0.
    ///
    /// The body is the pixels of its [`Hitbox::rect`]. One that would clip a corner by up to 4
    /// pixels goes round it. One that starts in an obstacle can leave, but not go further in.
    #[inline(never)]
    pub fn slide(&self, body: &mut Hitbox, velocity: &mut Vec2) -> Contacts {
        let limited = |speed: Fixed| speed.max(Fixed::new(-FASTEST)).min(Fixed::new(FASTEST));
        let motion = Vec2::new(limited(velocity.x), limited(velocity.y));
        let (start, goal) = (body.at.floor(), body.at + motion);
        let size = Size::new(body.size.width.max(1), body.size.height.max(1));
        let (mut area, way) = (Rect { at: start, size }, goal.floor() - start);
        let reach = way.x.abs().max(way.y.abs()) + 1;
        if reach <= 8 && !self.touches(area.inset(-reach)) {
            body.at = goal;
            return Contacts::default();
        }

        let axis = |step, way: i32, speed: Fixed, other: Fixed| {
            let leads = speed.abs().half() > other.abs();
            Axis { step, left: way.abs(), leads, is_stopped: false }
        };
        let mut x = axis(Point::new(motion.x.signum(), 0), way.x, motion.x, motion.y);
        let mut y = axis(Point::new(0, motion.y.signum()), way.y, motion.y, motion.x);
        while x.left > 0 || y.left > 0 {
            // The axis that has the greater share left goes next, to stay near the straight line.
            let is_across = y.left == 0 || x.left * way.y.abs() >= y.left * way.x.abs().max(1);
            let axis = if is_across { &mut x } else { &mut y };
            let step = self.way_on(area, axis);
            area.at += step.unwrap_or_default();
            axis.left -= 1;
            axis.is_stopped = step.is_none();
            // Nothing can free it once the other axis is done.
            if step.is_none() && if is_across { y.left } else { x.left } == 0 {
                break;
            }
        }
        // A fraction of a pixel to the right or down makes no step, but may be against a wall.
        for axis in [&mut x, &mut y] {
            if !axis.is_stopped && axis.step.x + axis.step.y > 0 {
                axis.is_stopped = self.way_on(area, axis).is_none();
            }
        }

        let settle = |axis: &Axis, pixel: i32, goal: Fixed, speed: &mut Fixed| {
            if axis.is_stopped {
                *speed = Fixed::ZERO;
                return Fixed::new(pixel);
            }
            Fixed::new(pixel) + goal.fraction()
        };
        body.at.x = settle(&x, area.at.x, goal.x, &mut velocity.x);
        body.at.y = settle(&y, area.at.y, goal.y, &mut velocity.y);
        Contacts {
            left: x.is_stopped && x.step.x < 0,
            right: x.is_stopped && x.step.x > 0,
            ceiling: y.is_stopped && y.step.y < 0,
            floor: y.is_stopped && y.step.y > 0,
        }
    }

    /// The step that takes `area` on along `axis`: straight ahead, or aside to the nearest gap.
    #[inline(never)]
    fn way_on(&self, area: Rect, axis: &Axis) -> Option<Point> {
        if self.may_step(area, axis.step) {
            return Some(axis.step);
        }
        let side = Point::new(axis.step.y, axis.step.x);
        let mut sides = [side, -side].map(|side| (side, axis.leads));
        for distance in 1..=SIDESTEP {
            for (side, is_open) in &mut sides {
                *is_open = *is_open && self.may_step(area.moved(*side * (distance - 1)), *side);
                if *is_open && self.may_step(area.moved(*side * distance), axis.step) {
                    return Some(*side);
                }
            }
        }
        None
    }

    /// Whether a step of one pixel would put no more of `area` in obstacles than there is.
    #[inline(never)]
    fn may_step(&self, area: Rect, step: Point) -> bool {
        let Size { width, height } = area.size;
        let (size, far) = match step.x {
            0 => (Size::new(width, 1), Point::new(0, i32::from(height) - 1)),
            _ => (Size::new(1, height), Point::new(i32::from(width) - 1, 0)),
        };
        let (front, back) = match step.x + step.y {
            1.. => (area.at + far, area.at),
            _ => (area.at, area.at + far),
        };
        let entered = self.count(Rect { at: front + step, size }, u32::MAX);
        entered == 0 || entered <= self.count(Rect { at: back, size }, entered)
    }
}

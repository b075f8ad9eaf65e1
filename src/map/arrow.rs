//! The player's arrow on an automap.

use crate::draw::for_canvas_and_list;
use crate::{Canvas, Point, Rect};

/// A way to face on the screen. North is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up.
    #[default]
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// All eight, clockwise from north. `direction as usize` is the place in this array.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The neighbouring pixel in this direction, seen from 0, 0.
    pub const fn offset(self) -> Point {
        const ACROSS: [i8; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        Point::new(ACROSS[self as usize] as i32, ACROSS[(self as usize + 6) % 8] as i32)
    }
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws a solid arrow that reaches about `radius` pixels from `center`.
        ///
        /// It is exactly symmetric about its own axis, and a quarter turn or a mirror image of it is
        /// exactly the arrow for that direction.
        pub fn arrow(&mut self, center: Point, direction: Direction, radius: u8, color: u8) {
            let reach = Point::new(radius.into(), radius.into());
            self.around(center - reach, center + reach, move |canvas| {
                draw(canvas, center, direction, radius, color)
            });
        }
    }
);

#[inline(never)]
fn draw(canvas: &mut Canvas<'_>, center: Point, direction: Direction, radius: u8, color: u8) {
    let (radius, facing) = (i32::from(radius), direction.offset());
    // On a diagonal, `along` and `across` below grow by the square root of 2 a pixel.
    let length = if facing.x * facing.y == 0 { radius } else { (radius * 181 / 256) * 2 };
    let covers = |x: i32, y: i32| {
        let along = x * facing.x + y * facing.y;
        let across = (x * facing.y - y * facing.x).abs();
        let half_width = if along >= 0 { length - along } else { length / 4 };
        along >= -length && across <= half_width
    };
    // A list runs this for each band.
    let bounds = canvas.bounds();
    let top = bounds.at.y.saturating_sub(center.y);
    for y in top.max(-radius)..top.saturating_add(bounds.size.height.into()).min(radius + 1) {
        let mut x = -radius;
        while x <= radius {
            let run = (x..radius + 1).take_while(|&x| covers(x, y)).count();
            if run > 0 {
                let at = center + Point::new(x, y);
                canvas.fill(Rect::new(at.x, at.y, run as u16, 1), color);
            }
            x += run as i32 + 1;
        }
    }
}

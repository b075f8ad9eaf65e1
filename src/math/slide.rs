//! Moves a box against a grid of tiles.

use core::ops::RangeInclusive;

use super::{Hitbox, Vec2};
use crate::fixed::Fixed;
use crate::geometry::{Point, Size};

/// What a cell of a grid does to a box that moves into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Block {
    /// Nothing.
    #[default]
    Empty,
    /// Stops it from every side.
    Solid,
    /// Stops it only when it comes down on the cell's top edge.
    OneWay,
}

/// The sides of a box that were stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contacts {
    /// It met a wall on its left.
    pub left: bool,
    /// It met a wall on its right.
    pub right: bool,
    /// It met a ceiling.
    pub ceiling: bool,
    /// It landed, or stands, on something.
    pub floor: bool,
}

impl Contacts {
    /// Whether any side was stopped.
    pub const fn any(self) -> bool {
        self.left || self.right || self.ceiling || self.floor
    }
}

/// The longest motion of one call, in pixels each way. It bounds the time that a call takes.
const FASTEST: i32 = 32_768;

impl Hitbox {
    /// Moves by `velocity`, up to 32,768 pixels each way, along whatever stops it, and sets the
    /// part of `velocity` that was stopped to 0.
    ///
    /// The grid's cells have the size `cell`, and the one at 0, 0 starts at the pixel 0, 0. `block`
    /// is asked about each cell that the box enters, so no speed passes through a wall. Cells that
    /// the box is in already do not hold it.
    pub fn slide(
        &mut self,
        velocity: &mut Vec2,
        cell: Size,
        mut block: impl FnMut(Point) -> Block,
    ) -> Contacts {
        self.slide_in_steps(velocity, cell, &mut block)
    }

    /// Goes across and then down, in steps of at most a cell, to stay near the straight line.
    fn slide_in_steps(
        &mut self,
        velocity: &mut Vec2,
        cell: Size,
        block: &mut dyn FnMut(Point) -> Block,
    ) -> Contacts {
        let (width, height) = (i32::from(cell.width.max(1)), i32::from(cell.height.max(1)));
        let limited = |speed: Fixed| speed.max(Fixed::new(-FASTEST)).min(Fixed::new(FASTEST));
        let mut rest = Vec2::new(limited(velocity.x), limited(velocity.y));
        let steps = (rest.x.abs().floor() / width).max(rest.y.abs().floor() / height) + 1;
        let mut contacts = Contacts::default();
        for steps_left in (1..=steps).rev() {
            let step = if steps_left == 1 { rest } else { rest / steps_left };
            rest -= step;

            let rows = cells(self.at.y, self.size.height, height);
            let is_wall = |x| rows.clone().any(|y| block(Point::new(x, y)) == Block::Solid);
            if advance(&mut self.at.x, self.size.width, step.x, width, is_wall) {
                *(if step.x < Fixed::ZERO { &mut contacts.left } else { &mut contacts.right }) =
                    true;
                (velocity.x, rest.x) = (Fixed::ZERO, Fixed::ZERO);
            }

            let (columns, falls) = (cells(self.at.x, self.size.width, width), step.y > Fixed::ZERO);
            let stops = |block| block == Block::Solid || falls && block == Block::OneWay;
            let is_level = |y| columns.clone().any(|x| stops(block(Point::new(x, y))));
            if advance(&mut self.at.y, self.size.height, step.y, height, is_level) {
                *(if falls { &mut contacts.floor } else { &mut contacts.ceiling }) = true;
                (velocity.y, rest.y) = (Fixed::ZERO, Fixed::ZERO);
            }
        }
        contacts
    }
}

/// The cells that an interval is in. One without length counts as a pixel long.
#[inline(never)]
fn cells(start: Fixed, length: u16, cell: i32) -> RangeInclusive<i32> {
    let last = start.ceil().saturating_add(i32::from(length.max(1)) - 1);
    let index = |pixel: i32| pixel.checked_div_euclid(cell).unwrap_or(0);
    index(start.floor())..=index(last)
}

/// Moves an interval by `step`, or up to the first cell that `stops` it, and says if one did.
fn advance(
    start: &mut Fixed,
    length: u16,
    step: Fixed,
    cell: i32,
    mut stops: impl FnMut(i32) -> bool,
) -> bool {
    let (before, after) = (cells(*start, length, cell), cells(*start + step, length, cell));
    let stop = if step > Fixed::ZERO {
        let wall = (*before.end()..*after.end()).map(|last| last + 1).find(|&next| stops(next));
        wall.map(|wall| wall.saturating_mul(cell).saturating_sub(length.max(1).into()))
    } else {
        let wall = (*after.start()..*before.start()).rfind(|&next| stops(next));
        wall.map(|wall| (wall + 1).saturating_mul(cell))
    };
    *start = stop.map_or(*start + step, Fixed::new);
    stop.is_some()
}

//! A map's grid, and the way from Tiled's coordinates to the map's pixels.

use std::format;

use super::document::{Fault, Node};
use super::frames::sides;
use crate::map::Grid;
use crate::map::grid::Layout;
use crate::{Flip, Point, Size};

pub(super) struct Projection {
    pub grid: Grid,
    /// The tiles' size as the map gives it. A staggered grid rounds its own down to even.
    pub cell: Size,
    pub is_hexagonal: bool,
    /// How far right Tiled's picture of the map has the box of tile 0, 0.
    left: f64,
    /// Tiled draws diamonds with an odd side one pixel past their place on that axis.
    pub nudge: Point,
}

impl Projection {
    pub(super) const FLAT: Self = Self {
        grid: Grid::square(Size::new(1, 1)),
        cell: Size::new(1, 1),
        is_hexagonal: false,
        left: 0.0,
        nudge: Point::ZERO,
    };

    pub(super) fn of(map: Node<'_>) -> Result<Self, Fault> {
        let orientation =
            map.choice("orientation", &["orthogonal", "isometric", "staggered", "hexagonal"])?;
        let cell = Size::new(map.whole("tilewidth", 0)?, map.whole("tileheight", 0)?);
        let least = if orientation == 0 { Grid::square(cell) } else { Grid::isometric(cell) };
        if least.cell() != cell {
            return Err(format!(
                "tiles of {cell} are too small, or past the limit of {}",
                Grid::MAX_SIDE
            ));
        }
        let (mut grid, mut left) = (least, 0.0);
        match orientation {
            0 => {
                let order =
                    map.choice("renderorder", &["right-down", "left-down", "right-up", "left-up"])?;
                grid.order = Flip::from_axes(order & 1 != 0, order & 2 != 0);
            }
            1 => {
                grid = grid.with_pitch(cell);
                let top_corner = (map.number("height", 0.0)? * f64::from(cell.width) / 2.0).floor();
                left = top_corner - f64::from(cell.width / 2);
            }
            _ => {
                let side = if orientation == 3 { map.whole("hexsidelength", 0)? } else { 0 };
                grid = staggered(map, cell, side)?;
            }
        }
        let odd = |side: u16| i32::from(grid.is_isometric() && side % 2 == 1);
        let nudge = Point::new(odd(cell.width), odd(cell.height));
        Ok(Self { grid, cell, is_hexagonal: orientation == 3, left, nudge })
    }

    /// The pixel of an object's position. On an isometric map, Tiled measures both axes in tile
    /// heights, from the top corner of tile 0, 0.
    pub(super) fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        if !self.grid.is_isometric() {
            return [x, y];
        }
        let [width, height] = sides(self.cell);
        self.unshift([
            (x - y) / height * width / 2.0 + (width / 2.0).floor() + self.left,
            (x + y) / 2.0,
        ])
    }

    /// The pixel of a point in Tiled's picture, which is how images and parallax are placed.
    pub(super) fn unshift(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x - self.left - f64::from(self.nudge.x), y - f64::from(self.nudge.y)]
    }
}

/// Hexagons with two sides of `side` pixels, or diamonds if that is 0.
fn staggered(map: Node<'_>, cell: Size, side: u16) -> Result<Grid, Fault> {
    let by_columns = map.choice("staggeraxis", &["y", "x"])? == 1;
    let is_even = map.choice("staggerindex", &["odd", "even"])? == 1;
    let (along, across) =
        if by_columns { (cell.height, cell.width) } else { (cell.width, cell.height) };
    let tip = (i32::from(across) - i32::from(side)) / 2;
    let step = (tip + i32::from(side)).min(Grid::MAX_SIDE.into());
    let size = |across: i32| match by_columns {
        true => Size::new(across as u16, along & !1),
        false => Size::new(along & !1, across as u16),
    };
    let layout = match (by_columns, is_even) {
        (false, false) => Layout::OddRows,
        (false, true) => Layout::EvenRows,
        (true, false) => Layout::OddColumns,
        (true, true) => Layout::EvenColumns,
    };
    Ok(Grid::new(size((step + tip).max(0)), layout).with_pitch(size(2 * step)))
}

//! Places on the floor, counted in 256ths of a tile from the middle of tile 0, 0.

use pocketblit::Point;
use pocketblit::map::{Direction, Grid};

use super::catalog::TILE;

pub const GRID: Grid = Grid::isometric(TILE);
/// The side of a tile.
pub const STEP: i32 = Grid::SUBTILES;
pub const SIDES: [Point; 4] =
    [Point::new(0, -1), Point::new(-1, 0), Point::new(0, 1), Point::new(1, 0)];

/// The sides and then the corners, each from the front.
pub const NEIGHBOURS: [Point; 8] = [
    SIDES[3],
    SIDES[2],
    SIDES[1],
    SIDES[0],
    Point::new(1, 1),
    Point::new(1, -1),
    Point::new(-1, 1),
    Point::new(-1, -1),
];

pub fn tile_of(place: Point) -> Point {
    Point::new((place.x + STEP / 2).div_euclid(STEP), (place.y + STEP / 2).div_euclid(STEP))
}

pub fn middle_of(tile: Point) -> Point {
    Point::new(tile.x * STEP, tile.y * STEP)
}

pub fn dot(a: Point, b: Point) -> i32 {
    a.x * b.x + a.y * b.y
}

pub fn is_within(offset: Point, distance: i32) -> bool {
    dot(offset, offset) < distance * distance
}

/// The steps along the axes that `offset` takes.
pub fn blocks(offset: Point) -> i32 {
    offset.x.abs() + offset.y.abs()
}

/// `offset` with this length, or zero if it has no direction.
pub fn resized(offset: Point, length: i32) -> Point {
    let was = dot(offset, offset).unsigned_abs().isqrt().max(1) as i32;
    Point::new(offset.x * length / was, offset.y * length / was)
}

/// The way over the floor, one tile long, that leads in this direction on the screen.
pub fn heading(direction: Direction) -> Point {
    let Point { x, y } = direction.offset();
    let length = if x != 0 && y != 0 { STEP / 2 } else { STEP * 181 / 256 };
    Point::new((y + x) * length, (y - x) * length)
}

/// The direction on the screen that is nearest to this way over the floor.
pub fn facing(offset: Point) -> Direction {
    Direction::ALL
        .into_iter()
        .max_by_key(|&direction| dot(heading(direction), offset))
        .unwrap_or_default()
}

/// Every tile from `first` to `last`, row by row.
pub fn tiles(first: Point, last: Point) -> impl Iterator<Item = Point> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Point::new(x, y)))
}

/// The square of tiles within `reach` of `middle`.
pub fn around(middle: Point, reach: i32) -> impl Iterator<Item = Point> {
    let reach = Point::new(reach, reach);
    tiles(middle - reach, middle + reach)
}

//! Paints a map's collision shapes into [`Obstacles`].

use alloc::vec::Vec;

use super::Obstacles;
use crate::map::area::between;
use crate::map::{MapLayer, MapObject, ObjectShape, Tile, TileMap};
use crate::math::{Fixed, Vec2};
use crate::{Point, Rect, Size};

/// The property that makes a whole tile or object an obstacle.
const SOLID: &str = "solid";
/// The degrees between the corners that stand for a curve.
const ARC_STEP: usize = 15;

/// From the pixels in which a shape was drawn to those of the map.
type Placing<'p> = &'p dyn Fn(Vec2) -> Vec2;

impl TileMap<'_> {
    /// What is solid in this map, hidden or not: the collision shapes of its tiles and tile
    /// objects, and the whole of each other tile or object that has the boolean property `solid`.
    /// A tile or an object whose `solid` is false is left out.
    pub fn obstacles(self) -> Obstacles {
        let mut obstacles = Obstacles::new(self.bounds());
        self.layers().for_each(|layer| obstacles.add_layer(self, &layer));
        self.objects().for_each(|object| obstacles.add_object(self, &object));
        obstacles
    }
}

impl Obstacles {
    fn add_layer(&mut self, map: TileMap<'_>, layer: &MapLayer<'_>) {
        let (grid, Size { width, height }) = (layer.tiles.grid(), layer.tiles.size());
        for cell in
            (0..height.into()).flat_map(|y| (0..width.into()).map(move |x| Point::new(x, y)))
        {
            let Some(tile) = layer.tiles.get(cell) else { continue };
            let area = || Rect { at: grid.position(cell) + layer.offset, size: grid.cell() };
            match (map.tile_properties(tile.frame).get(SOLID), has_shapes(map, tile)) {
                (Some("false"), _) => {}
                (_, true) => {
                    // A picture stands on the bottom-left corner of its cell.
                    let size = map.art().sprite(tile.sprite()).size();
                    let at = Point::new(area().left(), area().bottom() - i32::from(size.height));
                    self.add_tile(map, tile, Rect { at, size }, &|place| place);
                }
                (Some("true"), _) if grid.is_isometric() => {
                    let (Point { x, y }, area) = (area().center(), area());
                    let tips = [(x, area.top()), (area.right(), y), (x, area.bottom())];
                    let tips = tips.into_iter().chain([(area.left(), y)]);
                    self.fill(&tips.map(|(x, y)| Vec2::whole(x, y)).collect::<Vec<_>>());
                }
                (Some("true"), _) => self.block(area()),
                _ => {}
            }
        }
    }

    fn add_object(&mut self, map: TileMap<'_>, object: &MapObject<'_>) {
        match (object.properties.get(SOLID), object.tile.filter(|&tile| has_shapes(map, tile))) {
            (Some("false"), _) => {}
            (_, Some(tile)) => self.add_tile(map, tile, object.area, &|it| turned(object, it)),
            (Some("true"), None) => self.add_shape(object, &|place| place),
            _ => {}
        }
    }

    /// Adds the shapes of `tile`, whose picture fills `area`.
    fn add_tile(&mut self, map: TileMap<'_>, tile: Tile, area: Rect, placing: Placing<'_>) {
        let own = map.art().sprite(tile.sprite()).size();
        let along = |place: Fixed, is_flipped: bool, own: u16, length: u16| {
            let (own, length) = (i32::from(own), i32::from(length));
            let place = if is_flipped { Fixed::new(own) - place } else { place };
            if own == length { place } else { place * length / own }
        };
        let in_map = |Vec2 { x, y }| {
            let (x, y) = if tile.transposed { (y, x) } else { (x, y) };
            let x = along(x, tile.flip.is_horizontal(), own.width, area.size.width);
            let y = along(y, tile.flip.is_vertical(), own.height, area.size.height);
            placing(Vec2::new(x, y) + area.at)
        };
        map.tile_shapes(tile.frame).for_each(|shape| self.add_shape(&shape, &in_map));
    }

    fn add_shape(&mut self, shape: &MapObject<'_>, placing: Placing<'_>) {
        let (area, half) = (shape.area, Vec2::from(shape.area.size) * Fixed::HALF);
        let mut corners: Vec<Vec2> = match shape.shape {
            ObjectShape::Polygon(corners) | ObjectShape::Polyline(corners) => {
                corners.iter().map(Vec2::from).collect()
            }
            ObjectShape::Ellipse => rounded(area, half),
            ObjectShape::Capsule => {
                rounded(area, Vec2::new(half.x.min(half.y), half.x.min(half.y)))
            }
            ObjectShape::Point => return,
            ObjectShape::Rectangle | ObjectShape::Text(_) => {
                let (left, top, right, bottom) =
                    (area.left(), area.top(), area.right(), area.bottom());
                let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
                corners.map(|(x, y)| Vec2::whole(x, y)).into()
            }
        };
        corners.iter_mut().for_each(|corner| *corner = placing(turned(shape, *corner)));
        match (shape.shape, &corners[..]) {
            (ObjectShape::Polyline(_), _) => {
                corners.array_windows().for_each(|&[from, to]| self.line(from, to));
            }
            (ObjectShape::Rectangle, &[a, b, c, _]) if a.x == b.x || a.y == b.y => {
                self.block(spanning(a.round(), c.round(), 0));
            }
            _ => self.fill(&corners),
        }
    }

    /// Blocks the pixels whose centres are in a polygon, by the even-odd rule.
    fn fill(&mut self, corners: &[Vec2]) {
        let rows = corners.iter().map(|corner| corner.y.round());
        let (top, bottom) = (rows.clone().min().unwrap_or(0), rows.max().unwrap_or(0));
        let mut crossings = Vec::new();
        for y in top.max(self.bounds.top())..bottom.min(self.bounds.bottom()) {
            let middle = Fixed::new(y) + Fixed::HALF;
            for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if (a.y <= middle) != (b.y <= middle) {
                    let x = a.x.lerp(b.x, (middle - a.y) / (b.y - a.y)).round();
                    let x = x.max(self.bounds.left()).min(self.bounds.right());
                    crossings.insert(crossings.partition_point(|&other| other < x), x);
                }
            }
            for &[left, right] in crossings.as_chunks().0 {
                self.block(between((Point::new(left, y), Point::new(right, y + 1))));
            }
            crossings.clear();
        }
    }

    /// Blocks the pixels that a line goes through, which no box can slip between.
    fn line(&mut self, from: Vec2, to: Vec2) {
        let (top, bottom) = (from.y.min(to.y), from.y.max(to.y));
        let rows = top.floor().max(self.bounds.top())..=bottom.floor().min(self.bounds.bottom());
        for y in rows {
            let at = |height: i32, level: Fixed| {
                let along = (Fixed::new(height).max(top).min(bottom) - from.y) / (to.y - from.y);
                let x = if top == bottom { level } else { from.x.lerp(to.x, along) };
                Point::new(x.floor().max(self.bounds.left() - 1).min(self.bounds.right()), y)
            };
            self.block(spanning(at(y, from.x), at(y + 1, to.x), 1));
        }
    }
}

fn has_shapes(map: TileMap<'_>, tile: Tile) -> bool {
    map.tile_shapes(tile.frame).next().is_some()
}

/// Where the rotation of `object` takes a place.
fn turned(object: &MapObject<'_>, place: Vec2) -> Vec2 {
    match object.rotation {
        0 => place,
        angle => (place - object.origin).rotated(Fixed::new(angle) / 100) + object.origin,
    }
}

/// The rectangle between two opposite corners, with `extra` pixels on its right and below.
fn spanning(a: Point, b: Point, extra: i32) -> Rect {
    let end = Point::new(a.x.max(b.x), a.y.max(b.y)) + Point::new(extra, extra);
    between((Point::new(a.x.min(b.x), a.y.min(b.y)), end))
}

/// The outline of `area`, with a quarter of an ellipse of these `radii` for each corner.
fn rounded(area: Rect, radii: Vec2) -> Vec<Vec2> {
    let (near, far) = (Vec2::from(area.at) + radii, Vec2::from(area.at) + area.size - radii);
    let centers = [far, Vec2::new(near.x, far.y), near, Vec2::new(far.x, near.y)];
    let mut corners = Vec::new();
    for (center, start) in centers.into_iter().zip([0, 90, 180, 270]) {
        for way in (start..=start + 90).step_by(ARC_STEP).map(Vec2::from_angle) {
            corners.push(center + Vec2::new(way.x * radii.x, way.y * radii.y));
        }
    }
    corners
}

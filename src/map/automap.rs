use core::ops::{BitOr, BitOrAssign};

use super::line::{self, Slope};
use super::visible::Row;
use super::{Direction, Grid};
use crate::draw::for_canvas_and_list;
use crate::{Canvas, Point, Rect, Size, Surface};

/// What the automap shows on one tile. Join marks with `|`.
///
/// Sides are named as on squared paper: the top faces the tile at Y - 1, and the left the one at
/// X - 1. On an isometric map those two are the far sides. A door takes the place of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mark(pub(crate) u16);

impl Mark {
    /// Nothing: solid rock, or not yet explored.
    pub const NONE: Self = Self(0);
    /// A wall along the top side.
    pub const WALL_TOP: Self = Self(1);
    /// A wall along the left side.
    pub const WALL_LEFT: Self = Self(1 << 1);
    /// A wall along the bottom side.
    pub const WALL_BOTTOM: Self = Self(1 << 2);
    /// A wall along the right side.
    pub const WALL_RIGHT: Self = Self(1 << 3);
    /// A door in the top side.
    pub const DOOR_TOP: Self = Self(1 << 4);
    /// A door in the left side.
    pub const DOOR_LEFT: Self = Self(1 << 5);
    /// A door in the bottom side.
    pub const DOOR_BOTTOM: Self = Self(1 << 6);
    /// A door in the right side.
    pub const DOOR_RIGHT: Self = Self(1 << 7);
    /// Steps across the tile.
    pub const STAIRS: Self = Self(1 << 8);
    /// A dot in the middle.
    pub const FLOOR: Self = Self(1 << 9);

    /// Whether this has all of `other`.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Mark {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Mark {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The palette indices of an automap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AutomapColors {
    /// Walls.
    pub wall: u8,
    /// Doors.
    pub door: u8,
    /// Stairs.
    pub stairs: u8,
    /// The dots on floors.
    pub floor: u8,
    /// The player's arrow.
    pub player: u8,
}

impl AutomapColors {
    /// Walls and floors in `dim`; doors, stairs and the player in `bright`.
    pub const fn new(dim: u8, bright: u8) -> Self {
        Self { wall: dim, door: bright, stairs: bright, floor: dim, player: bright }
    }
}

/// How a line map of a level is drawn. The level itself stays with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Automap {
    size: Size,
    colors: AutomapColors,
    isometric: bool,
    zoom: u8,
    focus: Point,
    player: Option<(Point, Direction)>,
}

impl Automap {
    /// The closest zoom.
    pub const MAX_ZOOM: u8 = 64;

    /// A map of `size` diamonds, each 4 x zoom pixels wide and half as tall. The zoom starts at 4.
    pub const fn isometric(size: Size, colors: AutomapColors) -> Self {
        Self { size, colors, isometric: true, zoom: 4, focus: Point::ZERO, player: None }
    }

    /// A map of `size` squares seen from above, each 2 x zoom pixels wide. The zoom starts at 4.
    pub const fn square(size: Size, colors: AutomapColors) -> Self {
        Self { isometric: false, ..Self::isometric(size, colors) }
    }

    /// Sets the zoom, brought within 1 to [`Automap::MAX_ZOOM`].
    pub fn zoom(self, zoom: u8) -> Self {
        Self { zoom: zoom.clamp(1, Self::MAX_ZOOM), ..self }
    }

    /// Puts `place`, in [`Grid::SUBTILES`], in the middle of the map's area.
    pub const fn focus(self, place: Point) -> Self {
        Self { focus: place, ..self }
    }

    /// Shows the player's arrow at `place`, in [`Grid::SUBTILES`].
    pub const fn player(self, place: Point, facing: Direction) -> Self {
        Self { player: Some((place, facing)), ..self }
    }

    /// The pixel at which `place` shows when the map is drawn in `area`: for markers of your own.
    pub fn locate(&self, place: Point, area: Rect) -> Point {
        self.origin(area) + self.grid().project(place)
    }

    fn grid(&self) -> Grid {
        let side = 2 * u16::from(self.zoom);
        match self.isometric {
            true => Grid::isometric(Size::new(2 * side, side)),
            false => Grid::square(Size::new(side, side)),
        }
    }

    fn origin(&self, area: Rect) -> Point {
        let half = Point::new((area.size.width / 2).into(), (area.size.height / 2).into());
        area.at + half - self.grid().project(self.focus)
    }

    /// The tiles that may draw within `bounds`, placed from its corner.
    fn visible_rows(&self, area: Rect, bounds: Rect) -> impl Iterator<Item = Row> + use<> {
        // Doors stick out of their tile's box, and so does the last pixel of a wall.
        let margin = 2 * door_depth(self.zoom.into()) + 2;
        let [width, height] = [bounds.size.width, bounds.size.height]
            .map(|side| side.saturating_add(2 * margin as u16));
        let view = Rect::new(-margin, -margin, width, height);
        self.grid().visible_rows(self.size, self.origin(area) - bounds.at, view)
    }
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws `map` over what is in `area`. `marks` is asked about each tile in or next to the view:
        /// on a list, as the frame is finished, and again for each band.
        pub fn automap(
            &mut self,
            map: &Automap,
            area: Rect,
            mut marks: impl FnMut(Point) -> Mark + 'a,
        ) {
            let map = *map;
            self.within(area, move |canvas| canvas.draw_automap(&map, area, &mut marks));
        }
    }
);

impl Canvas<'_> {
    /// The canvas is clipped to `area`.
    fn draw_automap(&mut self, map: &Automap, area: Rect, mut marks: impl FnMut(Point) -> Mark) {
        self.paint(|surface, at| {
            let rows = map.visible_rows(area, Rect { at, size: surface.size() });
            let mut pen = Pen { surface, map, corner: Point::ZERO };
            let to_corner = if map.isometric { 2 * i32::from(map.zoom) } else { 0 };
            for row in rows {
                for (tile, at) in row.tiles() {
                    let mark = marks(tile);
                    if mark != Mark::NONE {
                        pen.corner = Point::new(at.x + to_corner, at.y);
                        pen.tile(mark);
                    }
                }
            }
        });
        if let Some((place, facing)) = map.player {
            self.arrow(map.locate(place, area), facing, 5 + map.zoom / 3, map.colors.player);
        }
    }
}

/// How many units a door's box reaches to each side of its wall.
fn door_depth(zoom: i32) -> i32 {
    (zoom + 3) / 6
}

/// Draws within one tile, whose sides are `zoom` units long.
struct Pen<'a, 'b> {
    surface: &'a mut Surface<&'b mut [u8]>,
    map: &'a Automap,
    /// The pixel at which the tile's top and left sides meet.
    corner: Point,
}

/// The map's axis that a stroke runs along.
#[derive(Clone, Copy)]
enum Along {
    X,
    Y,
}

impl Pen<'_, '_> {
    #[inline(never)]
    fn tile(&mut self, mark: Mark) {
        let (zoom, colors) = (i32::from(self.map.zoom), self.map.colors);
        if mark.contains(Mark::STAIRS) {
            let steps = (zoom / 2).clamp(1, 4);
            for step in 0..steps + 1 {
                self.stroke(Along::X, step * zoom / steps, 0, zoom, colors.stairs);
            }
        } else if mark.contains(Mark::FLOOR) {
            let across = if self.map.isometric { 0 } else { zoom };
            let middle = Point::new(self.corner.x + across, self.corner.y + zoom);
            line::plot(self.surface, middle, colors.floor);
        }
        // Shifting brings each side's wall and door to the bits of the top side's.
        let (mut sides, mut side) = (mark.0 & 0xFF, 0);
        while sides != 0 && side < 4 {
            let along = if side & 1 == 0 { Along::X } else { Along::Y };
            let offset = if side < 2 { 0 } else { zoom };
            if Mark(sides).contains(Mark::DOOR_TOP) {
                self.door(along, offset);
            } else if Mark(sides).contains(Mark::WALL_TOP) {
                self.stroke(along, offset, 0, zoom, colors.wall);
            }
            (sides, side) = (sides >> 1, side + 1);
        }
    }

    /// A box astride the side, between two stubs of wall.
    fn door(&mut self, along: Along, offset: i32) {
        let (zoom, colors) = (i32::from(self.map.zoom), self.map.colors);
        let (from, depth) = (zoom / 4, door_depth(zoom));
        let to = zoom - from;
        let crossing = match along {
            Along::X => Along::Y,
            Along::Y => Along::X,
        };
        for (start, end) in [(0, from), (to, zoom)] {
            self.stroke(along, offset, start, end, colors.wall);
        }
        for (face, jamb) in [(offset - depth, from), (offset + depth, to)] {
            self.stroke(along, face, from, to, colors.door);
            self.stroke(crossing, jamb, offset - depth, offset + depth, colors.door);
        }
    }

    /// A line from unit `from` to unit `to` of one axis, at unit `offset` of the other.
    fn stroke(&mut self, along: Along, offset: i32, from: i32, to: i32, color: u8) {
        let Point { x, y } = self.corner;
        if self.map.isometric {
            let (left, slope) = match along {
                Along::X => (Point::new(x + 2 * (from - offset), y + from + offset), Slope::Down),
                Along::Y => (Point::new(x + 2 * (offset - to), y + offset + to), Slope::Up),
            };
            return line::iso_line(self.surface, left, to - from + 1, slope, color);
        }
        let end = |unit: i32| match along {
            Along::X => Point::new(x + 2 * unit, y + 2 * offset),
            Along::Y => Point::new(x + 2 * offset, y + 2 * unit),
        };
        line::line(self.surface, Point::ZERO, end(from), end(to), color);
    }
}

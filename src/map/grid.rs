use crate::{Flip, Point, Size};

/// How tiles are laid out. Its pixels count from the top-left corner of the box of tile 0, 0.
///
/// On an isometric grid, X runs down to the right and Y down to the left. Staggered and hexagonal
/// grids come from imported maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    cell: Size,
    largest: Size,
    /// The pixels in two slots and in two bands, from 2 to twice [`Grid::MAX_SIDE`]. Slots and bands
    /// are the places across and down the screen at which boxes start.
    pub(crate) pitch: Size,
    pub(crate) layout: Layout,
    /// The axes along which tiles are drawn from the far end.
    pub(crate) order: Flip,
}

/// Which slot and band each tile has. A map file holds these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Square,
    Isometric,
    /// These rows are one slot to the right of the others.
    OddRows,
    EvenRows,
    /// These columns are one band below the others.
    OddColumns,
    EvenColumns,
}

impl Layout {
    pub(super) const ALL: [Self; 6] = [
        Self::Square,
        Self::Isometric,
        Self::OddRows,
        Self::EvenRows,
        Self::OddColumns,
        Self::EvenColumns,
    ];

    /// 1 if the row or column `line` of a staggered layout is shifted, and otherwise 0.
    pub(super) fn shift(self, line: i32) -> i32 {
        (line ^ self as i32) & 1
    }
}

impl Grid {
    /// The longest side of a cell. With it, any map's pixels fit an `i32`.
    pub const MAX_SIDE: u16 = 4096;
    /// The parts into which [`Grid::project`] divides a tile's side.
    pub const SUBTILES: i32 = 256;

    /// Rows and columns of `cell` pixels. Sides are brought within 1 to [`Grid::MAX_SIDE`].
    pub const fn square(cell: Size) -> Self {
        Self::new(cell, Layout::Square)
    }

    /// Diamonds in boxes of `cell` pixels, often 2:1. Sides are brought within 2 to
    /// [`Grid::MAX_SIDE`]. Neighbours are half a side apart, rounded down.
    pub const fn isometric(cell: Size) -> Self {
        Self::new(cell, Layout::Isometric)
    }

    pub(crate) const fn new(cell: Size, layout: Layout) -> Self {
        let halved = !matches!(layout, Layout::Square) as u16;
        let cell = within(cell, 1 + halved, Self::MAX_SIDE);
        let pitch = Size::new((cell.width >> halved) * 2, (cell.height >> halved) * 2);
        Self { cell, largest: cell, pitch, layout, order: Flip::None }
    }

    /// For hexagons, and for diamonds whose odd sides are not rounded down.
    pub(crate) const fn with_pitch(self, pitch: Size) -> Self {
        Self { pitch: within(pitch, 2, 2 * Self::MAX_SIDE), ..self }
    }

    /// Allows for sprites up to this size, such as walls and trees. A sprite stands on the
    /// bottom-left corner of its cell, so a large one shows while its cell is off the screen.
    pub const fn with_largest_sprite(self, largest: Size) -> Self {
        Self { largest, ..self }
    }

    /// The size of one tile's box.
    pub const fn cell(self) -> Size {
        self.cell
    }

    /// What [`Grid::with_largest_sprite`] set, or the cell's size.
    pub const fn largest_sprite(self) -> Size {
        self.largest
    }

    /// Whether tiles are diamonds, and X and Y run diagonally.
    pub const fn is_isometric(self) -> bool {
        matches!(self.layout, Layout::Isometric)
    }

    /// Whether every other row or column is shifted by half a tile, as on a hexagonal grid.
    pub const fn is_staggered(self) -> bool {
        !matches!(self.layout, Layout::Square | Layout::Isometric)
    }

    /// The top-left corner of the box of `tile`.
    #[inline]
    pub fn position(self, tile: Point) -> Point {
        self.scaled(tile, 0)
    }

    /// The middle of `tile`.
    #[inline]
    pub fn center(self, tile: Point) -> Point {
        let half = Point::new((self.cell.width / 2).into(), (self.cell.height / 2).into());
        self.position(tile) + half
    }

    /// The pixel of a place between tiles, given in [`Grid::SUBTILES`]: 0, 0 is the middle of tile
    /// 0, 0, and 128, 0 is halfway from there to the middle of tile 1, 0.
    #[inline]
    pub fn project(self, place: Point) -> Point {
        self.scaled(place, Self::SUBTILES.ilog2()) + self.center(Point::ZERO)
    }

    /// The tile that `pixel` is on, which may be outside any map.
    pub fn tile_at(self, pixel: Point) -> Point {
        let [width, height] = [self.cell.width, self.cell.height].map(i32::from);
        if self.layout == Layout::Square {
            return Point::new(floor_div(pixel.x, width), floor_div(pixel.y, height));
        }
        let (x, y) = (Place::of(pixel.x, self.pitch.width), Place::of(pixel.y, self.pitch.height));
        match self.layout {
            Layout::Square | Layout::Isometric => {
                // One edge crosses each quarter of a box. The pixel's centre is on one side of it.
                let (across, down) = (x.rest * y.pitch, y.rest * x.pitch);
                let (slot, band) = (i64::from(x.steps), i64::from(y.steps));
                let sum = slot + band - 1 + i64::from(across + down >= x.pitch * y.pitch);
                let difference = band - slot + 1 - i64::from(down < across);
                Point::new(narrow(sum >> 1), narrow(difference >> 1))
            }
            Layout::OddRows | Layout::EvenRows => self.staggered_at(x, y, height),
            Layout::OddColumns | Layout::EvenColumns => {
                let turned = self.staggered_at(y, x, width);
                Point::new(turned.y, turned.x)
            }
        }
    }

    /// The tile at a place along and across shifted lines, whose boxes are `depth` pixels across.
    fn staggered_at(self, along: Place, across: Place, depth: i32) -> Point {
        // The tips of the line before reach into the corners of this line's boxes.
        let tip = 2 * depth - across.pitch;
        let in_first_half = (along.steps ^ self.layout.shift(across.steps)) & 1 == 0;
        let from_middle = if in_first_half { along.pitch - along.rest } else { along.rest };
        let in_corner = across.rest * along.pitch < from_middle * tip;
        let line = across.steps.saturating_sub(in_corner.into());
        Point::new(along.steps.saturating_sub(self.layout.shift(line)) >> 1, line)
    }

    /// The top-left corner of the boxes of `size` tiles, and the point just past their bottom right.
    pub(crate) fn corners(self, size: Size) -> (Point, Point) {
        let (x, y) = (i32::from(size.width) - 1, i32::from(size.height) - 1);
        let (first, last) = match self.layout {
            Layout::Square => (0, Point::new(x, y)),
            Layout::Isometric => (-y, Point::new(x, x + y)),
            Layout::OddRows | Layout::EvenRows => (0, Point::new(2 * x + 1, y)),
            Layout::OddColumns | Layout::EvenColumns => (0, Point::new(x, 2 * y + 1)),
        };
        let cell = Point::new(self.cell.width.into(), self.cell.height.into());
        (self.pixel(first, 0), self.pixel(last.x, last.y) + cell)
    }

    /// Where the box in a slot and a band of some layer starts.
    #[inline(always)]
    pub(super) fn pixel(self, slot: i32, band: i32) -> Point {
        let Size { width, height } = self.pitch;
        Point::new((slot * i32::from(width)) >> 1, (band * i32::from(height)) >> 1)
    }

    #[inline]
    fn scaled(self, place: Point, shift: u32) -> Point {
        let (x, y) = (i64::from(place.x), i64::from(place.y));
        let stagger = |line: i32| i64::from(self.layout.shift(line >> shift)) << shift;
        let (slot, band) = match self.layout {
            Layout::Square => (x, y),
            Layout::Isometric => (x - y, x + y),
            Layout::OddRows | Layout::EvenRows => (2 * x + stagger(place.y), y),
            Layout::OddColumns | Layout::EvenColumns => (x, 2 * y + stagger(place.x)),
        };
        let pixels = |count: i64, pitch: u16| narrow((count * i64::from(pitch)) >> 1 >> shift);
        Point::new(pixels(slot, self.pitch.width), pixels(band, self.pitch.height))
    }
}

/// The centre of a pixel on one axis: so many slots or bands, and `rest` half pixels out of `pitch`.
#[derive(Clone, Copy)]
struct Place {
    steps: i32,
    rest: i32,
    pitch: i32,
}

impl Place {
    fn of(pixel: i32, pitch: u16) -> Self {
        let pitch = i32::from(pitch);
        let pairs = floor_div(pixel, pitch);
        let rest = 2 * pixel.wrapping_sub(pairs.wrapping_mul(pitch)) + 1;
        let odd = i32::from(rest >= pitch);
        Self { steps: 2 * pairs + odd, rest: rest - odd * pitch, pitch }
    }
}

const fn within(size: Size, least: u16, most: u16) -> Size {
    const fn side(length: u16, least: u16, most: u16) -> u16 {
        match length {
            _ if length < least => least,
            _ if length > most => most,
            _ => length,
        }
    }
    Size::new(side(size.width, least, most), side(size.height, least, most))
}

pub(super) fn floor_div(value: i32, step: i32) -> i32 {
    value.div_euclid(step.max(1))
}

fn narrow(value: i64) -> i32 {
    value.max(i32::MIN.into()).min(i32::MAX.into()) as i32
}

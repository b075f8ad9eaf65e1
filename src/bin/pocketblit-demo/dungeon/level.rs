//! One floor of the dungeon: what stands where, and the ways through it.

use pocketblit::map::Mark;
use pocketblit::{Point, Size};

use super::actor::Actor;
use super::catalog::floor;
use super::space::{NEIGHBOURS, SIDES, STEP, around, is_within, middle_of, resized, tile_of};

/// With enough rock round the rooms that the view never leaves the map.
pub const SIDE: i32 = 72;
pub const SIZE: Size = Size::new(SIDE as u16, SIDE as u16);
/// The most steps from the hero that are counted. That reaches the edges of the screen.
pub const SIGHT: u8 = 14;
pub const OUT_OF_SIGHT: u8 = u8::MAX;
/// How near a creature's middle comes to anything solid.
const GIRTH: i32 = STEP * 3 / 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Rock,
    Wall,
    Pillar,
    Brazier,
    Tomb,
    Barrel,
    Chest,
    OpenChest,
    Nothing,
    Staves,
    Potion,
    Coins,
    Crown,
}

impl Content {
    pub fn is_floor(self) -> bool {
        !matches!(self, Self::Rock | Self::Wall)
    }

    pub fn is_solid(self) -> bool {
        (self as u8) < Self::Nothing as u8
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub content: Content,
    /// The frame of `catalog::floor`, or a face of `catalog::wall`. Rock has [`Cell::nearest_wall`].
    pub frame: u8,
    /// The list of `catalog::floor` that has what lies on the floor.
    pub litter: u8,
    /// A bit for each of [`SIDES`] on which a wall has floor, and the constants below.
    pub flags: u8,
    /// A bit for each of [`SIDES`] on which a wall has another.
    pub wall_sides: u8,
    /// The light of the fires nearby.
    pub glow: u8,
    /// From 0, for what has never been seen, to 255.
    pub brightness: u8,
    /// The length of the walk from the hero.
    pub steps: u8,
}

impl Cell {
    pub const HIDES_FLOOR: u8 = 1 << SIDES.len();
    pub const DOOR: u8 = Self::HIDES_FLOOR << 1;
    const ROCK: Self = Self {
        content: Content::Rock,
        frame: 0,
        litter: 0,
        flags: 0,
        wall_sides: 0,
        glow: 0,
        brightness: 0,
        steps: OUT_OF_SIGHT,
    };

    /// For the rock on `tile`: a wall that touches it, or else more rock.
    #[inline(always)]
    pub fn nearest_wall(&self, tile: Point) -> Point {
        let offset = NEIGHBOURS[usize::from(self.frame) % NEIGHBOURS.len()];
        Point::new(tile.x + offset.x, tile.y + offset.y)
    }
}

pub struct Level {
    pub depth: u8,

    pub monsters: Vec<Actor>,
    pub start: Point,
    /// The middle tile of the stairs, or of the circle where the crown appears.
    pub exit: Point,
    /// The first and last corners of a box that holds every tile that has been lit.
    pub seen: [Point; 2],

    cells: Vec<Cell>,
    /// The tiles whose steps are counted, nearest first. It has room for all that can be.
    counted: Vec<Point>,
}

impl Level {
    pub fn solid_rock(depth: u8) -> Self {
        Self {
            depth,

            monsters: Vec::new(),
            start: Point::ZERO,
            exit: Point::ZERO,
            seen: [Point::new(SIDE, SIDE), Point::ZERO],

            cells: vec![Cell::ROCK; SIZE.area()],
            counted: Vec::with_capacity(2 * (usize::from(SIGHT) + 1).pow(2)),
        }
    }

    #[inline(always)]
    pub fn cell(&self, tile: Point) -> &Cell {
        self.cells.get(index(tile)).unwrap_or(&Cell::ROCK)
    }

    #[inline(always)]
    pub fn change(&mut self, tile: Point, change: impl FnOnce(&mut Cell)) {
        if let Some(cell) = self.cells.get_mut(index(tile)) {
            change(cell);
        }
    }

    /// So many cells from `first` to the right, or none if they reach above or below the map.
    #[inline(always)]
    pub fn row_mut(&mut self, first: Point, count: i32) -> &mut [Cell] {
        let rest = self.cells.get_mut(index(first)..).unwrap_or_default();
        rest.get_mut(..count as usize).unwrap_or_default()
    }

    /// Grows [`Level::seen`].
    pub fn reveal(&mut self, Point { x, y }: Point) {
        let [first, last] = self.seen;
        self.seen =
            [Point::new(first.x.min(x), first.y.min(y)), Point::new(last.x.max(x), last.y.max(y))];
    }

    pub fn put(&mut self, tile: Point, content: Content) {
        self.change(tile, |cell| cell.content = content);
    }

    pub fn strew(&mut self, tile: Point, list: u16) {
        self.change(tile, |cell| cell.litter = list as u8);
    }

    /// Lays a patch of 3x3 floor tiles.
    pub fn lay(&mut self, middle: Point, first: u8) {
        (first..).zip(around(middle, 1)).for_each(|(frame, tile)| {
            self.change(tile, |cell| (cell.frame, cell.litter) = (frame, floor::CLEAN.first))
        });
    }

    /// Counts the steps from `start` to everything in sight. Light and monsters both follow them.
    pub fn count_steps(&mut self, start: Point) {
        while let Some(tile) = self.counted.pop() {
            self.change(tile, |cell| cell.steps = OUT_OF_SIGHT);
        }
        self.change(start, |cell| cell.steps = 0);
        self.counted.push(start);
        let mut done = 0;
        while let Some(&tile) =
            self.counted.get(done).filter(|&&tile| self.cell(tile).steps < SIGHT)
        {
            let from = *self.cell(tile);
            for side in &SIDES {
                let next = Point::new(tile.x + side.x, tile.y + side.y);
                let Cell { content, steps, .. } = *self.cell(next);
                // Counting goes on from solid to solid, so that corners are seen, but never through.
                let is_reached =
                    content != Content::Rock && (content.is_solid() || !from.content.is_solid());
                if steps == OUT_OF_SIGHT && is_reached {
                    self.change(next, |cell| cell.steps = from.steps + 1);
                    self.counted.push(next);
                }
            }
            done += 1;
        }
    }

    /// The neighbour of `tile` from which the hero is the fewest steps away.
    pub fn towards_hero(&self, tile: Point) -> Point {
        let is_open = |x, y| !self.cell(Point::new(x, y)).content.is_solid();
        let open = around(tile, 1)
            .filter(|to| is_open(to.x, to.y) && is_open(to.x, tile.y) && is_open(tile.x, to.y));
        open.min_by_key(|&to| self.cell(to).steps).unwrap_or(tile)
    }

    /// Where a creature ends that moves by `stride`, sliding along walls and round furniture.
    pub fn slide(&self, from: Point, stride: Point) -> Point {
        let mut place = from + stride;
        let corner = Point::new(place.x.div_euclid(STEP), place.y.div_euclid(STEP));
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let tile = Point::new(corner.x + right, corner.y + down);
            let content = self.cell(tile).content;
            if content.is_solid() {
                let half = if content.is_floor() { STEP / 6 } else { STEP / 2 };
                let Point { x, y } = place - middle_of(tile);
                let gap = Point::new(x - x.clamp(-half, half), y - y.clamp(-half, half));
                if is_within(gap, GIRTH) {
                    place = place - gap + resized(gap, GIRTH);
                }
            }
        }
        if self.cell(tile_of(place)).content.is_solid() { from } else { place }
    }

    /// What the automap shows of `tile`.
    #[inline(always)]
    pub fn mark(&self, tile: Point) -> Mark {
        const WALLS: [Mark; 4] =
            [Mark::WALL_TOP, Mark::WALL_LEFT, Mark::WALL_BOTTOM, Mark::WALL_RIGHT];
        let cell = self.cell(tile);
        match cell.content {
            _ if cell.brightness == 0 => Mark::NONE,
            Content::Wall => (0..4)
                .filter(|side| cell.flags >> side & 1 != 0)
                .fold(Mark::NONE, |all, side| all | WALLS[side]),
            _ if (floor::STAIRS.first..=floor::SEALED.last()).contains(&cell.frame) => Mark::STAIRS,
            _ if cell.flags & Cell::DOOR != 0
                && self.cell(tile + Point::new(2, 0)).content.is_floor() =>
            {
                Mark::DOOR_LEFT
            }
            _ if cell.flags & Cell::DOOR != 0 => Mark::DOOR_TOP,
            content if content.is_solid() => Mark::FLOOR,
            _ => Mark::NONE,
        }
    }
}

/// Past the end for a tile above or below the map. One beside it lands in the rock opposite.
#[inline(always)]
fn index(tile: Point) -> usize {
    (tile.y * SIDE + tile.x) as usize
}

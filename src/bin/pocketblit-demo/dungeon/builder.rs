//! Digs and furnishes a level. This is what runs in the background.

use pocketblit::Point;
use pocketblit::map::Direction;

use super::actor::{Actor, Kind};
use super::catalog::{DEPTHS, PERIOD, Span, floor, wall};
use super::dice::Dice;
use super::level::{Cell, Content, Level, OUT_OF_SIGHT, SIDE};
use super::space::{NEIGHBOURS, SIDES, around, dot, middle_of, tiles};

pub const MONSTERS: usize = 30;
/// Rooms lie on a grid of 3x3, this many tiles apart.
const PITCH: i32 = 16;

/// All that a level is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub depth: u8,
    pub seed: u32,
}

#[derive(Clone, Copy)]
struct Room {
    /// Where its corridors meet.
    hub: Point,
    first: Point,
    last: Point,
}

impl Room {
    fn corners(&self, inset: i32) -> [Point; 4] {
        let (a, b) = (self.first + Point::new(inset, inset), self.last - Point::new(inset, inset));
        [a, Point::new(b.x, a.y), Point::new(a.x, b.y), b]
    }
}

struct Builder {
    level: Level,
    dice: Dice,
}

pub fn build(plan: Plan) -> Level {
    let mut builder =
        Builder { level: Level::solid_rock(plan.depth), dice: Dice::new(plan.seed.into()) };
    let rooms = builder.dig();
    builder.raise_walls();
    builder.face_rock();
    for (number, room) in rooms.iter().enumerate() {
        builder.furnish(room, number == 0 || number == rooms.len() - 1);
    }
    let (start, exit) = (rooms[0].hub, rooms[rooms.len() - 1].hub);
    let is_last = usize::from(plan.depth) == DEPTHS - 1;
    builder.level.lay(start, floor::RUNES.first);
    builder.level.lay(exit, if is_last { floor::RUNES.first } else { floor::SEALED.first });
    builder.populate(&rooms);
    let mut level = builder.level;

    (level.start, level.exit) = (start, exit);
    level
}

impl Builder {
    /// Joins each room to one that is already dug. The last is the farthest from the first.
    fn dig(&mut self) -> Vec<Room> {
        let middle = Point::new(SIDE / 2, SIDE / 2);
        let first =
            middle + Point::new(self.dice.pick(&[-PITCH, PITCH]), self.dice.pick(&[-PITCH, PITCH]));
        let mut rooms = vec![self.room(first, true)];
        let opposite = middle + (middle - first);
        while rooms.len() < 9 {
            let (from, side) = (self.dice.pick(&rooms), self.dice.pick(&SIDES));
            let hub = from.hub + Point::new(side.x * PITCH, side.y * PITCH);
            let is_free =
                rooms.iter().all(|room| room.hub != hub) && (hub == opposite) == (rooms.len() == 8);
            if is_free && (hub.x - middle.x).abs().max((hub.y - middle.y).abs()) <= PITCH {
                let to = self.room(hub, hub == opposite);
                self.corridor(if side.x + side.y > 0 { [from, to] } else { [to, from] });
                rooms.push(to);
            }
        }
        rooms
    }

    fn room(&mut self, hub: Point, is_grand: bool) -> Room {
        let mut reach = || match is_grand {
            true => Point::new(4, 4),
            false => Point::new(self.dice.between(3, 5), self.dice.between(3, 5)),
        };
        let room = Room { hub, first: hub - reach(), last: hub + reach() };
        let paving = if is_grand {
            floor::FLAGSTONES
        } else {
            self.dice.pick(&[floor::FLAGSTONES, floor::CHECKERS])
        };
        self.pave(room.first, room.last, paving);
        room
    }

    fn corridor(&mut self, [near, far]: [Room; 2]) {
        let is_along_x = near.hub.y == far.hub.y;
        let (first, last, half) = match is_along_x {
            true => (
                Point::new(near.last.x + 1, near.hub.y),
                Point::new(far.first.x - 1, far.hub.y),
                Point::new(0, 1),
            ),
            false => (
                Point::new(near.hub.x, near.last.y + 1),
                Point::new(far.hub.x, far.first.y - 1),
                Point::new(1, 0),
            ),
        };
        self.pave(first - half, last + half, floor::COBBLES);
        self.level.change(first + Point::new(half.y, half.x), |cell| cell.flags = Cell::DOOR);
    }

    /// Lays a floor, and rings it with walls where there is rock.
    fn pave(&mut self, first: Point, last: Point, paving: Span) {
        let one = Point::new(1, 1);
        for tile in tiles(first - one, last + one) {
            let is_inside =
                (first.x..=last.x).contains(&tile.x) && (first.y..=last.y).contains(&tile.y);
            let frame = paving.first + (tile.x % PERIOD + tile.y % PERIOD * PERIOD) as u8;
            self.level.change(tile, |cell| match cell.content {
                _ if is_inside => (cell.content, cell.frame) = (Content::Nothing, frame),
                Content::Rock => cell.content = Content::Wall,
                _ => {}
            });
        }
    }

    /// Tells each wall about its neighbours, and gives it a face.
    fn raise_walls(&mut self) {
        for tile in around(Point::new(SIDE / 2, SIDE / 2), PITCH + 6) {
            if self.level.cell(tile).content != Content::Wall {
                continue;
            }
            let beside = SIDES.map(|side| self.level.cell(tile + side).content);
            let bits = |wanted: Content| {
                (0..4).map(|side| u8::from(beside[side] == wanted) << side).sum::<u8>()
            };
            let (floor_sides, wall_sides) = (bits(Content::Nothing), bits(Content::Wall));
            let hides =
                floor_sides & 3 != 0 || self.level.cell(tile - Point::new(1, 1)).content.is_floor();
            let along = if floor_sides & 4 != 0 { tile.x } else { tile.y };
            let ornaments = [wall::BANNER, wall::NICHE, wall::BARS, wall::BRICKS, wall::BRICKS];
            let face = match along % 6 {
                _ if floor_sides & 12 == 0 => wall::BRICKS,
                _ if floor_sides.count_ones() > 1 => wall::PILASTER,
                0 => wall::SCONCE,
                3 => wall::PILASTER,
                2 | 4 => self.dice.pick(&ornaments),
                _ => wall::BRICKS,
            };
            let flags = floor_sides | if hides { Cell::HIDES_FLOOR } else { 0 };
            self.level.change(tile, |cell| {
                *cell = Cell { frame: face.first, flags, wall_sides, ..*cell }
            });
            if face == wall::SCONCE {
                self.kindle(tile, 140);
            }
        }
    }

    /// Gives the rock round the rooms its [`Cell::nearest_wall`].
    fn face_rock(&mut self) {
        for tile in around(Point::new(SIDE / 2, SIDE / 2), PITCH + 7) {
            let content = |offset: Point| self.level.cell(tile + offset).content;
            if content(Point::ZERO) == Content::Rock
                && let Some(side) = NEIGHBOURS.iter().position(|&it| content(it) == Content::Wall)
            {
                self.level.change(tile, |cell| cell.frame = side as u8);
            }
        }
    }

    /// Adds the glow of a fire.
    fn kindle(&mut self, source: Point, strength: i32) {
        for tile in around(source, 3) {
            let glow =
                (strength * 5 / (4 + dot(tile - source, tile - source)) - strength / 4).max(0);
            self.level.change(tile, |cell| cell.glow = cell.glow.saturating_add(glow as u8));
        }
    }

    /// Nothing goes within a tile of the lines through the hub, so the corridors stay joined.
    fn furnish(&mut self, room: &Room, is_grand: bool) {
        let furniture = [Content::Pillar, Content::Pillar, Content::Brazier, Content::Tomb];
        let furniture = if is_grand { Content::Brazier } else { self.dice.pick(&furniture) };
        for tile in room.corners(1) {
            self.level.put(tile, furniture);
            if furniture == Content::Brazier {
                self.kindle(tile, 140);
            }
        }
        let is_carpeted = !is_grand && floor::CHECKERS.contains(self.level.cell(room.hub).frame);
        let [first, .., last] = room.corners(2);
        for tile in tiles(room.first, room.last) {
            let third =
                |at: i32, first: i32, last: i32| u8::from(at > first) + u8::from(at == last);
            let on_carpet = is_carpeted
                && (first.x..=last.x).contains(&tile.x)
                && (first.y..=last.y).contains(&tile.y);
            let is_aside = (tile.x - room.hub.x).abs().min((tile.y - room.hub.y).abs()) > 1;
            let by_far_wall = tile.x == room.first.x || tile.y == room.first.y;
            if on_carpet {
                let frame = floor::CARPET.first
                    + third(tile.x, first.x, last.x)
                    + 3 * third(tile.y, first.y, last.y);
                self.level.change(tile, |cell| cell.frame = frame);
            } else if is_aside && by_far_wall && !is_grand && self.dice.chance(30) {
                let is_chest =
                    tile.y == room.first.y && tile.x > room.first.x + 1 && self.dice.chance(35);
                self.level.put(tile, if is_chest { Content::Chest } else { Content::Barrel });
            } else if self.dice.chance(10) {
                self.level.strew(tile, floor::LITTERED.frame(self.dice.roll()));
            }
        }
        // Light would never reach a tile that the furniture shuts in.
        self.level.count_steps(room.hub);
        for tile in tiles(room.first, room.last) {
            if self.level.cell(tile).steps == OUT_OF_SIGHT {
                self.level.put(tile, Content::Barrel);
            }
        }
    }

    /// The first room is safe, and the warden waits in the last.
    fn populate(&mut self, rooms: &[Room]) {
        use Kind::{Goblin, Skeleton, Warlock};
        let depth = self.level.depth;
        let kinds = [
            Skeleton, Goblin, Skeleton, Goblin, Goblin, Skeleton, Warlock, Warlock, Skeleton,
            Warlock,
        ];
        let lair = rooms[rooms.len() - 1].hub;
        let mut monsters = vec![Actor::new(Kind::Warden, middle_of(lair), depth)];
        while monsters.len() < MONSTERS {
            let room = rooms[1 + monsters.len() % (rooms.len() - 1)];
            let [first, .., last] = room.corners(1);
            let tile =
                Point::new(self.dice.between(first.x, last.x), self.dice.between(first.y, last.y));
            let place = middle_of(tile);
            if !self.level.cell(tile).content.is_solid()
                && monsters.iter().all(|other| other.place != place)
            {
                let mut monster =
                    Actor::new(self.dice.pick(&kinds[..7 + usize::from(depth)]), place, depth);
                monster.facing = self.dice.pick(&Direction::ALL);
                monsters.push(monster);
            }
        }
        self.level.monsters = monsters;
    }
}

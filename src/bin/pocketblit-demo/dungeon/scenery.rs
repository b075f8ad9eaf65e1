//! Floors, walls and furniture as the pieces of a dungeon, and which of them each tile has.

use pocketblit::dungeon::{Cell, Dungeon, Pieces, Role, Shading};
use pocketblit::game::Result;
use pocketblit::{Clx, Point, Size, Trn};

use super::art::{Art, along_ramps};
use super::catalog::{Span, TILE, WALL_HEIGHT, floor, furniture, wall};
use super::level::{self, Content};
use super::ramp::{Kind, STONE};
use super::space::STEP;
use super::world::World;

const SCREEN: Size = Size::new(320, 240);
/// How far a creature reaches above its feet.
const TALLEST: u16 = 64;

/// The step of a stone ramp that most paving has. Other colours are dimmed as much as it is.
const PAVING: usize = 6;
/// The shade at which nothing shows. Each of the others moves stone by its own number.
const DARKEST: u8 = (STONE.len() - PAVING) as u8;

/// The shade for each brightness of a tile.
static SHADES: [u8; 256] = {
    let (mut shades, mut shade, mut brightness) = ([DARKEST; 256], 0, 255);
    while brightness > 0 {
        let step = PAVING + shade as usize;
        let wanted = STONE[PAVING] * brightness as u32 / 255;
        if shade + 1 < DARKEST && 2 * wanted < STONE[step] + STONE[step + 1] {
            shade += 1;
        } else {
            shades[brightness] = shade;
            brightness -= 1;
        }
    }
    shades
};

pub struct Scenery {
    pub dungeon: Dungeon,
    pub kit: Kit,
}

/// The number of the first piece of each list of the art.
pub struct Kit {
    floors: [u16; floor::LISTS],
    walls: u16,
    furniture: u16,
}

impl Scenery {
    pub fn load(art: &Art) -> Result<Self> {
        let mut pieces = Pieces::new(TILE)?;
        let mut add = |file: &[u8], role| -> Result<Vec<u16>> {
            let mut firsts = Vec::new();
            for list in Clx::new(file)?.lists() {
                let numbers = list.iter().map(|picture| pieces.add(picture, role));
                firsts.push(numbers.collect::<std::result::Result<Vec<_>, _>>()?[0]);
            }
            Ok(firsts)
        };
        let kit = Kit {
            floors: add(include_bytes!("../art/floors.clx"), Role::Floor)?[..].try_into()?,
            walls: add(include_bytes!("../art/walls.clx"), Role::Wall)?[0],
            furniture: add(include_bytes!("../art/furniture.clx"), Role::Wall)?[0],
        };
        let shades: Vec<_> = (0..=DARKEST).map(shade).collect();
        let dungeon = Dungeon::new(pieces, Shading::new(&shades, &art.blend)?, SCREEN);
        Ok(Self { dungeon: dungeon.with_largest_sprite(Size::new(TILE.width, TALLEST)), kit })
    }
}

fn shade(shade: u8) -> Trn {
    let left = STONE.get(PAVING + usize::from(shade));
    along_ramps(|ramp, color| match left {
        None => super::ramp::BLACK,
        Some(_) if ramp.kind == Kind::Stone => ramp.step((color - ramp.first + shade).into()),
        Some(left) => ramp.nearest(ramp.brightness(color) * left / STONE[PAVING]),
    })
}

impl Kit {
    /// What the dungeon draws on `tile` in this frame.
    #[inline(always)]
    pub fn cell(&self, world: &World, tile: Point) -> Cell {
        let here = world.level.cell(tile);
        if here.brightness == 0 {
            // By pixel, a wall takes its light from between its tile and those behind.
            return Cell::EMPTY.with_shade(match here.content {
                Content::Rock if world.is_lit_by_pixel => {
                    SHADES[usize::from(world.level.cell(here.nearest_wall(tile)).brightness)]
                }
                _ => DARKEST,
            });
        }
        let cell = match here.content {
            Content::Wall => self.wall(world, tile, here),
            content => {
                let list = self.floors[usize::from(here.litter) % floor::LISTS];
                let floor = list + u16::from(here.frame);
                match content {
                    Content::Nothing => Cell::new(floor),
                    _ => self.furniture(world, tile, content).on(floor),
                }
            }
        };
        cell.with_shade(SHADES[usize::from(here.brightness)])
    }

    #[inline(never)]
    fn wall(&self, world: &World, tile: Point, here: &level::Cell) -> Cell {
        let is_fading = !is_opaque(world, tile);
        let face = |side: u8, next: Point, along: i32| {
            let brick = along as u8 % wall::BRICKS.length;
            if here.wall_sides & side != 0 {
                if is_fading || is_opaque(world, next) { wall::JOINED } else { wall::CUT }.first
            } else if here.flags & side == 0 {
                wall::OUTER.first + brick
            } else if wall::BRICKS.contains(here.frame) {
                wall::BRICKS.first + brick
            } else {
                here.frame
            }
        };
        let left = face(1 << 2, Point::new(tile.x, tile.y + 1), tile.x);
        let right = face(1 << 3, Point::new(tile.x + 1, tile.y), -1 - tile.y);
        let cell = Cell::new(self.walls + u16::from(wall::frame(left, right))).fading(is_fading);
        if left == wall::SCONCE.first {
            cell.with_arch(self.fire(world, tile, furniture::LEFT_FLAME))
        } else if right == wall::SCONCE.first {
            cell.with_arch(self.fire(world, tile, furniture::RIGHT_FLAME))
        } else {
            cell
        }
    }

    #[inline(never)]
    fn furniture(&self, world: &World, tile: Point, content: Content) -> Cell {
        let piece = |span: Span, frame| Cell::new(self.furniture + span.frame(frame));
        match content {
            Content::Rock | Content::Wall | Content::Nothing => Cell::EMPTY,
            Content::Pillar => piece(furniture::PILLAR, 0).fading(is_in_the_way(world, tile, 20)),
            Content::Brazier => {
                piece(furniture::BRAZIER, 0).with_arch(self.fire(world, tile, furniture::BLAZE))
            }
            Content::Tomb => piece(furniture::TOMB, 0),
            Content::Barrel => piece(furniture::BARREL, 0),
            Content::Staves => piece(furniture::BARREL, 1),
            Content::Chest => piece(furniture::CHEST, 0),
            Content::OpenChest => piece(furniture::CHEST, 1),
            Content::Potion | Content::Coins | Content::Crown => Cell::EMPTY.occupied(true),
        }
    }

    #[inline(always)]
    fn fire(&self, world: &World, tile: Point, frames: Span) -> u16 {
        self.furniture + frames.frame(phase(world, tile))
    }
}

/// The frame of a fire, which is out of step with its neighbours.
pub fn phase(world: &World, tile: Point) -> u32 {
    (world.clock / 4).wrapping_add((tile.x + 3 * tile.y) as u32 / 2)
}

/// Whether the wall on `tile` is drawn, and not blended.
#[inline(always)]
fn is_opaque(world: &World, tile: Point) -> bool {
    let wall = world.level.cell(tile);
    wall.brightness > 0
        && !(wall.flags & level::Cell::HIDES_FLOOR != 0 && is_in_the_way(world, tile, 72))
}

/// Whether something tall on `tile` stands between the viewer and the floor round the hero.
#[inline(always)]
fn is_in_the_way(world: &World, tile: Point, width: i32) -> bool {
    let hero = world.hero.body.place;
    let (x, y) = (tile.x * STEP - hero.x, tile.y * STEP - hero.y);
    let (right, down) = ((x - y) * i32::from(TILE.width / 2), (x + y) * i32::from(TILE.height / 2));
    right.abs() < width * STEP && (0..(WALL_HEIGHT + width / 2) * STEP).contains(&down)
}

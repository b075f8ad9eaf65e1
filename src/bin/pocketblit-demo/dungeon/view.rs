//! Draws the dungeon.

use pocketblit::text::{Align, TextBuf};
use pocketblit::{DrawList, Ink, Point, Rect, Size, Sprite, SpriteId};

use super::actor::{Actor, Kind};
use super::art::{Art, DARKEST};
use super::builder::MONSTERS;
use super::catalog::{TILE, WALL_HEIGHT, anchor, ramp, thing, wall};
use super::effects::Mote;
use super::hero::NOVA_TEMPO;
use super::level::{Cell, Content, SIZE};
use super::light::level_of;
use super::space::{GRID, STEP, is_within, tile_of};
use super::world::World;

const HALF_WIDTH: i32 = TILE.width as i32 / 2;
const HALF_HEIGHT: i32 = TILE.height as i32 / 2;

/// That can reach the screen: 11 in each row, and a row for each half tile of its height and theirs.
const MOST_TILES: usize = 11 * ((240 + WALL_HEIGHT) / HALF_HEIGHT + 3) as usize;

pub struct View<'a> {
    art: &'a Art,
    world: &'a World,
    /// Where the map's pixel 0, 0 is on the screen.
    origin: Point,
}

impl<'a> View<'a> {
    /// The view in which the hero's feet are at `feet`.
    pub fn new(art: &'a Art, world: &'a World, feet: Point) -> Self {
        let shake =
            [0, 1, 0, -1][usize::from(world.shaking % 4)] * (1 + i32::from(world.shaking > 6));
        Self {
            art,
            world,
            origin: feet - GRID.project(world.hero.body.place) + Point::new(0, shake),
        }
    }

    pub fn record(&self, list: &mut DrawList<'a>) {
        // Each creature that may show, by its depth in the picture and then its number.
        let mut creatures = heapless::Vec::<_, { MONSTERS + 1 }>::new();
        for number in 0..=self.world.level.monsters.len() {
            let actor = self.actor(number);
            if is_within(actor.place - self.world.hero.body.place, 18 * STEP)
                && self.brightness(actor) > 0
            {
                let underfoot = if actor.is_corpse() { 2 * STEP } else { 0 };
                let added = creatures.push((actor.place.x + actor.place.y - underfoot, number));
                debug_assert!(added.is_ok(), "a level has more than MONSTERS");
            }
        }
        creatures.sort_unstable();

        // One walk lays the floor, and notes what stands on it.
        let tall =
            GRID.with_largest_sprite(Size::new(TILE.width, TILE.height + WALL_HEIGHT as u16));
        let (area, mut uprights) = (list.bounds(), heapless::Vec::<_, MOST_TILES>::new());
        let bottom = area.at.y + i32::from(area.size.height);
        for (tile, at) in tall.visible(SIZE, self.origin, area) {
            let cell = self.world.level.cell(tile);
            if cell.brightness == 0 {
                continue;
            }
            if cell.content != Content::Nothing {
                let added = uprights.push([tile.x as u8, tile.y as u8]);
                debug_assert!(added.is_ok(), "the view has more than MOST_TILES");
            }
            if cell.content.is_floor() && at.y < bottom {
                self.floor(list, tile, cell, at);
            }
        }
        self.uprights(list, &uprights, &creatures);
        self.effects(list);
    }

    /// Draws what stands on the floor, from back to front.
    #[inline(never)]
    fn uprights(&self, list: &mut DrawList<'a>, tiles: &[[u8; 2]], creatures: &[(i32, usize)]) {
        let mut creatures = creatures.iter().peekable();
        for &[x, y] in tiles {
            let tile = Point::new(x.into(), y.into());
            let depth = (tile.x + tile.y) * STEP;
            while let Some(&(_, number)) = creatures.next_if(|creature| creature.0 < depth) {
                self.creature(list, number);
            }
            let cell = self.world.level.cell(tile);
            let at =
                moved(self.origin, (tile.x - tile.y) * HALF_WIDTH, (tile.x + tile.y) * HALF_HEIGHT);
            match cell.content {
                Content::Wall => self.wall(list, tile, cell, at),
                _ => self.furniture(list, tile, cell, moved(at, HALF_WIDTH, HALF_HEIGHT)),
            }
        }
        creatures.for_each(|&(_, number)| self.creature(list, number));
    }

    /// A floor behind a wall needs no drawing. Nor does an unlit one, since a frame starts black.
    #[inline(always)]
    fn floor(&self, list: &mut DrawList<'a>, tile: Point, cell: &Cell, at: Point) {
        const { assert!(WALL_HEIGHT / TILE.height as i32 == 2) };
        if cell.flags & Cell::BEHIND_WALL != 0
            && (self.is_opaque(tile, 1, 1) || self.is_opaque(tile, 2, 2))
        {
            return;
        }
        let floors = &self.art.floors[usize::from(level_of(cell.brightness))];
        list.draw(floors.sprite(u16::from(cell.frame)), at, Ink::PLAIN);
        if let Some(frame) = cell.litter {
            list.draw(floors.sprite(u16::from(frame.get())), at, Ink::PLAIN);
        }
    }

    /// A monster, or after the last of them the hero.
    fn actor(&self, number: usize) -> &'a Actor {
        self.world.level.monsters.get(number).unwrap_or(&self.world.hero.body)
    }

    fn locate(&self, place: Point) -> Point {
        self.origin + GRID.project(place)
    }

    fn brightness(&self, actor: &Actor) -> u8 {
        self.world.level.cell(tile_of(actor.place)).brightness
    }

    fn light(&self, brightness: u8) -> Ink<'a> {
        self.art.lights.ink(level_of(brightness))
    }

    /// Whether something tall on `tile` stands between the viewer and the floor round the hero.
    #[inline(always)]
    fn is_in_the_way(&self, tile: Point, width: i32) -> bool {
        let hero = self.world.hero.body.place;
        let (x, y) = (tile.x * STEP - hero.x, tile.y * STEP - hero.y);
        let (right, down) = ((x - y) * HALF_WIDTH, (x + y) * HALF_HEIGHT);
        right.abs() < width * STEP && (0..(WALL_HEIGHT + width / 2) * STEP).contains(&down)
    }

    /// Whether a wall is drawn on the tile that is `right` and `down` from `tile`, and not blended.
    #[inline(always)]
    fn is_opaque(&self, tile: Point, right: i32, down: i32) -> bool {
        let tile = Point::new(tile.x + right, tile.y + down);
        let cell = self.world.level.cell(tile);
        cell.content == Content::Wall
            && cell.brightness > 0
            && !(cell.flags & Cell::HIDES_FLOOR != 0 && self.is_in_the_way(tile, 72))
    }

    fn wall(&self, list: &mut DrawList<'a>, tile: Point, cell: &Cell, at: Point) {
        let is_translucent = !self.is_opaque(tile, 0, 0);
        let ink = if is_translucent { Ink::blend(&self.art.blend) } else { Ink::PLAIN };
        let walls = |darker: u8| {
            &self.art.walls[usize::from(DARKEST.min(level_of(cell.brightness) + darker))]
        };
        let top = moved(at, 0, -WALL_HEIGHT);
        list.draw(walls(0).sprite(wall::TOP.frame(0)), top, ink);
        for (face, side, along) in [(0, 1 << 2, tile.x), (1, 1 << 3, -1 - tile.y)] {
            // An opaque wall must cover its whole outline, because no floor is drawn behind it.
            let right = i32::from(face);
            if cell.wall_sides & side != 0
                && (is_translucent || self.is_opaque(tile, right, 1 - right))
            {
                continue;
            }
            let at = moved(top, HALF_WIDTH * right, HALF_HEIGHT);
            let is_indoors = cell.flags & side != 0;
            let frame = match is_indoors && !wall::BRICKS.contains(cell.frame) {
                true => cell.frame.into(),
                false => wall::BRICKS.frame(along as u32),
            };
            let walls = walls(if is_indoors { 0 } else { 2 });
            list.draw(walls.sprite(SpriteId::new(face, frame)), at, ink);
            if frame == wall::SCONCE.frame(0) {
                self.thing(
                    list,
                    thing::FLAME.frame(self.phase(tile)),
                    at + Point::new(8, 21),
                    Ink::PLAIN,
                );
            }
        }
    }

    /// The frame of a fire, which is out of step with its neighbours.
    fn phase(&self, tile: Point) -> u32 {
        (self.world.clock / 4).wrapping_add((tile.x + 3 * tile.y) as u32 / 2)
    }

    fn furniture(&self, list: &mut DrawList<'a>, tile: Point, cell: &Cell, mut at: Point) {
        let mut ink = self.light(cell.brightness);
        let frame = match cell.content {
            Content::Rock | Content::Wall | Content::Nothing => return,
            Content::Pillar => thing::PILLAR.frame(0),
            Content::Brazier => thing::BRAZIER.frame(0),
            Content::Tomb => thing::TOMB.frame(0),
            Content::Barrel => thing::BARREL.frame(0),
            Content::Staves => thing::BARREL.frame(1),
            Content::Chest => thing::CHEST.frame(0),
            Content::OpenChest => thing::CHEST.frame(1),
            Content::Potion => thing::POTION.frame(0),
            Content::Coins => thing::COINS.frame(0),
            Content::Crown => thing::CROWN.frame(self.phase(tile)),
        };
        match cell.content {
            Content::Pillar if self.is_in_the_way(tile, 20) => ink = ink.and_blend(&self.art.blend),
            Content::Potion | Content::Coins => {
                ink = self.light(cell.brightness.saturating_add(80))
            }
            Content::Crown => (ink, at.y) = (Ink::PLAIN, at.y - 14),
            _ => {}
        }
        self.thing(list, frame, at, ink);
        if cell.content == Content::Brazier {
            self.thing(
                list,
                thing::BLAZE.frame(self.phase(tile)),
                at - Point::new(0, 12),
                Ink::PLAIN,
            );
        }
    }

    fn creature(&self, list: &mut DrawList<'a>, number: usize) {
        let (art, actor) = (self.art, self.actor(number));
        let ink = match actor.kind {
            Kind::Knight if actor.flashing > 0 => Ink::remap(&art.wounded),
            _ if actor.flashing > 2 => Ink::remap(&art.struck),
            _ if actor.frozen > 0 => Ink::remap(&art.frozen),
            _ if actor.is_corpse() => self.light(self.brightness(actor) / 4 * 3),
            _ => self.light(self.brightness(actor).saturating_add(30)),
        };
        let sprite = art.creatures[actor.kind as usize].sprite(actor.sprite());
        let feet = self.locate(actor.place);
        let at = corner(sprite, feet);
        if actor.is_alive() {
            self.thing(
                list,
                thing::SHADOW.frame((actor.kind == Kind::Warden).into()),
                feet,
                Ink::blend(&art.blend),
            );
        }
        if self.world.target == Some(number) {
            list.outline(sprite, at, ramp::FIRE.at(35));
        }
        list.draw(sprite, at, ink);
    }

    fn effects(&self, list: &mut DrawList<'a>) {
        let (effects, hero) = (&self.world.effects, &self.world.hero.body);
        let aloft = |mote: &Mote| self.locate(mote.place) - Point::new(0, mote.height / 16);
        for nova in effects.novas.iter() {
            let frame = thing::NOVA.last() - nova.life / NOVA_TEMPO;
            self.thing(list, frame.into(), aloft(nova), Ink::PLAIN);
        }
        if let Some(ticks @ ..8) = hero.since_blow() {
            let frame = thing::SLASH.frame(2 * hero.facing as u32 + u32::from(ticks / 4));
            self.thing(list, frame, self.locate(hero.place) - Point::new(0, 16), Ink::PLAIN);
        }
        for ball in effects.fireballs.iter() {
            self.thing(list, thing::FIREBALL.frame(self.world.clock / 3), aloft(ball), Ink::PLAIN);
        }
        for spark in effects.sparks.iter() {
            let side = if spark.life > 28 { 2 } else { 1 };
            list.fill(Rect { at: aloft(spark), size: Size::new(side, side) }, spark.color);
        }
        for number in effects.numbers.iter() {
            let style = self.art.text(number.color).align(Align::Center);
            list.text(&TextBuf::<11>::new().number(number.amount), aloft(number), &style);
        }
    }

    fn thing(&self, list: &mut DrawList<'a>, frame: u16, on: Point, ink: Ink<'a>) {
        let sprite = self.art.things.sprite(frame);
        list.draw(sprite, corner(sprite, on), ink);
    }
}

/// Where `sprite` goes if it is to stand on `spot`.
pub fn corner(sprite: Sprite<'_>, spot: Point) -> Point {
    let Point { x, y } = anchor(sprite.size());
    moved(spot, -x, -y)
}

/// `+` on points saturates, which nothing on the screen needs.
#[inline(always)]
fn moved(point: Point, right: i32, down: i32) -> Point {
    Point::new(point.x + right, point.y + down)
}

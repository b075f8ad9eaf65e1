//! Draws the dungeon, with the creatures and the loot between its walls.

use pocketblit::dungeon::Spot;
use pocketblit::text::{Align, TextBuf};
use pocketblit::{DrawList, Ink, Point, Rect, Size, Sprite};

use super::actor::{Actor, Kind};
use super::art::Art;
use super::builder::MONSTERS;
use super::catalog::{TILE, anchor, thing};
use super::effects::Mote;
use super::hero::NOVA_TEMPO;
use super::level::{Content, SIZE};
use super::light::level_of;
use super::ramp;
use super::scenery::{Scenery, phase};
use super::space::{GRID, STEP, is_within, middle_of, tile_of};
use super::world::World;

const HALF_WIDTH: i32 = TILE.width as i32 / 2;
const HALF_HEIGHT: i32 = TILE.height as i32 / 2;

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

    pub fn record(&self, list: &mut DrawList<'a>, Scenery { dungeon, kit }: &'a mut Scenery) {
        let (world, right) = (self.world, list.bounds().size.width.into());
        let mut view = dungeon
            .view(SIZE, self.origin, |tile| kit.cell(world, tile))
            .light_by_pixel(world.is_lit_by_pixel);
        let creatures = self.creatures();
        creatures.iter().for_each(|&(depth, _)| view.occupy(self.end_of_row(depth, right)));
        let mut creatures = creatures.iter().peekable();
        list.dungeon(view, |spot| {
            let tile = spot.cell();
            self.loot(spot, tile);
            let row = (tile.x + tile.y) * STEP;
            if tile == self.end_of_row(row, right) {
                while let Some(&(_, number)) = creatures.next_if(|it| it.0 < row + STEP) {
                    self.creature(spot, number);
                }
            }
        });
        self.effects(list);
    }

    /// The depth in the picture and the number of each creature that may show, from the back.
    fn creatures(&self) -> heapless::Vec<(i32, usize), { MONSTERS + 1 }> {
        // The dungeon visits no row that is far above the screen.
        let top = (-self.origin.y / HALF_HEIGHT - 2) * STEP;
        let mut creatures = heapless::Vec::new();
        for number in 0..=self.world.level.monsters.len() {
            let actor = self.actor(number);
            let depth = actor.place.x + actor.place.y;
            if is_within(actor.place - self.world.hero.body.place, 18 * STEP)
                && depth > top - STEP
                && self.brightness(actor) > 0
            {
                let underfoot = if actor.is_corpse() { 2 * STEP } else { 0 };
                let added = creatures.push((top.max(depth - underfoot), number));
                debug_assert!(added.is_ok(), "a level has more than MONSTERS");
            }
        }
        creatures.sort_unstable();
        creatures
    }

    /// The tile at the screen's `right` edge, in the row that `depth` is in. Creatures stand between
    /// tiles and are wider than one, so those of a row are drawn there, after all its walls.
    fn end_of_row(&self, depth: i32, right: i32) -> Point {
        let (row, column) =
            (depth.div_euclid(STEP), (right - self.origin.x).div_euclid(HALF_WIDTH));
        let x = (row + column).div_euclid(2);
        Point::new(x, row - x)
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

    fn loot(&self, spot: &mut Spot<'_, 'a>, tile: Point) {
        let cell = self.world.level.cell(tile);
        let glint = self.light(cell.brightness.saturating_add(80));
        let (frame, height, ink) = match cell.content {
            _ if cell.brightness == 0 => return,
            Content::Potion => (thing::POTION.frame(0), 0, glint),
            Content::Coins => (thing::COINS.frame(0), 0, glint),
            Content::Crown => (thing::CROWN.frame(phase(self.world, tile)), 14, Ink::PLAIN),
            _ => return,
        };
        let sprite = self.art.things.sprite(frame);
        spot.draw(sprite, corner(sprite, moved(self.locate(middle_of(tile)), 0, -height)), ink);
    }

    fn creature(&self, spot: &mut Spot<'_, 'a>, number: usize) {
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
            let shadow =
                art.things.sprite(thing::SHADOW.frame((actor.kind == Kind::Warden).into()));
            spot.draw(shadow, corner(shadow, feet), Ink::blend(&art.blend));
        }
        if self.world.target == Some(number) {
            spot.outline(sprite, at, ramp::FIRE.at(35));
        }
        spot.draw(sprite, at, ink);
    }

    fn effects(&self, list: &mut DrawList<'a>) {
        let (effects, hero) = (&self.world.effects, &self.world.hero.body);
        let aloft = |mote: &Mote| self.locate(mote.place) - Point::new(0, mote.height / 16);
        for nova in effects.novas.iter() {
            let frame = thing::NOVA.last() - nova.life / NOVA_TEMPO;
            self.thing(list, frame.into(), aloft(nova));
        }
        if let Some(ticks @ ..8) = hero.since_blow() {
            let frame = thing::SLASH.frame(2 * hero.facing as u32 + u32::from(ticks / 4));
            self.thing(list, frame, self.locate(hero.place) - Point::new(0, 16));
        }
        for ball in effects.fireballs.iter() {
            self.thing(list, thing::FIREBALL.frame(self.world.clock / 3), aloft(ball));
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

    fn thing(&self, list: &mut DrawList<'a>, frame: u16, on: Point) {
        let sprite = self.art.things.sprite(frame);
        list.draw(sprite, corner(sprite, on), Ink::PLAIN);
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

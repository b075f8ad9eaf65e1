//! Everything that changes while one plays, and the rules that are not one creature's.

use pocketblit::Point;
use pocketblit::game::Tick;

use super::actor::{Actor, Kind};
use super::art::{WHITE, YELLOW};
use super::catalog::{DEPTHS, floor};
use super::dice::Dice;
use super::effects::Effects;
use super::hero::Hero;
use super::level::{Content, Level};
use super::light;
use super::ramp;
use super::sound::{Cue, Cues};
use super::space::{STEP, is_within, middle_of, tile_of};

const ARRIVALS: [&str; DEPTHS] = [
    "The Crypt\nSlay the warden to unseal the stairs",
    "The Drowned Halls",
    "The Sanctum",
    "The Forge\nThe Ember Crown is near",
];

pub struct World {
    pub level: Level,
    pub hero: Hero,
    pub effects: Effects,
    pub cues: Cues,
    pub dice: Dice,
    /// The monster that the hero would turn to and strike.
    pub target: Option<usize>,
    /// What the player is being told, and for how many more ticks.
    pub message: (&'static str, u8),
    /// Ticks for which the view still shakes.
    pub shaking: u8,
    pub clock: u32,
    pub shows_map: bool,
    pub is_lit_by_pixel: bool,
    /// The tile from which steps were last counted, unless something has since been moved.
    counted_from: Option<Point>,
}

impl World {
    pub fn new(level: Level, dice: Dice) -> Self {
        let (hero, effects) = (Hero::new(), Effects::new());
        let mut world = Self {
            level,
            hero,
            effects,
            cues: Cues::default(),
            dice,
            target: None,
            message: ("", 0),
            shaking: 0,
            clock: 0,
            shows_map: false,
            is_lit_by_pixel: false,
            counted_from: None,
        };
        world.arrive();
        world
    }

    /// Takes the hero to `level`, healed, and returns the one before.
    pub fn enter(&mut self, level: Level) -> Level {
        let left = std::mem::replace(&mut self.level, level);
        self.arrive();
        left
    }

    fn arrive(&mut self) {
        let Actor { full_health, damage, .. } = self.hero.body;
        self.hero.body = Actor {
            health: full_health,
            full_health,
            damage,
            ..Actor::new(Kind::Knight, middle_of(self.level.start), 0)
        };
        (self.effects, self.target, self.counted_from) = (Effects::new(), None, None);
        self.say(ARRIVALS[usize::from(self.level.depth) % DEPTHS]);
    }

    pub fn say(&mut self, text: &'static str) {
        self.message = (text, 200);
    }

    /// One tick of play.
    pub fn update(&mut self, tick: &Tick<'_>) {
        self.update_hero(tick);
        (0..self.level.monsters.len()).for_each(|number| self.update_monster(number));
        self.update_fireballs();
        self.message.1 = self.message.1.saturating_sub(1);
        self.animate();
    }

    /// One tick in which no creature acts.
    pub fn animate(&mut self) {
        let tile = tile_of(self.hero.body.place);
        if self.counted_from.replace(tile) != Some(tile) {
            self.level.count_steps(tile);
        }
        let flare = self.effects.novas.iter().map(|nova| 8 * i32::from(nova.life)).sum();
        light::update(&mut self.level, self.hero.body.place, flare, self.shows_map, self.clock);
        self.effects.advance(&self.level);
        (self.clock, self.shaking) = (self.clock.wrapping_add(1), self.shaking.saturating_sub(1));
    }

    pub fn is_on_open_stairs(&self) -> bool {
        let is_open = floor::STAIRS.contains(self.level.cell(self.level.exit).frame);
        is_open && is_within(self.hero.body.place - middle_of(self.level.exit), STEP)
    }

    pub fn hurt_hero(&mut self, damage: i32, source: Point) {
        let body = &mut self.hero.body;
        if body.is_alive() {
            body.suffer(damage, source);
            self.effects.number(body.place, damage, ramp::RED.at(85));
            self.effects.burst(body.place, ramp::RED.at(65), 4, &mut self.dice);
            self.cues.add(Cue::Hurt);
            self.shaking = self.shaking.max(5);
        }
    }

    pub fn hurt_monster(&mut self, number: usize, damage: i32) {
        let monster = &mut self.level.monsters[number];
        monster.suffer(damage, self.hero.body.place);
        monster.goal = Some(self.hero.body.place);
        let Actor { kind, place, health, full_health, .. } = *monster;
        let gore = if kind == Kind::Skeleton { ramp::BONE.at(85) } else { ramp::RED.at(65) };
        self.cues.add(Cue::Hit);
        self.effects.number(place, damage, WHITE);
        self.effects.burst(place, gore, if health == 0 { 10 } else { 4 }, &mut self.dice);
        if health > 0 {
            return;
        }
        if kind != Kind::Skeleton {
            self.level.strew(tile_of(place), floor::BLOODY.frame(self.dice.roll()));
        }
        self.reward(full_health);
        self.drop_loot(tile_of(place), if kind == Kind::Warden { 100 } else { 8 });
        if kind == Kind::Warden {
            self.unseal();
        }
    }

    fn drop_loot(&mut self, tile: Point, potion_percent: i32) {
        if self.level.cell(tile).content == Content::Nothing {
            let loot = self.dice.pick(&[Content::Nothing, Content::Coins]);
            self.level
                .put(tile, if self.dice.chance(potion_percent) { Content::Potion } else { loot });
        }
    }

    fn unseal(&mut self) {
        self.shaking = 30;
        if usize::from(self.level.depth) == DEPTHS - 1 {
            self.level.put(self.level.exit, Content::Crown);
            self.say("Take the Ember Crown");
        } else {
            self.level.lay(self.level.exit, floor::STAIRS.first);
            self.say("The seal is broken\nTake the stairs");
        }
    }

    /// Breaks a barrel or opens a chest.
    pub fn smash(&mut self, tile: Point) {
        match self.level.cell(tile).content {
            Content::Barrel => {
                let loot = self.dice.pick(&[Content::Staves, Content::Staves, Content::Coins]);
                self.level.put(tile, if self.dice.chance(12) { Content::Potion } else { loot });
                self.cues.add(Cue::Smash);
                self.effects.burst(middle_of(tile), ramp::WOOD.at(80), 12, &mut self.dice);
                self.counted_from = None;
            }
            Content::Chest => {
                self.level.put(tile, Content::OpenChest);
                self.effects.burst(middle_of(tile), YELLOW, 16, &mut self.dice);
                self.pick_up(Content::Potion);
                (0..3).for_each(|_| self.pick_up(Content::Coins));
            }
            _ => {}
        }
    }
}

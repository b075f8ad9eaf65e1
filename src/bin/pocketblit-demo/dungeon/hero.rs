//! The hero, and what the buttons make him do.

use pocketblit::Point;
use pocketblit::game::{Button, Tick};
use pocketblit::map::Direction;

use super::actor::{Action, Actor, Kind};
use super::art::YELLOW;
use super::catalog::thing;
use super::effects::Mote;
use super::level::{Content, OUT_OF_SIGHT};
use super::ramp;
use super::sound::Cue;
use super::space::{STEP, around, dot, facing, heading, is_within, middle_of, tile_of};
use super::world::World;

pub const FULL_MANA: i32 = 1200;
pub const NOVA_COST: i32 = FULL_MANA / 2;
pub const NOVA_TEMPO: u8 = 3;
const NOVA_REACH: i32 = STEP * 7 / 2;
const MOST_POTIONS: i32 = 9;

pub struct Hero {
    pub body: Actor,
    pub mana: i32,
    pub potions: i32,
    pub gold: i32,
    pub kills: i32,
    pub rank: i32,
    /// Towards the next rank.
    pub experience: i32,
    pub has_crown: bool,
}

impl Hero {
    pub fn new() -> Self {
        let body = Actor::new(Kind::Knight, Point::ZERO, 0);
        Self {
            body,
            mana: FULL_MANA,
            potions: 2,
            gold: 0,
            kills: 0,
            rank: 1,
            experience: 0,
            has_crown: false,
        }
    }

    pub fn experience_needed(&self) -> i32 {
        60 + 110 * self.rank
    }

    fn heal(&mut self, amount: i32) {
        self.body.health = (self.body.health + amount).min(self.body.full_health);
    }
}

impl World {
    pub fn update_hero(&mut self, tick: &Tick<'_>) {
        if self.hero.body.advance(&self.level) {
            self.strike();
        }
        self.target = self.nearest_monster().filter(|_| self.hero.body.is_alive());
        if !self.hero.body.is_alive() {
            return;
        }
        self.hero.mana = (self.hero.mana + 1).min(FULL_MANA);
        if tick.pressed(Button::B) && self.hero.mana >= NOVA_COST {
            self.cast_nova();
        }
        if tick.pressed(Button::X) {
            self.drink();
        }
        self.steer(tick);
        let place = self.hero.body.place;
        for tile in
            around(tile_of(place), 1).filter(|&tile| is_within(place - middle_of(tile), STEP))
        {
            let content = self.level.cell(tile).content;
            if matches!(content, Content::Potion | Content::Coins | Content::Crown) {
                self.level.put(tile, Content::Nothing);
                self.pick_up(content);
            }
        }
    }

    fn steer(&mut self, tick: &Tick<'_>) {
        let body = &mut self.hero.body;
        let direction = Direction::ALL.into_iter().find(|way| way.offset() == tick.direction());
        if !body.is_free() {
            return;
        }
        body.facing = direction.unwrap_or(body.facing);
        if tick.held(Button::A) {
            body.begin(if body.resting == 0 { Action::Attacking } else { Action::Standing });
            let offset = self.target.map(|number| self.level.monsters[number].place - body.place);
            body.facing = offset
                .filter(|&offset| is_within(offset, STEP * 5 / 2))
                .map_or(body.facing, facing);
        } else if let Some(direction) = direction {
            body.walk(heading(direction), &self.level);
        } else {
            body.begin(Action::Standing);
        }
    }

    fn nearest_monster(&self) -> Option<usize> {
        let offsets = self.level.monsters.iter().enumerate().filter_map(|(number, monster)| {
            let offset = monster.place - self.hero.body.place;
            let is_near = monster.is_alive() && is_within(offset, 5 * STEP);
            (is_near && self.level.cell(tile_of(monster.place)).steps != OUT_OF_SIGHT)
                .then(|| (dot(offset, offset), number))
        });
        offsets.min().map(|(_, number)| number)
    }

    /// The sword sweeps all that is in front.
    fn strike(&mut self) {
        self.cues.add(Cue::Swing);
        let Actor { place, facing, damage, kind, .. } = self.hero.body;
        let is_hit = |other: Point| {
            is_within(other - place, kind.nature().reach)
                && dot(other - place, heading(facing)) > -STEP * STEP / 8
        };
        for number in 0..self.level.monsters.len() {
            let monster = &self.level.monsters[number];
            if monster.is_alive() && is_hit(monster.place) {
                let damage = self.dice.between(damage - 2, damage + 2)
                    * if monster.frozen > 0 { 3 } else { 2 }
                    / 2;
                self.hurt_monster(number, damage);
                self.hero.mana = (self.hero.mana + 12).min(FULL_MANA);
            }
        }
        around(tile_of(place), 2)
            .filter(|&tile| is_hit(middle_of(tile)))
            .for_each(|tile| self.smash(tile));
    }

    /// Frost hurts and freezes all that is near, and puts out fireballs.
    fn cast_nova(&mut self) {
        let Actor { place, damage, .. } = self.hero.body;
        self.hero.mana -= NOVA_COST;
        self.cues.add(Cue::Nova);
        self.effects.novas.add(Mote {
            place,
            life: NOVA_TEMPO * thing::NOVA.length,
            ..Mote::default()
        });
        self.effects
            .fireballs
            .iter_mut()
            .filter(|ball| is_within(ball.place - place, NOVA_REACH))
            .for_each(|ball| ball.life = 0);
        for number in 0..self.level.monsters.len() {
            let monster = &mut self.level.monsters[number];
            if monster.is_alive() && is_within(monster.place - place, NOVA_REACH) {
                monster.frozen = if monster.kind == Kind::Warden { 80 } else { 160 };
                self.hurt_monster(number, damage * 2 / 3);
            }
        }
    }

    fn drink(&mut self) {
        let Actor { place, health, full_health, .. } = self.hero.body;
        if self.hero.potions > 0 && health < full_health {
            self.hero.potions -= 1;
            self.hero.heal(full_health / 2);
            self.effects.number(place, self.hero.body.health - health, ramp::GREEN.at(90));
            self.cues.add(Cue::Drink);
            self.effects.burst(place, ramp::GREEN.at(90), 12, &mut self.dice);
        }
    }

    pub fn pick_up(&mut self, loot: Content) {
        match loot {
            Content::Potion => self.hero.potions = (self.hero.potions + 1).min(MOST_POTIONS),
            Content::Crown => self.hero.has_crown = true,
            _ => {
                let amount = self.dice.between(5, 15) * (1 + i32::from(self.level.depth));
                self.hero.gold += amount;
                self.cues.add(Cue::Coin);
                self.effects.number(self.hero.body.place, amount, YELLOW);
            }
        }
    }

    /// Counts a kill.
    pub fn reward(&mut self, experience: i32) {
        let hero = &mut self.hero;
        (hero.kills, hero.experience) = (hero.kills + 1, hero.experience + experience);
        if hero.experience >= hero.experience_needed() {
            hero.experience -= hero.experience_needed();
            hero.rank += 1;
            hero.body.damage += 2;
            hero.body.full_health += 10;
            hero.heal(hero.body.full_health / 4);
            self.effects.burst(hero.body.place, YELLOW, 20, &mut self.dice);
            self.cues.add(Cue::Level);
            self.say("You grow stronger");
        }
    }
}

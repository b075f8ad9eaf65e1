//! How monsters hunt.

use pocketblit::Point;

use super::actor::{Action, Actor, Kind};
use super::effects::Mote;
use super::level::OUT_OF_SIGHT;
use super::ramp;
use super::sound::Cue;
use super::space::{STEP, blocks, facing, is_within, middle_of, resized, tile_of};
use super::world::World;

/// A monster notices a hero who is this many steps away.
const HEARING: u8 = 8;
const ELBOW_ROOM: i32 = STEP * 7 / 8;
/// Ticks between decisions. Monsters take turns, which spreads the work and steadies their course.
const PONDERING: u32 = 8;

impl World {
    pub fn update_monster(&mut self, number: usize) {
        let ponders = (self.clock % PONDERING) as usize == number % PONDERING as usize;
        let monster = &mut self.level.monsters[number];
        if monster.is_corpse() {
            return;
        } else if monster.action == Action::Standing && monster.recoil == Point::ZERO && !ponders {
            // Most monsters, most of the time. They need nothing of the level, and so no copy.
            monster.age();
            return;
        }
        let mut monster = *monster;
        if monster.advance(&self.level) {
            self.land_blow(&monster);
        }
        if monster.is_free() && ponders {
            self.decide(&mut monster);
        }
        if let Some(goal) =
            monster.goal.filter(|_| monster.is_free() && monster.action == Action::Walking)
        {
            monster.walk(goal - monster.place, &self.level);
            self.keep_apart(&mut monster, number);
        }
        self.level.monsters[number] = monster;
    }

    fn decide(&self, monster: &mut Actor) {
        let (hero, tile) = (&self.hero.body, tile_of(monster.place));
        let steps = self.level.cell(tile).steps;
        if !hero.is_alive() || steps == OUT_OF_SIGHT || (monster.goal.is_none() && steps > HEARING)
        {
            return monster.begin(Action::Standing);
        }
        let offset = hero.place - monster.place;
        let is_in_view = i32::from(steps) <= blocks(tile_of(hero.place) - tile);
        let is_in_reach = is_in_view && is_within(offset, monster.kind.nature().reach);
        let goal = if is_in_reach || steps <= 1 {
            hero.place
        } else {
            middle_of(self.level.towards_hero(tile))
        };
        (monster.goal, monster.facing) = (Some(goal), facing(goal - monster.place));
        monster.begin(match monster.resting {
            _ if !is_in_reach => Action::Walking,
            0 => Action::Attacking,
            _ => Action::Standing,
        });
    }

    fn keep_apart(&self, monster: &mut Actor, number: usize) {
        let others = self.level.monsters.iter().enumerate().filter(|&(other, _)| other != number);
        let gaps = others
            .filter(|(_, other)| other.is_alive())
            .map(|(_, other)| monster.place - other.place);
        let push =
            gaps.filter(|&gap| is_within(gap, ELBOW_ROOM)).fold(Point::ZERO, |all, gap| all + gap);
        if push != Point::ZERO {
            monster.place =
                self.level.slide(monster.place, resized(push, monster.kind.nature().speed));
        }
    }

    fn land_blow(&mut self, monster: &Actor) {
        let (place, offset) = (monster.place, self.hero.body.place - monster.place);
        let damage = monster.damage + self.dice.between(-1, 1);
        if monster.kind == Kind::Warlock {
            let speed = resized(offset, 20);
            self.cues.add(Cue::Fire);
            return self.effects.fireballs.add(Mote {
                place,
                speed,
                height: 16 * 18,
                life: 150,
                amount: damage,
                ..Mote::default()
            });
        }
        if monster.kind == Kind::Warden {
            self.shaking = 12;
            self.effects.burst(
                place + resized(offset, STEP),
                const { ramp::FLOOR.at(85) },
                10,
                &mut self.dice,
            );
        }
        if is_within(offset, monster.kind.nature().reach + STEP / 3) {
            self.hurt_hero(damage, place);
        }
    }

    pub fn update_fireballs(&mut self) {
        let hero = self.hero.body.place;
        let Some(ball) =
            self.effects.fireballs.iter_mut().find(|ball| is_within(ball.place - hero, STEP / 2))
        else {
            return;
        };
        ball.life = 0;
        let Mote { place, amount, .. } = *ball;
        self.effects.burst(place, ramp::FIRE.at(70), 10, &mut self.dice);
        self.hurt_hero(amount, place);
    }
}

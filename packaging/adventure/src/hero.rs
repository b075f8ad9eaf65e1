//! The hero: walking, and her sword.

use pocketblit::animation::Animation;
use pocketblit::game::Tick;
use pocketblit::math::{Fixed, Hitbox, Vec2};
use pocketblit::{Flip, Point, Rect, Size};

use crate::actor::{Actor, Kind};
use crate::art::actors::{HERO, hero::*};

pub const HEARTS: u8 = 4;
const SPEED: Fixed = Fixed::ratio(3, 2);
/// She is thrown back while `hurt` is above this.
const RECOVERED: u8 = 62;

pub struct Hero {
    pub actor: Actor,
    facing: Point,
}

impl Hero {
    pub fn new(center: Point, hearts: u8) -> Self {
        let body = Rect::around(center, Size::new(10, 6));
        let mut actor = Actor::new(Kind::Hero, HERO, STAND_DOWN, body.into());
        actor.health = hearts;
        Self { actor, facing: Point::new(0, 1) }
    }

    pub fn steer(&mut self, tick: &Tick<'_>) {
        if self.actor.hurt > RECOVERED {
            return;
        }
        let way = tick.direction();
        self.actor.velocity = Vec2::ZERO;
        if self.is_swinging() {
            return;
        } else if way == Point::ZERO {
            return self.stand();
        }
        // On a diagonal she keeps facing as she did, if that is one of its two ways.
        let ways = [Point::new(way.x, 0), Point::new(0, way.y)];
        if !ways.contains(&self.facing) {
            self.facing = ways[usize::from(way.x == 0)];
        }
        self.actor.velocity = Vec2::from(way).normalized() * SPEED;
        self.show([WALK_DOWN, WALK_UP, WALK_SIDE]);
    }

    pub fn stand(&mut self) {
        self.show([STAND_DOWN, STAND_UP, STAND_SIDE]);
    }

    pub fn swing(&mut self) {
        self.show([SWING_DOWN, SWING_UP, SWING_SIDE]);
    }

    pub fn is_swinging(&self) -> bool {
        let animator = &self.actor.animator;
        [SWING_DOWN, SWING_UP, SWING_SIDE].contains(&animator.animation())
            && !animator.is_finished()
    }

    /// A square of `side` pixels in front of her.
    pub fn reach(&self, side: u16) -> Hitbox {
        let ahead = self.facing * (i32::from(side) / 2);
        Hitbox::around(self.actor.body.center() + ahead, Size::new(side, side))
    }

    fn show(&mut self, [down, up, side]: [Animation; 3]) {
        self.actor.flip = if self.facing.x < 0 { Flip::Horizontal } else { Flip::None };
        self.actor.animator.play(match self.facing.y {
            1 => down,
            -1 => up,
            _ => side,
        });
    }
}

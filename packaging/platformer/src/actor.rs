//! The hero, the beetles, the coins and the flag.

use pocketblit::animation::Animator;
use pocketblit::map::{MapObject, Terrain, TileMap};
use pocketblit::math::{Block, Camera, Contacts, Fixed, Hitbox, Vec2};
use pocketblit::turn::Turn;
use pocketblit::{DrawList, Flip, Ink, Point};

use crate::art::{self, Art, beetle, hero, things};

// In pixels and ticks.
pub const GRAVITY: Fixed = Fixed::ratio(28, 100);
const FASTEST_FALL: Fixed = Fixed::new(6);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Hero,
    Beetle,
    Coin,
    Sparkle,
    Flag,
}

#[derive(Clone, Copy)]
pub struct Actor {
    pub kind: Kind,
    pub body: Hitbox,
    pub velocity: Vec2,
    /// 1 for right, and -1 for left.
    pub facing: i32,
    pub animator: Animator,
    /// Once it is knocked out, how many degrees it has spun.
    pub spin: Option<i32>,
}

impl Actor {
    /// The actor that an object of a level stands for, by the class that it has in Tiled.
    pub fn new(object: MapObject<'_>) -> Option<Self> {
        let (kind, animation, facing) = match object.class {
            "hero" => (Kind::Hero, hero::IDLE, 1),
            "beetle" => (Kind::Beetle, beetle::WALK, -1),
            "coin" => (Kind::Coin, things::COIN, 1),
            "flag" => (Kind::Flag, things::FLAG, 1),
            _ => return None,
        };
        let (body, animator) = (object.area.into(), Animator::new(animation));
        Some(Self { kind, body, velocity: Vec2::ZERO, facing, animator, spin: None })
    }

    /// Makes it hop, and then spin as it falls through everything.
    pub fn knock_out(&mut self) {
        self.spin = Some(0);
        self.velocity = Vec2::new(Fixed::ratio(-self.facing, 2), Fixed::new(-4));
    }

    pub fn fall(&mut self, ground: &Terrain<'_>) -> Contacts {
        self.velocity.y = self.velocity.y.towards(FASTEST_FALL, GRAVITY);
        let Some(spin) = &mut self.spin else {
            return ground.slide(&mut self.body, &mut self.velocity);
        };
        *spin -= 12 * self.facing;
        self.body.at += self.velocity;
        Contacts::default()
    }

    /// Walks on, and turns round at a wall or a ledge.
    pub fn patrol(&mut self, ground: &Terrain<'_>) {
        self.velocity.x = Fixed::ratio(self.facing, 2);
        let Contacts { left, right, floor, .. } = self.fall(ground);
        let ahead = ground.block(self.body.foot() + Point::new(8 * self.facing, 0));
        if left || right || floor && ahead == Block::Empty {
            self.facing = -self.facing;
        }
    }

    pub fn is_below(&self, map: TileMap<'_>) -> bool {
        self.body.at.y.floor() > i32::from(map.bounds().size.height) + 64
    }

    pub fn record<'a>(&self, art: &'a Art, camera: &Camera, list: &mut DrawList<'a>) {
        let (sprites, falling) = match self.kind {
            Kind::Hero => (art::HERO, Some(&art.falling_hero)),
            Kind::Beetle => (art::BEETLE, Some(&art.falling_beetle)),
            _ => (art::THINGS, None),
        };
        // The sprites' pivots are at their feet.
        let at = camera.to_screen(self.body.foot());
        let flip = if self.facing < 0 { Flip::Horizontal } else { Flip::None };
        if let (Some(degrees), Some(raster)) = (self.spin, falling) {
            let (_, corner) = self.animator.place(sprites, at, flip);
            list.draw_turned(raster, corner, Turn::by(degrees).flip(flip), Ink::PLAIN);
        } else {
            list.animate(sprites, &self.animator, at, Ink::PLAIN, flip);
        }
    }
}

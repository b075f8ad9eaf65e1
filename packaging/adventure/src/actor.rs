//! Everyone who moves or changes: how they look, and how monsters and hens behave.

use pocketblit::animation::{Animation, Animator};
use pocketblit::game::Tick;
use pocketblit::map::{MapObject, Obstacles};
use pocketblit::math::{Camera, Fixed, Hitbox, Random, Vec2};
use pocketblit::palette::LightRamp;
use pocketblit::{Clx, DrawList, Flip, Ink, Point, Trn};

use crate::art::actors::{self, *};

pub struct Inks {
    /// Level 1 is three quarters of the light, 2 is half, and 4 is the dark of the cave.
    pub shades: LightRamp,
    /// Turns every colour white.
    pub flash: Trn,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Hero,
    Villager,
    Hen,
    Slime,
    Bat,
    King,
    Chest,
    Shrine,
    Heart,
    Puff,
}

#[derive(Clone, Copy)]
pub struct Actor {
    pub kind: Kind,
    /// The ground that it stands on.
    pub body: Hitbox,
    /// In pixels a tick.
    pub velocity: Vec2,
    pub sprites: Clx<'static>,
    pub animator: Animator,
    pub flip: Flip,
    pub health: u8,
    /// The ticks for which it flashes, and cannot be hurt again.
    pub hurt: u8,
    /// The ticks until it changes its mind.
    patience: i32,
}

impl Actor {
    pub fn new(kind: Kind, sprites: Clx<'static>, animation: Animation, body: Hitbox) -> Self {
        let health = match kind {
            Kind::Slime => 2,
            Kind::King => 6,
            _ => 1,
        };
        let (animator, velocity) = (Animator::new(animation), Vec2::ZERO);
        Self {
            kind,
            body,
            velocity,
            sprites,
            animator,
            flip: Flip::None,
            health,
            hurt: 0,
            patience: 0,
        }
    }

    /// The actor that an object of a map stands for, by the class that it has in Tiled.
    pub fn of(object: MapObject<'_>) -> Option<Self> {
        let (kind, sprites, animation) = match object.class {
            "elder" => (Kind::Villager, actors::ELDER, elder::IDLE),
            "gardener" => (Kind::Villager, actors::GARDENER, gardener::IDLE),
            "hen" => (Kind::Hen, actors::HEN, hen::IDLE),
            "slime" => (Kind::Slime, actors::SLIME, slime::IDLE),
            "bat" => (Kind::Bat, actors::BAT, bat::IDLE),
            "king" => (Kind::King, actors::KING, king::IDLE),
            "chest" => (Kind::Chest, actors::CHEST, chest::IDLE),
            "shrine" => (Kind::Shrine, actors::SHRINE, shrine::IDLE),
            _ => return None,
        };
        Some(Self::new(kind, sprites, animation, object.area.into()))
    }

    pub fn is_monster(&self) -> bool {
        matches!(self.kind, Kind::Slime | Kind::Bat | Kind::King)
    }

    /// Rests and moves by turns. A monster that is near the hero goes for her.
    pub fn roam(&mut self, hero: Vec2, random: &mut Random) {
        let (speed, [idle, moving]) = match self.kind {
            Kind::Hen => (const { Fixed::ratio(2, 5) }, [hen::IDLE, hen::MOVE]),
            Kind::Slime => (const { Fixed::ratio(3, 4) }, [slime::IDLE, slime::MOVE]),
            Kind::Bat => (const { Fixed::ratio(5, 4) }, [bat::IDLE, bat::MOVE]),
            Kind::King => (Fixed::ONE, [king::IDLE, king::MOVE]),
            _ => return,
        };
        self.patience -= 1;
        if self.patience > 0 {
            return;
        }
        if self.animator.animation() == moving || self.hurt > 0 {
            (self.velocity, self.patience) = (Vec2::ZERO, random.between(30, 90));
            return self.animator.play(idle);
        }
        let way = hero - self.body.center();
        let hunts = self.is_monster() && way.length() < Fixed::new(90);
        let angle = if hunts { way.angle() } else { Fixed::new(random.between(0, 359)) };
        (self.velocity, self.patience) = (Vec2::from_angle(angle) * speed, 28);
        self.flip = if self.velocity.x < Fixed::ZERO { Flip::Horizontal } else { Flip::None };
        self.animator.play(moving);
    }

    pub fn advance(&mut self, tick: &Tick<'_>, obstacles: &Obstacles) {
        self.animator.advance(tick.duration());
        self.hurt = self.hurt.saturating_sub(1);
        if self.velocity != Vec2::ZERO {
            obstacles.slide(&mut self.body, &mut self.velocity);
        }
    }

    /// Takes a blow from `attacker`, unless it has just had one, and says if it did.
    pub fn take_hit(&mut self, attacker: Hitbox) -> bool {
        if self.hurt > 0 {
            return false;
        }
        self.velocity = (self.body.center() - attacker.center()).normalized() * 2;
        (self.health, self.patience) = (self.health.saturating_sub(1), 10);
        self.hurt = if self.kind == Kind::Hero { 70 } else { 20 };
        true
    }

    pub fn record<'a>(&self, camera: &Camera, inks: &'a Inks, list: &mut DrawList<'a>) {
        // The sprites' pivots are at their feet.
        let at = camera.to_screen(self.body.foot());
        if !list.bounds().inset(-48).contains(at) {
            return;
        }
        if !matches!(self.kind, Kind::Puff | Kind::Shrine | Kind::Chest) {
            let shadow = if self.kind == Kind::King { things::WIDE_SHADOW } else { things::SHADOW };
            let (sprite, corner) =
                Animator::new(shadow).place(actors::THINGS, at + Point::new(0, 2), Flip::None);
            list.remap_under(sprite, corner, inks.shades.trn(1), Flip::None);
        }
        let ink = if self.hurt % 10 > 6 { Ink::remap(&inks.flash) } else { Ink::PLAIN };
        list.animate(self.sprites, &self.animator, at, ink, self.flip);
    }
}

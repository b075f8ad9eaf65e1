//! The rules of one level.

use pocketblit::game::{Button, Tick};
use pocketblit::map::{Terrain, TileMap};
use pocketblit::math::{Camera, Fixed};
use pocketblit::{DrawList, Point, Size};

use crate::actor::{Actor, GRAVITY, Kind};
use crate::art::{self, Art, hero, things};

// In pixels and ticks.
const RUN_SPEED: Fixed = Fixed::new(2);
const GRIP: Fixed = Fixed::ratio(1, 5);
const JUMP_SPEED: Fixed = Fixed::ratio(58, 10);
/// A jump still works this many ticks after leaving a ledge, or before landing.
const GRACE: u32 = 6;

pub enum Outcome {
    Won,
    Lost,
}

pub struct Level {
    map: TileMap<'static>,
    ground: Terrain<'static>,
    camera: Camera,
    start: Actor,
    hero: Actor,
    others: Vec<Actor>,
    /// The ticks for which the hero still counts as standing, and A as pressed.
    standing: u32,
    jumping: u32,
}

impl Level {
    pub fn new(map: TileMap<'static>, screen: Size) -> Self {
        let ground = map.terrain("ground").expect("a level needs the layer `ground`").walled();
        let mut others: Vec<_> = map.objects().filter_map(Actor::new).collect();
        let hero = others.iter().position(|actor| actor.kind == Kind::Hero);
        let hero = others.swap_remove(hero.expect("a level needs an object of the class `hero`"));
        let camera = Camera::new(screen).within(map.bounds()).slack(Size::new(32, 64));
        let mut camera = camera.pace(Fixed::ratio(1, 6));
        camera.jump_to(hero.body.center());
        Self { map, ground, camera, start: hero, hero, others, standing: 0, jumping: 0 }
    }

    /// Moves everything as if no button were down, and says if the hero is on the floor.
    pub fn idle(&mut self, tick: &Tick<'_>) -> bool {
        for actor in &mut self.others {
            actor.animator.advance(tick.duration());
            if actor.kind == Kind::Beetle {
                actor.patrol(&self.ground);
            }
        }
        self.others.retain(|actor| !actor.animator.is_finished() && !actor.is_below(self.map));
        self.hero.animator.advance(tick.duration());
        self.hero.fall(&self.ground).floor
    }

    pub fn play(&mut self, tick: &mut Tick<'_>, score: &mut i32) -> Option<Outcome> {
        let floor = self.idle(tick);
        if self.hero.is_below(self.map) {
            self.hero = self.start;
            return Some(Outcome::Lost);
        }
        if self.hero.spin.is_some() {
            return None;
        }
        self.steer(floor, tick);
        self.camera.follow(self.hero.body.center());
        self.meet(tick, score)
    }

    pub fn record<'a>(&'a self, art: &'a Art, milliseconds: u32, list: &mut DrawList<'a>) {
        list.map(&self.map, self.camera.view(), milliseconds);
        for actor in self.others.iter().chain([&self.hero]) {
            actor.record(art, &self.camera, list);
        }
    }

    fn steer(&mut self, floor: bool, tick: &mut Tick<'_>) {
        let (hero, run) = (&mut self.hero, tick.direction().x);
        hero.velocity.x = hero.velocity.x.towards(RUN_SPEED * run, GRIP);
        hero.facing = if run == 0 { hero.facing } else { run };
        self.standing = if floor { GRACE } else { self.standing.saturating_sub(1) };
        self.jumping = if tick.pressed(Button::A) { GRACE } else { self.jumping.saturating_sub(1) };
        if self.standing > 0 && self.jumping > 0 {
            (self.standing, self.jumping, hero.velocity.y) = (0, 0, -JUMP_SPEED);
            tick.sound().play(art::JUMPING);
        }
        let is_rising = hero.velocity.y < Fixed::ZERO;
        if is_rising && !tick.held(Button::A) {
            hero.velocity.y += GRAVITY;
        }
        hero.animator.play(match () {
            _ if is_rising => hero::JUMP,
            _ if !floor => hero::FALL,
            _ if run != 0 => hero::RUN,
            _ => hero::IDLE,
        });
    }

    /// Deals with all that the hero touches.
    fn meet(&mut self, tick: &mut Tick<'_>, score: &mut i32) -> Option<Outcome> {
        let hero = &mut self.hero;
        let mut is_hurt = self.ground.has(hero.body.center() + Point::new(0, 2), "deadly");
        let (body, is_falling) = (hero.body, hero.velocity.y > Fixed::ZERO);
        for other in self.others.iter_mut().filter(|other| other.body.overlaps(body)) {
            match other.kind {
                Kind::Coin => {
                    other.kind = Kind::Sparkle;
                    other.animator.play(things::SPARKLE);
                    *score += 10;
                    tick.sound().play(art::COLLECTING);
                }
                Kind::Beetle if other.spin.is_some() => {}
                Kind::Beetle if is_falling => {
                    other.knock_out();
                    hero.velocity.y = -JUMP_SPEED;
                    *score += 50;
                    tick.sound().play(art::STOMPING);
                }
                Kind::Beetle => is_hurt = true,
                Kind::Flag => {
                    hero.velocity.x = Fixed::ZERO;
                    hero.animator.play(hero::IDLE);
                    *score += 100;
                    tick.sound().play(art::COLLECTING.pitch(-2400));
                    return Some(Outcome::Won);
                }
                Kind::Hero | Kind::Sparkle => {}
            }
        }
        if is_hurt {
            hero.knock_out();
            tick.sound().play(art::STOMPING.pitch(-3100));
        }
        None
    }
}

//! What the hero and the monsters have in common.

use pocketblit::map::Direction;
use pocketblit::{Point, SpriteId};

use super::catalog::pose;
use super::level::Level;
use super::space::{STEP, resized};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Knight,
    Skeleton,
    Goblin,
    Warlock,
    Warden,
}

pub struct Nature {
    pub name: &'static str,
    pub health: i32,
    pub damage: i32,
    /// How far it walks in a tick.
    pub speed: i32,
    pub reach: i32,
    /// Ticks for each frame of an attack. A slow attack can be dodged.
    pub tempo: u16,
    /// Ticks between attacks.
    pub rest: u16,
}

impl Kind {
    pub fn nature(self) -> &'static Nature {
        const ARM: i32 = STEP * 5 / 4;
        match self {
            Self::Knight => &Nature {
                name: "Knight",
                health: 100,
                damage: 10,
                speed: 17,
                reach: STEP * 7 / 4,
                tempo: 4,
                rest: 2,
            },
            Self::Skeleton => &Nature {
                name: "Skeleton",
                health: 26,
                damage: 7,
                speed: 8,
                reach: ARM,
                tempo: 9,
                rest: 25,
            },
            Self::Goblin => &Nature {
                name: "Goblin",
                health: 15,
                damage: 4,
                speed: 14,
                reach: ARM,
                tempo: 5,
                rest: 25,
            },
            Self::Warlock => &Nature {
                name: "Warlock",
                health: 18,
                damage: 9,
                speed: 7,
                reach: STEP * 5,
                tempo: 10,
                rest: 70,
            },
            Self::Warden => &Nature {
                name: "Warden",
                health: 140,
                damage: 20,
                speed: 9,
                reach: STEP * 7 / 4,
                tempo: 15,
                rest: 20,
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Standing,
    Walking,
    Attacking,
    Dead,
}

#[derive(Clone, Copy)]
pub struct Actor {
    pub kind: Kind,
    pub place: Point,
    pub facing: Direction,
    pub health: i32,
    pub full_health: i32,
    pub damage: i32,
    pub action: Action,
    /// Ticks since the action began.
    pub clock: u16,
    /// Ticks until it can attack again, stops flashing, and thaws.
    pub resting: u16,
    pub flashing: u8,
    pub frozen: u8,
    /// The speed at which it is being knocked back.
    pub recoil: Point,
    /// Where a monster that has noticed the hero is heading.
    pub goal: Option<Point>,
}

/// The frame of an attack on which it lands.
const BLOW: u16 = 2;
const DEATH_TEMPO: u16 = 6;

impl Actor {
    /// Monsters grow stronger with `depth`.
    pub fn new(kind: Kind, place: Point, depth: u8) -> Self {
        let (nature, depth) = (kind.nature(), i32::from(depth));
        let health = nature.health * (2 + depth) / 2;
        Self {
            kind,
            place,
            facing: Direction::South,
            health,
            full_health: health,
            damage: nature.damage * (4 + depth) / 4,
            action: Action::Standing,
            clock: (place.x ^ (place.y * 3)) as u16 >> 5,
            resting: 0,
            flashing: 0,
            frozen: 0,
            recoil: Point::ZERO,
            goal: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.action != Action::Dead
    }

    pub fn is_corpse(&self) -> bool {
        !self.is_alive() && self.clock >= DEATH_TEMPO * u16::from(pose::DEATH.length)
    }

    /// Whether it may start to walk or attack.
    pub fn is_free(&self) -> bool {
        matches!(self.action, Action::Standing | Action::Walking) && self.frozen == 0
    }

    /// The ticks since its attack landed, if it has.
    pub fn since_blow(&self) -> Option<u16> {
        self.clock
            .checked_sub(BLOW * self.kind.nature().tempo)
            .filter(|_| self.action == Action::Attacking)
    }

    pub fn begin(&mut self, action: Action) {
        if self.action != action {
            (self.action, self.clock) = (action, 0);
        }
    }

    pub fn walk(&mut self, way: Point, level: &Level) {
        self.begin(Action::Walking);
        self.place = level.slide(self.place, resized(way, self.kind.nature().speed));
    }

    /// Lets a tick pass, and says whether its attack lands now.
    pub fn advance(&mut self, level: &Level) -> bool {
        if self.recoil != Point::ZERO {
            self.place = level.slide(self.place, self.recoil);
            self.recoil = Point::new(self.recoil.x * 3 / 4, self.recoil.y * 3 / 4);
        }
        self.age()
    }

    /// The same, for one that no blow is pushing.
    pub fn age(&mut self) -> bool {
        self.flashing = self.flashing.saturating_sub(1);
        self.frozen = self.frozen.saturating_sub(1);
        if self.frozen > 0 || self.is_corpse() {
            return false;
        }
        (self.clock, self.resting) = (self.clock.wrapping_add(1), self.resting.saturating_sub(1));
        let nature = self.kind.nature();
        if self.action == Action::Attacking
            && self.clock >= nature.tempo * u16::from(pose::ATTACK.length)
        {
            self.begin(Action::Standing);
            self.resting = nature.rest;
        }
        self.since_blow() == Some(0)
    }

    /// Takes a hit from `source`.
    pub fn suffer(&mut self, damage: i32, source: Point) {
        (self.health, self.flashing) = ((self.health - damage).max(0), 6);
        let knock = if matches!(self.kind, Kind::Warden | Kind::Knight) { 12 } else { 26 };
        self.recoil = resized(self.place - source, knock);
        if self.health == 0 {
            self.begin(Action::Dead);
            self.frozen = 0;
        }
    }

    pub fn sprite(&self) -> SpriteId {
        let (list, clock, nature) = (self.facing as u16, u32::from(self.clock), self.kind.nature());
        match self.action {
            Action::Standing => SpriteId::new(list, pose::IDLE.frame(clock / 32)),
            Action::Walking => {
                SpriteId::new(list, pose::WALK.frame(clock * nature.speed as u32 / 64))
            }
            Action::Attacking => {
                SpriteId::new(list, pose::ATTACK.frame(clock / u32::from(nature.tempo)))
            }
            Action::Dead => {
                let frame = (clock / u32::from(DEATH_TEMPO)).min(u32::from(pose::DEATH.length) - 1);
                SpriteId::new(list | 1, pose::DEATH.frame(frame))
            }
        }
    }
}

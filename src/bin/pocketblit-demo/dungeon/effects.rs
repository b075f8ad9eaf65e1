//! What flies about for a moment. There is a fixed number of each, and the oldest makes way.

use pocketblit::Point;

use super::dice::Dice;
use super::level::Level;
use super::space::tile_of;

/// A thing that is gone when its `life`, in ticks, is 0.
#[derive(Clone, Copy, Default)]
pub struct Mote {
    pub place: Point,
    pub speed: Point,
    /// Above the floor, in 16ths of a pixel.
    pub height: i32,
    pub climb: i32,
    pub life: u8,
    pub color: u8,
    /// The number that it shows, or the damage that it does.
    pub amount: i32,
}

pub struct Swarm<const N: usize> {
    motes: [Mote; N],
    /// All from here on are gone. A look at each would cost a cache line.
    used: usize,
}

impl<const N: usize> Swarm<N> {
    fn new() -> Self {
        Self { motes: [Mote::default(); N], used: 0 }
    }

    pub fn add(&mut self, mote: Mote) {
        if let Some((oldest, count)) =
            self.motes.iter_mut().zip(1..).min_by_key(|(mote, _)| mote.life)
        {
            (*oldest, self.used) = (mote, self.used.max(count));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mote> {
        self.motes.iter().take(self.used).filter(|mote| mote.life > 0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Mote> {
        self.motes.iter_mut().take(self.used).filter(|mote| mote.life > 0)
    }

    fn advance(&mut self, gravity: i32, level: &Level) {
        for mote in self.iter_mut() {
            (mote.place, mote.height) = (mote.place + mote.speed, mote.height + mote.climb);
            mote.climb -= gravity;
            let has_hit = mote.height < 0 || !level.cell(tile_of(mote.place)).content.is_floor();
            mote.life = if has_hit { 0 } else { mote.life - 1 };
        }
        let last = self.motes.iter().take(self.used).rposition(|mote| mote.life > 0);
        self.used = last.map_or(0, |last| last + 1);
    }
}

pub struct Effects {
    pub sparks: Swarm<48>,
    pub numbers: Swarm<8>,
    pub fireballs: Swarm<12>,
    pub novas: Swarm<1>,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            sparks: Swarm::new(),
            numbers: Swarm::new(),
            fireballs: Swarm::new(),
            novas: Swarm::new(),
        }
    }

    pub fn advance(&mut self, level: &Level) {
        self.sparks.advance(3, level);
        self.numbers.advance(0, level);
        self.fireballs.advance(0, level);
        self.novas.advance(0, level);
    }

    pub fn burst(&mut self, place: Point, color: u8, count: u8, dice: &mut Dice) {
        for _ in 0..count {
            let speed = Point::new(dice.between(-12, 12), dice.between(-12, 12));
            let (height, climb) = (16 * dice.between(10, 22), dice.between(0, 36));
            self.sparks.add(Mote { place, speed, height, climb, life: 40, color, amount: 0 });
        }
    }

    pub fn number(&mut self, place: Point, amount: i32, color: u8) {
        self.numbers.add(Mote {
            place,
            height: 16 * 42,
            climb: 8,
            life: 36,
            color,
            amount,
            ..Mote::default()
        });
    }
}

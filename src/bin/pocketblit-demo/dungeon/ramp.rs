//! The palette: black, and then ramps from bright to dark. The generator includes this file too.
//!
//! Brightness is in thousandths.
#![allow(dead_code, reason = "the game and the generator each use a part")]

pub const BLACK: u8 = 0;
pub const STEEL: Ramp = Ramp { first: 1, length: 23, kind: Kind::Even };
/// It cycles.
pub const MAGIC: Ramp = STEEL.then(8, Kind::Glowing);
pub const FLOOR: Ramp = MAGIC.then(32, Kind::Stone);
pub const WALL: Ramp = FLOOR.then(32, Kind::Stone);
pub const BONE: Ramp = WALL.then(20, Kind::Even);
pub const WOOD: Ramp = BONE.then(18, Kind::Even);
pub const SKIN: Ramp = WOOD.then(18, Kind::Even);
pub const RED: Ramp = SKIN.then(18, Kind::Even);
pub const GREEN: Ramp = RED.then(18, Kind::Even);
pub const BLUE: Ramp = GREEN.then(18, Kind::Even);
pub const PURPLE: Ramp = BLUE.then(18, Kind::Even);
pub const GOLD: Ramp = PURPLE.then(18, Kind::Even);
pub const FIRE: Ramp = GOLD.then(14, Kind::Glowing);
const LIT: [Ramp; 11] = [FLOOR, WALL, STEEL, BONE, WOOD, SKIN, RED, GREEN, BLUE, PURPLE, GOLD];

/// The brightness of each step of stone. Each is about the same share of the one before, so a move
/// along the ramp dims a stone and its joints alike.
pub const STONE: [u32; 32] = {
    // A true ratio would spend half of the ramp on colours that are nearly black.
    const LIFT: u32 = 150;
    let (mut steps, mut step) = ([920; 32], 1);
    while step < steps.len() {
        steps[step] = ((steps[step - 1] + LIFT) * 945 + 500) / 1000 - LIFT;
        step += 1;
    }
    steps
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Even steps, of which black would be the next.
    Even,
    /// The steps of [`STONE`]. It starts on a multiple of 32, so the dungeon lights it by adding.
    Stone,
    /// Even steps that give their own light.
    Glowing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    /// The brightest colour.
    pub first: u8,
    pub length: u8,
    pub kind: Kind,
}

impl Ramp {
    const fn then(self, length: u8, kind: Kind) -> Self {
        Self { first: self.first + self.length, length, kind }
    }

    /// The ramp of a colour that light can dim.
    pub fn of(color: u8) -> Option<Self> {
        LIT.into_iter().find(|ramp| (ramp.first..=ramp.last()).contains(&color))
    }

    pub const fn last(self) -> u8 {
        self.first + (self.length - 1)
    }

    #[inline]
    pub const fn at(self, percent: u8) -> u8 {
        self.nearest(10 * percent as u32)
    }

    /// The colour that is nearest to a brightness, which may be black.
    #[inline]
    pub const fn nearest(self, brightness: u32) -> u8 {
        let mut step = (1000_u32.saturating_sub(brightness) * self.steps() + 500) / 1000;
        if let Kind::Stone = self.kind {
            step = 0;
            while step < 32 && 2 * brightness < stone(step) + stone(step + 1) {
                step += 1;
            }
        }
        self.step(step)
    }

    /// The colour that is so far from the brightest, or black past the end.
    #[inline]
    pub const fn step(self, step: u32) -> u8 {
        if step < self.length as u32 { self.first + step as u8 } else { BLACK }
    }

    pub const fn brightness(self, color: u8) -> u32 {
        let step = (color - self.first) as u32;
        match self.kind {
            Kind::Stone => stone(step),
            Kind::Even | Kind::Glowing => 1000 - 1000 * step / self.steps(),
        }
    }

    /// From full brightness to none.
    #[inline]
    const fn steps(self) -> u32 {
        self.length as u32 - matches!(self.kind, Kind::Glowing) as u32
    }
}

const fn stone(step: u32) -> u32 {
    if step < 32 { STONE[step as usize] } else { 0 }
}

use crate::fixed::Fixed;

/// Random numbers that a seed repeats exactly, on every machine and in every release.
///
/// It is PCG32 (XSH RR) on stream 54: good for games, and not for secrets. Each number takes one
/// step of it, so no outcome's chance is off by more than 2^-32.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(u64);

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INCREMENT: u64 = 2 * 54 + 1;

const fn step(state: u64) -> u64 {
    state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT)
}

impl Random {
    /// The sequence of `seed`. A game that takes the seed from its context can be replayed.
    pub const fn new(seed: u64) -> Self {
        Self(step(seed.wrapping_add(INCREMENT)))
    }

    /// 32 random bits.
    pub const fn bits(&mut self) -> u32 {
        let state = self.0;
        self.0 = step(state);
        ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
    }

    /// A whole number from `a` to `b`, both included, whichever is greater.
    pub fn between(&mut self, a: i32, b: i32) -> i32 {
        a.min(b).wrapping_add_unsigned(self.below(u64::from(a.abs_diff(b)) + 1))
    }

    /// A number from 0 up to, but never, 1.
    pub fn fraction(&mut self) -> Fixed {
        Fixed::from_bits(self.bits().into())
    }

    /// True `percent` times in 100.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// One of `choices`, unless there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as u64) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, mut items: &mut [T]) {
        while let [first, rest @ ..] = items {
            if let Some(other) = rest.get_mut(self.below(rest.len() as u64 + 1) as usize) {
                core::mem::swap(first, other);
            }
            items = rest;
        }
    }

    fn below(&mut self, count: u64) -> u32 {
        ((u64::from(self.bits()) * count.min(1 << 32)) >> 32) as u32
    }
}

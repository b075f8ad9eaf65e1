//! The shades round a slot, and the field of light that they give it.

use alloc::vec::Vec;

use super::Shading;
use super::contours::{Diamond, Steps, Tracer};
use super::plan::Plan;
use super::shape::{Plane, Shape};
use crate::machine::strip::{self, Changes, ONES, SHADES, SIDE, Strip, beside_the_assembly};

/// The diamonds whose corners are within so many shades have their changes worked out at load.
const NEAR: usize = 5;
const NEAR_DIAMONDS: usize = NEAR * NEAR * NEAR * NEAR;

/// The two diamonds of cells' middles that a slot has a quarter of.
pub(super) struct Corners {
    /// That of the cell whose level 0 is in the slot.
    side: usize,
    /// The left one and the right one.
    diamonds: [Diamond; 2],
}

impl Corners {
    beside_the_assembly! { light,
    pub fn of(plan: &Plan, row: usize, column: usize) -> Self {
        let ((upper, side), stride) = (plan.spanning(row, column), plan.stride);
        let lower = plan.spanning(row + 1, column).0;
        let shade = |number: usize| plan.site(number).shade();
        let (above, below) = (shade(lower.wrapping_sub(2 * stride)), shade(upper + 2 * stride));
        let (a, b) = (shade(upper), shade(lower));
        // The cells beside those two, away from the slot's middle.
        let (beside_a, beside_b) =
            (shade((upper + 2 * side).wrapping_sub(1)), shade((lower + 1).wrapping_sub(2 * side)));
        let (left, right) = match side {
            0 => ([above, a, b, beside_a], [a, beside_b, below, b]),
            _ => ([a, b, below, beside_b], [above, beside_a, b, a]),
        };
        Self { side, diamonds: [Diamond::new(left), Diamond::new(right)] }
    }
    }

    /// The lowest shade and the highest.
    #[inline(always)]
    pub fn range(&self) -> (u8, u8) {
        let [left, right] = &self.diamonds;
        (left.brightest.min(right.brightest), left.darkest.max(right.darkest))
    }

    /// The shade at which the slot's rows start, but for the changes down its left.
    #[inline(always)]
    fn first(&self) -> u8 {
        self.diamonds[0].shades[if self.side == 0 { 3 } else { 0 }]
    }

    /// Gives each pixel of a plane the step of its shade. `changes` are none, before and after.
    #[inline(always)]
    pub fn paint(
        &self,
        known: &KnownChanges,
        shading: &Shading,
        changes: &mut Changes,
        light: &mut Strip,
    ) {
        if self.diamonds[0].has_saddle || self.diamonds[1].has_saddle {
            return self.paint_level_by_level(known, &shading.steps, changes, light);
        }
        self.start(&shading.steps, changes);
        for (which, diamond) in self.diamonds.iter().enumerate() {
            let Some(marks) = known.marks(diamond, 2 * self.side + which) else {
                known.tracer(changes, &shading.steps).trace(diamond, self.side, which);
                continue;
            };
            let rises = shading
                .rises
                .get(2 * usize::from(diamond.brightest)..)
                .and_then(<[u8]>::first_chunk::<8>);
            let (Some(rises), bytes) = (rises, changes.bytes()) else { continue };
            for &mark in marks {
                if let Some(byte) = bytes.get_mut(usize::from(mark / 8)) {
                    *byte = byte.wrapping_add(rises[usize::from(mark % 8)]);
                }
            }
        }
        strip::add_up(changes, light);
    }

    #[inline(always)]
    fn start(&self, steps: &Steps, changes: &mut Changes) {
        changes.0[SIDE][0] =
            u32::from_ne_bytes([steps[usize::from(self.first()) % SHADES], 0, 0, 0]);
    }

    /// Round a saddle a contour may cross a darker one, and the brighter shade wins.
    #[inline(never)]
    fn paint_level_by_level(
        &self,
        known: &KnownChanges,
        steps: &Steps,
        changes: &mut Changes,
        light: &mut Strip,
    ) {
        let ((brightest, darkest), mut is_darker) = (self.range(), [0; _]);
        let step = |shade: u8| u32::from(steps[usize::from(shade) % SHADES]);
        let mut is_darker_than_all = [ONES; 64];
        light.fill(step(brightest) * ONES);
        for level in brightest..darkest {
            let steps = &one_step(level);
            self.start(steps, changes);
            for (which, diamond) in self.diamonds.iter().enumerate() {
                known.tracer(changes, steps).trace(diamond, self.side, which);
            }
            strip::add_up(changes, &mut is_darker);
            let rise = step(level + 1).wrapping_sub(step(level));
            for ((light, all), this) in
                light.iter_mut().zip(&mut is_darker_than_all).zip(&is_darker)
            {
                *all &= this;
                *light = light.wrapping_add(all.wrapping_mul(rise));
            }
        }
    }
}

/// 0 for the shades up to `level`, and 1 for the rest.
fn one_step(level: u8) -> Steps {
    core::array::from_fn(|shade| u8::from(shade > level.into()))
}

/// The changes that gentle light makes in one plane. They depend only on how far apart the shades are.
#[derive(Debug)]
pub(super) struct KnownChanges {
    shape: Shape,
    plane: Plane,
    /// Where the marks start for each of a diamond's four places in a slot, and each of its shapes.
    starts: Vec<u32>,
    /// Eight times a byte of the [`Changes`], plus twice the level, plus 1 if the light grows there.
    marks: Vec<u16>,
}

impl KnownChanges {
    pub fn new(shape: Shape, plane: Plane) -> Self {
        let mut known = Self { shape, plane, starts: alloc::vec![0], marks: Vec::new() };
        let mut changes = Changes::NONE;
        for (place, number) in
            (0..4).flat_map(|place| (0..NEAR_DIAMONDS).map(move |it| (place, it)))
        {
            let digit = |at: usize| (number / NEAR.pow(at as u32) % NEAR) as u8;
            let diamond = Diamond::new(core::array::from_fn(digit));
            if diamond.brightest == 0 && !diamond.has_saddle {
                (0..diamond.darkest)
                    .for_each(|level| known.add_marks(&diamond, place, level, &mut changes));
            }
            known.starts.push(known.marks.len() as u32);
        }
        known.starts.shrink_to_fit();
        known.marks.shrink_to_fit();
        known
    }

    fn add_marks(&mut self, diamond: &Diamond, place: usize, level: u8, changes: &mut Changes) {
        const ROW: usize = size_of::<[u32; 5]>();
        self.tracer(changes, &one_step(level)).trace(diamond, place / 2, place % 2);
        let mut mark = |at: usize, by: i8| {
            let mark = 8 * at as u16 + 2 * u16::from(level) + u16::from(by < 0);
            (0..by.unsigned_abs()).for_each(|_| self.marks.push(mark));
        };
        let [across @ .., down] = &mut changes.0;
        let (none, mut above) = (Changes::NONE.0[0][0], 0);
        for (row, words) in across.iter_mut().enumerate() {
            let mut first = 0;
            for (at, word) in words.iter_mut().take(4).enumerate().filter(|word| *word.1 != none) {
                for (byte, value) in (4 * at..).zip(core::mem::replace(word, none).to_ne_bytes()) {
                    match (byte, value.wrapping_sub(none as u8) as i8) {
                        (0, by) => first = by,
                        (_, by) => mark(ROW * row + byte, by),
                    }
                }
            }
            // What is left of the strip lands in its first column, row after row.
            mark(ROW * SIDE + row, down[row / 4].to_ne_bytes()[row % 4] as i8 + first - above);
            above = first;
        }
        *down = [0; _];
    }

    #[inline(always)]
    fn marks(&self, diamond: &Diamond, place: usize) -> Option<&[u16]> {
        if usize::from(diamond.darkest - diamond.brightest) >= NEAR {
            return None;
        }
        let digit = |at: usize| usize::from(diamond.shades[at].wrapping_sub(diamond.brightest));
        let number =
            (((place * NEAR + digit(3)) * NEAR + digit(2)) * NEAR + digit(1)) * NEAR + digit(0);
        let &[start, end] = self.starts.get(number..)?.first_chunk()?;
        self.marks.get(start as usize..end as usize)
    }

    #[inline(never)]
    fn tracer<'a>(&self, changes: &'a mut Changes, steps: &'a Steps) -> Tracer<'a> {
        Tracer::new(&self.shape, &self.plane, changes, steps)
    }
}

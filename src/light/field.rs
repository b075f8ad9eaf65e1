//! Round lights, and how much of them reaches each cell of 2x2 pixels.

use core::ops::Range;

use crate::{Point, Rect};

/// The most cells in a [`Field`].
pub(super) const CELLS: usize = 160;
/// The cells that are told apart together as dark, bright or in between.
const GROUP: usize = 4;
#[allow(clippy::reversed_empty_ranges, reason = "it grows from both ends")]
const NONE_LIT: Range<usize> = CELLS / GROUP..0;
/// The bits of fraction in a cell's brightness while it is worked out. That is less than 64.
const FRACTION: u32 = 26;

/// A round light for [`darken`](crate::DrawList::darken). The default gives no light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light {
    center: Point,
    radius: u16,
    core: u16,
}

impl Light {
    /// A larger radius counts as this.
    pub const MAX_RADIUS: u16 = 4095;

    /// Full light up to half of `radius` from `center`, which fades to nothing at `radius`.
    pub const fn new(center: Point, radius: u16) -> Self {
        let radius = if radius < Self::MAX_RADIUS { radius } else { Self::MAX_RADIUS };
        Self { center, radius, core: radius / 2 }
    }

    /// Sets how far full light reaches: from 0, the softest, to the whole radius, for a hard edge.
    #[must_use]
    pub const fn core(self, radius: u16) -> Self {
        Self { core: if radius < self.radius { radius } else { self.radius }, ..self }
    }

    /// False only if it lights no pixel of `area`.
    pub(super) fn may_reach(&self, area: Rect) -> bool {
        let near = |center: i32, start: i32, length: u16| {
            let radius = i32::from(self.radius);
            (-radius..=i32::from(length) + radius).contains(&center.saturating_sub(start))
        };
        near(self.center.y, area.at.y, area.size.height)
            && near(self.center.x, area.at.x, area.size.width)
    }
}

/// The brightness of a row of cells, from 0 to `full`.
pub(super) struct Field {
    groups: [u32; CELLS / GROUP],
    /// The groups outside these are dark.
    lit: Range<usize>,
    full: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stretch {
    Dark,
    Graded,
    Bright,
}

impl Field {
    /// `full` is less than 64.
    pub(super) fn new(full: u8) -> Self {
        Self { groups: [0; _], lit: NONE_LIT, full }
    }

    pub(super) fn cells(&self) -> &[u8; CELLS] {
        bytemuck::cast_ref(&self.groups)
    }

    /// Starts again with the row whose first cell has its centre at `first`.
    #[inline(never)]
    pub(super) fn light(&mut self, first: Point, lights: &[Light]) {
        self.groups
            .get_mut(core::mem::replace(&mut self.lit, NONE_LIT))
            .unwrap_or_default()
            .fill(0);
        for light in lights {
            let down = light.center.y.abs_diff(first.y);
            if down < light.radius.into() {
                // Any further away, it reaches no cell either.
                let across = light.center.x.saturating_sub(first.x).clamp(-0x4000, 0x4000);
                self.add(light, across, down);
            }
        }
    }

    /// The light is `across` pixels right of the first cell's centre, and `down` from the row.
    fn add(&mut self, light: &Light, across: i32, down: u32) {
        let cells: &mut [u8; CELLS] = bytemuck::cast_mut(&mut self.groups);
        let (outer, inner) = (u32::from(light.radius).pow(2), u32::from(light.core).pow(2));
        let lit = chord(across, outer - down * down);
        self.lit = self.lit.start.min(lit.start / GROUP)..self.lit.end.max(lit.end.div_ceil(GROUP));
        let core = match inner > down * down {
            true => chord(across, inner - down * down),
            false => lit.end..lit.end,
        };
        let full = u32::from(self.full);
        let gain = (full << FRACTION).checked_div(outer - inner).unwrap_or(0);
        for ring in [lit.start..core.start, core.end..lit.end] {
            // Brightness falls with the square of the distance, so two additions find the next.
            let x = 2 * ring.start as i32 - across;
            let mut value = gain.wrapping_mul((outer - down * down).wrapping_sub((x * x) as u32));
            let mut fall = gain.wrapping_mul((4 * x + 4) as u32);
            for cell in cells.get_mut(ring).unwrap_or_default() {
                let before = u32::from(*cell);
                let added = value >> FRACTION;
                (value, fall) = (value.wrapping_sub(fall), fall.wrapping_add(gain.wrapping_mul(8)));
                *cell = (before + added).min(full) as u8;
            }
        }
        cells.get_mut(core).unwrap_or_default().fill(self.full);
    }

    /// The kind of the cells from `start`, which is 0 or an earlier answer, and where they end.
    #[inline(never)]
    pub(super) fn stretch(&self, start: usize) -> (Stretch, usize) {
        let bright = u32::from(self.full) * 0x0101_0101;
        let start = start / GROUP;
        let rest = self.groups.get(start..self.lit.end).unwrap_or_default();
        let end = |length: Option<usize>| GROUP * length.map_or(self.lit.end, |it| start + it);
        match rest.first() {
            None => (Stretch::Dark, CELLS),
            _ if start < self.lit.start => (Stretch::Dark, GROUP * self.lit.start),
            Some(&first) if first == 0 || first == bright => (
                if first == 0 { Stretch::Dark } else { Stretch::Bright },
                end(rest.iter().position(|&group| group != first)),
            ),
            _ => {
                (Stretch::Graded, end(rest.iter().position(|&group| group == 0 || group == bright)))
            }
        }
    }
}

/// The cells whose squared distance from a point `across` pixels along the row is below `limit`,
/// which is not 0.
#[inline(never)]
fn chord(across: i32, limit: u32) -> Range<usize> {
    let reach = (limit - 1).isqrt() as i32;
    let cell = |x: i32| (x >> 1).clamp(0, CELLS as i32) as usize;
    cell(across - reach + 1)..cell(across + reach + 2)
}

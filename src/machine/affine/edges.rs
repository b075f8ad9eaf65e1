//! Finds, exactly, the pixels of each row at which one coordinate is inside the source.

use core::num::NonZeroU32;
use core::ops::Range;

use super::{Axis, LONGEST_STEP};

/// A coordinate that does not fall from left to right, and must be from 0 up to `limit`.
pub(super) struct Edges {
    axis: Axis,
    limit: u32,
}

impl Edges {
    /// Narrows `rows` to those in which the coordinate passes through or over the source within
    /// `width` pixels. In those, each edge is less than 2^29 pixels away.
    #[inline(never)]
    pub(super) fn of(axis: Axis, limit: u32, width: u16, rows: &mut Range<i32>) -> Option<Self> {
        let is_sane = |step: i32| step.unsigned_abs() <= LONGEST_STEP.unsigned_abs();
        if !is_sane(axis.across) || !is_sane(axis.down) || axis.start.unsigned_abs() > 1 << 48 {
            return None;
        }
        let axis = if axis.across < 0 { mirrored(axis, limit.into()) } else { axis };
        let travel = i64::from(axis.across) * i64::from(i32::from(width) - 1);
        let (right_end, reach) =
            (Axis { start: axis.start + travel, ..axis }, i64::from(limit) + travel);
        let Axis { start, down, .. } =
            if axis.down < 0 { mirrored(right_end, reach) } else { right_end };
        let first_row_from = |goal: i64| match NonZeroU32::new(down as u32) {
            _ if start >= goal => 0,
            Some(step) if start + i64::from(down) * i64::from(rows.end - 1) >= goal => {
                Mixed::new(goal - start - 1, step).whole + 1
            }
            _ => rows.end,
        };
        *rows = rows.start.max(first_row_from(0))..first_row_from(reach);
        (rows.start < rows.end).then_some(Self { axis, limit })
    }

    /// Starts at row `y`, which must be among those that [`Edges::of`] left.
    #[inline(never)]
    pub(super) fn at_row(&self, y: i32) -> Walker {
        let Axis { start, across, down } = self.axis;
        let Some(step) = NonZeroU32::new(across as u32) else {
            let (zero, any) = (Mixed { whole: 0, part: 0 }, Mixed { whole: 1 << 16, part: 0 });
            return Walker { left: zero, per_row: zero, length: any, step: 1 };
        };
        let start = start + i64::from(down) * i64::from(y);
        Walker {
            left: Mixed::new(i64::from(across) - 1 - start, step),
            per_row: Mixed::new((-down).into(), step),
            length: Mixed::new(self.limit.into(), step),
            step: step.get(),
        }
    }
}

/// The same coordinate, counted from the other side of a source that is `limit` long.
fn mirrored(Axis { start, across, down }: Axis, limit: i64) -> Axis {
    Axis { start: limit - 1 - start, across: -across, down: -down }
}

/// A quotient, rounded down, and its remainder.
#[derive(Clone, Copy)]
struct Mixed {
    whole: i32,
    part: u32,
}

impl Mixed {
    /// The quotient must fit.
    #[inline(never)]
    fn new(number: i64, divisor: NonZeroU32) -> Self {
        let sign = number >> 63;
        let folded = (number ^ sign) as u64;
        let quotient = match u32::try_from(folded) {
            Ok(short) => short / divisor,
            Err(_) => (folded / core::num::NonZeroU64::from(divisor)) as u32,
        } ^ sign as u32;
        let part = (number as u32).wrapping_sub(quotient.wrapping_mul(divisor.get()));
        Self { whole: quotient as i32, part }
    }

    #[inline(always)]
    fn plus(self, other: Self, divisor: u32) -> Self {
        let part = self.part + other.part;
        let carries = part >= divisor;
        let whole = self.whole + other.whole + i32::from(carries);
        Self { whole, part: if carries { part - divisor } else { part } }
    }
}

/// Follows two edges down the rows with no division.
pub(super) struct Walker {
    left: Mixed,
    per_row: Mixed,
    length: Mixed,
    step: u32,
}

impl Walker {
    /// The columns of this row, on the target or off it, that are between the edges.
    #[inline(always)]
    pub(super) fn next_row(&mut self) -> Range<i32> {
        let columns = self.left.whole..self.left.plus(self.length, self.step).whole;
        self.left = self.left.plus(self.per_row, self.step);
        columns
    }
}

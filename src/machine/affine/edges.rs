//! Finds, exactly, the pixels of each row at which one coordinate is inside the source.

use core::num::{NonZeroU32, NonZeroU64};
use core::ops::Range;

use super::{Axis, LONGEST_STEP, Span};

/// A coordinate that must be from 0 up to `limit`. Once narrowed, it does not fall rightwards.
pub(super) struct Edges {
    axis: Axis,
    limit: u32,
}

impl Edges {
    pub(super) fn new(axis: Axis, limit: u32) -> Self {
        Self { axis, limit }
    }

    /// Narrows `rows`, if need be, to some in which no edge is 2^30 pixels away, and that hold all
    /// in which the coordinate is inside within `width` pixels. Says if any are left.
    #[inline(always)]
    pub(super) fn narrow(&mut self, width: u16, rows: &mut Range<i32>) -> bool {
        let Axis { start, across, down } = self.axis;
        if across.unsigned_abs().max(down.unsigned_abs()) > LONGEST_STEP.unsigned_abs() {
            return false;
        }
        let is_near = across.abs() >= 1 << 16 && i32::try_from(start).is_ok();
        if !is_near && start.unsigned_abs() > 1 << 48 {
            return false;
        }
        if across < 0 {
            self.axis = mirrored(self.axis, self.limit.into());
        }
        is_near || self.keep_crossed(width, rows)
    }

    /// Keeps the rows in which the coordinate passes through or over the source.
    #[inline(never)]
    fn keep_crossed(&self, width: u16, rows: &mut Range<i32>) -> bool {
        let Self { axis, limit } = *self;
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
        rows.start < rows.end
    }

    /// Starts at row `y`, which must be among those that [`Edges::narrow`] left.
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
    #[inline(always)]
    fn new(number: i64, divisor: NonZeroU32) -> Self {
        let sign = number >> 63;
        let folded = (number ^ sign) as u64;
        let (quotient, remainder) = match u32::try_from(folded) {
            Ok(short) => (short / divisor, short % divisor),
            Err(_) => long_division(folded, divisor.into()),
        };
        let sign = sign as u32;
        Self {
            whole: (quotient ^ sign) as i32,
            part: (remainder ^ sign).wrapping_add(divisor.get() & sign),
        }
    }
}

#[cold]
#[inline(never)]
fn long_division(number: u64, divisor: NonZeroU64) -> (u32, u32) {
    ((number / divisor) as u32, (number % divisor) as u32)
}

/// Follows two edges down the rows with no division.
pub(super) struct Walker {
    left: Mixed,
    per_row: Mixed,
    length: Mixed,
    step: u32,
}

impl Walker {
    /// Cuts each span to the columns of the next row that are between the edges.
    #[inline(never)]
    pub(super) fn cut(&mut self, spans: &mut [Span]) {
        let Self { left, per_row, length, step } = *self;
        // The remainder is kept less the divisor, so that the sign of a sum tells if it carries.
        let (mut column, mut lack) = (left.whole, left.part as i32 - step as i32);
        let (longest, furthest) = (length.whole + 1, per_row.whole + 1);
        for span in spans {
            let right = column + longest + ((lack + length.part as i32) >> 31);
            let inside = Span { left: column, right };
            lack += per_row.part as i32;
            column += furthest + (lack >> 31);
            lack = if lack < 0 { lack } else { lack - step as i32 };
            *span = Span { left: span.left.max(inside.left), right: span.right.min(inside.right) };
        }
        self.left = Mixed { whole: column, part: (lack + step as i32) as u32 };
    }
}

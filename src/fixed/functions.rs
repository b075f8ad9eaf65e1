//! Rounding, roots, angles and interpolation.

use core::ops::{AddAssign, DivAssign, MulAssign, SubAssign};

use super::Fixed;

/// The bits after the point in [`ARCTANGENTS`].
const ANGLE_BITS: u32 = 24;

/// The arctangents of 1/2, 1/4, 1/8 and so on, in degrees, from Taylor's series.
const ARCTANGENTS: [i32; 24] = {
    const DEGREES_IN_A_RADIAN: i128 = 246_083_499_208;
    let mut table = [0; 24];
    let mut index = 0;
    while index < table.len() {
        let (mut degrees, mut power) = (0, 1);
        while power * (index + 1) < 40 {
            let term = (DEGREES_IN_A_RADIAN >> (power * (index + 1))) / power as i128;
            degrees += if power % 4 == 1 { term } else { -term };
            power += 2;
        }
        table[index] = (((degrees >> (31 - ANGLE_BITS)) + 1) >> 1) as i32;
        index += 1;
    }
    table
};

impl Fixed {
    /// 0.5.
    pub const HALF: Self = Self(1 << 31);

    /// The number `bits` / 2^32.
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    /// This number times 2^32: its exact value, to save or send.
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// The nearest whole number; the greater one on a tie.
    pub const fn round(self) -> i32 {
        Self(self.0.saturating_add(Self::HALF.0)).floor()
    }

    /// The smallest whole number that is not less.
    pub const fn ceil(self) -> i32 {
        Self(self.0.saturating_add(Self::ONE.0 - 1)).floor()
    }

    /// -1, 0 or 1.
    pub const fn signum(self) -> i32 {
        self.0.signum() as i32
    }

    /// The square root, or 0 for a negative number. It is short by under 2^-30 of itself, or 2^-32.
    pub const fn sqrt(self) -> Self {
        if self.0 <= 0 {
            return Self::ZERO;
        }
        let zeros = self.0.leading_zeros();
        let half_shift = if zeros < 32 { zeros / 2 } else { 16 };
        Self((((self.0 as u64) << (2 * half_shift)).isqrt() << (16 - half_shift)) as i64)
    }

    /// The direction of the point `x`, `self`, in degrees: above -180, up to 180. With y growing
    /// downwards that is clockwise from the right.
    ///
    /// Multiples of 45 are exact, others within 0.00002. The point 0, 0 gives 0.
    pub fn atan2(self, x: impl Into<Self>) -> Self {
        direction(x.into(), self)
    }

    /// The number `amount` of the way from this one to `end`: exactly this at 0, and `end` at 1.
    /// Other amounts carry on along the same line.
    pub fn lerp(self, end: impl Into<Self>, amount: Self) -> Self {
        let end = end.into();
        if amount == Self::ONE { end } else { self + (end - self) * amount }
    }

    /// This number moved towards `goal` by `step`, but not past it.
    pub fn towards(self, goal: impl Into<Self>, step: impl Into<Self>) -> Self {
        self.within_reach(goal.into(), step.into())
    }

    #[inline(never)]
    fn within_reach(self, goal: Self, step: Self) -> Self {
        goal.max(self - step.abs()).min(self + step.abs())
    }

    /// This angle turned towards `goal` by `step` degrees, the shorter way round, but not past it.
    /// The result is from -180 up to 180.
    pub fn turn_towards(self, goal: impl Into<Self>, step: impl Into<Self>) -> Self {
        let (start, goal) = (self.within_half_a_turn(), goal.into().within_half_a_turn());
        start.towards(start + (goal - start).within_half_a_turn(), step).within_half_a_turn()
    }

    fn within_half_a_turn(self) -> Self {
        let degrees = self.floor().rem_euclid(360);
        self.fraction() + if degrees < 180 { degrees } else { degrees - 360 }
    }
}

fn direction(x: Fixed, y: Fixed) -> Fixed {
    let (across, down) = (x.0.unsigned_abs(), y.0.unsigned_abs());
    let acute = first_octant(across.max(down), across.min(down));
    let acute = if down > across { Fixed::new(90).0 - acute } else { acute };
    let angle = if x.0 < 0 { Fixed::new(180).0 - acute } else { acute };
    Fixed(if y.0 < 0 { -angle.min(Fixed::new(180).0 - 1) } else { angle })
}

/// Turns the point onto the x axis by ever smaller known angles, which takes only shifts and sums.
fn first_octant(long: u64, short: u64) -> i64 {
    const EIGHTH_TURN: i32 = 45 << ANGLE_BITS;
    let degrees = if short == 0 {
        0
    } else if short == long {
        EIGHTH_TURN
    } else {
        let narrow = |side: u64| (side << long.leading_zeros() >> 34) as i32;
        let (mut x, mut y, mut degrees) = (narrow(long), narrow(short), 0);
        for (angle, shift) in ARCTANGENTS.iter().zip(1..) {
            let sign = if y < 0 { -1 } else { 1 };
            (x, y) = (x + sign * (y >> shift), y - sign * (x >> shift));
            degrees += sign * angle;
        }
        degrees.clamp(0, EIGHTH_TURN)
    };
    i64::from(degrees) << (32 - ANGLE_BITS)
}

macro_rules! assignments {
    ($($name:ident $method:ident $operator:tt,)*) => {$(
        impl<T: Into<Self>> $name<T> for Fixed {
            fn $method(&mut self, other: T) {
                *self = *self $operator other;
            }
        }
    )*};
}

assignments! {
    AddAssign add_assign +,
    SubAssign sub_assign -,
    MulAssign mul_assign *,
    DivAssign div_assign /,
}

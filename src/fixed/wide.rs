use core::fmt;
use core::ops::{Add, Div, Mul, Neg, Sub};

/// A number with 32 bits on each side of the point: a length, an angle in degrees, a frame.
///
/// Arithmetic uses no floats, saturates, and never panics. Whole numbers convert with `into`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(pub(crate) i64);

const SCALE: f32 = (1u64 << 32) as f32;

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << 32);

    /// The whole number `value`.
    pub const fn new(value: i32) -> Self {
        Self((value as i64) << 32)
    }

    /// `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self(numerator as i64).over(Self(denominator as i64))
    }

    /// The nearest number towards zero; 0 for NaN. Keep it out of a frame, unless in a `const`.
    #[allow(clippy::float_arithmetic)]
    pub const fn from_f32(value: f32) -> Self {
        Self((value * SCALE) as i64)
    }

    /// The nearest float.
    #[allow(clippy::float_arithmetic)]
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / SCALE
    }

    /// The largest whole number that is not greater.
    pub const fn floor(self) -> i32 {
        (self.0 >> 32) as i32
    }

    /// The distance from zero.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The sine and cosine of this many degrees: exact at multiples of 90, and else within 10^-8.
    pub fn sin_cos(self) -> (Self, Self) {
        let degrees = Self::new(self.floor().rem_euclid(360)).0 + self.fraction().0;
        (Self(degrees).sine(), Self(degrees + Self::new(90).0).sine())
    }

    /// For 0 to 450 degrees.
    #[inline(never)]
    fn sine(self) -> Self {
        const RADIANS_IN_A_DEGREE: u64 = 74_961_321;
        let folded = match self.floor() {
            ..90 => self.0,
            90..270 => Self::new(180).0 - self.0,
            _ => self.0 - Self::new(360).0,
        };
        let degrees = folded.unsigned_abs();
        if degrees == 90 << 32 {
            return Self::new(folded.signum() as i32);
        }
        let times_part = |a: u64, part: u64| (a >> 32) * part + (((a & 0xFFFF_FFFF) * part) >> 32);
        let x = times_part(degrees, RADIANS_IN_A_DEGREE);
        let square = (x >> 32) * x + times_part(x, x & 0xFFFF_FFFF);
        // Taylor's series by Horner's rule: one over 13 x 12, 11 x 10 and so on. Each partial sum
        // is kept as what it lacks of 1, which fits 32 bits.
        const ALL: u32 = u32::MAX;
        const FACTORS: [u32; 6] = [ALL / 156, ALL / 110, ALL / 72, ALL / 42, ALL / 20, ALL / 6];
        let times_sum = |a: u64, lack: u32| a - (a * u64::from(lack)).div_ceil(1 << 32);
        let lack = FACTORS
            .iter()
            .fold(0, |lack, &factor| times_part(times_sum(square, lack), factor.into()) as u32);
        Self::with_sign(times_sum(x, lack), folded < 0)
    }

    pub(crate) fn fraction(self) -> Self {
        Self(self.0 & 0xFFFF_FFFF)
    }

    pub(crate) fn half(self) -> Self {
        Self(self.0 >> 1)
    }

    /// `value` / 2 to the power of `bits`, for `bits` up to 32.
    #[cfg(feature = "model")]
    pub(crate) fn from_scaled(value: i32, bits: u32) -> Self {
        Self(i64::from(value).wrapping_shl(32u32.wrapping_sub(bits)))
    }

    /// This number times 2 to the power of `bits`, rounded down, or the nearest end of the range.
    #[inline(never)]
    #[cfg(feature = "model")]
    pub(crate) fn to_scaled(self, bits: i32) -> i32 {
        let clamp = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into());
        let (down, up) = ((32 - bits).clamp(0, 63), (bits - 32).clamp(0, 31));
        clamp(clamp(self.0 >> down) << up) as i32
    }

    const fn with_sign(magnitude: u64, negative: bool) -> Self {
        let magnitude = if magnitude > i64::MAX as u64 { i64::MAX } else { magnitude as i64 };
        Self(if negative { -magnitude } else { magnitude })
    }

    #[inline(never)]
    fn times(self, other: Self) -> Self {
        // Most of a placement is zeros.
        if self.0 == 0 || other.0 == 0 {
            return Self::ZERO;
        }
        let halves =
            |value: Self| (value.0.unsigned_abs() >> 32, value.0.unsigned_abs() & 0xFFFF_FFFF);
        let ((a, b), (c, d)) = (halves(self), halves(other));
        let whole = (a * c).min(1 << 31) << 32;
        let magnitude = whole.saturating_add(a * d).saturating_add(b * c + ((b * d) >> 32));
        Self::with_sign(magnitude, (self.0 ^ other.0) < 0)
    }

    /// Good to 31 bits, which spares the device a 128-bit division.
    #[inline(never)]
    const fn over(self, other: Self) -> Self {
        let (a, b) = (self.0.unsigned_abs(), other.0.unsigned_abs());
        // The numerator moves up by 32 bits, less the `rest` for which it has no room.
        let rest = 32u32.saturating_sub(a.leading_zeros());
        let (up, down) = (32 - rest, 32u32.saturating_sub(b.leading_zeros()));
        let down = if down < rest { down } else { rest };
        let magnitude = match (a << up).checked_div(b >> down) {
            Some(quotient) if quotient.leading_zeros() >= rest - down => quotient << (rest - down),
            _ => {
                if a == 0 {
                    0
                } else {
                    u64::MAX
                }
            }
        };
        Self::with_sign(magnitude, (self.0 ^ other.0) < 0)
    }
}

impl From<i32> for Fixed {
    fn from(value: i32) -> Self {
        Self::new(value)
    }
}

impl<T: Into<Self>> Add<T> for Fixed {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: T) -> Self {
        Self(self.0.saturating_add(other.into().0))
    }
}

impl<T: Into<Self>> Sub<T> for Fixed {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: T) -> Self {
        Self(self.0.saturating_sub(other.into().0))
    }
}

impl<T: Into<Self>> Mul<T> for Fixed {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        self.times(other.into())
    }
}

/// Dividing by zero gives the end of the range.
impl<T: Into<Self>> Div<T> for Fixed {
    type Output = Self;

    fn div(self, other: T) -> Self {
        self.over(other.into())
    }
}

impl Neg for Fixed {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// In decimal, with six places unless the format asks for 0 to 9.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(6).min(9);
        let (power, magnitude) = (10u64.pow(places as u32), self.0.unsigned_abs());
        let digits =
            (magnitude >> 32) * power + (((magnitude & 0xFFFF_FFFF) * power + (1 << 31)) >> 32);
        let sign = if self.0 < 0 && digits > 0 { "-" } else { "" };
        write!(f, "{sign}{}", digits / power)?;
        if places > 0 { write!(f, ".{:0places$}", digits % power) } else { Ok(()) }
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
#[allow(clippy::float_arithmetic)]
mod tests {
    use std::format;

    use super::*;

    fn real(value: Fixed) -> f64 {
        value.0 as f64 / 2f64.powi(32)
    }

    #[test]
    fn products_and_quotients_match_doubles_and_saturate() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let [a, b] = [(); 2].map(|()| Fixed(rng.i64(..) >> rng.u32(0..62)));
            for (got, exact) in [(a * b, real(a) * real(b)), (a / b, real(a) / real(b))] {
                let exact =
                    if exact.is_nan() { 0.0 } else { exact.clamp(-2147483648.0, 2147483648.0) };
                assert!((real(got) - exact).abs() <= exact.abs() * 2e-9 + 1e-9, "{a} {b}: {got}");
            }
        }
    }

    #[test]
    fn sines_match_doubles() {
        for tenth in (-8000..8000).step_by(25) {
            let (sin, cos) = Fixed::ratio(tenth, 10).sin_cos();
            let exact = (f64::from(tenth) / 10.0).to_radians().sin_cos();
            assert!((real(sin) - exact.0).abs() < 1e-7 && (real(cos) - exact.1).abs() < 1e-7);
        }
    }

    /// Replays depend on every bit.
    #[test]
    fn the_sine_is_the_series_in_plain_arithmetic() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let degrees = Fixed(rng.i64(1 - (90 << 32)..90 << 32) >> rng.u32(0..3).pow(4));
            let x = degrees * Fixed(74_961_321);
            let sum = [156, 110, 72, 42, 20, 6].iter().fold(Fixed::ONE, |sum, divisor| {
                Fixed::ONE - x * x * sum * Fixed((u32::MAX / divisor).into())
            });
            assert_eq!(degrees.sin_cos().0.0, (x * sum).0, "{degrees}");
        }
    }

    #[test]
    fn numbers_print_rounded() {
        let (third, almost) = (Fixed::ratio(-1, 3), Fixed(Fixed::ONE.0 - 1));
        assert_eq!(format!("{third} {almost:.2} {third:.0}"), "-0.333333 1.00 0");
    }
}

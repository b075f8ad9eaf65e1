//! Pitch, as the logarithm of how fast a sample is read.

/// Units of pitch in an octave.
pub const OCTAVE: i32 = 2048;

/// `2^(i / 32)`, with 30 bits of fraction.
const POWERS: [u32; 33] = {
    const ROOT: u64 = 1_097_253_708;
    let mut powers = [1 << 30; 33];
    let mut i = 1;
    while i < powers.len() {
        powers[i] = ((powers[i - 1] as u64 * ROOT + (1 << 29)) >> 30) as u32;
        i += 1;
    }
    powers
};

/// Frames read for each frame mixed, in 16.16. The pitch is held to 10 octaves down and 7 up.
pub fn step(pitch: i32) -> u32 {
    let pitch = pitch.clamp(-10 * OCTAVE, 7 * OCTAVE);
    let (entry, between) = ((pitch >> 6) as usize % 32, pitch as u32 % 64);
    let power = POWERS[entry] + (POWERS[entry + 1] - POWERS[entry]) / 64 * between;
    ((power >> (13 - (pitch >> 11))) + 1) >> 1
}

pub fn of_cents(cents: i16) -> i32 {
    i32::from(cents) * OCTAVE / 1200
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_within_half_a_cent() {
        assert_eq!([-OCTAVE, 0, OCTAVE].map(step), [1 << 15, 1 << 16, 1 << 17]);
        for pitch in -4 * OCTAVE..=7 * OCTAVE {
            let octaves = libm::log2(f64::from(step(pitch)) / 65536.0);
            assert!((octaves - f64::from(pitch) / 2048.0).abs() * 1200.0 < 0.5, "{pitch}");
        }
    }
}

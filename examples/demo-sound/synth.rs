//! Waves, as functions of time in seconds.

use std::f64::consts::TAU;

/// `seconds` of `wave`, scaled to peak at `peak`.
pub fn record(rate: f64, seconds: f64, peak: f64, wave: impl FnMut(f64) -> f64) -> Vec<f64> {
    let count = (rate * seconds / 2.0).round() as usize * 2;
    let frames: Vec<_> = (0..count).map(|frame| frame as f64 / rate).map(wave).collect();
    let highest = frames.iter().fold(0.0, |highest, frame| frame.abs().max(highest));
    frames.iter().map(|frame| frame * peak / highest).collect()
}

pub fn sine(cycles: f64) -> f64 {
    (TAU * cycles).sin()
}

/// The sum of a note's harmonics, each with its weight.
pub fn harmonics(cycles: f64, weights: &[f64]) -> f64 {
    weights.iter().zip(1..).map(|(weight, n)| weight * sine(cycles * f64::from(n))).sum()
}

/// Falls to about a third in each `seconds`, and is silent before time 0.
pub fn decay(time: f64, seconds: f64) -> f64 {
    if time < 0.0 { 0.0 } else { (-time / seconds).exp() }
}

/// The cycles so far of a tone that slides from one frequency towards another.
pub fn sweep(time: f64, from: f64, to: f64, seconds: f64) -> f64 {
    to * time + (from - to) * seconds * (1.0 - decay(time, seconds))
}

/// Struck notes, `gap` seconds apart.
pub fn chime(time: f64, hertz: &[f64], gap: f64, ring: f64) -> f64 {
    let note = |(&hertz, index): (&f64, u8)| {
        let time = time - gap * f64::from(index);
        harmonics(hertz * time, &[1.0, 0.0, 0.25]) * decay(time, ring)
    };
    hertz.iter().zip(0..).map(note).sum()
}

/// Noise, through a filter that lets more by as `brightness` goes from 0 to 1.
pub fn noise(seed: u64) -> impl FnMut(f64) -> f64 {
    let (mut random, mut level) = (fastrand::Rng::with_seed(seed), 0.0);
    move |brightness| {
        level += (2.0 * random.f64() - 1.0 - level) * brightness;
        level
    }
}

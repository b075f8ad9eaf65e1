//! The effects, by name.

use pocketblit::sound::RATE;

use crate::synth::{chime, decay, harmonics, noise, record, sine, sweep};

pub fn all() -> Vec<(&'static str, Vec<f64>)> {
    let (rate, mut hiss) = (f64::from(RATE), noise(1));
    let swell = |time: f64, seconds: f64| sine(time / seconds / 2.0).powi(2);
    vec![
        ("swing", record(rate, 0.14, 0.25, |t| hiss(0.1 + 3.0 * t) * swell(t, 0.14))),
        (
            "hit",
            record(rate, 0.16, 0.6, |t| {
                sine(sweep(t, 320.0, 90.0, 0.02)) * decay(t, 0.035) + hiss(0.6) * decay(t, 0.02)
            }),
        ),
        (
            "hurt",
            record(rate, 0.25, 0.6, |t| {
                harmonics(sweep(t, 330.0, 110.0, 0.08), &[1.0, 0.7, 0.6, 0.4, 0.3]) * decay(t, 0.06)
            }),
        ),
        (
            "smash",
            record(rate, 0.3, 0.55, |t| {
                (hiss(0.3) + 0.3 * sine(190.0 * t)) * decay(t % 0.06, 0.02) * decay(t, 0.08)
            }),
        ),
        (
            "fire",
            record(rate, 0.35, 0.35, |t| hiss(0.25 - 0.6 * t) * swell(t.sqrt(), 0.35f64.sqrt())),
        ),
        (
            "nova",
            record(rate, 0.5, 0.45, |t| {
                let shimmer = sine(sweep(t, 500.0, 1900.0, 0.15) + 0.8 * sine(70.0 * t));
                (shimmer + 0.6 * hiss(0.9)) * decay(t, 0.11)
            }),
        ),
        (
            "drink",
            record(rate, 0.33, 0.4, |t| {
                sine(sweep(t % 0.11, 260.0 + 400.0 * t, 800.0, 0.08)) * swell(t % 0.11, 0.11)
            }),
        ),
        ("coin", record(rate, 0.3, 0.4, |t| chime(t, &[1568.0, 2093.0], 0.06, 0.05))),
        ("level", record(rate, 0.7, 0.45, |t| chime(t, &[523.3, 622.3, 784.0, 1046.5], 0.08, 0.1))),
    ]
}

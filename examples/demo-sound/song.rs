//! The theme: a slow piece in C minor for bass, harp, flute and drum, with an opening that does not
//! come round again.

use crate::protracker::{self, Cell, Pattern, RATE, Sample};
use crate::synth::{decay, harmonics, noise, record, sine, sweep};

const BASS: u8 = 1;
const HARP: u8 = 2;
const FLUTE: u8 = 3;
const DRUM: u8 = 4;
const RATTLE: u8 = 5;

/// A root in semitones above C, and its third above that.
type Chord = (u8, u8);
const VERSE: [Chord; 4] = [(0, 3), (8, 4), (5, 3), (7, 4)];
const BRIDGE: [Chord; 4] = [(3, 4), (10, 4), (8, 4), (7, 4)];

/// Keys, each with the rows that it lasts.
type Tune = &'static [(u8, usize)];
const CALL: Tune = &[
    (19, 6),
    (15, 2),
    (14, 4),
    (12, 4),
    (15, 8),
    (20, 6),
    (19, 2),
    (17, 6),
    (20, 2),
    (24, 4),
    (20, 4),
    (19, 16),
];
const ANSWER: Tune = &[
    (24, 6),
    (22, 2),
    (19, 8),
    (20, 4),
    (24, 4),
    (27, 8),
    (26, 4),
    (24, 4),
    (20, 4),
    (17, 4),
    (23, 8),
    (26, 8),
];
const CLIMB: Tune = &[
    (27, 8),
    (22, 4),
    (19, 4),
    (26, 6),
    (29, 2),
    (22, 8),
    (24, 6),
    (27, 2),
    (32, 4),
    (31, 4),
    (26, 6),
    (23, 2),
    (19, 8),
];

pub fn theme() -> Vec<u8> {
    let mut patterns = [
        pattern(VERSE, &[], false),
        pattern(VERSE, CALL, true),
        pattern(VERSE, ANSWER, true),
        pattern(BRIDGE, CLIMB, true),
        pattern(VERSE, &[], true),
    ];
    patterns[0][0][3].effect = 0xF08;
    patterns[4][63][3].effect = 0xB01;
    protracker::write(&instruments(), &[0, 1, 2, 3, 1, 3, 2, 4], &patterns)
}

fn instruments() -> [Sample; 5] {
    // The drums are played an octave up, so they are recorded at twice the rate.
    let (mut hiss, middle_c) = (noise(2), RATE / 32.0);
    let once = |volume, frames| Sample { frames, volume, loops: false };
    let cycle = |volume, length: f64, weights: &[f64]| Sample {
        frames: record(length, 1.0, 1.0, |cycles| harmonics(cycles, weights)),
        volume,
        loops: true,
    };
    let pluck = |t: f64| {
        let bright = decay(t, 0.15);
        harmonics(middle_c * t, &[1.0, 0.5 * bright, 0.4 * bright, 0.2 * bright]) * decay(t, 0.25)
    };
    [
        cycle(44, 64.0, &[1.0, 0.6, 0.35, 0.2, 0.1]),
        once(34, record(RATE, 1.0, 1.0, pluck)),
        cycle(36, 32.0, &[1.0, 0.2, 0.25, 0.05]),
        once(
            60,
            record(2.0 * RATE, 0.35, 1.0, |t| sine(sweep(t, 210.0, 70.0, 0.03)) * decay(t, 0.08)),
        ),
        once(18, record(2.0 * RATE, 0.12, 1.0, |t| hiss(0.9) * decay(t, 0.025))),
    ]
}

fn pattern(chords: [Chord; 4], tune: Tune, has_drums: bool) -> Pattern {
    let note = |key, sample| Cell { key: Some(key), sample, effect: 0 };
    let mut rows: Pattern = [Default::default(); 64];
    for (bar, (root, third)) in rows.chunks_mut(16).zip(chords) {
        let broken = [0, 7, 12, third + 12, 7, 12, third, 7];
        for (row, [bass, harp, _, drum]) in bar.iter_mut().enumerate() {
            match row {
                0 | 10 => *bass = note(root, BASS),
                6..=9 | 13.. => bass.effect = 0xA01,
                _ => {}
            }
            if row % 2 == 0 {
                *harp = note(root + broken[row / 2], HARP);
            }
            match row {
                0 | 10 if has_drums => *drum = note(24, DRUM),
                4 | 12 | 14 if has_drums => *drum = note(24, RATTLE),
                _ => {}
            }
        }
    }
    // Each note of the tune starts plain, then wavers, then dies away.
    let shape = |&(key, length): &(u8, usize)| {
        (0..length).map(move |row| match row {
            0 => note(key, FLUTE),
            1 => Cell::default(),
            2 | 3 => Cell { effect: 0x452, ..Cell::default() },
            _ => Cell { effect: if row % 2 == 0 { 0x601 } else { 0x400 }, ..Cell::default() },
        })
    };
    let rest = std::iter::repeat(Cell { effect: 0xA02, ..Cell::default() });
    rows.iter_mut()
        .zip(tune.iter().flat_map(shape).chain(rest))
        .for_each(|(row, cell)| row[2] = cell);
    rows
}

//! A song of four channels as a ProTracker module, and the effects.

use std::f64::consts::TAU;

use crate::paint::noise;
use crate::protracker::{self, Cell, Sample};
use crate::wav::{self, RATE};

/// Sixteen bars of eighth notes. `-` lets a note ring and `.` ends it.
const MELODY: &str = "
    E2 - G2 - C3 - G2 E2   D2 - G2 - B2 - . G2    A2 - C3 - E3 - D3 C3   A2 - - F2 A2 - . .
    E2 - G2 - C3 - D3 E3   D3 - B2 - G2 - A2 B2   C3 - A2 F2 D3 - B2 G2  C3 - - - . . G2 G2
    A2 - . A2 C3 - A2 -    B2 - . B2 D3 - B2 -    G2 - B2 - E3 - D3 B2   C3 - - B2 A2 - . .
    F2 A2 C3 - F3 - E3 D3  E3 - C3 - G2 - E2 G2   F2 - A2 - G2 - B2 D3   C3 - G2 E2 C2 - . .";
/// Each bar's root, and `m` if its chord is minor.
const CHORDS: &str = "C G Am F C G F C F G Em Am F C G C";

const LEAD: u8 = 1;
const BASS: u8 = 2;
const KICK: u8 = 3;
const SNARE: u8 = 4;

fn semitone(name: &str) -> i32 {
    "C.D.EF.G.A.B".find(&name[..1]).expect("a note's name") as i32
}

/// A note, in semitones above ProTracker's lowest C, with an effect and its argument.
fn cell(note: Option<(i32, u8)>, effect: u8, argument: u8) -> Cell {
    let (key, sample) = note.map_or((None, 0), |(key, sample)| (Some(key as u8), sample));
    Cell { key, sample, effect: u16::from_be_bytes([effect, argument]) }
}

fn row(number: usize, note: &str, chord: &str) -> [Cell; 4] {
    const SLIDE_VOLUME: u8 = 0xA;
    const SET_VOLUME: u8 = 0xC;
    let (root, step) = (semitone(chord), number % 16);
    let melody = match note.as_bytes() {
        _ if step % 2 == 1 => cell(None, SLIDE_VOLUME, 1),
        [b'.'] => cell(None, SET_VOLUME, 0),
        [_, octave] => cell(Some((semitone(note) + 12 * i32::from(octave - b'1'), LEAD)), 0, 0),
        _ => cell(None, 0, 0),
    };
    let bass = [(0, 0), (6, 7), (8, 12), (12, 7)].iter().find(|(at, _)| *at == step);
    let bass =
        bass.map_or(cell(None, SLIDE_VOLUME, 2), |(_, up)| cell(Some((root + up, BASS)), 0, 0));
    let third = if chord.ends_with('m') { 3 } else { 4 };
    let harmony = match step % 2 {
        0 => cell(Some((root + [0, third, 7, 12][step / 2 % 4], LEAD)), SET_VOLUME, 14),
        _ => cell(None, SLIDE_VOLUME, 2),
    };
    let drum = match step % 8 {
        0 => cell(Some((12, KICK)), 0, 0),
        4 => cell(Some((16, SNARE)), 0, 0),
        2 | 6 => cell(Some((33, SNARE)), SET_VOLUME, 9),
        _ => cell(None, 0, 0),
    };
    [melody, bass, harmony, drum]
}

/// `length` values of `wave`, which is given how much has played, from 0 to 1, and some noise.
fn sampled(length: i32, mut wave: impl FnMut(f64, f64) -> f64) -> Vec<f64> {
    let hiss = |at| f64::from(noise(at, 0)) / 5000.0 - 1.0;
    (0..length).map(|at| wave(f64::from(at) / f64::from(length), hiss(at))).collect()
}

pub fn song() -> Vec<u8> {
    let pulse = |at: f64| {
        (1..6).map(f64::from).map(|n| (n * 0.9).sin() * (n * at * TAU).cos() / n).sum::<f64>()
    };
    let samples = [
        (40, sampled(16, |at, _| pulse(at) * 0.75)),
        (52, sampled(32, |at, _| 4.0 * (at - 0.5).abs() - 1.0)),
        (50, sampled(500, |at, _| (at.sqrt() * 5.0 * TAU).sin() * (1.0 - at))),
        (26, sampled(600, |at, hiss| hiss * (1.0 - at).powi(2))),
    ];
    let samples =
        samples.map(|(volume, frames)| Sample { volume, loops: frames.len() <= 32, frames });
    let [notes, chords] = [MELODY, CHORDS].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let rows: Vec<_> =
        (0..256).map(|number| row(number, notes[number / 2], chords[number / 16])).collect();
    protracker::write(&samples, &[0, 1, 2, 3], rows.as_chunks().0)
}

/// A fading tone, whose pitch in hertz depends on how much of it has played. The file is an octave
/// higher, and half as long.
fn tone(milliseconds: i32, roughness: f64, pitch: impl Fn(f64) -> f64) -> Vec<u8> {
    let mut phase = 0.0;
    wav::write(&sampled(RATE as i32 * milliseconds / 4000 * 2, |at, hiss| {
        phase += 2.0 * pitch(at) / f64::from(RATE) * TAU;
        let square = (phase.sin() * 3.0).clamp(-1.0, 1.0);
        (square * (1.0 - roughness) + hiss * roughness) * (1.0 - at * at) * 0.45
    }))
}

/// The minimal template's sound. It fades in steps, and its waves repeat exactly, so that it takes
/// almost no room in a package.
pub fn chime() -> Vec<u8> {
    let value = |at: i32| {
        let period = if at < 1050 { 21 } else { 14 };
        f64::from(8 - at / 420) * if at % period < period / 2 { 0.04 } else { -0.04 }
    };
    wav::write(&(0..3360).map(value).collect::<Vec<_>>())
}

/// They are short, because a second takes 43 KiB in the program.
pub fn effects() -> [(&'static str, Vec<u8>); 3] {
    [
        ("jump", tone(80, 0.0, |at| 280.0 + 420.0 * at)),
        ("coin", tone(120, 0.0, |at| if at < 0.33 { 1047.0 } else { 1568.0 })),
        ("stomp", tone(70, 0.3, |at| 520.0 - 400.0 * at)),
    ]
}

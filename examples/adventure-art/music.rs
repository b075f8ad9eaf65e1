//! Two songs of four channels as ProTracker modules, and the effects.

use crate::protracker::{self, Cell, RATE, Sample};
use crate::synth::{chime, decay, harmonics, noise, record, sine, sweep};

const FLUTE: u8 = 1;
const HARP: u8 = 2;
const BASS: u8 = 3;
const SET_VOLUME: u16 = 0xC00;
const FADE: u16 = 0xA01;
const VIBRATO: u16 = 0x452;
const SET_SPEED: u16 = 0xF00;

struct Song {
    /// Eight notes to a bar. `-` lets a note ring and `.` ends it.
    melody: &'static str,
    /// Each bar's root, and `m` if its chord is minor.
    chords: &'static str,
    lead: u8,
    /// For each eighth of a bar, which note of the chord the harp plucks.
    plucks: [Option<usize>; 8],
    /// Fiftieths of a second to a row, which is a sixteenth of a bar.
    speed: u16,
}

const VILLAGE: Song = Song {
    melody: "
        A2 - - C3 F3 - C3 -   D3 - C3 A2 G2 - - .   F2 - A2 - D3 - C3 A2  A#2 - - - . F2 G2 A2
        A#2 - - D3 F3 - D3 -  C3 - A2 - F2 - G2 A2  A#2 - A2 - G2 - F2 -  G2 - - - - . C2 E2
        D3 - - E3 F3 - E3 D3  C3 - - A2 E2 - A2 C3  D3 - - C3 A#2 - D3 -  C3 - - - A2 - . A2
        A#2 - D3 - G3 - F3 D3 E3 - - D3 C3 - G2 A#2 A2 - C3 - G2 - - E2   F2 - - - - - . .",
    chords: "F C Dm A# A# F Gm C Dm Am A# F Gm C C F",
    lead: FLUTE,
    plucks: [Some(0), Some(2), Some(3), Some(4), Some(3), Some(2), Some(1), Some(2)],
    speed: 7,
};

const CAVE: Song = Song {
    melody: "
        E3 - - - A2 - B2 C3   B2 - - - E2 - - -     A2 - - C3 F3 - E3 -   B2 - - - G#2 - - -
        E3 - - - A3 - G3 E3   F3 - - D3 A2 - - -    C3 - - A2 F2 - A2 -   G#2 - B2 - E2 - - -",
    chords: "Am Em F E Am Dm F E",
    lead: HARP,
    plucks: [Some(0), None, None, Some(2), None, None, Some(1), None],
    speed: 10,
};

fn semitone(name: &str) -> u8 {
    "C.D.EF.G.A.B".find(&name[..1]).expect("a note's name") as u8 + u8::from(name.contains('#'))
}

fn note(key: u8, sample: u8, effect: u16) -> Cell {
    Cell { key: Some(key), sample, effect }
}

fn effect(effect: u16) -> Cell {
    Cell { effect, ..Cell::default() }
}

impl Song {
    fn row(&self, number: usize, notes: &[&str], chord: &str) -> [Cell; 4] {
        let melody = |number: usize, volume: u16| match notes[number / 2 % notes.len()] {
            "." => effect(FADE + 3),
            "-" if self.lead == FLUTE && volume > 20 => effect(VIBRATO),
            name if name == "-" || number % 2 == 1 => Cell::default(),
            name => {
                let octave = name.as_bytes()[name.len() - 1] - b'1';
                note(semitone(name) + 12 * octave, self.lead, SET_VOLUME + volume)
            }
        };
        let (root, step, third) =
            (semitone(chord), number % 16, 4 - u8::from(chord.ends_with('m')));
        let harp = match self.plucks[step / 2].filter(|_| step % 2 == 0) {
            Some(place) => note(root + [0, third, 7, 12, 12 + third][place], HARP, SET_VOLUME + 20),
            None => Cell::default(),
        };
        let bass = match step {
            0 => note(root, BASS, SET_SPEED + self.speed),
            8 if self.lead == FLUTE => note((root + 7) % 12, BASS, 0),
            _ => effect(FADE * (step as u16 % 2)),
        };
        // The second channel echoes the first, three rows later.
        [melody(number, 38), melody(number + 2 * notes.len() - 3, 13), harp, bass]
    }

    fn module(&self) -> Vec<u8> {
        let cycle = |length: f64, weights: &[f64]| {
            record(length, 1.0, 0.9, |turn| harmonics(turn, weights))
        };
        let pluck = |time: f64| {
            let weights = [1.0, 0.5 * decay(time, 0.2), 0.4 * decay(time, 0.08)];
            harmonics(time * RATE / 16.0, &weights) * decay(time, 0.16) * (1.0 - time / 0.5)
        };
        let samples = [
            Sample { frames: cycle(16.0, &[1.0, 0.22, 0.12]), volume: 38, loops: true },
            Sample { frames: record(RATE, 0.5, 0.95, pluck), volume: 38, loops: false },
            Sample { frames: cycle(32.0, &[1.0, 0.4, 0.15]), volume: 40, loops: true },
        ];
        let [notes, chords] =
            [self.melody, self.chords].map(|it| Vec::from_iter(it.split_whitespace()));
        let rows: Vec<_> =
            (0..2 * notes.len()).map(|row| self.row(row, &notes, chords[row / 16])).collect();
        let patterns = rows.as_chunks().0;
        protracker::write(&samples, &Vec::from_iter(0..patterns.len() as u8), patterns)
    }
}

pub fn songs() -> [(&'static str, Vec<u8>); 2] {
    [("village", VILLAGE.module()), ("cave", CAVE.module())]
}

pub fn effects() -> [(&'static str, Vec<f64>); 5] {
    let (rate, mut hiss) = (f64::from(pocketblit::sound::RATE), noise(2));
    let swish = record(rate, 0.12, 0.3, |t| hiss(0.7 - 5.0 * t) * sine(t / 0.24).powi(2));
    let splat =
        |t| sine(sweep(t, 700.0, 140.0, 0.025)) * decay(t, 0.04) + hiss(0.4) * decay(t, 0.02);
    let ouch =
        |t| harmonics(sweep(t, 620.0, 180.0, 0.07), &[1.0, 0.0, 0.4, 0.0, 0.2]) * decay(t, 0.05);
    let fanfare = |t| chime(t, &[698.5, 880.0, 1046.5, 1396.9], 0.07, 0.09) * (0.45 - t).min(0.1);
    [
        ("swing", swish),
        ("hit", record(rate, 0.14, 0.6, splat)),
        ("hurt", record(rate, 0.2, 0.55, ouch)),
        ("blip", record(rate, 0.04, 0.2, |t| harmonics(660.0 * t, &[1.0, 0.3]) * sine(t / 0.08))),
        ("chime", record(rate, 0.45, 0.5, fanfare)),
    ]
}

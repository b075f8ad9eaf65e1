//! Writes small XM, S3M and IT files from a pattern in text.
//!
//! Rows are apart by `;` and channels by `|`. A cell has any of: a key, as semitones from the one that
//! plays a sample at its own rate (`+0`, `-12`), `off` or `cut`; an instrument (`i1`); a volume
//! column's byte (`v32`); and an effect as its tracker shows it (`E93`, `GFF`).
//!
//! Instrument 1 is a sine of [`TONE`] at volume 64. Instrument 2 is an octave higher for the same rate,
//! at volume 32. Instrument 3 is instrument 1 with an envelope that falls to silence in 6 ticks, or in
//! S3M is for AdLib.

use crate::files::sine;

/// Six ticks at 125 beats a minute.
pub const ROW: usize = 6 * TICK;
pub const TICK: usize = 441;
pub const TONE: f64 = 8363.0 / 16.0;
const FRAMES: usize = 512;
/// The frames in a cycle of each sample, and its volume.
const SAMPLES: [(u32, u8); 3] = [(16, 64), (8, 32), (16, 64)];

#[derive(Clone, Copy, Default)]
struct Cell {
    key: Option<i8>,
    is_release: bool,
    is_cut: bool,
    instrument: u8,
    volume: Option<u8>,
    /// As a digit of base 36, and its parameter.
    effect: Option<(u8, u8)>,
}

impl Cell {
    fn parse(text: &str) -> Self {
        let mut cell = Self::default();
        for word in text.split_whitespace() {
            match word.split_at(1) {
                _ if word == "off" => cell.is_release = true,
                _ if word == "cut" => cell.is_cut = true,
                ("+" | "-", _) => cell.key = word.parse().ok(),
                ("i", number) => cell.instrument = number.parse().unwrap(),
                ("v", number) => cell.volume = number.parse().ok(),
                (effect, parameter) => {
                    let number = |text, radix| u8::from_str_radix(text, radix).unwrap();
                    cell.effect = Some((number(effect, 36), number(parameter, 16)));
                }
            }
        }
        cell
    }

    /// S3M and IT count effects from A.
    fn lettered_effect(self) -> [u8; 2] {
        self.effect.map_or([0; 2], |(effect, parameter)| [effect - 9, parameter])
    }
}

fn rows(pattern: &str) -> Vec<[Cell; 2]> {
    let cell =
        |row: &str, channel| row.split('|').nth(channel).map(Cell::parse).unwrap_or_default();
    pattern.split(';').map(|row| [cell(row, 0), cell(row, 1)]).collect()
}

pub fn frames(cycle: u32) -> Vec<u8> {
    sine(1.0, cycle, FRAMES).map(|value| (value * 127.0).round() as i8 as u8).collect()
}

pub fn changes(frames: &[u8]) -> Vec<u8> {
    frames.iter().zip([0].iter().chain(frames)).map(|(now, last)| now.wrapping_sub(*last)).collect()
}

/// `size` bytes of zeros, with these fields at their offsets.
fn record(size: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fields.iter().for_each(|&(at, field)| bytes[at..][..field.len()].copy_from_slice(field));
    bytes
}

fn half(value: usize) -> [u8; 2] {
    (value as u16).to_le_bytes()
}

pub fn xm(pattern: &str) -> Vec<u8> {
    let counts = [1, 0, 2, 1, 3, 1, 6, 125].map(half).concat();
    let id = b"Extended Module: ";
    let mut file = record(336, &[(0, id), (37, &[26]), (58, &[4, 1, 20, 1]), (64, &counts)]);
    let cell = |cell: &Cell| {
        let key = cell.key.map_or(if cell.is_release { 97 } else { 0 }, |key| (49 + key) as u8);
        let (effect, parameter) = cell.effect.unwrap_or_default();
        [key, cell.instrument, cell.volume.unwrap_or(0), effect, parameter]
    };
    let rows = rows(pattern);
    file.extend(record(9, &[(0, &[9]), (5, &half(rows.len())), (7, &half(10 * rows.len()))]));
    file.extend(rows.as_flattened().iter().flat_map(cell));
    for (index, (cycle, volume)) in SAMPLES.into_iter().enumerate() {
        let (points, is_on) = ([0, 64, 6, 0].map(half).concat(), [u8::from(index == 2)]);
        let sizes = [1, 40].map(half).concat();
        let fields =
            [(0, &half(263)[..]), (27, &sizes), (129, &points), (225, &[2]), (233, &is_on)];
        file.extend(record(263, &fields));
        file.extend(record(
            40,
            &[(0, &half(FRAMES)), (8, &half(FRAMES)), (12, &[volume, 0, 1, 128])],
        ));
        file.extend(changes(&frames(cycle)));
    }
    file
}

pub fn s3m(pattern: &str) -> Vec<u8> {
    let counts = [2, 3, 1, 0, 0x1320, 1].map(half).concat();
    let mut file =
        record(112, &[(28, &[26, 16]), (32, &counts), (44, b"SCRM\x40\x06\x7D\x30\x10")]);
    file[66..96].fill(255);
    file[96..106].copy_from_slice(&[0xFF00, 7, 44, 81, 118].map(half).concat());
    for (index, (cycle, volume)) in SAMPLES.into_iter().enumerate() {
        let (kind, data, length) =
            ([1 + u8::from(index == 2)], half(file.len() / 16 + 5), half(FRAMES));
        let fields = [(0, &kind[..]), (14, &data), (16, &length), (24, &length)];
        let settings = [(28, &[volume, 0, 0, 1][..]), (32, &half(8363)), (76, b"SCRS")];
        file.extend(record(80, &[&fields[..], &settings].concat()));
        file.extend(frames(cycle));
    }
    let mut rows = rows(pattern);
    rows.resize(64, Default::default());
    let cell = |(channel, cell): (u8, Cell)| {
        let key = cell.key.map(|key| (48 + key) as u8).map(|key| 16 * (key / 12) + key % 12);
        let key = key.unwrap_or(if cell.is_cut { 254 } else { 255 });
        let fields = channel | 0xA0 | cell.volume.map_or(0, |_| 0x40);
        [fields, key, cell.instrument].into_iter().chain(cell.volume).chain(cell.lettered_effect())
    };
    let data: Vec<_> =
        rows.into_iter().flat_map(|row| (0..).zip(row).flat_map(cell).chain([0])).collect();
    [&file, &half(data.len() + 2)[..], &data].concat()
}

/// The flags of an IT's header.
pub const INSTRUMENTS: u8 = 4;
pub const COMPATIBLE_GLIDES: u8 = 32;
/// Where an IT's first instrument is.
pub const FIRST_INSTRUMENT: usize = 222;

pub fn it(flags: u8, pattern: &str) -> Vec<u8> {
    it_with_first_sample(flags, pattern, 0, &frames(16))
}

/// `sample_flags` are added to the first sample's, and say how `data` holds its frames.
pub fn it_with_first_sample(flags: u8, pattern: &str, sample_flags: u8, data: &[u8]) -> Vec<u8> {
    let counts = [2, 3, 3, 1, 0x214, 0x214, usize::from(flags | 9), 0].map(half).concat();
    let mut file = record(194, &[(0, b"IMPM"), (32, &counts), (48, &[128, 48, 6, 125, 128])]);
    file[64..128].fill(32);
    file[128..192].fill(64);
    file[193] = 255;
    let mut parts = Vec::new();
    for sample in 1..=3 {
        let keys: Vec<_> = (0..120).flat_map(|key| [key, sample]).collect();
        let envelope = [u8::from(sample == 3), 2, 0, 0, 0, 0, 64, 0, 0, 0, 6, 0];
        parts.push(record(554, &[(0, b"IMPI"), (24, &[128, 128]), (64, &keys), (304, &envelope)]));
    }
    for (index, (cycle, volume)) in SAMPLES.into_iter().enumerate() {
        let (flags, data) = if index == 0 { (sample_flags, data) } else { (0, &frames(cycle)[..]) };
        let start = half(FIRST_INSTRUMENT + parts.concat().len() + 80);
        let numbers = [FRAMES as u32, 0, FRAMES as u32, 8363].map(u32::to_le_bytes).concat();
        let settings = [64, 17 | flags, volume];
        let fields = [(0, &b"IMPS"[..]), (17, &settings), (46, &[1]), (48, &numbers), (72, &start)];
        parts.push([&record(80, &fields), data].concat());
    }
    let cell = |(channel, cell): (u8, Cell)| {
        let stop = (cell.is_release || cell.is_cut).then_some(254 + u8::from(cell.is_release));
        let key = cell.key.map(|key| (60 + key) as u8).or(stop);
        let fields = 10 | key.map_or(0, |_| 1) | cell.volume.map_or(0, |_| 4);
        let bytes = [channel | 128, fields].into_iter().chain(key).chain([cell.instrument]);
        bytes.chain(cell.volume).chain(cell.lettered_effect())
    };
    let rows = rows(pattern);
    let data: Vec<_> =
        rows.iter().flat_map(|&row| (1..).zip(row).flat_map(cell).chain([0])).collect();
    parts.push([record(8, &[(0, &half(data.len())), (2, &half(rows.len()))]), data].concat());
    for index in 0..parts.len() {
        file.extend(((FIRST_INSTRUMENT + parts[..index].concat().len()) as u32).to_le_bytes());
    }
    [file, parts.concat()].concat()
}

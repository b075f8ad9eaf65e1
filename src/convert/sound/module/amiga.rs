//! ProTracker's MOD, and its relatives with more channels or fewer samples.

use std::string::String;
use std::vec::Vec;

use super::pcm::{Coding, Layout};
use super::{Cell, ChannelSetup, Format, Header, Instrument, Key, Loop, Module, Sample, damaged};

/// A PAL Amiga's rate at period 428.
const RATE: f64 = 3_546_895.0 / 428.0;
const ROWS: usize = 64;

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    let signature = file.at(1080).take(4).0;
    let (count, channels) = match channels(signature) {
        Some(channels) => (31, channels),
        None if is_soundtracker(file) => (15, 4),
        None => return Err("it is not a MOD, XM, S3M or IT song, or it is cut short".into()),
    };
    let headers: Vec<_> = (0..count).map(|index| file.at(20 + 30 * index)).collect();
    let mut rest = file.at(20 + 30 * count);
    let [length, restart] = [0; 2].map(|_| usize::from(rest.next()));
    let mut orders = rest.take(128).0.to_vec();
    rest.take(match signature {
        _ if count == 15 => 0,
        [b'F', b'A', ..] => 8,
        _ => 4,
    });
    // Startrekker stores a pattern of eight channels as two of four.
    let is_paired = matches!(signature, b"FLT8" | b"EXO8");
    orders.iter_mut().for_each(|pattern| *pattern >>= u8::from(is_paired));

    // Patterns past the song's end are stored too, unless the file's size says otherwise.
    let sample_bytes: usize = headers.iter().map(|&header| doubled(header, 22)).sum();
    let room = rest.0.len().saturating_sub(sample_bytes);
    let [played, listed] = [length, 128].map(|length| {
        let patterns = orders.iter().take(length).filter(|&&pattern| pattern < 128);
        patterns.max().map_or(0, |&last| usize::from(last) + 1)
    });
    // So does it tell Mod's Grave's eight channels from four.
    let channels = if signature == b"M.K." && room == listed * ROWS * 32 { 8 } else { channels };
    let size = ROWS * 4 * channels;
    let is_played_only = room.abs_diff(played * size) < room.abs_diff(listed * size);
    orders.truncate(length);
    let mut module = Module { orders, ..Module::new(Format::Mod, 6, 125) };
    for _ in 0..if is_played_only { played } else { listed } {
        let pattern = rest.take(size);
        if pattern.0.len() < size {
            return Err(damaged("MOD", "it ends within its patterns"));
        }
        let index = |row: usize, channel: usize| match is_paired {
            true => channel / 4 * 4 * ROWS + 4 * row + channel % 4,
            false => row * channels + channel,
        };
        let row = |row| (0..channels).map(|at| cell(pattern.at(4 * index(row, at)))).collect();
        module.patterns.push((0..ROWS).map(row).collect());
    }

    let pan = |channel: usize| if matches!(channel % 4, 1 | 2) { 0.75 } else { 0.25 };
    module.channels = (0..channels).map(|channel| ChannelSetup::at(pan(channel))).collect();
    module.restart = if count > 15 && restart != 0x78 { restart } else { 0 };
    let mut cells = module.patterns.iter().flatten().flatten();
    module.amiga_limits =
        channels == 4 && cells.all(|it| !matches!(it.key, Key::Play(..36 | 72..)));
    module.is_native = module.amiga_limits
        && matches!(signature, b"M.K." | b"M!K!")
        && headers.iter().all(|&header| doubled(header, 22) == 0 || doubled(header, 28) > 0);
    widen_pans(&mut module);
    for (index, &header) in headers.iter().enumerate() {
        module.samples.push(sample(header, &mut rest, module.is_native));
        module.instruments.push(Instrument::of_sample(index));
    }
    Ok(module)
}

fn channels(signature: &[u8]) -> Option<usize> {
    let digit = |digit: u8| char::from(digit).to_digit(10).map(|digit| digit as usize);
    let count = match *signature {
        [b'M', b'.' | b'!' | b'&', b'K', b'.' | b'!'] | [b'N', b'.', b'T', b'.'] => 4,
        [b'O', b'K' | b'C', b'T', b'A'] => 8,
        [count, b'C', b'H', b'N'] | [b'C', b'D', count, b'1'] => digit(count)?,
        [b'T', b'D', b'Z', count] | [b'F', b'L', b'T', count] => digit(count)?,
        [b'E', b'X', b'O', count] | [b'F', b'A', b'0', count] => digit(count)?,
        [tens, units, b'C', b'H' | b'N'] => 10 * digit(tens)? + digit(units)?,
        _ => return None,
    };
    (count > 0).then_some(count)
}

/// The first MODs have no signature, so every field that has a range must be within it.
fn is_soundtracker(file: Header<'_>) -> bool {
    let is_sample = |header: Header<'_>| header.byte(24) < 16 && header.byte(25) <= 64;
    let is_cell = |cell: &[u8]| cell[0] < 4;
    file.0.len() >= 600 + 1024
        && (0..15).all(|index| is_sample(file.at(20 + 30 * index)))
        && (1..=128).contains(&file.byte(470))
        && file.0[472..600].iter().all(|&pattern| pattern < 64)
        && file.0[600..][..1024].chunks(4).all(is_cell)
}

/// A big-endian count of pairs of bytes, in bytes.
fn doubled(header: Header<'_>, offset: usize) -> usize {
    2 * usize::from(header.half(offset).swap_bytes())
}

fn cell(bytes: Header<'_>) -> Cell {
    let period = bytes.half(0).swap_bytes() & 0xFFF;
    let key = 48.0 + 12.0 * (428.0 / f64::from(period)).log2();
    Cell {
        key: if matches!(period, 0 | 0xFFF) { Key::None } else { Key::Play(key.round() as u8) },
        instrument: (bytes.byte(0) & 0x10 | bytes.byte(2) >> 4).checked_sub(1),
        volume: None,
        effect: bytes.byte(2) & 15,
        parameter: bytes.byte(3),
    }
}

/// Some trackers pan from 0 to 128, which shows in a song that goes to both sides and no further.
fn widen_pans(module: &mut Module) {
    let cells = module.patterns.iter_mut().flatten().flatten();
    let pans: Vec<_> = cells.filter(|it| it.effect == 8).map(|it| &mut it.parameter).collect();
    if pans.iter().all(|&&mut pan| pan <= 0x80 || pan == 0xA4)
        && pans.iter().any(|&&mut pan| (0x30..0x80).contains(&pan))
        && pans.iter().any(|&&mut pan| pan > 0x40)
    {
        pans.into_iter()
            .for_each(|pan| *pan = if *pan == 0xA4 { 0x80 } else { pan.saturating_mul(2) });
    }
}

fn sample(header: Header<'_>, data: &mut Header<'_>, is_protracker: bool) -> Sample {
    let [length, mut start, repeat] = [22, 26, 28].map(|offset| doubled(header, offset));
    let is_packed = length > 0 && data.0.starts_with(b"ADPCM");
    data.take(if is_packed { 5 } else { 0 });
    let coding = if is_packed { Coding::Nibbles } else { Coding::Signed };
    let layout = Layout { coding, wide: false, stereo: false, frames: length };
    let mut sample = Sample::read(layout, data, RATE, header.byte(25));
    sample.finetune = f64::from((header.byte(24) << 4) as i8) / 128.0;
    // Soundtracker counted a loop's start in bytes.
    if start + repeat > length && start / 2 + repeat <= length {
        start /= 2;
    }
    sample.repeat = sample.checked_loop(start, start + repeat).filter(|_| repeat > 2);
    // ProTracker plays all of a sample before a loop that starts at its first frame.
    let whole = sample.frames.len();
    if let Some(span) = sample.repeat.filter(|it| is_protracker && it.start == 0 && it.end < whole)
    {
        sample.frames.extend_from_within(..span.end);
        sample.repeat = Some(Loop { start: whole, end: whole + span.end, ..span });
    }
    sample
}

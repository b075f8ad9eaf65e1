//! ProTracker's MOD, and its relatives with more channels or fewer samples.

use std::string::String;
use std::vec::Vec;

use super::pcm::{Coding, Layout};
use super::soundtracker;
use super::{Cell, ChannelSetup, Format, Header, Instrument, Key, Loop, Module, Sample, damaged};

/// A PAL Amiga's rate at period 428.
const RATE: f64 = 3_546_895.0 / 428.0;
const ROWS: usize = 64;

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    let signature = file.at(1080).take(4).0;
    let (count, channels) = match channels(signature) {
        Some(channels) => (31, channels),
        None if soundtracker::is_plausible(file) => (15, 4),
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
    // Mod's Grave signs its eight channels as four. It has no restart, volumes or finetunes.
    let is_plain = |&header: &Header<'_>| doubled(header, 22) == 0 || header.half(24) == 64 << 8;
    let is_grave = signature == b"M.K." && restart == 0 && headers.iter().all(is_plain);
    let channels = if is_grave && room / 2 == listed * ROWS * 16 { 8 } else { channels };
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
    if count == 15 {
        soundtracker::modernize(&mut module, restart as u8);
    }
    for (index, &header) in headers.iter().enumerate() {
        let mut sample = sample(header, &mut rest);
        let [start, length] = [26, 28].map(|offset| doubled(header, offset));
        match count {
            15 => soundtracker::set_loop(&mut sample, start / 2, length),
            _ => set_loop(&mut sample, start, length, module.is_native),
        }
        module.samples.push(sample);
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

fn sample(header: Header<'_>, data: &mut Header<'_>) -> Sample {
    let length = doubled(header, 22);
    let is_packed = length > 0 && data.0.starts_with(b"ADPCM");
    data.take(if is_packed { 5 } else { 0 });
    let coding = if is_packed { Coding::Nibbles } else { Coding::Signed };
    let layout = Layout { coding, wide: false, stereo: false, frames: length };
    let mut sample = Sample::read(layout, data, RATE, header.byte(25));
    sample.finetune = f64::from((header.byte(24) << 4) as i8) / 128.0;
    sample
}

fn set_loop(sample: &mut Sample, mut start: usize, length: usize, is_protracker: bool) {
    let whole = sample.frames.len();
    // Songs that came from Soundtracker still count a loop's start in bytes.
    if start + length > whole && start / 2 + length <= whole {
        start /= 2;
    }
    sample.repeat = sample.checked_loop(start, start + length).filter(|_| length > 2);
    // ProTracker plays all of a sample before a loop that starts at its first frame.
    if let Some(span) = sample.repeat.filter(|it| is_protracker && it.start == 0 && it.end < whole)
    {
        sample.frames.extend_from_within(..span.end);
        sample.repeat = Some(Loop { start: whole, end: whole + span.end, ..span });
    }
}

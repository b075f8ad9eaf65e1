//! FastTracker 2's XM.

use std::string::String;
use std::vec;
use std::vec::Vec;

use super::pcm::{Coding, Layout};
use super::{
    AutoVibrato, Cell, ChannelSetup, Envelope, Format, Header, Instrument, Key, Loop, Loss, Module,
    Pattern, Sample, Wave, damaged,
};

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    if file.half(68) > 128 || file.half(70) > 256 || file.half(72) > 256 {
        let cause = "its header counts more than 128 channels, or 256 patterns or instruments";
        return Err(damaged("XM", cause));
    }
    if file.half(58) < 0x0104 {
        return Err("XM files older than version 1.04 are not read; save it again".into());
    }
    let mut module = Module::new(Format::Xm, file.half(76).min(255) as u8, file.half(78));
    let tracker = file.at(38).0;
    module.is_native = !tracker.starts_with(b"FastTracker v 2");
    module.has_modplug_effects = !module.is_native || tracker.starts_with(b"OpenMPT");
    module.orders = file.at(80).take(file.half(64).into()).0.to_vec();
    module.restart = file.half(66).into();
    module.channels = vec![ChannelSetup::at(0.5); file.half(68).into()];
    module.linear_slides = file.has(74, 1);

    let mut rest = file.at(60).at(file.word(60) as usize);
    for _ in 0..file.half(70) {
        let header = rest.take(rest.word(0) as usize);
        let (rows, size) = (usize::from(header.half(5)), usize::from(header.half(7)));
        if header.0.len() < 9 || rest.0.len() < size || rows > 1024 {
            return Err(damaged("XM", "a pattern is cut short, or has more than 1,024 rows"));
        }
        let rows = if rows == 0 { 64 } else { rows };
        module.patterns.push(pattern(rest.take(size), rows, module.channels.len()));
    }
    // A pattern that is played but not stored is empty.
    module.patterns.resize(256, vec![Vec::new(); 64]);
    for _ in 0..file.half(72) {
        // Some trackers leave out the last instruments, which matters only if they are played.
        if rest.0.len() < 29 {
            let losses = vec![Loss::Notes("an instrument that the file cuts short")];
            module.instruments.push(Instrument { losses, ..Instrument::default() });
            continue;
        }
        let header = rest.take(rest.word(0) as usize);
        let (first, count) = (module.samples.len(), usize::from(header.half(27)));
        let sample_headers = rest.take(40 * count);
        if count > 32 || sample_headers.0.len() < 40 * count {
            return Err(damaged("XM", "an instrument is cut short, or has more than 32 samples"));
        }
        for index in 0..count {
            let sample = sample(sample_headers.at(40 * index), &mut rest);
            module.samples.push(Sample { vibrato: vibrato(header), ..sample });
        }
        let key = |key: u8| {
            let index = usize::from(header.byte(33 + usize::from(key)));
            (index < count).then_some((key, first + index))
        };
        module.instruments.push(Instrument {
            keys: (0..96).map(key).collect(),
            envelopes: [envelope(header, 0), envelope(header, 1), None],
            fade: f32::from(header.half(239)) / 32768.0,
            ..Instrument::default()
        });
    }
    Ok(module)
}

fn pattern(mut data: Header<'_>, rows: usize, channels: usize) -> Pattern {
    let mut cell = || {
        // A first byte with its top bit set says which of the five fields follow.
        let fields = if data.0.first()? & 0x80 != 0 { data.next() } else { 31 };
        let [key, instrument, volume, effect, parameter] =
            [1, 2, 4, 8, 16].map(|field| if fields & field != 0 { data.next() } else { 0 });
        let key = match key {
            1..=96 => Key::Play(key - 1),
            97 => Key::Release,
            _ => Key::None,
        };
        let (instrument, volume) = (instrument.checked_sub(1), (volume >= 0x10).then_some(volume));
        Some(Cell { key, instrument, volume, effect, parameter })
    };
    (0..rows).map(|_| (0..channels).map_while(|_| cell()).collect()).collect()
}

fn sample(header: Header<'_>, data: &mut Header<'_>) -> Sample {
    let (wide, stereo) = (header.has(14, 16), header.has(14, 32));
    let [frames, start, repeat] =
        [0, 4, 8].map(|at| header.word(at) as usize >> (u8::from(wide) + u8::from(stereo)));
    let (coding, size) = match header.byte(17) {
        0xAD if !wide && !stereo => (Coding::Nibbles, 16 + frames.div_ceil(2)),
        _ => (Coding::Deltas, header.word(0) as usize),
    };
    let (layout, transpose) = (Layout { coding, wide, stereo, frames }, header.byte(16) as i8);
    let rate = 8363.0 * (f64::from(transpose) / 12.0).exp2();
    let mut sample = Sample::read(layout, &mut data.take(size), rate, header.byte(12));
    sample.transpose = transpose;
    sample.finetune = f64::from(header.byte(13) as i8 & !7) / 128.0;
    sample.pan = Some(f32::from(header.byte(15)) / 256.0);
    sample.repeat = match sample.checked_loop(start, start + repeat) {
        Some(span) if header.has(14, 2) => Some(Loop { back: span.length(), ..span }),
        span => span.filter(|_| header.has(14, 1)),
    };
    sample
}

fn vibrato(header: Header<'_>) -> AutoVibrato {
    let waves = [Wave::Sine, Wave::Square, Wave::RampDown, Wave::RampUp];
    let depth = f32::from(header.byte(237));
    AutoVibrato {
        wave: waves[usize::from(header.byte(235) & 3)],
        speed: header.byte(238),
        depth,
        growth: depth / f32::from(header.byte(236).max(1)),
    }
}

/// `which` is 0 for volume and 1 for pan.
fn envelope(header: Header<'_>, which: usize) -> Option<Envelope> {
    let (points, marks, flags) = (header.at(129 + 48 * which), 227 + 3 * which, 233 + which);
    let point = |index: usize| {
        let value = points.part(4 * index + 2, 64);
        (points.half(4 * index), if which == 0 { value } else { 2.0 * value - 1.0 })
    };
    let points = (0..header.byte(225 + which).min(12).into()).map(point).collect();
    let [held, start, end] = [0, 1, 2].map(|offset| header.byte(marks + offset));
    let sustain = header.has(flags, 2).then_some((held, held));
    let repeat = header.has(flags, 4).then_some((start, end));
    Envelope::new(points, [sustain, repeat], true).filter(|_| header.has(flags, 1))
}

//! Impulse Tracker's IT.

use std::string::String;
use std::vec::Vec;

use super::pcm::{Coding, Layout};
use super::{
    Action, AutoVibrato, Cell, ChannelSetup, Duplicate, Envelope, Format, Header, Instrument, Key,
    Loop, Loss, Module, Pan, Pattern, Sample, Wave, cell_of, damaged,
};

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    let mut pointers = file.at(192 + usize::from(file.half(32)));
    let mut is_cut_short = false;
    let [instruments, samples, patterns] = [34, 36, 38].map(|offset| {
        let (table, count) = (pointers, usize::from(file.half(offset)));
        pointers = pointers.at(4 * count);
        let pointed = |index| Some(table.word(4 * index) as usize).filter(|&offset| offset > 0);
        is_cut_short |= table.0.len() < 4 * count
            || (0..count).filter_map(pointed).any(|offset| offset >= file.0.len());
        (0..count)
            .map(|index| pointed(index).map_or(Header(&[]), |to| file.at(to)))
            .collect::<Vec<_>>()
    });
    if is_cut_short {
        return Err(damaged("IT", "it ends before the parts that its header lists"));
    }
    // Unpacking takes the memory that these ask for. A packed frame is at least one bit.
    let frames: u64 = samples.iter().map(|&header| u64::from(length(header))).sum();
    if frames > 8 * file.0.len() as u64 + (1 << 20) {
        return Err(damaged("IT", "its samples are longer than the file can hold"));
    }
    if patterns.len() > 256 || patterns.iter().any(|header| header.half(2) > 1024) {
        return Err(damaged("IT", "it has more than 256 patterns, or 1,024 rows in one"));
    }
    let mut module = Module::new(Format::It, file.byte(50), file.byte(51).into());
    module.orders = file.at(192).take(file.half(32).into()).0.to_vec();
    module.patterns = patterns.into_iter().map(pattern).collect::<Result<_, _>>()?;
    module.has_instruments = file.has(44, 4);
    module.global_volume = file.part(48, 128);
    module.linear_slides = file.has(44, 8);
    module.old_effects = file.has(44, 16);
    module.separate_glide_memory = file.has(44, 32);
    module.channels = (0..64).map(|channel| channel_setup(file, channel)).collect();
    module.samples = samples.iter().map(|&header| sample(file, header)).collect();
    // A sample that is played but not stored is empty.
    module.samples.resize_with(255, Sample::default);
    module.instruments = match (module.has_instruments, file.half(42) >= 0x200) {
        (false, _) => (0..255).map(Instrument::of_sample).collect(),
        (true, false) => instruments.into_iter().map(old_instrument).collect(),
        (true, true) => instruments.into_iter().map(instrument).collect(),
    };
    let headers_end = file.0.len() - pointers.0.len();
    let first_item = (file.word(192 + usize::from(file.half(32))) as usize).max(headers_end);
    if file.0.get(headers_end..first_item).is_some_and(|gap| gap.windows(4).any(|id| id == b"FX00"))
    {
        module.losses.insert(Loss::Colour("plug-ins"));
    }
    Ok(module)
}

fn pattern(header: Header<'_>) -> Result<Pattern, String> {
    let mut data = header.at(8).take(header.half(0).into());
    if data.0.len() < header.half(0).into() {
        return Err(damaged("IT", "it ends within a pattern"));
    }
    // A cell may repeat its channel's last list of fields, or the last value of any field.
    let mut last = [(0, Cell::default()); 64];
    let mut row = || {
        let mut row = Vec::new();
        while let marker @ 1.. = data.next() {
            let channel = usize::from((marker - 1) & 63);
            let (fields, kept) = &mut last[channel];
            if marker & 128 != 0 {
                *fields = data.next();
            }
            read_fields(*fields, &mut data, kept);
            let has = |field: u8| *fields & (field | field << 4) != 0;
            *cell_of(&mut row, channel) = Cell {
                key: if has(1) { kept.key } else { Key::None },
                instrument: kept.instrument.filter(|_| has(2)),
                volume: kept.volume.filter(|_| has(4)),
                ..if has(8) { *kept } else { Cell::default() }
            };
        }
        row
    };
    Ok((0..if header.0.is_empty() { 64 } else { header.half(2) }).map(|_| row()).collect())
}

fn read_fields(fields: u8, data: &mut Header<'_>, cell: &mut Cell) {
    if fields & 1 != 0 {
        cell.key = match data.next() {
            key @ ..120 => Key::Play(key),
            255 => Key::Release,
            254 => Key::Cut,
            _ => Key::Fade,
        };
    }
    if fields & 2 != 0 {
        cell.instrument = data.next().checked_sub(1);
    }
    if fields & 4 != 0 {
        cell.volume = Some(data.next());
    }
    if fields & 8 != 0 {
        (cell.effect, cell.parameter) = (data.next(), data.next());
    }
}

fn channel_setup(file: Header<'_>, channel: usize) -> ChannelSetup {
    let pan = match file.byte(64 + channel) & 127 {
        _ if !file.has(44, 1) => Pan::At(0.5),
        100 => Pan::Surround,
        pan => Pan::At(f32::from(pan.min(64)) / 64.0),
    };
    let volume = file.byte(128 + channel).min(64).into();
    ChannelSetup { pan, volume, muted: file.has(64 + channel, 128) }
}

fn length(header: Header<'_>) -> u32 {
    if header.has(18, 1) { header.word(48) } else { 0 }
}

fn sample(file: Header<'_>, header: Header<'_>) -> Sample {
    let coding = match header.byte(46) {
        flags if header.has(18, 8) => Coding::Packed { twice: flags & 4 != 0 },
        255 => Coding::Nibbles,
        flags if flags & 4 != 0 => Coding::Deltas,
        flags if flags & 1 != 0 => Coding::Signed,
        _ => Coding::Unsigned,
    };
    // Before version 2.14, a sample that was made mono kept its flag for stereo.
    let (wide, stereo) = (header.has(18, 2), header.has(18, 4) && file.half(40) >= 0x214);
    let layout = Layout { coding, wide, stereo, frames: length(header) as usize };
    // The header's rate is for the key an octave above the middle.
    let rate = f64::from(Some(header.word(60)).filter(|&rate| rate > 0).unwrap_or(8363)) / 2.0;
    let mut data = file.at(header.word(72) as usize);
    let sample = Sample::read(layout, &mut data, rate, header.byte(19));
    let span = |offset: usize, flag: u8| {
        let [start, end] = [offset, offset + 4].map(|at| header.word(at) as usize);
        let span = sample.checked_loop(start, end).filter(|_| header.has(18, flag))?;
        // The last frame is played only once as the loop turns.
        Some(Loop { back: if header.has(18, flag << 2) { span.length() - 1 } else { 0 }, ..span })
    };
    let waves = [Wave::Sine, Wave::RampDown, Wave::Square, Wave::Random];
    Sample {
        damping: 1.0 - header.part(17, 64),
        pan: header.has(47, 128).then(|| f32::from((header.byte(47) & 127).min(64)) / 64.0),
        repeat: span(52, 16),
        sustain: span(64, 32),
        vibrato: AutoVibrato {
            wave: waves[usize::from(header.byte(79) & 3)],
            speed: header.byte(76),
            depth: header.byte(77).into(),
            growth: f32::from(header.byte(78)) / 256.0,
        },
        ..sample
    }
}

fn keys(header: Header<'_>) -> Vec<Option<(u8, usize)>> {
    let key = |at: usize| {
        Some((header.byte(at).min(119), usize::from(header.byte(at + 1)).checked_sub(1)?))
    };
    (0..120).map(|index| key(64 + 2 * index)).collect()
}

fn instrument(header: Header<'_>) -> Instrument {
    let [volume, pan, pitch] = [304, 386, 468].map(|offset| header.at(offset));
    let has_filter_envelope = pitch.has(0, 128 | 1);
    let duplicate = [Duplicate::Key, Duplicate::Sample, Duplicate::Instrument];
    let duplicate = duplicate.get(usize::from(header.byte(18)).wrapping_sub(1)).copied();
    let on_duplicate = [Action::Cut, Action::Release, Action::Fade];
    let losses = [
        (has_filter_envelope || (128..255).contains(&header.byte(58)), Loss::FILTERS),
        (header.byte(59) > 128, Loss::FILTERS),
        (
            header.byte(60) > 0 && keys(header).iter().all(Option::is_none),
            Loss::Notes("MIDI instruments"),
        ),
    ];
    Instrument {
        keys: keys(header),
        envelopes: [
            envelope(volume, 64.0),
            envelope(pan, 32.0),
            envelope(pitch, 32.0).filter(|_| !pitch.has(0, 128)),
        ],
        fade: f32::from(header.half(20)) / 1024.0,
        damping: 1.0 - header.part(24, 128),
        pan: (!header.has(25, 128)).then(|| header.part(25, 64)),
        pan_by_key: (f32::from(header.byte(22) as i8) / 512.0, header.byte(23)),
        swing: [header.part(26, 100), header.part(27, 64)],
        on_new_note: Action::ALL[usize::from(header.byte(17) & 3)],
        on_duplicate: duplicate.zip(on_duplicate.get(usize::from(header.byte(19))).copied()),
        losses: losses.into_iter().filter_map(|(lost, name)| lost.then_some(name)).collect(),
    }
}

fn envelope(header: Header<'_>, full: f32) -> Option<Envelope> {
    let point = |index: usize| {
        let value = f32::from(header.byte(6 + 3 * index) as i8) / full;
        (header.half(7 + 3 * index), value.clamp(-1.0, 1.0))
    };
    let points = (0..header.byte(1).min(25).into()).map(point).collect();
    let envelope = Envelope::new(points, spans(header, 0, 2), header.has(0, 1))?;
    Some(Envelope { carries: header.has(0, 8), ..envelope })
}

/// The sustain loop and the plain one, given where their flags and their four indices are.
fn spans(header: Header<'_>, flags: usize, indices: usize) -> [Option<(u8, u8)>; 2] {
    let span = |flag, at| header.has(flags, flag).then(|| (header.byte(at), header.byte(at + 1)));
    [span(4, indices + 2), span(2, indices)]
}

/// From before Impulse Tracker 2.
fn old_instrument(header: Header<'_>) -> Instrument {
    let offsets = (0..25).map(|index| 504 + 2 * index).take_while(|&at| header.byte(at) != 255);
    let points = offsets.map(|at| (header.byte(at).into(), header.part(at + 1, 64))).collect();
    let volume = Envelope::new(points, spans(header, 17, 18), header.has(17, 1));
    Instrument {
        keys: keys(header),
        envelopes: [volume, None, None],
        fade: f32::from(header.half(24)) / 512.0,
        on_new_note: Action::ALL[usize::from(header.byte(26) & 3)],
        on_duplicate: (header.byte(27) != 0).then_some((Duplicate::Key, Action::Cut)),
        ..Instrument::default()
    }
}

//! Impulse Tracker's IT.

use std::string::String;
use std::vec::Vec;

use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::RawModule;

use super::{
    Action, AutoVibrato, ChannelSetup, Duplicate, Envelope, Format, Header, Instrument, Module,
    Pan, Sample, Wave, damaged,
};

const FILTERS: &str = "resonant filters";

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    let mut pointers = file.at(192 + usize::from(file.half(32)));
    let [instruments, samples, patterns] = [34, 36, 38].map(|offset| {
        let (table, count) = (pointers, usize::from(file.half(offset)));
        pointers = pointers.at(4 * count);
        let pointed = |index| Some(table.word(4 * index) as usize).filter(|&offset| offset > 0);
        (0..count)
            .map(|index| pointed(index).map_or(Header(&[]), |to| file.at(to)))
            .collect::<Vec<_>>()
    });
    // Unpacking takes the memory that these ask for. A packed frame is at least one bit.
    let frames: u64 = samples.iter().map(|&header| u64::from(length(header))).sum();
    if frames > 8 * file.0.len() as u64 + (1 << 20) {
        return Err(damaged("IT", "its samples are longer than the file can hold"));
    }
    if patterns.len() > 256 || patterns.iter().any(|header| header.half(2) > 1024) {
        return Err(damaged("IT", "it has more than 256 patterns, or 1,024 rows in one"));
    }
    let raw = ItModule::load(file.0).map_err(|cause| damaged("IT", cause))?;
    let mut module = Module::of(Format::It, &raw);
    for (rows, _) in module.patterns.iter_mut().zip(patterns).filter(|(_, at)| at.0.is_empty()) {
        rows.resize(64, Vec::new());
    }
    module.global_volume = file.part(48, 128);
    module.linear_slides = file.has(44, 8);
    module.old_effects = file.has(44, 16);
    module.separate_glide_memory = file.has(44, 32);
    module.channels = (0..64).map(|channel| channel_setup(file, channel)).collect();
    module.samples = (samples.iter().enumerate()).map(|(i, &at)| sample(&raw, i, at)).collect();
    module.instruments = match (file.has(44, 4), file.half(42) >= 0x200) {
        (false, _) => (0..samples.len()).map(Instrument::of_sample).collect(),
        (true, false) => instruments.into_iter().map(old_instrument).collect(),
        (true, true) => instruments.into_iter().map(instrument).collect(),
    };
    let headers_end = file.0.len() - pointers.0.len();
    let first_item = (file.word(192 + usize::from(file.half(32))) as usize).max(headers_end);
    if file.0.get(headers_end..first_item).is_some_and(|gap| gap.windows(4).any(|id| id == b"FX00"))
    {
        module.losses.insert("plug-ins");
    }
    Ok(module)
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

fn sample(raw: &ItModule, index: usize, header: Header<'_>) -> Sample {
    // The header's rate is for the key an octave above the middle.
    let rate = f64::from(Some(header.word(60)).filter(|&rate| rate > 0).unwrap_or(8363)) / 2.0;
    let sample = Sample::new(raw.raw_sample(index), length(header), rate, header.byte(19));
    let span = |offset: usize, flag: u8| {
        let both_ways = header.has(18, flag << 2);
        let span = sample.checked_loop(header.word(offset), header.word(offset + 4), both_ways);
        span.filter(|_| header.has(18, flag))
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
        (has_filter_envelope || (128..255).contains(&header.byte(58)), FILTERS),
        (header.byte(59) > 128, FILTERS),
        (header.byte(26) > 0 || header.byte(27) > 0, "random volume and pan"),
        (header.byte(60) > 0 && keys(header).iter().all(Option::is_none), "MIDI instruments"),
    ];
    Instrument {
        keys: keys(header),
        envelopes: [
            envelope(volume, 64.0),
            envelope(pan, 32.0),
            envelope(pitch, 32.0).filter(|_| !has_filter_envelope),
        ],
        fade: f32::from(header.half(20)) / 1024.0,
        damping: 1.0 - header.part(24, 128),
        pan: (!header.has(25, 128)).then(|| header.part(25, 64)),
        pan_by_key: (f32::from(header.byte(22) as i8) / 512.0, header.byte(23)),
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
    Envelope::new(points, spans(header, 0, 2), header.has(0, 8)).filter(|_| header.has(0, 1))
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
    let volume = Envelope::new(points, spans(header, 17, 18), false).filter(|_| header.has(17, 1));
    Instrument {
        keys: keys(header),
        envelopes: [volume, None, None],
        fade: f32::from(header.half(24)) / 512.0,
        on_new_note: Action::ALL[usize::from(header.byte(26) & 3)],
        on_duplicate: (header.byte(27) != 0).then_some((Duplicate::Key, Action::Cut)),
        ..Instrument::default()
    }
}

//! Scream Tracker 3's S3M.

use std::string::String;
use std::vec::Vec;

use super::pcm::{Coding, Layout};
use super::{
    ChannelSetup, Format, Header, Instrument, Key, Loss, Module, Pattern, Sample, cell_of, damaged,
};

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    let [orders, samples, patterns] = [32, 34, 36].map(|offset| usize::from(file.half(offset)));
    if samples > 255 || patterns > 256 {
        return Err(damaged("S3M", "its header counts more than 255 samples or 256 patterns"));
    }
    let speed = if file.byte(49) == 255 { 0 } else { file.byte(49) };
    let mut module = Module::new(Format::S3m, speed, file.byte(50).into());
    module.is_native = match file.half(40) {
        // ModPlug gives this version too, but not Scream Tracker's setting for the GUS's clicks.
        0x1320 => file.byte(52) != 0,
        // Scream Tracker, and OpenMPT.
        version => matches!(version >> 12, 1 | 5),
    };
    module.orders = file.at(96).take(orders).0.to_vec();
    module.global_volume = file.part(48, 64);
    module.amiga_limits = file.has(38, 16);
    module.fast_slides = file.has(38, 64) || file.half(40) == 0x1300;

    let pointers = file.at(96 + orders);
    let pointed = |index: usize| match usize::from(pointers.half(2 * index)) {
        0 => Header(&[]),
        paragraph => file.at(16 * paragraph),
    };
    let is_past_end = |index: usize| 16 * usize::from(pointers.half(2 * index)) > file.0.len();
    if pointers.0.len() < 2 * (samples + patterns) || (0..samples + patterns).any(is_past_end) {
        return Err(damaged("S3M", "it ends before the samples and patterns that it lists"));
    }
    module.samples = (0..samples).map(|index| sample(file, pointed(index))).collect();
    module.instruments = (0..samples).map(Instrument::of_sample).collect();
    module.patterns = (0..patterns).map(|index| pattern(pointed(samples + index).at(2))).collect();

    let pans = pointers.at(2 * (samples + patterns));
    for channel in 0..32 {
        let kind = file.byte(64 + channel);
        let pan = match kind & 0x7F {
            _ if file.byte(53) == 252 && pans.has(channel, 32) => pans.byte(channel) & 15,
            0..8 => 3,
            _ => 12,
        };
        let pan = if file.has(51, 128) { f32::from(pan) / 15.0 } else { 0.5 };
        module.channels.push(ChannelSetup { muted: kind >= 128, ..ChannelSetup::at(pan) });
    }
    Ok(module)
}

fn sample(file: Header<'_>, header: Header<'_>) -> Sample {
    let coding = match header.byte(30) {
        4 => Coding::Nibbles,
        _ if file.half(42) == 1 => Coding::Signed,
        _ => Coding::Unsigned,
    };
    let frames = if header.byte(0) == 1 { header.word(16) as usize } else { 0 };
    let layout = Layout { coding, wide: header.has(31, 4), stereo: header.has(31, 2), frames };
    let paragraph = usize::from(header.byte(13)) << 16 | usize::from(header.half(14));
    let rate = Some(header.word(32)).filter(|&rate| rate > 0).unwrap_or(8363);
    let mut sample =
        Sample::read(layout, &mut file.at(16 * paragraph), rate.into(), header.byte(28));
    if header.has(31, 1) {
        sample.repeat = sample.checked_loop(header.word(20) as usize, header.word(24) as usize);
    }
    if (2..=7).contains(&header.byte(0)) {
        sample.losses.push(Loss::Notes("AdLib instruments"));
    }
    sample
}

fn pattern(mut data: Header<'_>) -> Pattern {
    let mut row = || {
        let mut row = Vec::new();
        while let fields @ 1.. = data.next() {
            let cell = cell_of(&mut row, usize::from(fields & 31));
            if fields & 32 != 0 {
                cell.key = match data.next() {
                    254 => Key::Cut,
                    0xA0.. => Key::None,
                    key => Key::Play(12 * (key >> 4) + (key & 15)),
                };
                cell.instrument = data.next().checked_sub(1);
            }
            if fields & 64 != 0 {
                // ModPlug keeps a pan here, as IT does.
                let volume = data.next();
                cell.volume =
                    Some(if (128..=192).contains(&volume) { volume } else { volume.min(64) });
            }
            if fields & 128 != 0 {
                (cell.effect, cell.parameter) = (data.next(), data.next());
            }
        }
        row
    };
    (0..64).map(|_| row()).collect()
}

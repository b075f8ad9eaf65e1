//! Scream Tracker 3's S3M.

use std::string::String;

use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::s3m::s3m_module::S3mModule;

use super::{ChannelSetup, Format, Header, Instrument, Module, Sample, damaged};

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    let [orders, samples, patterns] = [32, 34, 36].map(|offset| usize::from(file.half(offset)));
    if samples > 255 || patterns > 256 {
        return Err(damaged("S3M", "its header counts more than 255 samples or 256 patterns"));
    }
    let raw = S3mModule::load(file.0).map_err(|cause| damaged("S3M", cause))?;
    let mut module = Module::of(Format::S3m, &raw);
    // Jumps count the markers, which `xmrs` leaves out.
    module.orders = file.at(96).0.iter().take(orders).copied().collect();
    module.patterns.iter_mut().for_each(|rows| rows.resize(64, std::vec::Vec::new()));
    module.global_volume = file.part(48, 64);
    module.amiga_limits = file.has(38, 16);
    module.fast_slides = file.has(38, 64) || file.half(40) == 0x1300;

    let pointers = file.at(96 + orders);
    for index in 0..samples {
        let header = file.at(16 * usize::from(pointers.half(2 * index)));
        let length = if header.byte(0) == 1 { header.word(16) } else { 0 };
        let rate = Some(header.word(32)).filter(|&rate| rate > 0).unwrap_or(8363);
        let mut sample = Sample::new(raw.raw_sample(index), length, rate.into(), header.byte(28));
        if header.has(31, 1) {
            sample.repeat = sample.checked_loop(header.word(20), header.word(24), false);
        }
        if (2..=7).contains(&header.byte(0)) {
            sample.losses.push("AdLib instruments");
        }
        if file.half(42) == 1 {
            // `xmrs` takes all frames for unsigned.
            sample.frames.iter_mut().for_each(|frame| *frame ^= i16::MIN);
        }
        module.samples.push(sample);
        module.instruments.push(Instrument::of_sample(index));
    }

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

//! ProTracker's MOD, and its relatives with more channels or fewer samples.

use std::string::String;

use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::raw::RawModule;

use super::{ChannelSetup, Format, Header, Instrument, Module, Sample};

/// A PAL Amiga's rate at period 428.
const RATE: f64 = 3_546_895.0 / 428.0;

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    let raw = AmigaModule::load(file.0)
        .map_err(|_| "it is not a MOD, XM, S3M or IT song, or it is cut short")?;
    let mut module = Module::of(Format::Mod, &raw);
    let count = raw.raw_sample_count();
    for index in 0..count {
        let header = file.at(20 + 30 * index);
        let doubled = |offset| 2 * u32::from(header.half(offset).swap_bytes());
        let (length, mut start, repeat) = (doubled(22), doubled(26), doubled(28));
        let mut sample = Sample::new(raw.raw_sample(index), length, RATE, header.byte(25));
        sample.finetune = f64::from((header.byte(24) << 4) as i8) / 128.0;
        // Soundtracker counted a loop's start in bytes.
        if start + repeat > length && start / 2 + repeat <= length {
            start /= 2;
        }
        sample.repeat = sample.checked_loop(start, start + repeat, false).filter(|_| repeat > 2);
        module.samples.push(sample);
        module.instruments.push(Instrument::of_sample(index));
    }
    let channels = module.patterns.iter().flatten().map(|row| row.len()).max().unwrap_or(0);
    let pan = |channel: usize| if matches!(channel % 4, 1 | 2) { 0.75 } else { 0.25 };
    module.channels = (0..channels).map(|channel| ChannelSetup::at(pan(channel))).collect();
    let restart = usize::from(file.byte(21 + 30 * count));
    module.restart = if count > 15 && restart != 0x78 { restart } else { 0 };
    let mut keys = module.patterns.iter().flatten().flatten().filter_map(|cell| cell.note.pitch());
    module.amiga_limits = channels == 4 && keys.all(|key| (36..72).contains(&(key as u8)));
    Ok(module)
}

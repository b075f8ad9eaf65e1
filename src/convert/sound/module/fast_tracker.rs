//! FastTracker 2's XM.

use std::string::String;
use std::vec;

use xmrs::tracker::import::bin_reader::ImportError;
use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::xm::xmheader::XmHeader;
use xmrs::tracker::import::xm::xminstrument::XmInstrument;
use xmrs::tracker::import::xm::xmmodule::XmModule;
use xmrs::tracker::import::xm::xmpattern::XmPattern;

use super::{
    AutoVibrato, ChannelSetup, Envelope, Format, Header, Instrument, Module, Sample, Wave, damaged,
};

pub fn parse(file: Header<'_>) -> Result<Module, String> {
    if file.half(68) > 128 || file.half(70) > 256 || file.half(72) > 256 {
        let cause = "its header counts more than 128 channels, or 256 patterns or instruments";
        return Err(damaged("XM", cause));
    }
    if file.half(58) < 0x0104 {
        return Err("XM files older than version 1.04 are not read; save it again".into());
    }
    read(file).map_err(|cause| damaged("XM", cause))
}

fn read(file: Header<'_>) -> Result<Module, ImportError> {
    let raw = XmModule::load(file.0)?;
    let mut module = Module::of(Format::Xm, &raw);
    module.restart = file.half(66).into();
    module.channels = vec![ChannelSetup::at(0.5); file.half(68).into()];
    module.linear_slides = file.has(74, 1);
    module.tempo = Some(file.half(78)).filter(|&tempo| tempo >= 32).unwrap_or(125);

    let mut rest = XmHeader::load(file.0)?.0;
    for _ in 0..file.half(70) {
        rest = XmPattern::load(rest, file.half(68))?.0;
    }
    for _ in 0..file.half(72) {
        let (after, parsed) = XmInstrument::load(rest)?;
        let (header, samples) = rest.split_at(rest.len().min(Header(rest).word(0) as usize));
        let (header, first) = (Header(header), module.samples.len());
        for index in 0..parsed.sample.len() {
            let sample = sample(&raw, first + index, Header(samples).at(40 * index));
            module.samples.push(Sample { vibrato: vibrato(header), ..sample });
        }
        let key = |key: u8| {
            let index = usize::from(header.byte(33 + usize::from(key)));
            (index < parsed.sample.len()).then_some((key, first + index))
        };
        module.instruments.push(Instrument {
            keys: (0..96).map(key).collect(),
            envelopes: [envelope(header, 0), envelope(header, 1), None],
            fade: f32::from(header.half(239)) / 32768.0,
            ..Instrument::default()
        });
        rest = after;
    }
    Ok(module)
}

fn sample(raw: &XmModule, index: usize, header: Header<'_>) -> Sample {
    let [length, start, repeat] =
        [0, 4, 8].map(|at| header.word(at) >> u8::from(header.has(14, 16)));
    let rate = 8363.0 * (f64::from(header.byte(16) as i8) / 12.0).exp2();
    let mut sample = Sample::new(raw.raw_sample(index), length, rate, header.byte(12));
    sample.finetune = f64::from(header.byte(13) as i8 & !7) / 128.0;
    sample.pan = Some(f32::from(header.byte(15)) / 256.0);
    if header.byte(14) & 3 != 0 {
        sample.repeat = sample.checked_loop(start, start.saturating_add(repeat), header.has(14, 2));
    }
    if header.has(14, 32) || header.byte(17) == 0xAD {
        sample.losses.push("ModPlug's stereo or ADPCM samples");
    }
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
    Envelope::new(points, [sustain, repeat], false).filter(|_| header.has(flags, 1))
}

//! Writes a performance as the tables that `sound::song` describes.

use std::collections::HashMap;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::module::{Format, Loss, Module, Pan};
use super::samples::Samples;
use super::tracker::{self, Clip, Moment, Performance, Trace};
use super::{Writer, curves};
use crate::machine::mix::UNITY;
use crate::sound::RATE;
use crate::sound::file::VERSION;
use crate::sound::pitch::OCTAVE;
use crate::sound::song::{self, FULL_VOLUME, MAX_GAIN, OPERAND, RIGHT, TICK_FRAMES, WAIT};

/// What a song may take beyond twice its module's size.
const ALLOWANCE: usize = 256 << 10;
/// The most that samples, or curves, give up to stay within that.
const MAX_THRIFT: u32 = 4;

pub fn convert(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Vec<u8>, String> {
    let mut module = Module::parse(bytes)?;
    let mut performance = perform(&mut module)?;
    for loss in &performance.losses {
        match loss {
            Loss::Colour(name) => warnings.push(format!("not reproduced: {name}")),
            Loss::Notes(name) => {
                let remedy = "export the song from its tracker as WAV or Ogg, and convert that";
                return Err(format!("it plays {name}, which cannot be converted; {remedy}"));
            }
        }
    }
    tidy(&mut performance.traces, module.format);
    if centre_surround(&mut performance.traces) {
        warnings
            .push("it is mostly in surround, which one speaker cancels, so it is centred".into());
    } else if performance.traces.iter().any(|trace| trace.moments[0].pan == Pan::Surround) {
        warnings.push("its notes in surround cancel on a device with one speaker".into());
    }
    split_stereo(&mut performance.traces, &module);
    let (scale, budget) = (scale(&performance, &module), 2 * bytes.len() + ALLOWANCE);
    let (mut sample_thrift, mut curve_thrift) = (0, 0);
    let file = loop {
        let mut samples = Samples::new(sample_thrift);
        let file = write(&performance, &module, scale, &mut samples, curve_thrift);
        let mostly_samples =
            file.as_ref().is_some_and(|file| samples.frames.len() > file.len() / 2);
        match file {
            Some(file) if file.len() <= budget => break file,
            _ if mostly_samples && sample_thrift < MAX_THRIFT => sample_thrift += 1,
            _ if curve_thrift < MAX_THRIFT => curve_thrift += 1,
            _ if sample_thrift < MAX_THRIFT => sample_thrift += 1,
            _ => return Err(format!("its notes do not fit in {budget} bytes; shorten the song")),
        }
    };
    let thrifts = [
        (sample_thrift > 0, "its samples have 8 bits"),
        (sample_thrift > 1, "its long samples have a lower rate"),
        (curve_thrift > 0, "its volumes, pans and slides are coarser"),
    ];
    let taken = thrifts.iter().filter(|(is_taken, _)| *is_taken);
    warnings.extend(taken.map(|(_, cost)| format!("to fit in {budget} bytes, {cost}")));
    Ok(file)
}

/// Nothing in a MOD says whether `F20` is a long row or a crawling tempo. As in libopenmpt, it is
/// a row if that shortens a song of over eight minutes.
fn perform(module: &mut Module) -> Result<Performance, String> {
    let frames = |result: &Result<Performance, String>| {
        result.as_ref().map_or(u32::MAX, |it| it.ticks.iter().map(|&tick| u32::from(tick)).sum())
    };
    let usual = tracker::perform(module);
    if module.format != Format::Mod || !module.is_native || frames(&usual) < 8 * 60 * RATE {
        return usual;
    }
    module.has_no_tempo = true;
    std::cmp::min_by_key(usual, tracker::perform(module), frames)
}

/// Drops silent ends, and gives XM its louder centre.
fn tidy(traces: &mut Vec<Trace>, format: Format) {
    for trace in traces.iter_mut() {
        let heard =
            trace.moments.iter().rposition(|moment| moment.gain > 0.0).map_or(0, |at| at + 1);
        trace.is_endless &= heard == trace.moments.len();
        trace.moments.truncate(heard);
        for moment in trace.moments.iter_mut().filter(|_| format == Format::Xm) {
            let [left, right] = sides(moment.pan).map(f32::sqrt);
            (moment.gain, moment.pan) =
                (moment.gain * (left + right), Pan::At(right / (left + right)));
        }
    }
    traces.retain(|trace| !trace.moments.is_empty());
}

/// The device's voices have one channel, so a stereo sample takes one for each side.
fn split_stereo(traces: &mut Vec<Trace>, module: &Module) {
    let side = |trace: &Trace, side: usize| {
        let pan = Pan::At(side as f32);
        let moment = |it: &Moment| Moment { gain: it.gain * sides(it.pan)[side], pan, ..*it };
        let moments: Vec<_> = trace.moments.iter().map(moment).collect();
        let is_heard = moments.iter().any(|moment| moment.gain > 0.0);
        is_heard.then_some(Trace {
            clip: Clip { is_right: side == 1, ..trace.clip },
            moments,
            ..*trace
        })
    };
    for trace in std::mem::take(traces) {
        if module.samples[trace.clip.sample].right.is_empty() {
            traces.push(trace);
        } else {
            traces.extend((0..2).filter_map(|index| side(&trace, index)));
        }
    }
}

/// Returns whether it was needed.
fn centre_surround(traces: &mut [Trace]) -> bool {
    let weight =
        |it: &Moment| f64::from(it.gain) * if it.pan == Pan::Surround { 1.0 } else { -4.0 };
    let is_needed = traces.iter().flat_map(|trace| &trace.moments).map(weight).sum::<f64>() > 0.0;
    for moment in traces.iter_mut().flat_map(|trace| &mut trace.moments) {
        if is_needed && moment.pan == Pan::Surround {
            moment.pan = Pan::At(0.5);
        }
    }
    is_needed
}

fn sides(pan: Pan) -> [f32; 2] {
    match pan {
        Pan::At(pan) => [1.0 - pan, pan].map(|side| side.clamp(0.0, 1.0)),
        Pan::Surround => [0.5; 2],
    }
}

/// The gain that brings the song's loudest tick close to full scale.
fn scale(performance: &Performance, module: &Module) -> f32 {
    let peak = |frames: &[i16]| frames.iter().map(|frame| frame.unsigned_abs()).max().unwrap_or(0);
    let peaks = module.samples.iter().map(|sample| peak(&sample.frames).max(peak(&sample.right)));
    let peaks: Vec<_> = peaks.map(|peak| f32::from(peak) / 32768.0).collect();
    let (mut ticks, mut one_note) = (vec![[(0.0, 0.0); 2]; performance.ticks.len()], 1e-3f32);
    for trace in &performance.traces {
        for (moment, tick) in trace.moments.iter().zip(&mut ticks[trace.first_tick..]) {
            for (share, (sum, squares)) in sides(moment.pan).into_iter().zip(tick) {
                let height = moment.gain * share * peaks[trace.clip.sample];
                (*sum, *squares) = (*sum + height, *squares + height * height);
                one_note = one_note.max(moment.gain * share);
            }
        }
    }
    // Many notes seldom all peak together.
    let likely = |&(sum, squares): &(f32, f32)| sum.min(1.8 * squares.sqrt());
    let loudest = ticks.as_flattened().iter().map(likely).fold(1e-3, f32::max);
    (0.9 / loudest).min(MAX_GAIN as f32 / UNITY as f32 / one_note)
}

/// A trace in the file's units.
struct Note {
    /// Its sample, ticks, level and pitch.
    halves: [u16; 4],
    curves: [Vec<i16>; 3],
}

impl Note {
    /// Each step of `thrift` keeps half as many ticks of a curve, and a quarter as many values.
    fn new(
        trace: &Trace,
        (sample, halvings): (usize, u32),
        scale: f32,
        thrift: u32,
    ) -> Option<Self> {
        let moments = &trace.moments;
        let peak = moments.iter().map(|moment| moment.gain).fold(0.0, f32::max);
        let pitch = |moment: &Moment| moment.step.log2() * f64::from(OCTAVE);
        let (first_pitch, stride) = (pitch(&moments[0]), 1 << thrift.saturating_sub(1));
        let rounded =
            |value: f64, grain: u32| (value / f64::from(grain)).round() * f64::from(grain);
        let curve = |grain: u32, value: &dyn Fn(&Moment) -> f64| {
            let held = (0..moments.len()).map(|tick| &moments[tick / stride * stride]);
            held.map(|moment| rounded(value(moment), grain) as i16).collect()
        };
        let grain = 1 << (2 * thrift.min(2));
        let level = f64::from(peak * scale * 4.0 * UNITY as f32);
        Some(Self {
            halves: [
                sample.try_into().ok()?,
                if trace.is_endless { 0 } else { moments.len() as u16 },
                rounded(level, grain * grain.min(4)) as u16,
                (first_pitch.round() as i32 - halvings as i32 * OCTAVE) as u16,
            ],
            curves: [
                curve(grain, &|moment| (moment.gain / peak * FULL_VOLUME as f32).into()),
                curve(grain.min(8), &|moment| pitch(moment) - first_pitch),
                curve(grain, &|moment| match moment.pan {
                    Pan::At(pan) => (pan.max(0.0) * RIGHT as f32).into(),
                    Pan::Surround => (-RIGHT).into(),
                }),
            ],
        })
    }
}

/// `None` if a table outgrows its indices.
fn write(
    performance: &Performance,
    module: &Module,
    scale: f32,
    samples: &mut Samples,
    thrift: u32,
) -> Option<Vec<u8>> {
    let note = |trace: &Trace| Note::new(trace, samples.add(trace.clip, module), scale, thrift);
    let notes: Vec<_> = performance.traces.iter().map(note).collect::<Option<_>>()?;
    let (steps, firsts) =
        curves::pack(notes.iter().flat_map(|note| &note.curves).map(Vec::as_slice));
    let (mut records, mut indices, mut starts) = (Vec::new(), HashMap::new(), Vec::new());
    for (note, trace) in notes.iter().zip(&performance.traces) {
        let mut record = note.halves.map(u16::to_le_bytes).as_flattened().to_vec();
        for curve in &note.curves {
            record.extend(&firsts[&curve[..]].to_le_bytes()[..3]);
        }
        let count = indices.len();
        let index = *indices.entry(record).or_insert_with_key(|record| {
            records.extend_from_slice(record);
            count
        });
        starts.push((trace.first_tick, u16::try_from(index).ok().filter(|&index| index < WAIT)?));
    }
    let (events, loop_event) = events(performance, &starts);
    let frames = |ticks: &[u16]| ticks.iter().map(|&frames| u32::from(frames)).sum();
    let (all, intro) = (&performance.ticks, &performance.ticks[..performance.loop_tick]);
    let mut file = Writer::music(VERSION, song::KIND, frames(all), frames(intro));
    file.word(loop_event as u32);
    file.table(&samples.frames, 1);
    file.table(samples.records.as_flattened(), 17);
    file.table(steps.as_flattened(), 3);
    file.table(&records, 17);
    file.table(&events.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), 2);
    (steps.len() < 1 << 24).then_some(file.0)
}

/// The events, and the one to loop to. `starts` has each note's tick and index, in order.
fn events(performance: &Performance, starts: &[(usize, u16)]) -> (Vec<u16>, usize) {
    let (mut events, mut loop_event, mut pace) = (Vec::new(), 0, None);
    let mut starts = starts.iter().peekable();
    for (tick, &frames) in performance.ticks.iter().enumerate() {
        if tick == performance.loop_tick {
            (loop_event, pace) = (events.len(), None);
        }
        if pace.replace(frames) != Some(frames) {
            events.push(TICK_FRAMES | frames);
        }
        while let Some(&(_, note)) = starts.next_if(|start| start.0 == tick) {
            events.push(note);
        }
        match events.last_mut() {
            Some(wait) if (WAIT..WAIT | OPERAND).contains(wait) => *wait += 1,
            _ => events.push(WAIT | 1),
        }
    }
    (events, loop_event)
}

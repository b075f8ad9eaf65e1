//! WAV, Ogg Vorbis, FLAC and MP3, to an effect or a stream. A recording is kept whole, or refused.

mod adpcm;
mod decode;
mod flac;
mod loop_tags;
mod mp3;
mod ogg;
mod resample;
mod wav;

use std::boxed::Box;
use std::format;
use std::ops::Range;
use std::string::String;
use std::vec::Vec;

use super::{SoundForm, Writer};
use crate::sound::RATE;
use crate::sound::file::{LOOP_VERSION, SILENCE_VERSION, SOUND_SIGNATURE, VERSION};
use crate::sound::stream::BLOCK_BYTES;
use crate::sound::voice::GUARD_FRAMES;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A longer recording becomes music, unless an effect is asked for.
const MAX_EFFECT_SECONDS: usize = 10;

#[derive(Default)]
struct Recording {
    rate: u32,
    /// One or two, of the same length.
    channels: Vec<Vec<i16>>,
    /// How many channels the file has.
    source_channels: usize,
    loop_points: Option<Range<usize>>,
}

pub fn convert(
    bytes: &[u8],
    wanted: Option<SoundForm>,
    warnings: &mut Vec<String>,
) -> Result<(SoundForm, Vec<u8>)> {
    let mut recording = Recording::read(bytes)?;
    if let count @ 3.. = recording.source_channels {
        warnings.push(format!("its {count} channels are mixed to two"));
    }
    recording.channels.dedup();
    let recording = resample::to_mixer_rate(recording);
    let is_long = recording.frames() > MAX_EFFECT_SECONDS * RATE as usize;
    Ok(if wanted.map_or(is_long, |form| form == SoundForm::Music) {
        (SoundForm::Music, recording.stream_file())
    } else {
        (SoundForm::Effect, recording.effect_file(warnings))
    })
}

impl Recording {
    /// The format goes by the content.
    fn read(bytes: &[u8]) -> Result<Self> {
        let content = mp3::after_id3(bytes);
        let recording = match content.first_chunk() {
            Some(b"RIFF" | b"RF64") => wav::read(content),
            Some(b"OggS") => ogg::read(content),
            Some(b"fLaC") => flac::read(content),
            _ => mp3::read(bytes),
        }?;
        let frames = recording.frames();
        match &recording.loop_points {
            _ if frames == 0 => Err("it has no sound in it".into()),
            Some(Range { start, end }) if start >= end || *end > frames => Err(format!(
                "its loop, from frame {start} to {end}, is not within its {frames} frames; \
                 set the loop points again, or remove them"
            )
            .into()),
            _ => Ok(recording),
        }
    }

    fn frames(&self) -> usize {
        self.channels.first().map_or(0, Vec::len)
    }

    fn truncate(&mut self, frames: usize) {
        self.channels.iter_mut().for_each(|channel| channel.truncate(frames));
    }

    fn looped_part(&self) -> Range<usize> {
        self.loop_points.clone().unwrap_or(0..self.frames())
    }

    fn stream_file(&self) -> Vec<u8> {
        let (kind, Range { start, end }) = (self.channels.len() as u32, self.looped_part());
        let encoded = adpcm::encode(&self.channels, start);
        let mut file = Writer::music(LOOP_VERSION, kind, self.frames() as u32, start as u32);
        file.word(end as u32);
        for [last, before] in [encoded.first_history, encoded.loop_history].concat() {
            file.word(u32::from(last as u16) | u32::from(before as u16) << 16);
        }
        file.table(&encoded.blocks, BLOCK_BYTES);
        file.0
    }

    fn effect_file(&self, warnings: &mut Vec<String>) -> Vec<u8> {
        let sides = self.channels[0].iter().zip(&self.channels[self.channels.len() - 1]);
        if sides.clone().any(|(left, right)| left.abs_diff(*right) > 1024) {
            warnings.push("an effect has one channel, so its left and right are mixed".into());
        }
        let mut frames: Vec<_> = sides.map(|(left, right)| left.midpoint(*right)).collect();
        let Range { start, end } = self.looped_part();
        frames.truncate(audible_length(&frames));
        let version = match () {
            () if end > frames.len() => SILENCE_VERSION,
            () if self.loop_points.is_some() => LOOP_VERSION,
            () => VERSION,
        };
        frames.extend([0; GUARD_FRAMES]);
        if version != SILENCE_VERSION {
            (0..GUARD_FRAMES).for_each(|guard| frames[end + guard] = frames[start + guard]);
        }
        let mut file = Writer::new(SOUND_SIGNATURE, version);
        if version != VERSION {
            file.word(start as u32);
            file.word(end as u32);
        }
        file.table(&frames.into_iter().flat_map(i16::to_le_bytes).collect::<Vec<_>>(), 2);
        file.0
    }
}

/// The length without the silence at the end. Silence is 60 dB below the peak, and 66 dB below full
/// scale. Less than 3 ms of it may be a wave that is passing zero.
fn audible_length(frames: &[i16]) -> usize {
    let peak = frames.iter().map(|frame| frame.unsigned_abs()).max().unwrap_or(0);
    let silence = (peak / 1024).min(16);
    let last = frames.iter().rposition(|frame| frame.unsigned_abs() > silence);
    // A voice ends at its last frame, and interpolation reads ahead of that.
    let length = last.map_or(1, |last| last + 2 + GUARD_FRAMES);
    if length + 64 <= frames.len() { length } else { frames.len() }
}

/// The little-endian number in `size` bytes at `offset`, or in as many of them as there are.
fn number(bytes: &[u8], offset: usize, size: usize) -> usize {
    let field = bytes.iter().skip(offset).take(size);
    field.rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn cut_short(frames: usize, listed: usize) -> Box<dyn std::error::Error> {
    format!("it is cut short or damaged: it has {frames} of the {listed} frames that it lists")
        .into()
}

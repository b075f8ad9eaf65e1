//! MOD, XM, S3M and IT files, read into one form.
//!
//! `xmrs` unpacks patterns and samples. Instruments are read from their fixed headers here, because
//! its own model of them drops long envelopes, pan tables and each sample's vibrato.

mod amiga;
mod fast_tracker;
mod impulse;
mod scream;

use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::vec::Vec;

use xmrs::tracker::import::raw::{PatternSlot, RawModule, RawPcm, RawSample};

/// The key that plays a sample at its own rate.
pub const MIDDLE_KEY: u8 = 48;
const MAX_CHANNELS: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Mod,
    Xm,
    S3m,
    It,
}

/// What a song uses that will not be heard.
pub type Losses = BTreeSet<&'static str>;

#[derive(Default)]
pub struct Module {
    pub format: Format,
    /// Patterns, where S3M and IT have 254 to skip and 255 to end.
    pub orders: Vec<u8>,
    pub restart: usize,
    pub patterns: Vec<Vec<Vec<PatternSlot>>>,
    pub channels: Vec<ChannelSetup>,
    pub instruments: Vec<Instrument>,
    pub samples: Vec<Sample>,
    pub speed: u8,
    pub tempo: u16,
    /// From 0 to 1.
    pub global_volume: f32,
    /// Slides move pitch evenly, and not an Amiga's period.
    pub linear_slides: bool,
    pub amiga_limits: bool,
    /// S3M: volume slides also act on a row's first tick.
    pub fast_slides: bool,
    /// IT's two switches for behaving as older trackers did.
    pub old_effects: bool,
    pub separate_glide_memory: bool,
    pub losses: Losses,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pan {
    /// From 0, left, to 1.
    At(f32),
    Surround,
}

#[derive(Clone, Copy)]
pub struct ChannelSetup {
    pub pan: Pan,
    /// From 0 to 64.
    pub volume: f32,
    pub muted: bool,
}

impl ChannelSetup {
    fn at(pan: f32) -> Self {
        Self { pan: Pan::At(pan), volume: 64.0, muted: false }
    }
}

/// What becomes of a note when another takes its channel.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    Cut,
    Continue,
    Release,
    Fade,
}

impl Action {
    pub const ALL: [Self; 4] = [Self::Cut, Self::Continue, Self::Release, Self::Fade];
}

/// What two notes of an instrument must share for the newer to end the older.
#[derive(Clone, Copy)]
pub enum Duplicate {
    Key,
    Sample,
    Instrument,
}

#[derive(Default)]
pub struct Instrument {
    /// For each key, the key that sounds and its sample.
    pub keys: Vec<Option<(u8, usize)>>,
    /// Volume from 0 to 1, then pan and pitch from -1 to 1.
    pub envelopes: [Option<Envelope>; 3],
    /// What each tick of a fade takes from 1.
    pub fade: f32,
    /// The part of the volume that it takes away.
    pub damping: f32,
    pub pan: Option<f32>,
    /// Pan for each key above a centre, and that centre.
    pub pan_by_key: (f32, u8),
    pub on_new_note: Action,
    pub on_duplicate: Option<(Duplicate, Action)>,
    pub losses: Vec<&'static str>,
}

impl Instrument {
    fn of_sample(sample: usize) -> Self {
        Self { keys: (0..120).map(|key| Some((key, sample))).collect(), ..Self::default() }
    }
}

pub struct Envelope {
    /// Ticks and values. There is at least one.
    pub points: Vec<(u16, f32)>,
    /// First and last ticks.
    pub sustain: Option<(u16, u16)>,
    pub repeat: Option<(u16, u16)>,
    /// A new note goes on from where the last one was.
    pub carries: bool,
}

impl Envelope {
    /// The spans are given as indices of points.
    fn new(points: Vec<(u16, f32)>, spans: [Option<(u8, u8)>; 2], carries: bool) -> Option<Self> {
        let tick = |index: u8| Some(points.get(usize::from(index))?.0);
        let [sustain, repeat] = spans.map(|span| tick(span?.0).zip(tick(span?.1)));
        (!points.is_empty()).then_some(Self { points, sustain, repeat, carries })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Loop {
    /// Below `end`, which is within the sample.
    pub start: usize,
    pub end: usize,
    pub back_and_forth: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wave {
    #[default]
    Sine,
    RampDown,
    Square,
    Random,
    RampUp,
}

#[derive(Clone, Copy, Default)]
pub struct AutoVibrato {
    pub wave: Wave,
    /// In 256ths of a cycle for each tick.
    pub speed: u8,
    /// In 64ths of a semitone, and how much of that each tick adds.
    pub depth: f32,
    pub growth: f32,
}

#[derive(Default)]
pub struct Sample {
    pub frames: Vec<i16>,
    /// Frames a second at [`MIDDLE_KEY`], before tuning.
    pub rate: f64,
    /// In semitones.
    pub finetune: f64,
    /// From 0 to 64.
    pub volume: f32,
    /// The part of the volume that it takes away.
    pub damping: f32,
    pub pan: Option<f32>,
    pub repeat: Option<Loop>,
    /// The loop while the key is down.
    pub sustain: Option<Loop>,
    pub vibrato: AutoVibrato,
    pub losses: Vec<&'static str>,
}

impl Sample {
    /// `expected` is the length that its header gives.
    fn new(raw: Option<RawSample<'_>>, expected: u32, rate: f64, volume: u8) -> Self {
        let widen = |frame: i8| i16::from(frame) << 8;
        let pcm = raw.map_or(RawPcm::Empty, |raw| raw.pcm);
        let frames: Vec<i16> = match pcm {
            RawPcm::Mono8(frames) => frames.iter().map(|&frame| widen(frame)).collect(),
            RawPcm::Mono16(frames) => frames.to_vec(),
            RawPcm::Stereo8(frames) => {
                frames.as_chunks().0.iter().map(|&[l, r]| widen(i8::midpoint(l, r))).collect()
            }
            RawPcm::Stereo16(frames) => {
                frames.as_chunks().0.iter().map(|&[l, r]| i16::midpoint(l, r)).collect()
            }
            RawPcm::Empty | RawPcm::StereoFloat(_) => Vec::new(),
        };
        let mut losses = Vec::new();
        if matches!(pcm, RawPcm::Stereo8(_) | RawPcm::Stereo16(_)) {
            losses.push("the width of stereo samples");
        }
        if frames.len() < expected as usize {
            losses.push("the end of a sample that the file cuts short");
        }
        Self { frames, rate, volume: volume.min(64).into(), losses, ..Self::default() }
    }

    fn checked_loop(&self, start: u32, end: u32, back_and_forth: bool) -> Option<Loop> {
        let (start, end) = (start as usize, self.frames.len().min(end as usize));
        (start < end).then_some(Loop { start, end, back_and_forth })
    }

    /// The loop that plays while the key is down, or after.
    pub fn active_loop(&self, held: bool) -> Option<Loop> {
        self.sustain.filter(|_| held).or(self.repeat)
    }
}

impl Module {
    /// The format goes by the content, since modules are often misnamed.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let header = Header(bytes);
        let module = if bytes.starts_with(b"IMPM") {
            impulse::parse(header)
        } else if bytes.get(..16).is_some_and(|id| id.eq_ignore_ascii_case(b"Extended Module:")) {
            fast_tracker::parse(header)
        } else if header.at(44).0.starts_with(b"SCRM") {
            scream::parse(header)
        } else {
            amiga::parse(header)
        }?;
        if module.channels.len() > MAX_CHANNELS {
            return Err(std::format!("it has more than {MAX_CHANNELS} channels"));
        }
        Ok(module)
    }

    fn of(format: Format, raw: &impl RawModule) -> Self {
        Self {
            format,
            orders: raw.raw_orders().to_vec(),
            patterns: raw.raw_patterns().map(<[_]>::to_vec).collect(),
            speed: raw.raw_initial_speed().filter(|&speed| speed > 0).unwrap_or(6),
            tempo: raw.raw_initial_bpm().filter(|&tempo| tempo >= 31).unwrap_or(125).into(),
            global_volume: 1.0,
            ..Self::default()
        }
    }
}

fn damaged(format: &str, cause: impl ToString) -> String {
    std::format!("this {format} file is damaged: {}", cause.to_string())
}

/// Little-endian fields. Those past the end read as zero, as trackers read them.
#[derive(Clone, Copy)]
struct Header<'a>(&'a [u8]);

impl Header<'_> {
    fn at(self, offset: usize) -> Self {
        Self(self.0.get(offset..).unwrap_or_default())
    }

    fn byte(self, offset: usize) -> u8 {
        self.0.get(offset).copied().unwrap_or(0)
    }

    fn half(self, offset: usize) -> u16 {
        u16::from_le_bytes([self.byte(offset), self.byte(offset + 1)])
    }

    fn word(self, offset: usize) -> u32 {
        u32::from(self.half(offset)) | u32::from(self.half(offset + 2)) << 16
    }

    fn has(self, offset: usize, bits: u8) -> bool {
        self.byte(offset) & bits == bits
    }

    /// A byte as a part of `whole`, from 0 to 1.
    fn part(self, offset: usize, whole: u8) -> f32 {
        f32::from(self.byte(offset).min(whole)) / f32::from(whole)
    }
}

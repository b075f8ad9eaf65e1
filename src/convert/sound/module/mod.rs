//! MOD, XM, S3M and IT files, read into one form.

mod amiga;
mod fast_tracker;
mod impulse;
mod loss;
mod pcm;
mod scream;
mod soundtracker;

use std::string::String;
use std::vec::Vec;

pub use self::loss::{Loss, Losses};
use self::pcm::Layout;

/// The key that plays a sample at its own rate.
pub const MIDDLE_KEY: u8 = 48;
/// Many modules lack a few bytes at their end, which nobody hears.
const MAX_MISSING_FRAMES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Mod,
    Xm,
    S3m,
    It,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Key {
    #[default]
    None,
    Play(u8),
    Release,
    Cut,
    Fade,
}

/// What one row of a pattern has for one channel. Effects have their format's own numbers.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub key: Key,
    /// From 0.
    pub instrument: Option<u8>,
    pub volume: Option<u8>,
    pub effect: u8,
    pub parameter: u8,
}

/// Rows, of which each may leave out its last channels.
pub type Pattern = Vec<Vec<Cell>>;

#[derive(Default)]
pub struct Module {
    pub format: Format,
    /// The format's own tracker wrote it, or one that copies its quirks, so its author heard those.
    pub is_native: bool,
    /// XM: ModPlug or OpenMPT wrote it, which have more effects.
    pub has_modplug_effects: bool,
    /// Patterns, where S3M and IT have 254 to skip and 255 to end.
    pub orders: Vec<u8>,
    pub restart: usize,
    pub patterns: Vec<Pattern>,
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
    /// MOD: `Fxx` sets the speed even from 32 up, as in trackers that ticked with the display.
    pub has_no_tempo: bool,
    /// S3M: volume slides also act on a row's first tick.
    pub fast_slides: bool,
    /// IT: patterns name instruments, and not samples.
    pub has_instruments: bool,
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
    /// The most that chance adds to or takes from a note's volume, as a part of it, and its pan.
    pub swing: [f32; 2],
    pub on_new_note: Action,
    pub on_duplicate: Option<(Duplicate, Action)>,
    pub losses: Vec<Loss>,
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
    /// In IT, a command can start one that is off.
    pub is_on: bool,
}

impl Envelope {
    /// The spans are given as indices of points.
    fn new(points: Vec<(u16, f32)>, spans: [Option<(u8, u8)>; 2], is_on: bool) -> Option<Self> {
        let tick = |index: u8| Some(points.get(usize::from(index))?.0);
        let [sustain, repeat] = spans.map(|span| tick(span?.0).zip(tick(span?.1)));
        (!points.is_empty()).then_some(Self { points, sustain, repeat, carries: false, is_on })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Loop {
    /// Below `end`, which is within the sample.
    pub start: usize,
    pub end: usize,
    /// The frames that it then plays backwards: 0 in a forward loop.
    pub back: usize,
}

impl Loop {
    /// The frames in one pass.
    pub fn length(self) -> usize {
        self.end - self.start + self.back
    }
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
    /// Empty, unless it is in stereo and `frames` is its left.
    pub right: Vec<i16>,
    /// Frames a second at [`MIDDLE_KEY`], before tuning.
    pub rate: f64,
    /// XM: the semitones that `rate` includes, which count towards the highest and lowest key.
    pub transpose: i8,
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
    pub losses: Vec<Loss>,
}

impl Sample {
    fn read(layout: Layout, data: &mut Header<'_>, rate: f64, volume: u8) -> Self {
        let [frames, mut right] = layout.read(data);
        let present = if layout.stereo { right.len() } else { frames.len() };
        let mut losses = Vec::new();
        if present + MAX_MISSING_FRAMES < layout.frames {
            losses.push(Loss::Notes("a sample that the file cuts short"));
        }
        right.resize(if layout.stereo && right != frames { frames.len() } else { 0 }, 0);
        Self { frames, right, rate, volume: volume.min(64).into(), losses, ..Self::default() }
    }

    fn checked_loop(&self, start: usize, end: usize) -> Option<Loop> {
        let end = end.min(self.frames.len());
        (start < end).then_some(Loop { start, end, back: 0 })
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
        if bytes.starts_with(b"IMPM") {
            impulse::parse(header)
        } else if bytes.get(..16).is_some_and(|id| id.eq_ignore_ascii_case(b"Extended Module:")) {
            fast_tracker::parse(header)
        } else if header.at(44).0.starts_with(b"SCRM") {
            scream::parse(header)
        } else {
            amiga::parse(header)
        }
    }

    fn new(format: Format, speed: u8, tempo: u16) -> Self {
        let speed = if speed > 0 { speed } else { 6 };
        let tempo = if tempo >= 31 { tempo } else { 125 };
        Self { format, speed, tempo, global_volume: 1.0, ..Self::default() }
    }
}

/// The cell of `channel`, which the row grows to hold.
fn cell_of(row: &mut Vec<Cell>, channel: usize) -> &mut Cell {
    row.resize(row.len().max(channel + 1), Cell::default());
    &mut row[channel]
}

fn damaged(format: &str, cause: &str) -> String {
    std::format!("this {format} file is damaged: {cause}")
}

/// Little-endian fields. Those past the end read as zero, as trackers read them.
#[derive(Clone, Copy)]
struct Header<'a>(&'a [u8]);

impl Header<'_> {
    /// Moves past `count` bytes, or all that are left, and returns them.
    fn take(&mut self, count: usize) -> Self {
        let taken;
        (taken, self.0) = self.0.split_at(count.min(self.0.len()));
        Self(taken)
    }

    fn next(&mut self) -> u8 {
        self.take(1).byte(0)
    }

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

//! A song's samples, laid out so that the device needs only forward loops.

use std::collections::HashMap;
use std::vec::Vec;

use super::module::{Module, Sample};
use super::tracker::Clip;
use crate::sound::voice::GUARD_FRAMES;

/// A shorter loop is written out several times, since each pass costs the mixer a division.
const MIN_LOOP_FRAMES: usize = 1024;
/// A shorter sample is never thinned.
const LONG_FRAMES: usize = 4096;

/// One sample with one of its loops.
#[derive(Clone, Copy)]
struct Stored {
    first_byte: usize,
    end: usize,
    loop_length: usize,
    wide: bool,
    /// How many times its rate has been halved.
    halvings: u32,
}

/// The tables of frames and of samples.
#[derive(Default)]
pub struct Samples {
    /// At 1, frames have 8 bits and short loops stay short. Each step more halves long samples.
    pub thrift: u32,
    pub frames: Vec<u8>,
    pub records: Vec<[u8; 17]>,
    stored: HashMap<Clip, Stored>,
    indices: HashMap<Clip, usize>,
}

impl Samples {
    pub fn new(thrift: u32) -> Self {
        Self { thrift, ..Self::default() }
    }

    /// The clip's index, and the octaves by which it must be read more slowly.
    pub fn add(&mut self, clip: Clip, module: &Module) -> (usize, u32) {
        let stored = *self.stored.entry(Clip { start: 0, ..clip }).or_insert_with(|| {
            store(&module.samples[clip.sample], clip, self.thrift, &mut self.frames)
        });
        let index = *self.indices.entry(clip).or_insert_with(|| {
            let Stored { first_byte, end, loop_length, wide, halvings } = stored;
            let words = [first_byte, (clip.start >> halvings).min(end - 1), end, loop_length];
            let mut record = [wide.into(); 17];
            record[..16]
                .copy_from_slice(words.map(|word| (word as u32).to_le_bytes()).as_flattened());
            self.records.push(record);
            self.records.len() - 1
        });
        (index, stored.halvings)
    }
}

fn store(sample: &Sample, clip: Clip, thrift: u32, out: &mut Vec<u8>) -> Stored {
    let span = sample.active_loop(clip.held);
    let source = if clip.is_right { &sample.right } else { &sample.frames };
    let mut frames = source[..span.map_or(source.len(), |span| span.end)].to_vec();
    let mut start = span.map_or(frames.len(), |span| span.start);
    if let Some(span) = span {
        frames.extend(source[span.start..][..span.back].iter().rev());
    }
    let mut halvings = 0;
    // Rounding would put a short loop out of tune.
    while halvings + 1 < thrift && frames.len() - span.map_or(0, |_| start) >= LONG_FRAMES {
        frames = frames.chunks(2).map(|pair| pair[0].midpoint(pair[pair.len() - 1])).collect();
        (start, halvings) = (start.div_ceil(2), halvings + 1);
    }
    let (pass, mut loop_length) = (frames.len() - start, 0);
    if pass > 0 {
        loop_length = if thrift == 0 { MIN_LOOP_FRAMES.next_multiple_of(pass) } else { pass };
    }
    // A loop ends a frame late, so that the frame before its first is also its last.
    let end = start + loop_length + usize::from(pass > 0);
    while frames.len() < end + GUARD_FRAMES {
        frames.push(frames[frames.len() - pass.max(1)]);
    }
    let wide = thrift == 0 && frames.iter().any(|frame| frame & 0xFF != 0);
    let first_byte = out.len();
    if wide {
        out.extend(frames.iter().flat_map(|frame| frame.to_le_bytes()));
    } else {
        out.extend(frames.iter().map(|frame| (frame.saturating_add(128) >> 8) as u8));
    }
    Stored { first_byte, end, loop_length, wide, halvings }
}

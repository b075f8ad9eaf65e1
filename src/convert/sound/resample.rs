//! Brings a recording to the mixer's rate, a piece at a time.

use std::boxed::Box;
use std::error::Error;
use std::vec;
use std::vec::Vec;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Async, FixedAsync, Resampler as _, SincInterpolationParameters, SincInterpolationType,
    WindowFunction,
};

use crate::sound::RATE;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PIECE_FRAMES: usize = 1024;

pub struct Resampler {
    /// None at the mixer's own rate.
    filter: Option<Async<f32>>,
    rate: u32,
    /// Interleaved.
    waiting: Vec<f32>,
    frames_taken: u64,
    channels: Vec<Vec<i16>>,
}

impl Resampler {
    pub fn new(rate: u32, channels: usize) -> Result<Self> {
        let taps = 64 * rate.div_ceil(RATE) as usize;
        let mut sinc = SincInterpolationParameters::new(taps, WindowFunction::BlackmanHarris2);
        sinc.interpolation = SincInterpolationType::Linear;
        let ratio = f64::from(RATE) / f64::from(rate);
        let filter =
            || Async::new_sinc(ratio, 1.0, &sinc, PIECE_FRAMES, channels, FixedAsync::Input);
        Ok(Self {
            filter: (rate != RATE).then(filter).transpose()?,
            rate,
            waiting: Vec::new(),
            frames_taken: 0,
            channels: vec![Vec::new(); channels],
        })
    }

    /// The length so far, at the mixer's rate.
    pub fn frames(&self) -> usize {
        (self.frames_taken * u64::from(RATE)).div_ceil(self.rate.into()) as usize
    }

    pub fn push(&mut self, interleaved: &[f32]) -> Result<()> {
        self.frames_taken += (interleaved.len() / self.channels.len()) as u64;
        self.waiting.extend(interleaved.iter().map(|&it| if it.is_finite() { it } else { 0.0 }));
        self.drain()
    }

    pub fn finish(mut self) -> Result<Vec<Vec<i16>>> {
        let delay = self.filter.as_ref().map_or(0, |filter| filter.output_delay());
        let end = delay + self.frames();
        while self.channels[0].len() < end {
            self.waiting.resize(PIECE_FRAMES * self.channels.len(), 0.0);
            self.drain()?;
        }
        for channel in &mut self.channels {
            channel.truncate(end);
            channel.drain(..delay);
        }
        Ok(self.channels)
    }

    fn drain(&mut self) -> Result<()> {
        let count = self.channels.len();
        let mut filtered =
            vec![0.0; self.filter.as_ref().map_or(0, |it| it.output_frames_max()) * count];
        let pieces = self.waiting.chunks_exact(PIECE_FRAMES * count);
        let taken = self.waiting.len() - pieces.remainder().len();
        for mut piece in pieces {
            if let Some(filter) = &mut self.filter {
                let input = InterleavedSlice::new(piece, count, PIECE_FRAMES)?;
                let mut output =
                    InterleavedSlice::new_mut(&mut filtered, count, filter.output_frames_max())?;
                let (_, made) = filter.process_into_buffer(&input, &mut output, None)?;
                piece = &filtered[..made * count];
            }
            for (index, value) in piece.iter().enumerate() {
                self.channels[index % count].push((value * 32768.0).round() as i16);
            }
        }
        self.waiting.drain(..taken);
        Ok(())
    }
}

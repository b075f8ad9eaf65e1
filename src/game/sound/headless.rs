//! Sound with no card: each tick mixes its share of a second, so every run gives the same frames.

use std::boxed::Box;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::Running;
use crate::files::disk;
use crate::game::message::failure;
use crate::game::{Buttons, Result};
use crate::platform::{Audio, WavWriter, about};
use crate::sound::{Frame, RATE};

const PIECE: usize = 512;

pub(super) struct Headless {
    audio: Audio,
    rate: u32,
    /// Frames due, times the rate.
    owed: u32,
    /// The ticks before the first sound, which the file still lacks.
    silent_ticks: u32,
    path: Option<OsString>,
    wav: Option<WavWriter<File>>,
    piece: [Frame; PIECE],
}

impl Headless {
    pub fn start(path: Option<OsString>, rate: u16, silent_ticks: u32) -> Self {
        let (audio, rate, piece) = (Audio::default(), rate.max(1).into(), [[0; 2]; PIECE]);
        Self { audio, rate, owed: 0, silent_ticks, path, wav: None, piece }
    }

    fn mix_tick(&mut self) -> io::Result<()> {
        if let (Some(path), None) = (&self.path, &self.wav) {
            self.wav = Some(WavWriter::new(disk::create(&unfinished(path))?)?);
        }
        for ticks_ago in (0..=core::mem::take(&mut self.silent_ticks)).rev() {
            self.owed += RATE;
            while self.owed >= self.rate {
                let piece = &mut self.piece[..PIECE.min((self.owed / self.rate) as usize)];
                self.owed -= piece.len() as u32 * self.rate;
                if ticks_ago == 0 {
                    self.audio.with_mixer(|mixer| mixer.mix(piece));
                }
                self.wav.as_mut().map_or(Ok(()), |wav| wav.write(piece))?;
            }
        }
        Ok(())
    }

    fn named(&self, result: io::Result<()>) -> Result<()> {
        let path = Path::new(self.path.as_deref().unwrap_or_default());
        result.map_err(|error| failure(about(&path.display(), error)))
    }
}

/// An earlier file is replaced only by a whole one.
fn unfinished(path: &OsString) -> PathBuf {
    disk::extended(path.as_ref(), &[".unfinished"])
}

impl Running for Headless {
    fn audio(&self) -> &Audio {
        &self.audio
    }

    fn end_tick(&mut self, _: Buttons, _: Buttons) -> Result<()> {
        let result = self.mix_tick();
        self.named(result)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        let (Some(path), Some(wav)) = (&self.path, self.wav.take()) else { return Ok(()) };
        self.named(wav.finish().and_then(|_| disk::rename(&unfinished(path), path.as_ref())))
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        drop(self.path.as_ref().map(|path| disk::remove(&unfinished(path))));
    }
}

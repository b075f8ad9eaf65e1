//! A game's sound. It starts when the game first asks for it, and the loop reaches it only through
//! a trait object, so a game that never asks links none of it.
#![allow(dead_code, reason = "a Rust game with no `std` has none")]

mod volume;
pub mod wav;

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::borrow::Borrow;

use super::{Runtime, Session};
use crate::backend::audio::{Audio, SharedMixer};
use crate::backend::{Backend, Buttons, Error};
use crate::sound::{Frame, RATE};
use crate::system::files::Path;
use volume::Volume;
use wav::WavFile;

const PIECE: usize = 512;

/// The loop's sound, if it has started.
#[derive(Default)]
pub struct Slot(Option<Box<dyn Started>>);

trait Started {
    fn mixer(&self) -> &Arc<SharedMixer>;
    fn end_tick(&mut self, held: Buttons, before: Buttons) -> Result<(), Error>;
    fn finish(&mut self) -> Result<(), Error>;
}

impl Slot {
    pub fn end_tick(&mut self, held: Buttons, before: Buttons) -> Result<(), Error> {
        self.0.as_mut().map_or(Ok(()), |sound| sound.end_tick(held, before))
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.0.take().map_or(Ok(()), |mut sound| sound.finish())
    }

    /// Forgets a sound that has only just started.
    pub fn cancel(&mut self) {
        self.0 = None;
    }
}

impl<S: Borrow<Session>> Runtime<S> {
    /// The game's mixer. The first call starts it, on the speaker of `backend` if that has one.
    pub fn mixer(&mut self, backend: Backend) -> &Arc<SharedMixer> {
        let start = || Sound::start(self.session.borrow(), backend, self.tick);
        self.sound.0.get_or_insert_with(start).mixer()
    }
}

struct Sound {
    audio: Audio,
    /// Set while a speaker takes the mixer's output. Otherwise each tick mixes its share of a
    /// second, so that sounds still end, and on the same tick in every run.
    is_heard: bool,
    volume: Option<Volume>,
    wav: Option<WavFile>,
    /// Where `wav` is yet to be made, by a step that can report a failure.
    wav_path: Option<Path>,
    rate: u32,
    /// Frames due, times the rate.
    owed: u32,
    /// The ticks before the first sound, which `wav` still lacks.
    silent_ticks: u32,
    /// Silence, until the first tick is mixed.
    piece: [Frame; PIECE],
}

impl Sound {
    #[inline(never)]
    fn start(session: &Session, backend: Backend, tick: u32) -> Box<dyn Started> {
        let mut sound = Box::new(Self {
            audio: Audio::default(),
            is_heard: false,
            volume: None,
            wav: None,
            wav_path: session.wav.clone(),
            rate: session.rate.into(),
            owed: 0,
            silent_ticks: tick,
            piece: [[0; 2]; PIECE],
        });
        if session.wav.is_none() && !backend.is_headless() {
            sound.audio.mixer.set_master_volume(sound.volume.insert(Volume::load()).level());
            sound.is_heard = true;
            let started = sound.audio.start(backend);
            sound.go_on_after(&started);
        }
        sound
    }

    #[inline(never)]
    fn create_wav(&mut self) -> Result<(), Error> {
        self.wav_path.take().map_or(Ok(()), |path| WavFile::create(&mut self.wav, &path))
    }

    /// Whatever goes wrong with a speaker, the game goes on.
    fn go_on_after(&mut self, outcome: &Result<(), Error>) {
        if let Err(cause) = outcome {
            self.is_heard = false;
            Error::new("no sound: ").add_bytes(cause.as_bytes()).warn();
        }
    }

    fn check_speaker(&mut self) {
        if self.is_heard {
            let outcome = self.audio.check();
            self.go_on_after(&outcome);
        }
    }

    fn mix_tick(&mut self) -> Result<(), Error> {
        let (piece, rate) = (&mut self.piece, self.rate.max(1));
        for ticks_ago in (0..=core::mem::take(&mut self.silent_ticks)).rev() {
            self.owed += RATE;
            while self.owed >= rate {
                let piece = &mut piece[..((self.owed / rate) as usize).min(PIECE)];
                self.owed -= piece.len() as u32 * rate;
                if ticks_ago == 0 {
                    self.audio.with_mixer(|mixer| mixer.mix(piece));
                }
                self.wav.as_mut().map_or(Ok(()), |wav| wav.write(piece))?;
            }
        }
        Ok(())
    }
}

impl Started for Sound {
    fn mixer(&self) -> &Arc<SharedMixer> {
        &self.audio.mixer
    }

    fn end_tick(&mut self, held: Buttons, before: Buttons) -> Result<(), Error> {
        self.create_wav()?;
        self.check_speaker();
        if let Some(volume) = &mut self.volume
            && volume.follow(held, before)
        {
            self.audio.mixer.set_master_volume(volume.level());
        }
        if self.is_heard { Ok(()) } else { self.mix_tick() }
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.check_speaker();
        if let Some(Err(cause)) = self.volume.as_ref().map(Volume::save) {
            Error::about(b"the volume is not saved", &cause.into()).warn();
        }
        self.create_wav()?;
        self.wav.as_ref().map_or(Ok(()), WavFile::finish)
    }
}

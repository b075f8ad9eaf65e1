//! A mixer that plays on a thread of its own, with no `std`: the C library's `platform::Audio`.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::sys::{Lock, Task, Thread};
use super::{Backend, Error, Speaker, SpeakerError};
use crate::sound::{Mixer, RATE};

const WAIT_MS: u16 = 50;

/// A mixer that any thread may use.
#[derive(Default)]
pub(crate) struct SharedMixer {
    mixer: Lock<Mixer<'static>>,
    has_playback: bool,
    is_closing: AtomicBool,
    /// Set once nothing takes the mixer's output.
    is_unheard: AtomicBool,
}

impl SharedMixer {
    pub fn with<R>(&self, work: impl FnOnce(&mut Mixer<'static>) -> R) -> R {
        self.mixer.with(work)
    }

    pub fn has_playback(&self) -> bool {
        self.has_playback
    }

    fn fall_silent(&self, cause: &Error) {
        self.is_unheard.store(true, Relaxed);
        Error::new("no sound: ").add_bytes(cause.as_bytes()).warn();
    }

    fn feed_card(&self) -> Result<(), SpeakerError> {
        let mut speaker = Speaker::open()?;
        let mut feed = || speaker.feed(WAIT_MS, &mut |frames| self.with(|mixer| mixer.mix(frames)));
        while !self.is_closing.load(Relaxed) {
            feed()?;
        }
        // The card plays out what it holds, down to silence, so that closing it does not click.
        self.with(|mixer| mixer.set_master_volume(0));
        (0..7).try_for_each(|_| feed())
    }
}

impl Task for Arc<SharedMixer> {
    fn run(&self) {
        if let Err(cause) = self.feed_card() {
            self.fall_silent(&cause.into());
        }
    }
}

/// Plays until it is dropped. Where nothing can be heard, each tick mixes its share of a second, so
/// that sounds still end, and at the same tick in every run.
pub(crate) struct Playback {
    shared: Arc<SharedMixer>,
    _output: Option<Box<dyn Any>>,
    rate: u32,
    /// Frames due, times the rate.
    owed: u32,
}

impl Playback {
    pub(super) fn start(backend: Backend, rate: u16) -> Self {
        let shared = Arc::new(SharedMixer { has_playback: true, ..SharedMixer::default() });
        shared.is_unheard.store(backend.is_headless(), Relaxed);
        let output = (!backend.is_headless()).then(|| open(backend, shared.clone()));
        let output = output.and_then(|it| it.inspect_err(|cause| shared.fall_silent(cause)).ok());
        Self { shared, _output: output, rate: rate.max(1).into(), owed: 0 }
    }

    pub fn mixer(&self) -> &SharedMixer {
        &self.shared
    }

    pub fn end_tick(&mut self) {
        if self.shared.is_unheard.load(Relaxed) {
            let mut piece = [[0; 2]; 256];
            self.owed += RATE;
            while self.owed >= self.rate {
                let frames = piece.len().min((self.owed / self.rate) as usize);
                self.owed -= frames as u32 * self.rate;
                self.shared.with(|mixer| mixer.mix(&mut piece[..frames]));
            }
        }
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Relaxed);
    }
}

#[allow(unused_variables, reason = "only a build with SDL has a choice")]
fn open(backend: Backend, shared: Arc<SharedMixer>) -> Result<Box<dyn Any>, Error> {
    #[cfg(feature = "sdl")]
    if backend == Backend::Sdl {
        return desktop::open(shared).map_err(|cause| Error::new(&cause));
    }
    let thread = Thread::start(shared).map_err(|cause| Error::about(b"a thread", &cause.into()))?;
    Ok(Box::new(thread))
}

#[cfg(feature = "sdl")]
mod desktop {
    use sdl2::audio::{AudioCallback, AudioSpecDesired};

    use super::{Any, Arc, Box, RATE, SharedMixer};

    struct Source(Arc<SharedMixer>);

    impl AudioCallback for Source {
        type Channel = i16;

        fn callback(&mut self, out: &mut [i16]) {
            self.0.with(|mixer| mixer.mix(out.as_chunks_mut().0));
        }
    }

    pub fn open(shared: Arc<SharedMixer>) -> Result<Box<dyn Any>, alloc::string::String> {
        let (freq, channels, samples) = (Some(RATE as i32), Some(2), Some(512));
        let spec = AudioSpecDesired { freq, channels, samples };
        let device = sdl2::init()?.audio()?.open_playback(None, &spec, |_| Source(shared))?;
        device.resume();
        Ok(Box::new(device))
    }
}

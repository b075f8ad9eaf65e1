//! A mixer that a game and a back end's speaker share.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use super::{Backend, Error, linux, sdl};
use crate::sound::{Frame, Mixer};
use crate::system::Lock;

/// A speaker, which plays until this is dropped.
pub trait Playing {
    /// Reports, once, why it has stopped.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// A mixer that any thread may use.
#[derive(Default)]
pub struct SharedMixer {
    mixer: Lock<Mixer<'static>>,
    /// How far the player's volume is below the loudest.
    attenuation: AtomicU8,
    /// Held, outside `mixer`, while music is read ahead, so that `reset` can wait for that.
    read_ahead: Lock<ReadAhead>,
}

impl SharedMixer {
    pub fn with<R>(&self, work: impl FnOnce(&mut Mixer<'static>) -> R) -> R {
        self.mixer.with(work)
    }

    /// Mixes for a speaker.
    #[allow(dead_code, reason = "a build may have no speaker")]
    pub(super) fn mix(&self, frames: &mut [Frame]) {
        self.read_ahead.with(|ahead| ahead.touch(&self.with(|mixer| mixer.upcoming_music())));
        self.with(|mixer| mixer.mix(frames));
    }

    pub fn set_master_volume(&self, volume: u8) {
        self.attenuation.store(u8::MAX - volume, Relaxed);
        self.with(|mixer| mixer.set_master_volume(volume));
    }

    /// Makes the mixer as new, but for the player's volume. It then borrows nothing.
    #[allow(dead_code, reason = "only C has a use for it")]
    pub fn reset(&self) {
        self.read_ahead.with(|_| {
            self.with(|mixer| {
                *mixer = Mixer::new();
                mixer.set_master_volume(u8::MAX - self.attenuation.load(Relaxed));
            })
        });
    }
}

/// Brings music into memory before the mixer needs it. A page of a package takes 30 to 75 ms to
/// come from the card, and a game must not wait that long for the mixer's lock.
#[derive(Default)]
struct ReadAhead {
    /// The last page of each part, as it was last touched.
    ends: [usize; 3],
    /// Counts calls. Every part is touched now and then, since the system drops idle pages.
    calls: u8,
}

impl ReadAhead {
    const SMALLEST_PAGE: usize = 4096;

    fn touch(&mut self, parts: &[&[u8]; 3]) {
        self.calls = self.calls.wrapping_add(1);
        for (part, known) in parts.iter().zip(&mut self.ends) {
            let end = part.as_ptr_range().end.addr() / Self::SMALLEST_PAGE;
            if core::mem::replace(known, end) != end || self.calls.is_multiple_of(64) {
                let mut rest = *part;
                while let [first, ..] = rest {
                    core::hint::black_box(*first);
                    // The last step is short, to land on the last byte.
                    let step = (rest.len() - 1).clamp(1, Self::SMALLEST_PAGE);
                    rest = rest.get(step..).unwrap_or_default();
                }
            }
        }
    }
}

/// A mixer, and the speaker that it plays on, with no display. A game has one behind
/// `Tick::sound`.
#[derive(Default)]
pub struct Audio {
    playing: Option<Box<dyn Playing>>,
    pub(crate) mixer: Arc<SharedMixer>,
}

impl Audio {
    /// Starts playing: through SDL for [`Backend::Sdl`], and otherwise on the sound card. It does not
    /// wait for the card, so the card's faults come from [`Self::check`].
    pub fn start(&mut self, backend: Backend) -> Result<(), Error> {
        self.playing = None;
        let mixer = self.mixer.clone();
        self.playing =
            Some(if backend == Backend::Sdl { sdl::play(mixer) } else { linux::play(mixer) }?);
        Ok(())
    }

    /// Lends the mixer to `work`. The sound stops meanwhile, so be quick.
    pub fn with_mixer<R>(&self, work: impl FnOnce(&mut Mixer<'static>) -> R) -> R {
        self.mixer.with(work)
    }

    /// Reports, once, why the speaker has stopped.
    pub fn check(&mut self) -> Result<(), Error> {
        self.playing.as_ref().map_or(Ok(()), |playing| playing.check())
    }
}

//! A mixer that plays on a thread of its own, so that a slow frame or a load is not heard.

#[cfg(feature = "device")]
mod card;
#[cfg(not(target_arch = "mips"))]
mod lock;
#[cfg(unix)]
mod mapped;
#[cfg(feature = "sdl")]
mod sdl;
mod wav;

use std::boxed::Box;
use std::io;
use std::sync::Arc;

#[cfg(not(target_arch = "mips"))]
use self::lock::Lock;
pub use self::wav::WavWriter;
use super::Backend;
#[cfg(target_arch = "mips")]
use crate::device::sys::Lock;
use crate::sound::Mixer;

#[derive(Clone, Default)]
struct SharedMixer(Arc<Lock<Mixer<'static>>>);

/// Plays until it is dropped.
trait Output {
    fn check(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A mixer, and the sound card or SDL device that it plays on. A game has one behind
/// [`Tick::sound`](crate::game::Tick::sound).
#[derive(Default)]
pub struct Audio {
    output: Option<Box<dyn Output>>,
    mixer: SharedMixer,
}

impl Audio {
    /// Starts playing: through SDL for [`Backend::Sdl`], and otherwise on the sound card. It does not
    /// wait for the card, so the card's faults come from [`Self::check`].
    pub fn start(&mut self, backend: Backend) -> io::Result<()> {
        self.output = None;
        self.output = Some(self.open(backend)?);
        Ok(())
    }

    fn open(&self, backend: Backend) -> io::Result<Box<dyn Output>> {
        match backend {
            #[cfg(feature = "sdl")]
            Backend::Sdl => Ok(Box::new(sdl::open(self.mixer.clone())?)),
            #[cfg(feature = "device")]
            _ => Ok(Box::new(card::Card::open(self.mixer.clone())?)),
            #[cfg(not(feature = "device"))]
            _ => Err(io::Error::other("this build has no `device` feature, for the sound card")),
        }
    }

    /// Lends the mixer to `work`. The sound stops meanwhile, so be quick.
    pub fn with_mixer<R>(&self, work: impl FnOnce(&mut Mixer<'static>) -> R) -> R {
        self.mixer.0.with(work)
    }

    /// Reports, once, why the output has stopped.
    pub fn check(&mut self) -> io::Result<()> {
        self.output.as_mut().map_or(Ok(()), |output| output.check())
    }
}

//! The thread that feeds the sound card.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::thread::{Job, Thread};
use super::{Speaker, SpeakerError};
use crate::backend::Error;
use crate::backend::audio::{Playing, SharedMixer};
use crate::system::Lock;

const WAIT_MS: u16 = 50;

struct Feeder {
    mixer: Arc<SharedMixer>,
    is_closing: AtomicBool,
    fault: Lock<Option<SpeakerError>>,
}

/// It does not wait for the card, whose faults come from [`Playing::check`].
pub fn play(mixer: Arc<SharedMixer>) -> Result<Box<dyn Playing>, Error> {
    match Thread::start(Feeder { mixer, is_closing: false.into(), fault: Lock::new(None) }) {
        Ok(thread) => Ok(Box::new(thread)),
        Err(cause) => Err(Error::about(b"a thread", &cause.into())),
    }
}

impl Feeder {
    fn feed(&self) -> Result<(), SpeakerError> {
        let (mut speaker, mut last_rounds) = (Speaker::open()?, 7);
        while last_rounds > 0 {
            // The card plays out what it holds, down to silence, so that closing it does not click.
            if self.is_closing.load(Relaxed) {
                self.mixer.with(|mixer| mixer.set_master_volume(0));
                last_rounds -= 1;
            }
            speaker.feed(WAIT_MS, &mut |frames| self.mixer.mix(frames))?;
        }
        Ok(())
    }
}

impl Job for Feeder {
    fn run(&self) {
        let fault = self.feed().err();
        self.fault.with(|place| *place = fault);
    }

    fn stop(&self) {
        self.is_closing.store(true, Relaxed);
    }
}

impl Playing for Thread<Feeder> {
    fn check(&self) -> Result<(), Error> {
        self.job().fault.with(Option::take).map_or(Ok(()), |cause| Err(cause.into()))
    }
}

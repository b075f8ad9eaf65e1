//! The thread that feeds the sound card.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::sync::atomic::Ordering::Relaxed;

use super::thread::Thread;
use super::{Speaker, SpeakerError};
use crate::backend::Error;
use crate::backend::audio::{Playing, SharedMixer};

const WAIT_MS: u16 = 50;

struct Card {
    mixer: Arc<SharedMixer>,
    _thread: Thread,
}

/// It does not wait for the card, whose faults go to `mixer`.
pub fn play(mixer: Arc<SharedMixer>) -> Result<Playing, Error> {
    let shared = mixer.clone();
    mixer.is_closing.store(false, Relaxed);
    let thread = Thread::start(move || {
        if let Err(cause) = feed(&shared) {
            shared.report(cause.into());
        }
    });
    let thread = thread.map_err(|cause| Error::about(b"a thread", &cause.into()))?;
    Ok(Box::new(Card { mixer, _thread: thread }))
}

fn feed(mixer: &SharedMixer) -> Result<(), SpeakerError> {
    let mut speaker = Speaker::open()?;
    let mut feed = || speaker.feed(WAIT_MS, &mut |frames| mixer.mix(frames));
    while !mixer.is_closing.load(Relaxed) {
        feed()?;
    }
    // The card plays out what it holds, down to silence, so that closing it does not click.
    mixer.with(|mixer| mixer.set_master_volume(0));
    (0..7).try_for_each(|_| feed())
}

impl Drop for Card {
    fn drop(&mut self) {
        self.mixer.is_closing.store(true, Relaxed);
    }
}

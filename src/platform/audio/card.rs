//! The thread that feeds the sound card.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Lock, Output, SharedMixer};
use crate::device::sys::{Task, Thread};
use crate::device::{Speaker, SpeakerError};
use crate::platform::Message;

const WAIT_MS: u16 = 50;

pub(super) struct Card {
    feeder: Arc<Feeder>,
    _thread: Thread<Arc<Feeder>>,
}

/// On MIPS its thread is unknown to the C library, so it must not allocate or use a thread-local.
struct Feeder {
    mixer: SharedMixer,
    is_closing: AtomicBool,
    error: Lock<Option<SpeakerError>>,
}

impl Card {
    pub fn open(mixer: SharedMixer) -> io::Result<Self> {
        let feeder = Arc::new(Feeder { mixer, is_closing: false.into(), error: Lock::default() });
        let thread = Thread::start(feeder.clone());
        Ok(Self { feeder, _thread: thread.map_err(|errno| io::Error::from_raw_os_error(errno.0))? })
    }
}

impl Feeder {
    fn play(&self) -> Result<(), SpeakerError> {
        let (mut speaker, mixer) = (Speaker::open()?, &self.mixer.0);
        let mut feed = || speaker.feed(WAIT_MS, &mut |frames| mixer.with(|it| it.mix(frames)));
        while !self.is_closing.load(Ordering::Relaxed) {
            feed()?;
        }
        // The card plays out what it holds, down to silence, so that closing it does not click.
        mixer.with(|it| it.set_master_volume(0));
        (0..7).try_for_each(|_| feed())
    }
}

impl Task for Arc<Feeder> {
    fn run(&self) {
        let cause = self.play().err();
        self.error.with(|error| *error = cause);
    }
}

impl Output for Card {
    fn check(&mut self) -> io::Result<()> {
        let cause = self.feeder.error.with(Option::take);
        cause.map_or(Ok(()), |cause| Err(io::Error::other(Message::new(&cause))))
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        self.feeder.is_closing.store(true, Ordering::Relaxed);
    }
}

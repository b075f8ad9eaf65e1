//! The thread that feeds the sound card.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Output, SharedMixer};
use crate::device::sys::{Task, Thread};
use crate::device::{Speaker, SpeakerError};

const WAIT_MS: u16 = 50;

pub(super) struct Card(Thread<Feeder>);

struct Feeder {
    mixer: SharedMixer,
    is_closing: AtomicBool,
    error: Mutex<Option<SpeakerError>>,
}

impl Card {
    pub fn open(mixer: SharedMixer) -> io::Result<Self> {
        let feeder = Feeder { mixer, is_closing: false.into(), error: None.into() };
        Thread::start(feeder).map(Self).map_err(|errno| io::Error::from_raw_os_error(errno.0))
    }
}

impl Feeder {
    fn play(&self) -> Result<(), SpeakerError> {
        let mut speaker = Speaker::open()?;
        let mut feed = || speaker.feed(WAIT_MS, &mut |frames| self.mixer.lock().mix(frames));
        while !self.is_closing.load(Ordering::Relaxed) {
            feed()?;
        }
        // The card plays out what it holds, down to silence, so that closing it does not click.
        self.mixer.lock().set_master_volume(0);
        (0..7).try_for_each(|_| feed())
    }
}

impl Task for Feeder {
    fn run(&self) {
        if let (Err(cause), Ok(mut error)) = (self.play(), self.error.lock()) {
            *error = Some(cause);
        }
    }
}

impl Output for Card {
    fn check(&mut self) -> io::Result<()> {
        let error = self.0.task().error.lock().ok().and_then(|mut error| error.take());
        error.map_or(Ok(()), |error| Err(io::Error::other(crate::platform::Message::new(&error))))
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        self.0.task().is_closing.store(true, Ordering::Relaxed);
    }
}

//! The thread that feeds the sound card.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Builder, JoinHandle};

use super::{Output, SharedMixer};
use crate::device::{Speaker, SpeakerError};

const STACK_BYTES: usize = 64 << 10;
const WAIT_MS: u16 = 50;

pub(super) struct Card {
    thread: Option<JoinHandle<Result<(), SpeakerError>>>,
    is_closing: Arc<AtomicBool>,
}

impl Card {
    pub fn open(mixer: SharedMixer) -> io::Result<Self> {
        let is_closing = Arc::new(AtomicBool::new(false));
        let flag = is_closing.clone();
        let thread = Builder::new().stack_size(STACK_BYTES).spawn(move || play(&mixer, &flag))?;
        Ok(Self { thread: Some(thread), is_closing })
    }
}

fn play(mixer: &SharedMixer, is_closing: &AtomicBool) -> Result<(), SpeakerError> {
    let mut speaker = Speaker::open()?;
    while !is_closing.load(Ordering::Relaxed) {
        speaker.feed(WAIT_MS, &mut |frames| mixer.lock().mix(frames))?;
    }
    // The card plays out what it holds, down to silence, so that closing it does not click.
    mixer.lock().set_master_volume(0);
    (0..7).try_for_each(|_| speaker.feed(WAIT_MS, &mut |frames| mixer.lock().mix(frames)))
}

impl Output for Card {
    fn check(&mut self) -> io::Result<()> {
        match self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            Some(Ok(Err(error))) => Err(io::Error::other(error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

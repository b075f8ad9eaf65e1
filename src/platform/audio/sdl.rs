//! SDL2's audio, which converts to whatever the desktop wants.

use std::io;

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use super::{Output, SharedMixer};
use crate::sound::RATE;

impl AudioCallback for SharedMixer {
    type Channel = i16;

    fn callback(&mut self, out: &mut [i16]) {
        self.0.with(|mixer| mixer.mix(out.as_chunks_mut().0));
    }
}

impl Output for AudioDevice<SharedMixer> {}

pub(super) fn open(mixer: SharedMixer) -> io::Result<AudioDevice<SharedMixer>> {
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    let spec = AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(512) };
    let audio = sdl2::init().and_then(|sdl| sdl.audio());
    let device = audio.and_then(|audio| audio.open_playback(None, &spec, |_| mixer));
    device
        .inspect(AudioDevice::resume)
        .map_err(|cause| io::Error::other(std::format!("SDL: {cause}")))
}

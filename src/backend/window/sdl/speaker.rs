//! SDL2's audio, which converts to whatever the desktop wants.

use std::boxed::Box;
use std::sync::Arc;

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::backend::Error;
use crate::backend::audio::{Playing, SharedMixer};
use crate::sound::RATE;

struct Source(Arc<SharedMixer>);

impl AudioCallback for Source {
    type Channel = i16;

    fn callback(&mut self, out: &mut [i16]) {
        self.0.mix(out.as_chunks_mut().0);
    }
}

impl Playing for AudioDevice<Source> {}

pub fn play(mixer: Arc<SharedMixer>) -> Result<Box<dyn Playing>, Error> {
    let spec = AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(512) };
    let audio = super::start().and_then(|sdl| sdl.audio());
    let device = audio.and_then(|audio| audio.open_playback(None, &spec, |_| Source(mixer)));
    let device = device.map_err(|text| Error::new("SDL: ").add(&text).clone())?;
    device.resume();
    Ok(Box::new(device))
}

//! Sound that is heard. Whatever goes wrong with it, the game goes on.

use std::boxed::Box;
use std::io;

use super::Running;
use super::knob::Knob;
use crate::game::{Buttons, Result};
use crate::platform::{Audio, Backend};

pub(super) struct Live {
    audio: Audio,
    knob: Knob,
}

impl Live {
    pub fn start(backend: Backend) -> Self {
        let (mut audio, knob) = (Audio::default(), Knob::load());
        audio.with_mixer(|mixer| mixer.set_master_volume(knob.volume()));
        warn("no sound", audio.start(backend));
        Self { audio, knob }
    }
}

fn warn(what: &str, result: io::Result<()>) {
    if let Err(error) = result {
        log::warn!("{what}: {error}");
    }
}

impl Running for Live {
    fn audio(&self) -> &Audio {
        &self.audio
    }

    fn end_tick(&mut self, held: Buttons, before: Buttons) -> Result<()> {
        warn("no sound", self.audio.check());
        if self.knob.turn(held, before) {
            self.audio.with_mixer(|mixer| mixer.set_master_volume(self.knob.volume()));
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        warn("no sound", self.audio.check());
        warn("the volume is not saved", self.knob.save());
        Ok(())
    }
}

//! A game's sound. It starts at the first [`Tick::sound`], and the loop reaches it only through a
//! trait object, so a game that never makes that call links none of it.

mod headless;
mod knob;
mod live;

use core::fmt;
use std::boxed::Box;

use super::{Buttons, Result, Tick};
use crate::platform::{Audio, Backend};
use crate::sound::{Effect, Handle, Interpolation, Music};

trait Running {
    fn audio(&self) -> &Audio;
    fn end_tick(&mut self, held: Buttons, before: Buttons) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;
}

pub(super) struct Slot {
    /// The screen's, or `None` on a platform of the game's own.
    pub backend: Option<Backend>,
    rate: u16,
    running: Option<Box<dyn Running>>,
}

impl Slot {
    pub fn new(rate: u16) -> Self {
        Self { backend: None, rate, running: None }
    }

    pub fn end_tick(&mut self, held: Buttons, before: Buttons) -> Result<()> {
        self.running.as_mut().map_or(Ok(()), |running| running.end_tick(held, before))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.running.take().map_or(Ok(()), Running::finish)
    }
}

impl fmt::Debug for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Sound")
    }
}

impl Tick<'_> {
    /// The game's effects and music: `tick.sound().play(COIN)`.
    ///
    /// The first call starts the sound card, which can take most of a second, in the background,
    /// and allocates. [`Config::with_sound`](super::Config::with_sound) does that at the start.
    pub fn sound(&mut self) -> Sounds<'_> {
        let (Slot { backend, rate, running }, tick) = (&mut self.sound, self.number);
        let running = running.get_or_insert_with(|| {
            let wav = backend.and_then(|_| std::env::var_os("POCKETBLIT_WAV"));
            match (*backend, wav.filter(|path| !path.is_empty())) {
                (Some(backend @ (Backend::Sdl | Backend::Drm | Backend::Fbdev)), None) => {
                    Box::new(live::Live::start(backend))
                }
                (_, wav) => Box::new(headless::Headless::start(wav, *rate, tick)),
            }
        });
        Sounds(running.audio())
    }
}

/// What [`Tick::sound`] returns: the commands of a [`Mixer`](crate::sound::Mixer).
///
/// It cannot be asked what is playing, since that differs from run to run, and a replay must not.
#[derive(Clone, Copy)]
pub struct Sounds<'a>(&'a Audio);

macro_rules! commands {
    ($($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        impl Sounds<'_> {$(
            #[doc = concat!("See [`Mixer::", stringify!($name), "`](crate::sound::Mixer::", stringify!($name), ").")]
            pub fn $name(self, $($argument: $kind),*) $(-> $result)? {
                self.0.with_mixer(|mixer| mixer.$name($($argument),*))
            }
        )*}
    };
}

commands! {
    play(effect: impl Into<Effect<'static>>) -> Handle;
    stop(handle: Handle);
    stop_effects();
    set_volume(handle: Handle, volume: u8);
    set_pan(handle: Handle, pan: i8);
    set_pitch(handle: Handle, cents: i16);
    play_music(music: Music<'static>);
    fade_to_music(music: Music<'static>, milliseconds: u16);
    stop_music();
    fade_out_music(milliseconds: u16);
    pause_music();
    resume_music();
    set_effects_volume(volume: u8);
    set_music_volume(volume: u8);
    set_interpolation(interpolation: Interpolation);
}

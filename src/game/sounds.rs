//! A game's side of its sound.

use super::Tick;
use crate::backend::audio::SharedMixer;
use crate::sound::{Effect, Handle, Interpolation, Music};

impl Tick<'_> {
    /// The game's effects and music: `tick.sound().play(COIN)`.
    ///
    /// The first call starts the sound card, which can take most of a second, in the background,
    /// and allocates. [`Config::with_sound`](super::Config::with_sound) does that at the start.
    pub fn sound(&mut self) -> Sounds<'_> {
        Sounds(self.runtime.mixer(self.speaker))
    }
}

/// What [`Tick::sound`] returns: the commands of a [`Mixer`](crate::sound::Mixer).
///
/// It cannot be asked what is playing, since that differs from run to run, and a replay must not.
#[derive(Clone, Copy)]
pub struct Sounds<'a>(&'a SharedMixer);

macro_rules! commands {
    ($($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        impl Sounds<'_> {$(
            #[doc = concat!("See [`Mixer::", stringify!($name), "`](crate::sound::Mixer::", stringify!($name), ").")]
            pub fn $name(self, $($argument: $kind),*) $(-> $result)? {
                self.0.with(|mixer| mixer.$name($($argument),*))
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

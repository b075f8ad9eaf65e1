//! One game, built with and without `AUDIBLE` set, so that the check `sound` can weigh its sound.

use std::hint::black_box;

use pocketblit::Palette;
use pocketblit::game::{self, Config, Game, Tick};
use pocketblit::sound::{Interpolation, Music, Sound};

struct Probe(Palette);

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if const { option_env!("AUDIBLE").is_none() } {
            return;
        }
        // Two slices, since the compiler can tell that no one file is both.
        let (effect, music, number) = black_box((&[][..], &[][..], 0));
        let (Ok(effect), Ok(music)) = (Sound::new(effect), Music::new(music)) else { return };
        let sound = tick.sound();
        let handle = sound.play(effect);
        sound.set_volume(handle, number);
        sound.set_pan(handle, number as i8);
        sound.set_pitch(handle, number.into());
        sound.stop(handle);
        sound.fade_to_music(music, number.into());
        sound.pause_music();
        sound.set_music_volume(number);
        sound.set_interpolation(black_box(Interpolation::Cubic));
    }

    fn palette(&self) -> &Palette {
        &self.0
    }
}

fn main() -> std::process::ExitCode {
    game::run(Config::new("sound_probe"), |_| Ok(Probe(Palette::default())))
}

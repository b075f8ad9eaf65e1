//! A `.sound` file, played as its last bytes say.

use pocketblit::sound::{Interpolation, Mixer, Sound};

pub fn check(data: &[u8]) {
    let (Ok(sound), &[.., low, high, pan, volume]) = (Sound::new(data), data) else { return };
    let effect =
        sound.effect().pitch(i16::from_le_bytes([low, high])).pan(pan as i8).volume(volume);
    let (mut mixer, mut frames) = (Mixer::new(), [[0; 2]; 300]);
    for interpolation in [Interpolation::Linear, Interpolation::Cubic] {
        mixer.set_interpolation(interpolation);
        mixer.play(effect);
        mixer.play(effect.looping());
        mixer.mix(&mut frames);
    }
    mixer.stop_effects();
    mixer.mix(&mut frames);
    assert_eq!(frames[299], [0; 2]);
}

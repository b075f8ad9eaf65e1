//! An effect's silent end is not stored.

use pocketblit::convert::load_sound;
use pocketblit::sound::{Interpolation, Mixer, RATE, Sound};

use super::converted;
use super::recordings::wav;
use crate::common::real_files;
use crate::files::{mixed, sine, sound_file};

/// 500 frames of silence, 1,000 of a tone, and 8,500 of `tail`.
fn beep(level: f64, tail: f64) -> Vec<f64> {
    let tone = |frames, level| sine(441.0, RATE, frames).map(move |value| value * level);
    tone(500, 0.0).chain(tone(1000, level)).chain(tone(8500, tail)).collect()
}

fn effect(values: &[f64]) -> Vec<u8> {
    converted("beep.wav", &wav(RATE, 16, &[1.0], values.iter().copied())).unwrap().bytes
}

#[test]
fn the_voice_is_free_once_the_sound_is_over() {
    let bytes = effect(&beep(0.5, 0.0001));
    assert!((3000..3100).contains(&bytes.len()), "{}", bytes.len());
    let (sound, mut mixer) = (Sound::new(&bytes).unwrap(), Mixer::new());
    assert_eq!((sound.frames(), sound.loop_end()), (10_000, 10_000));
    let handle = mixer.play(sound);
    mixed(&mut mixer, 1490);
    assert!(mixer.is_playing(handle));
    mixed(&mut mixer, 20);
    assert!(!mixer.is_playing(handle));
}

#[test]
fn it_plays_and_loops_as_the_whole_recording_does() {
    let values = beep(0.5, 0.0);
    let whole =
        sound_file(values.iter().map(|value| ((value * 2f64.powi(31)) as i32 >> 16) as i16));
    let short = effect(&values);
    for (cents, interpolation) in [(0, Interpolation::Linear), (-700, Interpolation::Cubic)] {
        for loops in [false, true] {
            let [whole, short] = [&whole, &short].map(|bytes| {
                let (effect, mut mixer) =
                    (Sound::new(bytes).unwrap().effect().pitch(cents), Mixer::new());
                mixer.set_interpolation(interpolation);
                mixer.play(if loops { effect.looping() } else { effect });
                mixed(&mut mixer, 35_000)
            });
            assert_eq!(short[20_000..].iter().any(|frame| frame[0] > 1000), loops);
            assert!(whole == short, "{cents} cents, looping: {loops}");
        }
    }
}

#[test]
fn a_faint_end_is_kept_and_so_is_a_faint_sound() {
    assert!(effect(&beep(0.5, 0.002)).len() > 19_900);
    assert!(effect(&beep(0.002, 0.0002)).len() > 19_900);
    let nothing = effect(&beep(0.0, 0.0));
    assert!(nothing.len() < 40 && Sound::new(&nothing).unwrap().frames() == 10_000);
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn an_adventures_seven_effects_are_small() {
    let files = real_files("rpg/sfx", "ogg", 7);
    let bytes: usize = files.iter().map(|path| load_sound(path, None).unwrap().bytes.len()).sum();
    assert!(bytes <= 200_000, "{bytes}");
}

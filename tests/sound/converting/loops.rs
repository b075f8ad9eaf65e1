//! A recording's loop joins, and is where its file says.

use std::f64::consts::TAU;

use pocketblit::convert::SoundForm;
use pocketblit::sound::{Frame, Mixer, Music, RATE, Sound, SoundError};

use super::recordings::wav;
use super::{assert_refused, chunk, converted, converted_to};
use crate::files::{hertz, mixed, played, sine};

const FORMS: [SoundForm; 2] = [SoundForm::Effect, SoundForm::Music];

fn looped(bytes: &[u8], frames: usize) -> Vec<Frame> {
    let Ok(sound) = Sound::new(bytes) else { return played(bytes, frames) };
    let mut mixer = Mixer::new();
    mixer.play(sound.effect().looping());
    mixed(&mut mixer, frames)
}

/// The largest second difference, once the first ramp is over.
fn sharpest_bend(frames: &[Frame]) -> i32 {
    let side = |frames: &[Frame], at: usize| {
        (i32::from(frames[0][at]) - 2 * i32::from(frames[1][at]) + i32::from(frames[2][at])).abs()
    };
    frames[200..].windows(3).map(|three| side(three, 0).max(side(three, 1))).max().unwrap()
}

fn sampler(direction: u32, first: u32, last: u32) -> Vec<u8> {
    let words = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, direction, first, last, 0, 0];
    chunk(b"smpl", &words.map(u32::to_le_bytes).concat())
}

fn cycles(count: u32, frames: usize, phase: f64) -> impl Iterator<Item = f64> {
    (0..frames).map(move |at| (phase + TAU * f64::from(count) * at as f64 / frames as f64).cos())
}

#[test]
fn a_loop_of_any_rate_length_and_phase_has_no_click() {
    let mut random = fastrand::Rng::with_seed(6);
    for rate in [8000, 11025, 22050, 22050, 44100, 48000] {
        let frames = rate as usize / 10 + random.usize(..64);
        let source = wav(rate, 16, &[0.5, 0.3], cycles(20, frames, TAU * random.f64()));
        for form in FORMS {
            let file = converted_to(Some(form), "loop.wav", &source).unwrap();
            // The tone itself bends by 53.
            let bend = sharpest_bend(&looped(&file.bytes, 7000));
            assert!(bend < 200, "{rate} Hz as {form:?}: {bend}");
        }
    }
}

#[test]
fn an_effects_attack_does_not_leak_into_its_end() {
    let knock = cycles(9, 400, 0.0).chain([0.0; 2000]);
    let file = converted("knock.wav", &wav(44100, 16, &[0.9], knock)).unwrap();
    assert!(played(&file.bytes, 1300)[400..].iter().all(|&frame| frame == [0; 2]));
}

#[test]
fn an_introduction_plays_once_and_what_follows_the_loop_only_at_the_end() {
    for rate in [11025, 22050, 44100] {
        let part = rate as usize / 10 + 3;
        let parts = [20, 30, 40].into_iter().flat_map(|count| cycles(count, part, 0.0));
        let source = [wav(rate, 16, &[0.5], parts), sampler(0, part as u32, 2 * part as u32 - 1)];
        let pitch = |out: &[Frame]| (hertz(out) * part as f64 / f64::from(rate)).round();
        for form in FORMS {
            let bytes = converted_to(Some(form), "a.wav", &source.concat()).unwrap().bytes;
            let out = looped(&bytes, 12_000);
            assert_eq!([pitch(&out[200..2200]), pitch(&out[2300..])], [20.0, 30.0]);
            assert!(sharpest_bend(&out) < 500, "{rate} Hz as {form:?}: {}", sharpest_bend(&out));

            let mut mixer = Mixer::new();
            match Music::new(&bytes) {
                Ok(music) => mixer.play_music(music.once()),
                Err(_) => _ = mixer.play(Sound::new(&bytes).unwrap()),
            }
            let once = mixed(&mut mixer, 7000);
            assert_eq!((pitch(&once[4500..6600]), once[6800]), (40.0, [0; 2]));
        }
    }
}

#[test]
fn loop_points_are_read_from_tags() {
    let ogg = include_bytes!("files/intro.ogg");
    for form in FORMS {
        let out = looped(&converted_to(Some(form), "a.ogg", ogg).unwrap().bytes, 24_255);
        assert!((hertz(&out[19_845..]) - 882.0).abs() < 1.0);
    }
    // Its tags are `loop_start=0.25` and `LoopEnd=3000`, at 8,000 Hz.
    let bytes = converted("a.flac", include_bytes!("files/tone.flac")).unwrap().bytes;
    let sound = Sound::new(&bytes).unwrap();
    assert_eq!([sound.loop_start(), sound.loop_end(), sound.frames()], [5513, 8269, 11025]);
}

#[test]
fn a_loop_that_cannot_be_kept_is_refused() {
    let with = |sampler| [wav(RATE, 16, &[0.5], sine(440.0, RATE, 500)), sampler].concat();
    assert_refused("a.wav", &with(sampler(0, 100, 900)), "to 901, is not within its 500 frames");
    assert_refused("a.wav", &with(sampler(1, 100, 200)), "both ways");
    for (last, end) in [(499, 500), (500, 500), (300, 301)] {
        let bytes = converted("a.wav", &with(sampler(0, 100, last))).unwrap().bytes;
        assert_eq!(Sound::new(&bytes).unwrap().loop_end(), end);
    }
}

#[test]
fn damaged_loop_points_are_refused_on_the_device() {
    let source = [wav(RATE, 16, &[0.5], sine(440.0, RATE, 200)), sampler(0, 50, 99)].concat();
    let check = |form, bytes: &[u8]| match form {
        SoundForm::Effect => Sound::new(bytes).err(),
        _ => Music::new(bytes).err(),
    };
    for (form, end_offset) in FORMS.into_iter().zip([12, 20]) {
        let mut bytes = converted_to(Some(form), "a.wav", &source).unwrap().bytes;
        assert!((0..bytes.len()).all(|length| check(form, &bytes[..length]).is_some()));
        for (end, error) in
            [(50, Some(SoundError::Header)), (201, Some(SoundError::Header)), (51, None)]
        {
            bytes[end_offset] = end;
            assert_eq!(check(form, &bytes), error);
        }
        let out = looped(&bytes, 999);
        assert!(out[300..].iter().all(|&frame| frame == out[998] && frame != [0; 2]));
    }
}

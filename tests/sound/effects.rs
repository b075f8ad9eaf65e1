use pocketblit::sound::{Interpolation, Mixer, RATE, Sound, SoundError};

use crate::files::{hertz, largest_jump, mixed, sine, sound_file};

fn level(value: i16, frames: usize) -> Vec<u8> {
    sound_file(std::iter::repeat_n(value, frames))
}

fn settled(mixer: &mut Mixer<'_>) -> [i16; 2] {
    mixed(mixer, 200)[199]
}

#[test]
fn an_effect_plays_its_frames_from_any_address() {
    let frames = (0..1000).map(|i| (i * 997 % 8000 * 4 - 16000) as i16);
    for skip in 0..4 {
        let bytes = [vec![0; skip], sound_file(frames.clone())].concat();
        let mut mixer = Mixer::new();
        let handle = mixer.play(Sound::new(&bytes[skip..]).unwrap());
        let out = mixed(&mut mixer, 1100);
        assert!(frames.clone().zip(&out).take(999).skip(32).all(|(a, b)| [a; 2] == *b));
        assert_eq!(out[1032..], [[0; 2]; 68]);
        assert!(!mixer.is_playing(handle));
    }
}

#[test]
fn volumes_multiply_and_pan_lowers_the_far_side() {
    let bytes = level(16000, 10);
    let mut mixer = Mixer::new();
    let handle = mixer.play(Sound::new(&bytes).unwrap().effect().looping().pan(-127));
    assert_eq!(settled(&mut mixer), [16000, 0]);
    mixer.set_pan(handle, 127);
    mixer.set_volume(handle, 51);
    mixer.set_music_volume(0);
    assert_eq!(settled(&mut mixer), [0, 3199]);
    mixer.set_effects_volume(128);
    mixer.set_master_volume(128);
    assert_eq!(settled(&mut mixer), [0, 804]);
}

#[test]
fn pitch_is_in_cents() {
    let bytes = sound_file(sine(441.0, RATE, 500).map(|value| (value * 9000.0) as i16));
    let mut mixer = Mixer::new();
    let handle = mixer.play(Sound::new(&bytes).unwrap().effect().looping().pitch(1200));
    assert!((hertz(&mixed(&mut mixer, 9000)) - 882.0).abs() < 0.5);
    mixer.set_pitch(handle, -700);
    assert!((hertz(&mixed(&mut mixer, 9000)) - 294.33).abs() < 0.2);
}

#[test]
fn loud_effects_saturate() {
    for value in [i16::MAX, i16::MIN] {
        let (bytes, mut mixer) = (level(value, 5000), Mixer::new());
        for _ in 0..100 {
            mixer.play(Sound::new(&bytes).unwrap());
            assert!(mixed(&mut mixer, 9).iter().all(|frame| frame[0].signum() == value.signum()));
        }
        assert_eq!(settled(&mut mixer), [value; 2]);
    }
}

#[test]
fn the_least_important_effect_gives_way() {
    let (bytes, mut mixer) = (level(100, 10), Mixer::new());
    let effect = Sound::new(&bytes).unwrap().effect().looping();
    let first = [9, 5, 9, 5, 9, 9, 9, 9].map(|priority| mixer.play(effect.priority(priority)));
    let (lesser, equal) = (mixer.play(effect.priority(4)), mixer.play(effect.priority(5)));
    assert!(!mixer.is_playing(lesser) && mixer.is_playing(equal));
    let playing = first.map(|handle| mixer.is_playing(handle));
    assert_eq!(playing, [true, false, true, true, true, true, true, true]);
    mixer.stop(first[1]);
    mixer.set_volume(lesser, 0);
    assert_eq!(settled(&mut mixer), [800; 2]);
}

#[test]
fn nothing_clicks() {
    let (bytes, mut mixer) = (level(3200, 2000), Mixer::new());
    let sound = Sound::new(&bytes).unwrap();
    let handle = mixer.play(sound);
    let mut out = mixed(&mut mixer, 300);
    mixer.set_volume(handle, 10);
    out.extend(mixed(&mut mixer, 50));
    mixer.set_volume(handle, 255);
    mixer.set_pan(handle, 127);
    out.extend(mixed(&mut mixer, 300));
    mixer.stop(handle);
    // The later ones take voices from the earlier, and then all run to their ends.
    for _ in 0..20 {
        out.extend(mixed(&mut mixer, 150));
        mixer.play(sound);
    }
    out.extend(mixed(&mut mixer, 2100));
    assert_eq!((largest_jump(&out), out[out.len() - 1]), (100, [0; 2]));
}

#[test]
fn mixing_does_not_allocate_or_depend_on_how_frames_are_split() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..60 {
        let bytes =
            sound_file((0..random.usize(1..400)).map(|_| random.i16(..)).collect::<Vec<_>>());
        let effect = Sound::new(&bytes).unwrap().effect().pitch(random.i16(..) >> (round % 5));
        let mut outs = [[[0; 2]; 700]; 2];
        let allocations = allocation_counter::measure(|| {
            for (out, span) in outs.iter_mut().zip([700, random.usize(1..90)]) {
                let mut mixer = Mixer::new();
                if round % 3 == 0 {
                    mixer.set_interpolation(Interpolation::Cubic);
                }
                mixer.play(effect.pan(-128));
                mixer.play(effect.looping());
                out.chunks_mut(span).for_each(|span| mixer.mix(span));
            }
        });
        assert_eq!((outs[0], allocations.count_total), (outs[1], 0));
    }
}

#[test]
fn a_damaged_effect_is_refused() {
    let bytes = level(1, 9);
    assert!((0..bytes.len()).all(|length| Sound::new(&bytes[..length]).is_err()));
    assert_eq!(Sound::new(&[&bytes[..], &[0]].concat()).err(), Some(SoundError::Header));
    assert_eq!(Sound::new(b"PBSN\x04\0\0\0").err(), Some(SoundError::Version));
    assert_eq!(Sound::new(b"RIFF....WAVE").err(), Some(SoundError::NotSound));
}

/// All but the tone, in dB below it, when a sine of `hertz` is played seven semitones down.
fn noise(hertz: f64, interpolation: Interpolation) -> f64 {
    let bytes = sound_file(sine(hertz, RATE, 4000).map(|value| (value * 32000.0).round() as i16));
    let mut mixer = Mixer::new();
    mixer.set_interpolation(interpolation);
    mixer.play(Sound::new(&bytes).unwrap().effect().pitch(-700));
    let out = mixed(&mut mixer, 5000);
    let against = |step: u16| {
        let turn = std::f64::consts::TAU * hertz / f64::from(RATE) * f64::from(step) / 65536.0;
        let pairs = || (100..5000).map(|at| (f64::from(out[at][0]), (turn * at as f64).sin()));
        let power: f64 = pairs().map(|(_, tone)| tone * tone).sum();
        let height = pairs().map(|(value, tone)| value * tone).sum::<f64>() / power;
        let rest: f64 = pairs().map(|(value, tone)| (value - height * tone).powi(2)).sum();
        10.0 * (height * height * power / rest).log10()
    };
    // The tone's pitch is rounded, to one of these steps of 16.16.
    (43_740..43_760).map(against).fold(0.0, f64::max)
}

/// The manual quotes these.
#[test]
fn noise_on_a_sine_wave() {
    let each =
        |interpolation| [440.0, 1000.0, 4000.0].map(|hertz| noise(hertz, interpolation).floor());
    assert_eq!(
        [each(Interpolation::Linear), each(Interpolation::Cubic)],
        [[64.0, 50.0, 25.0], [77.0, 70.0, 33.0]]
    );
}

use pocketblit::convert::{SoundForm, load_sound};
use pocketblit::sound::{Music, RATE, Sound};

use super::converted;
use crate::common::{corpus, real_file};
use crate::files::{damaged, hertz, played, sine};

/// A WAV file of integers, in which channel `n` has `values` times `gains[n]`.
pub fn wav(rate: u32, bits: u32, gains: &[f64], values: impl Iterator<Item = f64>) -> Vec<u8> {
    let (channels, width) = (gains.len() as u32, bits / 8);
    let mut data = Vec::new();
    for value in values.flat_map(|value| gains.iter().map(move |gain| gain * value)) {
        let word = (value * 2f64.powi(31)) as i32 ^ if bits == 8 { i32::MIN } else { 0 };
        data.extend(&word.to_le_bytes()[4 - width as usize..]);
    }
    let (length, frame) = (data.len() as u32, channels * width);
    let format =
        [16, 1 | channels << 16, rate, rate * frame, frame | bits << 16].map(u32::to_le_bytes);
    let [whole, length] = [36 + length, length].map(u32::to_le_bytes);
    [b"RIFF", &whole[..], b"WAVEfmt ", &format.concat(), b"data", &length, &data].concat()
}

#[test]
fn any_rate_depth_and_channel_count_gives_the_same_effect() {
    let kinds = [(22050, 16, 1), (8000, 8, 1), (44100, 24, 2), (48000, 16, 6), (96000, 32, 2)];
    for (rate, bits, channels) in kinds {
        let bytes = wav(rate, bits, &vec![0.5; channels], sine(440.0, rate, rate as usize / 5));
        let file = converted("tone.WAV", &bytes).unwrap();
        assert_eq!(Sound::new(&file.bytes).unwrap().frames(), RATE / 5, "{rate}");
        assert_eq!(file.warnings.len(), usize::from(channels > 2));
        let out = played(&file.bytes, 4200);
        let peak = out.iter().skip(200).map(|frame| frame[0]).max().unwrap();
        assert!(
            (hertz(&out[200..]) - 440.0).abs() < 0.2 && peak.abs_diff(16384) < 300,
            "{rate}: {peak}"
        );
    }
}

#[test]
fn what_is_too_high_for_the_mixer_is_removed_and_not_folded_down() {
    let file = converted("high.wav", &wav(44100, 16, &[0.9], sine(15000.0, 44100, 8000))).unwrap();
    assert!(played(&file.bytes, 3500)[500..].iter().all(|frame| frame[0].abs() < 16));
}

#[test]
fn a_long_recording_becomes_a_stream_in_stereo() {
    let frames = 10 * RATE as usize + 1;
    let tone = sine(440.0, RATE, frames).zip(sine(2900.0, RATE, frames)).map(|(a, b)| a + b / 4.0);
    let file = converted("long.wav", &wav(RATE, 16, &[0.5, -0.25], tone.clone())).unwrap();
    let music = Music::new(&file.bytes).unwrap();
    assert!(
        music.is_recording()
            && music.frames() as usize == frames
            && file.bytes.len() < frames * 11 / 10
    );
    let out = played(&file.bytes, 9000);
    for (side, height) in [16384.0, -8192.0].into_iter().enumerate() {
        let miss =
            |(frame, value): (&[i16; 2], f64)| (f64::from(frame[side]) / height - value).powi(2);
        let noise = out.iter().zip(tone.clone()).skip(99).map(miss).sum::<f64>() / 8901.0;
        assert!(10.0 * (0.53 / noise).log10() > 36.0, "{noise}");
    }
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn ogg_and_flac_of_one_effect_agree() {
    let [ogg, flac] = ["sound/target.ogg", "sound/target.flac"].map(real_file);
    let [ogg, flac] =
        [ogg, flac].map(|path| load_sound(path, Some(SoundForm::Effect)).unwrap().bytes);
    assert_eq!(Sound::new(&ogg).unwrap().frames(), Sound::new(&flac).unwrap().frames());
    let [ogg, flac] = [ogg, flac].map(|bytes| played(&bytes, 44100));
    let power = |value: &dyn Fn(usize) -> i16| {
        (0..44100).map(|at| f64::from(value(at)).powi(2)).sum::<f64>()
    };
    assert!(power(&|at| ogg[at][0] - flac[at][0]) < power(&|at| flac[at][0]) / 20.0);
}

#[test]
fn damaged_recordings_are_refused_or_play() {
    let rounds = std::env::var("POCKETBLIT_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let own = wav(11025, 16, &[0.5, 0.5], sine(440.0, 11025, 2000));
    assert!(
        converted("empty.ogg", &[]).unwrap_err().to_string().contains("empty.ogg: it is not WAV")
    );
    let real = ["sound/target.ogg", "sound/target.flac"].into_iter().filter_map(corpus);
    let mut random = fastrand::Rng::with_seed(5);
    for bytes in real.map(|path| std::fs::read(path).unwrap()).chain([own]) {
        for _ in 0..rounds {
            match converted("damaged.wav", &damaged(&bytes, &mut random)) {
                Ok(file) => _ = played(&file.bytes, 2000),
                Err(error) => assert!(error.to_string().contains("damaged.wav: ")),
            }
        }
    }
}

#[test]
#[ignore = "needs flac, oggenc and lame"]
fn four_formats_give_the_same_length_and_pitch() {
    let folder = tempfile::tempdir().unwrap();
    let source = wav(44100, 16, &[0.5, 0.5], sine(440.0, 44100, 31_000));
    std::fs::write(folder.path().join("a.wav"), source).unwrap();
    let mut encoders = std::process::Command::new("sh");
    encoders.args([
        "-c",
        "flac -s a.wav && oggenc -Q a.wav && lame --quiet --add-id3v2 --tt A a.wav a.mp3",
    ]);
    assert!(encoders.current_dir(folder.path()).status().unwrap().success());
    for name in ["a.wav", "a.flac", "a.ogg", "a.mp3"] {
        let file = load_sound(folder.path().join(name), None).unwrap();
        assert_eq!(
            (Sound::new(&file.bytes).unwrap().frames(), file.warnings),
            (15_500, vec![]),
            "{name}"
        );
        assert!((hertz(&played(&file.bytes, 15_000)[200..]) - 440.0).abs() < 0.1, "{name}");
    }
}

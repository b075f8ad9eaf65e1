#[path = "../../../examples/demo-sound/protracker.rs"]
mod protracker;

use pocketblit::sound::{Mixer, Music, RATE};
use protracker::{Cell, Pattern, Sample};

use super::modules::{INSTRUMENTS, ROW, it, s3m, xm};
use super::{assert_refused, converted};
use crate::common::{corpus, real_file};
use crate::files::{damaged, hertz, largest_jump, mixed, played, sine};

const TONE: f64 = protracker::RATE / 32.0;
const SONGS: [&str; 7] = [
    "area1-game.mod",
    "tecnoballz.mod",
    "mecanum-overdrive.xm",
    "spectrum.xm",
    "gd-giirm.s3m",
    "gd-ite.it",
    "pingus-4.it",
];

/// One pattern, played `passes` times, with these rows, channels, keys and effects. Its sample is a sine.
fn module(passes: usize, cells: &[(usize, usize, Option<u8>, u16)]) -> Vec<u8> {
    let mut pattern: Pattern = [Default::default(); 64];
    for &(row, channel, key, effect) in cells {
        pattern[row][channel] = Cell { key, sample: key.is_some().into(), effect };
    }
    let sample = Sample { frames: sine(1.0, 32, 32).collect(), volume: 64, loops: true };
    protracker::write(&[sample], &vec![0; passes], &[pattern])
}

fn song(passes: usize, cells: &[(usize, usize, Option<u8>, u16)]) -> Vec<u8> {
    converted("song.MOD", &module(passes, cells)).unwrap().bytes
}

#[test]
fn keys_slides_and_volumes_are_heard() {
    let cells = [
        (0, 0, Some(12), 0),
        (2, 0, Some(24), 0xC20),
        (4, 0, Some(12), 0x3FF),
        (6, 0, None, 0x208),
        (9, 0, None, 0xEC0),
    ];
    let out = played(&song(1, &cells), 10 * ROW);
    let rows: Vec<_> = out.chunks(ROW).collect();
    for (row, expected) in [(1, TONE), (3, 2.0 * TONE), (5, TONE), (7, TONE * 428.0 / 468.0)] {
        assert!((hertz(rows[row]) / expected - 1.0).abs() < 0.002, "row {row}");
    }
    let peak =
        |row: usize, side: usize| rows[row][99..].iter().map(|frame| frame[side]).max().unwrap();
    assert!(peak(1, 0).abs_diff(2 * peak(3, 0)) < 99 && peak(1, 0).abs_diff(3 * peak(1, 1)) < 99);
    assert!(peak(1, 0) > 16000 && peak(9, 0) == 0);
    // At its loudest and highest the tone moves by 2,420 a frame, and a ramp adds its step.
    assert!(largest_jump(&out) < 2420 + 16384 / 32);
}

#[test]
fn a_song_loops_where_it_jumps_to_and_notes_ring_across() {
    let bytes = song(3, &[(1, 0, Some(12), 0), (3, 1, None, 0xB01)]);
    let music = Music::new(&bytes).unwrap();
    assert_eq!([music.loop_start(), music.frames()], [4, 8].map(|rows| rows * ROW as u32));
    let out = played(&bytes, 16 * ROW);
    assert!(
        out[8 * ROW..12 * ROW] == out[12 * ROW..]
            && (hertz(&out[8 * ROW..9 * ROW]) - TONE).abs() < 1.0
    );

    let mut mixer = Mixer::new();
    mixer.play_music(music.once());
    assert!(mixed(&mut mixer, 9 * ROW)[8 * ROW + 128..].iter().all(|&frame| frame == [0; 2]));
    assert!(!mixer.has_music());
}

#[test]
fn loops_delays_breaks_and_speeds_set_the_length() {
    let cells = [
        (1, 0, Some(12), 0xE60),
        (2, 0, None, 0xE62),
        (3, 1, None, 0xEE1),
        (4, 1, None, 0xF03),
        (5, 2, None, 0xD00),
    ];
    assert_eq!(Music::new(&song(1, &cells)).unwrap().frames() as usize, (1 + 6 + 2 + 1) * ROW);
}

#[test]
fn a_song_of_over_twenty_minutes_is_refused_and_losses_are_named() {
    let cells = [(0, 0, Some(12), 0xF1F), (62, 0, None, 0xE6F), (63, 1, None, 0xE6F)];
    assert_refused("long.mod", &module(1, &cells), "neither ends nor loops in 20 minutes");
    let file = converted("a.mod", &module(1, &[(0, 0, Some(12), 0xEF4)])).unwrap();
    assert!(file.warnings[0].ends_with("a.mod: not reproduced: inverted loops (EFx)"));
}

#[test]
fn a_tempo_that_would_make_a_mod_crawl_is_a_long_row() {
    let cells = [(0, 0, Some(12), 0), (1, 0, None, 0xF20), (2, 0, None, 0xF06)];
    let ticks =
        |passes| Music::new(&song(passes, &cells)).unwrap().frames() as usize / passes / 441;
    assert!(ticks(1) > 3 * 384);
    assert_eq!(ticks(20), 63 * 6 + 32);
}

#[test]
fn protracker_changes_sample_only_at_the_end_of_a_loop() {
    let mut pattern: Pattern = [Default::default(); 64];
    pattern[0][0] = Cell { key: Some(12), sample: 1, effect: 0 };
    pattern[1][0].sample = 2;
    // The first lasts for two rows.
    let sample =
        |cycle| Sample { frames: sine(1.0, cycle, 1984).collect(), volume: 64, loops: true };
    let file = converted("a.mod", &protracker::write(&[32, 16].map(sample), &[0], &[pattern]));
    let out = played(&file.unwrap().bytes, 3 * ROW);
    let octaves: Vec<_> = out.chunks(ROW).map(|row| (hertz(&row[99..]) / TONE).round()).collect();
    assert_eq!(octaves, [1.0, 1.0, 2.0]);
}

#[test]
fn every_signature_gives_its_number_of_channels() {
    let four = module(1, &[]);
    let signatures = [
        ("1CHN", 1),
        ("3CHN", 3),
        ("4CHN", 4),
        ("FLT4", 4),
        ("OKTA", 8),
        ("TDZ2", 2),
        ("12CH", 12),
    ];
    for (signature, channels) in signatures {
        let mut pattern = vec![0; 64 * 4 * channels];
        // The last channel plays period 428 on the first row, and breaks on the sixteenth.
        pattern[4 * channels - 4..][..3].copy_from_slice(&[1, 172, 16]);
        pattern[16 * 4 * channels - 2] = 0xD;
        let file = [&four[..1080], signature.as_bytes(), &pattern, &four[1084 + 1024..]].concat();
        let bytes = converted("a.mod", &file).unwrap().bytes;
        assert_eq!(Music::new(&bytes).unwrap().frames(), RATE * 192 / 100, "{signature}");
        assert!((hertz(&played(&bytes, ROW)) - TONE).abs() < 1.0, "{signature}");
    }
    let soundtracker = [&four[..470], &four[950..1080], &four[1084..]].concat();
    assert_eq!(converted("a.mod", &soundtracker).unwrap().bytes, song(1, &[]));
    assert_refused("a.mod", "module example.org/game\n".repeat(99).as_bytes(), "it is not a MOD");
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn real_songs_convert_within_their_size() {
    for path in SONGS.iter().map(|name| real_file(&format!("sound/{name}"))) {
        let file = pocketblit::convert::load_sound(&path, None).unwrap();
        assert!(file.bytes.len() as u64 <= 2 * path.metadata().unwrap().len() + (256 << 10));
        assert!(
            !file.warnings.iter().any(|warning| warning.contains("to fit")),
            "{:?}",
            file.warnings
        );
        assert!(played(&file.bytes, 20_000).iter().any(|frame| frame[0] > 500), "{path:?}");
    }
}

/// `POCKETBLIT_ROUNDS` makes it longer.
#[test]
fn damaged_songs_are_refused_or_play() {
    let rounds = std::env::var("POCKETBLIT_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let real = SONGS[3..6].iter().filter_map(|name| corpus(&format!("sound/{name}")));
    let own = module(2, &[(0, 0, Some(12), 0x447), (3, 1, None, 0xD00)]);
    let pattern = "+0 i1 B00; +5 i2 v32 D01; cut";
    let own = [own, xm(pattern), s3m(pattern), it(INSTRUMENTS, pattern)];
    let mut random = fastrand::Rng::with_seed(4);
    for bytes in real.map(|path| std::fs::read(path).unwrap()).chain(own) {
        for _ in 0..rounds {
            match converted("damaged.xm", &damaged(&bytes, &mut random)) {
                Ok(file) => _ = played(&file.bytes, 2000),
                Err(error) => {
                    let message = error.to_string();
                    assert!(message.contains("damaged.xm: ") && !message.contains("its decoder"));
                }
            }
        }
    }
}

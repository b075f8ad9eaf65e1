#[path = "../fuzzed/music.rs"]
mod music;
#[path = "../fuzzed/sound.rs"]
mod sound;

use crate::files::{THEME, damaged, level_stream, sound_file};

#[test]
fn fuzzed_files_play() {
    crate::common::replay_fuzzed("music", music::check);
    crate::common::replay_fuzzed("sound", sound::check);
}

#[test]
fn damaged_files_are_refused_or_play_in_bounds() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let mut song = THEME.to_vec();
        // Its tables are at its end.
        (0..200).for_each(|_| song[THEME.len() - 1 - random.usize(..5000)] = random.u8(..));
        music::check(&song);
        music::check(&damaged(&level_stream(300), &mut random));
        sound::check(&damaged(&sound_file(0..9), &mut random));
    }
}

//! Music from a file that changes.

use pocketblit::sound::{Frame, Mixer, Music};

pub const THEME: &[u8] = include_bytes!("../../src/bin/pocketblit-demo/sound/files/theme.music");

fn played(music: Music<'_>) -> Vec<Frame> {
    let (mut mixer, mut frames) = (Mixer::new(), vec![[0; 2]; 4000]);
    mixer.play_music(music);
    mixer.mix(&mut frames);
    frames
}

#[test]
fn music_outlives_its_file_and_opening_it_again_takes_no_memory() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, THEME).unwrap();
    let music = Music::open(&file).unwrap();
    let again = allocation_counter::measure(|| _ = Music::open(&file).unwrap());
    assert_eq!(again.bytes_current, 0);

    std::fs::write(&file, &THEME[..99]).unwrap();
    let refused = allocation_counter::measure(|| assert!(Music::open(&file).is_err()));
    assert_eq!(refused.bytes_current, 0);
    assert!(played(music) == played(Music::new(THEME).unwrap()));
}

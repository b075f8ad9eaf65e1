use pocketblit::sound::{Mixer, Music, RATE, SoundError};

use crate::files::{THEME, largest_jump, level_stream, mixed, played};

const SECOND: usize = RATE as usize;

#[test]
fn a_stream_loops_or_ends_without_a_click() {
    let bytes = level_stream(1001);
    assert!(played(&bytes, 5000)[32..].iter().all(|&frame| frame == [3072; 2]));
    let mut mixer = Mixer::new();
    mixer.play_music(Music::new(&bytes).unwrap().once());
    let out = mixed(&mut mixer, 1300);
    assert_eq!((out[1000], out[1040], largest_jump(&out)), ([3072; 2], [0; 2], 96));
    assert!(!mixer.has_music());
}

#[test]
fn music_fades_changes_and_stops_without_a_click() {
    let (bytes, mut mixer) = (level_stream(999), Mixer::new());
    let music = Music::new(&bytes).unwrap();
    mixer.fade_to_music(music, 1000);
    let mut out = mixed(&mut mixer, SECOND + 300);
    assert!(out[SECOND / 2][0].abs_diff(1536) < 30 && out[SECOND + 299][0] == 3072);
    mixer.fade_to_music(music, 100);
    let change = mixed(&mut mixer, SECOND / 4);
    assert!(change[2000..2500].contains(&[0; 2]) && change[5000][0] == 3072);
    out.extend(change);
    type Step = fn(&mut Mixer<'_>);
    let steps: [(Step, i16); 6] = [
        (|mixer| mixer.set_effects_volume(0), 3072),
        (|mixer| mixer.set_music_volume(85), 1023),
        (|mixer| mixer.pause_music(), 0),
        (|mixer| mixer.set_music_volume(255), 0),
        (|mixer| mixer.resume_music(), 3072),
        (|mixer| mixer.stop_music(), 0),
    ];
    for (step, level) in steps {
        step(&mut mixer);
        out.extend(mixed(&mut mixer, 400));
        assert_eq!(out[out.len() - 1], [level; 2]);
    }
    assert!(largest_jump(&out) <= 25 && !mixer.has_music());
}

#[test]
fn a_paused_song_goes_on_from_where_it_was() {
    let mut mixer = Mixer::new();
    mixer.play_music(Music::new(THEME).unwrap());
    mixed(&mut mixer, 5000);
    mixer.pause_music();
    assert_eq!(mixed(&mut mixer, 3000)[128..], [[0; 2]; 2872]);
    mixer.resume_music();
    assert_eq!(mixed(&mut mixer, 2000)[200..], played(THEME, 7128)[5328..]);
}

#[test]
fn a_song_does_not_allocate_or_depend_on_how_frames_are_split() {
    let (mut out, mut mixer) = (vec![[0; 2]; SECOND], Mixer::new());
    let allocations = allocation_counter::measure(|| {
        mixer.play_music(Music::new(THEME).unwrap());
        out.chunks_mut(97).for_each(|piece| mixer.mix(piece));
    });
    assert!(allocations.count_total == 0 && out == played(THEME, SECOND));
    assert!(out.iter().any(|frame| frame[0] > 2000));
}

#[test]
fn damaged_music_is_refused() {
    for bytes in [THEME, &level_stream(100)] {
        assert!((0..bytes.len()).all(|length| Music::new(&bytes[..length]).is_err()));
        let changed = |at: usize, byte: u8| {
            Music::new(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat()).err()
        };
        assert_eq!(changed(0, b'X'), Some(SoundError::NotMusic));
        assert_eq!(changed(4, 3), Some(SoundError::Version));
        assert_eq!([changed(8, 3), changed(19, 9)], [Some(SoundError::Header); 2]);
    }
}

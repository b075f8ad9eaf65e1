//! A `.music` file, played through its changes.

use pocketblit::sound::{Interpolation, Mixer, Music};

pub fn check(data: &[u8]) {
    let Ok(music) = Music::new(data) else { return };
    assert!(music.loop_start() < music.frames());
    let (mut mixer, mut frames) = (Mixer::new(), [[0; 2]; 1500]);
    mixer.play_music(if data[12] & 1 == 0 { music } else { music.once() });
    mixer.mix(&mut frames);
    mixer.set_music_volume(data[13]);
    mixer.mix(&mut frames[..777]);
    mixer.set_interpolation(Interpolation::Cubic);
    mixer.mix(&mut frames[..300]);
    mixer.stop_music();
    mixer.mix(&mut frames[..400]);
    assert!(!mixer.has_music() && frames[399] == [0; 2]);
}

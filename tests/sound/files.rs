//! Small files made in memory, and ways to look at what the mixer makes of them.

use pocketblit::sound::{Frame, Mixer, Music, RATE, Sound};

pub fn sound_file(frames: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let mut frames: Vec<_> = frames.into_iter().collect();
    frames.extend([frames[0], frames[1 % frames.len()]]);
    let header = [*b"PBSN", 1u32.to_le_bytes(), (frames.len() as u32).to_le_bytes()];
    header.concat().into_iter().chain(frames.into_iter().flat_map(i16::to_le_bytes)).collect()
}

pub fn sine(hertz: f64, rate: u32, frames: usize) -> impl Iterator<Item = f64> + Clone {
    let step = std::f64::consts::TAU * hertz / f64::from(rate);
    (0..frames).map(move |frame| (frame as f64 * step).sin())
}

pub fn mixed(mixer: &mut Mixer<'_>, frames: usize) -> Vec<Frame> {
    let mut out = vec![[0; 2]; frames];
    mixer.mix(&mut out);
    out
}

/// The largest change from one frame to the next, from silence on.
pub fn largest_jump(frames: &[Frame]) -> u16 {
    let pairs = [[0; 2]].iter().chain(frames).zip(frames);
    pairs.map(|(a, b)| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]))).max().unwrap()
}

/// Of a plain wave, from where it rises through zero.
pub fn hertz(frames: &[Frame]) -> f64 {
    let rises = |&at: &usize| frames[at - 1][0] < 0 && frames[at][0] >= 0;
    let rises: Vec<_> = (1..frames.len()).filter(rises).collect();
    f64::from(RATE) * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0]) as f64
}

pub const THEME: &[u8] = include_bytes!("../../src/bin/pocketblit-demo/sound/files/theme.music");

/// A recording that holds one level: 3,072.
pub fn level_stream(frames: u32) -> Vec<u8> {
    let blocks = frames.div_ceil(32);
    let header = [u32::from_le_bytes(*b"PBMU"), 1, 1, frames, 0, blocks].map(u32::to_le_bytes);
    let block = [[20].as_slice(), &[0x33; 16]].concat();
    [header.concat(), block.repeat(blocks as usize)].concat()
}

/// The first frames of a `.sound` or `.music` file.
pub fn played(bytes: &[u8], frames: usize) -> Vec<Frame> {
    let mut mixer = Mixer::new();
    match Sound::new(bytes) {
        Ok(sound) => _ = mixer.play(sound),
        Err(_) => mixer.play_music(Music::new(bytes).unwrap()),
    }
    mixed(&mut mixer, frames)
}

/// A file cut short, or with a few bytes changed, most of them near its start.
pub fn damaged(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..6) {
        let reach = bytes.len() >> random.u32(..9);
        bytes[random.usize(..reach.max(1))] =
            random.choice([0, 255, random.clone().u8(..)]).unwrap();
    }
    if random.u8(..4) == 0 {
        bytes.truncate(random.usize(..bytes.len()));
    }
    bytes
}

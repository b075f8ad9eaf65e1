//! A recording keeps its whole length, or is refused.

use pocketblit::sound::{RATE, Sound};

use super::recordings::wav;
use super::{assert_refused, chunk, converted};
use crate::files::sine;

const OGG: &[u8] = include_bytes!("files/intro.ogg");
const FLAC: &[u8] = include_bytes!("files/tone.flac");
const MP3: &[u8] = include_bytes!("files/tone.mp3");
/// 0.3 s of noise and 2 s of silence, at a rate of bits that varies.
const MP3_WITH_NO_HEADER: &[u8] = include_bytes!("files/no-header.mp3");

#[track_caller]
fn frames(name: &str, bytes: &[u8]) -> u32 {
    Sound::new(&converted(name, bytes).unwrap().bytes).unwrap().frames()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn format(tag: u16, block_bytes: u16, bits: u16, extra: &[u8]) -> Vec<u8> {
    let halves = [tag, 1, RATE as u16, 0, 0, 0, block_bytes, bits].map(u16::to_le_bytes);
    chunk(b"fmt ", &[&halves.concat(), extra].concat())
}

#[test]
fn wav_headers_as_programs_write_them_lose_nothing() {
    let plain = wav(RATE, 16, &[0.5], sine(440.0, RATE, 4410));
    let (pcm, data) = (format(1, 2, 16, &[]), &plain[36..]);
    let with_word =
        |at: usize, word: u32| [&plain[..at], &word.to_le_bytes(), &plain[at + 4..]].concat();
    let long_sizes = chunk(b"ds64", &[0u64, 8820, 4410].map(u64::to_le_bytes).concat());
    let unknown_size = &with_word(40, u32::MAX)[36..];
    let kinds = [
        with_word(4, 8820),
        with_word(4, 0),
        with_word(40, 0),
        with_word(40, u32::MAX),
        riff(&[&format(1, 2, 16, &[2, 0, 0, 0]), data]),
        riff(&[&format(1, 2, 12, &[]), data]),
        riff(&[data, &pcm]),
        riff(&[&pcm, &chunk(b"odd ", b"abc"), &[0], data]),
        riff(&[&pcm, &chunk(b"odd ", b"abc"), data]),
        riff(&[&pcm, &chunk(b"fact", &[9, 0, 0, 0]), data, &chunk(b"LIST", &[7; 999])]),
        [b"RF64", &riff(&[&long_sizes, &pcm, unknown_size, &chunk(b"LIST", &[7; 99])])[4..]]
            .concat(),
    ];
    let expected = converted("a.wav", &plain).unwrap().bytes;
    assert_eq!(Sound::new(&expected).unwrap().frames(), 4410);
    for (index, bytes) in kinds.iter().enumerate() {
        assert!(converted("a.wav", bytes).unwrap().bytes == expected, "kind {index}");
    }
    assert_refused("a.wav", &plain[..4044], "it has 2000 of the 4410 frames that it lists");
    assert_refused("a.wav", &with_word(40, 1000), "7820 bytes follow the 1000 of sound");
}

#[test]
fn every_encoding_of_wav_keeps_its_last_frames() {
    let data = chunk(b"data", &[0; 256 + 100]);
    let fact = chunk(b"fact", &600u32.to_le_bytes());
    let [ms, ima] = [2, 0x11].map(|tag| format(tag, 256, 4, &[]));
    assert_eq!(frames("a.wav", &riff(&[&ms, &data])), 500 + 188);
    assert_eq!(frames("a.wav", &riff(&[&ima, &data])), 505 + 193);
    assert_eq!(frames("a.wav", &riff(&[&ima, &fact, &data])), 600);
    for (tag, bytes) in [(6, 1), (7, 1), (3, 4)] {
        let source = riff(&[&format(tag, bytes, 8 * bytes, &[]), &data]);
        assert_eq!(frames("a.wav", &source), 356 / u32::from(bytes));
    }
    assert_eq!(frames("a.wav", &riff(&[&format(0x55, 1, 0, &[]), &chunk(b"data", MP3)])), 11025);
    assert_refused("a.wav", &riff(&[&format(0x31, 65, 0, &[]), &data]), "save it as PCM");
}

#[test]
fn joined_and_tagged_files_and_an_mp3_with_no_header_are_whole() {
    let tag = [b"TAG".as_slice(), &[0xFF; 125]].concat();
    assert_eq!(frames("a.ogg", &[OGG, OGG, &tag].concat()), 2 * 17640);
    assert_eq!(frames("a.mp3", &[MP3, &tag].concat()), 11025);
    assert!((22_050..26_000).contains(&frames("a.mp3", &[MP3, MP3].concat())));
    assert!((50_715..53_000).contains(&frames("a.mp3", MP3_WITH_NO_HEADER)));
}

#[test]
fn a_damaged_or_cut_recording_is_refused() {
    assert_refused("bad.ogg", include_bytes!("files/bad.ogg"), "no good page is at byte 6226");
    let last_page = OGG.windows(4).rposition(|id| id == b"OggS").unwrap();
    assert_refused("a.ogg", &OGG[..last_page], "cut short");
    for (name, bytes) in [("a.ogg", OGG), ("a.flac", FLAC), ("a.mp3", MP3)] {
        assert_refused(name, &bytes[..bytes.len() * 2 / 3], "cut short");
    }
    for (name, bytes) in [("a.flac", FLAC), ("a.mp3", MP3), ("b.mp3", MP3_WITH_NO_HEADER)] {
        let mut bytes = bytes.to_vec();
        let middle = bytes.len() / 2;
        bytes[middle..][..600].fill(0);
        assert_refused(name, &bytes, "damaged");
    }
}

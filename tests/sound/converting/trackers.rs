//! What each tracker does with a cell. [`super::modules`] explains the patterns.

use pocketblit::sound::{Frame, Music};

use super::modules::{
    self, COMPATIBLE_GLIDES, FIRST_INSTRUMENT, INSTRUMENTS, ROW, TICK, TONE, it, s3m, xm,
};
use super::{assert_refused, converted};
use crate::files::{hertz, played};

fn heard(module: &[u8], rows: usize) -> Vec<Frame> {
    let file = converted("song.xm", module).unwrap();
    assert_eq!(file.warnings, [""; 0]);
    played(&file.bytes, rows * ROW)
}

fn ticks_long(module: &[u8]) -> usize {
    Music::new(&converted("song.xm", module).unwrap().bytes).unwrap().frames() as usize / TICK
}

fn peak(frames: &[Frame], side: usize) -> i32 {
    frames.iter().map(|frame| i32::from(frame[side]).abs()).max().unwrap()
}

/// A digit for the loudness of each tick, where the loudest is 8.
#[track_caller]
fn assert_loudness(module: &[u8], expected: &str) {
    let out = heard(module, expected.split(' ').count());
    let ticks: Vec<_> = out.chunks(TICK).map(|tick| peak(&tick[64..], 0)).collect();
    let top = *ticks.iter().max().unwrap();
    let row = |row: &[i32]| row.iter().map(|it| ((8 * it + top / 2) / top).to_string()).collect();
    assert_eq!(ticks.chunks(6).map(row).collect::<Vec<String>>().join(" "), expected);
}

/// The semitones above [`TONE`] on each row's last tick.
#[track_caller]
fn assert_keys(module: &[u8], expected: &[i32]) {
    let key = |row: &[Frame]| (12.0 * (hertz(&row[ROW - 380..]) / TONE).log2()).round() as i32;
    assert_eq!(heard(module, expected.len()).chunks(ROW).map(key).collect::<Vec<_>>(), expected);
}

#[test]
fn xm_envelopes_start_with_an_instrument_a_retrigger_or_a_delay() {
    assert_loudness(&xm("+0 i3; +0; i3"), "875431 000000 875431");
    assert_loudness(&xm("+0 i3 E93; +0 i3 E92"), "875875 878787");
    assert_loudness(&xm("+0 i3; ED2"), "875431 008754");
    assert_loudness(&xm("+0 i3 R02"), "875431");
}

#[test]
fn xm_releases_and_tremors() {
    assert_loudness(&xm("+0 i1; off; v48; +0 K00; i1 K03"), "888888 000000 444444 000000 888000");
    assert_loudness(&xm("+0 i1 T11; T00; T00; ; v80"), "888008 880088 800880 000000 888888");
}

#[test]
fn an_xm_glide_jumps_up_to_a_target_that_it_has_reached_before() {
    assert_keys(&xm("+0 i1; +2 3FF; 210; 301"), &[0, 2, -3, 2]);
}

#[test]
fn xm_glides_and_arpeggios() {
    assert_keys(&xm("+0 i1; +12 i2 3FF; +0 i2"), &[0, 12, 12]);
    assert_keys(&xm("+0 i1; +12 v241 3FF"), &[0, 10]);
    assert_keys(&xm("+0 i1 047; 110; E93"), &[4, 5, 0]);
}

#[test]
fn an_it_glide_changes_the_sample_unless_glides_are_compatible() {
    let pattern = "+0 i1; +12 i2 GFF";
    for mode in [0, INSTRUMENTS] {
        assert_keys(&it(mode, pattern), &[0, 24]);
        assert_keys(&it(mode | COMPATIBLE_GLIDES, pattern), &[0, 12]);
    }
    assert_keys(&it(0, "+0 i1; +5 GFF; F10; GFF"), &[0, 5, 10, 10]);
}

#[test]
fn an_it_instrument_alone_plays_the_last_key_unless_that_was_cut() {
    assert_keys(&it(0, "+3 i1; i2"), &[3, 15]);
    assert_loudness(&it(0, "+0 i1 SC3; i1; cut; i2; +0"), "888000 888888 000000 000000 444444");
}

#[test]
fn it_envelopes_pause_and_delayed_notes_repeat_with_their_row() {
    assert_loudness(&it(INSTRUMENTS, "+0 i3 A02; S77; S78 | A08"), "877754 310000");
    assert_loudness(&it(INSTRUMENTS, "+0 i3 SD2 | SE1"), "008754 318754");
    assert_loudness(&it(0, "+0 i1 I21; I00; SD9 i2; +0"), "880880 880880 888888 888888");
}

#[test]
fn of_two_row_delays_it_and_s3m_take_the_first_and_xm_the_last() {
    assert_eq!(ticks_long(&it(0, &format!("+0 i1 SE1 | SE4{}", ";".repeat(15)))), 102);
    assert_eq!(ticks_long(&it(0, "+0 i1 SE0 | SE4")), 6);
    assert_eq!(ticks_long(&s3m("+0 i1 SE1 | SE4; C00")), 18);
    assert_eq!(ticks_long(&xm("+0 i1 EE1 | EE4")), 30);
}

#[test]
fn an_endless_pattern_loop_is_the_songs_loop() {
    let bytes = converted("a.xm", &xm("+0 i1; E60; E61; E61")).unwrap().bytes;
    let music = Music::new(&bytes).unwrap();
    assert_eq!((music.frames() - music.loop_start()) as usize, 3 * ROW);
}

#[test]
fn s3m_effects_share_one_memory_and_a_cut_note_stays_cut() {
    assert_loudness(&s3m("+0 i1 H08; D00; i1 SC2; Q02"), "888888 876543 880000 000000");
    assert_keys(&s3m("+0 i1; +12 i2 GFF"), &[0, 12]);
}

#[test]
fn a_packed_it_sample_is_the_same_as_a_plain_one() {
    let (mut bits, mut width) = (Vec::new(), 9);
    let mut write =
        |value: u32, width: u32| bits.extend((0..width).map(|bit| (value >> bit & 1) as u8));
    for (index, change) in modules::changes(&modules::frames(16)).into_iter().enumerate() {
        // The wave moves by less than 60, and by less than 16 about its top.
        let wanted = [9, 8, 7, 7, 6, 6, 7, 8][index % 8];
        let skipping = wanted - 1 - u32::from(wanted > width);
        match width {
            _ if wanted == width => {}
            9 => write(256 + wanted - 1, 9),
            7 | 8 => write((1 << (width - 1)) - 4 + skipping, width),
            _ => write(1 << (width - 1) | skipping << width, width + 3),
        }
        width = wanted;
        write(u32::from(change), width);
    }
    let byte = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
    let block: Vec<u8> = bits.chunks(8).map(byte).collect();
    let data = [&(block.len() as u16).to_le_bytes()[..], &block].concat();
    assert!(
        heard(&modules::it_with_first_sample(0, "+0 i1", 8, &data), 1) == heard(&it(0, "+0 i1"), 1)
    );
}

#[test]
fn a_stereo_sample_keeps_both_sides() {
    let data = [modules::frames(16), modules::frames(8)].concat();
    let left = heard(&modules::it_with_first_sample(0, "+0 i1", 4, &data), 1);
    let right: Vec<_> = left.iter().map(|frame| [frame[1]; 2]).collect();
    assert_eq!([left, right].map(|side| (hertz(&side[99..]) / TONE).round()), [1.0, 2.0]);
}

#[test]
fn an_instruments_random_volume_and_pan_vary_its_notes() {
    let mut module = it(INSTRUMENTS, "+0 i2; +0 i1; +0 i1; +0 i1; +0 i1");
    module[FIRST_INSTRUMENT + 24..][..4].copy_from_slice(&[64, 128, 50, 16]);
    let sides = |row: &[Frame]| [0, 1].map(|side| peak(&row[99..], side));
    let rows: Vec<_> = heard(&module, 5).chunks(ROW).map(sides).collect();
    let plain = 2 * rows[0][0];
    assert!(
        rows[1..].iter().all(|[left, right]| (plain / 2..=plain * 3 / 2).contains(&(left + right)))
    );
    assert!(rows[1..].iter().any(|[left, right]| (left + right - plain).abs() > plain / 8));
    assert!(rows[1..].iter().any(|[left, right]| (left - right).abs() > plain / 8));
}

#[test]
fn a_song_whose_notes_would_be_missing_is_refused() {
    assert_refused("a.s3m", &s3m("+0 i3"), "AdLib instruments");
    assert_refused("a.it", &it(0, "+0 i1 S9F"), "a sample backwards");
    let module = xm("+0 i3");
    assert_refused("a.xm", &module[..module.len() - 100], "a sample that the file cuts short");
    for module in [module, it(INSTRUMENTS, "+0 i3")] {
        for length in (0..module.len() - 20).step_by(23) {
            assert!(converted("a.xm", &module[..length]).is_err(), "{length}");
        }
    }
    let filtered = converted("a.it", &it(0, "+0 i1 Z20")).unwrap();
    assert!(filtered.warnings[0].ends_with("not reproduced: resonant filters"));
}

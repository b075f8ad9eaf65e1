//! How the first MODs, with 15 samples and no signature, differ from ProTracker's.

use super::{Header, Module, Sample};

/// With no signature to go by, every field that has a range must be within it.
pub fn is_plausible(file: Header<'_>) -> bool {
    let is_sample = |header: Header<'_>| header.byte(24) < 16 && header.byte(25) <= 64;
    let is_cell = |cell: &[u8]| cell[0] < 4;
    file.0.len() >= 600 + 1024
        && (0..15).all(|index| is_sample(file.at(20 + 30 * index)))
        && (1..=128).contains(&file.byte(470))
        && file.0[472..600].iter().all(|&pattern| pattern < 64)
        && file.0[600..][..1024].chunks(4).all(is_cell)
}

/// Gives the tempo and the effects their later meanings. `timer` follows the song's length.
pub fn modernize(module: &mut Module, timer: u8) {
    if matches!(timer, 1..=200) && timer != 120 {
        // The Amiga's timer counts 709,379 a second, and a tick is 122 times this many counts.
        module.tempo = (709_379.0 * 2.5 / (122.0 * f64::from(240 - timer))).round() as u16;
    }
    // The very first version has only 1, an arpeggio, and 2, a slide with a nibble for each way.
    // No later one would slide so fast.
    let cells = || module.patterns.iter().flatten().flatten();
    let is_first_version = cells().all(|cell| cell.effect <= 2)
        && cells().any(|cell| cell.effect == 1 && cell.parameter >= 0x20);
    for cell in module.patterns.iter_mut().flatten().flatten() {
        (cell.effect, cell.parameter) = match (cell.effect, cell.parameter) {
            (1, notes) if is_first_version => (0, notes),
            (2, slide) if is_first_version && slide & 15 > 0 => (1, slide & 15),
            (2, slide) if is_first_version => (2, slide >> 4),
            other => other,
        };
    }
}

/// A loop's start is in bytes, and nothing before it is played.
pub fn set_loop(sample: &mut Sample, start: usize, length: usize) {
    if length > 2 && start < sample.frames.len() {
        sample.frames.drain(..start);
        sample.repeat = sample.checked_loop(0, length);
    }
}

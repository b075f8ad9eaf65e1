//! The table of steps, in which notes that move alike share one curve.

use std::collections::BTreeMap;
use std::vec::Vec;

use crate::convert::sorted;

/// Takes a value for each tick of each curve. Returns the steps, and the first of each curve.
pub fn pack<'a>(
    curves: impl Iterator<Item = &'a [i16]>,
) -> (Vec<[u8; 3]>, BTreeMap<&'a [i16], usize>) {
    let mut firsts: BTreeMap<_, _> = sorted::tree(curves.map(|curve| (curve, 0)));
    let (mut steps, mut written, mut start): (_, &[i16], _) = (Vec::new(), &[], 0);
    // A note that ends early can use a longer note's curve, which sorts straight after its own.
    for (&curve, first) in firsts.iter_mut().rev() {
        if !written.starts_with(curve) {
            (written, start) = (curve, steps.len());
            write(curve, &mut steps);
        }
        *first = start;
    }
    (steps, firsts)
}

fn write(curve: &[i16], steps: &mut Vec<[u8; 3]>) {
    let step = |value: i16, ticks: usize| [value as u8, (value >> 8) as u8, ticks as u8];
    let mut runs = curve.chunk_by(|a, b| a == b);
    let last = runs.next_back();
    steps.extend(runs.flat_map(|run| run.chunks(255)).map(|run| step(run[0], run.len())));
    steps.extend(last.map(|run| step(run[0], 0)));
}

//! Calls into `mips.s`.
#![allow(unsafe_code)]

use core::ptr::null;

use super::{Source, Span, Walk};

core::arch::global_asm!(include_str!("mips.s"), options(raw));

/// The assembly knows the order of these fields, and of those in `Walk` and `Span`.
#[repr(C)]
struct Job {
    walk: Walk,
    texels: *const u8,
    pitch: usize,
    /// Past 255 if every texel is solid.
    key: u32,
    trn: *const u8,
    blend: *const u8,
}

unsafe extern "C" {
    fn pocketblit_affine_spans(first: *const Span, last: *const Span, job: &Job, target: *mut u8);
}

/// # Safety
/// Each span must lie in `target`, and each of its coordinates in the source, whose rows are whole.
pub(super) unsafe fn spans(target: &mut [u8], source: &Source<'_>, walk: &Walk, spans: &[Span]) {
    let Some(last) = spans.len().checked_sub(1) else { return };
    let job = Job {
        walk: *walk,
        texels: source.texels.bytes.as_ptr(),
        pitch: source.texels.pitch,
        key: source.key.map_or(256, u32::from),
        trn: source.trn.map_or(null(), |trn| trn.as_ptr()),
        blend: source.blend.map_or(null(), |blend| blend.as_ptr()),
    };
    let first = spans.as_ptr();
    // SAFETY: it touches only the spans' pixels and their texels, for which the caller vouches. A
    // table that is null is not read, and bytes cannot index past the others.
    unsafe { pocketblit_affine_spans(first, first.add(last), &job, target.as_mut_ptr()) }
}

#[cfg(test)]
mod tests {
    use super::super::{Rows, portable};
    use super::*;

    #[test]
    fn the_assembly_draws_what_its_twin_draws() {
        let mut rng = fastrand::Rng::with_seed(4);
        let table: std::vec::Vec<u8> = (0..65536).map(|_| rng.u8(..)).collect();
        let texels = [(); 80].map(|()| rng.u8(..4));
        for _ in 0..400 {
            let source = Source {
                texels: Rows { bytes: &texels[..], pitch: 10, width: 8, height: 8 },
                key: rng.bool().then_some(2),
                trn: table.first_chunk().filter(|_| rng.bool()),
                blend: table.first_chunk().filter(|_| rng.bool()),
            };
            let [start, across, down] = [(); 3].map(|()| [rng.u32(..), rng.u32(..)]);
            let walk = Walk { start, across, down, shift: [29; 2], pitch: 12 };
            let batch = [(); 3].map(|()| Span { left: rng.i32(0..6), right: rng.i32(-1..12) });
            let (mut fast, mut safe) = ([7; 36], [7; 36]);
            // SAFETY: three rows of 12 fit, and the shifts leave coordinates below 8.
            unsafe { spans(&mut fast, &source, &walk, &batch) };
            portable::spans(&mut safe, &source, &walk, &batch);
            assert_eq!(fast, safe);
        }
    }
}

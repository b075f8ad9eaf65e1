//! Calls the assembly.
#![allow(unsafe_code)]

use core::mem::offset_of;

use super::{Changes, LAYERS, Lane, Layer, Seam, Sources, Strip, Workspace};

core::arch::global_asm!(include_str!("floor.s"), include_str!("stack.s"), include_str!("rows.s"), options(raw));

// The assembly has these as numbers.
const _: () = assert!(size_of::<Layer>() == 16 && offset_of!(Changes, down) == 320);
const _: () = assert!(offset_of!(Workspace, layers) == 336 && offset_of!(Workspace, fields) == 1376);
const _: () = assert!(size_of::<Seam>() == 320 && offset_of!(Seam, masks) == 32);

unsafe extern "C" {
    #[allow(improper_ctypes, reason = "it reads no slice")]
    fn pocketblit_strip_stack_up(work: &mut Workspace, count: usize, sources: &Sources<'_>);
    fn pocketblit_strip_copy_out(from: *const u32, end: *const u32, to: *mut u8, pitch: usize);
    fn pocketblit_strip_copy_in(to: *mut u32, end: *mut u32, from: *const u8, pitch: usize);
    safe fn pocketblit_strip_add_up(changes: &mut Changes, field: &mut Strip);
}

#[inline(always)]
pub(crate) fn stack_up(work: &mut Workspace, count: usize, sources: &Sources<'_>) {
    if (1..=LAYERS).contains(&count) {
        // SAFETY: those layers exist, and place 0 stands in for any that lacks room in the pool. A
        // block's offset is under 256, a seam has at most 16 blocks, a field starts in the first 32
        // rows, and the tables have an entry for any two bytes.
        unsafe { pocketblit_strip_stack_up(work, count, sources) }
    }
}

#[inline(always)]
pub(crate) fn copy_out(strip: &Strip, lane: &mut Lane<'_>, x: usize) -> bool {
    let (words, pixels) = (strip.as_ptr(), lane.bytes.as_mut_ptr());
    x < lane.places && {
        // SAFETY: the lane's rows of blocks are some of the strip's, and it has them all at `x`.
        unsafe {
            let (first, end) = (words.add(lane.words.start), words.add(lane.words.end));
            pocketblit_strip_copy_out(first, end, pixels.add(x), lane.pitch);
        }
        true
    }
}

#[inline(always)]
pub(crate) fn copy_in(strip: &mut Strip, lane: &mut Lane<'_>, x: usize) -> bool {
    let (words, pixels) = (strip.as_mut_ptr(), lane.bytes.as_ptr());
    x < lane.places && {
        // SAFETY: as for `copy_out`.
        unsafe {
            let (first, end) = (words.add(lane.words.start), words.add(lane.words.end));
            pocketblit_strip_copy_in(first, end, pixels.add(x), lane.pitch);
        }
        true
    }
}

#[inline(always)]
pub(crate) fn add_up(changes: &mut Changes, field: &mut Strip) {
    pocketblit_strip_add_up(changes, field);
}

#[cfg(test)]
mod tests {
    use super::super::{Light, Pairs, Way, portable};
    use super::*;

    #[test]
    fn the_assembly_stacks_what_its_twin_stacks() {
        use Way::*;
        let mut random = fastrand::Rng::with_seed(1);
        let [lit, blend] = &[(); 2].map(|()| std::boxed::Box::new(Pairs([0; _].map(|_| random.u8(..)))));
        let pool = [0; 300].map(|_| random.u32(..));
        for _ in 0..600 {
            let seams = [(); 2].map(|()| {
                let mut masks = [[0; 64]; 2];
                for at in (0..64).step_by(4) {
                    let (kind, mask) = (random.usize(..4), (random.u32(..) & 0x0101_0101) * 255);
                    masks[0][at..at + 4].fill([0, !0, mask, 0][kind]);
                    masks[1][at..at + 4].fill([0, 0, !mask, !0][kind]);
                }
                Seam::new(&masks[0], &masks[1])
            });
            let sources = Sources::new(lit, blend, random.u32(3..6), &pool, &seams).unwrap();
            let mut ours = Workspace::new();
            ours.stacked.fill_with(|| random.u32(..));
            ours.fields.as_flattened_mut().fill_with(|| random.u32(..));
            ours.layers.fill_with(|| {
                let ways = [Copy, Move, MoveButZero, LookUp, MoveEach, MoveEachButZero, LookUpEach, Floor, FloorButZero, FloorEach, FloorEachButZero];
                Layer {
                    pixels: random.u32(..250),
                    mask: [random.u32(..250), u32::MAX][usize::from(random.u8(..) < 9)],
                    blocks: [random.u16(..), 0, 1, 0x8000, 0x8001, !0][random.usize(..6)],
                    ragged: random.u16(..),
                    light: Light { way: random.choice(ways).unwrap(), amount: random.u8(..) },
kind: random.u8(..8), note: 0,
                }
            });
            let (mut twins, count) = (ours.clone(), [0, 1, 1, 2, 3, 64, 65][random.usize(..7)]);
            stack_up(&mut ours, count, &sources);
            portable::stack_up(&mut twins, count, &sources);
            assert_eq!(ours.stacked, twins.stacked);
        }
    }

    #[test]
    fn the_assembly_copies_and_adds_up_as_its_twin_does() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..300 {
            let (strip, pixels) = ([0; 64].map(|_| random.u32(..)), [0; 400].map(|_| random.u8(..)));
            let (blocks, pitch) = (random.usize(..3)..random.usize(..6), random.usize(16..23));
            let (part, x) = (round % 4..random.usize(4..400), random.usize(..8));
            type Copy = fn(&mut Strip, &mut Lane<'_>, usize) -> bool;
            let after = |copy: Copy| {
                let (mut strip, mut pixels) = (strip, pixels);
                let mut lane = Lane::new(&mut pixels[part.clone()], pitch, pitch, blocks.clone());
                (copy(&mut strip, &mut lane, x), strip, pixels)
            };
            assert_eq!(after(copy_in), after(portable::copy_in));
            assert_eq!(after(|a, b, x| copy_out(a, b, x)), after(|a, b, x| portable::copy_out(a, b, x)));

            let across = [[0; 5]; 16].map(|row| row.map(|_| random.u32(..)));
            let mut ours = (Changes { across, down: [0; 5].map(|_| random.u32(..)) }, [0; 64]);
            let mut twins = ours.clone();
            add_up(&mut ours.0, &mut ours.1);
            portable::add_up(&mut twins.0, &mut twins.1);
            assert_eq!(ours, twins);
        }
    }
}

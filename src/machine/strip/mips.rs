//! Calls the assembly.
#![allow(unsafe_code)]

use core::mem::offset_of;

use super::{Changes, LAYERS, Layer, Pairs, Sources, Strip, Workspace, portable};

core::arch::global_asm!(include_str!("stack.s"), include_str!("rows.s"), options(raw));

// The assembly has these as numbers.
const _: () = assert!(size_of::<Layer>() == 16 && offset_of!(Changes, down) == 320);
const _: () = assert!(offset_of!(Workspace, layers) == 256 && offset_of!(Workspace, fields) == 1280);

#[repr(C)]
struct Tables<'a> {
    lit: &'a Pairs,
    blend: &'a Pairs,
    ramp_bits: u32,
    pool: *const u32,
    /// How many of the pool's words a strip can start at.
    places: usize,
}

unsafe extern "C" {
    fn pocketblit_strip_stack_up(work: &mut Workspace, count: usize, tables: &Tables<'_>);
    fn pocketblit_strip_copy_out(from: *const u32, end: *const u32, to: *mut u8, pitch: usize);
    fn pocketblit_strip_copy_in(to: *mut u32, end: *mut u32, from: *const u8, pitch: usize);
    safe fn pocketblit_strip_add_up(changes: &mut Changes, field: &mut Strip);
}

#[inline(always)]
pub(crate) fn stack_up(work: &mut Workspace, count: usize, sources: &Sources<'_>) {
    let Sources { lit, blend, ramp_bits, pool } = *sources;
    if (1..=LAYERS).contains(&count) && pool.len() >= 64 {
        let tables = Tables { lit, blend, ramp_bits, pool: pool.as_ptr(), places: pool.len() - 63 };
        // SAFETY: those layers exist, and the pool has a strip at place 0, which stands in for any
        // place past the last. A block's offset is under 256, a field starts in its first 32 rows,
        // and the tables have an entry for any two bytes.
        unsafe { pocketblit_strip_stack_up(work, count, &tables) }
    }
}

#[inline(always)]
pub(crate) fn copy_out(blocks: &[[u32; 16]], target: &mut [u8], pitch: usize) {
    if portable::has_rows(target, blocks.len(), pitch) {
        let words = blocks.as_flattened().as_ptr_range();
        // SAFETY: there is at least one row of blocks, and `target` has room for them all.
        unsafe { pocketblit_strip_copy_out(words.start, words.end, target.as_mut_ptr(), pitch) }
    }
}

#[inline(always)]
pub(crate) fn copy_in(blocks: &mut [[u32; 16]], source: &mut [u8], pitch: usize) {
    if portable::has_rows(source, blocks.len(), pitch) {
        let words = blocks.as_flattened_mut().as_mut_ptr_range();
        // SAFETY: there is at least one row of blocks, and `source` has them all.
        unsafe { pocketblit_strip_copy_in(words.start, words.end, source.as_ptr(), pitch) }
    }
}

#[inline(always)]
pub(crate) fn add_up(changes: &mut Changes, field: &mut Strip) {
    pocketblit_strip_add_up(changes, field);
}

#[cfg(test)]
mod tests {
    use super::super::{Light, Way};
    use super::*;

    #[test]
    fn the_assembly_stacks_what_its_twin_stacks() {
        use Way::*;
        let mut random = fastrand::Rng::with_seed(1);
        let bytes: std::vec::Vec<u8> = (0..1 << 17).map(|_| random.u8(..)).collect();
        let [lit, blend] = bytes.as_chunks().0 else { unreachable!() };
        let pool = [0; 300].map(|_| random.u32(..));
        for _ in 0..600 {
            let sources = Sources { lit, blend, ramp_bits: random.u32(3..6), pool: &pool };
            let mut ours = Workspace::new();
            ours.stacked.fill_with(|| random.u32(..));
            ours.fields.as_flattened_mut().fill_with(|| random.u32(..));
            ours.layers.fill_with(|| {
                let ways = [Copy, Move, MoveButZero, LookUp, MoveEach, MoveEachButZero, LookUpEach];
                Layer {
                    pixels: random.u32(..250),
                    mask: [random.u32(..250), u32::MAX][usize::from(random.u8(..) < 9)],
                    blocks: [random.u16(..), 0, 1, 0x8000, 0x8001, !0][random.usize(..6)],
                    ragged: random.u16(..),
                    light: Light { way: random.choice(ways).unwrap(), amount: random.u8(..) },
                    is_by_column: random.bool(),
                    is_blended: random.bool(),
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
            let blocks = [[0; 16]; 5].map(|row| row.map(|_| random.u32(..)));
            let pixels = [0; 400].map(|_| random.u8(..));
            let (count, pitch) = (random.usize(..6), random.usize(16..23));
            let part = round % 4..random.usize(4..400);
            let (mut ours, mut twins) = ((blocks, pixels), (blocks, pixels));
            if random.bool() {
                copy_out(&ours.0[..count], &mut ours.1[part.clone()], pitch);
                portable::copy_out(&twins.0[..count], &mut twins.1[part], pitch);
            } else {
                copy_in(&mut ours.0[..count], &mut ours.1[part.clone()], pitch);
                portable::copy_in(&mut twins.0[..count], &mut twins.1[part], pitch);
            }
            assert_eq!(ours, twins);

            let across = [[0; 5]; 16].map(|row| row.map(|_| random.u32(..)));
            let mut ours = (Changes { across, down: [0; 5].map(|_| random.u32(..)) }, [0; 64]);
            let mut twins = ours.clone();
            add_up(&mut ours.0, &mut ours.1);
            portable::add_up(&mut twins.0, &mut twins.1);
            assert_eq!(ours, twins);
        }
    }
}

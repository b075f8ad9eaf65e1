//! Calls the assembly.
#![allow(unsafe_code)]

use core::mem::offset_of;

use super::{Changes, Floor, LAYERS, Lane, Layer, Pairs, Seam, Sources, Strip, Way, Workspace};

core::arch::global_asm!(include_str!("stack.s"), include_str!("floor.s"), include_str!("rows.s"), options(raw));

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

#[repr(C)]
struct Halves<'a> {
    pixels: [*const u32; 2],
    seam: &'a Seam,
    next: &'a u32,
    moves: [u8; 2],
}

unsafe extern "C" {
    fn pocketblit_strip_floor_move(work: &mut Workspace, halves: &Halves<'_>, bits: u32);
    fn pocketblit_strip_floor_move_but_zero(work: &mut Workspace, halves: &Halves<'_>, bits: u32);
    fn pocketblit_strip_floor_move_each(work: &mut Workspace, halves: &Halves<'_>, bits: u32);
    fn pocketblit_strip_floor_move_each_but_zero(work: &mut Workspace, halves: &Halves<'_>, bits: u32);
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
pub(crate) fn lay_floor(work: &mut Workspace, floor: &Floor<'_>, sources: &Sources<'_>, next: &u32) {
    let (Floor { halves: [first, second], seam, way, moves }, pool) = (*floor, sources.pool);
    if first.max(second) as usize >= pool.len().saturating_sub(Floor::ROOM - 1) {
        return;
    }
    let routine = match way {
        Way::Move => pocketblit_strip_floor_move,
        Way::MoveEach => pocketblit_strip_floor_move_each,
        Way::MoveEachButZero => pocketblit_strip_floor_move_each_but_zero,
        _ => pocketblit_strip_floor_move_but_zero,
    };
    // SAFETY: each half has `ROOM` words, and the seam has at most 16 blocks, all within a strip.
    unsafe {
        let pixels = [pool.as_ptr().add(first as usize), pool.as_ptr().add(second as usize)];
        routine(work, &Halves { pixels, seam, next, moves }, sources.ramp_bits);
    }
}

#[inline(always)]
pub(crate) fn copy_out(strip: &Strip, lane: &mut Lane<'_>, x: usize) -> bool {
    let (words, pixels) = (strip.as_ptr(), lane.bytes.as_mut_ptr());
    x < lane.places && {
        // SAFETY: the lane's rows of blocks are some of the strip's, and it has them all at `x`.
        unsafe {
            let (first, end) = (words.add(16 * lane.blocks.start), words.add(16 * lane.blocks.end));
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
            let (first, end) = (words.add(16 * lane.blocks.start), words.add(16 * lane.blocks.end));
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
    use super::super::{Light, portable};
    use super::*;

    #[test]
    fn the_assembly_stacks_what_its_twin_stacks() {
        use Way::*;
        let mut random = fastrand::Rng::with_seed(1);
        let [lit, blend] = &[(); 2].map(|()| std::boxed::Box::new(Pairs([0; _].map(|_| random.u8(..)))));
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

            let mut masks = [[0; 64]; 2];
            for at in (0..64).step_by(4) {
                let (kind, mask) = (random.u8(..4), random.u32(..) & 0x0101_0101);
                masks[0][at..at + 4].fill([0, !0, mask * 255, 0][usize::from(kind)]);
                masks[1][at..at + 4].fill([0, 0, !(mask * 255), !0][usize::from(kind)]);
            }
            let floor = Floor {
                halves: [random.u32(..250), random.u32(..250)],
                seam: &Seam::new(&masks[0], &masks[1]),
                way: random.choice([Move, MoveButZero, MoveEach, MoveEachButZero]).unwrap(),
                moves: [random.u8(..33), random.u8(..33)],
            };
            lay_floor(&mut ours, &floor, &sources, &0);
            portable::lay_floor(&mut twins, &floor, &sources, &0);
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

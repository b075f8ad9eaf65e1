//! Calls the assembly. Its offsets are under 256, so it stays within any strip.
#![allow(unsafe_code)]

use super::{Effect, Field, ONES, Part, Ramps, Strip, portable};

core::arch::global_asm!(include_str!("mips.s"), options(raw));

/// What a routine reads, besides its arguments.
#[repr(C)]
struct Settings {
    /// A move in each byte, or the address of a table.
    how: usize,
    bits: u32,
    field: *const u32,
    /// What a block's offset is masked with to find its place in `field`.
    field_offsets: u32,
    next: *const u32,
}

type Routine = unsafe extern "C" fn(&Part<'_>, &Settings, *mut u32);

unsafe extern "C" {
    fn pocketblit_strip_copy(part: &Part<'_>, settings: &Settings, target: *mut u32);
    fn pocketblit_strip_move(part: &Part<'_>, settings: &Settings, target: *mut u32);
    fn pocketblit_strip_move_zero(part: &Part<'_>, settings: &Settings, target: *mut u32);
    fn pocketblit_strip_move_each(part: &Part<'_>, settings: &Settings, target: *mut u32);
    fn pocketblit_strip_move_each_zero(part: &Part<'_>, settings: &Settings, target: *mut u32);
    fn pocketblit_strip_look_up(part: &Part<'_>, settings: &Settings, target: *mut u32);
    fn pocketblit_strip_look_up_pairs(part: &Part<'_>, settings: &Settings, target: *mut u32);
    fn pocketblit_strip_copy_out(from: *const u32, end: *const u32, to: *mut u8, pitch: usize);
}

#[inline(always)]
pub(crate) fn draw(part: &Part<'_>, effect: Effect<'_>, target: &mut Strip, next: &u32) {
    let target = target.as_mut_ptr();
    let field = |field| match field {
        Field::Pixels(words) => (words.as_ptr(), 0xf0),
        Field::Columns(words) => (words.as_ptr(), 0x30),
    };
    let none = (core::ptr::null(), 0);
    let (routine, how, bits, (field, field_offsets)): (Routine, _, _, _) = match effect {
        Effect::Copy => (pocketblit_strip_copy, 0, 0, none),
        Effect::Move(Ramps { bits, keeps_zero }, by) => {
            let routine = if keeps_zero { pocketblit_strip_move_zero } else { pocketblit_strip_move };
            (routine, usize::from(by) * ONES as usize, bits, none)
        }
        Effect::MoveEach(Ramps { bits, keeps_zero }, by) => {
            let routine =
                if keeps_zero { pocketblit_strip_move_each_zero } else { pocketblit_strip_move_each };
            (routine, 0, bits, field(by))
        }
        Effect::LookUp(table) => (pocketblit_strip_look_up, address(table), 0, none),
        Effect::LookUpEach(table, first) => {
            (pocketblit_strip_look_up_pairs, address(table), 0, field(first))
        }
        Effect::Blend(table) => {
            (pocketblit_strip_look_up_pairs, address(table), 0, (target.cast_const(), 0xf0))
        }
    };
    let settings = Settings { how, bits: bits.into(), field, field_offsets, next };
    // SAFETY: each routine has the tables and the field that it reads. A table has an entry for
    // every index, and `field_offsets` keeps within the field.
    unsafe { routine(part, &settings, target) }
}

fn address<const LENGTH: usize>(table: &[u8; LENGTH]) -> usize {
    table.as_ptr().expose_provenance()
}

#[inline(always)]
pub(crate) fn copy_out(strip: &Strip, first: usize, count: usize, target: &mut [u8], pitch: usize) {
    let rows = strip.as_chunks::<16>().0.get(first..).unwrap_or_default();
    let rows = rows.get(..count).unwrap_or(rows);
    if portable::has_rows(target, rows.len(), pitch) {
        let words = rows.as_flattened().as_ptr_range();
        // SAFETY: there is at least one row of blocks, and `target` has room for them all.
        unsafe { pocketblit_strip_copy_out(words.start, words.end, target.as_mut_ptr(), pitch) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Pairs;
    use super::*;

    #[test]
    fn the_assembly_draws_what_its_twin_draws() {
        let mut random = fastrand::Rng::with_seed(1);
        let pairs: &Pairs = &core::array::from_fn(|_| random.u8(..));
        for round in 0..400 {
            let [pixels, mask, under, field] = [(); 4].map(|()| [0; 64].map(|_| random.u32(..)));
            let blocks = [random.u16(..), 0, 1, 0x8000, 0x8001, !0][round % 6];
            let part = Part { pixels: &pixels, mask: &mask, blocks, ragged: random.u16(..) };
            let ramps = Ramps { bits: random.u8(3..6), keeps_zero: random.bool() };
            let field = match random.bool() {
                true => Field::Pixels(&field),
                false => Field::Columns(field.first_chunk().unwrap()),
            };
            for effect in [
                Effect::Copy,
                Effect::Move(ramps, random.u8(..33)),
                Effect::MoveEach(ramps, field),
                Effect::LookUp(pairs.first_chunk().unwrap()),
                Effect::LookUpEach(pairs, field),
                Effect::Blend(pairs),
            ] {
                let (mut ours, mut twins) = (under, under);
                draw(&part, effect, &mut ours, &0);
                portable::draw(&part, effect, &mut twins, &0);
                assert_eq!(ours, twins);
            }
            let (first, count, pitch) = (random.usize(..6), random.usize(..6), random.usize(16..23));
            let (mut ours, mut twins, range) = ([7; 400], [7; 400], round % 4..random.usize(4..400));
            copy_out(&pixels, first, count, &mut ours[range.clone()], pitch);
            portable::copy_out(&pixels, first, count, &mut twins[range], pitch);
            assert_eq!(ours, twins);
        }
    }
}

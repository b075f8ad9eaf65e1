//! Calls into `mips.s`.

use core::arch::{asm, global_asm};

use super::{Move, Target};

global_asm!(include_str!("mips.s"), options(raw));

unsafe extern "C" {
    fn pocketblit_look_up_tile();
    fn pocketblit_move_tile();
}

/// The bytes of `pocketblit_look_up_tile` for each pixel of a row, and the most pixels.
const CODE_BYTES: usize = 16;
const WIDEST: usize = 32;
const ONES: u32 = 0x0101_0101;

#[inline(always)]
pub unsafe fn light_before(
    [source, next]: [&[u8]; 2],
    first: usize,
    target: Target<'_>,
    width: usize,
    table: &[u8; 256],
    shortcut: Option<Move>,
) {
    let Target { pixels, step, rows, .. } = target;
    let (mut from, mut to) = (
        source.as_ptr().wrapping_add(first + width),
        pixels.as_mut_ptr().wrapping_add(target.first + width),
    );
    let (mut ahead, end) = (
        next.as_ptr().wrapping_add(first + width - 1),
        to.wrapping_offset(step.wrapping_mul(rows as isize)),
    );
    if let Some(Move { by, ramp_bits, lowest }) = shortcut.filter(|_| width.is_multiple_of(16)) {
        // SAFETY: the caller vouches for the rows of both tiles and of the target, which are 16 or 32 wide.
        unsafe {
            asm!(
                "jalr $24, $25",
                inout("$25") pocketblit_move_tile as *const () => _,
                inout("$4") from, inout("$5") to, inout("$9") ahead, in("$10") end, in("$11") width + 1, in("$12") step,
                in("$6") u32::from(by) * ONES, in("$17") u32::from(ramp_bits), in("$18") u32::from(lowest) * ONES,
                out("$2") _, out("$3") _, out("$7") _, out("$8") _, out("$13") _, out("$14") _, out("$15") _, out("$16") _,
                out("$19") _, out("$20") _, out("$21") _, out("$22") _, out("$24") _,
                options(nostack),
            );
        }
    }
    if to != end {
        // SAFETY: the same, for the rows that are left. Their width is 1 to 8 words, so the entry
        // is at a word's code. A byte cannot index past the table.
        unsafe {
            asm!(
                "jalr $24, $25",
                in("$25") (pocketblit_look_up_tile as *const u8).wrapping_add(CODE_BYTES * (WIDEST - width)),
                inout("$4") from => _, inout("$5") to => _, inout("$9") ahead => _,
                in("$6") table.as_ptr(), in("$10") end, in("$11") width + 1, in("$12") step,
                out("$2") _, out("$3") _, out("$7") _, out("$8") _, out("$24") _,
                options(nostack),
            );
        }
    }
}

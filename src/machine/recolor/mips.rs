//! Four loads are always in flight, which hides their delay. The compiler would reorder them.
#![allow(unsafe_code)]

use super::Table;

/// Puts `pixels` through `table`.
#[inline(never)]
pub(crate) fn remap(pixels: &mut [u8], table: &Table) {
    let (fours, rest) = pixels.as_chunks_mut::<4>();
    let (sixteens, fours) = fours.as_chunks_mut::<4>();
    look_up::<16>(bytemuck::cast_slice_mut(sixteens), table);
    look_up::<4>(fours, table);
    rest.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
}

/// `N` is a multiple of 4.
#[inline(always)]
fn look_up<const N: usize>(chunks: &mut [[u8; N]], table: &Table) {
    let Some(last) = chunks.len().checked_sub(1) else { return };
    let first = chunks.as_mut_ptr();
    // SAFETY: it reads and writes each chunk from the first to the last. A byte cannot index past the table.
    unsafe {
        core::arch::asm!(
            ".set push", ".set noreorder", ".set nomacro", ".set noat",
            "1:",
            ".set .Lpixel, 0",
            ".rept {fours}",
            "lbu {a}, .Lpixel({at})", "lbu {b}, .Lpixel + 1({at})", "lbu {c}, .Lpixel + 2({at})", "lbu {d}, .Lpixel + 3({at})",
            "addu {a}, {a}, {table}", "addu {b}, {b}, {table}", "addu {c}, {c}, {table}", "addu {d}, {d}, {table}",
            "lbu {a}, 0({a})", "lbu {b}, 0({b})", "lbu {c}, 0({c})", "lbu {d}, 0({d})",
            "sb {a}, .Lpixel({at})", "sb {b}, .Lpixel + 1({at})", "sb {c}, .Lpixel + 2({at})", "sb {d}, .Lpixel + 3({at})",
            ".set .Lpixel, .Lpixel + 4",
            ".endr",
            "bne {at}, {last}, 1b",
            " addiu {at}, {at}, 4 * {fours}",
            ".set pop",
            fours = const N / 4,
            at = inout(reg) first => _, last = in(reg) first.wrapping_add(last), table = in(reg) table.as_ptr(),
            a = out(reg) _, b = out(reg) _, c = out(reg) _, d = out(reg) _,
            options(nostack),
        );
    }
}

//! Four loads are always in flight, which hides their delay. The compiler would reorder them.
#![allow(unsafe_code)]

use super::{BRIGHTNESSES, DITHER, Grades, Table};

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

/// Grades as many cells of 2x2 pixels as all three slices have.
#[inline(always)]
pub(crate) fn grade_cells(rows: [&mut [[u8; 2]]; 2], cells: &[u8], grades: &Grades<'_>) {
    let [upper, lower] = rows;
    let Some(last) = upper.len().min(lower.len()).min(cells.len()).checked_sub(1) else { return };
    // SAFETY: each slice has the cells up to the last. The mask keeps a brightness and its dither
    // within `grades`, and a byte cannot index past a table.
    unsafe {
        core::arch::asm!(
            ".set push", ".set noreorder", ".set nomacro", ".set noat",
            "1:",
            "lbu {h}, 0({cell})",
            "lbu {a}, 0({upper})", "lbu {b}, 1({upper})", "lbu {c}, 0({lower})", "lbu {d}, 1({lower})",
            "andi {h}, {h}, {mask}", "sll {h}, {h}, 2", "addu {h}, {h}, {grades}",
            "lw {e}, 4 * {first}({h})", "lw {f}, 4 * {second}({h})", "lw {g}, 4 * {third}({h})", "lw {h}, 4 * {fourth}({h})",
            "addu {a}, {a}, {e}", "addu {b}, {b}, {f}", "addu {c}, {c}, {g}", "addu {d}, {d}, {h}",
            "lbu {a}, 0({a})", "lbu {b}, 0({b})", "lbu {c}, 0({c})", "lbu {d}, 0({d})",
            "sb {a}, 0({upper})", "sb {b}, 1({upper})", "sb {c}, 0({lower})", "sb {d}, 1({lower})",
            "addiu {upper}, {upper}, 2", "addiu {lower}, {lower}, 2",
            "bne {cell}, {last}, 1b",
            " addiu {cell}, {cell}, 1",
            ".set pop",
            mask = const BRIGHTNESSES - 1,
            first = const DITHER[0][0], second = const DITHER[0][1], third = const DITHER[1][0], fourth = const DITHER[1][1],
            upper = inout(reg) upper.as_mut_ptr() => _, lower = inout(reg) lower.as_mut_ptr() => _,
            cell = inout(reg) cells.as_ptr() => _, last = in(reg) cells.as_ptr().wrapping_add(last), grades = in(reg) grades.as_ptr(),
            a = out(reg) _, b = out(reg) _, c = out(reg) _, d = out(reg) _,
            e = out(reg) _, f = out(reg) _, g = out(reg) _, h = out(reg) _,
            options(nostack),
        );
    }
}

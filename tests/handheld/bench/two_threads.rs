//! Spends 300,000 instructions (or 3 x `TURNS`) in frame 1, and 600,000 on another thread in frame 2.
#![feature(asm_experimental_arch)]

use std::arch::asm;

/// Three instructions a turn, with the branch's delay slot.
#[inline(never)]
fn spin(turns: u32) {
    // SAFETY: it changes one register, which is declared.
    unsafe { asm!("2: addiu $8, $8, -1", "bnez $8, 2b", inout("$8") turns => _) }
}

fn mark_frame() {
    // SAFETY: a write to the zero register has no effect.
    unsafe { asm!("addiu $0, $0, 0x5042") }
}

fn main() {
    std::fs::write(std::env::var("HOME").unwrap() + "/save", "").unwrap();
    mark_frame();
    spin(std::env::var("TURNS").map_or(100_100, |turns| turns.parse().unwrap()));
    mark_frame();
    std::thread::spawn(|| spin(200_100)).join().unwrap();
    mark_frame();
}

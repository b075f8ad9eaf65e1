//! The loops that pose, skin, project and paint models: assembly on MIPS, and safe Rust, which
//! gives the same numbers, everywhere else.

mod brush;
mod depths;
mod gradient;
mod lens;
#[allow(dead_code, reason = "on MIPS, only tests use the twins")]
mod portable;
mod product;
mod scan;
#[cfg(test)]
mod tests;
mod triangles;

pub use brush::{Brush, Paint, Target};
pub use depths::{Depths, Strips};
pub use lens::{Corner, GUARD, Lamp, Lens, MIDDLE, NORMAL_BITS};
pub use product::{INVERSE_ROOTS, Rows, apply, high};
pub use scan::{Scanner, Span, Window, area};
pub use triangles::{Run, Triangle, Triangles, pick};

cfg_select! {
    all(target_arch = "mips", target_endian = "little") => {
        mod mips;
        use mips as loops;
    }
    _ => {
        use portable as loops;
    }
}

pub use loops::{blend, chain, move_positions, place, product, skew_normals, turn_normals};

//! Looks pixels up in place.

mod grade;

pub(crate) use grade::{Grades, grade, grade_pairs};

cfg_select! {
    target_arch = "mips" => {
        mod mips;
        pub(crate) use mips::remap;
    }
    _ => {
        /// Puts `pixels` through `table`.
        pub(crate) fn remap(pixels: &mut [u8], table: &Table) {
            pixels.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
        }
    }
}

type Table = [u8; 256];

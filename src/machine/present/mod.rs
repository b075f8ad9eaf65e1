//! Writing a display's memory: whole words, each once and in order, so that the stores combine.
//!
//! Each function writes as many words as both of its slices have.

/// Each index's colour, and the same in the upper half of a word for a 16-bit pixel.
pub type ColorTable = [[u32; 256]; 2];

cfg_select! {
    all(target_arch = "mips", target_endian = "little") => {
        mod mips;
        pub use mips::{copy, take, to_halves, to_words};
    }
    _ => {
        pub use portable::{copy, take, to_halves, to_words};
    }
}

mod portable {
    use super::ColorTable;

    pub fn copy(indices: &[u32], words: &mut [u32]) {
        words.iter_mut().zip(indices).for_each(|(word, indices)| *word = *indices);
    }

    /// Copies, and leaves `refill` in place of what it has copied.
    pub fn take(indices: &mut [u32], refill: u32, words: &mut [u32]) {
        for (word, indices) in words.iter_mut().zip(indices) {
            *word = core::mem::replace(indices, refill);
        }
    }

    /// Two 16-bit pixels to a word.
    pub fn to_halves(indices: &[u8], [low, high]: &ColorTable, words: &mut [u32]) {
        for (word, &[first, second]) in words.iter_mut().zip(indices.as_chunks().0) {
            *word = low[usize::from(first)] | high[usize::from(second)];
        }
    }

    /// One 32-bit pixel to a word.
    pub fn to_words(indices: &[u8], [colors, _]: &ColorTable, words: &mut [u32]) {
        words.iter_mut().zip(indices).for_each(|(word, &index)| *word = colors[usize::from(index)]);
    }
}

#[cfg(all(test, target_arch = "mips"))]
mod tests {
    use super::{ColorTable, mips, portable};

    #[test]
    fn the_assembly_writes_what_its_twin_writes() {
        let mut random = fastrand::Rng::with_seed(1);
        let table: ColorTable = [[0; 256]; 2].map(|half| half.map(|_| random.u32(..)));
        let source = [0; 40].map(|_| random.u32(..));
        let written = |write: &dyn Fn(&mut [u32]), length| {
            let mut words = [7; 41];
            write(&mut words[1..][..length]);
            words
        };
        for (length, have) in (0..40).flat_map(|length| [(length, 40), (39, length)]) {
            let (words, bytes) = (&source[..have], &bytemuck::cast_slice(&source)[1..][..2 * have]);
            let agree = |ours: &dyn Fn(&mut [u32]), twin: &dyn Fn(&mut [u32])| {
                assert_eq!(written(ours, length), written(twin, length));
            };
            agree(&|to| mips::copy(words, to), &|to| portable::copy(words, to));
            let taken = |take: fn(&mut [u32], u32, &mut [u32])| {
                // A block of zeros takes a way of its own.
                let nearly_blank =
                    core::array::from_fn(|at| if at == length * 7 % 40 { 8 } else { 0 });
                [(source, 9), (nearly_blank, 9), (nearly_blank, 0)].map(|(mut from, refill)| {
                    let mut to = [7; 41];
                    take(&mut from[..have], refill, &mut to[1..][..length]);
                    (from, to)
                })
            };
            assert_eq!(taken(mips::take), taken(portable::take));
            agree(&|to| mips::to_halves(bytes, &table, to), &|to| {
                portable::to_halves(bytes, &table, to)
            });
            agree(&|to| mips::to_words(bytes, &table, to), &|to| {
                portable::to_words(bytes, &table, to)
            });
        }
    }
}

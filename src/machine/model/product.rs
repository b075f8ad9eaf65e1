//! Products of 32-bit numbers, summed in 64 bits.

/// The rows of an affine map, whose factors have 24 bits after the point.
pub type Rows = [[i32; 4]; 3];

/// 2^15 / sqrt(x) for x in the middle of each 256th of 0 to 1. Only those from 1/4 up are used.
pub static INVERSE_ROOTS: [u16; 256] = {
    let mut table = [0; 256];
    let mut index = 64;
    while index < 256 {
        table[index] = ((1u64 << 39) / (2 * index as u64 + 1)).isqrt() as u16;
        index += 1;
    }
    table
};

/// Where a map takes a point.
#[cfg_attr(target_arch = "mips", inline(never))]
pub fn apply(rows: &Rows, point: [i32; 3]) -> [i32; 3] {
    let [[a, b, c, right], [d, e, f, down], [g, h, i, ahead]] = *rows;
    let [x, y, z] = product::<24>([[a, b, c], [d, e, f], [g, h, i]], point);
    [x.wrapping_add(right), y.wrapping_add(down), z.wrapping_add(ahead)]
}

/// The high word of a product.
#[inline(always)]
pub fn high(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 32) as i32
}

/// The low 32 bits of each row's dot product with `vector`, shifted right by `SHIFT`: 1 to 32.
#[cfg(any(test, not(target_arch = "mips")))]
#[inline(always)]
fn portable<const SHIFT: u32>(rows: [[i32; 3]; 3], vector: [i32; 3]) -> [i32; 3] {
    let dot = |row: [i32; 3]| {
        let term = |i: usize| i64::from(row[i]) * i64::from(vector[i]);
        (term(0).wrapping_add(term(1)).wrapping_add(term(2)) >> SHIFT) as i32
    };
    [dot(rows[0]), dot(rows[1]), dot(rows[2])]
}

/// A 3x3 matrix times a vector, shifted right by `SHIFT`: 1 to 32.
#[cfg(not(target_arch = "mips"))]
#[inline(always)]
pub fn product<const SHIFT: u32>(rows: [[i32; 3]; 3], vector: [i32; 3]) -> [i32; 3] {
    portable::<SHIFT>(rows, vector)
}

/// A 3x3 matrix times a vector, shifted right by `SHIFT`: 1 to 32.
///
/// The compiler empties and refills the accumulator round every `madd`, which doubles the cost.
#[cfg(target_arch = "mips")]
#[allow(unsafe_code)]
#[inline(always)]
pub fn product<const SHIFT: u32>(rows: [[i32; 3]; 3], [x, y, z]: [i32; 3]) -> [i32; 3] {
    #[rustfmt::skip]
    macro_rules! row {
        ($out:literal = $a:literal $b:literal $c:literal) => { concat!(
            "mult {", $a, "}, {x}; madd {", $b, "}, {y}; madd {", $c, "}, {z}; mfhi {", $out, "}\n",
            ".if {shift} != 32\n",
            "mflo {low}; sll {", $out, "}, {", $out, "}, 32 - {shift}\n",
            "srl {low}, {low}, {shift}; or {", $out, "}, {", $out, "}, {low}\n",
            ".endif"
        ) };
    }
    let [[a, b, c], [d, e, f], [g, h, i]] = rows;
    let (p, q, r);
    // SAFETY: it touches no memory and writes only its outputs. Rust cannot name the accumulator
    // as clobbered, so it is put back as it was.
    unsafe {
        core::arch::asm!(
            ".set push\n .set noat",
            "mfhi {old_high}\n mflo {old_low}",
            row!("p" = "a" "b" "c"),
            row!("q" = "d" "e" "f"),
            row!("r" = "g" "h" "i"),
            "mthi {old_high}\n mtlo {old_low}",
            ".set pop",
            a = in(reg) a, b = in(reg) b, c = in(reg) c,
            d = in(reg) d, e = in(reg) e, f = in(reg) f,
            g = in(reg) g, h = in(reg) h, i = in(reg) i,
            x = in(reg) x, y = in(reg) y, z = in(reg) z,
            p = out(reg) p, q = out(reg) q, r = out(reg) r,
            low = out(reg) _, old_high = out(reg) _, old_low = out(reg) _,
            shift = const SHIFT,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    [p, q, r]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_matches_its_portable_twin() {
        assert_eq!(product::<24>([[1 << 24, 2 << 24, -3 << 24]; 3], [5, 7, 11]), [-14; 3]);
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..1000 {
            let [a, b, c, vector] = [(); 4].map(|()| [(); 3].map(|()| rng.i32(..)));
            assert_eq!(product::<24>([a, b, c], vector), portable::<24>([a, b, c], vector));
            assert_eq!(product::<32>([a, b, c], vector), portable::<32>([a, b, c], vector));
        }
    }
}

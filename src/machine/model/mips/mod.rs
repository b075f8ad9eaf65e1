//! The loops for little-endian MIPS32r1, ordered so that no result is used within three
//! instructions of the load or product that gives it. `portable` says what each computes.
//!
//! Each `.s` file names its registers; names on one line share a register. The instruction after a
//! branch, indented, runs either way. No prefetch leaves its array.
#![allow(unsafe_code)]

mod fill;

use core::mem::offset_of;

pub(super) use fill::fill;

use super::lens::{CENTER, FARTHEST, NUMERATOR};
use super::{Corner, INVERSE_ROOTS, Lens, Rows};

/// Defines a function of the C calling convention, from files in this folder.
macro_rules! routine {
    (fn $name:ident($($argument:tt)*) $(-> $result:ty)? = $($file:literal)+; $($operand:tt)*) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name($($argument)*) $(-> $result)? {
            core::arch::naked_asm!(
                ".set push; .set noreorder; .set noat",
                $(include_str!($file),)+
                ".set pop",
                $($operand)*
            )
        }
    };
}
use routine;

/// Whether tables must be found from the code's own address.
const IS_PIC: u32 = cfg!(c_library = "pic") as u32;

#[inline(always)]
pub fn chain(both: &mut Rows, first: &Rows, second: &Rows) {
    routine!(fn run(both: &mut Rows, first: &Rows, second: &Rows) = "chain.s";);
    // SAFETY: it touches only its arguments.
    unsafe { run(both, first, second) }
}

#[inline(always)]
pub fn blend(sum: &mut Rows, a: &Rows, b: &Rows, weights: &[i32; 2]) {
    routine!(fn run(sum: &mut Rows, a: &Rows, b: &Rows, weights: &[i32; 2]) = "blend.s";);
    // SAFETY: it touches only its arguments.
    unsafe { run(sum, a, b, weights) }
}

/// Maps at least one value, from `from` up to `stop`. Below `limit`, it prefetches 64 bytes ahead.
type Mapper<M, T> = unsafe extern "C" fn(&M, *const T, *mut T, *const T, usize);

/// # Safety
/// `run` must touch only `rows`, and the values that it is told to map.
#[inline(always)]
unsafe fn map<M, T>(run: Mapper<M, T>, rows: &M, from: &[T], to: &mut [T], count: usize) {
    let length = from.len().min(to.len());
    if (1..=length).contains(&count) {
        let from = from.as_ptr();
        // SAFETY: both slices have `count` items, which is not 0.
        unsafe { run(rows, from, to.as_mut_ptr(), from.add(count), from.add(length).addr() - 64) }
    }
}

#[inline(always)]
pub fn move_positions(rows: &Rows, from: &[[i32; 3]], to: &mut [[i32; 3]], count: usize) {
    type P = [i32; 3];
    routine!(fn run(_: &Rows, _: *const P, _: *mut P, _: *const P, _: usize) = "move.s";);
    // SAFETY: it reads one value and writes one, from `from` up to `stop`.
    unsafe { map(run, rows, from, to, count) }
}

type Normal = [i16; 3];

#[inline(always)]
pub fn turn_normals(rows: &Rows, from: &[Normal], to: &mut [Normal], count: usize) {
    routine! {
        fn run(_: &Rows, _: *const Normal, _: *mut Normal, _: *const Normal, _: usize) = "turn.s";
    }
    // SAFETY: it reads one value and writes one, from `from` up to `stop`.
    unsafe { map(run, rows, from, to, count) }
}

#[inline(always)]
pub fn skew_normals(rows: &[[i32; 3]; 3], from: &[Normal], to: &mut [Normal], count: usize) {
    routine! {
        fn run(_: &[[i32; 3]; 3], _: *const Normal, _: *mut Normal, _: *const Normal, _: usize)
            = "skew.s";
        roots = sym INVERSE_ROOTS,
        is_pic = const IS_PIC,
    }
    // SAFETY: as above, and a byte indexes the table of roots.
    unsafe { map(run, rows, from, to, count) }
}

#[inline(always)]
pub fn place(
    lens: &Lens,
    positions: &[[i32; 3]],
    normals: &[Normal],
    corners: &mut [Corner],
    count: usize,
) -> bool {
    routine! {
        fn run(
            lens: &Lens,
            positions: *const [i32; 3],
            normals: *const Normal,
            corners: *mut Corner,
            stop: *mut Corner,
            limit: *mut Corner
        ) -> bool = "place.s";
        matrix = const offset_of!(Lens, matrix),
        towards = const offset_of!(Lens, lamp.towards),
        darkest = const offset_of!(Lens, lamp.darkest),
        near = const offset_of!(Lens, near),
        far = const offset_of!(Lens, far),
        constant_w = const offset_of!(Lens, constant_w),
        depth_shift = const offset_of!(Lens, by_range.shift),
        depth_factor = const offset_of!(Lens, by_range.factor),
        x = const offset_of!(Corner, x),
        y = const offset_of!(Corner, y),
        depth = const offset_of!(Corner, depth),
        shade = const offset_of!(Corner, shade),
        numerator = const NUMERATOR,
        middle = const CENTER,
        farthest = const FARTHEST,
    }
    let length = positions.len().min(normals.len()).min(corners.len());
    let count = count.min(length);
    let (positions, normals, corners) =
        (positions.as_ptr(), normals.as_ptr(), corners.as_mut_ptr());
    // SAFETY: each slice has `count` items. Prefetching stops 11 from the end: 66 bytes of normals.
    count == 0
        || unsafe {
            let (stop, limit) = (corners.add(count), corners.add(length.saturating_sub(11)));
            run(lens, positions, normals, corners, stop, limit)
        }
}

/// The compiler empties and refills the accumulator round every `madd`, which doubles the cost.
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

//! The assembly writes whole cache lines' worth of words, and each twin writes what is left.
#![allow(unsafe_code)]

use super::{ColorTable, portable};

core::arch::global_asm!(include_str!("mips.s"), options(raw));

/// Writes from `to` up to `end`, which is one or more blocks of eight words on.
type Routine =
    unsafe extern "C" fn(from: *const u8, to: *mut u32, end: *mut u32, table: *const u32);

unsafe extern "C" {
    fn pocketblit_present_copy(from: *const u8, to: *mut u32, end: *mut u32, table: *const u32);
    fn pocketblit_present_take(from: *mut u32, to: *mut u32, end: *mut u32, refill: u32);
    fn pocketblit_present_halves(from: *const u8, to: *mut u32, end: *mut u32, table: *const u32);
    fn pocketblit_present_words(from: *const u8, to: *mut u32, end: *mut u32, table: *const u32);
}

/// Runs `routine` on the whole blocks, and returns the rest of both slices.
///
/// # Safety
/// `routine` must read one `T` for each word that it writes, and nothing else but `table`.
#[inline(always)]
unsafe fn blocks<'a, T>(
    routine: Routine,
    from: &'a [T],
    table: *const u32,
    to: &'a mut [u32],
) -> (&'a [T], &'a mut [u32]) {
    let count = from.len().min(to.len()) & !7;
    let (whole, rest) = to.split_at_mut_checked(count).unwrap_or_default();
    if !whole.is_empty() {
        let words = whole.as_mut_ptr_range();
        // SAFETY: both slices have `count` items, which is a multiple of eight and not 0.
        unsafe { routine(from.as_ptr().cast(), words.start, words.end, table) };
    }
    (from.get(count..).unwrap_or_default(), rest)
}

pub fn copy(indices: &[u32], words: &mut [u32]) {
    // SAFETY: it reads a word for a word, and no table.
    let (indices, words) = unsafe { blocks(pocketblit_present_copy, indices, [].as_ptr(), words) };
    portable::copy(indices, words);
}

pub fn take(indices: &mut [u32], refill: u32, words: &mut [u32]) {
    let count = indices.len().min(words.len()) & !7;
    let (from, indices) = indices.split_at_mut_checked(count).unwrap_or_default();
    let (to, words) = words.split_at_mut_checked(count).unwrap_or_default();
    if count > 0 {
        let to = to.as_mut_ptr_range();
        // SAFETY: both slices have `count` words, which is a multiple of eight and not 0.
        unsafe { pocketblit_present_take(from.as_mut_ptr(), to.start, to.end, refill) };
    }
    portable::take(indices, refill, words);
}

pub fn to_halves(indices: &[u8], table: &ColorTable, words: &mut [u32]) {
    let (pairs, colors) = (indices.as_chunks::<2>().0, table.as_ptr().cast());
    // SAFETY: it reads two indices for a word, and their entries in the table's halves.
    let (pairs, words) = unsafe { blocks(pocketblit_present_halves, pairs, colors, words) };
    portable::to_halves(pairs.as_flattened(), table, words);
}

pub fn to_words(indices: &[u8], table: &ColorTable, words: &mut [u32]) {
    let colors = table.as_ptr().cast();
    // SAFETY: it reads an index for a word, and its entry in the table's first half.
    let (indices, words) = unsafe { blocks(pocketblit_present_words, indices, colors, words) };
    portable::to_words(indices, table, words);
}

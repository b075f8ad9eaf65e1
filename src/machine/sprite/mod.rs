//! Draws runs, and fills and copies rectangles: assembly on MIPS, and safe Rust, which gives the
//! same pixels, everywhere else.
#![allow(unsafe_code)]
#![allow(unused_unsafe, reason = "the portable twins are safe")]

pub(crate) mod jobs;
#[allow(dead_code, unused_imports, reason = "on MIPS, only tests use some twins")]
mod portable;

use super::rows::{RowTable, Rows};

cfg_select! {
    all(target_arch = "mips", target_endian = "little", not(feature = "small")) => {
        mod mips;
        use mips as chosen;
    }
    _ => {
        use portable as chosen;
    }
}

/// Lays a function that runs in most bands beside the sprite loops. Together they fit the
/// instruction cache; scattered, they overfill some of its sets, which costs a frame about 7%.
///
/// A group is linked whole. So `canvas` takes only what every program that draws runs, `tiles` what
/// a layer adds, `band` what a draw list adds, and `parts` what kept rows and even columns add.
/// `affine_spans` lies beside the loops for turned sprites instead.
#[rustfmt::skip] // It would indent the long attribute further on each run.
macro_rules! beside_the_loops {
    ($group:ident, $function:item) => {
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "mips", unsafe(link_section = concat!(".text.pocketblit_", stringify!($group))))]
        #[inline(never)]
        $function
    };
}
pub(crate) use beside_the_loops;

/// Rows to write: at least one, which do not overlap.
pub(crate) struct Target<'a> {
    pub pixels: &'a mut [u8],
    /// Where in `pixels` the first row starts.
    pub first: usize,
    /// From one row to the next.
    pub step: isize,
    pub rows: usize,
    /// Whether they are likely to be in the cache. If not, they are fetched ahead of the drawing.
    #[allow(dead_code, reason = "only the assembly needs it")]
    pub is_cached: bool,
}

/// What becomes of a solid pixel.
#[derive(Clone, Copy)]
pub(crate) enum Colors<'a> {
    /// It goes through the first table, and is then blended by the second.
    Tables(Option<&'a [u8; 256]>, Option<&'a [u8; 1 << 16]>),
    Solid(u8),
}

/// Draws rows of a sprite, each as wide as the window of `source`.
///
/// # Safety
/// `source` must be a window, not empty, on a checked frame that has as many rows from there up as
/// `target` has. `target.pixels` must hold each of those rows.
#[inline(always)]
pub(crate) unsafe fn draw(
    source: Rows<'_>,
    target: Target<'_>,
    colors: Colors<'_>,
    mirrored: bool,
) {
    // SAFETY: the caller's promise.
    unsafe { chosen::draw(source, target, colors, mirrored) }
}

/// As [`draw`], on rows that store only every other column. `lead` is 1 if the window's leftmost
/// column on them is one that is left out, and otherwise 0. Each row starts at the first that is not.
///
/// # Safety
/// As for [`draw`], but `target.pixels` need hold only the stored columns of each row.
#[inline(always)]
pub(crate) unsafe fn draw_even(
    source: Rows<'_>,
    target: Target<'_>,
    colors: Colors<'_>,
    mirrored: bool,
    lead: usize,
) {
    // SAFETY: the caller's promise.
    unsafe { chosen::draw_even(source, target, colors, mirrored, lead) }
}

/// How far past a frame the assembly may load.
#[allow(dead_code, reason = "only the assembly needs it")]
pub(crate) const LOOK_AHEAD: usize = 3;

/// Whether the place of `frame` alone shows that the loops may look past it.
#[inline(always)]
pub(crate) fn may_look_past(frame: &[u8]) -> bool {
    chosen::may_look_past(frame)
}

/// How far past a frame a job may prefetch. A prefetch cannot fault on a CPU, but it can in
/// an emulator that makes a load of it.
pub(crate) const FETCH_AHEAD: usize = 65;

/// As [`may_look_past`], for as far as the readers of a row table prefetch.
#[inline(always)]
pub(crate) fn may_fetch_past(frame: &[u8]) -> bool {
    chosen::may_fetch_past(frame)
}

/// As [`draw`], in less code, for a window as wide as its sprite.
///
/// # Safety
/// Also, [`Rows::allows_look_ahead`] must be true.
#[inline(always)]
pub(crate) unsafe fn draw_whole(source: Rows<'_>, target: Target<'_>, colors: Colors<'_>) {
    // SAFETY: the caller's promise.
    unsafe { chosen::draw_whole(source, target, colors) }
}

/// Draws the rows of `table` from `first` up. `target` starts at the frame's column 0, and goes up.
///
/// # Safety
/// The frame must be checked, and [followed](may_fetch_past) by mapped bytes. The table must have as
/// many rows from there up as `target` has, and `target.pixels` hold each of those.
#[inline(always)]
pub(crate) unsafe fn draw_spans(
    table: RowTable<'_>,
    first: usize,
    target: Target<'_>,
    colors: Colors<'_>,
) {
    // SAFETY: the caller's promise.
    unsafe { chosen::draw_spans(table, first, target, colors) }
}

/// The offset of the run that holds the pixel after the first `pixels`, and how far into that run
/// the pixel is.
///
/// # Safety
/// `runs` must be the last runs of a checked frame, that allows a look ahead, with more than
/// `pixels` in them.
#[inline(always)]
pub(crate) unsafe fn seek(runs: &[u8], pixels: usize) -> (usize, usize) {
    // SAFETY: the caller's promise.
    unsafe { chosen::seek(runs, pixels) }
}

/// Copies rows of `width` pixels, at least 1, which start `pitch` apart from `source[first]` on.
///
/// # Safety
/// `source` and `target.pixels` must hold each of those rows.
#[inline(always)]
pub(crate) unsafe fn copy(
    source: &[u8],
    first: usize,
    pitch: usize,
    target: Target<'_>,
    width: usize,
) {
    // SAFETY: the caller's promise.
    unsafe { chosen::copy(source, first, pitch, target, width) }
}

/// Whether [`copy_tile_before`] takes rows of `width`.
#[inline(always)]
pub(crate) fn is_tile_width(width: usize) -> bool {
    width.wrapping_sub(4) & !0b11100 == 0
}

/// As [`copy`], in less code, while it fetches the same rows of the tile that comes `next`.
///
/// # Safety
/// Also, [`is_tile_width`] must be true of `width`, and `next` hold those rows, as `source` does.
#[inline(always)]
pub(crate) unsafe fn copy_tile_before(
    [source, next]: [&[u8]; 2],
    first: usize,
    pitch: usize,
    target: Target<'_>,
    width: usize,
) {
    // SAFETY: the caller's promise.
    unsafe { chosen::copy_tile_before([source, next], first, pitch, target, width) }
}

/// Sets rows of `width` pixels.
///
/// # Safety
/// `target.pixels` must hold each of those rows.
#[inline(always)]
pub(crate) unsafe fn fill(target: Target<'_>, width: usize, color: u8) {
    // SAFETY: the caller's promise.
    unsafe { chosen::fill(target, width, color) }
}

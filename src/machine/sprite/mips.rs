//! Calls into `runs.s`, `even.s` and `blocks.s`. Each function does what its twin in `portable`
//! does, and has the conditions of its namesake in `super`.

use core::arch::{asm, global_asm};
use core::ptr::{null, without_provenance_mut};

use super::{Colors, LOOK_AHEAD, Target, portable};
use crate::machine::prefetch::prefetch_at;
use crate::machine::rows::{RowTable, Rows};

// One block, so that the linker keeps the routines in this order.
global_asm!(
    include_str!("runs.s"),
    include_str!("blocks.s"),
    include_str!("jobs.s"),
    include_str!("even.s"),
    // `beside_the_loops!` fills these with Rust. A dungeon's assembly comes next.
    ".section .text.pocketblit_canvas, \"ax\", @progbits",
    ".section .text.pocketblit_tiles, \"ax\", @progbits",
    ".section .text.pocketblit_band, \"ax\", @progbits",
    ".section .text.pocketblit_parts, \"ax\", @progbits",
    ".text",
    second = const 2, // the byte after `control`
    control = const 3, // the next control byte, signed: for a literal run, minus its length
    source = const 4, // where `control` is
    stop = const 5, // the end of the run on the surface
    trn = const 6, // the TRN, or a stencil's colour in each byte
    blends = const 7,
    x = const 8, // where the next run starts, counted from `row`
    row = const 9, // the right end of the current row on the surface
    last = const 10, // the same for the last row
    width = const 11, // the sprite's
    step = const 12, // from row to row on the surface
    table = const 13, // the ink's, indexed by `control`
    a = const 14,
    b = const 15,
    c = const 16,
    start = const 17, // the start of the run on the surface; then scratch
    from = const 18, // the run's first pixel; then scratch
    spare = const 19,
    entry = const 20, // the run's place in `table`; then scratch
    ahead = const 21, // how far past `source` to prefetch
    clip = const 22, // for a window: a `Clip`
    window = const 23, // and its width
    exit = const 24, // where a reader returns
    resume = const 25, // where a run returns
);

unsafe extern "C" {
    fn pocketblit_whole_rows();
    fn pocketblit_whole_uncached_rows();
    fn pocketblit_clipped_rows();
    fn pocketblit_clipped_uncached_rows();
    fn pocketblit_mirrored_rows();
    fn pocketblit_cached_spans();
    fn pocketblit_uncached_spans();
    fn pocketblit_seek_rows();
    fn pocketblit_fill_rows();
    safe static pocketblit_plain_ink: InkTable;
    safe static pocketblit_remapped_ink: InkTable;
    safe static pocketblit_blended_ink: InkTable;
    safe static pocketblit_remapped_blended_ink: InkTable;
    safe static pocketblit_mirrored_ink: InkTable;
    safe static pocketblit_remapped_mirrored_ink: InkTable;
    safe static pocketblit_stencil_ink: InkTable;
    safe static pocketblit_blended_mirrored_ink: InkTable;
    safe static pocketblit_even_plain_ink: InkTable;
    safe static pocketblit_even_remapped_ink: InkTable;
    safe static pocketblit_even_blended_ink: InkTable;
    safe static pocketblit_even_remapped_blended_ink: InkTable;
    safe static pocketblit_even_mirrored_ink: InkTable;
    safe static pocketblit_even_remapped_mirrored_ink: InkTable;
    safe static pocketblit_even_stencil_ink: InkTable;
    /// By the number of words in a row, 0 meaning one byte, and by whether the target is aligned.
    pub(super) safe static pocketblit_copy_loops: [[Routine; 2]; 9];
}

/// Takes its arguments in registers of its own choosing: only `call!` can call it.
type Routine = unsafe extern "C" fn();

/// Where a run enters an ink's unrolled code.
#[repr(C)]
struct InkTable {
    /// The longest first.
    literals: [usize; 65],
    /// For a span of no pixels, and two for a fill.
    others: [usize; 3],
}

/// Calls a routine with the given registers, and gives up the ones listed last.
macro_rules! call {
    ($routine:expr, $($register:tt = $value:expr),*; $($scratch:tt),*) => {
        asm!(
            "jalr $24, $25",
            inout("$25") $routine as Routine => _,
            $(inout($register) $value => _,)*
            $(out($scratch) _,)*
            out("$2") _, out("$3") _, out("$14") _, out("$24") _,
            options(nostack),
        )
    };
}

/// Two cache lines.
const PREFETCH: usize = 64;

/// The bytes after `bytes` that are surely mapped: the rest of their last page, of the least size.
#[inline(always)]
fn mapped_after(bytes: &[u8]) -> usize {
    bytes.as_ptr_range().end.addr().wrapping_neg() % 4096
}

/// A prefetch cannot fault on a CPU, but it can in an emulator that makes a load of it.
#[inline(always)]
fn prefetch_distance(bytes: &[u8]) -> usize {
    usize::from(mapped_after(bytes) > PREFETCH) * PREFETCH
}

#[inline(always)]
pub unsafe fn fill(target: Target<'_>, width: usize, color: u8) {
    if width < 4 {
        return portable::fill(target, width, color);
    }
    let Target { pixels, first, step, rows, .. } = target;
    let (width, rows) = if width as isize == step { (width * rows, 1) } else { (width, rows) };
    let (first, word) = (pixels.as_mut_ptr().wrapping_add(first), u32::from(color) * 0x0101_0101);
    // SAFETY: the caller vouches for the rows. There is at least one, of at least 4 pixels.
    unsafe {
        call!(pocketblit_fill_rows, "$8" = rows, "$9" = first, "$11" = width, "$12" = step, "$15" = word; "$5");
    }
}

#[inline(always)]
pub unsafe fn copy(
    source: &[u8],
    first: usize,
    pitch: usize,
    mut target: Target<'_>,
    width: usize,
) {
    let (from, (to, last), step) =
        (source.as_ptr().wrapping_add(first), target.ends(0), target.step);
    let is_next_mapped = || {
        target
            .pixels
            .as_ptr_range()
            .contains(&last.wrapping_offset(step).wrapping_add(width - 1).cast_const())
    };
    let (ahead, ahead_step) = if !target.is_cached && is_next_mapped() {
        (to.wrapping_offset(step).wrapping_add(width - 1).cast_const(), step)
    } else {
        (from.wrapping_add(prefetch_distance(source)), pitch as isize)
    };
    let mut x = 0;
    loop {
        let words = ((width - x) / 4).min(8);
        let to = (to.wrapping_add(x), last.wrapping_add(x), step);
        // SAFETY: the caller vouches for the rows, and this strip of them ends within the width.
        // Each address that is prefetched is mapped.
        unsafe { copy_strip((from.wrapping_add(x), pitch), to, words, (ahead, ahead_step)) };
        x += (4 * words).max(1);
        if x >= width {
            return;
        }
        // A last word that overlaps the one before it is cheaper than bytes.
        x = width.checked_sub(4).map_or(x, |last| x.min(last));
    }
}

#[inline(always)]
pub unsafe fn copy_tile_before(
    [source, next]: [&[u8]; 2],
    first: usize,
    pitch: usize,
    mut target: Target<'_>,
    width: usize,
) {
    let (from, next, (to, last)) =
        (source.as_ptr().wrapping_add(first), next.as_ptr().wrapping_add(first), target.ends(0));
    // SAFETY: the caller vouches for the rows of both. The loop fetches the end of each of the next's.
    unsafe {
        prefetch_at(next);
        copy_strip(
            (from, pitch),
            (to, last, target.step),
            width / 4,
            (next.wrapping_add(width - 1), pitch as isize),
        );
    }
}

/// Copies rows of `words` words, at most 8, where 0 stands for one byte. The arguments are the
/// first row and the pitch; the first row, the last and the step; and what to prefetch, with its step.
///
/// # Safety
/// All those addresses must be valid, for each row.
#[inline(always)]
unsafe fn copy_strip(
    from: (*const u8, usize),
    to: (*mut u8, *mut u8, isize),
    words: usize,
    ahead: (*const u8, isize),
) {
    let aligned = (to.0.addr() | to.2 as usize).is_multiple_of(4);
    // SAFETY: the caller's promise, which also bounds the look-up.
    unsafe {
        call!(pocketblit_copy_loops.get_unchecked(words)[usize::from(aligned)], "$4" = from.0, "$5" = to.0,
            "$9" = ahead.0, "$10" = to.1, "$11" = from.1, "$12" = to.2, "$16" = ahead.1; "$6", "$7", "$8", "$13", "$15");
    }
}

#[inline(always)]
pub fn may_look_past(frame: &[u8]) -> bool {
    mapped_after(frame) >= LOOK_AHEAD
}

#[inline(always)]
pub fn may_fetch_past(frame: &[u8]) -> bool {
    // A table's readers fetch one line ahead.
    mapped_after(frame) > 32
}

/// The values of the registers `table`, `trn` and `blends`.
type InkRegisters = (*const usize, usize, *const u8);

#[inline(always)]
fn ink_registers<const EVEN: bool>(colors: Colors<'_>, mirrored: bool) -> InkRegisters {
    let pick = |all: &'static InkTable, even: &'static InkTable| if EVEN { even } else { all };
    let (ink, trn, blends) = match colors {
        Colors::Solid(color) => (
            pick(&pocketblit_stencil_ink, &pocketblit_even_stencil_ink),
            usize::from(color) * 0x0101_0101,
            None,
        ),
        Colors::Tables(trn, blends) => {
            let ink = match (trn, blends) {
                (_, Some(_)) if mirrored && !EVEN => &pocketblit_blended_mirrored_ink,
                (None, _) if mirrored => {
                    pick(&pocketblit_mirrored_ink, &pocketblit_even_mirrored_ink)
                }
                (Some(_), _) if mirrored => {
                    pick(&pocketblit_remapped_mirrored_ink, &pocketblit_even_remapped_mirrored_ink)
                }
                (None, None) => pick(&pocketblit_plain_ink, &pocketblit_even_plain_ink),
                (Some(_), None) => pick(&pocketblit_remapped_ink, &pocketblit_even_remapped_ink),
                (None, Some(_)) => pick(&pocketblit_blended_ink, &pocketblit_even_blended_ink),
                (Some(_), Some(_)) => {
                    pick(&pocketblit_remapped_blended_ink, &pocketblit_even_remapped_blended_ink)
                }
            };
            (ink, trn.map_or(0, |trn| trn.as_ptr().expose_provenance()), blends)
        }
    };
    (
        core::ptr::from_ref(ink).cast::<usize>().wrapping_add(ink.literals.len()),
        trn,
        blends.map_or(null(), |table| table.as_ptr()),
    )
}

impl Target<'_> {
    /// Column `x` of the first row and of the last.
    #[inline(always)]
    fn ends(&mut self, x: usize) -> (*mut u8, *mut u8) {
        let first = self.pixels.as_mut_ptr().wrapping_add(self.first + x);
        (first, first.wrapping_offset(self.step * (self.rows as isize - 1)))
    }
}

#[inline(always)]
pub unsafe fn draw_whole(source: Rows<'_>, mut target: Target<'_>, colors: Colors<'_>) {
    let Rows { all, rest, x, sprite_width, .. } = source;
    // SAFETY: `rest` starts within the frame, or just after it, which is mapped.
    unsafe { prefetch_at(rest.as_ptr()) };
    // Each call fetches this far past its last row for nothing, which a narrow sprite cannot repay.
    let wanted = (sprite_width & !31).clamp(32, 128);
    let ahead = if mapped_after(all) > wanted { wanted } else { 0 };
    let ((table, trn, blends), (row, last)) =
        (ink_registers::<false>(colors, false), target.ends(sprite_width));
    let routine = if target.is_cached {
        pocketblit_whole_rows as Routine
    } else {
        pocketblit_whole_uncached_rows
    };
    // SAFETY: the runs cover every row up to the last, where the routine stops, and no opaque run
    // crosses a row. What it reads past them is mapped, and not used. `table` reads only the tables
    // that are not null, and a byte cannot index past either.
    unsafe {
        call!(routine, "$4" = rest.as_ptr(), "$6" = trn, "$7" = blends, "$8" = x, "$9" = row, "$10" = last,
            "$11" = sprite_width, "$12" = target.step, "$13" = table, "$21" = ahead;
            "$5", "$15", "$16", "$17", "$18", "$19", "$20");
    }
}

#[inline(always)]
pub unsafe fn draw_spans(rows: RowTable<'_>, first: usize, target: Target<'_>, colors: Colors<'_>) {
    let Target { pixels, step, is_cached, .. } = target;
    let (table, trn, blends) = ink_registers::<false>(colors, false);
    let row_before = pixels.as_mut_ptr().wrapping_add(target.first).wrapping_offset(-step);
    let routine =
        if is_cached { pocketblit_cached_spans as Routine } else { pocketblit_uncached_spans };
    // SAFETY: the caller vouches for the rows, so the table has both entries, and they are true.
    // The rest is as in `draw_whole`.
    unsafe {
        let end_before = |row: usize| {
            let entry = rows.entries().as_ptr().add(2 * row);
            entry.add(entry.cast::<u16>().read_unaligned().into())
        };
        call!(routine, "$4" = end_before(first), "$6" = trn, "$7" = blends, "$9" = row_before,
            "$10" = end_before(first + target.rows), "$11" = pixels.as_ptr(), "$12" = step, "$13" = table;
            "$5", "$15", "$16", "$17", "$18", "$19", "$20", "$21");
    }
}

/// Calls `twin` with copies of the arguments, so that only this rare way puts them in memory.
#[inline(always)]
fn with_copies<'a>(source: &Rows<'a>, target: Target<'_>, twin: impl Fn(Rows<'a>, Target<'_>)) {
    twin(Rows { all: source.all, ..*source }, Target { pixels: target.pixels, ..target });
}

#[inline(always)]
pub unsafe fn draw(source: Rows<'_>, mut target: Target<'_>, colors: Colors<'_>, mirrored: bool) {
    let Rows { sprite_width, window_width, .. } = source;
    if !source.allows_look_ahead || (mirrored && matches!(colors, Colors::Solid(_))) {
        return with_copies(&source, target, |from, to| portable::draw(from, to, colors, mirrored));
    }
    let (row, last) = target.ends(if mirrored { 0 } else { window_width });
    let routine: Routine = match (window_width == sprite_width, target.is_cached) {
        _ if mirrored => pocketblit_mirrored_rows,
        (true, true) => pocketblit_whole_rows,
        (true, false) => pocketblit_whole_uncached_rows,
        (false, true) => pocketblit_clipped_rows,
        (false, false) => pocketblit_clipped_uncached_rows,
    };
    // SAFETY: the caller's promise.
    unsafe {
        read_rows(
            routine,
            source,
            (row, last, target.step),
            ink_registers::<false>(colors, mirrored),
        )
    };
}

#[inline(always)]
pub unsafe fn draw_even(
    source: Rows<'_>,
    target: Target<'_>,
    colors: Colors<'_>,
    mirrored: bool,
    lead: usize,
) {
    let Rows { sprite_width, window_width, .. } = source;
    // No address of a Linux process is too high to double.
    let can_double = target.pixels.as_ptr_range().end.addr() < 1 << 31;
    let has_ink = !mirrored || matches!(colors, Colors::Tables(_, None));
    if !(source.allows_look_ahead && can_double && has_ink) {
        let twin = |from, to: Target<'_>| portable::draw_even(from, to, colors, mirrored, lead);
        return with_copies(&source, target, twin);
    }
    let left = 2 * (target.pixels.as_mut_ptr().expose_provenance() + target.first) + 1 - lead;
    let (row, step) = (
        without_provenance_mut::<u8>(left + if mirrored { 0 } else { window_width }),
        2 * target.step,
    );
    let last = row.wrapping_offset(step.wrapping_mul(target.rows as isize - 1));
    // These readers only calculate with the doubled addresses. Those for uncached rows fetch them.
    let routine: Routine = match window_width == sprite_width {
        _ if mirrored => pocketblit_mirrored_rows,
        true => pocketblit_whole_rows,
        false => pocketblit_clipped_rows,
    };
    // SAFETY: the caller's promise. These inks halve each address, and so write only stored pixels.
    unsafe {
        read_rows(routine, source, (row, last, step), ink_registers::<true>(colors, mirrored))
    };
}

/// Calls a reader, with the registers `row`, `last` and `step`.
///
/// # Safety
/// As for [`draw`], and `source` must allow a look ahead.
#[inline(always)]
unsafe fn read_rows(
    routine: Routine,
    source: Rows<'_>,
    (row, last, step): (*mut u8, *mut u8, isize),
    (table, trn, blends): InkRegisters,
) {
    let Rows { all, rest, x, pixel, sprite_width, window_width, index, .. } = source;
    let ahead = prefetch_distance(all);
    let mut clip = Clip {
        entries: index.map_or(null(), |index| index.entries.as_ptr()),
        shift: index.map_or(0, |index| index.shift),
        runs: all.as_ptr(),
        pixel,
        next_source: rest.as_ptr(),
        next_x: 0,
        ahead,
        ahead_in_next_row: if index.is_some() { ahead / 2 } else { 0 },
    };
    // SAFETY: as in `draw_whole`, and the routine cuts each run to the window. A checked index has
    // a true entry for every pixel of the sprite.
    unsafe {
        call!(routine, "$4" = rest.as_ptr(), "$6" = trn, "$7" = blends, "$8" = x, "$9" = row, "$10" = last,
            "$11" = sprite_width, "$12" = step, "$13" = table, "$21" = ahead,
            "$22" = &raw mut clip, "$23" = window_width; "$5", "$15", "$16", "$17", "$18", "$19", "$20");
    }
}

#[inline(always)]
pub unsafe fn seek(runs: &[u8], pixels: usize) -> (usize, usize) {
    let (mut source, mut x) = (runs.as_ptr(), -(pixels as isize));
    // SAFETY: the runs go on past that many pixels, and what it reads past them is mapped.
    unsafe {
        asm!(
            "jalr $24, $25",
            inout("$25") pocketblit_seek_rows as Routine => _,
            inout("$4") source, inout("$8") x, in("$21") prefetch_distance(runs),
            out("$2") _, out("$3") _, out("$14") _, out("$15") _, out("$16") _, out("$24") _,
            options(nostack, readonly),
        );
    }
    (source.addr() - runs.as_ptr().addr(), x.unsigned_abs())
}

/// The arguments of `pocketblit_clipped_rows` for which no register is left.
#[repr(C)]
struct Clip {
    /// Null to read on from row to row.
    entries: *const [u8; 4],
    shift: u32,
    runs: *const u8,
    pixel: usize,
    /// The registers `source` and `x` for the next row.
    next_source: *const u8,
    next_x: isize,
    ahead: usize,
    /// How far into the next row to prefetch, or 0 not to.
    ahead_in_next_row: usize,
}

#[cfg(test)]
mod tests {
    use super::{Colors, Rows, Target, portable};
    use crate::machine::sprite::mips;

    fn drawn(draw: impl Fn(Target<'_>)) -> [[u8; 400]; 2] {
        [true, false].map(|is_cached| {
            let mut pixels = core::array::from_fn(|index| index as u8);
            draw(Target { pixels: &mut pixels, first: 201, step: -90, rows: 2, is_cached });
            pixels
        })
    }

    /// The property tests hold each twin to one model, on far more cases.
    #[test]
    fn the_assembly_draws_what_its_twin_draws() {
        let trn = core::array::from_fn(|index| !(index as u8));
        let blends: &[u8; 1 << 16] = &core::array::from_fn(|index| (index * 31 / 7) as u8);
        for length in 1..=65 {
            // Two rows of 70: a skip and a literal run, then a fill and a skip.
            let mut runs = std::vec![70 - length as u8, (length as u8).wrapping_neg()];
            runs.extend(&trn[..length]);
            runs.extend([0xBF - length.min(63) as u8, 9, 70 - length.min(63) as u8]);
            runs.reserve(super::LOOK_AHEAD);
            for (column, window_width) in [(0, 70), (7, 60)] {
                let (all, x) = (&runs[..], -(column as isize));
                let source = Rows {
                    all,
                    rest: all,
                    x,
                    pixel: column,
                    sprite_width: 70,
                    window_width,
                    index: None,
                    allows_look_ahead: true,
                };
                let tables = [None, Some(&trn)]
                    .map(|trn| [None, Some(blends)].map(|mix| Colors::Tables(trn, mix)));
                for colors in tables.into_iter().flatten().chain([Colors::Solid(5)]) {
                    for mirrored in [false, true] {
                        // SAFETY: the runs cover two rows, and so does the target.
                        let actual =
                            drawn(|to| unsafe { mips::draw(source, to, colors, mirrored) });
                        assert_eq!(
                            actual,
                            drawn(|to| portable::draw(source, to, colors, mirrored))
                        );
                        for lead in 0..2 {
                            let twin =
                                drawn(|to| portable::draw_even(source, to, colors, mirrored, lead));
                            // SAFETY: as above.
                            let even = |to: Target<'_>| unsafe {
                                mips::draw_even(source, to, colors, mirrored, lead)
                            };
                            assert_eq!(drawn(even), twin);
                        }
                    }
                }
            }
            for pixels in 0..140 {
                // SAFETY: the runs have 140 pixels.
                assert_eq!(unsafe { mips::seek(&runs, pixels) }, portable::seek(&runs, pixels));
            }
            // SAFETY: two rows of at most 65 fit on both sides.
            let copied = drawn(|to| unsafe { mips::copy(&trn, 1, 70, to, length) });
            assert_eq!(copied, drawn(|to| portable::copy(&trn, 1, 70, to, length)));
            // SAFETY: as above.
            let filled = drawn(|to| unsafe { mips::fill(to, length, 5) });
            assert_eq!(filled, drawn(|to| portable::fill(to, length, 5)));
        }
    }
}

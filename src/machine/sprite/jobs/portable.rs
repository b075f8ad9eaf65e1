//! The twins of `jobs.s`.

use core::ops::Range;

use super::{Band, Chains, Colors, Header, OutlineJob, Packed, Store, walk};

/// Rust's own convention, through which a job's panic may unwind.
pub type Routine = unsafe fn(*mut Header, *mut ());

#[allow(unused_macros, reason = "on MIPS, the assembly's takes its place")]
macro_rules! routine {
    ($function:item) => {
        $function
    };
}
#[allow(unused_imports, reason = "the same")]
pub(crate) use routine;

pub const ARE_STORED: bool = false;

pub fn pack(_: &OutlineJob<'_>) -> Option<Packed> {
    None
}

pub fn add(_: &mut Store, _: (&[u8], bool), _: [i32; 2], _: Colors<'_>, _: bool) -> bool {
    false
}

/// # Safety
/// As for its namesake in `super`.
pub unsafe fn run(chains: Chains<'_>, context: *mut (), _: *mut u8, _: usize, rows: Range<usize>) {
    // SAFETY: the caller's promise.
    unsafe { walk(chains, rows.end, |header| ((*header).run)(header, context)) }
}

pub fn draw(job: &OutlineJob<'_>, band: Band<'_>) {
    for y in job.top.max(band.rows.start)..job.bottom.min(band.rows.end) {
        let row = band.pixels.get_mut((y - band.rows.start) * band.pitch..).unwrap_or_default();
        // Row N of the outline is row N - 1 of the table.
        let spans = |back| {
            let spans = job.table.spans((job.rows_below + job.bottom - 1 - y).wrapping_sub(back));
            spans.filter(|span| !span.1.is_empty()).map(|(x, pixels)| x..x + pixels.len() as i32)
        };
        let mut paint = |start: i32, end: i32| {
            let shown = [start.max(job.column), end.min(job.column + job.width as i32)];
            let [start, end] = shown.map(|column| (job.x + column) as usize);
            row.get_mut(start..end)
                .filter(|_| shown[0] < shown[1])
                .unwrap_or_default()
                .fill(job.color);
        };
        let widened = spans(1).map(|own| own.start - 1..own.end + 1);
        for mut near in widened.chain(spans(0)).chain(spans(2)) {
            for own in spans(1) {
                paint(near.start, near.end.min(own.start));
                near.start = near.start.max(own.end);
            }
            paint(near.start, near.end);
        }
    }
}

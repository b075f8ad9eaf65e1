//! Triangles: small ones wholly in assembly, and the spans of the others.

use core::mem::offset_of;
use core::ptr::{null, null_mut};

use super::super::brush::Plane;
use super::super::gradient::LONGEST_RAMP_TO_ROUND;
use super::super::scan::RECIPROCALS;
use super::super::triangles::Packed;
use super::super::{Brush, Corner, Depths, Paint, Run, Strips, Target, Window, pick};
use super::routine;

/// A [`Brush`] as the assembly reads it.
#[repr(C)]
struct Job {
    /// Where the square's pixel 0, 0 would be. Only those in the window exist.
    pixels: *mut u8,
    depths: *mut u8,
    /// In bytes.
    pitch: usize,
    depth_pitch: usize,
    top: i32,
    bottom: i32,
    strips: *const Strips,
    trns: *const [u8; 256],
    levels: usize,
    /// Null for a plain colour.
    texels: *const u8,
    u_shift: u32,
    v_shift: u32,
    width_bits: u32,
    /// The high byte of each cell, or 0 if pixels are bytes.
    tag: u32,
    color: u8,
}

/// The window's left edge, in a triangle's first row.
#[repr(C)]
struct Start {
    planes: [Plane; 4],
    pixel: *mut u8,
    depth: *mut u8,
}

routine! {
    fn run(job: &Job, corners: *const Corner, first: *const u8, last: *const u8) -> *const Packed
        = "spans.s" "triangles.s";
    pixels = const offset_of!(Job, pixels),
    depths = const offset_of!(Job, depths),
    pitch = const offset_of!(Job, pitch),
    depth_pitch = const offset_of!(Job, depth_pitch),
    top = const offset_of!(Job, top),
    bottom = const offset_of!(Job, bottom),
    strips = const offset_of!(Job, strips),
    trns = const offset_of!(Job, trns),
    levels = const offset_of!(Job, levels),
    texels = const offset_of!(Job, texels),
    u_shift = const offset_of!(Job, u_shift),
    v_shift = const offset_of!(Job, v_shift),
    width_bits = const offset_of!(Job, width_bits),
    tag = const offset_of!(Job, tag),
    color = const offset_of!(Job, color),
    x = const offset_of!(Corner, x),
    y = const offset_of!(Corner, y),
    depth = const offset_of!(Corner, depth),
    shade = const offset_of!(Corner, shade),
    texcoord = const offset_of!(Corner, texcoord),
    reciprocals = sym RECIPROCALS,
    is_pic = const super::IS_PIC,
}

impl Job {
    #[inline(always)]
    fn of(brush: &mut Brush<'_>) -> Self {
        let window = &brush.scanner.window;
        let (pixels, size, tag) = match &mut brush.target {
            Target::Pixels(pixels) => (pixels.as_mut_ptr(), 1, 0),
            Target::Tagged(cells, tag) => (cells.as_ptr().cast_mut().cast(), 2, u32::from(*tag)),
        };
        let (texels, width_bits, height_bits, color) = match brush.paint {
            Paint::Color(color) => (null(), 0, 0, color),
            Paint::Texture(texels, across, down) => (texels.as_ptr(), across, down, 0),
        };
        let before =
            (window.top as usize).wrapping_mul(brush.pitch).wrapping_add(window.left as usize);
        Self {
            pixels: pixels.wrapping_sub(before.wrapping_mul(size)),
            depths: null_mut(),
            pitch: brush.pitch.wrapping_mul(size),
            depth_pitch: brush.depths.pitch.wrapping_mul(2),
            top: window.top,
            bottom: window.bottom,
            strips: null(),
            trns: brush.trns.as_ptr(),
            levels: brush.trns.len(),
            texels,
            u_shift: 32 - width_bits,
            v_shift: 32 - height_bits,
            width_bits,
            tag: tag << 8,
            color,
        }
    }

    /// Borrows the depths anew, which opening them has made necessary.
    #[inline(always)]
    fn with(&mut self, depths: &mut Depths<'_>) -> &Self {
        let first = depths.place(0, 0);
        self.depths = depths.cells.as_mut_ptr().wrapping_add(first).cast();
        self.strips = depths.strips;
        self
    }
}

#[inline(always)]
pub(in crate::machine::model) fn fill(
    brush: &mut Brush<'_>,
    corners: &[Corner],
    triangles: Run<'_>,
) {
    let packed = triangles.packed(corners.len());
    let packed = packed.filter(|_| brush.trns.len() <= LONGEST_RAMP_TO_ROUND);
    let (list, mut done) = (triangles.list(), 0);
    let mut start = Start { planes: Default::default(), pixel: null_mut(), depth: null_mut() };
    let (mut job, mut opened) = (Job::of(brush), usize::MAX);
    while done < list.len() {
        if let Some(first) = packed.map(<[_]>::as_ptr) {
            // SAFETY: the triangles are padded, and their corners exist. A triangle is painted
            // only if its box lies in the window's rows and the strips' open columns, for which
            // the brush has pixels and depths; its spans are exact, and so within that box. The
            // shifts keep the loop within the texels, and it checks each level.
            done = unsafe {
                let (from, to) = (first.add(done).cast(), first.add(list.len()).cast());
                run(job.with(&mut brush.depths), corners.as_ptr(), from, to)
                    .offset_from_unsigned(first)
            };
        }
        let Some(triangle) = list.get(done) else { return };
        let Some(area) = pick(corners, triangle).map(Window::round) else { return };
        let window = &brush.scanner.window;
        if area.left >= window.right
            || area.right <= window.left
            || area.top >= window.bottom
            || area.bottom <= window.top
        {
            (brush.scanner.has_cut, done) = (true, done + 1);
            continue;
        }
        let is_small = (area.right - area.left) | (area.bottom - area.top) < 16;
        if packed.is_some() && opened != done && is_small && brush.scanner.window.holds(&area) {
            brush.depths.open(&area, &brush.scanner.window);
            opened = done;
            continue;
        }
        done += 1;
        if let Some((top, rows)) = brush.prepare(corners, triangle, &mut start.planes) {
            // SAFETY: the job was made of this brush.
            unsafe { paint_spans(brush, &mut job, &mut start, top, rows) };
        }
    }
}

/// # Safety
/// `job` must be that of `brush`.
#[inline(always)]
unsafe fn paint_spans(
    brush: &mut Brush<'_>,
    job: &mut Job,
    start: &mut Start,
    top: i32,
    rows: usize,
) {
    let (window, job) = (&brush.scanner.window, job.with(&mut brush.depths));
    let Some(all) = brush.scanner.spans.get_mut(..rows + 1) else { return };
    let Some((end, spans)) = all.split_last_mut() else { return };
    let width = (window.right - window.left) as u16;
    if top < window.top
        || top + rows as i32 > window.bottom
        || spans.iter().any(|&[_, to]| to > width)
    {
        return;
    }
    *end = [u16::MAX; 2];
    let at = |pitch: usize, size: usize| {
        (top as usize).wrapping_mul(pitch).wrapping_add(window.left as usize * size)
    };
    start.pixel = job.pixels.wrapping_add(at(job.pitch, 1 + usize::from(job.tag != 0)));
    start.depth = job.depths.wrapping_add(at(job.depth_pitch, 2));
    // SAFETY: the spans lie in the window, for which the brush has pixels and depths, and the last
    // one ends them. Texels and levels are as above.
    unsafe { run(job, null(), all.as_ptr().cast(), (&raw const *start).cast()) };
}

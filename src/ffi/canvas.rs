//! What is drawn on: the caller's pixels, or a draw list.

use core::ffi::{c_int, c_void};
use core::{mem, ptr, slice};

use super::arguments::{need, pb_rect, size, span};
use super::list::pb_list;
use super::status::{Failure, Outcome, pb_status, run};
use crate::{Canvas, Point, Size, Surface};

/// Rows of 8-bit palette indices in the caller's memory, such as an `SDL_Surface`'s.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pb_surface {
    /// The top-left pixel.
    pub pixels: *mut c_void,
    /// From 0 to 65,535.
    pub width: c_int,
    /// From 0 to 65,535.
    pub height: c_int,
    /// The bytes from one row to the next: at least the width.
    pub pitch: c_int,
}

impl pb_surface {
    /// For pixels that C may only read.
    pub(super) fn of(rows: Surface<&[u8]>) -> Self {
        let (Size { width, height }, pitch) = (rows.size(), rows.pitch() as c_int);
        let pixels = rows.bytes().as_ptr().cast_mut().cast();
        Self { pixels, width: width.into(), height: height.into(), pitch }
    }

    /// For pixels that C may write, which it must not do through a pointer from a shared borrow.
    pub(super) fn of_mut(rows: &mut Surface<&mut [u8]>) -> Self {
        let shape = Self::of(rows.view());
        Self { pixels: rows.bytes_mut().as_mut_ptr().cast(), ..shape }
    }

    /// The size, and the bytes from the first pixel to the last.
    #[inline(always)]
    fn extent(&self) -> Outcome<(Size, usize)> {
        let size = size(self.width, self.height)?;
        if self.pitch < self.width {
            return Err(Failure::argument("pitch", "is less than the width"));
        }
        let length = size.height.checked_sub(1).map_or(0, |last_row| {
            (self.pitch as usize).saturating_mul(last_row.into()).saturating_add(size.width.into())
        });
        span(self.pixels.cast::<u8>(), length, "pixels")?;
        Ok((size, length))
    }

    /// # Safety
    /// The pixels must be there, and stay as they are, for as long as the result is used.
    pub(super) unsafe fn view(&self) -> Outcome<Surface<&'static [u8]>> {
        let (size, length) = self.extent()?;
        // SAFETY: the caller's promise.
        let bytes = unsafe { slice::from_raw_parts(self.pixels.cast(), length) };
        Ok(Surface::or_empty(bytes, size, self.pitch as usize))
    }

    /// # Safety
    /// The pixels must be there, and nothing else may touch them while the result draws.
    #[inline(always)]
    unsafe fn canvas(&self) -> Outcome<Canvas<'static>> {
        let (size, length) = self.extent()?;
        // SAFETY: the caller's promise.
        let bytes = unsafe { slice::from_raw_parts_mut(self.pixels.cast(), length) };
        Ok(Canvas::new(Surface::or_empty(bytes, size, self.pitch as usize), None))
    }
}

/// What the `pb_draw_` functions draw on. `pb_canvas_wrap` fills one in, and a list has its own.
/// It owns nothing, so keep it anywhere and never free it.
#[repr(C)]
pub struct pb_canvas {
    /// The library's. All zeros is a canvas that every function refuses.
    pub opaque: [usize; 16],
}

const PIXELS_TAG: usize = 0x7062;
pub(super) const LIST_TAG: usize = 0x7063;

/// What a `pb_canvas` holds. Other numbers than these two, 0 above all, are not a canvas.
#[repr(usize)]
pub(super) enum Target {
    /// The part inside the clip rectangle, and the whole.
    Pixels(Canvas<'static>, pb_surface) = PIXELS_TAG,
    List(*mut pb_list) = LIST_TAG,
}

const _: () = assert!(size_of::<Target>() <= size_of::<pb_canvas>());

impl pb_canvas {
    pub(super) const NONE: Self = Self { opaque: [0; _] };

    #[inline(always)]
    pub(super) fn set(&mut self, target: Target) {
        // SAFETY: it fits, and both are aligned as a `usize`.
        unsafe { ptr::from_mut(self).cast::<Target>().write(target) }
    }

    #[inline(always)]
    pub(super) fn target(&mut self) -> Outcome<&mut Target> {
        if matches!(self.opaque[0], PIXELS_TAG | LIST_TAG) {
            // SAFETY: only `set` writes these numbers.
            match unsafe { &mut *ptr::from_mut(self).cast() } {
                // SAFETY: the list outlives its canvas.
                &mut Target::List(list) if unsafe { pb_list::is_in_callback(list) } => {}
                target => return Ok(target),
            }
        }
        Err(Failure::argument("canvas", "was never wrapped, or is in its own callback"))
    }

    /// Runs `work`, during which the canvas at `this` refuses every call.
    ///
    /// # Safety
    /// `this` must be valid, with no reference to it in use.
    pub(super) unsafe fn lock(this: *mut Self, work: impl FnOnce()) {
        // SAFETY: the caller's promise. The accesses are volatile because C code sees them.
        unsafe {
            let kind = this.cast::<usize>().read_volatile();
            this.cast::<usize>().write_volatile(0);
            work();
            this.cast::<usize>().write_volatile(kind);
        }
    }
}

/// Evaluates `$body` with `$target` as the `Canvas` or the `DrawList` that `$either` stands for.
macro_rules! each {
    ($either:expr, |$target:ident| $body:expr) => {
        match $either {
            $crate::ffi::canvas::Target::Pixels($target, _) => $body,
            &mut $crate::ffi::canvas::Target::List(list) => {
                // SAFETY: the list outlives its canvas, and one thread at a time uses it.
                let $target = unsafe { $crate::ffi::list::pb_list::commands(list) };
                $body
            }
        }
    };
}

/// As `each`, for the argument `$canvas`.
macro_rules! on {
    ($canvas:ident, |$target:ident| $body:expr) => {
        $crate::ffi::canvas::each!($crate::ffi::arguments::need!($canvas).target()?, |$target| {
            $body
        })
    };
}
pub(super) use {each, on};

/// Makes `out` draw at once on the pixels of `surface`, which it borrows. It allocates nothing, and
/// is cheap enough to call before each sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_canvas_wrap(
    surface: Option<&pb_surface>,
    out: Option<&mut pb_canvas>,
) -> pb_status {
    run("pb_canvas_wrap", || {
        let out = need!(out);
        out.opaque[0] = 0;
        let surface = need!(surface);
        // SAFETY: the canvas borrows the pixels.
        out.set(Target::Pixels(unsafe { surface.canvas()? }, *surface));
        Ok(())
    })
}

/// Keeps later drawing within `area`, in place of any earlier one. Null lifts the limit, as the end
/// of a list's frame does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_canvas_clip(
    canvas: Option<&mut pb_canvas>,
    area: Option<&pb_rect>,
) -> pb_status {
    run("pb_canvas_clip", || {
        let area = area.map(pb_rect::checked).transpose()?;
        // SAFETY: a clipped canvas borrows the pixels, and not the canvas that it was cut from. The
        // list outlives its canvas.
        unsafe {
            match need!(canvas).target()? {
                Target::Pixels(part, whole) => {
                    let mut whole = whole.canvas()?;
                    let clipped = whole.clip(area.unwrap_or(whole.bounds()));
                    *part = mem::transmute::<Canvas<'_>, Canvas<'static>>(clipped);
                }
                Target::List(list) => pb_list::commands(*list).set_clip(area),
            }
        }
        Ok(())
    })
}

/// Gives the pixels inside the clip rectangle, to read or write until the next call on `canvas`.
/// A list draws what it holds first, and the rest of its frame costs what it does on a surface.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_canvas_pixels(
    canvas: Option<&mut pb_canvas>,
    out: Option<&mut pb_surface>,
) -> pb_status {
    run("pb_canvas_pixels", || {
        *need!(out) = match need!(canvas).target()? {
            Target::Pixels(part, _) => pb_surface::of_mut(&mut part.pixels_mut()),
            Target::List(list) => {
                // SAFETY: the list outlives its canvas.
                let list = unsafe { pb_list::commands(*list) };
                pb_surface::of_mut(&mut list.canvas().pixels_mut())
            }
        };
        Ok(())
    })
}

/// Sets every pixel of `area`, or of the whole clip rectangle if that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_fill(
    canvas: Option<&mut pb_canvas>,
    area: Option<&pb_rect>,
    color: u8,
) -> pb_status {
    run("pb_draw_fill", || {
        let area = area.map(pb_rect::checked).transpose()?;
        on!(canvas, |target| target.fill(area.unwrap_or(target.bounds()), color));
        Ok(())
    })
}

/// Draws a line one pixel thick, both ends included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_line(
    canvas: Option<&mut pb_canvas>,
    from_x: c_int,
    from_y: c_int,
    to_x: c_int,
    to_y: c_int,
    color: u8,
) -> pb_status {
    run("pb_draw_line", || {
        let (from, to) = (Point::new(from_x, from_y), Point::new(to_x, to_y));
        on!(canvas, |target| target.line(from, to, color));
        Ok(())
    })
}

/// Copies all of `source`, with its top-left corner at `x`, `y`. Its memory must lie apart from
/// that which is drawn on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_surface(
    mut canvas: Option<&mut pb_canvas>,
    source: Option<&pb_surface>,
    x: c_int,
    y: c_int,
) -> pb_status {
    run("pb_draw_surface", || {
        // SAFETY: the source is borrowed, and is found to be apart from what is written.
        let source = unsafe { need!(source).view()? };
        let written = match canvas.as_deref_mut().map(pb_canvas::target).transpose()? {
            Some(Target::Pixels(part, _)) => part.pixels().bytes().as_ptr_range(),
            Some(Target::List(list)) => {
                // SAFETY: the list outlives its canvas.
                unsafe { pb_list::commands(*list) }.frame_bytes().as_ptr_range()
            }
            None => [].as_ptr_range(),
        };
        let read = source.bytes().as_ptr_range();
        if read.start < written.end && written.start < read.end {
            return Err(Failure::argument("source", "shares memory with the canvas"));
        }
        on!(canvas, |target| target.copy(source, Point::new(x, y)));
        Ok(())
    })
}

/// Takes some `pixels` of a picture, whose top-left one is at `x`, `y` in it.
pub type pb_pixels_callback = Option<
    unsafe extern "C" fn(context: *mut c_void, pixels: *const pb_surface, x: c_int, y: c_int),
>;

/// Adds drawing of your own. `paint` gets the part of `area` that shows: at once on a surface, and
/// on a list a few rows at a time, when those are drawn. It gets every column, even of a list that
/// shows only the even ones. It must use neither `canvas` nor the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_custom(
    canvas: *mut pb_canvas,
    area: Option<&pb_rect>,
    paint: pb_pixels_callback,
    context: *mut c_void,
) -> pb_status {
    run("pb_draw_custom", || {
        let (area, paint, place) = (need!(area).checked()?, need!(paint), canvas);
        let job = move |part: &mut Canvas<'_>| {
            part.paint(|pixels, Point { x, y }| {
                if !pixels.size().is_empty() {
                    // SAFETY: the callback and its context are borrowed.
                    unsafe { paint(context, &pb_surface::of_mut(pixels), x, y) };
                }
            });
        };
        // SAFETY: the pointer is null or valid. The job runs on a copy of the canvas, so that no
        // reference to the one that is locked is in use. A list outlives its jobs.
        unsafe {
            let canvas = place.as_mut();
            match ptr::read(need!(canvas).target()?) {
                Target::Pixels(mut part, _) => pb_canvas::lock(place, || part.within(area, job)),
                // The job locks the list itself, because any call that fills the list may run it.
                Target::List(list) => pb_list::commands(list)
                    .paint(area, move |part| pb_list::in_callback(list, || job(part))),
            }
        }
        Ok(())
    })
}

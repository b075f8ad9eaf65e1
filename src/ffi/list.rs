//! The draw list.

use alloc::boxed::Box;
use core::ffi::{c_int, c_void};
use core::mem::MaybeUninit;
use core::ptr::null_mut;

use super::arguments::{modest_size, need};
use super::canvas::{Target, pb_canvas, pb_pixels_callback, pb_surface};
use super::memory::{create, foresee};
use super::status::{Failure, Outcome, PB_OK, pb_status, run};
use crate::{Bands, BandsBuf, DrawList, Size};

/// A frame as a list of commands, drawn a band at a time in a buffer that stays in the cache.
/// It gives the pixels that a surface would, in far fewer cycles on a CPU with a small cache.
///
/// Each frame starts as index 0. The list borrows the sprites, tables, fonts, maps, tiles and
/// surfaces that it is given until the frame ends, but not text, nor the small structures.
pub struct pb_list {
    canvas: pb_canvas,
    /// It borrows `bands`, and is there once `begin` has run.
    commands: MaybeUninit<DrawList<'static>>,
    bands: BandsBuf,
}

impl pb_list {
    /// # Safety
    /// `this` must be valid, and never move.
    #[inline(never)]
    unsafe fn begin(this: *mut Self) {
        // SAFETY: the caller's promise.
        unsafe {
            let commands = (*this).commands.write((*this).bands.list());
            (*this).canvas.set(Target::List(commands));
        }
    }

    /// Gives the frame to `finish`, and starts the next. It must be of `size`, if that is given.
    ///
    /// # Safety
    /// `this` must be null, or from `pb_list_new`.
    #[inline(always)]
    pub(super) unsafe fn end_frame(
        this: *mut Self,
        size: Option<Size>,
        finish: impl FnOnce(DrawList<'static>),
    ) -> Outcome {
        // SAFETY: the caller's promise. The commands are taken once, and then made anew.
        unsafe {
            let list = this.as_mut();
            need!(list).canvas.target()?;
            if size.is_some_and(|size| size != (*this).bands.size()) {
                return Err(Failure::argument("list", "is not of the screen's size"));
            }
            let canvas = &raw mut (*this).canvas;
            pb_canvas::lock(canvas, || finish((*this).commands.assume_init_read()));
            Self::begin(this);
        }
        Ok(())
    }
}

/// Makes a list for frames of up to 8,192 pixels a side, with up to 256 KiB of `command_bytes`.
/// 0 gives 48 KiB: about 2,000 sprites. A list that fills up goes on more slowly, and drops nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_new(
    width: c_int,
    height: c_int,
    command_bytes: usize,
    mut out: Option<&mut *mut pb_list>,
) -> pb_status {
    let status = create("pb_list_new", out.as_deref_mut(), || {
        let size = modest_size(width, height)?;
        let command_bytes = match command_bytes {
            0 => 48 << 10,
            1..=0x4_0000 => command_bytes,
            _ => return Err(Failure::argument("command_bytes", "is over 256 KiB")),
        };
        foresee(Bands::bytes_needed(size, command_bytes) + 2 * size.area())?;
        let bands = Bands::with_capacity(size, command_bytes);
        Ok(pb_list { canvas: pb_canvas::NONE, commands: MaybeUninit::uninit(), bands })
    });
    if let (PB_OK, Some(&mut list)) = (status, out) {
        // SAFETY: it is in its box, for good.
        unsafe { pb_list::begin(list) };
    }
    status
}

/// Frees a list, unless it is in one of its own callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_free(list: *mut pb_list) {
    // SAFETY: it is null or from `pb_list_new`.
    if unsafe { list.as_mut() }.is_some_and(|list| list.canvas.target().is_ok()) {
        // SAFETY: as above.
        drop(unsafe { Box::from_raw(list) });
    }
}

/// The canvas that records on `list`, for all its frames. It is null if `list` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_canvas(list: Option<&mut pb_list>) -> *mut pb_canvas {
    list.map_or(null_mut(), |list| &mut list.canvas)
}

/// Draws the frame, gives `show` all its rows from the top, some at a time, and starts the next
/// frame. `show` must not use the list. For the library's own screen, call `pb_screen_show`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_finish(
    list: *mut pb_list,
    show: pb_pixels_callback,
    context: *mut c_void,
) -> pb_status {
    run("pb_list_finish", || {
        let (show, mut y) = (need!(show), 0);
        // SAFETY: the list is null or valid, and the callback takes its own context.
        unsafe {
            pb_list::end_frame(list, None, |commands| {
                commands.finish(|rows| {
                    show(context, &pb_surface::of(rows), 0, y);
                    y += c_int::from(rows.size().height);
                })
            })
        }
    })
}

//! The draw list.

use alloc::boxed::Box;
use core::ffi::{c_int, c_void};
use core::mem::{self, MaybeUninit};
use core::ops::Range;
use core::ptr::{self, null_mut};

use super::arguments::{modest_size, narrow, need, span};
use super::canvas::{Target, pb_canvas, pb_pixels_callback, pb_surface};
use super::memory::{create, foresee};
use super::status::{Failure, Outcome, PB_OK, pb_status, run};
use crate::draw::{Columns, USUAL_COMMAND_BYTES};
use crate::{Bands, BandsBuf, DrawList, Size};

/// A frame as a list of commands, drawn a band at a time in a buffer that stays in the cache.
/// It gives the pixels that a surface would, in far fewer cycles on a CPU with a small cache.
///
/// Each frame starts as index 0. The list borrows the sprites, tables, fonts, maps, tiles and
/// surfaces that it is given until the frame ends, but not text, nor the small structures.
pub struct pb_list {
    canvas: pb_canvas,
    /// Whether C code that the list has called is running. The list then refuses every call.
    is_in_callback: bool,
    /// Whether a dungeon is being recorded. The list can then at most be drawn on.
    is_taken: bool,
    /// It borrows `bands`, and is there once `begin` has run.
    commands: MaybeUninit<DrawList<'static>>,
    bands: BandsBuf,
    /// What this frame keeps in use.
    held: Option<Hold>,
}

/// Keeps an object in use until it is dropped.
pub(super) struct Hold(*mut c_void, unsafe fn(*mut c_void));

impl Hold {
    /// # Safety
    /// It must be right to call `release` on `object` when the result is dropped.
    pub(super) unsafe fn new(object: *mut c_void, release: unsafe fn(*mut c_void)) -> Self {
        Self(object, release)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        // SAFETY: the promise of `new`.
        unsafe { self.1(self.0) };
    }
}

/// The fields borrow each other, and callbacks come back while some are in use. So these take a
/// pointer, and borrow one field at a time. Unless it says otherwise, each must be given a pointer
/// from `pb_list_new` that has not been freed.
impl pb_list {
    pub(super) const BUSY_OFFSET: usize = mem::offset_of!(Self, is_in_callback);
    pub(super) const STORE_OFFSET: usize = mem::offset_of!(Self, commands) + DrawList::STORE_OFFSET;

    #[inline(never)]
    unsafe fn begin(this: *mut Self) {
        // SAFETY: the caller's promise. The list is in its box, for good.
        unsafe {
            (*this).commands.write((*this).bands.list());
            drop((*this).held.take());
        }
    }

    /// Keeps `hold` until the frame ends. It must keep the earlier one, which is returned.
    pub(super) unsafe fn hold(this: *mut Self, hold: Hold) -> Option<Hold> {
        // SAFETY: the caller's promise.
        unsafe { (*this).held.replace(hold) }
    }

    /// Moves the commands out for `work`, which may call C code. Nothing else may be using them.
    pub(super) unsafe fn take_commands(this: *mut Self, work: impl FnOnce(&mut DrawList<'static>)) {
        // SAFETY: the caller's promise. The list refuses every call while the commands are out.
        unsafe {
            let was = mem::replace(&mut (*this).is_taken, true);
            let mut commands = (*this).commands.assume_init_read();
            Self::in_callback(this, || work(&mut commands));
            (*this).commands.write(commands);
            (*this).is_taken = was;
        }
    }

    /// Moves the `taken` commands back for a while, in which they must not be used.
    pub(super) unsafe fn lend(this: *mut Self, taken: &DrawList<'static>) {
        // SAFETY: the caller's promise.
        unsafe {
            (*this).commands.write(ptr::read(taken));
            (*this).is_in_callback = false;
        }
    }

    /// Undoes `lend`.
    pub(super) unsafe fn end_loan(this: *mut Self, taken: &mut DrawList<'static>) {
        // SAFETY: the caller's promise.
        unsafe {
            (*this).is_in_callback = true;
            ptr::write(taken, (*this).commands.assume_init_read());
        }
    }

    unsafe fn is_busy(this: *mut Self) -> bool {
        // SAFETY: the caller's promise.
        unsafe { (*this).is_in_callback | (*this).is_taken }
    }

    /// Also, nothing else may be using the commands.
    #[inline(always)]
    pub(super) unsafe fn commands<'a>(this: *mut Self) -> &'a mut DrawList<'static> {
        // SAFETY: the caller's promise.
        unsafe { (*this).commands.assume_init_mut() }
    }

    #[inline(always)]
    pub(super) unsafe fn is_in_callback(this: *mut Self) -> bool {
        // SAFETY: the caller's promise.
        unsafe { (*this).is_in_callback }
    }

    /// Runs `work`, which may call C code.
    pub(super) unsafe fn in_callback(this: *mut Self, work: impl FnOnce()) {
        // SAFETY: the caller's promise. The list cannot be freed until the flag is put back.
        unsafe {
            let was = mem::replace(&mut (*this).is_in_callback, true);
            work();
            (*this).is_in_callback = was;
        }
    }

    /// The commands, unless `list` is null, which it may be, or in its own callback.
    unsafe fn idle<'a>(list: *mut Self) -> Outcome<&'a mut DrawList<'static>> {
        // SAFETY: the caller's promise. Only during a callback are the commands in use.
        unsafe {
            match list.is_null() {
                true => Err(Failure::null("list")),
                false if Self::is_busy(list) => {
                    Err(Failure::argument("list", "is in its own callback"))
                }
                false => Ok(Self::commands(list)),
            }
        }
    }

    /// Gives the frame to `finish`, and starts the next. It must be of `size`, if that is given.
    /// `this` may be null.
    #[inline(always)]
    pub(super) unsafe fn end_frame(
        this: *mut Self,
        size: Option<Size>,
        finish: impl FnOnce(DrawList<'static>),
    ) -> Outcome {
        // SAFETY: the caller's promise. The commands are taken once, and then made anew.
        unsafe {
            let own_size = Self::idle(this)?.size();
            if size.is_some_and(|size| size != own_size) {
                return Err(Failure::argument("list", "is not of the screen's size"));
            }
            Self::in_callback(this, || finish((*this).commands.assume_init_read()));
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
            0 => USUAL_COMMAND_BYTES,
            1..=0x4_0000 => command_bytes,
            _ => return Err(Failure::argument("command_bytes", "is over 256 KiB")),
        };
        foresee(Bands::bytes_needed(size, command_bytes) + 2 * size.area())?;
        let bands = Bands::with_capacity(size, command_bytes);
        let commands = MaybeUninit::uninit();
        Ok(pb_list {
            canvas: pb_canvas::NONE,
            is_in_callback: false,
            is_taken: false,
            commands,
            bands,
            held: None,
        })
    });
    if let (PB_OK, Some(&mut list)) = (status, out) {
        // SAFETY: it is in its box, for good.
        unsafe {
            (*list).canvas.set(Target::List(list));
            pb_list::begin(list);
        }
    }
    status
}

/// Frees a list, unless it is in one of its own callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_free(list: *mut pb_list) {
    // SAFETY: it is null or from `pb_list_new`.
    if !list.is_null() && !unsafe { pb_list::is_busy(list) } {
        // SAFETY: as above.
        drop(unsafe { Box::from_raw(list) });
    }
}

/// The canvas that records on `list`, for all its frames. It is null if `list` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_canvas(list: *mut pb_list) -> *mut pb_canvas {
    // SAFETY: it is null or from `pb_list_new`.
    if list.is_null() { null_mut() } else { unsafe { &raw mut (*list).canvas } }
}

/// Makes `list` draw and show only columns 0, 2, 4 and so on, for a display that is half as wide.
/// Coordinates stay those of the whole frame. It holds for all later frames, and starts this one anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_even_columns(list: *mut pb_list) -> pb_status {
    run("pb_list_even_columns", || {
        // SAFETY: the list is null or valid. Its commands, which borrow the bands, are made anew.
        unsafe {
            pb_list::idle(list)?;
            (*list).bands.set_columns(Columns::EVEN);
            pb_list::begin(list);
        }
        Ok(())
    })
}

/// In this frame of a list of even columns, draws all the columns of `height` rows from row `y`, and
/// shows each pair mixed through the 65,536 bytes of `blend`, which it borrows. That keeps thin text
/// readable. A frame has one such table: the last that it was given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_blend_columns(
    list: *mut pb_list,
    y: c_int,
    height: c_int,
    blend: *const u8,
) -> pb_status {
    run("pb_list_blend_columns", || {
        span(blend, 1 << 16, "blend")?;
        // SAFETY: the list is null or valid, and the table is whole and borrowed.
        unsafe { pb_list::idle(list)?.blend_columns_by(rows(y, height)?, &*blend.cast()) };
        Ok(())
    })
}

/// Says that `height` rows from row `y` of this frame are as they were in the last one. Draw them as
/// usual: the screen skips them if it still has them, and `pb_list_finish` always does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_keep_rows(
    list: *mut pb_list,
    y: c_int,
    height: c_int,
) -> pb_status {
    run("pb_list_keep_rows", || {
        // SAFETY: the list is null or valid.
        unsafe { pb_list::idle(list)? }.keep_rows(rows(y, height)?);
        Ok(())
    })
}

fn rows(y: c_int, height: c_int) -> Outcome<Range<u16>> {
    let top: u16 = narrow(y, "y")?;
    Ok(top..top.saturating_add(narrow(height, "height")?))
}

/// Tells whether this frame has outgrown the list's `command_bytes` so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_overflowed(
    list: *mut pb_list,
    out: Option<&mut bool>,
) -> pb_status {
    run("pb_list_overflowed", || {
        // SAFETY: the list is null or valid.
        *need!(out) = unsafe { pb_list::idle(list)? }.has_overflowed();
        Ok(())
    })
}

/// Draws the frame, gives `show` all but its kept rows from the top, some at a time, and starts the
/// next frame. `show` must not use the list. For the library's own screen, call `pb_screen_show`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_list_finish(
    list: *mut pb_list,
    show: pb_pixels_callback,
    context: *mut c_void,
) -> pb_status {
    run("pb_list_finish", || {
        let show = need!(show);
        // SAFETY: the list is null or valid, and the callback takes its own context.
        unsafe {
            pb_list::end_frame(list, None, |commands| {
                commands
                    .finish_changed(|y, rows| show(context, &pb_surface::of(rows), 0, y.into()));
            })
        }
    })
}

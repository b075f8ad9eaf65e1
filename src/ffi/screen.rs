//! The screen, with its buttons, its pacing and its sound.

use alloc::boxed::Box;
use core::ffi::{c_char, c_int};
use core::ptr;

use super::arguments::{known_flags, modest_size, narrow, need, string};
use super::canvas::pb_surface;
use super::list::pb_list;
use super::memory::{create_boxed, load};
use super::palette::pb_palette;
use super::sound::pb_mixer;
use super::status::{Failure, Outcome, PB_ERROR_DEVICE, PB_OK, PB_QUIT, pb_status, run};
use crate::backend::options::flag;
use crate::device::{Buttons, Error, Handheld, Options};
use crate::runtime::saves::Saves;
use crate::{DrawList, Palette, Size};

/// The buttons, as `pb_screen_tick` gives them.
pub const PB_BUTTON_UP: u32 = 1 << 0;
pub const PB_BUTTON_DOWN: u32 = 1 << 1;
pub const PB_BUTTON_LEFT: u32 = 1 << 2;
pub const PB_BUTTON_RIGHT: u32 = 1 << 3;
pub const PB_BUTTON_A: u32 = 1 << 4;
pub const PB_BUTTON_B: u32 = 1 << 5;
pub const PB_BUTTON_X: u32 = 1 << 6;
pub const PB_BUTTON_Y: u32 = 1 << 7;
pub const PB_BUTTON_L: u32 = 1 << 8;
pub const PB_BUTTON_R: u32 = 1 << 9;
pub const PB_BUTTON_START: u32 = 1 << 10;
pub const PB_BUTTON_SELECT: u32 = 1 << 11;
pub const PB_BUTTON_L2: u32 = 1 << 12;
pub const PB_BUTTON_R2: u32 = 1 << 13;

/// A frame for each tick, waiting for neither the clock nor the display.
pub const PB_SCREEN_UNPACED: u32 = 1;
/// Start and Select together do not end the game.
pub const PB_SCREEN_NO_QUIT_BUTTONS: u32 = 2;
/// Prints each frame's checksum, as `POCKETBLIT_CRC=1` does.
pub const PB_SCREEN_CHECKSUMS: u32 = 4;
/// Shows only columns 0, 2, 4 and so on, as a 640x480 game needs on the RG99's panel of 320x480. A list
/// draws only those once it is given to `pb_list_even_columns`.
pub const PB_SCREEN_EVEN_COLUMNS: u32 = 16;

/// How to open a screen. Each 0 is the default, and so is a null pointer to options.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct pb_screen_options {
    /// Of a frame: 320.
    pub width: c_int,
    /// Of a frame: 240.
    pub height: c_int,
    /// Ticks a second: 60.
    pub rate: c_int,
    /// Any of the `PB_SCREEN_` flags.
    pub flags: u32,
}

/// A display, buttons and steady ticks. It obeys `POCKETBLIT_BACKEND`, `_KEYS`, `_SEED`, `_FRAMES`,
/// `_CRC`, `_RECORD`, `_REPLAY`, `_WAV` and `_STATS`.
pub struct pb_screen {
    pub(super) handheld: Handheld,
    pub(super) saves: Saves,
    mixer: Option<MixerBox>,
}

/// A box that is kept as a pointer, so that C may use the mixer while the screen is borrowed.
struct MixerBox {
    mixer: *mut pb_mixer,
    /// Behind a pointer, so that a game with no sound links none of it.
    free: unsafe fn(*mut pb_mixer),
}

impl MixerBox {
    fn new(mixer: pb_mixer) -> Self {
        // SAFETY: `drop` passes the pointer that comes from this box, once.
        let free = |mixer| drop(unsafe { Box::from_raw(mixer) });
        Self { mixer: Box::into_raw(Box::new(mixer)), free }
    }
}

impl Drop for MixerBox {
    fn drop(&mut self) {
        // SAFETY: the mixer ends with its screen.
        unsafe { (self.free)(self.mixer) };
    }
}

#[inline(always)]
pub(super) fn failure(error: &Error) -> Failure {
    Failure::stated(PB_ERROR_DEVICE, error.as_bytes())
}

/// Opens the best screen there is: a window called `title` on a desktop, and else DRM or fbdev. Call
/// it before loading much: a process that gives the console back after a crash starts as a copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_screen_open(
    title: *const c_char,
    options: Option<&pb_screen_options>,
    out: Option<&mut *mut pb_screen>,
) -> pb_status {
    create_boxed("pb_screen_open", out, || {
        // SAFETY: the title is terminated.
        let title = unsafe { string(title, "title")? };
        let (wanted, mut options) = (options.copied().unwrap_or_default(), Options::default());
        let or = |number, default: u16| if number == 0 { default.into() } else { number };
        let Size { width, height } = options.size;
        let size = modest_size(or(wanted.width, width), or(wanted.height, height))?;
        (options.size, options.rate) = (size, narrow(or(wanted.rate, options.rate), "rate")?);
        let flags =
            known_flags(wanted.flags, (2 * PB_SCREEN_CHECKSUMS - 1) | PB_SCREEN_EVEN_COLUMNS)?;
        if let Err(ref error) = flag(c"POCKETBLIT_STATS", &mut options.stats) {
            return Err(failure(error));
        }
        options.paced = flags & PB_SCREEN_UNPACED == 0 && !options.stats;
        options.even_columns = flags & PB_SCREEN_EVEN_COLUMNS != 0;
        options.checksums = flags & PB_SCREEN_CHECKSUMS != 0;
        if flags & PB_SCREEN_NO_QUIT_BUTTONS != 0 {
            options.quit_on = Buttons::NONE;
        }
        pb_screen::open(title, options)
    })
}

impl pb_screen {
    /// On its own, since code whose stack passes 32 KiB is larger on MIPS.
    #[inline(never)]
    fn open(title: &str, options: Options) -> Outcome<Box<Self>> {
        match Handheld::open(title, options) {
            Ok(handheld) => {
                let screen = Box::new_uninit();
                let mut screen =
                    Box::write(screen, Self { handheld, saves: Saves::default(), mixer: None });
                screen.handheld.set_palette(&Palette::default());
                Ok(screen)
            }
            Err(ref error) => Err(failure(error)),
        }
    }
}

/// Ends the sound, gives the console back, and frees the screen.
#[unsafe(no_mangle)]
pub extern "C" fn pb_screen_close(screen: Option<Box<pb_screen>>) {
    drop(screen);
}

/// Sleeps until a tick is due, and gives the `PB_BUTTON_` bits of the buttons that are down in it.
/// Returns `PB_QUIT` once Start and Select, a signal or the end of a replay has ended the game.
#[unsafe(no_mangle)]
pub extern "C" fn pb_screen_tick(
    screen: Option<&mut pb_screen>,
    buttons: Option<&mut u32>,
) -> pb_status {
    let mut is_over = false;
    let status = run("pb_screen_tick", || {
        let (screen, buttons) = (need!(screen), need!(buttons));
        let outcome = screen.handheld.try_tick();
        let down = *outcome.as_ref().map_err(failure)?;
        (*buttons, is_over) = (down.unwrap_or_default().0, down.is_none());
        Ok(())
    });
    if status == PB_OK && is_over { PB_QUIT } else { status }
}

/// Ticks in step with the display where that is within a tenth of the rate, so that scrolling is
/// smooth. On an RG99, 60 ticks a second become 55.6.
#[unsafe(no_mangle)]
pub extern "C" fn pb_screen_follow_refresh(screen: Option<&mut pb_screen>) -> pb_status {
    run("pb_screen_follow_refresh", || {
        need!(screen).handheld.follow_refresh();
        Ok(())
    })
}

/// Whether to draw after this tick. False while a slow machine catches up, and for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_screen_frame_is_due(screen: Option<&pb_screen>) -> bool {
    screen.is_some_and(|screen| screen.handheld.frame_is_due())
}

/// The number from which to draw all randomness, so that a replay repeats it. 0 for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_screen_seed(screen: Option<&pb_screen>) -> u64 {
    screen.map_or(0, |screen| screen.handheld.seed())
}

/// Copies the colours in which later frames are shown. A screen starts with greys.
#[unsafe(no_mangle)]
pub extern "C" fn pb_screen_set_palette(
    screen: Option<&mut pb_screen>,
    palette: Option<&pb_palette>,
) -> pb_status {
    run("pb_screen_set_palette", || {
        need!(screen).handheld.set_palette(&need!(palette).view());
        Ok(())
    })
}

/// Draws `list`, which is of the screen's size, onto the display, and starts its next frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_screen_show(
    screen: Option<&mut pb_screen>,
    list: *mut pb_list,
) -> pb_status {
    run("pb_screen_show", || {
        let handheld = &mut need!(screen).handheld;
        let (size, mut fits) = (handheld.options.size, true);
        let show = |list: DrawList<'_>| {
            fits = list.shown_size() == size || handheld.options.even_columns;
            if fits {
                handheld.draw(list);
            }
        };
        // SAFETY: the list is null or valid.
        unsafe { pb_list::end_frame(list, Some(size), show)? };
        if !fits {
            return Err(Failure::argument("list", "has even columns, but the screen has not"));
        }
        handheld.end_frame().as_ref().copied().map_err(failure)
    })
}

/// Shows a frame that is drawn already, and is of the screen's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_screen_present(
    screen: Option<&mut pb_screen>,
    frame: Option<&pb_surface>,
) -> pb_status {
    run("pb_screen_present", || {
        // SAFETY: the pixels are there during this call.
        let (screen, frame) = (need!(screen), unsafe { need!(frame).view()? });
        if frame.size() != screen.handheld.options.size {
            return Err(Failure::argument("frame", "is not of the screen's size"));
        }
        screen.handheld.write(frame);
        screen.handheld.end_frame().as_ref().copied().map_err(failure)
    })
}

/// Gives the mixer that is heard, which the screen owns. The first call starts it, on a thread of
/// its own. With no sound card, it warns on standard error and plays in silence. Select with
/// Up or Down then sets the player's volume, which all games share.
#[unsafe(no_mangle)]
pub extern "C" fn pb_screen_mixer(
    screen: Option<&mut pb_screen>,
    out: Option<&mut *mut pb_mixer>,
) -> pb_status {
    run("pb_screen_mixer", || {
        let out = need!(out);
        *out = ptr::null_mut();
        let pb_screen { mixer, handheld: Handheld { runtime, backend, .. }, .. } = need!(screen);
        let mixer = match mixer {
            Some(mixer) => mixer,
            None => {
                let started = load(0, || {
                    let mixer = pb_mixer::of_screen(runtime.mixer(backend.kind).clone());
                    Ok(MixerBox::new(mixer))
                });
                mixer.insert(started.inspect_err(|_| runtime.sound.cancel())?)
            }
        };
        *out = mixer.mixer;
        Ok(())
    })
}

/// Marks the end of a frame for `pocketblit bench --emulated`, in a program with a display of its
/// own. A `pb_screen` does so itself. It is one idle instruction on MIPS, and nothing elsewhere.
#[unsafe(no_mangle)]
pub extern "C" fn pb_mark_frame() {
    crate::machine::mark_frame();
}

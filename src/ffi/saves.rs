//! Saves.

use core::ffi::{c_char, c_void};

use super::arguments::{borrow, need, span, string};
use super::memory::load;
use super::screen::{failure, pb_screen};
use super::status::{Failure, Outcome, PB_ERROR_ARGUMENT, PB_ERROR_NOT_FOUND, pb_status, run};
use crate::runtime::saves::check_name;

/// # Safety
/// Both must be null, or terminated and there for as long as the result is used.
unsafe fn names<'a>(game: *const c_char, name: *const c_char) -> Outcome<(&'a str, &'a str)> {
    // SAFETY: the caller's promise.
    let (game, name) = unsafe { (string(game, "game")?, string(name, "name")?) };
    let checked = check_name(game, "game").and_then(|()| check_name(name, "save"));
    checked.map_err(|error| Failure::stated(PB_ERROR_ARGUMENT, error.as_bytes()))?;
    Ok((game, name))
}

/// Reads the save `name` of `game` into `bytes`, which has room for `capacity` of them, and gives its
/// `length`. With no such save it returns `PB_ERROR_NOT_FOUND`, and with too little room
/// `PB_ERROR_ARGUMENT` and the length. A replay gives what the recorded run read. It may allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_screen_read_save(
    screen: Option<&pb_screen>,
    game: *const c_char,
    name: *const c_char,
    bytes: *mut c_void,
    capacity: usize,
    length: Option<&mut usize>,
) -> pb_status {
    run("pb_screen_read_save", || {
        let (length, mut is_found) = (need!(length), false);
        *length = 0;
        // SAFETY: the names are terminated.
        let (screen, (game, name)) = (need!(screen), unsafe { names(game, name)? });
        span(bytes.cast::<u8>().cast_const(), capacity, "bytes")?;
        let mut take = |save: &[u8]| {
            (*length, is_found) = (save.len(), true);
            if save.len() <= capacity {
                // SAFETY: there is room for `capacity` bytes, which are not the library's own.
                unsafe { bytes.cast::<u8>().copy_from_nonoverlapping(save.as_ptr(), save.len()) };
            }
        };
        let session = &screen.handheld.runtime.session;
        load(0, || screen.saves.read(session, game, name, &mut take).map_err(|it| failure(&it)))?;
        if !is_found {
            return Err(Failure::stated(PB_ERROR_NOT_FOUND, b"there is no such save"));
        }
        if *length > capacity {
            return Err(Failure::argument("capacity", "is less than the save's length"));
        }
        Ok(())
    })
}

/// Stores `bytes` as `$HOME/.local/share/GAME/NAME.sav`. If the power fails, the save is the old one
/// or the new one, whole. It waits for the card, and may allocate. A replay stores nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_screen_write_save(
    screen: Option<&pb_screen>,
    game: *const c_char,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> pb_status {
    run("pb_screen_write_save", || {
        let screen = need!(screen);
        let session = &screen.handheld.runtime.session;
        // SAFETY: the names are terminated, and the bytes are there during this call.
        let ((game, name), bytes) =
            unsafe { (names(game, name)?, borrow(bytes, length, "bytes")?) };
        load(0, || screen.saves.write(session, game, name, bytes).map_err(|it| failure(&it)))
    })
}

//! Other people's decoders, some of which panic on a damaged file.

use std::boxed::Box;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::format::FormatError;

std::thread_local! {
    #[allow(clippy::missing_const_for_thread_local, reason = "for Windows, Clippy overlooks the `const`")]
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `decode`, and gives an error in place of a panic and its text.
pub(crate) fn guarded<T>(decode: impl FnOnce() -> T) -> Result<T, FormatError> {
    // A program has one hook, so ours passes on every panic but these.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                usual(panic);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(was_guarded);
    result.map_err(|_| FormatError::new("the file is damaged in a way that stopped its decoder"))
}

//! Other people's decoders, some of which panic on a damaged file.

use std::panic::{self, AssertUnwindSafe};

use crate::format::FormatError;

/// Runs `decode`, and gives an error in place of a panic.
pub(crate) fn guarded<T>(decode: impl FnOnce() -> T) -> Result<T, FormatError> {
    panic::catch_unwind(AssertUnwindSafe(decode))
        .map_err(|_| FormatError::new("the file is damaged in a way that stopped its decoder"))
}

//! Lets one program at a time change a folder and all that is below it.
//!
//! On Unix the locks are on the folders themselves, so that no file is left behind. They are taken from
//! the root down, shared above the folder and exclusive on it, so no two programs wait for each other.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::vec::Vec;

use super::commit;
use super::system::open_to_lock;
use crate::convert::error::ConvertError;

/// Far longer than any commit takes.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct Lock {
    _folders: Vec<File>,
}

impl Lock {
    /// Waits for `folder`, which is resolved and need not exist. Then finishes what a killed program
    /// left in it or above it.
    pub(super) fn take(folder: &Path) -> Result<Self, ConvertError> {
        let top = || {
            let interrupted = folder.ancestors().filter(|it| commit::has_journal(it)).last();
            interrupted.or_else(|| folder.ancestors().find(|it| it.is_dir())).unwrap_or(folder)
        };
        loop {
            let (chosen, mut held) = (top(), Vec::new());
            for above in Vec::from_iter(chosen.ancestors()).into_iter().rev() {
                held.extend(wait_for(above, above == chosen)?);
            }
            // The program that we waited for may have removed the folder, or been killed.
            if chosen.is_dir() && top().starts_with(chosen) || chosen.parent().is_none() {
                let within = folder.ancestors().take_while(|it| it.starts_with(chosen));
                within.for_each(commit::recover);
                return Ok(Self { _folders: held });
            }
        }
    }
}

/// So that a reader of `folder` does not meet half of a commit.
pub(in crate::convert) fn finish_interrupted(folder: &Path) {
    if folder.ancestors().any(commit::has_journal) {
        _ = Lock::take(folder);
    }
}

/// `None` where the system cannot lock a folder.
fn wait_for(folder: &Path, is_exclusive: bool) -> Result<Option<File>, ConvertError> {
    let (Ok(file), start) = (open_to_lock(folder), Instant::now()) else { return Ok(None) };
    while start.elapsed() < PATIENCE {
        match if is_exclusive { file.try_lock() } else { file.try_lock_shared() } {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
    Err(ConvertError::new(folder, "another program keeps this folder locked"))
}

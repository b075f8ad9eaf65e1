//! Writing what other tools read.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::Result;

use crate::output;

/// Writes a file only if it differs, because cargo rebuilds whatever looks newer.
pub fn update(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    output::write_file(path, |out| Ok(out.write_all(bytes)?))
}

pub fn make_executable(path: &Path) -> Result<()> {
    Ok(fs::set_permissions(path, Permissions::from_mode(0o755))?)
}

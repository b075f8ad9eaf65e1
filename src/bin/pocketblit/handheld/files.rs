//! Writing what other tools read, and listing what goes into a package.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pocketblit::convert::Inputs;

use crate::output;

/// Writes a file only if it differs, because cargo rebuilds whatever looks newer.
pub fn update(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    output::write_own(path, bytes, &Inputs::new())
}

cfg_select! {
    unix => {
        use std::os::unix::fs::PermissionsExt;

        pub fn make_executable(path: &Path) -> Result<()> {
            Ok(fs::set_permissions(path, fs::Permissions::from_mode(0o755))?)
        }

        pub fn is_executable(file: &fs::Metadata) -> bool {
            file.permissions().mode() & 0o100 != 0
        }
    }
    // Windows has no such permission.
    _ => {
        pub fn make_executable(_: &Path) -> Result<()> {
            Ok(())
        }

        pub fn is_executable(_: &fs::Metadata) -> bool {
            false
        }
    }
}

/// The files under `folder`, each with its place under `name`. Hidden ones and `dist/` are left out.
pub fn list_folder(folder: &Path, name: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let (inside, here) = (folder.canonicalize()?, Path::new(".").canonicalize()?);
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
    let is_dist = |path: &Path| {
        let root = path.parent().filter(|_| path.ends_with("dist")).map(Path::canonicalize);
        root.and_then(Result::ok)
            .is_some_and(|root| root == here || root.join("Cargo.toml").exists())
    };
    let walk = walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|it| !is_hidden(it.path()) && !is_dist(it.path())) {
        // Emacs locks a file with a hidden link that leads nowhere.
        if entry.as_ref().is_err_and(|error| error.path().is_some_and(is_hidden)) {
            continue;
        }
        let entry = entry?;
        ensure!(
            !entry.path_is_symlink() || entry.path().canonicalize()?.starts_with(&inside),
            "{} is a link that leads out of {}; put a copy there, or name what it leads to with --data",
            entry.path().display(),
            folder.display()
        );
        if entry.file_type().is_file() {
            let place = name.join(entry.path().strip_prefix(folder)?);
            files.push((entry.into_path(), place));
        }
    }
    Ok(files)
}

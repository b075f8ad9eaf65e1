//! What a file's name says.

use std::path::Path;

use pocketblit::convert::Kind;

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether `--out` names a folder: one that is there, or has a `/` at its end, or has no extension.
pub fn is_folder(out: &Path) -> bool {
    out.is_dir() || out.as_os_str().as_encoded_bytes().ends_with(b"/") || extension(out).is_empty()
}

pub fn is_palette(path: &Path) -> bool {
    Kind::of(path) == Some(Kind::Palette)
}

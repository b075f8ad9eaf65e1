//! Which file a path means, however it is spelt.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows.
const MAX_LINKS: u32 = 40;

/// The same for every name of a file: links of both kinds, and letter case where that is ignored.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl Identity {
    #[cfg(unix)]
    pub(super) fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().map(|file| Self((file.dev(), file.ino())))
    }

    #[cfg(not(unix))]
    pub(super) fn of(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }
}

/// The absolute path with no link and no `..` in it, even if its end does not exist yet.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    follow(&std::path::absolute(path)?, &mut 0)
}

fn follow(path: &Path, links: &mut u32) -> io::Result<PathBuf> {
    let mut place = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            part => place.push(part),
        }
        if let Ok(target) = fs::read_link(&place) {
            *links += 1;
            if *links > MAX_LINKS {
                return Err(io::Error::other("its links go round in a circle"));
            }
            place.pop();
            place = follow(&place.join(target), links)?;
        }
    }
    Ok(place)
}

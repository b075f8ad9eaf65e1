//! Which file a path means, however it is spelt.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use serde_core::de::Error;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// As many as Linux follows.
const MAX_LINKS: u32 = 40;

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

pub(super) fn folder_of(place: &Path) -> &Path {
    place.parent().unwrap_or(place)
}

/// The way from `folder` to `place`, both of which are resolved.
pub(super) fn relative(place: &Path, folder: &Path) -> PathBuf {
    let shared = place.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(place.components().skip(shared)).collect()
}

/// The reverse of [`relative`].
pub(super) fn joined(way: &Path, folder: &Path) -> PathBuf {
    let mut place = folder.to_path_buf();
    for part in way.components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            part => place.push(part),
        }
    }
    place
}

/// As the user would most likely name it.
pub(super) fn short(place: &Path) -> &Path {
    let here = resolve(Path::new(".")).unwrap_or_default();
    place.strip_prefix(here).unwrap_or(place)
}

/// A path in one of our JSON files. Unlike a `PathBuf` there, it need not be UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::convert) struct StoredPath(pub PathBuf);

impl Serialize for StoredPath {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.to_str() {
            // A folder and its record may go from Windows to another system.
            Some(text) if cfg!(windows) && self.0.is_relative() => {
                text.replace('\\', "/").serialize(to)
            }
            Some(text) => text.serialize(to),
            None => self.0.as_os_str().serialize(to),
        }
    }
}

impl<'a> Deserialize<'a> for StoredPath {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(from)? {
            Value::String(text) => text.into(),
            raw => OsString::deserialize(raw).map_err(D::Error::custom)?.into(),
        }))
    }
}

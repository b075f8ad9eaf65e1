//! Music from a file.

use std::boxed::Box;
use std::io::{self, Read};
use std::path::Path;
use std::vec::Vec;

use super::about;
use crate::sound::{Music, SoundError};
use crate::system::files::Mode;
use crate::system::{self, Identity, Lock};

/// The mixer may play music until the program ends, so its bytes are never freed. This is what
/// keeps a file that is opened again from taking its memory again.
static OPENED: Lock<Vec<Opened>> = Lock::new(Vec::new());

struct Opened {
    /// Set if the file is mapped. One that was read is known by its bytes.
    identity: Option<Identity>,
    bytes: &'static [u8],
}

impl Music<'static> {
    /// Opens a `.music` file. One in a mounted package is mapped, and need not fit in memory. Any
    /// other is read, since it could change while it plays. Its memory is kept until the program
    /// ends, and opening the file again takes no more. An error names the file.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        open(path).map_err(|error| about(&path.display(), error))
    }
}

fn open(path: &Path) -> io::Result<Music<'static>> {
    let mut file = system::open(path, Mode::Read)?;
    if !file.metadata()?.is_file() {
        return Err(io::Error::other(SoundError::NotMusic));
    }
    let bytes = match system::map_if_unchangeable(&file) {
        Some((identity, view)) => keep(Some(identity), view),
        None => {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            keep(None, bytes)
        }
    };
    bytes.and_then(Music::new).map_err(io::Error::other)
}

/// Bytes that last, and are those of `content`, unless it is not music.
fn keep(
    identity: Option<Identity>,
    content: impl AsRef<[u8]> + 'static,
) -> Result<&'static [u8], SoundError> {
    Music::new(content.as_ref())?;
    Ok(OPENED.with(|opened| {
        let is_same = |old: &&Opened| {
            old.identity == identity && (identity.is_some() || old.bytes == content.as_ref())
        };
        if let Some(old) = opened.iter().find(is_same) {
            return old.bytes;
        }
        let content = &*Box::leak(Box::new(content));
        opened.push(Opened { identity, bytes: content.as_ref() });
        content.as_ref()
    }))
}

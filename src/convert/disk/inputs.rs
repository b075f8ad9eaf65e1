use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::vec::Vec;

use super::place::Identity;
use crate::convert::error::{ConvertError, InFile};

const MAX_BYTES: u64 = 256 << 20;

/// The files that a job has read, which its [`Outputs`](super::Outputs) will not replace.
///
/// Clones share one record.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Arc<Mutex<Record>>);

#[derive(Debug, Default)]
struct Record {
    paths: BTreeSet<PathBuf>,
    files: HashSet<Identity>,
}

impl Inputs {
    /// An empty record.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a file of at most 256 MiB, and records it.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, ConvertError> {
        self.read_io(path.as_ref()).in_file(path.as_ref())
    }

    /// Records a file that something else reads.
    pub fn add(&self, path: impl AsRef<Path>) {
        let (path, mut record) = (path.as_ref(), self.record());
        record.paths.insert(path.into());
        record.files.extend(Identity::of(path));
    }

    /// Reads and records the files that `path` names, as a scene or a model asks for them.
    pub fn beside(&self, path: &Path) -> impl FnMut(&str) -> Result<Vec<u8>, String> + use<> {
        let (inputs, folder) = (self.clone(), path.parent().unwrap_or(path).to_path_buf());
        move |name| inputs.read_io(&folder.join(name)).map_err(|error| error.to_string())
    }

    pub(crate) fn read_io(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.add(path);
        let file = File::open(path)?;
        let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
        if length <= MAX_BYTES {
            bytes.try_reserve_exact(length as usize)?;
            // A device has no length, and may never end.
            file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        }
        match length.max(bytes.len() as u64) {
            ..=MAX_BYTES => Ok(bytes),
            _ => Err(io::Error::other("the file is past the limit of 256 MiB")),
        }
    }

    /// As they were spelt, those that were missing too.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.record().paths.iter().cloned().collect()
    }

    /// Whether this file was read, under any name.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        Identity::of(path.as_ref()).is_some_and(|file| self.record().files.contains(&file))
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

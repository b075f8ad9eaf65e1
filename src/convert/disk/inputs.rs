use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::vec::Vec;

use super::place::{folder_of, resolve};
use super::record::{self, Entries};
use super::system::Identity;
use super::{Stamp, lock};
use crate::convert::error::{ConvertError, InFile};

const MAX_BYTES: u64 = 256 << 20;

/// The files that a job has read, which its [`Outputs`](super::Outputs) will not replace.
///
/// Clones share one record.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Arc<Mutex<Seen>>);

#[derive(Debug, Default)]
struct Seen {
    paths: BTreeSet<PathBuf>,
    files: HashSet<Identity>,
    /// Each folder's record of results, and when that was written.
    records: HashMap<PathBuf, (Option<SystemTime>, Entries)>,
}

/// What is known of a file that is one of our results. The paths are absolute.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// The result that it was written along with, or itself.
    pub main: PathBuf,
    /// The first of the files that it was made from.
    pub source: Option<PathBuf>,
    /// The palette that its indices are for.
    pub palette: Option<PathBuf>,
    /// The other result that it must be used with: a level's tileset, or a sprite's timings.
    pub partner: Option<PathBuf>,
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
        let (path, mut seen) = (path.as_ref(), self.seen());
        seen.paths.insert(path.into());
        seen.files.extend(Identity::of(path));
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
        self.seen().paths.iter().cloned().collect()
    }

    /// Whether this file was read, under any name.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        Identity::of(path.as_ref()).is_some_and(|file| self.seen().files.contains(&file))
    }

    /// `None` unless [`Outputs`](super::Outputs) wrote this file, and it has not changed since.
    pub fn origin(&self, path: impl AsRef<Path>) -> Option<Origin> {
        let place = resolve(path.as_ref()).ok()?;
        let (folder, mut seen) = (folder_of(&place), self.seen());
        lock::finish_interrupted(folder);
        let written = folder.join(record::NAME).metadata().ok()?.modified().ok();
        if seen.records.get(folder).is_none_or(|(then, _)| *then != written) {
            seen.records.insert(folder.into(), (written, record::read(folder).ok()?));
        }
        let entry = seen.records[folder].1.get(&place).filter(|entry| !entry.is_foreign)?.clone();
        (Stamp::of_file(&place)? == entry.stamp).then(|| Origin {
            main: entry.group.0,
            source: entry.source.map(|path| path.0),
            palette: entry.palette.map(|path| path.0),
            partner: entry.partner.map(|(path, _)| path.0),
        })
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

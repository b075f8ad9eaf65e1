//! The record, in `OUT_DIR`, of what earlier builds read and wrote.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{fs, println};

use serde::{Deserialize, Serialize};

use crate::convert::Outputs;
use crate::convert::colors::kept::KeptSurvey;
use crate::convert::error::{ConvertError, InFile};

/// The number is the format's version.
const NAME: &str = "pocketblit-ledger-1.json";

/// A file's length and checksum.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp(usize, u32);

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self(bytes.len(), crc.sum())
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        fs::read(path).ok().map(|bytes| Self::of(&bytes))
    }
}

/// A file, and what its results are called.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Source {
    pub path: PathBuf,
    pub name: PathBuf,
}

/// One conversion: of a file, or of all the maps.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Entry {
    pub sources: Vec<Source>,
    /// A digest of the options and the build script. `None` matches nothing.
    pub settings: Option<u64>,
    /// A digest of the palette, if the results depend on it.
    pub colors: Option<u64>,
    /// `None` if the palette was given.
    pub survey: Option<KeptSurvey>,
    /// A file that was looked for and not found has no stamp.
    pub read: Vec<(PathBuf, Option<Stamp>)>,
    pub written: Vec<(PathBuf, Stamp)>,
    pub warnings: Vec<String>,
    /// Sounds have none.
    pub has_colors: bool,
}

/// The entries of earlier builds, and of earlier calls in this one.
pub(super) struct Ledger<'a> {
    out: &'a Path,
    entries: Vec<Entry>,
}

impl<'a> Ledger<'a> {
    /// A missing or damaged ledger is an empty one.
    pub fn open(out: &'a Path) -> Self {
        let text = fs::read(out.join(NAME)).unwrap_or_default();
        Self { out, entries: serde_json::from_slice(&text).unwrap_or_default() }
    }

    /// Takes out the entry for these sources, if nothing that it read has changed.
    pub fn take_current(&mut self, sources: &[Source], settings: u64) -> Option<Entry> {
        let is_current = |entry: &Entry| {
            entry.settings == Some(settings)
                && entry.sources == sources
                && entry.read.iter().all(|(path, stamp)| Stamp::of_file(path) == *stamp)
        };
        self.entries.iter().position(is_current).map(|index| self.entries.remove(index))
    }

    /// Records `entries`. Removes other results, if their source has gone or their palette is no
    /// longer the one in `OUT_DIR`. The game then fails to compile, instead of showing the wrong
    /// thing.
    pub fn close(
        self,
        mut entries: Vec<Entry>,
        recolored: bool,
        outputs: &mut Outputs,
    ) -> Result<(), ConvertError> {
        let sources: HashSet<_> = entries.iter().flat_map(|it| it.sources.clone()).collect();
        let written: HashSet<_> =
            entries.iter().flat_map(|it| &it.written).map(|(name, _)| name.clone()).collect();
        for earlier in self.entries {
            let is_replaced = earlier.sources.iter().any(|source| sources.contains(source))
                || earlier.written.iter().any(|(name, _)| written.contains(name));
            if !is_replaced && earlier.sources.iter().all(|source| source.path.exists()) {
                if !(recolored && earlier.has_colors) {
                    entries.push(earlier);
                    continue;
                }
                for source in earlier.sources.iter().map(|source| source.path.display()) {
                    println!(
                        "cargo::warning={source} was converted for another palette; convert all art in one call"
                    );
                }
            }
            earlier.written.iter().for_each(|(name, _)| outputs.remove(self.out.join(name)));
        }
        let path = self.out.join(NAME);
        outputs.update(&path, &serde_json::to_vec(&entries).in_file(&path)?)
    }
}

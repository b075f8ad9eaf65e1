//! The record, in `OUT_DIR`, of what earlier builds read and wrote.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::string::String;
use std::time::SystemTime;
use std::vec::Vec;

use super::item::Item;
use super::tell_cargo;
use crate::convert::Outputs;
use crate::convert::colors::kept::KeptSurvey;
use crate::convert::disk::{Stamp, StoredPath};
use crate::convert::error::{ConvertError, InFile};
use crate::convert::json::stored_as_array;
use crate::convert::sorted;

/// The number is the format's version.
const NAME: &str = "pocketblit-ledger-3.json";

/// A file, and what its results are called.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Source {
    pub path: StoredPath,
    pub name: StoredPath,
}

stored_as_array!(Source { path, name });

/// One conversion: of a file, or of all the maps.
#[derive(Default)]
pub(super) struct Entry {
    pub sources: Vec<Source>,
    /// A digest of the options and the build script. `None` matches nothing.
    pub settings: Option<u64>,
    /// A digest of the palette, if the results depend on it.
    pub colors: Option<u64>,
    /// `None` if the palette was given.
    pub survey: Option<KeptSurvey>,
    /// A file that was looked for and not found has no stamp.
    pub read: Vec<(StoredPath, Option<Stamp>)>,
    pub written: Vec<(StoredPath, Stamp)>,
    pub warnings: Vec<String>,
    /// Sounds have none.
    pub has_colors: bool,
    pub items: Vec<Item>,
    /// When the build script that made this entry was compiled.
    pub script: Option<SystemTime>,
}

stored_as_array!(Entry {
    sources,
    settings,
    colors,
    survey,
    read,
    written,
    warnings,
    has_colors,
    items,
    script
});

impl Entry {
    /// For a file that has no result.
    pub fn unconverted(item: Item) -> Self {
        let sources = std::vec![Source { path: item.source.clone(), name: item.name.clone() }];
        Self { sources, items: std::vec![item], script: script_time(), ..Self::default() }
    }
}

/// The script is compiled again whenever it or this library changes.
pub(super) fn script_time() -> Option<SystemTime> {
    std::env::current_exe().and_then(fs::metadata).and_then(|file| file.modified()).ok()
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
                && entry.read.iter().all(|(path, stamp)| Stamp::of_file(&path.0) == *stamp)
        };
        self.entries.iter().position(is_current).map(|index| self.entries.remove(index))
    }

    /// Records `entries`. Removes other results, if their source has gone or their palette is no
    /// longer the one in `OUT_DIR`. The game then fails to compile, instead of showing the wrong
    /// thing.
    ///
    /// Returns the items of all this script's calls.
    pub fn close(
        self,
        mut entries: Vec<Entry>,
        recolored: bool,
        outputs: &mut Outputs,
    ) -> Result<Vec<Item>, ConvertError> {
        let sources: HashSet<_> = entries.iter().flat_map(|it| it.sources.clone()).collect();
        let written: HashSet<_> =
            entries.iter().flat_map(|it| &it.written).map(|(name, _)| name.clone()).collect();
        for earlier in self.entries {
            let is_replaced = earlier.sources.iter().any(|source| sources.contains(source))
                || earlier.written.iter().any(|(name, _)| written.contains(name));
            if !is_replaced && earlier.sources.iter().all(|source| source.path.0.exists()) {
                if !(recolored && earlier.has_colors) {
                    entries.push(earlier);
                    continue;
                }
                for source in earlier.sources.iter().map(|source| source.path.0.display()) {
                    let cause = "was converted for another palette; convert all art in one call";
                    tell_cargo("cargo::warning=", &std::format!("{source} {cause}"));
                }
            }
            earlier.written.iter().for_each(|(name, _)| outputs.remove(self.out.join(&name.0)));
        }
        let path = self.out.join(NAME);
        outputs.update(&path, &serde_json::to_vec(&entries).in_file(&path)?)?;
        let script = script_time();
        let own = entries.into_iter().filter(|entry| entry.script == script);
        let mut items: Vec<_> = own.flat_map(|entry| entry.items).collect();
        sorted::sort_by(&mut items, |a, b| (&a.name.0, &a.source.0).cmp(&(&b.name.0, &b.source.0)));
        Ok(items)
    }
}

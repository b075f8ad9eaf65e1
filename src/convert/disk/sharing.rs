//! How a palette was shared out, which later commands must respect.

use std::format;
use std::ops::Range;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use super::place::{StoredPath, resolve, short};
use crate::convert::json::stored_as_array;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::convert) struct Sharing {
    pub(super) shades: bool,
    /// Each folder that has entries of its own, from the end of the palette down.
    pub(super) owners: Vec<(StoredPath, Range<usize>)>,
}

stored_as_array!(Sharing { shades, owners });

impl Sharing {
    pub fn new<'a>(shades: bool, owners: impl Iterator<Item = (&'a Path, Range<usize>)>) -> Self {
        let stored = |folder: &Path| StoredPath(resolve(folder).unwrap_or_else(|_| folder.into()));
        Self { shades, owners: owners.map(|(folder, entries)| (stored(folder), entries)).collect() }
    }

    /// Whether each folder of `old` still has entries: the same ones, unless they `may_move`.
    pub(super) fn keeps_owners(&self, old: &Self, may_move: bool) -> bool {
        old.owners.iter().all(|(folder, entries)| {
            self.owners.iter().any(|new| new.0 == *folder && (may_move || new.1 == *entries))
        })
    }

    /// The flags of `pocketblit convert` that ask for this.
    pub(super) fn flags(&self) -> String {
        let mut flags = Vec::from_iter(self.shades.then(|| String::from("--shades")));
        let end = self.owners.first().map(|(_, entries)| entries.end);
        flags.extend(end.filter(|&end| end < 256).map(|end| format!("--colors {end}")));
        flags.extend(self.owners.iter().map(|(folder, entries)| {
            format!("--own-colors {}={}", short(&folder.0).display(), entries.len())
        }));
        flags.join(" ")
    }
}

//! The options that share a palette out: room for shades, and entries that a folder has to itself.

use std::format;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::vec::Vec;

use crate::convert::disk::Sharing;
use crate::convert::{ConvertError, Converter};

#[derive(Clone, Debug, Default)]
pub struct ColorOptions {
    pub(super) shades: bool,
    /// Each folder and its number of entries, from the end of the palette down.
    owners: Vec<(PathBuf, u8)>,
}

impl Converter {
    /// Makes a palette that also has the art's colours at three quarters, half and a quarter of their
    /// brightness, and black: the levels of `LightRamp::new(&palette, 4)`.
    pub fn shades(mut self, shades: bool) -> Self {
        self.color_options.shades = shades;
        self
    }

    /// Gives the pictures and fonts in `folder`, such as `art/hud`, the palette's last `count` entries,
    /// which no other art then uses. Each further call takes the entries before those.
    pub fn own_colors(mut self, folder: impl Into<PathBuf>, count: u8) -> Self {
        self.color_options.owners.push((folder.into(), count));
        self
    }

    /// Each folder that has entries of its own, and those entries.
    pub fn own_ranges(&self) -> impl Iterator<Item = (&Path, RangeInclusive<u8>)> {
        let ranges = self.own_entries().map(|it| it.start as u8..=it.end.wrapping_sub(1) as u8);
        self.color_options.owners.iter().map(|(folder, _)| &**folder).zip(ranges)
    }

    pub(in crate::convert) fn sharing(&self) -> Sharing {
        let folders = self.color_options.owners.iter().map(|(folder, _)| &**folder);
        Sharing::new(self.color_options.shades, folders.zip(self.own_entries()))
    }

    pub(super) fn own_entries(&self) -> impl Iterator<Item = Range<usize>> {
        self.color_options.owners.iter().scan(self.entry_count(), |end, &(_, count)| {
            let entries = end.saturating_sub(count.into())..*end;
            *end = entries.start;
            Some(entries)
        })
    }

    /// All the entries that folders have to themselves.
    pub(super) fn owned_entries(&self) -> Range<usize> {
        let end = self.entry_count();
        self.own_entries().last().map_or(end, |entries| entries.start)..end
    }

    fn entry_count(&self) -> usize {
        self.colors.unwrap_or(256).min(256)
    }

    /// The number of the innermost folder with entries of its own that holds `file`.
    pub(super) fn owner_of(&self, file: &Path) -> Option<usize> {
        let owners = self.color_options.owners.iter();
        let folders: Vec<_> = owners.map(|(folder, _)| folder.canonicalize().ok()).collect();
        let file = std::path::absolute(file).ok().filter(|_| !folders.is_empty())?;
        // What comes before a `..` does not hold the file.
        let holders = file.ancestors().take_while(|path| path.file_name().is_some());
        let mut holders = holders.filter_map(|path| path.canonicalize().ok());
        holders.find_map(|path| folders.iter().position(|folder| folder.as_ref() == Some(&path)))
    }

    pub(in crate::convert) fn check_own_colors(&self) -> Result<(), ConvertError> {
        let owners = self.color_options.owners.iter().zip(self.own_entries());
        for (number, ((folder, count), entries)) in owners.enumerate() {
            let cause = if !folder.exists() {
                "it is given colours of its own, but is not there; give its whole path, as for an input"
                    .into()
            } else if self.owner_of(folder).is_some_and(|first| first != number) {
                "it is given colours of its own twice".into()
            } else if *count == 0 || entries.start == 0 {
                let most = entries.end - 1;
                format!("it can have from 1 to {most} colours of its own, not {count}")
            } else {
                continue;
            };
            return Err(ConvertError::new(folder, cause));
        }
        Ok(())
    }
}

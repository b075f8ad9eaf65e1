//! The hidden file in a folder that says which of its files are our results.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{format, io};

use super::Sharing;
use super::place::{StoredPath, folder_of, joined, relative, short};
use crate::Rgb;
use crate::convert::error::{ConvertError, InFile};
use crate::convert::json::{self, stored_as_array};
use crate::convert::sorted;

pub(super) const NAME: &str = ".pocketblit-results.json";
const VERSION: u64 = 1;

/// A file's length and checksum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::convert) struct Stamp {
    length: u64,
    crc: u32,
}

stored_as_array!(Stamp { length, crc });

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self { length: bytes.len() as u64, crc: crc.sum() }
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        // Opening a pipe would wait for its writer.
        let mut reader = flate2::CrcReader::new(path.is_file().then(|| File::open(path))?.ok()?);
        Some(Self { length: io::copy(&mut reader, &mut io::sink()).ok()?, crc: reader.crc().sum() })
    }
}

/// By each result's resolved path.
pub(super) type Entries = BTreeMap<PathBuf, Entry>;

/// One result. Its paths are resolved, and in the file they start from the record's folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entry {
    pub stamp: Stamp,
    /// The result that this one was written for. When that is written again, this one is outdated.
    pub group: StoredPath,
    pub source: Option<StoredPath>,
    pub palette: Option<StoredPath>,
    /// The entries of the palette that it shows, each as index, red, green and blue in hexadecimal.
    pub colors: String,
    pub partner: Option<(StoredPath, Stamp)>,
    /// It was there before the record. What it needs is kept, but it may be the user's.
    pub is_foreign: bool,
    /// Of a palette. It is stored apart, under a key that earlier releases pass over.
    pub sharing: Sharing,
}

stored_as_array!(Entry { stamp, group, source, palette, colors, partner, is_foreign; sharing });

impl Entry {
    pub fn colors(&self) -> impl Iterator<Item = (u8, Rgb)> {
        let words = self.colors.split(' ').filter_map(|word| u32::from_str_radix(word, 16).ok());
        words.map(u32::to_be_bytes).map(|[index, r, g, b]| (index, Rgb::new(r, g, b)))
    }

    pub fn set_colors(&mut self, color: impl Fn(u8) -> Rgb, indices: impl Iterator<Item = u8>) {
        let mut is_used = [false; 256];
        indices.for_each(|index| is_used[usize::from(index)] = true);
        let words = (0..=255).filter(|&index| is_used[usize::from(index)]).map(|index| {
            let Rgb { r, g, b } = color(index);
            format!("{:08x}", u32::from_be_bytes([index, r, g, b]))
        });
        self.colors = words.collect::<Vec<_>>().join(" ");
    }

    fn with_paths(mut self, change: impl Fn(&Path) -> PathBuf) -> Self {
        let partner = self.partner.as_mut().map(|(path, _)| path);
        let paths = [Some(&mut self.group), self.source.as_mut(), self.palette.as_mut(), partner];
        let owners = self.sharing.owners.iter_mut().map(|(folder, _)| folder);
        paths.into_iter().flatten().chain(owners).for_each(|path| path.0 = change(&path.0));
        self
    }
}

/// The entries whose files are still there. A missing or damaged record has none, which is safe.
pub(super) fn read(folder: &Path) -> Result<Entries, ConvertError> {
    let path = folder.join(NAME);
    let record = json::parse(&fs::read(&path).unwrap_or_default()).unwrap_or_default();
    if record["version"].as_u64() > Some(VERSION) {
        let cause = "a newer Pocketblit wrote this folder; use that one, or another folder";
        return Err(ConvertError::new(short(&path), cause));
    }
    let results: Vec<(StoredPath, Entry)> =
        serde_core::Deserialize::deserialize(&record["results"]).unwrap_or_default();
    let palettes: Vec<(StoredPath, Sharing)> =
        serde_core::Deserialize::deserialize(&record["palettes"]).unwrap_or_default();
    let mut palettes = HashMap::<_, _>::from_iter(palettes);
    let entries = results.into_iter().map(|(name, mut entry)| {
        entry.sharing = palettes.remove(&name).unwrap_or_default();
        (joined(&name.0, folder), entry.with_paths(|way| joined(way, folder)))
    });
    Ok(sorted::tree(entries.filter(|(place, _)| folder_of(place) == folder && place.is_file())))
}

/// The text of `folder`'s record, with a line for each result, or `None` if it has no result.
pub(super) fn text(folder: &Path, entries: &Entries) -> Result<Option<String>, ConvertError> {
    let below = entries.range(folder.to_path_buf()..).take_while(|it| it.0.starts_with(folder));
    let mut palettes = Vec::new();
    let lines = below.filter(|(place, _)| folder_of(place) == folder).map(|(place, entry)| {
        let entry = entry.clone().with_paths(|path| relative(path, folder));
        let name = StoredPath(relative(place, folder));
        if entry.sharing != Sharing::default() {
            palettes.push((name.clone(), entry.sharing.clone()));
        }
        serde_json::to_string(&(name, entry)).in_file(place)
    });
    let lines = lines.collect::<Result<Vec<_>, _>>()?.join(",\n");
    let mut text = format!("{{\"version\": {VERSION}, \"results\": [\n{lines}\n]");
    if !palettes.is_empty() {
        text += &format!(", \"palettes\": {}", serde_json::to_string(&palettes).in_file(folder)?);
    }
    Ok((!lines.is_empty()).then(|| text + "}\n"))
}

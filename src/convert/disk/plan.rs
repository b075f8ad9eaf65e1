//! Holds a job's results against the record of earlier ones, and decides what may change.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, fs};

use super::outputs::{Mode, Output, Outputs};
use super::place::{StoredPath, folder_of, joined, short};
use super::record::{self, Entries, Entry};
use super::system::Identity;
use super::{SHARED_PALETTE, Sharing, Stamp, commit};
use crate::convert::art::indices;
use crate::convert::error::ConvertError;
use crate::convert::files::extension;
use crate::convert::sorted;
use crate::map::header::tileset_path;
use crate::{Clx, Palette, Rgb};

/// The entries of a palette that earlier results show.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::convert) struct NeededColors {
    pub palette: PathBuf,
    /// The first of those results.
    pub user: PathBuf,
    pub colors: BTreeMap<u8, Rgb>,
}

/// What changes besides the job's own files: the bytes for each place, or `None` to remove it.
pub(super) type Extras = BTreeMap<PathBuf, Option<Vec<u8>>>;

pub(super) struct Plan<'a> {
    outputs: &'a Outputs,
    locked: &'a Path,
    written: BTreeMap<&'a Path, &'a Output>,
    /// The folders whose records are in `entries`.
    folders: BTreeSet<PathBuf>,
    entries: Entries,
    /// The entries that this job does not write.
    earlier: Vec<PathBuf>,
    extras: Extras,
}

impl<'a> Plan<'a> {
    /// Refuses to replace a file of the user's. The folder `locked` must be so.
    pub(super) fn new(outputs: &'a Outputs, locked: &'a Path) -> Result<Self, ConvertError> {
        let files = outputs.files.iter().filter(|file| file.mode != Mode::Stream);
        let written = sorted::tree(files.map(|file| (&*file.place, file)));
        let (folders, entries, earlier, extras) = Default::default();
        let mut plan = Self { outputs, locked, written, folders, entries, earlier, extras };
        if !outputs.owns_folder {
            let places = plan.written.keys().copied().chain(outputs.stale.iter().map(|it| &**it));
            for place in Vec::from_iter(places) {
                plan.read_record(folder_of(place))?;
            }
            plan.refuse_users_files()?;
            plan.find_earlier_results()?;
        }
        let unwritten = plan.entries.keys().filter(|place| !plan.written.contains_key(&***place));
        plan.earlier = unwritten.cloned().collect();
        plan.remove_outdated();
        if let Some((palette, old)) = plan.lost_sharing().filter(|_| !outputs.force) {
            let cause = format!(
                "it was made with `{}`, which the game's light may rely on; \
                 give the same again, or pass --force to do without",
                old.flags()
            );
            return Err(ConvertError::new(short(palette), cause));
        }
        Ok(plan)
    }

    fn read_record(&mut self, folder: &Path) -> Result<(), ConvertError> {
        if self.folders.insert(folder.into()) {
            folder
                .ancestors()
                .take_while(|it| it.starts_with(self.locked))
                .for_each(commit::recover);
            self.entries.extend(record::read(folder)?);
        }
        Ok(())
    }

    fn is_unchanged(&self, place: &Path) -> bool {
        self.entries.get(place).is_some_and(|entry| Stamp::of_file(place) == Some(entry.stamp))
    }

    fn is_ours(&self, place: &Path) -> bool {
        self.is_unchanged(place) && !self.entries[place].is_foreign
    }

    /// Whether something is there that we did not write.
    fn is_users(&self, place: &Path) -> bool {
        fs::metadata(place).is_ok_and(|old| old.len() > 0) && !self.is_ours(place)
    }

    fn refuse_users_files(&self) -> Result<(), ConvertError> {
        let lost = self
            .written
            .values()
            .filter(|file| !self.outputs.force && self.is_users(&file.place) && !file.is_there());
        let lost = Vec::from_iter(lost.map(|file| &*file.path));
        let Some(first) = lost.first() else { return Ok(()) };
        let (them, are) = if lost.len() == 1 { ("it", "it is") } else { ("them", "they are") };
        let is_palette = lost.iter().any(|path| extension(path) == "pal");
        Err(ConvertError::new(
            first,
            format_args!(
                "this{} would be overwritten, and {are} not on record as Pocketblit's own; \
                 choose another --out, {}or pass --force to replace {them}",
                and_others(&lost),
                if is_palette { "use the palette with --palette, " } else { "" },
            ),
        ))
    }

    /// Results in deeper folders may need a shared file too.
    fn find_earlier_results(&mut self) -> Result<(), ConvertError> {
        let places = self.written.keys().copied().chain(self.outputs.stale.iter().map(|it| &**it));
        let is_shared = |it: &&Path| it.ends_with(SHARED_PALETTE) || extension(it) == "tiles";
        for shared in Vec::from_iter(places.filter(is_shared)) {
            let is_unknown = !self.entries.contains_key(shared);
            // With no such file now or before, nothing needs it.
            if is_unknown && !shared.exists() && !folder_of(shared).join(record::NAME).exists() {
                continue;
            }
            let is_replaced = is_unknown && self.written.contains_key(shared);
            let old = is_replaced.then(|| fs::read(shared).ok()).flatten();
            for path in files_below(folder_of(shared)) {
                let found = old.as_ref().and_then(|old| unrecorded_user(&path, shared, old));
                if found.is_some() || path.ends_with(record::NAME) {
                    self.read_record(folder_of(&path))?;
                }
                found
                    .into_iter()
                    .for_each(|entry| _ = self.entries.entry(path.clone()).or_insert(entry));
            }
        }
        Ok(())
    }

    fn remove_outdated(&mut self) {
        let Outputs { inputs, stale, groups, owns_folder, force, .. } = self.outputs;
        let groups = HashSet::<_>::from_iter(groups);
        let in_groups = self.earlier_results().filter(|(_, entry)| groups.contains(&entry.group.0));
        let ours = in_groups.map(|(place, _)| place).filter(|place| self.is_ours(place));
        let is_unknown = |place: &&PathBuf| !self.entries.contains_key(*place) && place.is_file();
        let forced =
            stale.iter().filter(|place| *owns_folder || *force && extension(place) == "json");
        let mut outdated: BTreeSet<_> =
            sorted::tree(ours.chain(forced.filter(is_unknown)).cloned());
        outdated.retain(|place| !self.written.contains_key(&**place) && !inputs.contains(place));

        let kept = self.earlier_results().filter(|(place, _)| !outdated.contains(*place));
        let entries = kept.map(|(_, entry)| entry).chain(self.written.values().map(|it| &it.entry));
        let partner = |entry: &Entry| entry.partner.clone().map(|(path, _)| path);
        let needed = Vec::from_iter(entries.flat_map(|it| [it.palette.clone(), partner(it)]));
        needed.into_iter().flatten().for_each(|path| _ = outdated.remove(&path.0));
        self.extras.extend(outdated.into_iter().map(|place| (place, None)));
    }

    /// Those that this job leaves as they are.
    fn earlier_results(&self) -> impl Iterator<Item = (&PathBuf, &Entry)> {
        let kept = self.earlier.iter().filter(|place| !self.extras.contains_key(*place));
        kept.map(|place| (place, &self.entries[place]))
    }

    /// The earlier results that are, or would be taken to be, in the colours of this palette.
    fn direct_users_of(&self, palette: &Path) -> impl Iterator<Item = (&PathBuf, &Entry)> {
        self.earlier_results().filter(move |(place, entry)| {
            let Some(StoredPath(own)) = &entry.palette else { return false };
            let is_nearer = [own, palette].iter().all(|path| path.ends_with(SHARED_PALETTE))
                && palette.starts_with(folder_of(own))
                && place.starts_with(folder_of(palette));
            (own == palette || is_nearer || place.with_extension("pal") == palette)
                && self.is_unchanged(place)
        })
    }

    /// A model has a copy of the folder's palette, which is kept the same.
    fn copies_of(&self, palette: &Path) -> Vec<PathBuf> {
        let users = self.direct_users_of(palette).map(|(user, _)| user.clone());
        users.filter(|user| extension(user) == "pal" && self.is_ours(user)).collect()
    }

    fn users_of(&self, palette: &Path) -> BTreeMap<&PathBuf, &Entry> {
        let mut users: BTreeMap<_, _> = sorted::tree(self.direct_users_of(palette));
        self.copies_of(palette).iter().for_each(|copy| users.extend(self.direct_users_of(copy)));
        users
    }

    fn palettes(&self) -> impl Iterator<Item = (&'a Path, &'a Palette)> {
        self.written.iter().filter_map(|(place, file)| Some((*place, file.palette.as_deref()?)))
    }

    /// A palette whose shades this job would drop, or whose folders' own entries it would not respect.
    fn lost_sharing(&self) -> Option<(&'a Path, Sharing)> {
        let new = self.outputs.sharing.as_ref()?;
        let mut remade = self.palettes().filter(|(place, _)| place.ends_with(SHARED_PALETTE));
        let remade = remade.find_map(|(place, _)| {
            let old = &self.entries.get(place)?.sharing;
            let may_move = self.users_of(place).is_empty();
            let is_kept = (new.shades || !old.shades) && new.keeps_owners(old, may_move);
            (!is_kept).then(|| (place, old.clone()))
        });
        // A palette that is given keeps its shades, but other art could take a folder's entries.
        let used = self.written.values().filter_map(|&file| Some(&*file.entry.palette.as_ref()?.0));
        let given: BTreeSet<&Path> =
            sorted::tree(used.filter(|place| !self.written.contains_key(place)));
        remade.or(given.into_iter().find_map(|place| {
            let Entry { stamp, sharing, .. } =
                record::read(folder_of(place)).ok()?.remove(place)?;
            let is_lost =
                Stamp::of_file(place) == Some(stamp) && !new.keeps_owners(&sharing, false);
            is_lost.then_some((place, Sharing { shades: false, ..sharing }))
        }))
    }

    /// What must be in a palette of this job, if something is missing from one.
    pub(super) fn missing_colors(&self) -> Option<NeededColors> {
        // A palette that happens to have an earlier result's colours still lacks their shades.
        let has_shades = self.outputs.sharing.as_ref().is_some_and(|sharing| sharing.shades);
        self.palettes().find_map(|(place, palette)| {
            let mut users = self.users_of(place).into_iter();
            let (user, _) = users.find(|it| has_shades || !shows(palette, it.1))?;
            let same = self.palettes().filter(|(_, other)| *other == palette);
            let users = same.flat_map(|(place, _)| self.users_of(place));
            let colors = sorted::tree(users.flat_map(|(_, entry)| entry.colors()));
            Some(NeededColors { palette: short(place).into(), user: short(user).into(), colors })
        })
    }

    pub(super) fn finish(mut self) -> Result<Extras, ConvertError> {
        if self.outputs.owns_folder {
            return Ok(self.extras);
        }
        if let Some((palette, old)) = self.lost_sharing() {
            log::warn!("{}: `{}` no longer holds", short(palette).display(), old.flags());
        }
        for (place, palette) in Vec::from_iter(self.palettes()) {
            let spoilt =
                self.users_of(place).into_iter().filter(|(_, entry)| !shows(palette, entry));
            let spoilt = spoilt.map(|(user, _)| user.clone()).collect();
            self.give_up(spoilt, "would change colour", place)?;
            for copy in self.copies_of(place) {
                let bytes = palette.to_bytes();
                self.entries.entry(copy.clone()).and_modify(|it| it.stamp = Stamp::of(&bytes));
                self.extras.insert(copy, Some(bytes.into()));
            }
        }
        self.keep_partners()?;
        self.refuse_namesakes()?;
        self.write_records()?;
        Ok(self.extras)
    }

    fn keep_partners(&mut self) -> Result<(), ConvertError> {
        let mut parted = BTreeMap::<_, Vec<_>>::new();
        for (place, entry) in self.earlier_results() {
            if let Some((partner, stamp)) = &entry.partner
                && let Some(new) = self.written.get(&*partner.0)
                && new.entry.stamp != *stamp
                && self.is_unchanged(place)
            {
                parted.entry(&*new.place).or_default().push(place.clone());
            }
        }
        for (partner, mut places) in parted {
            let gone = places.extract_if(.., |place| is_orphan(&self.entries[place]));
            self.extras.extend(gone.map(|place| (place, None)));
            self.give_up(places, "would no longer fit", partner)?;
        }
        Ok(())
    }

    /// Removes these earlier results if that was allowed, and otherwise refuses.
    fn give_up(
        &mut self,
        places: Vec<PathBuf>,
        harm: &str,
        cause: &Path,
    ) -> Result<(), ConvertError> {
        if let Some(first) = places.first().filter(|_| !self.outputs.force) {
            let others = and_others(&Vec::from_iter(places.iter().map(|place| short(place))));
            let cause = format!(
                "this{others} {harm} with the new {}; convert everything in one command, choose \
                 another --out, or pass --force to remove what is outdated",
                short(cause).display()
            );
            return Err(ConvertError::new(short(first), cause));
        }
        for place in places {
            match self.entries[&place].is_foreign {
                true => log::warn!("{}: this {harm}; convert it again", short(&place).display()),
                false => _ = self.extras.insert(place, None),
            }
        }
        Ok(())
    }

    fn refuse_namesakes(&mut self) -> Result<(), ConvertError> {
        let names = HashMap::<_, _>::from_iter(self.written.keys().map(|it| (folded(it), *it)));
        let mut renamed = Vec::new();
        for (place, entry) in self.earlier_results() {
            match names.get(&folded(place)) {
                Some(new) if Identity::of(new) == Identity::of(place) => {}
                Some(_) if is_orphan(entry) && self.is_unchanged(place) => {
                    renamed.push((place.clone(), None));
                }
                Some(new) => return Err(namesakes(short(new), short(place))),
                None => {}
            }
        }
        self.extras.extend(renamed);
        Ok(())
    }

    fn write_records(&mut self) -> Result<(), ConvertError> {
        for (&place, file) in &self.written.clone() {
            // A file that already had these bytes may still be the user's.
            let is_foreign = !self.outputs.force && self.is_users(place);
            let mut entry = Entry { is_foreign, ..file.entry.clone() };
            if file.palette.is_some() {
                entry.sharing = self.outputs.sharing.clone().unwrap_or_default();
            }
            // A file that stands for itself, such as a model in its own folder, keeps its owner.
            if self.outputs.inputs.contains(place) {
                if !self.is_ours(place) {
                    continue;
                }
                let old = self.entries[place].clone();
                (entry.group, entry.source) = (old.group, old.source);
                if entry.palette.is_none() {
                    (entry.palette, entry.colors) = (old.palette, old.colors);
                }
            }
            self.entries.insert(place.into(), entry);
        }
        self.entries.retain(|place, _| self.extras.get(place) != Some(&None));
        for folder in &self.folders {
            let place = folder.join(record::NAME);
            let text = record::text(folder, &self.entries)?.map(String::into_bytes);
            if fs::read(&place).ok() != text {
                self.extras.insert(place, text);
            }
        }
        Ok(())
    }
}

/// Sprites and levels that are not on record may still need a shared file, which holds `old`.
fn unrecorded_user(path: &Path, shared: &Path, old: &[u8]) -> Option<Entry> {
    let is_palette = shared.ends_with(SHARED_PALETTE);
    let is_candidate = extension(path) == if is_palette { "clx" } else { "map" };
    let bytes = is_candidate.then(|| fs::read(path))?.ok()?;
    let (stamp, group) = (Stamp::of(&bytes), StoredPath(path.into()));
    let mut entry = Entry { stamp, group, is_foreign: true, ..Entry::default() };
    let needed = if is_palette {
        let palette = Palette::from_bytes(old.as_array()?);
        entry.set_colors(|index| palette[index], indices(Clx::new(&bytes).ok()?));
        entry.palette = Some(StoredPath(shared.into()));
        let above = path.ancestors().skip(1).map(|folder| folder.join(SHARED_PALETTE));
        [path.with_extension("pal")].into_iter().chain(above).find(|it| it.exists())?
    } else {
        entry.partner = Some((StoredPath(shared.into()), Stamp::of(old)));
        joined(tileset_path(&bytes)?.as_ref(), folder_of(path))
    };
    (needed == shared).then_some(entry)
}

fn shows(palette: &Palette, entry: &Entry) -> bool {
    entry.colors().all(|(index, color)| palette[index] == color)
}

/// Whether this is a result of ours whose source has gone.
fn is_orphan(entry: &Entry) -> bool {
    !entry.is_foreign && entry.source.as_ref().is_some_and(|source| !source.0.exists())
}

/// Without those in hidden folders and in caches, such as Cargo's `target`.
fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = walkdir::WalkDir::new(folder).into_iter().filter_entry(|entry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_cache = || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !entry.file_type().is_dir() || !(is_hidden || is_cache())
    });
    walk.flatten().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}

/// The same for all paths that a memory card takes for one.
pub(super) fn folded(place: &Path) -> Vec<u8> {
    let bytes = place.as_os_str().as_encoded_bytes();
    place.to_str().map_or_else(|| bytes.to_ascii_lowercase(), |text| text.to_lowercase().into())
}

pub(super) fn namesakes(path: &Path, other: &Path) -> ConvertError {
    let cause = "only in letter case, so on a memory card they are one file; rename a source";
    ConvertError::new(path, format_args!("this differs from {} {cause}", other.display()))
}

/// What follows the first of these files in a message.
fn and_others(paths: &[&Path]) -> String {
    let names = Vec::from_iter(paths.iter().skip(1).take(3).map(|path| path.display().to_string()));
    match paths.len() {
        ..=1 => String::new(),
        2 => format!(" and {}", names[0]),
        count @ ..=4 => format!(" and {} more ({})", count - 1, names.join(", ")),
        count => format!(" and {} more ({}, ...)", count - 1, names.join(", ")),
    }
}

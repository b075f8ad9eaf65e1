//! Changes several files together, or none of them.
//!
//! A journal lists the changes. While it is called [`DRAFTING`], only drafts have been made, and they
//! are thrown away after a kill. Once it is called [`READY`], all drafts are whole, and the next
//! program to lock the folder puts the rest in place.

use std::format;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::vec::Vec;

use super::Stamp;
use super::place::{StoredPath, folder_of, joined, relative};
use super::signals::HeldSignals;
use super::system::make_runnable;
use crate::convert::json::stored_as_array;

/// The number is the format's version.
const DRAFTING: &str = ".pocketblit-1.drafting";
const READY: &str = ".pocketblit-1.ready";

struct Journal {
    folder: PathBuf,
    /// It keeps the names of temporary files apart from those of any other commit.
    id: u64,
    steps: Vec<Step>,
}

struct Step {
    /// From the journal's folder.
    path: StoredPath,
    /// What was there. A file that has been edited since a kill is left alone.
    before: Option<Stamp>,
    removes: bool,
}

stored_as_array!(Step { path, before, removes });

/// A step's file, its draft, and the name under which the old file waits.
struct Names {
    place: PathBuf,
    draft: PathBuf,
    aside: PathBuf,
}

/// An error, and the file that it is about.
pub(super) type Failure = (PathBuf, io::Error);

/// Whatever needs room on the disk is done before any file is replaced.
pub(super) struct Commit {
    journal: Journal,
    is_drafting: bool,
    made_folders: Vec<PathBuf>,
    /// It is last, so that it is dropped when no temporary file is left.
    _signals: HeldSignals,
}

impl Commit {
    /// `changes` has each file's place, and whether it is to be removed. `folder` must be locked.
    pub(super) fn begin<'a>(
        folder: &Path,
        changes: impl Iterator<Item = (&'a Path, bool)>,
    ) -> Result<Self, Failure> {
        let step = |(place, removes)| Step {
            path: StoredPath(relative(place, folder)),
            before: Stamp::of_file(place),
            removes,
        };
        let id = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let journal = Journal { folder: folder.into(), id, steps: changes.map(step).collect() };
        let mut commit = Self {
            journal,
            is_drafting: false,
            made_folders: Vec::new(),
            _signals: HeldSignals::new(),
        };
        let mut start = || {
            commit.make_folder(folder)?;
            let text = serde_json::to_vec(&(id, &commit.journal.steps))?;
            let mut file = File::create_new(folder.join(DRAFTING))?;
            commit.is_drafting = true;
            file.write_all(&text)
        };
        start().map_err(|error| (folder.into(), error))?;
        Ok(commit)
    }

    /// Writes the draft of a change. That of a removal is empty.
    pub(super) fn draft(
        &mut self,
        number: usize,
        bytes: &mut dyn Read,
        is_program: bool,
    ) -> Result<(), Failure> {
        let Names { place, draft, .. } = self.journal.names(number);
        let mut write = || {
            self.make_folder(folder_of(&place))?;
            let mut options = File::options();
            if is_program {
                make_runnable(&mut options);
            }
            let mut file = options.write(true).create_new(true).open(&draft)?;
            if let Some(old) = fs::metadata(&place).ok().filter(|_| !is_program) {
                // A memory card's file system has no permissions to set.
                _ = file.set_permissions(old.permissions());
            }
            io::copy(bytes, &mut file).map(drop)
        };
        write().map_err(|error| (place, error))
    }

    /// Puts the drafts in place.
    pub(super) fn finish(mut self) -> Result<(), Failure> {
        let journal = &self.journal;
        let [drafting, ready] = [DRAFTING, READY].map(|name| journal.folder.join(name));
        fs::rename(&drafting, &ready).map_err(|error| (journal.folder.clone(), error))?;
        self.is_drafting = false;
        for number in 0..journal.steps.len() {
            if let Err(error) = journal.apply(number) {
                // If even that fails, the journal stays ready, and so do the old files.
                if (0..=number).rev().try_for_each(|done| journal.undo(done)).is_ok() {
                    self.is_drafting = fs::rename(&ready, &drafting).is_ok();
                }
                return Err((journal.names(number).place, error));
            }
        }
        journal.clean_up(READY);
        self.made_folders.clear();
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing = Vec::from_iter(folder.ancestors().take_while(|folder| !folder.exists()));
        self.made_folders.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder)
    }
}

impl Drop for Commit {
    fn drop(&mut self) {
        if self.is_drafting {
            self.journal.clean_up(DRAFTING);
        }
        self.made_folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Journal {
    fn names(&self, number: usize) -> Names {
        let place = joined(&self.steps[number].path.0, &self.folder);
        let [draft, aside] = ["new", "old"]
            .map(|end| place.with_file_name(format!(".pocketblit-{:x}-{number}.{end}", self.id)));
        Names { place, draft, aside }
    }

    /// The draft is there until the step is done.
    fn apply(&self, number: usize) -> io::Result<()> {
        let Names { place, draft, aside } = self.names(number);
        let removes = self.steps[number].removes;
        // With a second link, there is no moment at which a reader misses the file.
        if place.is_file() && (removes || fs::hard_link(&place, &aside).is_err()) {
            _ = fs::remove_file(&aside);
            fs::rename(&place, &aside)?;
        }
        if removes { fs::remove_file(draft) } else { fs::rename(draft, place) }
    }

    fn undo(&self, number: usize) -> io::Result<()> {
        let Names { place, draft, aside } = self.names(number);
        if !draft.exists() && !self.steps[number].removes {
            fs::rename(&place, draft)?;
        }
        if aside.exists() && !place.exists() { fs::rename(aside, place) } else { Ok(()) }
    }

    fn clean_up(&self, name: &str) {
        for Names { draft, aside, .. } in (0..self.steps.len()).map(|number| self.names(number)) {
            _ = (fs::remove_file(draft), fs::remove_file(aside));
        }
        _ = fs::remove_file(self.folder.join(name));
    }
}

pub(super) fn has_journal(folder: &Path) -> bool {
    [DRAFTING, READY].iter().any(|name| folder.join(name).exists())
}

/// Finishes or undoes the commit that a killed program began in `folder`, which must be locked.
pub(super) fn recover(folder: &Path) {
    for name in [DRAFTING, READY] {
        let Ok(text) = fs::read(folder.join(name)) else { continue };
        // A journal that is cut short had no draft yet.
        let (id, steps) = serde_json::from_slice(&text).unwrap_or_default();
        let journal = Journal { folder: folder.into(), id, steps };
        for (number, step) in journal.steps.iter().enumerate().filter(|_| name == READY) {
            let Names { place, draft, .. } = journal.names(number);
            if draft.is_file() && (!place.exists() || Stamp::of_file(&place) == step.before) {
                _ = journal.apply(number);
            }
        }
        journal.clean_up(name);
    }
}

//! A game's seed and files.

use std::env;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::vec::Vec;

use super::message::refusal;
use super::tape::Tape;
use crate::files::disk::{self, extended};
use crate::platform::about;

/// A game's seed, assets and saves. A clone is cheap, and may go to another thread.
#[derive(Clone, Debug)]
pub struct Context(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    seed: u64,
    folder: Option<PathBuf>,
    tape: Tape,
    /// Two writers of one save would share its unfinished file.
    saving: Mutex<()>,
}

impl Context {
    pub(super) fn new(name: &str, seed: u64, tape: Tape) -> Self {
        Self(Arc::new(Shared { seed, folder: data_folder(name), tape, saving: Mutex::new(()) }))
    }

    pub(super) fn tape(&self) -> &Tape {
        &self.0.tape
    }

    /// The number from which to draw all randomness, so that a replay repeats it.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    /// Where the asset `name` is: in `assets` beside the program, as in a package. Without that
    /// folder, it is in `assets` of the crate that `cargo run` started, or of the current folder.
    pub fn asset_path(&self, name: impl AsRef<Path>) -> PathBuf {
        let packaged = env::current_exe().ok().map(|program| program.with_file_name("assets"));
        let in_crate =
            || Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("assets");
        packaged.filter(|folder| folder.is_dir()).unwrap_or_else(in_crate).join(name)
    }

    /// The bytes of the asset `name`. An error names the file.
    pub fn read_asset(&self, name: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        let path = self.asset_path(name);
        fs::read(&path).map_err(|error| about(&path.display(), error))
    }

    /// What [`Context::write_save`] last stored under `name`, if anything. A replay gives what
    /// the recorded run read.
    pub fn read_save(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.tape.read_save(name, || {
            let path = extended(self.folder_for(name)?, &["/", name, ".sav"]);
            match disk::read(&path, usize::MAX) {
                Ok(bytes) => Ok(Some(bytes)),
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                Err(error) => Err(about(&path.display(), error)),
            }
        })
    }

    /// Stores `bytes` as `$HOME/.local/share/GAME/NAME.sav`. If the power fails, the save is the
    /// old one or the new one, whole. It waits for the card, so do not call it on every tick.
    /// A replay stores nothing.
    pub fn write_save(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.0.tape.replay().is_some() {
            return Ok(());
        }
        let folder = self.folder_for(name)?;
        let [path, unfinished] = [".sav", ".new"].map(|end| extended(folder, &["/", name, end]));
        let _alone = self.0.saving.lock().unwrap_or_else(PoisonError::into_inner);
        replace(folder, &path, &unfinished, bytes).map_err(|error| about(&path.display(), error))
    }

    fn folder_for(&self, save: &str) -> io::Result<&Path> {
        if !is_file_name(save) {
            return Err(refusal(format_args!("'{save}' cannot name a save: it is no file name")));
        }
        self.0.folder.as_deref().ok_or_else(|| refusal(format_args!("saves need HOME to be set")))
    }
}

pub(super) fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.bytes().any(|c| matches!(c, b'/' | b'\\' | 0))
}

/// The folder of the saves and the log of the game called `name`.
pub(super) fn data_folder(name: &str) -> Option<PathBuf> {
    let mut folder = env::var_os("HOME").filter(|home| !home.is_empty() && is_file_name(name))?;
    folder.push("/.local/share/");
    folder.push(name);
    Some(folder.into())
}

fn replace(folder: &Path, path: &Path, unfinished: &Path, bytes: &[u8]) -> io::Result<()> {
    disk::make_folder(folder);
    let write = || {
        let file = disk::create(unfinished)?;
        (&file).write_all(bytes)?;
        file.sync_all()?;
        disk::rename(unfinished, path)?;
        // On FAT, the new name points at the new bytes only once the file is synced again.
        file.sync_all()
    };
    write().inspect_err(|_| drop(disk::remove(unfinished)))?;
    let sync = |up: &str| disk::open(&extended(folder, &[up]))?.sync_all();
    sync("")?;
    // `share`, `.local` and the home folder may have entries as new as the save.
    for up in ["/..", "/../..", "/../../.."] {
        let _ = sync(up);
    }
    Ok(())
}

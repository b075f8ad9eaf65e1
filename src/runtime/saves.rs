//! A game's saves, which a power cut cannot damage, and which a replay repeats.
#![allow(dead_code, reason = "a Rust game with no `std` has none")]

use alloc::vec::Vec;

use super::Session;
use super::output::file_error;
use super::replay::Event;
use super::replay::saves::ScriptSaves;
use crate::backend::Error;
use crate::system::files::{self, File, Mode, Path};
use crate::system::{self, Lock};
use crate::text::TextBuf;

const SIZE_LIMIT: usize = 256 << 20;

/// Any thread may read and write saves.
#[derive(Default)]
pub struct Saves {
    /// In a replay, the numbers of the events that have already answered a read.
    answered: Lock<Vec<usize>>,
    of_script: ScriptSaves,
}

impl Saves {
    /// Lends `take` the save `name` of `game`, if there is one.
    pub fn read(
        &self,
        session: &Session,
        game: &str,
        name: &str,
        take: &mut dyn FnMut(&[u8]),
    ) -> Result<(), Error> {
        check_name(name, "save")?;
        let file;
        let bytes = match session.replay() {
            Some(replay) if replay.summary.start.is_script => {
                self.of_script.read(name, take);
                None
            }
            Some(replay) => {
                let unanswered = |&(number, (_, event)): &(usize, (u32, Event<'_>))| {
                    matches!(event, Event::Save { name: read, .. } if read == name.as_bytes())
                        && self.claim(number)
                };
                match replay.events().enumerate().find(unanswered) {
                    Some((_, (_, Event::Save { bytes, .. }))) => bytes,
                    _ => return Err(quoting("the recorded run did not read the save ", name, "")),
                }
            }
            None => {
                let path = folder_of(game)?.extended(&["/", name, ".sav"]);
                file = files::read(&path, SIZE_LIMIT);
                match file.as_ref().map(AsRef::<[u8]>::as_ref) {
                    Ok(bytes) if bytes.len() > SIZE_LIMIT => return Err(too_large(name)),
                    Ok(bytes) => Some(bytes),
                    Err(cause) if cause.is_missing() => None,
                    Err(&cause) => return Err(file_error(&path, cause)),
                }
            }
        };
        session.recorder().map_or(Ok(()), |recorder| recorder.save(name, bytes))?;
        bytes.into_iter().for_each(take);
        Ok(())
    }

    /// Whether the event `number` is still free to answer a read, which it then does.
    fn claim(&self, number: usize) -> bool {
        self.answered.with(|answered| {
            let is_free = !answered.contains(&number);
            answered.extend(is_free.then_some(number));
            is_free
        })
    }

    /// Stores `bytes`, unless the run is a replay. A script's stay in memory.
    pub fn write(
        &self,
        session: &Session,
        game: &str,
        name: &str,
        bytes: &[u8],
    ) -> Result<(), Error> {
        check_name(name, "save")?;
        if bytes.len() > SIZE_LIMIT {
            return Err(too_large(name));
        }
        if let Some(replay) = session.replay() {
            if replay.summary.start.is_script {
                self.of_script.write(name, bytes);
            }
            return Ok(());
        }
        let folder = folder_of(game)?;
        let path = folder.extended(&["/", name, ".sav"]);
        replace(&folder, &path, bytes).map_err(|cause| file_error(&path, cause))
    }
}

fn too_large(name: &str) -> Error {
    quoting("the save ", name, " is past the limit of 256 MiB")
}

#[inline(never)]
fn quoting(before: &str, name: &str, after: &str) -> Error {
    let mut error = Error::new(before);
    error.add("'").add(name).add("'").add(after);
    error
}

/// Refuses a `name` for a `thing` that would not stay in its folder.
pub fn check_name(name: &str, thing: &str) -> Result<(), Error> {
    if matches!(name, "" | "." | "..") || name.bytes().any(|c| matches!(c, b'/' | b'\\' | 0)) {
        let mut error = quoting("", name, " cannot name a ");
        error.add(thing).add(": it is no file name");
        return Err(error);
    }
    Ok(())
}

/// The folder of the saves and the log of `game`.
pub fn folder_of(game: &str) -> Result<Path, Error> {
    check_name(game, "game")?;
    files::data_folder(game).ok_or_else(|| Error::new(files::NO_DATA_FOLDER))
}

fn replace(folder: &Path, path: &Path, bytes: &[u8]) -> system::Result<()> {
    files::make_folder(folder);
    let (file, draft) = create_draft(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync());
    written.and_then(|()| files::rename(&draft, path)).inspect_err(|_| files::remove(&draft))?;
    // On FAT, the new name points at the new bytes only once the file is synced again.
    file.sync()?;
    let sync = |up: &str| files::sync_folder(&folder.extended(&[up]));
    sync("")?;
    // `share`, `.local` and the home folder may have entries as new as the save.
    for up in ["/..", "/../..", "/../../.."] {
        let _ = sync(up);
    }
    Ok(())
}

/// A new file beside `path`, under a name that no other thread or copy of the game is using.
fn create_draft(path: &Path) -> system::Result<(File, Path)> {
    let mut number = 0;
    loop {
        let ending = TextBuf::<16>::new().text(".").number(number).text(".new");
        let draft = path.extended(&[&ending]);
        match File::open(&draft, Mode::New) {
            Err(cause) if cause.is_taken() => number += 1,
            file => return Ok((file?, draft)),
        }
    }
}

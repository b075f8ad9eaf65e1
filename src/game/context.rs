//! A game's seed and files.

use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;
use std::{env, fmt, fs, io};

use crate::backend::Error;
use crate::platform::{Message, about};
use crate::runtime::Session;
use crate::runtime::saves::Saves;

/// A game's seed, assets and saves. A clone is cheap, and may go to another thread.
#[derive(Clone)]
pub struct Context(Arc<Shared>);

struct Shared {
    name: String,
    session: Session,
    saves: Saves,
}

impl Context {
    pub(super) fn new(name: &str, session: Session) -> Self {
        Self(Arc::new(Shared { name: name.into(), session, saves: Saves::default() }))
    }

    pub(super) fn session(&self) -> &Session {
        &self.0.session
    }

    /// The number from which to draw all randomness, so that a replay repeats it.
    pub fn seed(&self) -> u64 {
        self.0.session.seed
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
        let (Shared { name: game, session, saves }, mut found) = (&*self.0, None);
        saves
            .read(session, game, name, &mut |bytes| found = Some(bytes.into()))
            .map_err(refusal)?;
        Ok(found)
    }

    /// Stores `bytes` as `$HOME/.local/share/GAME/NAME.sav`. If the power fails, the save is the
    /// old one or the new one, whole. It waits for the card, so do not call it on every tick.
    /// A replay stores nothing, and a script keeps its saves in memory.
    pub fn write_save(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.saves.write(&self.0.session, &self.0.name, name, bytes).map_err(refusal)
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("seed", &self.seed()).finish_non_exhaustive()
    }
}

pub(super) fn refusal(error: Error) -> io::Error {
    io::Error::other(Message::new(&error))
}

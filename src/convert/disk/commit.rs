//! Changes to several files that are undone unless all of them succeed.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::vec::Vec;

use tempfile::TempPath;

/// Whatever needs room on the disk is done before any file is replaced.
pub(super) struct Commit {
    /// Each finished draft, and the file that it is to become.
    drafts: Vec<(TempPath, PathBuf)>,
    done: Vec<Step>,
    /// It is last, so that it is dropped when no temporary file is left.
    #[cfg(unix)]
    _signals: HeldSignals,
}

enum Step {
    MadeFolder(PathBuf),
    MadeFile(PathBuf),
    SetAside { from: PathBuf, to: TempPath },
}

impl Commit {
    pub(super) fn begin() -> Self {
        Self {
            drafts: Vec::new(),
            done: Vec::new(),
            #[cfg(unix)]
            _signals: HeldSignals::new(),
        }
    }

    /// Writes the file beside `place`, under a temporary name.
    pub(super) fn draft(
        &mut self,
        place: &Path,
        mut bytes: impl Read,
        is_program: bool,
    ) -> io::Result<()> {
        let missing = place.ancestors().skip(1).take_while(|folder| !folder.exists());
        for folder in missing.collect::<Vec<_>>().into_iter().rev() {
            // Another program may be making it too.
            fs::create_dir_all(folder)?;
            self.done.push(Step::MadeFolder(folder.into()));
        }
        let (mut file, draft) = create_beside(place, is_program)?;
        if let Ok(old) = fs::metadata(place)
            && !is_program
        {
            // A memory card's file system has no permissions to set.
            _ = file.set_permissions(old.permissions());
        }
        io::copy(&mut bytes, &mut file)?;
        self.drafts.push((draft, place.into()));
        Ok(())
    }

    pub(super) fn remove(&mut self, path: &Path) -> io::Result<()> {
        let (_, aside) = create_beside(path, false)?;
        fs::rename(path, &aside)?;
        self.done.push(Step::SetAside { from: path.into(), to: aside });
        Ok(())
    }

    /// Puts the drafts in place. An error comes with the file that it is about.
    pub(super) fn finish(mut self) -> Result<(), (PathBuf, io::Error)> {
        while let Some((draft, place)) = self.drafts.pop() {
            // Nothing can fail after the last, so it replaces its file in one step.
            if !self.drafts.is_empty() && place.is_file() {
                self.remove(&place).map_err(|error| (place.clone(), error))?;
            }
            draft.persist(&place).map_err(|failure| (place.clone(), failure.error))?;
            self.done.push(Step::MadeFile(place));
        }
        self.done.clear();
        Ok(())
    }
}

impl Drop for Commit {
    fn drop(&mut self) {
        self.drafts.clear();
        for step in self.done.drain(..).rev() {
            match step {
                Step::MadeFolder(folder) => _ = fs::remove_dir(folder),
                Step::MadeFile(file) => _ = fs::remove_file(file),
                Step::SetAside { from, to } => {
                    // Better under a strange name than gone.
                    _ = to.persist(from).map_err(|failure| failure.path.keep());
                }
            }
        }
    }
}

fn create_beside(path: &Path, is_program: bool) -> io::Result<(File, TempPath)> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_program { 0o777 } else { 0o666 });
    let folder = path.parent().unwrap_or(path);
    Ok(tempfile::Builder::new().make_in(folder, |name| options.open(name))?.into_parts())
}

/// While it lives, the signals that would end the program wait.
#[cfg(unix)]
struct HeldSignals(Option<nix::sys::signal::SigSet>);

#[cfg(unix)]
impl HeldSignals {
    fn new() -> Self {
        use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
        use nix::sys::signal::{SigSet, SigmaskHow};
        let held = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ]);
        Self(held.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
    }
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        _ = self.0.map(|before| before.thread_set_mask());
    }
}

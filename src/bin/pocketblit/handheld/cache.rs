//! Keeps what is compiled for one game and serves any other: the standard library, and crates from
//! a registry or from git.
//!
//! Games cannot simply share a target folder. Cargo tells local crates apart by their relative
//! paths and their times, so it would take one game's copy of the library for another's. Instead a
//! new target folder starts with a copy of the other crates, which cargo then checks as usual.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Message, PackageId};

/// Where cargo keeps a compiled crate, in a profile's folder. Each name there holds a hash.
const PARTS: [&str; 3] = ["deps", "build", ".fingerprint"];

type Hashes = BTreeSet<String>;

/// The tool's folder in the user's cache. Anything in it can be made again.
pub fn folder() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty());
    let cache = cache.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.context("HOME is not set, so there is no ~/.cache")?.join("pocketblit"))
}

/// What one compiler has built for one target. A failure here costs only time, so it is a warning.
pub struct Cache<'a> {
    /// What `rustc --version` prints.
    pub compiler: &'a str,
    pub target: &'a Path,
    pub profile: &'a str,
    pub target_folder: &'a Path,
}

impl Cache<'_> {
    /// Fills the target folder, if nothing was built there for this target.
    pub fn restore(&self) {
        let [for_device, _] = self.profiles();
        if self.target_folder.join(&for_device).exists() {
            return;
        }
        self.with_shelf(|shelf| {
            if !shelf.join(for_device).exists() {
                log::info!("Compiling the standard library too. Later games will reuse it.");
                return Ok(());
            }
            log::info!("Reusing the standard library and other crates from {}", shelf.display());
            let hashes = self.hashes_in(shelf);
            self.copy_profiles(shelf, self.target_folder, &hashes)
        });
    }

    /// As [`Cache::restore`], and a new target folder also gets the libraries that were compiled for
    /// the host in `other`, under the same profile.
    pub fn start_from(&self, other: &Path) {
        let (from, to) = (other.join(self.profile), self.target_folder.join(self.profile));
        let is_new = !to.exists();
        self.restore();
        if is_new && let Err(error) = copy_libraries(&from, &to) {
            log::warn!("cannot reuse the crates in {}: {error:#}", from.display());
        }
    }

    /// Keeps the crates of a build that has just ended, if any is new.
    pub fn save(&self, messages: &[Message]) {
        let compiled = |message: &_| matches!(message, Message::CompilerArtifact(it) if !it.fresh);
        if !messages.iter().any(compiled) {
            return;
        }
        let used = reusable(messages);
        self.with_shelf(|shelf| {
            let kept = self.hashes_in(shelf);
            if used.is_subset(&kept) {
                return Ok(());
            }
            // All come from one target folder, so that their times agree.
            for folder in self.profiles().map(|profile| shelf.join(profile)) {
                remove(&folder)?;
            }
            self.copy_profiles(self.target_folder, shelf, &(&used | &kept))
        });
    }

    /// The device's folder, and the host's, which has the build scripts.
    fn profiles(&self) -> [PathBuf; 2] {
        [self.target.join(self.profile), self.profile.into()]
    }

    fn with_shelf(&self, work: impl FnOnce(&Path) -> Result<()>) {
        let attempt = || {
            let compiler = self.compiler.replace(['(', ')'], "").replace(' ', "-");
            let folder = folder()?.join(compiler);
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join("lock"))?;
            lock.lock()?;
            work(&folder.join(self.target))
        };
        if let Err(error) = attempt() {
            log::warn!("cannot share compiled crates through ~/.cache/pocketblit: {error:#}");
        }
    }

    fn hashes_in(&self, root: &Path) -> Hashes {
        let folders = self.profiles().map(|profile| root.join(profile).join(".fingerprint"));
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        entries.filter_map(|entry| hash_of(&entry.path())).collect()
    }

    /// Each profile's folder arrives whole or not at all, and one that exists is left alone.
    fn copy_profiles(&self, from: &Path, to: &Path, hashes: &Hashes) -> Result<()> {
        for profile in self.profiles().iter().filter(|profile| !to.join(profile).exists()) {
            let (from, to) = (from.join(profile), to.join(profile));
            let parent = to.with_file_name("");
            fs::create_dir_all(&parent)?;
            let draft = tempfile::tempdir_in(parent)?;
            let copy = draft.path().join(self.profile);
            fs::create_dir(&copy)?;
            for entry in PARTS.iter().flat_map(|part| fs::read_dir(from.join(part))).flatten() {
                let path = entry?.path();
                if hash_of(&path).is_some_and(|hash| hashes.contains(&hash)) {
                    copy_with_times(&path, &from, &copy)?;
                }
            }
            fs::rename(copy, to)?;
        }
        Ok(())
    }
}

/// Each replaces any copy in `to`, so that all their times agree.
fn copy_libraries(from: &Path, to: &Path) -> Result<()> {
    let Ok(lock) = File::open(from.join(".cargo-lock")) else { return Ok(()) };
    lock.lock_shared()?;
    for entry in PARTS.iter().flat_map(|part| fs::read_dir(from.join(part))).flatten() {
        let path = entry?.path();
        if path.is_dir() || is_compiled(&path) || path.extension() == Some("d".as_ref()) {
            remove(&to.join(path.strip_prefix(from)?))?;
            copy_with_times(&path, from, to)?;
        }
    }
    Ok(())
}

/// Removes the file or folder, if there is one.
fn remove(path: &Path) -> std::io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// The crates that cargo names by their version, not by a folder that the user may edit.
fn reusable(messages: &[Message]) -> Hashes {
    let is_fixed = |PackageId { repr }: &PackageId| {
        !repr.starts_with("path+") || repr.contains("/lib/rustlib/src/rust/")
    };
    let paths = messages.iter().flat_map(|message| match message {
        Message::CompilerArtifact(it) if is_fixed(&it.package_id) => &it.filenames[..],
        Message::BuildScriptExecuted(it) if is_fixed(&it.package_id) => {
            std::slice::from_ref(&it.out_dir)
        }
        _ => &[],
    });
    // A build script and its output are each in a folder that has the hash.
    paths.filter_map(|path| path.as_std_path().ancestors().take(2).find_map(hash_of)).collect()
}

/// The digits in `libstd-0123456789abcdef.rlib`.
fn hash_of(path: &Path) -> Option<String> {
    let (_, hash) = path.file_prefix()?.to_str()?.rsplit_once('-')?;
    (hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| hash.into())
}

/// Copies `path`, a file or folder under `from`, to the same place under `to`.
fn copy_with_times(path: &Path, from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(path).follow_links(true) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
            continue;
        }
        fs::create_dir_all(copy.with_file_name(""))?;
        // A link takes no room, but cannot reach another disk.
        if !is_compiled(entry.path()) || fs::hard_link(entry.path(), &copy).is_err() {
            fs::copy(entry.path(), &copy)?;
            File::open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

/// The compiler replaces these large files, and never changes one in place.
fn is_compiled(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().replace('_', "-");
    let is_library = [".rlib", ".rmeta", ".so"].iter().any(|end| name.ends_with(end));
    let is_script = name.starts_with("build-script-") && !name.contains('.');
    let in_part = |up| path.ancestors().nth(up).and_then(Path::file_name);
    (is_library && in_part(1) == Some("deps".as_ref()))
        || (is_script && in_part(2) == Some("build".as_ref()))
}

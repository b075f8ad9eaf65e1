//! Finding the files that a program embeds. They have no symbols, but cargo lists every file that
//! the compiler read, and those that are embedded appear in the program byte for byte.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::build::Built;

/// Each embedded file's name and size.
pub fn list(built: &Built) -> BTreeMap<String, u64> {
    let rule = fs::read_to_string(built.path.with_added_extension("d")).unwrap_or_default();
    let mut paths = inputs(&rule);
    paths.retain(|path| path.extension().is_none_or(|extension| extension != "rs"));
    // A build script's input is listed too, and may have the same bytes as its output.
    paths.sort_by_key(|path| written_by_build_script(path).is_none());
    let (mut seen, mut found) = (BTreeSet::new(), BTreeMap::new());
    for path in paths {
        let bytes = fs::read(built.program.root.join(&path)).unwrap_or_default();
        let at = memchr::memmem::find(&built.stripped, &bytes).filter(|_| !bytes.is_empty());
        if at.is_some_and(|at| seen.insert((at, bytes.len()))) {
            let path = path.canonicalize().unwrap_or(path);
            let name = written_by_build_script(&path);
            let name = name.or(path.strip_prefix(&built.program.root).ok()).unwrap_or(&path);
            *found.entry(name.display().to_string()).or_default() += bytes.len() as u64;
        }
    }
    found
}

/// The files that a rule of a Makefile depends on.
fn inputs(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\ ", "\0");
    rule.trim_end().split(' ').skip(1).map(|word| word.replace('\0', " ").into()).collect()
}

/// The rest of a path that leads into `build/CRATE/out`.
fn written_by_build_script(path: &Path) -> Option<&Path> {
    let is_out = |folder: &&Path| {
        folder.ends_with("out") && folder.ancestors().nth(2).is_some_and(|it| it.ends_with("build"))
    };
    path.strip_prefix(path.ancestors().find(is_out)?).ok()
}

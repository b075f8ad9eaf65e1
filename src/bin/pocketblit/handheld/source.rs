//! The source of the library and the player. The crate is in no registry, and the folder that the
//! tool was installed from may be gone, so the tool carries a copy.

use std::path::Path;

use anyhow::Result;
use include_dir::{Dir, DirEntry, include_dir};

use super::files;

pub const PLAYER: &str = "pocketblit-player";
pub const LOCK_FILE: &str = include_str!("../../../../Cargo.lock");
const MANIFEST: &str = include_str!("../../../../Cargo.toml");
const LICENSE: &str = include_str!("../../../../LICENSE");
static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Writes a crate of the library and the player in `folder`.
pub fn unpack(folder: &Path) -> Result<()> {
    files::update(&folder.join("Cargo.toml"), manifest().as_bytes())?;
    files::update(&folder.join("LICENSE"), LICENSE.as_bytes())?;
    unpack_tree(&SOURCE, &folder.join("src"))
}

fn unpack_tree(tree: &Dir<'_>, root: &Path) -> Result<()> {
    let in_programs = tree.path() == "bin";
    let wanted = |entry: &&DirEntry<'_>| !in_programs || entry.path().ends_with(PLAYER);
    tree.entries().iter().filter(wanted).try_for_each(|entry| match entry {
        DirEntry::Dir(tree) => unpack_tree(tree, root),
        DirEntry::File(file) => files::update(&root.join(file.path()), file.contents()),
    })
}

/// Our manifest, as written or as `cargo package` rewrote it, without what `unpack` leaves out.
fn manifest() -> String {
    let is_needed = |table: &&str| {
        let header = table.lines().next().unwrap_or_default();
        let unused = ["example]", "test]", "bench]", "dev-dependencies", "profile.", "lints."];
        let is_program = header == "[bin]]" || header.contains(".programs.");
        !unused.iter().any(|word| header.contains(word)) && (!is_program || table.contains(PLAYER))
    };
    let tables = MANIFEST.split("\n[").filter(is_needed).collect::<Vec<_>>().join("\n[");
    let unused = |line: &str| line.starts_with("default-run") || line.starts_with("readme");
    tables.lines().filter(|line| !unused(line)).flat_map(|line| [line, "\n"]).collect()
}

//! The source of the library and the player. The crate is in no registry, and the folder that the
//! tool was installed from may be gone, so the tool carries a copy.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry, include_dir};
use toml_edit::{DocumentMut, Item};
use walkdir::WalkDir;

use super::files;

pub const PLAYER: &str = "pocketblit-player";
pub const LOCK_FILE: &str = include_str!("../../../../Cargo.lock");
const MANIFEST: &str = include_str!("../../../../Cargo.toml");
const LICENSE: &str = include_str!("../../../../LICENSE");
/// The crate from which a game's build script gets the converter.
pub const CONVERTER: &str = "pocketblit-converter";
/// Not `Cargo.toml`, because `cargo package` drops any folder that holds a manifest.
const CONVERTER_MANIFEST: &str = include_str!("../../../../packaging/converter.toml");
static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Writes a crate of the library and the player in `folder`, which must be the tool's own.
pub fn unpack(folder: &Path) -> Result<()> {
    files::update(&folder.join("Cargo.toml"), manifest()?.as_bytes())?;
    files::update(&folder.join("LICENSE"), LICENSE.as_bytes())?;
    files::update(&folder.join("packaging/converter/Cargo.toml"), CONVERTER_MANIFEST.as_bytes())?;
    unpack_tree(&SOURCE, &folder.join("src"))?;
    remove_outdated(&folder.join("src"))
}

/// An earlier tool's files can stop a build, as `a.rs` does beside `a/mod.rs`.
fn remove_outdated(root: &Path) -> Result<()> {
    for entry in WalkDir::new(root) {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type().is_file() && SOURCE.get_file(path.strip_prefix(root)?).is_none() {
            fs::remove_file(path).with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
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
fn manifest() -> Result<String> {
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    for unused in ["example", "test", "bench", "dev-dependencies", "profile"] {
        manifest.remove(unused);
    }
    // A later compiler's lints must not stop a game's build.
    if let Some(lints) = manifest["lints"].as_table_mut() {
        lints.retain(|tool, _| tool == "rust");
    }
    if let Some(lints) = manifest["lints"]["rust"].as_table_mut() {
        lints.retain(|lint, _| lint == "unexpected_cfgs");
    }
    if let Some(targets) = manifest.get_mut("target").and_then(Item::as_table_mut) {
        for table in targets.iter_mut().filter_map(|(_, target)| target.as_table_mut()) {
            table.remove("dev-dependencies");
        }
    }
    if let Some(programs) = manifest["bin"].as_array_of_tables_mut() {
        programs.retain(|program| program["name"].as_str() == Some(PLAYER));
    }
    let package = manifest["package"].as_table_mut().context("the manifest has no package")?;
    package.retain(|key, _| !["default-run", "readme"].contains(&key));
    if let Some(programs) = package["metadata"]["pocketblit"]["programs"].as_table_mut() {
        programs.retain(|name, _| name == PLAYER);
    }
    Ok(manifest.to_string())
}

#[test]
fn unpacking_again_removes_what_an_earlier_tool_left() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [outdated, current] = ["src/draw.rs", "src/draw/mod.rs"].map(|it| folder.path().join(it));
    files::update(&outdated, b"")?;
    unpack(folder.path())?;
    assert!(!outdated.exists() && current.exists());
    Ok(())
}

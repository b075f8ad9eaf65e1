//! The files that the tool carries with it, so that it works far from this checkout.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = &embed![
    "Cross.toml",
    "benches/counter.c",
    "packaging/cross/Dockerfile",
    "packaging/cross/rustup",
    "packaging/sdk/Makefile",
    "packaging/sdk/hello.c",
    "packaging/sdk/pocketblit-config-version.cmake",
    "packaging/sdk/pocketblit-config.cmake",
    "packaging/sdk/pocketblit-draw.pc",
    "packaging/sdk/pocketblit.h",
    "packaging/sdk/pocketblit.pc",
    "packaging/sdk/strip.ld",
    "scripts/need",
    "scripts/setup-image",
    "scripts/setup-zig",
    "scripts/zig-cc",
    "targets/armv5te-soft-musl.json",
    "targets/armv7-hard-musl.json",
    "targets/game-profile.toml",
    "targets/mips32-hard-musl.json",
    "targets/mips32-soft-musl.json",
    "targets/mips32r2-hard-musl.json",
    "targets/profile.toml",
];

/// The file of that `name`, or nothing.
pub fn text(name: &str) -> &'static str {
    FILES.iter().find(|(other, _)| *other == name).map_or("", |(_, text)| text)
}

/// Puts the files in a folder under cargo's `target_folder`, laid out as they are in this
/// repository, and returns that folder.
pub fn unpack(target_folder: &Path) -> Result<PathBuf> {
    let folder = target_folder.join("pocketblit");
    for (name, text) in FILES {
        files::update(&folder.join(name), text.as_bytes())?;
        if text.starts_with("#!") {
            files::make_executable(&folder.join(name))?;
        }
    }
    Ok(folder)
}

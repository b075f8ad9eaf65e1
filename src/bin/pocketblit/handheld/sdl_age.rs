//! Whether a program calls functions that the firmware's SDL2 lacks. An SDK may be newer than the
//! firmware, so linking proves nothing; but its headers say when each function was added.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use cargo_metadata::semver::Version;
use object::{Object, ObjectSymbol};

/// The oldest that OpenDingux ships.
const OLDEST: Version = Version::new(2, 0, 14);

pub fn warn_of_new_functions(program: &[u8], sysroot: &Path) -> Result<()> {
    let folder = sysroot.join("usr/include/SDL2");
    let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
    let headers: Vec<_> = entries.flat_map(|entry| fs::read(entry.path())).collect();
    if headers.is_empty() {
        log::warn!(
            "{} has no headers, so nothing was checked against SDL {OLDEST}",
            folder.display()
        );
    }
    let headers = String::from_utf8_lossy(&headers.concat()).into_owned();
    let added = versions(&headers);
    let program = object::File::parse(program)?;
    for symbol in program.dynamic_symbols().filter(ObjectSymbol::is_undefined) {
        let name = symbol.name()?;
        if let Some(version) = added.get(name).filter(|&version| *version > OLDEST) {
            log::warn!("{name} came with SDL {version}: the program will not start with {OLDEST}");
        }
    }
    Ok(())
}

/// The version in the comment above each function.
fn versions(headers: &str) -> BTreeMap<&str, Version> {
    fn read(text: &str) -> Option<(&str, Version)> {
        let version = text.split_whitespace().next()?.trim_end_matches(['.', ',']).parse().ok()?;
        let (_, declaration) = text.split_once("*/")?;
        let (_, name) = declaration.split_once('(')?.0.rsplit_once("SDLCALL")?;
        Some((name.trim(), version))
    }
    headers.split("available since SDL ").skip(1).filter_map(read).collect()
}

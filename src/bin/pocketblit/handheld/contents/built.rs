//! The long music that a program names through `include_art!`, which its package must hold.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pocketblit::art::MusicFile;
use pocketblit::sound::Music;

/// Each file that the build wrote and `program` uses, with its place beside the program.
///
/// The program's data has a record of each, so any kind of executable will do.
pub fn built_files(program: &[u8]) -> Result<Vec<(PathBuf, PathBuf)>> {
    let start = format!("{}\0built/", MusicFile::MARK);
    let records = memchr::memmem::find_iter(program, &start).filter_map(|offset| {
        let mut parts = program[offset..].split(|&byte| byte == 0).skip(1).map(str::from_utf8);
        Some((Path::new(parts.next()?.ok()?), Path::new(parts.next()?.ok()?)))
    });
    let file = |(asset, built): (&Path, &Path)| {
        let is_plain = asset.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(is_plain, "the program names the file {}, outside its package", asset.display());
        let path = outside_container(built)?;
        let check = |bytes: Vec<u8>| anyhow::Ok(Music::new(&bytes).map(drop)?);
        fs::read(&path).map_err(Into::into).and_then(check).with_context(|| {
            format!("{}: the program plays this; build the program again, here", path.display())
        })?;
        Ok((path, Path::new("assets").join(asset)))
    };
    BTreeSet::from_iter(records).into_iter().map(file).collect()
}

/// `cross` mounts cargo's target folder at `/target`.
fn outside_container(path: &Path) -> Result<PathBuf> {
    let Some(within) = path.strip_prefix("/target").ok().filter(|_| !path.exists()) else {
        return Ok(path.into());
    };
    let metadata = cargo_metadata::MetadataCommand::new().no_deps().exec()?;
    Ok(metadata.target_directory.as_std_path().join(within))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SONG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/f96463e/stream.music");

    fn files(asset: &str, built: &str) -> Result<Vec<(PathBuf, PathBuf)>> {
        let record = format!("code{}\0{asset}\0{built}\0", MusicFile::MARK);
        built_files(record.repeat(2).as_bytes())
    }

    #[test]
    fn a_program_names_its_music_and_nothing_else() {
        let packed = files("built/a/b.music", SONG).unwrap();
        assert_eq!(packed, [(SONG.into(), "assets/built/a/b.music".into())]);
        assert!(files("built/../../b.music", SONG).is_err());
        assert!(files("built/b.music", concat!(env!("CARGO_MANIFEST_DIR"), "/LICENSE")).is_err());
        let missing = files("built/b.music", "gone.music").unwrap_err();
        assert!(missing.to_string().starts_with("gone.music: the program plays this"));
    }
}

//! How map and tileset files start. The converter shares this.

use super::error::MapError;
use super::reader::Reader;

pub(crate) const MAGIC: &[u8; 4] = b"PBMP";
pub(crate) const VERSION: i32 = 2;
pub(crate) const TILESET_MAGIC: &[u8; 4] = b"PBTS";
pub(crate) const TILESET_VERSION: i32 = 1;

/// What follows a map's version.
pub(super) fn fields(bytes: &[u8]) -> Result<Reader<'_>, MapError> {
    let bytes = bytes.strip_prefix(MAGIC).ok_or(MapError::NotAMap)?;
    let mut file = Reader { bytes, is_version_1: false };
    match file.number().ok_or(MapError::Damaged("version"))? {
        version @ 1..=VERSION => Ok(Reader { is_version_1: version == 1, ..file }),
        version => Err(MapError::Version(version)),
    }
}

pub(crate) fn tileset_path(bytes: &[u8]) -> Option<&str> {
    fields(bytes).ok().filter(|file| !file.is_version_1)?.text().filter(|path| !path.is_empty())
}

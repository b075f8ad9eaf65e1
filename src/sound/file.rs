//! What `.sound` and `.music` files share: four bytes of signature, then little-endian words, of
//! which the first is the version.

use core::fmt;

/// Frames a second, in the mixer's output and in every converted recording.
pub const RATE: u32 = 22_050;

pub const SOUND_SIGNATURE: [u8; 4] = *b"PBSN";
pub const MUSIC_SIGNATURE: [u8; 4] = *b"PBMU";
/// The first version, which songs and effects with no loop points still have.
pub const VERSION: u32 = 1;
/// The version that adds a recording's loop points.
pub const LOOP_VERSION: u32 = 2;
/// The version in which an effect's loop may go on past its frames, through silence.
pub const SILENCE_VERSION: u32 = 3;
/// Starts the record by which a program names a `.music` file of its package. The number is its version.
pub const RECORD_MARK: &str = "pocketblit-built-file-1";

/// Why bytes are not a [`Sound`](super::Sound) or a [`Music`](super::Music).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundError {
    /// The file is not a converted effect.
    NotSound,
    /// The file is not converted music.
    NotMusic,
    /// The file has a version that this release does not know.
    Version,
    /// The file ends before the data that its header lists.
    Truncated,
    /// The header does not describe the file.
    Header,
    /// One of a song's samples lies outside the file's frames.
    Sample,
}

impl SoundError {
    /// The message, for constants and for programs that do not format.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::NotSound => "not a .sound file; `pocketblit convert` makes one",
            Self::NotMusic => "not a .music file; `pocketblit convert` makes one",
            Self::Version => "the header has an unknown version; convert its source again",
            Self::Truncated => "the file ends before the data that its header lists",
            Self::Header => "the header does not describe the file, which is damaged",
            Self::Sample => "the table of samples points outside the file, which is damaged",
        }
    }
}

impl fmt::Display for SoundError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

impl core::error::Error for SoundError {}

/// `?`, for constant functions.
macro_rules! checked {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(super) use checked;

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// Reads the signature and the version. Also returns the version, which is at most `latest`.
    pub const fn open(
        bytes: &'a [u8],
        signature: [u8; 4],
        latest: u32,
        other_file: SoundError,
    ) -> Result<(Self, u32), SoundError> {
        let mut reader = Self(bytes);
        if !matches!(reader.word(), Ok(word) if word == u32::from_le_bytes(signature)) {
            return Err(other_file);
        }
        match checked!(reader.word()) {
            version if version >= VERSION && version <= latest => Ok((reader, version)),
            _ => Err(SoundError::Version),
        }
    }

    pub const fn word(&mut self) -> Result<u32, SoundError> {
        let Some((word, rest)) = self.0.split_first_chunk() else {
            return Err(SoundError::Truncated);
        };
        self.0 = rest;
        Ok(u32::from_le_bytes(*word))
    }

    /// A word that counts items of `size` bytes, then their bytes.
    pub const fn table(&mut self, size: usize) -> Result<&'a [u8], SoundError> {
        let length = (checked!(self.word()) as usize).saturating_mul(size);
        let Some((table, rest)) = self.0.split_at_checked(length) else {
            return Err(SoundError::Truncated);
        };
        self.0 = rest;
        Ok(table)
    }

    pub const fn is_at_end(&self) -> bool {
        self.0.is_empty()
    }
}

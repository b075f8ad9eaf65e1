//! Songs and recordings, to `.music` and `.sound` files.

mod curves;
mod module;
mod recording;
mod samples;
mod song;
mod tracker;

use std::path::Path;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::build::Details;
use super::error::{ConvertError, InFile};
use super::files::extension;
use super::guard::guarded;
use super::{Converted, Found, Inputs};
use crate::sound::file::MUSIC_SIGNATURE;
use crate::sound::{Music, RATE, Sound};

/// The two kinds of file that the mixer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundForm {
    /// A [`Sound`].
    Effect,
    /// A [`Music`].
    Music,
}

impl SoundForm {
    /// The form that a file's name stands for.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let given = extension(path.as_ref());
        [Self::Effect, Self::Music].into_iter().find(|form| form.extension() == given)
    }

    /// `sound` or `music`.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Effect => "sound",
            Self::Music => "music",
        }
    }
}

/// What [`load_sound`] returns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoundFile {
    /// What the bytes are.
    pub form: SoundForm,
    /// The converted file.
    pub bytes: Vec<u8>,
    /// A few words on it, such as `an effect of 0.41 s`.
    pub summary: String,
    /// What could not be kept. Each names its file.
    pub warnings: Vec<String>,
}

/// Converts a MOD, XM, S3M or IT song, or a WAV, Ogg Vorbis, FLAC or MP3 recording. A `.sound` or
/// `.music` file is checked, and kept as it is.
///
/// With no `form`, a recording of up to ten seconds becomes an effect, and all else becomes music.
pub fn load_sound(
    path: impl AsRef<Path>,
    form: Option<SoundForm>,
) -> Result<SoundFile, ConvertError> {
    load(path.as_ref(), form, &Inputs::new())
}

pub(super) fn convert(file: &Found, inputs: &Inputs) -> Result<Converted, ConvertError> {
    let SoundFile { form, bytes, summary, warnings } = load(&file.path, None, inputs)?;
    let name = file.name.with_added_extension(form.extension());
    let is_recording = Music::new(&bytes).is_ok_and(|music| music.is_recording());
    let details = Details { is_recording, ..Details::default() };
    Ok(Converted { files: vec![(name, bytes)], summary, warnings, details })
}

fn load(
    path: &Path,
    wanted: Option<SoundForm>,
    inputs: &Inputs,
) -> Result<SoundFile, ConvertError> {
    let mut warnings = Vec::new();
    let (form, bytes) = match (SoundForm::of(path), &*extension(path)) {
        (Some(form), _) => (form, inputs.read(path)?),
        (_, "mod" | "xm" | "s3m" | "it") => {
            let bytes = inputs.read(path)?;
            (
                SoundForm::Music,
                guarded(|| song::convert(&bytes, &mut warnings)).in_file(path)?.in_file(path)?,
            )
        }
        _ => {
            let bytes = inputs.read(path)?;
            let converted = guarded(|| recording::convert(&bytes, wanted, &mut warnings));
            converted.in_file(path)?.in_file(path)?
        }
    };
    if let Some(wanted) = wanted.filter(|&wanted| wanted != form) {
        let (is, not) = (form.extension(), wanted.extension());
        return Err(ConvertError::new(
            path,
            format!("it can become a .{is} file, but not a .{not}"),
        ));
    }
    let summary = summary(form, &bytes).in_file(path)?;
    let warnings =
        warnings.iter().map(|warning| format!("{}: {warning}", path.display())).collect();
    Ok(SoundFile { form, bytes, summary, warnings })
}

fn summary(form: SoundForm, bytes: &[u8]) -> Result<String, crate::sound::SoundError> {
    let (what, frames) = match form {
        SoundForm::Effect => ("an effect", Sound::new(bytes)?.frames()),
        SoundForm::Music => {
            let music = Music::new(bytes)?;
            (if music.is_recording() { "a stream" } else { "a song" }, music.frames())
        }
    };
    Ok(format!("{what} of {:.2} s, {} bytes", f64::from(frames) / f64::from(RATE), bytes.len()))
}

/// Writes what `sound::file` reads.
struct Writer(Vec<u8>);

impl Writer {
    fn new(signature: [u8; 4], version: u32) -> Self {
        Self([signature, version.to_le_bytes()].concat())
    }

    fn music(version: u32, kind: u32, frames: u32, loop_start: u32) -> Self {
        let mut file = Self::new(MUSIC_SIGNATURE, version);
        [kind, frames, loop_start].into_iter().for_each(|word| file.word(word));
        file
    }

    fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    fn table(&mut self, bytes: &[u8], item_size: usize) {
        self.word((bytes.len() / item_size) as u32);
        self.0.extend(bytes);
    }
}

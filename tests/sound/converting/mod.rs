//! Songs and recordings, through the converter and then the mixer.

mod loops;
mod modules;
pub mod recordings;
mod silence;
mod songs;
mod trackers;
mod whole_length;

use pocketblit::convert::{ConvertError, SoundFile, SoundForm, load_sound};

/// Converts `bytes` as a file called `name`.
fn converted(name: &str, bytes: &[u8]) -> Result<SoundFile, ConvertError> {
    converted_to(None, name, bytes)
}

fn converted_to(
    form: Option<SoundForm>,
    name: &str,
    bytes: &[u8],
) -> Result<SoundFile, ConvertError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    load_sound(folder.path().join(name), form)
}

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    let message = converted(name, bytes).map(|file| file.summary).unwrap_err().to_string();
    assert!(message.contains(name) && message.contains(cause), "{message}");
}

fn chunk(id: &[u8; 4], bytes: &[u8]) -> Vec<u8> {
    [id, &(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

//! Makes the demo's song and effects from nothing, as a MOD and WAVs, and converts them.
//!
//!     cargo run --example demo-sound -- target/demo-sound src/bin/pocketblit-demo/sound/files

mod effects;
mod protracker;
mod song;
mod synth;

use std::fs::{self, File};
use std::path::PathBuf;

use pocketblit::convert::load_sound;
use pocketblit::platform::WavWriter;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folders: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [sources, converted] = &folders[..] else {
        return Err("name a folder for the sources, and one for the converted files".into());
    };
    folders.iter().try_for_each(fs::create_dir_all)?;
    let mut names = vec![PathBuf::from("theme.mod")];
    fs::write(sources.join(&names[0]), song::theme())?;
    for (name, frames) in effects::all() {
        let name = PathBuf::from(name).with_extension("wav");
        let mut wav = WavWriter::new(File::create(sources.join(&name))?)?;
        // Twelve bits are plenty, and pack smaller.
        let frames: Vec<_> = frames.iter().map(|frame| [(frame * 2047.0) as i16 * 16; 2]).collect();
        wav.write(&frames)?;
        wav.finish()?;
        names.push(name);
    }
    for name in names {
        let file = load_sound(sources.join(&name), None)?;
        fs::write(converted.join(name).with_extension(file.form.extension()), file.bytes)?;
    }
    Ok(())
}

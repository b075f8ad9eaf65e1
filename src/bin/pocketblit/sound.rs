//! `convert`, `info`, `render` and `play`, for songs and effects.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pocketblit::convert::{self, Inputs, Kind, SoundFile, SoundForm};
use pocketblit::platform::{Audio, Backend, WavWriter};
use pocketblit::sound::{Interpolation, Mixer, Music, RATE, Sound};

use crate::names::extension;
use crate::output::Force;

/// The frames after a sound's end in which it fades.
const TAIL: u32 = 256;

#[derive(clap::Args)]
#[group(id = "sound")]
#[command(next_help_heading = "Songs and effects")]
pub struct Args {
    /// How long to play, up to an hour. Music loops, as does an effect with loop points [default: once through]
    #[arg(long, value_name = "N", value_parser = frames_in)]
    seconds: Option<u32>,
    /// Interpolate on curves, which has less noise and takes more cycles
    #[arg(long)]
    cubic: bool,
}

fn frames_in(seconds: &str) -> Result<u32, &'static str> {
    let seconds = seconds.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    let seconds: f64 = seconds.ok_or("give a number from 0 to 3600")?;
    Ok((seconds * f64::from(RATE)).round() as u32)
}

pub fn is_sound(path: &Path) -> bool {
    Kind::of(path) == Some(Kind::Sound) || SoundForm::of(path).is_some()
}

fn load(path: &Path, form: Option<SoundForm>) -> Result<SoundFile> {
    let file = convert::load_sound(path, form)?;
    file.warnings.iter().for_each(|warning| log::warn!("{warning}"));
    Ok(file)
}

/// Whether `convert` is to make one file of sound, and not a folder.
pub fn is_conversion(inputs: &[PathBuf], out: &Path) -> bool {
    let is_folder = out.is_dir() || out.as_os_str().as_encoded_bytes().ends_with(b"/");
    let is_file = !is_folder && out.extension().is_some();
    is_file && (SoundForm::of(out).is_some() || inputs.iter().any(|path| is_sound(path)))
}

pub fn convert(inputs: &[PathBuf], out: &Path, force: Force) -> Result<()> {
    let (name, form) = (out.display(), SoundForm::of(out));
    let [path] = inputs else { bail!("{name}: it holds one sound; name a folder for several") };
    if form.is_none() {
        bail!("{name}: name a .music, a .sound, or a folder with a / at its end");
    }
    let file = load(path, form)?;
    force.write(out, &file.bytes, path, &Inputs::new())?;
    eprintln!("{name}: {}", file.summary);
    Ok(())
}

pub fn info(path: &Path, out: &mut dyn Write) -> Result<()> {
    let file = load(path, None)?;
    let length =
        |frames: u32| format!("{:.3} s, {frames} frames", f64::from(frames) / f64::from(RATE));
    let (kind, frames, loop_start, loop_end) = if file.form == SoundForm::Effect {
        let sound = Sound::new(&file.bytes)?;
        ("effect", sound.frames(), sound.loop_start(), sound.loop_end())
    } else {
        let music = Music::new(&file.bytes)?;
        let kind = if music.is_recording() { "stream" } else { "song" };
        (kind, music.frames(), music.loop_start(), music.loop_end())
    };
    writeln!(out, "{kind}\nlength     {}", length(frames))?;
    if file.form == SoundForm::Music || (loop_start, loop_end) != (0, frames) {
        writeln!(out, "loops to   {}", length(loop_start))?;
    }
    if loop_end != frames {
        writeln!(out, "loops from {}", length(loop_end))?;
    }
    let (bytes, extension) = (file.bytes.len(), file.form.extension());
    Ok(writeln!(out, "rate       {RATE} Hz\nbytes      {bytes} as .{extension}")?)
}

impl Args {
    /// Returns how many frames to play.
    fn start<'a>(&self, file: &'a SoundFile, mixer: &mut Mixer<'a>) -> Result<u32> {
        if self.cubic {
            mixer.set_interpolation(Interpolation::Cubic);
        }
        let frames = if file.form == SoundForm::Effect {
            let sound = Sound::new(&file.bytes)?;
            let has_loop = (sound.loop_start(), sound.loop_end()) != (0, sound.frames());
            let loops = has_loop && self.seconds.is_some();
            mixer.play(if loops { sound.effect().looping() } else { sound.effect() });
            sound.frames()
        } else {
            let music = Music::new(&file.bytes)?;
            mixer.play_music(if self.seconds.is_some() { music } else { music.once() });
            music.frames()
        };
        Ok(self.seconds.unwrap_or(frames.min(3600 * RATE)))
    }
}

pub fn render(path: &Path, out: Option<&Path>, args: &Args, force: Force) -> Result<()> {
    let out = out.filter(|out| extension(out) == "wav");
    let out =
        out.with_context(|| format!("{}: a sound renders to --out NAME.wav", path.display()))?;
    let (file, mut mixer) = (load(path, None)?, Mixer::new());
    let mut frames = vec![[0; 2]; args.start(&file, &mut mixer)? as usize];
    mixer.mix(&mut frames);
    let mut wav = WavWriter::new(Cursor::new(Vec::new()))?;
    wav.write(&frames)?;
    force.write(out, wav.finish()?.get_ref(), path, &Inputs::new())
}

pub fn play(path: &Path, args: &Args) -> Result<()> {
    let (file, mut audio) = (Box::leak(Box::new(load(path, None)?)), Audio::default());
    let frames = audio.with_mixer(|mixer| args.start(file, mixer))?;
    if let Err(error) = audio.start(Backend::Sdl) {
        bail!("no sound: {error}\n`pocketblit render FILE --out NAME.wav` mixes without a device");
    }
    eprintln!("{}: {}; Ctrl-C stops it", path.display(), file.summary);
    // The device holds a little that it has yet to play.
    let length = Duration::from_secs_f64(f64::from(frames + TAIL) / f64::from(RATE) + 0.1);
    std::thread::sleep(length);
    Ok(())
}

//! Plays a `.music` file.

use std::io::{self, Write};
use std::time::Duration;

use pocketblit::game::{self, Config, Game, Tick};
use pocketblit::platform::{Audio, Backend};
use pocketblit::sound::{Interpolation, Mixer, Music, RATE};
use pocketblit::text::{Font, TextStyle};
use pocketblit::{DrawList, Palette, Point};

use crate::arguments::{Arguments, Mode};

/// What the sound card takes at a time.
const PIECE: usize = 256;
const TICKS_A_SECOND: u16 = 10;

pub fn is_wanted(arguments: &Arguments) -> bool {
    arguments.is_file_of(".music") || arguments.seconds.is_some() || arguments.cubic
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> crate::Result<()> {
    if arguments.mode == Mode::Checksums || arguments.stats || arguments.has_passes {
        return Err("music takes only --headless, --seconds and --cubic".into());
    }
    let music = Music::open(&arguments.file)?;
    let interpolation = if arguments.cubic { Interpolation::Cubic } else { Interpolation::Linear };
    let (music, frames) = match arguments.seconds {
        Some(seconds) => (music, u32::from(seconds) * RATE),
        None => (music.once(), music.frames()),
    };
    if arguments.mode == Mode::Headless {
        return crate::print_checksum(out, checksum(music, interpolation, frames));
    }
    let ticks = frames.div_ceil(RATE / u32::from(TICKS_A_SECOND));
    let palette = Palette::default();
    let config = Config::new("pocketblit-player").rate(TICKS_A_SECOND);
    match game::try_run(config, |_| Ok(Jukebox { music, interpolation, ticks, palette })) {
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::NotConnected) =>
        {
            play_unseen(music, interpolation, ticks)
        }
        result => Ok(result?),
    }
}

/// The sum of the frames, as little-endian words.
fn checksum(music: Music<'_>, interpolation: Interpolation, mut frames: u32) -> u32 {
    let (mut mixer, mut words, mut sum) = (Mixer::new(), [0u32; PIECE], 0u32);
    mixer.set_interpolation(interpolation);
    mixer.play_music(music);
    while frames > 0 {
        let (piece, rest) = words.split_at_mut(PIECE.min(frames as usize));
        mixer.mix(bytemuck::cast_slice_mut(piece));
        rest.fill(0);
        frames -= piece.len() as u32;
        for &[a, b, c, d] in words.as_chunks().0 {
            sum = sum.wrapping_add(a).wrapping_add(b).wrapping_add(c).wrapping_add(d);
        }
    }
    sum
}

fn play_unseen(
    music: Music<'static>,
    interpolation: Interpolation,
    ticks: u32,
) -> crate::Result<()> {
    let mut audio = Audio::default();
    audio.with_mixer(|mixer| mixer.set_interpolation(interpolation));
    audio.with_mixer(|mixer| mixer.play_music(music));
    audio.start(if cfg!(feature = "device") { Backend::Drm } else { Backend::Sdl })?;
    (0..ticks).try_for_each(|_| {
        std::thread::sleep(Duration::from_millis(1000 / u64::from(TICKS_A_SECOND)));
        Ok(audio.check()?)
    })
}

struct Jukebox {
    music: Music<'static>,
    interpolation: Interpolation,
    ticks: u32,
    palette: Palette,
}

impl Game for Jukebox {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if tick.number() == 0 {
            tick.sound().set_interpolation(self.interpolation);
            tick.sound().play_music(self.music);
        }
        if tick.number() + 1 >= self.ticks {
            tick.quit();
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let help = "Select + Up, Down: volume\nSelect + Start: quit";
        list.text(help, Point::new(8, 8), &TextStyle::new(Font::builtin()).color(255));
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

//! Keeping frames on a desktop: as a scene, as a screenshot, or all of them as a film.

use std::format;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::vec::Vec;

use super::context::data_folder;
use super::host::Host;
use super::{Config, Game, Result, frames};
use crate::device::Screen;
use crate::platform::about;
use crate::scene::Capture;
use crate::{BandsBuf, DrawList, Palette, Size, Surface};

/// The handhelds that have SDL have no F12, and so leave the PNG writer out.
const IS_DESKTOP: bool = !cfg!(any(target_arch = "mips", target_arch = "arm"));

pub(super) struct Studio<'a> {
    config: &'a Config,
    film: Option<(File, &'a Path)>,
}

impl<'a> Studio<'a> {
    pub fn new(config: &'a Config) -> io::Result<Self> {
        let start = |path: &'a Path| {
            let Size { width, height } = config.options.size;
            let numbers = [width, height, config.options.rate].map(u16::to_le_bytes);
            let mut file = File::create(path)?;
            file.write_all(&[b"PBFM\x01", numbers.as_flattened()].concat()).map(|()| (file, path))
        };
        let film = config.film.as_deref();
        let film = film.map(|path| start(path).map_err(|error| about(&path.display(), error)));
        Ok(Self { config, film: film.transpose()? })
    }

    /// As [`frames::show`], for the frame `number`, which is also kept if that was asked for.
    pub fn show(
        &mut self,
        number: u32,
        host: &mut dyn Host,
        game: &mut dyn Game,
        bands: &mut BandsBuf,
    ) -> Result<Duration> {
        let wants_screenshot = IS_DESKTOP && host.as_screen().is_some_and(Screen::wants_screenshot);
        let palette = if self.config.capture == Some(number) {
            self.capture(number, game, bands)?
        } else if wants_screenshot || self.film.is_some() {
            frames::draw_whole(game, bands)
        } else {
            return frames::show(host, game, bands);
        };
        let (drawn, frame) = (host.now(), bands.frame());
        if let Some((file, path)) = &mut self.film {
            let bytes = [&palette.to_bytes()[..], &pixels(frame.view())].concat();
            file.write_all(&bytes).map_err(|error| about(&path.display(), error))?;
        }
        if wants_screenshot {
            let path = self.unused_path(&format!("screenshot-{number}"), ".png");
            // A full disk is no reason to end the game.
            match screenshot(&path, frame.view(), &palette) {
                Ok(()) => log::info!("saved {}", path.display()),
                Err(error) => log::error!("{}: {error}", path.display()),
            }
        }
        host.present(frame.view(), &palette)?;
        Ok(drawn)
    }

    pub fn finish(self, frames: u32) {
        if self.config.capture >= Some(frames) {
            log::warn!("nothing was captured: {frames} frames were drawn, counted from 0");
        }
    }

    /// Draws a frame, saves it as a scene, and returns its colours.
    fn capture(&self, number: u32, game: &mut dyn Game, bands: &mut BandsBuf) -> Result<Palette> {
        let capture = Capture::frame(&mut bands.frame(), |canvas| {
            let mut list = DrawList::on_blank(canvas);
            game.record(&mut list);
            list.finish(|_| ());
        });
        let folder = self.unused_path(&format!("capture-{number}"), "");
        capture.save(&folder, game.palette()).map_err(|error| about(&folder.display(), error))?;
        log::info!("captured frame {number} as {}", folder.join("frame.scene").display());
        Ok(game.palette().clone())
    }

    /// A place beside the log that no earlier run has taken.
    fn unused_path(&self, stem: &str, extension: &str) -> PathBuf {
        let folder = data_folder(&self.config.name).unwrap_or_default();
        let later = (2..).map(|copy| format!("{stem}-{copy}{extension}"));
        let names = [format!("{stem}{extension}")].into_iter().chain(later);
        names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default()
    }
}

fn pixels(frame: Surface<&[u8]>) -> Vec<u8> {
    frame.rows().collect::<Vec<_>>().concat()
}

fn screenshot(path: &Path, frame: Surface<&[u8]>, palette: &Palette) -> io::Result<()> {
    let (mut bytes, Size { width, height }) = (Vec::new(), frame.size());
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from(palette.to_bytes()));
    encoder.write_header()?.write_image_data(&pixels(frame))?;
    let unfinished = path.with_extension("new");
    let outcome = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, path));
    outcome.inspect_err(|_| drop(fs::remove_file(&unfinished)))
}

//! Keeping frames on a desktop: as a scene, as a screenshot, or all of them as a film.

use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{format, fs, io};

use super::{Config, Game, Result};
use crate::backend::Driver;
use crate::platform::about;
use crate::runtime::{Output, saves};
use crate::scene::Capture;
use crate::{BandsBuf, DrawList, Palette, Size, Surface};

/// The handhelds that have SDL have no F12, and so leave the PNG writer out.
const IS_DESKTOP: bool = !cfg!(any(target_arch = "mips", target_arch = "arm"));

const FILM_SIGNATURE: &[u8] = b"PBFM\x01";

pub(super) struct Studio<'a> {
    config: &'a Config,
    film: Option<Output>,
}

impl<'a> Studio<'a> {
    pub fn new(config: &'a Config) -> Result<Self> {
        let mut studio = Self { config, film: None };
        if let Some(path) = &config.film {
            let Size { width, height } = config.options.size;
            let numbers = [width, height, config.options.rate].map(u16::to_le_bytes);
            let film = Output::create(path, |start| start.starts_with(FILM_SIGNATURE))?;
            studio.film.insert(film).write(&[FILM_SIGNATURE, numbers.as_flattened()].concat())?;
        }
        Ok(studio)
    }

    /// If the frame `number` is to be kept: draws it whole in `bands`, keeps it, and returns its
    /// colours.
    pub fn keep_frame(
        &mut self,
        number: u32,
        driver: &mut dyn Driver,
        game: &mut dyn Game,
        bands: &mut BandsBuf,
    ) -> Result<Option<Palette>> {
        let wants_screenshot = IS_DESKTOP && driver.wants_screenshot();
        let palette = if self.config.capture == Some(number) {
            self.capture(number, game, bands)?
        } else if wants_screenshot || self.film.is_some() {
            draw_whole(game, bands)
        } else {
            return Ok(None);
        };
        let frame = bands.frame();
        if let Some(film) = &self.film {
            film.write(&[&palette.to_bytes()[..], &pixels(frame.view())].concat())?;
        }
        if wants_screenshot {
            let path = self.unused_path(&format!("screenshot-{number}"), ".png");
            // A full disk is no reason to end the game.
            match screenshot(&path, frame.view(), &palette) {
                Ok(()) => log::info!("saved {}", path.display()),
                Err(error) => log::error!("{}: {error}", path.display()),
            }
        }
        Ok(Some(palette))
    }

    pub fn finish(&self, frames: u32) {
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
        let folder = saves::folder_of(&self.config.name).map(|folder| folder.0).unwrap_or_default();
        let later = (2..).map(|copy| format!("{stem}-{copy}{extension}"));
        let names = [format!("{stem}{extension}")].into_iter().chain(later);
        names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default()
    }
}

/// Leaves the whole frame in `bands`, and returns the colours that it would have been shown in.
fn draw_whole(game: &mut dyn Game, bands: &mut BandsBuf) -> Palette {
    let before = game.palette().clone();
    let mut list = bands.list();
    game.record(&mut list);
    let used_canvas = list.is_on_canvas();
    list.canvas();
    if used_canvas { game.palette().clone() } else { before }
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

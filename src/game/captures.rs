//! Keeping frames on a desktop: as a scene, as a screenshot, or all of them as a film.

use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{format, fs, io};

use super::{Config, Game, Result};
use crate::backend::Driver;
use crate::platform::about;
use crate::runtime::{Output, Runtime, Session, saves};
use crate::scene::Capture;
use crate::{BandsBuf, Bitmap, DrawList, Palette, Point, Size};

/// The handhelds that have SDL have no F12, and so leave the PNG writer out.
const IS_DESKTOP: bool = !cfg!(any(target_arch = "mips", target_arch = "arm"));

const FILM_SIGNATURE: &[u8] = b"PBFM\x01";

pub(super) struct Captures<'a> {
    config: &'a Config,
    film: Option<Output>,
}

impl<'a> Captures<'a> {
    pub fn new(config: &'a Config) -> Result<Self> {
        let mut captures = Self { config, film: None };
        if let Some(path) = &config.film {
            let Size { width, height } = config.options.size;
            let numbers = [width, height, config.options.rate].map(u16::to_le_bytes);
            let film = Output::create(path, |start| start.starts_with(FILM_SIGNATURE))?;
            captures.film.insert(film).write(&[FILM_SIGNATURE, numbers.as_flattened()].concat())?;
        }
        Ok(captures)
    }

    /// If this frame is to be kept: draws it whole, keeps it, and returns it for the display.
    pub fn keep_frame(
        &mut self,
        runtime: &mut Runtime<&Session>,
        driver: &mut dyn Driver,
        game: &mut dyn Game,
        bands: &mut BandsBuf,
    ) -> Result<Option<(Bitmap, Palette)>> {
        let (number, size) = (runtime.stats.frames(), bands.size());
        let wants_screenshot = IS_DESKTOP && driver.wants_screenshot();
        let is_captured = self.config.capture == Some(number);
        if !is_captured && !wants_screenshot && self.film.is_none() {
            return Ok(None);
        }
        let (mut frame, mut palette) = (Bitmap::new(bands.shown_size()), game.palette().clone());
        if is_captured {
            self.capture(number, game, bands)?;
        }
        let mut list = bands.list();
        if is_captured {
            list.kept_canvas();
        } else {
            game.record(&mut list);
        }
        runtime.check_list(&list);
        let (rereads_palette, mut top) = (super::is_plain_canvas(&list), 0);
        list.finish(|rows| {
            frame.canvas().copy(rows, Point::new(0, top));
            top += i32::from(rows.size().height);
        });
        if rereads_palette {
            palette.clone_from(game.palette());
        }
        let pixels = widened(&frame, size);
        if let Some(film) = &self.film {
            film.write(&[&palette.to_bytes()[..], &pixels].concat())?;
        }
        if wants_screenshot {
            let path = self.unused_path(&format!("screenshot-{number}"), ".png");
            // A full disk is no reason to end the game.
            match screenshot(&path, &pixels, size, &palette) {
                Ok(()) => log::info!("saved {}", path.display()),
                Err(error) => log::error!("{}: {error}", path.display()),
            }
        }
        Ok(Some((frame, palette)))
    }

    pub fn finish(&self, frames: u32) {
        if self.config.capture >= Some(frames) {
            log::warn!("nothing was captured: {frames} frames were drawn, counted from 0");
        }
    }

    /// Draws a frame in `bands`, and saves it as a scene.
    fn capture(&self, number: u32, game: &mut dyn Game, bands: &mut BandsBuf) -> Result<()> {
        let capture = Capture::frame(&mut bands.frame(), |canvas| {
            let mut list = DrawList::on_blank(canvas);
            game.record(&mut list);
            list.finish(|_| ());
        });
        let folder = self.unused_path(&format!("capture-{number}"), "");
        capture.save(&folder, game.palette()).map_err(|error| about(&folder.display(), error))?;
        log::info!("captured frame {number} as {}", folder.join("frame.scene").display());
        Ok(())
    }

    /// A place beside the log that no earlier run has taken.
    fn unused_path(&self, stem: &str, extension: &str) -> PathBuf {
        let folder = saves::folder_of(&self.config.name).map(|folder| folder.0).unwrap_or_default();
        let later = (2..).map(|copy| format!("{stem}-{copy}{extension}"));
        let names = [format!("{stem}{extension}")].into_iter().chain(later);
        names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default()
    }
}

/// The pixels of a picture of `size`, in which any column that `frame` lacks repeats the one before.
fn widened(frame: &Bitmap, size: Size) -> Vec<u8> {
    let shift = usize::from(frame.size() != size);
    frame
        .rows()
        .flat_map(|row| (0..size.width.into()).map(move |x: usize| row[x >> shift]))
        .collect()
}

fn screenshot(path: &Path, pixels: &[u8], size: Size, palette: &Palette) -> io::Result<()> {
    let (mut bytes, Size { width, height }) = (Vec::new(), size);
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from(palette.to_bytes()));
    encoder.write_header()?.write_image_data(pixels)?;
    let unfinished = path.with_extension("new");
    let outcome = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, path));
    outcome.inspect_err(|_| drop(fs::remove_file(&unfinished)))
}

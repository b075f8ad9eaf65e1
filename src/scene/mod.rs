//! Scenes: recorded drawing commands that serve as timedemo, test case and bug report.

mod capture;
mod command;
mod error;
mod line;
mod parse;

cfg_select! {
    feature = "std" => {
        mod disk;
        pub use crate::files::Folder;
    }
    _ => {}
}

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use crate::files::Files;
pub use capture::Capture;
use command::Command;
pub use error::SceneError;

use crate::map::TileLayerBuf;
use crate::palette::LightRamp;
use crate::{Bitmap, BlendTable, Canvas, ClxBuf, DrawList, Palette, Point, Size, Trn};

/// How a scene keeps its sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteForm {
    /// Rewritten at load to draw fastest: see [`ClxBuf::new`].
    #[default]
    Fast,
    /// As the files have them: see [`ClxBuf::untouched`].
    InPlace,
}

/// A parsed scene with all its files loaded. Every command in it names things that exist.
#[derive(Debug)]
pub struct Scene {
    size: Size,
    assets: Assets,
    commands: Vec<Command>,
    frames: Vec<Frame>,
}

#[derive(Debug, Default)]
struct Assets {
    palettes: Vec<Palette>,
    blends: Vec<BlendTable>,
    /// Shared with the fonts whose pages they are.
    sprites: Vec<Arc<ClxBuf>>,
    trns: Vec<Trn>,
    bitmaps: Vec<Bitmap>,
    rasters: Vec<crate::turn::RasterBuf>,
    fonts: Vec<parse::text::FontFiles>,
    layers: Vec<Layer>,
    lights: Vec<LightRamp>,
    maps: Vec<parse::maps::MapFiles>,
    marks: Vec<parse::maps::Table>,
    models: core::cell::RefCell<parse::models::Models>,
}

#[derive(Debug)]
struct Layer {
    tiles: TileLayerBuf,
    offset: Point,
}

#[derive(Debug)]
struct Frame {
    commands: core::ops::Range<usize>,
    palette: usize,
}

impl Scene {
    /// Parses the bytes of a scene file, and asks `files` for each file that it names.
    pub fn parse(text: &[u8], files: &mut dyn Files, form: SpriteForm) -> Result<Self, SceneError> {
        parse::scene(text, files, form)
    }

    /// The size of the screen.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of frames, at least 1.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// The colours in which `frame` is shown. A number past the end means the first palette.
    pub fn palette(&self, frame: usize) -> &Palette {
        &self.assets.palettes[self.frames.get(frame).map_or(0, |frame| frame.palette)]
    }

    /// Runs the commands of `frame`, if there is one. A frame draws over the one before it, and the
    /// first over index 0.
    #[inline(never)]
    pub fn draw_frame(&self, frame: usize, canvas: &mut Canvas<'_>) {
        self.record_frame(frame, &mut DrawList::on(canvas));
    }

    /// Adds the commands of `frame`, if there is one, to `list`. A list starts from index 0, so
    /// this shows what [`Scene::draw_frame`] does only if [`Scene::frames_stand_alone`].
    #[inline(never)]
    pub fn record_frame<'a>(&'a self, frame: usize, list: &mut DrawList<'a>) {
        let range = self.frames.get(frame).map(|frame| frame.commands.clone());
        let commands = range.and_then(|range| self.commands.get(range));
        command::record(commands.unwrap_or_default(), &self.assets, list);
    }

    /// Whether each frame looks the same over index 0 as over the frame before it, the first over
    /// the last included. A frame that does not start with `clear` is drawn to find out.
    pub fn frames_stand_alone(&self) -> bool {
        let (mut played, mut alone) = (Bitmap::new(self.size), Bitmap::new(self.size));
        let count = self.frames.len();
        (0..count).all(|before| {
            let frame = (before + 1) % count;
            let commands = &self.commands[self.frames[frame].commands.clone()];
            if matches!(commands.first(), Some(Command::Clear(_))) {
                return true;
            }
            for (screen, frames) in [(&mut played, &[before, frame][..]), (&mut alone, &[frame])] {
                screen.canvas().clear(0);
                frames.iter().for_each(|&frame| self.draw_frame(frame, &mut screen.canvas()));
            }
            played.rows().eq(alone.rows())
        })
    }
}

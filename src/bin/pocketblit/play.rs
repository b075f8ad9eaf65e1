//! `pocketblit play`

use std::path::{Path, PathBuf};

use anyhow::Result;
use pocketblit::game::{Button, Config, Game, Tick};
use pocketblit::scene::{Scene, SpriteForm};
use pocketblit::text::{Font, TextBuf, TextStyle};
use pocketblit::{Bitmap, Canvas, Palette, Point, Rgb};

use crate::{output, window};

/// Play a scene or a sound, or view a map or a model
#[derive(clap::Args)]
#[command(after_help = "\
Keys for a scene:
  Space, Enter   Pause or go on
  Right, Left    Step a frame forward or back
  Tab            Show or hide the overlay
  S              Save the frame as SCENE-NNNN.png in the current folder
  Esc            Quit

The arrows scroll a map, faster while the A button is held.")]
pub struct Args {
    /// A scene, a map, an IQM model, a song or an effect
    file: PathBuf,
    /// A scene's frames a second
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u16).range(1..=1000))]
    fps: u16,
    #[command(flatten)]
    model: crate::model::ViewArgs,
    #[command(flatten)]
    sound: crate::sound::Args,
}

pub fn run(args: Args) -> Result<()> {
    if crate::sound::is_sound(&args.file) {
        return crate::sound::play(&args.file, &args.sound);
    }
    if crate::model::is_model(&args.file) {
        return crate::model::view(&args.file, args.model);
    }
    if crate::map::is_map(&args.file) {
        return crate::map::play(&args.file);
    }
    let scene = Scene::load(&args.file, SpriteForm::Fast)?;
    // Keys are polled once a tick, so a slow scene has several ticks to a frame.
    let ticks_a_frame = 25u16.div_ceil(args.fps);
    let config = Config::new("pocketblit")
        .title(&args.file.display().to_string())
        .size(scene.size())
        .rate(args.fps * ticks_a_frame)
        .quit_on(Button::Select);
    window::run(config, Viewer::new(scene, &args.file, ticks_a_frame.into()))
}

struct Viewer {
    scene: Scene,
    name: String,
    /// The scene alone: the next frame draws over it, and screenshots are of it.
    picture: Bitmap,
    frame: usize,
    ticks_a_frame: u32,
    is_paused: bool,
    has_overlay: bool,
    fps: u32,
}

impl Viewer {
    fn new(scene: Scene, path: &Path, ticks_a_frame: u32) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let mut picture = Bitmap::new(scene.size());
        scene.draw_frame(0, &mut picture.canvas());
        Self {
            scene,
            name,
            picture,
            frame: 0,
            ticks_a_frame,
            is_paused: false,
            has_overlay: true,
            fps: 0,
        }
    }

    /// Goes to `frame` through all the frames that it is drawn over.
    fn seek(&mut self, frame: usize) {
        let frame = frame % self.scene.frame_count();
        let first = if frame > self.frame { self.frame + 1 } else { 0 };
        let mut canvas = self.picture.canvas();
        if first == 0 {
            canvas.clear(0);
        }
        (first..=frame).for_each(|frame| self.scene.draw_frame(frame, &mut canvas));
        self.frame = frame;
    }

    fn save_screenshot(&self) -> Result<()> {
        let mut names =
            (0u32..).map(|number| PathBuf::from(format!("{}-{number:04}.png", self.name)));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        output::write_screenshot(&path, self.picture.view(), self.palette())?;
        log::info!("saved frame {} as {}", self.frame, path.display());
        Ok(())
    }
}

impl Game for Viewer {
    fn update(&mut self, tick: &mut Tick<'_>) {
        let (forward, back) = (tick.pressed(Button::Right), tick.pressed(Button::Left));
        self.is_paused ^= tick.pressed(Button::Start) || tick.pressed(Button::X);
        self.is_paused |= forward || back;
        self.has_overlay ^= tick.pressed(Button::L);
        self.fps = (tick.stats().fps() + self.ticks_a_frame / 2) / self.ticks_a_frame;
        if tick.pressed(Button::Y)
            && let Err(error) = self.save_screenshot()
        {
            log::error!("{error:#}");
        }
        let is_due = tick.number() > 0 && tick.number().is_multiple_of(self.ticks_a_frame);
        if back {
            self.seek(self.frame + self.scene.frame_count() - 1);
        } else if forward || (is_due && !self.is_paused) {
            self.seek(self.frame + 1);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        canvas.copy(self.picture.view(), Point::ZERO);
        if self.has_overlay {
            let grey = |level| self.palette().nearest(Rgb::new(level, level, level));
            let style = TextStyle::new(Font::builtin()).color(grey(255)).shadow(grey(0));
            let label = TextBuf::<48>::new().number(self.fps as i32).text(" FPS  frame ");
            let label =
                label.number(self.frame as i32).text(if self.is_paused { "  paused" } else { "" });
            canvas.text(&label, Point::new(2, 1), &style);
        }
    }

    fn palette(&self) -> &Palette {
        self.scene.palette(self.frame)
    }
}

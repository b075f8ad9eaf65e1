//! `pocketblit play MODEL.iqm`

use std::path::Path;

use anyhow::{Context, Result, bail};
use pocketblit::game::{Button, Config, Game, Tick};
use pocketblit::model::{Bounds, Camera, Figure, Fixed, Look, Shading, Stage, Transform, Vec3};
use pocketblit::text::{Font, TextStyle};
use pocketblit::{Canvas, Palette, Point, Rgb, Size};

use super::source::{Parts, find_animation};

const SCREEN: Size = Size::new(320, 240);
const TICKS_A_SECOND: i32 = 60;
const HELP: &str = "arrows orbit, and zoom with Shift; Space pauses\n\
                    Tab, Backspace: animation; Alt: skeleton, bounds\n\
                    Ctrl: shading, outline; Enter hides this text";

#[derive(clap::Args)]
pub struct ViewArgs {
    /// The animation to start with
    #[arg(long, value_name = "NAME", help_heading = "Models")]
    animation: Option<String>,
    #[command(flatten)]
    parts: Parts,
}

pub fn view(path: &Path, args: ViewArgs) -> Result<()> {
    let figure = args.parts.figure(path)?;
    let model = figure.model();
    if model.meshes().is_empty() && model.joints().is_empty() {
        bail!(
            "{}: it has no mesh and no joints; play its model, with --animations naming this file",
            path.display()
        );
    }
    let animation = args.animation.map(|name| find_animation(model, &name)).transpose();
    let viewer = Viewer {
        animation: animation.with_context(|| path.display().to_string())?.unwrap_or(0),
        position: Fixed::ZERO,
        paused: false,
        yaw: 20,
        pitch: 10,
        height: 160,
        overlays: if model.meshes().is_empty() { SKELETON } else { 0 },
        style: 0,
        shows_text: true,
        stage: Stage::new(SCREEN),
        figure,
    };
    let config = Config::new("pocketblit").title(&path.display().to_string()).size(SCREEN);
    crate::window::run(config, viewer)
}

const SKELETON: u8 = 1;
const BOUNDS: u8 = 2;
const FLAT: u8 = 1;
const OUTLINED: u8 = 2;

struct Viewer {
    figure: Figure,
    stage: Stage,
    /// One past the last is the base pose.
    animation: usize,
    position: Fixed,
    paused: bool,
    yaw: i32,
    pitch: i32,
    height: i32,
    overlays: u8,
    style: u8,
    shows_text: bool,
}

impl Game for Viewer {
    fn update(&mut self, tick: &mut Tick<'_>) {
        let Point { x, y } = tick.direction();
        if tick.held(Button::X) {
            self.height = (self.height - y * (self.height / 32 + 1)).clamp(16, 4000);
        } else {
            self.pitch = (self.pitch - 2 * y).clamp(-90, 90);
        }
        self.yaw = (self.yaw - 2 * x).rem_euclid(360);
        self.paused ^= tick.pressed(Button::Y);
        self.shows_text ^= tick.pressed(Button::Start);
        self.overlays = (self.overlays + u8::from(tick.pressed(Button::A))) % 4;
        self.style = (self.style + u8::from(tick.pressed(Button::B))) % 4;
        if tick.pressed(Button::Select) {
            tick.quit();
        }
        let animations = self.figure.model().animations();
        for (button, step) in [(Button::L, animations.len()), (Button::R, 1)] {
            if tick.pressed(button) {
                (self.animation, self.position) =
                    ((self.animation + step) % (animations.len() + 1), Fixed::ZERO);
            }
        }
        if let Some(animation) = animations.get(self.animation).filter(|_| !self.paused) {
            self.position += animation.rate() / TICKS_A_SECOND;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let model = self.figure.pose.model().clone();
        let animation = model.animations().get(self.animation);
        let frame = animation
            .map_or(pocketblit::model::Frame::BASE, |animation| animation.looped(self.position));
        let camera =
            Camera::framing(&model.bounds_of(0..1), self.yaw, self.pitch, self.height as u16);
        self.figure.pose.set(frame);
        self.stage.begin(&camera, SCREEN.into());
        let color = |r, g, b| self.figure.palette.nearest(Rgb::new(r, g, b));
        let (background, bright, dark) = (color(70, 80, 100), color(255, 255, 255), color(0, 0, 0));

        canvas.clear(background);
        let shading = if self.style & FLAT == 0 { Shading::Gouraud } else { Shading::Flat };
        let look = Look::new(&self.figure.materials, &self.figure.ramp).shading(shading);
        canvas.draw_model(&mut self.stage, &mut self.figure.pose, &Transform::IDENTITY, look);
        if self.style & OUTLINED != 0 {
            canvas.outline_model(
                &mut self.stage,
                &mut self.figure.pose,
                &Transform::IDENTITY,
                look,
                bright,
            );
        }
        if self.overlays & BOUNDS != 0 {
            self.draw_box(canvas, &self.figure.pose.bounds(), dark);
        }
        if self.overlays & SKELETON != 0 {
            self.draw_skeleton(canvas, bright);
        }
        if self.shows_text {
            let title = match animation {
                Some(animation) => {
                    let count = animation.frames().len() as i32;
                    format!(
                        "{}  {} of {count}",
                        animation.name(),
                        self.position.floor() % count.max(1)
                    )
                }
                None if model.animations().is_empty() => "the model has no animation".into(),
                None => "base pose".into(),
            };
            let style = TextStyle::new(Font::builtin()).color(bright).shadow(dark);
            canvas.text(&title, Point::new(3, 2), &style);
            canvas.text(HELP, Point::new(3, 205), &style);
        }
    }

    fn palette(&self) -> &Palette {
        &self.figure.palette
    }
}

impl Viewer {
    fn draw_line(&self, canvas: &mut Canvas<'_>, from: Vec3, to: Vec3, color: u8) {
        if let (Some(from), Some(to)) = (self.stage.project(from), self.stage.project(to)) {
            canvas.line(from, to, color);
        }
    }

    fn draw_box(&self, canvas: &mut Canvas<'_>, bounds: &Bounds, color: u8) {
        let corners = bounds.corners();
        for (index, axis) in (0..8).flat_map(|index| [1, 2, 4].map(|axis| (index, axis))) {
            if index & axis == 0 {
                self.draw_line(canvas, corners[index], corners[index | axis], color);
            }
        }
    }

    fn draw_skeleton(&self, canvas: &mut Canvas<'_>, color: u8) {
        let origin = |joint| self.figure.pose.tag(joint).unwrap_or_default().origin;
        for (index, joint) in self.figure.model().joints().iter().enumerate() {
            self.draw_line(canvas, origin(joint.parent().unwrap_or(index)), origin(index), color);
        }
    }
}

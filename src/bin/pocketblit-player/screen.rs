//! A scene on the game loop: on the device's screen, or as a timedemo.

use std::process::ExitCode;

use pocketblit::game::{self, Config, Game, Tick};
use pocketblit::platform::Backend;
use pocketblit::scene::Scene;
use pocketblit::{Canvas, DrawList, Palette};

use crate::arguments::Arguments;

struct Playback {
    scene: Scene,
    shown: usize,
    next: usize,
}

impl Playback {
    /// The frame to draw now. A frame may draw over the one before it, so none is skipped.
    fn advance(&mut self) -> usize {
        self.next = (self.shown + 1) % self.scene.frame_count();
        self.shown
    }
}

impl Game for Playback {
    fn update(&mut self, _: &mut Tick<'_>) {
        self.shown = self.next;
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let frame = self.advance();
        self.scene.draw_frame(frame, canvas);
    }

    fn palette(&self) -> &Palette {
        self.scene.palette(self.shown)
    }
}

/// For a scene whose frames need no pixel of an earlier one.
struct InBands(Playback);

impl Game for InBands {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.0.update(tick);
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let frame = self.0.advance();
        self.0.scene.record_frame(frame, list);
    }

    fn palette(&self) -> &Palette {
        self.0.palette()
    }
}

pub fn play(arguments: &Arguments) -> ExitCode {
    let scene = Scene::load(&arguments.file, arguments.form);
    let mut config = Config::new("pocketblit-player").rate(25);
    if let Ok(scene) = &scene {
        config = config.size(scene.size());
        if arguments.stats || arguments.has_passes {
            config = config.frames(arguments.passes.saturating_mul(scene.frame_count() as u32));
        }
    }
    if arguments.stats {
        config = config.unpaced().print_stats();
    }
    if arguments.mode == crate::Mode::Headless {
        config = config.backend(Backend::Headless);
    }
    match scene.map(|scene| Playback { scene, shown: 0, next: 0 }) {
        Ok(playback) if playback.scene.frames_stand_alone() => {
            game::run(config, |_| Ok(InBands(playback)))
        }
        // A scene that is refused is reported by the loop, so that the reason is in the log.
        playback => game::run(config, |_| Ok(playback?)),
    }
}

//! An adventure: its screens, and the fades between them.
#![cfg_attr(not(test), no_main)]

mod actor;
mod hero;
mod place;
mod progress;
#[cfg(test)]
mod tests;
mod ui;
mod world;

/// What build.rs made from art/: a module for each folder, and a constant for each file.
mod art {
    pocketblit::include_art!();
}

use std::process::ExitCode;

use pocketblit::game::{self, Button, Config, Context, Game, Tick};
use pocketblit::palette::{LightRamp, Modifier, PaletteMut};
use pocketblit::{DrawList, Palette, Point, Rgb, Size, Trn};

use actor::Inks;
use hero::HEARTS;
use place::Place;
use progress::{Progress, Quest};
use ui::{Dialogue, Menu, Ui};
use world::{Event, World};

enum Screen {
    Title(Menu),
    Playing,
    Talking(Dialogue),
    Paused(Menu),
    /// Fading out, to go on from here, or else to the title.
    Leaving(Option<Progress>),
}

struct Adventure {
    places: &'static [Place],
    start: Progress,
    saved: Option<Progress>,
    screen: Screen,
    world: World,
    ui: Ui,
    inks: Inks,
    palette: PaletteMut,
    /// From 0 to 255, which is black.
    fade: u8,
}

impl Adventure {
    fn load(context: &Context) -> game::Result<Self> {
        // They last as long as the game, and no door has to wait for one.
        let places = art::MAPS.iter().map(|&file| Place::load(file));
        let places = places.collect::<game::Result<Vec<_>>>()?.leak();
        let (map, saved) = (art::maps::VILLAGE, Progress::read(context));
        let at = place::spawn(map, "start")?;
        let start = Progress { map, at, hearts: HEARTS, quest: Quest::Seeking };
        let white = art::PALETTE.nearest(Rgb::WHITE);
        let shades = LightRamp::fading_to(&art::PALETTE, 4, Rgb::new(18, 14, 32), |_| false);
        let mut game = Self {
            places,
            start,
            saved,
            screen: Screen::Playing,
            world: World::new(places, start, context.size(), context.seed()),
            ui: Ui::new(context.size()),
            inks: Inks { shades, flash: Trn::from_fn(|_| white) },
            palette: PaletteMut::new(&art::PALETTE),
            fade: u8::MAX,
        };
        game.screen = game.title();
        Ok(game)
    }

    fn title(&mut self) -> Screen {
        self.world.camera.jump_to((self.start.at + Point::new(80, -110)).into());
        let rows = &["Continue", "New game"];
        Screen::Title(Menu::new("", &rows[usize::from(self.saved.is_none())..]))
    }

    /// Plays one tick, and gives the next screen if that is another.
    fn step(&mut self, tick: &mut Tick<'_>) -> Option<Screen> {
        let (a, start) = (tick.pressed(Button::A), tick.pressed(Button::Start));
        match &mut self.screen {
            Screen::Title(menu) => {
                self.world.idle(tick);
                let saved = if menu.update(tick) == "Continue" { self.saved } else { None };
                (a || start).then(|| Screen::Leaving(saved.or(Some(self.start))))
            }
            Screen::Playing if start => {
                Some(Screen::Paused(Menu::new("Paused", &["Resume", "Save", "Leave"])))
            }
            Screen::Playing => Some(match self.world.play(tick)? {
                Event::Talk { name, words } => Screen::Talking(self.ui.dialogue(name, words)),
                Event::Door(progress) => Screen::Leaving(Some(progress)),
                Event::Fainted => {
                    Screen::Leaving(Some(Progress { quest: self.world.quest, ..self.start }))
                }
            }),
            Screen::Talking(dialogue) => {
                self.world.animate(tick);
                dialogue.update(tick).then_some(Screen::Playing)
            }
            Screen::Paused(_) if start || tick.pressed(Button::B) => Some(Screen::Playing),
            Screen::Paused(menu) => match menu.update(tick) {
                "Resume" if a => Some(Screen::Playing),
                "Leave" if a => Some(Screen::Leaving(None)),
                "Save" if a => {
                    // A card that is full or locked is no reason to stop playing.
                    let is_saved = self.world.progress().write(tick.context());
                    menu.heading = if is_saved { "Saved" } else { "Cannot save" };
                    self.saved = Progress::read(tick.context());
                    None
                }
                _ => None,
            },
            Screen::Leaving(_) if self.fade < u8::MAX => None,
            &mut Screen::Leaving(next) => {
                let seed = tick.context().seed() ^ u64::from(tick.number());
                let (before, size) = (self.world.place.is_dark, self.ui.screen.size);
                self.world = World::new(self.places, next.unwrap_or(self.start), size, seed);
                if self.world.place.is_dark != before {
                    self.start_music(tick);
                }
                Some(if next.is_some() { Screen::Playing } else { self.title() })
            }
        }
    }

    fn start_music(&self, tick: &mut Tick<'_>) {
        let song = if self.world.place.is_dark { art::music::CAVE } else { art::music::VILLAGE };
        tick.sound().set_music_volume(170);
        tick.sound().fade_to_music(song, 400);
    }
}

impl Game for Adventure {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if tick.number() == 0 {
            self.start_music(tick);
        }
        if let Some(next) = self.step(tick) {
            self.screen = next;
        }
        let fade = match self.screen {
            Screen::Leaving(_) => self.fade.saturating_add(17),
            _ => self.fade.saturating_sub(17),
        };
        if fade != self.fade {
            (self.fade, self.palette) = (fade, PaletteMut::new(&art::PALETTE));
            self.palette.apply(Modifier::Fade(Rgb::BLACK, fade));
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let (ui, progress) = (&self.ui, self.world.progress());
        let hero = self.world.camera.to_screen(progress.at);
        let is_dimmed = matches!(self.screen, Screen::Paused(_)) && !self.world.place.is_dark;
        self.world.record(&self.inks, list);
        if is_dimmed {
            list.remap(ui.screen, self.inks.shades.trn(2));
        }
        match &self.screen {
            Screen::Title(menu) => {
                ui.record_logo(list);
                ui.record_menu(menu, i32::from(ui.screen.size.height) / 3, list);
                return;
            }
            Screen::Talking(dialogue) => ui.record_dialogue(dialogue, hero, list),
            Screen::Paused(menu) => ui.record_menu(menu, 0, list),
            Screen::Playing | Screen::Leaving(_) => {}
        }
        ui.record_status(progress, list);
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

fn config() -> Config {
    let config = Config::new(env!("CARGO_PKG_NAME")).follow_refresh().with_sound();
    config.sizes(Size::new(240, 160), Size::new(320, 240))
}

// With `no_main` above, this leaves out 20 KB of Rust's runtime that a game does not need.
pocketblit::start!(main);

fn main() -> ExitCode {
    game::run(config(), Adventure::load)
}

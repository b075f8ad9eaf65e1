//! A platformer: the screens, the score and the lives.
#![cfg_attr(not(test), no_main)]

mod actor;
mod art;
mod level;

use std::process::ExitCode;

use pocketblit::animation::Animator;
use pocketblit::game::{self, Button, Config, Context, Game, Tick};
use pocketblit::math::Vec2;
use pocketblit::text::TextBuf;
use pocketblit::turn::Turn;
use pocketblit::{DrawList, Flip, Ink, Palette, Point, Rect, Size};

use art::Art;
use level::{Level, Outcome};

// The game gets the size of the handheld's screen, within these.
const SMALLEST: Size = Size::new(240, 160);
const LARGEST: Size = Size::new(320, 240);
const LIVES: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Screen {
    Title,
    Playing,
    Cleared,
    Victory,
    GameOver,
}

struct Platformer {
    art: Art,
    size: Size,
    screen: Screen,
    level: Level,
    number: usize,
    lives: i32,
    score: i32,
    best: i32,
    /// How many ticks this screen has shown.
    age: i32,
}

impl Platformer {
    fn load(context: &Context) -> game::Result<Self> {
        let art = Art::load()?;
        let saved = context.read_save("best").ok().flatten().and_then(|it| it.try_into().ok());
        Ok(Self {
            size: context.size(),
            screen: Screen::Title,
            level: Level::new(art.levels[0], context.size()),
            number: 0,
            lives: LIVES,
            score: 0,
            best: saved.map_or(0, i32::from_le_bytes),
            age: 0,
            art,
        })
    }

    /// Plays one tick, and gives the screen of the next.
    fn step(&mut self, tick: &mut Tick<'_>) -> Screen {
        if self.screen == Screen::Playing {
            return match self.level.play(tick, &mut self.score) {
                None => Screen::Playing,
                Some(Outcome::Won) if self.number + 1 < self.art.levels.len() => Screen::Cleared,
                Some(Outcome::Won) => Screen::Victory,
                Some(Outcome::Lost) => {
                    self.lives -= 1;
                    if self.lives > 0 { Screen::Playing } else { Screen::GameOver }
                }
            };
        }
        self.level.idle(tick);
        let is_pressed = tick.pressed(Button::Start) || tick.pressed(Button::A);
        match self.screen {
            Screen::Title if is_pressed => {
                (self.lives, self.score) = (LIVES, 0);
                self.enter(0, Screen::Playing)
            }
            Screen::Cleared if self.age > 90 => self.enter(self.number + 1, Screen::Playing),
            Screen::Victory | Screen::GameOver if is_pressed && self.age > 45 => {
                self.enter(0, Screen::Title)
            }
            screen => screen,
        }
    }

    fn enter(&mut self, number: usize, screen: Screen) -> Screen {
        (self.level, self.number) = (Level::new(self.art.levels[number], self.size), number);
        screen
    }

    /// A card that is full or locked is no reason to stop playing.
    fn keep_best(&mut self, context: &Context) {
        if self.score > self.best {
            self.best = self.score;
            _ = context.write_save("best", &self.best.to_le_bytes());
        }
    }

    /// The middle of the panel's top edge.
    fn panel_top(&self) -> Point {
        Point::new(i32::from(self.size.width) / 2, i32::from(self.size.height) / 4 + 28)
    }

    fn record_panel<'a>(&'a self, heading: &str, list: &mut DrawList<'a>) {
        let (art, top) = (&self.art, self.panel_top());
        let area = Rect::new(top.x - 68, top.y, 136, 44);
        list.nine_slice(art::PANEL.sprite(0), Rect::new(4, 4, 1, 1), area, Ink::PLAIN);
        list.text(heading, top + Point::new(0, 10), &art.text.color(art.gold));
        let scores = TextBuf::<32>::new().text("Score ").number(self.score);
        let scores = scores.text("  Best ").number(self.best);
        list.text(&scores, top + Point::new(0, 25), &art.text);
    }
}

impl Game for Platformer {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if tick.number() == 0 {
            tick.sound().set_music_volume(150);
            tick.sound().play_music(art::SONG);
        }
        self.age += 1;
        let screen = self.step(tick);
        if screen != self.screen {
            (self.screen, self.age) = (screen, 0);
            self.keep_best(tick.context());
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let art = &self.art;
        self.level.record(art, self.age as u32 * 17, list);
        match self.screen {
            Screen::Title => {
                let sway = Turn::by(Vec2::from_angle(self.age * 2).y * 4).scale(2);
                list.draw_centered(
                    &art.logo,
                    self.panel_top() - Point::new(0, 38),
                    sway,
                    Ink::PLAIN,
                );
                self.record_panel("Press Start or A", list);
            }
            Screen::Playing => {
                let heart = Animator::new(art::things::HEART);
                for life in 0..self.lives {
                    let at = Point::new(12 + 13 * life, 17);
                    list.animate(art::THINGS, &heart, at, Ink::PLAIN, Flip::None);
                }
                let score = TextBuf::<32>::new().padded(self.score, 5);
                list.text(&score, Point::new(i32::from(self.size.width) - 24, 8), &art.text);
            }
            Screen::Cleared => self.record_panel("Level cleared!", list),
            Screen::Victory => self.record_panel("You made it home!", list),
            Screen::GameOver => self.record_panel("Game over", list),
        }
    }

    fn palette(&self) -> &Palette {
        &self.art.palette
    }

    fn on_quit(&mut self, context: &Context) -> game::Result<()> {
        self.keep_best(context);
        Ok(())
    }
}

// With `no_main` above, this leaves out 20 KB of Rust's runtime that a game does not need.
pocketblit::start!(main);

fn main() -> ExitCode {
    game::run(config(), Platformer::load)
}

fn config() -> Config {
    Config::new(env!("CARGO_PKG_NAME")).sizes(SMALLEST, LARGEST).follow_refresh()
}

#[test]
fn the_script_wins_both_levels() -> game::Result<()> {
    for config in [SMALLEST, LARGEST].map(|screen| config().screen(screen)) {
        let game = game::run_script(include_str!("../win.txt"), config, Platformer::load)?;
        assert_eq!((game.screen, game.lives, game.best), (Screen::Victory, LIVES, game.score));
    }
    Ok(())
}

#[test]
fn a_hero_who_never_jumps_loses() -> game::Result<()> {
    let game = game::run_script("1 a\n600 right", config(), Platformer::load)?;
    assert_eq!((game.screen, game.lives, game.best), (Screen::GameOver, 0, 20));
    Ok(())
}

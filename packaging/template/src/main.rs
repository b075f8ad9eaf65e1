//! A hero who walks with the d-pad, and a sound on A.
#![cfg_attr(not(test), no_main)]

use std::process::ExitCode;

use pocketblit::game::{self, Button, Config, Context, Game, Tick};
use pocketblit::text::{Font, TextStyle};
use pocketblit::{DrawList, Ink, Palette, Point, Rect, Rgb, Size, Sprite};

// build.rs gives each file of art/ a constant here: hero.png is `art::HERO`.
mod art {
    pocketblit::include_art!();
}

// The game gets the size of the handheld's screen, within these.
const SMALLEST: Size = Size::new(240, 160);
const LARGEST: Size = Size::new(320, 240);
/// Pixels a tick.
const SPEED: i32 = 2;
const SKY: u8 = 240;
const WHITE: u8 = 241;

struct World {
    palette: Palette,
    hero: Sprite<'static>,
    at: Point,
}

impl World {
    fn load(context: &Context) -> game::Result<Self> {
        let mut colors = *art::PALETTE.colors();
        colors[usize::from(SKY)] = Rgb::new(56, 88, 152);
        colors[usize::from(WHITE)] = Rgb::new(255, 255, 255);
        let (hero, screen) = (art::HERO.sprite(0), context.size());
        let middle = Point::new(i32::from(screen.width) / 2, i32::from(screen.height) / 2);
        let at = Rect::around(middle, hero.size()).at;
        Ok(Self { palette: Palette::new(colors), hero, at })
    }
}

impl Game for World {
    fn update(&mut self, tick: &mut Tick<'_>) {
        let (step, hero, screen) = (tick.direction(), self.hero.size(), tick.context().size());
        let right = screen.width.saturating_sub(hero.width).into();
        let bottom = screen.height.saturating_sub(hero.height).into();
        self.at.x = (self.at.x + SPEED * step.x).clamp(0, right);
        self.at.y = (self.at.y + SPEED * step.y).clamp(0, bottom);
        // Also on the first tick, which wakes the sound card.
        if tick.pressed(Button::A) || tick.number() == 0 {
            tick.sound().play(art::COIN);
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        list.clear(SKY);
        list.draw(self.hero, self.at, Ink::PLAIN);
        let style = TextStyle::new(Font::builtin()).color(WHITE);
        list.text("Walk with the d-pad", Point::new(8, 8), &style);
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }
}

// With `no_main` above, this leaves out 20 KB of Rust's runtime that a game does not need.
pocketblit::start!(main);

fn main() -> ExitCode {
    let config = Config::new(env!("CARGO_PKG_NAME")).sizes(SMALLEST, LARGEST);
    game::run(config.with_sound().follow_refresh(), World::load)
}

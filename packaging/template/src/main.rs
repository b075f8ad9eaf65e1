//! A hero who walks with the d-pad, and a sound on A.
#![cfg_attr(not(test), no_main)]

use std::process::ExitCode;

use pocketblit::game::{self, Button, Config, Context, Game, Tick};
use pocketblit::sound::Sound;
use pocketblit::text::{Font, TextStyle};
use pocketblit::{Clx, DrawList, Ink, Palette, Point, Rgb, Size, Sprite};

// build.rs makes these from art/.
static HERO: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/hero.clx"));
static PALETTE: &[u8; 768] = include_bytes!(concat!(env!("OUT_DIR"), "/palette.pal"));
const COIN: Sound = pocketblit::include_sound!(concat!(env!("OUT_DIR"), "/coin.sound"));

const SCREEN: Size = Size::new(320, 240);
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
    fn load(_: &Context) -> game::Result<Self> {
        let mut colors = *Palette::from_bytes(PALETTE).colors();
        colors[usize::from(SKY)] = Rgb::new(56, 88, 152);
        colors[usize::from(WHITE)] = Rgb::new(255, 255, 255);
        let hero = Clx::new(HERO)?.sprite(0);
        Ok(Self { palette: Palette::new(colors), hero, at: Point::new(144, 104) })
    }
}

impl Game for World {
    fn update(&mut self, tick: &mut Tick<'_>) {
        let (step, hero) = (tick.direction(), self.hero.size());
        let right = SCREEN.width.saturating_sub(hero.width).into();
        let bottom = SCREEN.height.saturating_sub(hero.height).into();
        self.at.x = (self.at.x + SPEED * step.x).clamp(0, right);
        self.at.y = (self.at.y + SPEED * step.y).clamp(0, bottom);
        // Also on the first tick, which wakes the sound card.
        if tick.pressed(Button::A) || tick.number() == 0 {
            tick.sound().play(COIN);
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
    game::run(Config::new(env!("CARGO_PKG_NAME")).with_sound().size(SCREEN), World::load)
}

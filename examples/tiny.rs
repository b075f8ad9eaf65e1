//! A whole game without `std` or an allocator: a slime that catches sparks before they go out.
//!
//! The d-pad moves, A dashes, Start pauses, and Start with Select quits.
//! `pocketblit build --device rg99 --example tiny` builds it for a handheld, and
//! `cargo run --example tiny` plays it in a window.
#![cfg_attr(all(not(feature = "std"), panic = "abort"), no_std, no_main)]

#[path = "tiny/art.rs"]
pub(crate) mod art;

use pocketblit::device::{Button, Buttons, Error, Handheld, Options};
use pocketblit::text::{Font, TextBuf};
use pocketblit::{Clx, DrawList, Flip, Ink, Point, Rect};

const SPARK_TICKS: u32 = 600;
/// Where the top-left corner of a sprite may be.
const FIELD: Rect = Rect::new(0, 16, 320 - 16, 240 - 16 - 12);

pub(crate) struct Game {
    sprites: Clx<'static>,
    slime: Point,
    facing: Flip,
    /// Each with the tick on which it goes out.
    sparks: [(Point, u32); 6],
    tick: u32,
    score: i32,
    random: u32,
    held: Buttons,
    is_paused: bool,
}

impl Game {
    pub(crate) fn new(seed: u64) -> Self {
        let sprites =
            Clx::new(&art::CLX).unwrap_or_else(|_| Error::from("the art is broken").exit());
        Self {
            sprites,
            slime: Point::new(152, 120),
            facing: Flip::None,
            sparks: Default::default(),
            tick: 0,
            score: 0,
            random: seed as u32,
            held: Buttons::NONE,
            is_paused: false,
        }
    }

    pub(crate) fn update(&mut self, buttons: Buttons) {
        self.is_paused ^= buttons.contains(Button::Start) && !self.held.contains(Button::Start);
        self.held = buttons;
        if self.is_paused {
            return;
        }
        let (step, speed) = (buttons.direction(), if buttons.contains(Button::A) { 3 } else { 1 });
        self.slime.x = (self.slime.x + step.x * speed).clamp(0, FIELD.size.width.into());
        self.slime.y = (self.slime.y + step.y * speed).clamp(16, 16 + i32::from(FIELD.size.height));
        if step.x != 0 {
            self.facing = if step.x < 0 { Flip::Horizontal } else { Flip::None };
        }
        for (at, end) in &mut self.sparks {
            let is_caught = distance(*at, self.slime) < 12;
            self.score += i32::from(is_caught);
            if is_caught || *end == self.tick {
                let mut below = |limit: u16| {
                    self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    ((self.random >> 16) * u32::from(limit)) >> 16
                };
                let offset =
                    Point::new(below(FIELD.size.width) as _, below(FIELD.size.height) as _);
                (*at, *end) = (FIELD.at + offset, self.tick + SPARK_TICKS / 2 + below(300));
            }
        }
        self.tick += 1;
    }

    pub(crate) fn record(&self, list: &mut DrawList<'_>) {
        list.clear(art::GRASS);
        let nearest = self.sparks.iter().map(|spark| distance(spark.0, self.slime)).min();
        for &(at, end) in &self.sparks {
            let left = end.wrapping_sub(self.tick);
            let spark = self.sprites.sprite(art::SPARK + (left / 8 % 2) as u16);
            if Some(distance(at, self.slime)) == nearest {
                list.outline(spark, at, art::WHITE);
            }
            // One that is about to go out flickers.
            if left > 90 || left % 4 < 2 {
                list.draw(spark, at, Ink::PLAIN);
            }
        }
        let slime = self.sprites.sprite(art::SLIME + (self.tick / 15 % 2) as u16);
        list.outline(slime, self.slime, art::NIGHT);
        list.draw_flipped(slime, self.slime, Ink::PLAIN, self.facing);

        list.fill(Rect::new(0, 0, 320, 15), art::NIGHT);
        let label = if self.is_paused { "PAUSED  SPARKS " } else { "SPARKS " };
        // `list.text` would add 5 KB, to wrap, align and recolour.
        let (font, mut at) = (Font::new(self.sprites), Point::new(4, 2));
        for letter in TextBuf::<32>::new().text(label).number(self.score).chars() {
            let glyph = font.glyph(letter);
            list.draw(glyph, at, Ink::PLAIN);
            at.x += i32::from(glyph.size().width) + 2;
        }
    }
}

fn distance(a: Point, b: Point) -> i32 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

fn play() {
    let mut handheld =
        Handheld::open("Tiny", Options::default()).unwrap_or_else(|error| error.exit());
    let mut bands = handheld.bands().unwrap_or_else(|error| error.exit());
    let (mut game, palette) = (Game::new(handheld.seed()), art::palette());
    while let Some(buttons) = handheld.tick() {
        game.update(buttons);
        if handheld.frame_is_due() {
            let mut list = bands.list();
            game.record(&mut list);
            handheld.show(list, &palette).unwrap_or_else(|error| error.exit());
        }
    }
}

#[cfg(any(feature = "std", not(panic = "abort")))]
fn main() {
    play();
}

#[cfg(all(not(feature = "std"), panic = "abort"))]
pocketblit::bare_main!(play);

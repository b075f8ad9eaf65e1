//! The panel at the foot of the screen. It seldom changes, so it is kept as a picture.

use pocketblit::game::Result;
use pocketblit::text::{Align, TextBuf};
use pocketblit::{Bitmap, DrawList, Ink, Point, Rect};

use super::art::{Art, GREY, WHITE};
use super::catalog::interface::{
    self, HEALTH_AT, MANA_AT, ORB_SIDE, PANEL_SIZE, PORTRAIT_AT, PORTRAIT_SIZE,
};
use super::catalog::{DEPTHS, thing};
use super::hero::{FULL_MANA, NOVA_COST};
use super::hud::{MIDDLE, WINDOW, bar, share};
use super::portrait::Portrait;
use super::ramp;
use super::view::corner;
use super::world::World;

/// Ticks for each pose of the portrait, unless a figure changes first.
const PORTRAIT_TEMPO: u32 = 4;

type Line = TextBuf<24>;

/// Each label, and where it starts.
const LABELS: [(&str, Point); 4] = [
    ("Depth", Point::new(51, 8)),
    ("Level", Point::new(51, 19)),
    ("Potions", Point::new(206, 9)),
    ("Gold", Point::new(206, 22)),
];
const PORTRAIT: Rect = Rect { at: PORTRAIT_AT, size: PORTRAIT_SIZE };

pub struct Panel {
    backdrop: Bitmap,
    picture: Bitmap,
    portrait: Portrait,
    /// The figures, and the moment of the portrait's pose.
    wanted: Option<(Figures, u32)>,
    /// Those that `picture` has.
    drawn: Option<(Figures, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Figures {
    health: i32,
    full_health: i32,
    /// In rows of the orb.
    mana: u16,
    can_cast: bool,
    depth: u8,
    rank: i32,
    experience: i32,
    experience_needed: i32,
    potions: i32,
    gold: i32,
}

impl Panel {
    pub fn load(art: &Art) -> Result<Self> {
        Ok(Self {
            backdrop: backdrop(art),
            picture: Bitmap::new(PANEL_SIZE),
            portrait: Portrait::load()?,
            wanted: None,
            drawn: None,
        })
    }

    pub fn update(&mut self, world: &World) {
        let now = Some((Figures::of(world), world.clock / PORTRAIT_TEMPO));
        if std::mem::replace(&mut self.wanted, now) != now {
            self.portrait.follow(&world.hero.body, world.clock);
        }
    }

    pub fn record<'a>(&'a mut self, list: &mut DrawList<'a>, art: &Art) {
        let top = WINDOW.size.height;
        if self.drawn == self.wanted {
            list.keep_rows(top..top + PANEL_SIZE.height);
        } else {
            self.redraw(art);
        }
        list.copy(self.picture.view(), Point::new(0, top.into()));
    }

    #[inline(never)]
    fn redraw(&mut self, art: &Art) {
        let Some((figures, _)) = self.wanted else { return };
        let drawn = std::mem::replace(&mut self.drawn, self.wanted);
        let mut canvas = self.picture.canvas();
        let list = &mut DrawList::on(&mut canvas);
        if drawn.is_none_or(|(drawn, _)| drawn != figures) {
            list.copy(self.backdrop.view(), Point::ZERO);
            figures.record(list, art);
        }
        list.fill(PORTRAIT, ramp::RED.at(12));
        self.portrait.record(list, PORTRAIT, &art.lights);
    }
}

/// The art that never changes, as one picture.
fn backdrop(art: &Art) -> Bitmap {
    let mut picture = Bitmap::new(PANEL_SIZE);
    let mut canvas = picture.canvas();
    canvas.draw(art.interface.sprite(interface::PANEL), Point::ZERO, Ink::PLAIN);
    for (label, at) in LABELS {
        canvas.text(label, at, &art.text(GREY));
    }
    for (icon, on) in [(thing::POTION, Point::new(197, 20)), (thing::COINS, Point::new(197, 29))] {
        let sprite = art.things.sprite(icon.frame(0));
        canvas.draw(sprite, corner(sprite, on), Ink::PLAIN);
    }
    picture
}

impl Figures {
    fn of(world: &World) -> Self {
        let hero = &world.hero;
        Self {
            health: hero.body.health,
            full_health: hero.body.full_health,
            mana: share(hero.mana, FULL_MANA, ORB_SIDE),
            can_cast: hero.mana >= NOVA_COST,
            depth: world.level.depth,
            rank: hero.rank,
            experience: hero.experience,
            experience_needed: hero.experience_needed(),
            potions: hero.potions,
            gold: hero.gold,
        }
    }

    fn record<'a>(&self, list: &mut DrawList<'a>, art: &'a Art) {
        for (frame, at, rows, darkness) in [
            (interface::HEALTH, HEALTH_AT, share(self.health, self.full_health, ORB_SIDE), 0),
            (interface::MANA, MANA_AT, self.mana, if self.can_cast { 0 } else { 8 }),
        ] {
            let liquid = Rect::new(0, (ORB_SIDE - rows).into(), ORB_SIDE, rows);
            list.draw_part(
                art.interface.sprite(frame),
                liquid,
                at + liquid.at,
                art.lights.ink(darkness),
            );
        }
        let number = |value: i32| Line::new().number(value);
        list.text(
            &number(self.health),
            HEALTH_AT + Point::new(16, 11),
            &art.text(WHITE).align(Align::Center),
        );

        let depth = number(i32::from(self.depth) + 1).text("/").number(DEPTHS as i32);
        let values = [depth, number(self.rank), number(self.potions), number(self.gold)];
        let style = art.text(WHITE).align(Align::End);
        for (value, (_, at)) in values.iter().zip(&LABELS) {
            list.text(value, Point::new(if at.x < MIDDLE { 127 } else { 268 }, at.y), &style);
        }
        bar(list, Rect::new(51, 31, 77, 2), self.experience, self.experience_needed, ramp::GOLD);
    }
}

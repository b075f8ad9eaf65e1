//! The course of the game: the title, play, and the fades between levels.

use std::convert::Infallible;

use pocketblit::game::{Button, Context, Game, Result, Tick};
use pocketblit::loader::Loader;
use pocketblit::palette::{Modifier, PaletteMut};
use pocketblit::{DrawList, Palette, Point, Rgb};

use super::art::{self, Art};
use super::builder::{Plan, build};
use super::catalog::DEPTHS;
use super::dice::Dice;
use super::hero::Hero;
use super::hud::{self, MIDDLE, WINDOW};
use super::level::Level;
use super::panel::Panel;
use super::ramp;
use super::scenery::Scenery;
use super::screens;
use super::view::View;
use super::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Title,
    Playing,
    Paused,
    /// The hero has died, or won.
    Over,
    /// Fading out, and then waiting for the next level if it is not there yet.
    Leaving,
}

const FADE_SPEED: u8 = 8;
const CLOSEST_ZOOM: u8 = 5;

pub struct Dungeon {
    pub world: World,
    pub phase: Phase,

    zoom: u8,
    /// How far the picture has faded to black.
    darkness: u8,
    art: Art,
    scenery: Scenery,
    panel: Panel,
    colors: Palette,
    shown_colors: PaletteMut,
    /// What made `shown_colors` from `colors`.
    modifiers: Option<[Modifier; 5]>,
    loader: Loader<Plan, Level>,
    /// The level that comes next, and the level itself once it has loaded.
    next: (Plan, Option<Level>),
}

impl Dungeon {
    pub fn load(context: &Context) -> Result<Self> {
        let mut dice = Dice::new(context.seed());
        let first = Plan { depth: 0, seed: dice.roll() };
        let art = Art::load()?;
        Ok(Self {
            world: World::new(build(first), dice),
            phase: Phase::Title,

            zoom: 2,
            darkness: u8::MAX,
            panel: Panel::load(&art)?,
            scenery: Scenery::load(&art)?,
            art,
            colors: art::palette(0),
            shown_colors: PaletteMut::default(),
            modifiers: None,
            // Room for the level below, and for a new first one if the hero dies before that comes.
            loader: Loader::new(2, |plan| Ok::<_, Infallible>(build(plan)))?,
            next: (first, None),
        })
    }

    /// Starts building a level in the background, in place of any that was to come next.
    fn order(&mut self, depth: u8, tick: &mut Tick<'_>) {
        let plan = Plan { depth, seed: self.world.dice.roll() };
        let (_, unwanted) = std::mem::replace(&mut self.next, (plan, None));
        self.discard(unwanted);
        if let Err(error) = self.loader.request(plan) {
            tick.fail(error);
        }
    }

    fn receive(&mut self, tick: &mut Tick<'_>) {
        match tick.sync(|| self.loader.poll()) {
            Some((plan, Ok(level))) if plan == self.next.0 => self.next.1 = Some(level),
            Some((_, Ok(unwanted))) => self.discard(Some(unwanted)),
            Some((_, Err(error))) => tick.fail(error),
            None => {}
        }
    }

    fn discard(&mut self, level: Option<Level>) {
        // If the loader is too busy to free it, doing so here costs a little time and nothing else.
        drop(level.map(|level| self.loader.discard(level)));
    }

    fn start_playing(&mut self, tick: &mut Tick<'_>) {
        self.phase = Phase::Playing;
        let below = self.world.level.depth + 1;
        if usize::from(below) < DEPTHS {
            self.order(below, tick);
        }
    }

    fn play(&mut self, tick: &mut Tick<'_>) {
        self.world.update(tick);
        self.world.shows_map ^= tick.pressed(Button::Y) || tick.pressed(Button::Select);
        if self.world.shows_map {
            let zoom =
                self.zoom + u8::from(tick.pressed(Button::R)) - u8::from(tick.pressed(Button::L));
            self.zoom = zoom.clamp(1, CLOSEST_ZOOM);
        } else if tick.pressed(Button::R) {
            let world = &mut self.world;
            world.is_lit_by_pixel ^= true;
            world.say(if world.is_lit_by_pixel { "Light by pixel" } else { "Light by cell" });
        }
        if self.world.hero.has_crown || self.world.hero.body.is_corpse() {
            (self.phase, self.world.shows_map) = (Phase::Over, false);
            self.order(0, tick);
        } else if self.world.is_on_open_stairs() && self.world.hero.body.is_alive() {
            self.phase = Phase::Leaving;
        } else if tick.pressed(Button::Start) {
            self.phase = Phase::Paused;
        }
    }

    fn change_level(&mut self, tick: &mut Tick<'_>) {
        let Some(level) = self.next.1.take() else { return };
        if level.depth == 0 {
            self.world.hero = Hero::new();
        }
        (self.colors, self.modifiers) = (art::palette(level.depth), None);
        let left = self.world.enter(level);
        self.discard(Some(left));
        self.start_playing(tick);
    }

    fn mix_colors(&mut self) {
        let (world, hero) = (&self.world, &self.world.hero.body);
        let frost = world.effects.novas.iter().map(|nova| 2 * nova.life).sum();
        let gloom = if hero.is_alive() { 0 } else { 5 * hero.clock as u8 };
        let modifiers = [
            Modifier::Cycle {
                first: ramp::MAGIC.first,
                last: ramp::MAGIC.last(),
                steps: (world.clock / 6) as i32,
            },
            Modifier::Flash(Rgb::new(255, 0, 0), 4 * hero.flashing),
            Modifier::Flash(Rgb::new(60, 140, 255), frost),
            Modifier::Tint(Rgb::new(255, 110, 100), gloom),
            Modifier::Fade(Rgb::BLACK, self.darkness),
        ];
        if self.modifiers.replace(modifiers) != Some(modifiers) {
            self.shown_colors = PaletteMut::new(&self.colors);
            modifiers.into_iter().for_each(|modifier| self.shown_colors.apply(modifier));
        }
    }
}

impl Game for Dungeon {
    fn update(&mut self, tick: &mut Tick<'_>) {
        self.receive(tick);
        let start = tick.pressed(Button::Start);
        match self.phase {
            Phase::Title if start || tick.pressed(Button::A) => self.start_playing(tick),
            Phase::Playing => self.play(tick),
            Phase::Paused if start => self.phase = Phase::Playing,
            Phase::Paused => {}
            Phase::Over if start => self.phase = Phase::Leaving,
            Phase::Leaving if self.darkness == u8::MAX => self.change_level(tick),
            Phase::Title | Phase::Over | Phase::Leaving => self.world.animate(),
        }
        self.darkness = match self.phase {
            Phase::Leaving => self.darkness.saturating_add(FADE_SPEED),
            _ => self.darkness.saturating_sub(FADE_SPEED),
        };
        self.mix_colors();
        self.world.cues.play(tick);
        if self.phase != Phase::Title {
            self.panel.update(&self.world);
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        let (art, world) = (&self.art, &self.world);
        if self.phase == Phase::Title {
            View::new(art, world, Point::new(MIDDLE, 160)).record(list, &mut self.scenery);
            return screens::title(list, art, world.clock);
        }
        let mut clipped = list.clip(WINDOW);
        let window = &mut *clipped;
        View::new(art, world, Point::new(MIDDLE, 116)).record(window, &mut self.scenery);
        if self.world.shows_map {
            hud::automap(window, art, world, self.zoom);
        }
        match self.phase {
            Phase::Playing => hud::notices(window, art, world),
            Phase::Paused => screens::pause(window, art),
            Phase::Over => screens::ending(window, art, world),
            Phase::Title | Phase::Leaving => {}
        }
        drop(clipped);
        self.panel.record(list, art);
    }

    fn palette(&self) -> &Palette {
        &self.shown_colors
    }
}

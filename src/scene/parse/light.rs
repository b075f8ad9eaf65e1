//! The `remap`, `remap-under` and `darken` lines.

use alloc::vec::Vec;

use super::{MAX_TABLES, Parser};
use crate::palette::LightRamp;
use crate::scene::Assets;
use crate::scene::command::{Command, Drawing, NO_TABLE};
use crate::scene::line::Line;
use crate::{DrawList, Flip, Light, Point, Rect, SpriteId};

impl Parser<'_> {
    pub(super) fn remap(&mut self, line: &mut Line) -> Command {
        Command::other(Remap { area: line.rect(), trn: self.needed_trn(line) })
    }

    pub(super) fn remap_under(&mut self, line: &mut Line) -> Option<Command> {
        let (art, id, at) = self.placed_sprite(line)?;
        let flip = Flip::from_axes(line.flag("flip-x"), line.flag("flip-y"));
        Some(Command::other(RemapUnder { art, id, at, trn: self.needed_trn(line), flip }))
    }

    pub(super) fn darken(&mut self, line: &mut Line) -> Command {
        let (area, level) = (line.rect(), line.number("LEVEL"));
        let darkest = line.number_option("darkest").unwrap_or(4);
        let mut lights = Vec::new();
        while line.group("light", 4) {
            lights.push(Light::new(line.point(), line.number("RADIUS")).core(line.number("CORE")));
        }
        Command::other(Darken { area, ramp: self.ramp(darkest, line), level, lights })
    }

    fn needed_trn(&self, line: &mut Line) -> u16 {
        let trn = self.trns.take_option(line);
        if trn == NO_TABLE {
            line.refuse(format_args!("trn=NAME is missing"));
        }
        trn
    }

    /// The current palette's ramp that ends at level `darkest`.
    pub(super) fn ramp(&mut self, darkest: u8, line: &mut Line) -> u8 {
        let made = &mut self.scene.assets.lights;
        let fits = |&index: &usize| made[index].trns().len() == usize::from(darkest);
        let number = (self.first_lights..made.len()).find(fits).unwrap_or(made.len());
        if number == MAX_TABLES {
            line.refuse(format_args!("a scene may have at most {MAX_TABLES} light ramps"));
        } else if number == made.len() {
            made.push(LightRamp::new(&self.scene.assets.palettes[self.palette], darkest));
        }
        number as u8
    }
}

struct Remap {
    area: Rect,
    trn: u16,
}

impl Drawing for Remap {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        list.remap(self.area, assets.trns.get(usize::from(self.trn))?);
        Some(())
    }
}

struct RemapUnder {
    art: u16,
    id: SpriteId,
    at: Point,
    trn: u16,
    flip: Flip,
}

impl Drawing for RemapUnder {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let Self { art, id, at, trn, flip } = *self;
        list.remap_under(assets.sprite(art, id), at, assets.trns.get(usize::from(trn))?, flip);
        Some(())
    }
}

struct Darken {
    area: Rect,
    ramp: u8,
    level: u8,
    lights: Vec<Light>,
}

impl Drawing for Darken {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let ramp = assets.lights.get(usize::from(self.ramp))?;
        list.darken(self.area, ramp, self.level, &self.lights);
        Some(())
    }
}

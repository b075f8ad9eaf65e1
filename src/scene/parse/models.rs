//! The `figure` and `model` lines.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Parser;
use super::names::Names;
use crate::model::{Figure, Fixed, Portrait, Shading, Stage};
use crate::scene::Assets;
use crate::scene::command::{Command, Drawing};
use crate::scene::line::Line;
use crate::{DrawList, Rect, Size};

/// What the lines so far have said.
pub(super) struct Seen {
    figures: Names,
    /// A box that holds any `model` line's.
    stage: Size,
}

impl Default for Seen {
    fn default() -> Self {
        Self { figures: Names::given_by("figure"), stage: Size::default() }
    }
}

impl Parser<'_> {
    pub(super) fn figure(&mut self, line: &mut Line) -> Result<(), String> {
        self.models.figures.define(line);
        let figure =
            Figure::read(&line.word("FILE"), self.files).map_err(|error| format!("{error}"))?;
        self.set_palette(figure.palette.clone());
        self.scene.assets.models.get_mut().figures.push(figure);
        Ok(())
    }

    pub(super) fn model(&mut self, line: &mut Line) -> Option<Command> {
        let (figure, area, height) =
            (self.models.figures.take(line), line.rect(), line.number("HEIGHT"));
        let models = self.scene.assets.models.get_mut();
        let frame: u16 = line.number_option("frame").unwrap_or(0);
        let between: u8 = line.number_option("between").unwrap_or(0);
        let position = Fixed::ratio(i32::from(frame) * 256 + i32::from(between), 256);
        let frame = models.figures.get(usize::from(figure))?.model().frame(position);
        let mut degrees =
            |name| Fixed::ratio(line.number_option::<i32>(name).unwrap_or(0) % 360, 1);
        let mut portrait = Portrait::new(frame, height).yaw(degrees("yaw")).pitch(degrees("pitch"));
        portrait.outline = line.number_option("outline");
        if line.flag("flat") {
            portrait.shading = Shading::Flat;
        }
        if area.size.width.max(area.size.height) > Stage::LARGEST {
            line.refuse(format_args!("a model's box has sides of at most {}", Stage::LARGEST));
        }
        let Size { width, height } = self.models.stage;
        self.models.stage = Size::new(width.max(area.size.width), height.max(area.size.height));
        Some(Command::other(Shown { figure, area, portrait }))
    }

    /// Makes the one stage that all `model` lines share.
    pub(super) fn build_stage(&mut self) {
        let stage = (!self.models.stage.is_empty()).then(|| Stage::new(self.models.stage));
        self.scene.assets.models.get_mut().stage = stage;
    }
}

/// What drawing a model writes to: each figure's pose, and the depth buffer.
#[derive(Debug, Default)]
pub(in crate::scene) struct Models {
    figures: Vec<Figure>,
    stage: Option<Stage>,
}

struct Shown {
    figure: u16,
    area: Rect,
    portrait: Portrait,
}

impl Drawing for Shown {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let Models { figures, stage } = &mut *assets.models.try_borrow_mut().ok()?;
        let figure = figures.get_mut(usize::from(self.figure))?;
        list.draw_portrait(stage.as_mut()?, figure, self.area, self.portrait);
        Some(())
    }
}

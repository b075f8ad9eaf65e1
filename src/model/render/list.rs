//! Models on a draw list.
//!
//! A model is projected and painted once, as it is recorded, on the list's layer. Its commands
//! only copy that to the bands.

use super::{Look, Pass, Stage};
use crate::DrawList;
use crate::machine::model::Target;
use crate::model::{Pose, Transform};

impl DrawList<'_> {
    /// As [`Canvas::draw_model`](crate::Canvas::draw_model). The list borrows nothing, so the pose
    /// and the stage are free for the next model.
    pub fn draw_model(
        &mut self,
        stage: &mut Stage,
        pose: &mut Pose,
        placement: &Transform,
        look: Look<'_>,
    ) {
        Pass::solid(pose, placement, look).record(stage, self);
    }

    /// As [`Canvas::outline_model`](crate::Canvas::outline_model).
    pub fn outline_model(
        &mut self,
        stage: &mut Stage,
        pose: &mut Pose,
        placement: &Transform,
        look: Look<'_>,
        color: u8,
    ) {
        Pass::outline(pose, placement, look, color).record(stage, self);
    }
}

impl Pass<'_> {
    #[inline(never)]
    pub fn record(&mut self, stage: &mut Stage, list: &mut DrawList<'_>) {
        let visible = list.clip(stage.area).bounds();
        let Some(projection) = self.sight(stage, visible) else { return };
        let Some(coat) = list.coat(visible) else {
            return self.draw_seen(stage, &projection, &mut list.canvas().clip(visible));
        };
        let target = Target::Tagged(coat.cells, coat.tag);
        self.paint(stage, &projection, visible, (target, coat.pitch));
        stage.strips.painted(&stage.window(visible), |part| list.show(&coat, stage.rect(&part)));
    }
}

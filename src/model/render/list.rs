//! Models on a draw list.
//!
//! A model is projected and painted once, as it is recorded, on the list's layer. Its commands
//! only copy that to the bands.

use super::{Pass, Stage};
use crate::DrawList;
use crate::machine::model::Target;

impl DrawList<'_> {
    #[inline(never)]
    pub(in crate::model) fn draw_pass(&mut self, stage: &mut Stage, pass: &mut Pass<'_>) {
        let visible = self.clip(stage.area).bounds();
        let Some(projection) = pass.sight(stage, visible) else { return };
        let Some(tagged) = self.tagged_cells(visible) else {
            return pass.draw_seen(stage, &projection, &mut self.canvas().clip(visible));
        };
        let target = Target::Tagged(tagged.cells, tagged.tag);
        pass.paint(stage, &projection, visible, (target, tagged.pitch));
        stage
            .strips
            .painted(&stage.window(visible), |part| self.copy_tagged(&tagged, stage.rect(&part)));
    }
}

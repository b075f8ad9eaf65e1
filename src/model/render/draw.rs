//! Takes a model's triangles through culling and clipping to a brush or a silhouette.

use super::clip::clip;
use super::light::shade_face;
use super::outline::Silhouette;
use super::project::Projection;
use super::stage::{half, pitch};
use super::{Look, Projected, Shading, Stage};
use crate::draw::for_canvas_and_list;
use crate::machine::model::{
    Brush, Corner, Depths, Run, Scanner, Target, Triangle, Window, area, pick,
};
use crate::model::mesh::{Geometry, Points};
use crate::model::{Pose, Transform};
use crate::{Canvas, Point, Rect, Trn};

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws a model at `placement` in the world, wherever it is nearer than the models drawn
        /// since [`Stage::begin`]. A list borrows nothing, so the pose and the stage are free for the
        /// next model.
        pub fn draw_model(
            &mut self,
            stage: &mut Stage,
            pose: &mut Pose,
            placement: &Transform,
            look: Look<'_>,
        ) {
            self.draw_pass(stage, &mut Pass::solid(pose, placement, look));
        }

        /// Paints each pixel that the model does not cover, but that has one which it does cover
        /// above, below, left or right of it. As with a sprite, nothing hides the outline.
        pub fn outline_model(
            &mut self,
            stage: &mut Stage,
            pose: &mut Pose,
            placement: &Transform,
            look: Look<'_>,
            color: u8,
        ) {
            self.draw_pass(stage, &mut Pass::outline(pose, placement, look, color));
        }
    }
);

impl Canvas<'_> {
    #[inline(never)]
    pub(in crate::model) fn draw_pass(&mut self, stage: &mut Stage, pass: &mut Pass<'_>) {
        let mut canvas = self.clip(stage.area);
        if let Some(projection) = pass.sight(stage, canvas.bounds()) {
            pass.draw_seen(stage, &projection, &mut canvas);
        }
    }
}

/// One model to paint, to outline, or both. Only the first model of a picture can be both.
pub struct Pass<'a> {
    pub pose: &'a mut Pose,
    pub placement: &'a Transform,
    pub look: Look<'a>,
    pub is_solid: bool,
    pub outline: Option<u8>,
}

impl<'a> Pass<'a> {
    pub fn solid(pose: &'a mut Pose, placement: &'a Transform, look: Look<'a>) -> Self {
        Self { pose, placement, look, is_solid: true, outline: None }
    }

    pub fn outline(
        pose: &'a mut Pose,
        placement: &'a Transform,
        look: Look<'a>,
        color: u8,
    ) -> Self {
        Self { pose, placement, look, is_solid: false, outline: Some(color) }
    }

    /// `canvas` is clipped to the stage's area.
    #[inline(never)]
    pub(super) fn draw_seen(&mut self, stage: &mut Stage, seen: &Projection, canvas: &mut Canvas) {
        canvas.paint(|surface, at| {
            let (visible, pitch) = (Rect { at, size: surface.size() }, surface.pitch());
            // A canvas of even columns comes in parts, and what one has open does not hold for the next.
            stage.strips.close(&stage.window(visible));
            self.paint(stage, seen, visible, (Target::Pixels(surface.bytes_mut()), pitch));
        });
    }

    /// The model's projection, unless it is out of sight.
    #[inline(never)]
    pub(super) fn sight(&self, stage: &mut Stage, visible: Rect) -> Option<Projection> {
        stage.strips.close(&stage.window(stage.area));
        let (extent, Point { x, y }) = (self.pose.extent(), half(stage.area.size));
        let (camera, levels) = (&stage.camera, self.look.ramp.trns().len());
        let mut seen = Projection::new(camera, self.placement, &extent, self.pose.model().bits);
        // The outline of a model that is just out of sight may still show.
        if visible.size.is_empty() || seen.hides(&extent, [x + 3, y + 3]) {
            return None;
        }
        seen.lens.lamp = stage.light.lamp(&camera.view, self.placement, levels);
        Some(seen)
    }

    /// Paints on `target`, which starts at the corner of `visible`, and marks where in the strips.
    #[inline(never)]
    pub(super) fn paint(
        &mut self,
        stage: &mut Stage,
        projection: &Projection,
        visible: Rect,
        (mut target, target_pitch): (Target<'_>, usize),
    ) {
        let is_flat = self.is_solid && is_flat(&self.look, &self.pose.model().geometry);
        let (model, points, projected) = self.pose.project(projection, self.is_solid, is_flat);
        let meshes = Meshes { geometry: &model.geometry, points, projected, projection };
        let (window, Point { x, y }) = (stage.window(visible), stage.corner());
        let mut depths = Depths {
            cells: stage.depths.get_mut(stage.first_depth..).unwrap_or_default(),
            pitch: pitch(stage.size),
            corner: [x, y],
            strips: &mut stage.strips,
        };
        let mut depths_show_all = false;
        if self.is_solid {
            let (target, trns) = (target.reborrow(), Trn::tables(self.look.ramp.trns()));
            let (target, depths) = ((target, target_pitch), depths.reborrow());
            let Some(brush) = Brush::new(window, target, depths, &mut stage.spans, trns) else {
                return;
            };
            let mut output = Output::Pixels(brush);
            meshes.draw(&self.look, &mut output);
            depths_show_all = matches!(output, Output::Pixels(brush) if !brush.has_cut());
        }
        let Some(color) = self.outline else { return };
        let (bordered, silhouette) = (window.bordered(), &mut stage.silhouette);
        let mut touched = Window::EMPTY;
        if depths_show_all {
            depths.strips.painted(&window, |part| {
                silhouette.cover_depths(&bordered, &part, &depths);
                touched.add(&part);
            });
        } else {
            let scanner = Scanner::new(bordered, &mut stage.spans);
            meshes.draw(&self.look, &mut Output::Silhouette(scanner, silhouette, &mut touched));
        }
        silhouette.paint([&bordered, &touched], (&mut target, target_pitch), depths.strips, color);
    }
}

fn is_flat(look: &Look<'_>, geometry: &Geometry) -> bool {
    look.shading == Shading::Flat || !geometry.has_normals
}

enum Output<'a> {
    Pixels(Brush<'a>),
    /// The window holds all that has been set.
    Silhouette(Scanner<'a>, &'a mut Silhouette, &'a mut Window),
}

impl Output<'_> {
    /// Draws those of the triangles that are clockwise and inside every plane.
    #[inline(never)]
    fn fill(&mut self, corners: &[Corner], triangles: Run<'_>) {
        match self {
            Self::Pixels(brush) => brush.fill(corners, triangles),
            Self::Silhouette(scanner, silhouette, touched) => {
                for triangle in triangles.list() {
                    let Some(corners) = pick(corners, triangle) else { return };
                    let Some(visible) = scanner.scan(corners) else { continue };
                    let spans = scanner.spans.get(..(visible.bottom - visible.top) as usize);
                    let top = (visible.top - scanner.window.top) as usize;
                    silhouette.cover(top, spans.unwrap_or_default());
                    touched.add(&visible);
                }
            }
        }
    }
}

/// A model's meshes, ready to draw.
struct Meshes<'a> {
    geometry: &'a Geometry,
    /// Up to date if faces are lit, or a corner is outside a plane.
    points: &'a Points,
    projected: &'a Projected,
    projection: &'a Projection,
}

impl Meshes<'_> {
    #[inline(never)]
    fn draw<'a>(&self, look: &Look<'a>, output: &mut Output<'a>) {
        let is_flat = matches!(output, Output::Pixels(_)) && is_flat(look, self.geometry);
        let is_usual = !self.projection.mirrored && !is_flat;
        for (index, mesh) in self.geometry.meshes.iter().enumerate() {
            let triangles = self.geometry.triangles.run(mesh.triangles());
            let Some((triangles, paint)) = triangles.zip(look.paint(index)) else { continue };
            if let Output::Pixels(brush) = output {
                brush.set_paint(paint);
            }
            if is_usual {
                output.fill(&self.projected.corners, triangles);
            }
            if !is_usual || !self.projected.all_inside {
                for triangle in triangles.list() {
                    self.unusual(output, triangle, is_usual, is_flat);
                }
            }
        }
    }

    /// Draws a triangle that needs clipping, mirroring or a shade of its own.
    #[inline(never)]
    fn unusual(&self, output: &mut Output, triangle: &Triangle, only_clipped: bool, is_flat: bool) {
        let Some([a, b, c]) = pick(&self.projected.corners, triangle) else { return };
        let (projection, is_whole) = (self.projection, (a.x | b.x | c.x) >= 0);
        let is_hidden = match is_whole {
            true => only_clipped || (area([a, b, c]) < 0) != projection.mirrored,
            false => a.outside() & b.outside() & c.outside() != 0,
        };
        if is_hidden {
            return;
        }
        let point = |corner: usize| self.geometry.point_of(triangle[corner] as usize) as u32;
        let Some(positions) = pick(&self.points.positions, &[point(0), point(1), point(2)]) else {
            return;
        };
        let mut corners = [*a, *b, *c];
        if is_flat {
            let shade = shade_face(&projection.lens.lamp, positions);
            corners.iter_mut().for_each(|corner| corner.shade = shade);
        }
        let mut fill =
            |corners: &[Corner; 3]| output.fill(corners, Run::single(projection.mirrored));
        if is_whole { fill(&corners) } else { clip(projection, positions, &corners, &mut fill) }
    }
}

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::math::Matrix;
use super::mesh::{Extent, Points};
use super::render::{Projected, Projection};
use super::skinning::Skinned;
use super::{Bounds, Fixed, Frame, Model, Transform, Vertex, skeleton, skinning};

/// A model at one moment, and all the memory that posing and drawing it need.
///
/// That memory is sized once, by [`Pose::new`]. One pose can draw a crowd: set it and draw it for
/// each member in turn.
#[derive(Clone, Debug)]
pub struct Pose {
    model: Arc<Model>,
    frame: Frame,
    fade: Option<(Frame, i32)>,
    /// From each joint's space to the model's.
    joints: Vec<Matrix>,
    /// From the base pose to this one.
    motions: Vec<Matrix>,
    /// Empty for a model that cannot move.
    skinned: Points,
    skinned_is_stale: bool,
    /// Whether these vertices have been projected before.
    is_drawn: bool,
    projected: Projected,
}

impl Pose {
    /// The base pose of `model`, which may be shared through an [`Arc`].
    pub fn new(model: impl Into<Arc<Model>>) -> Self {
        Self::of(model.into())
    }

    fn of(model: Arc<Model>) -> Self {
        let geometry = &model.geometry;
        let moves = geometry.is_skinned() && model.frame_count() > 0;
        let mut joints = alloc::vec![Matrix::IDENTITY; model.joints.len()];
        let motions = joints.clone();
        skeleton::pose(&model, Frame::BASE, None, &mut joints, &mut []);
        Self {
            frame: Frame::BASE,
            fade: None,
            joints,
            motions,
            skinned: if moves { geometry.points.clone() } else { Points::default() },
            skinned_is_stale: false,
            is_drawn: false,
            projected: Projected::new(geometry),
            model,
        }
    }

    /// The model.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Moves the joints to `frame`. Vertices follow when they are needed.
    pub fn set(&mut self, frame: Frame) {
        self.update(frame, None);
    }

    /// Moves the joints `amount`, from 0 to 1, of the way from one frame to another, which may be
    /// in another animation.
    pub fn blend(&mut self, from: Frame, to: Frame, amount: Fixed) {
        match amount.to_scaled(30) {
            ..=0 => self.set(from),
            amount @ 1..0x4000_0000 => self.update(from, Some((to, amount))),
            _ => self.set(to),
        }
    }

    #[inline(never)]
    fn update(&mut self, frame: Frame, fade: Option<(Frame, i32)>) {
        if (frame, fade) == (self.frame, self.fade) || self.model.frame_count() == 0 {
            return;
        }
        (self.frame, self.fade, self.skinned_is_stale) = (frame, fade, self.moves());
        self.is_drawn = false;
        self.projected.forget();
        skeleton::pose(&self.model, frame, fade, &mut self.joints, &mut self.motions);
    }

    fn moves(&self) -> bool {
        !self.skinned.positions.is_empty()
    }

    /// Moves the vertices now. Drawing does this itself, unless the model is out of sight.
    pub fn skin(&mut self) {
        if core::mem::take(&mut self.skinned_is_stale) {
            skinning::skin(&self.model.geometry, &self.motions, Skinned::Kept(&mut self.skinned));
        }
    }

    /// The skinned vertices, in the file's order.
    pub fn vertices(&mut self) -> impl ExactSizeIterator<Item = Vertex> {
        self.skin();
        self.model.vertices_at(self.points())
    }

    /// Where joint number `joint` is and which way it points, with axes of length 1. Draw another
    /// model at `placement * tag` to attach it there.
    pub fn tag(&self, joint: usize) -> Option<Transform> {
        let mut tag = self.joints.get(joint)?.to_transform(self.model.bits);
        tag.axes.iter_mut().for_each(|axis| *axis = axis.normalized());
        Some(tag)
    }

    /// For each joint, the map from the base pose to this one: what a skinning shader blends.
    pub fn joint_matrices(&self) -> impl ExactSizeIterator<Item = Transform> {
        self.motions.iter().map(|motion| motion.to_transform(self.model.bits))
    }

    /// The box round the frames that this pose lies between.
    pub fn bounds(&self) -> Bounds {
        self.extent().to_bounds(self.model.bits)
    }

    pub(super) fn extent(&self) -> Extent {
        let other = self.fade.map_or(self.frame, |(frame, _)| frame);
        let mut extent = Extent::EMPTY;
        for frame in [self.frame.from, self.frame.to, other.from, other.to] {
            self.model.grow_to_frame(&mut extent, frame);
        }
        extent
    }

    fn points(&self) -> &Points {
        if self.moves() { &self.skinned } else { &self.model.geometry.points }
    }

    /// The model, its points, and its vertices on the screen. The points are those of this pose
    /// if `needs_points`, or if a vertex is outside a plane.
    #[inline(never)]
    pub(super) fn project(
        &mut self,
        projection: &Projection,
        is_solid: bool,
        needs_points: bool,
    ) -> (&Model, &Points, &Projected) {
        if !self.projected.reuse(&projection.lens, is_solid) {
            // Keeping the points pays only if they will be read again: by a crowd, or by clipping.
            if needs_points || self.is_drawn || !self.projected.all_inside {
                self.skin();
            }
            let geometry = &self.model.geometry;
            let points = if self.moves() { &self.skinned } else { &geometry.points };
            let mut take = self.projected.placer(projection, geometry);
            let take: skinning::Taker<'_> = &mut take;
            match self.skinned_is_stale {
                true => skinning::skin(geometry, &self.motions, Skinned::Passed(take)),
                false => take(points.from(0), 0..points.positions.len()),
            }
            self.is_drawn = true;
        }
        if needs_points || !self.projected.all_inside {
            self.skin();
        }
        (&self.model, self.points(), &self.projected)
    }
}

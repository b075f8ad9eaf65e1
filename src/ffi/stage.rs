//! Cameras, and drawing models.

use alloc::boxed::Box;
use core::ffi::c_int;

use super::arguments::{known_flags, modest_size, narrow, need, pb_rect};
use super::canvas::{on, pb_canvas};
use super::memory::{create, foresee};
use super::model::{pb_fixed, pb_model, pb_moment, shorten, widen};
use super::status::{Failure, Outcome, pb_status, run};
use crate::model::{Camera, Figure, Light, Look, Portrait, Shading, Stage, Transform, Vec3};

/// For a model: light each face as a whole, and not each vertex.
pub const PB_MODEL_FLAT: u32 = 1;
/// For a model: outline it, in the colour that is given.
pub const PB_MODEL_OUTLINE: u32 = 2;
/// For a camera: things are one size at any distance.
pub const PB_CAMERA_ORTHOGRAPHIC: u32 = 1;

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pb_vector {
    /// Forwards.
    pub x: pb_fixed,
    /// To a model's left.
    pub y: pb_fixed,
    /// Upwards.
    pub z: pb_fixed,
}

impl pb_vector {
    fn of(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: shorten(x), y: shorten(y), z: shorten(z) }
    }

    fn view(self) -> Vec3 {
        Vec3::new(widen(self.x), widen(self.y), widen(self.z))
    }
}

/// Places a model.
#[repr(C)]
pub struct pb_transform {
    /// What becomes of one unit along X, Y and Z.
    pub axes: [pb_vector; 3],
    /// What becomes of the origin.
    pub origin: pb_vector,
}

impl pb_transform {
    pub(super) fn of(Transform { axes, origin }: Transform) -> Self {
        Self { axes: axes.map(pb_vector::of), origin: pb_vector::of(origin) }
    }

    pub(super) fn view(&self) -> Transform {
        Transform { axes: self.axes.map(pb_vector::view), origin: self.origin.view() }
    }
}

/// Where models are seen from.
#[repr(C)]
pub struct pb_camera {
    /// What it looks at.
    pub target: pb_vector,
    /// Degrees round the target, from its front.
    pub yaw: pb_fixed,
    /// Degrees above the target.
    pub pitch: pb_fixed,
    /// From the target.
    pub distance: pb_fixed,
    /// The distance at which a unit is one pixel long. If it is orthographic, pixels to a unit.
    pub zoom: pb_fixed,
    /// The least distance that it sees. The greater, the more exact depth is.
    pub nearest: pb_fixed,
    /// The greatest distance that it sees.
    pub farthest: pb_fixed,
    /// 0 or `PB_CAMERA_ORTHOGRAPHIC`.
    pub flags: u32,
}

/// How `pb_draw_portrait` shows a model.
#[repr(C)]
pub struct pb_portrait {
    /// Its pose.
    pub moment: pb_moment,
    /// How many pixels tall its first frame is.
    pub height: c_int,
    /// Degrees that it is turned to its left, from facing the viewer.
    pub yaw: pb_fixed,
    /// Degrees that it is seen from above.
    pub pitch: pb_fixed,
    /// `PB_MODEL_FLAT`, `PB_MODEL_OUTLINE`.
    pub flags: u32,
    /// For `PB_MODEL_OUTLINE`.
    pub outline: u8,
}

/// A camera, a light and a depth buffer, shared by the models of one picture.
pub struct pb_stage(Stage);

fn style_of(flags: u32, outline: u8) -> Outcome<(Shading, Option<u8>)> {
    known_flags(flags, PB_MODEL_FLAT | PB_MODEL_OUTLINE)?;
    let shading = if flags & PB_MODEL_FLAT == 0 { Shading::Gouraud } else { Shading::Flat };
    Ok((shading, (flags & PB_MODEL_OUTLINE != 0).then_some(outline)))
}

/// Gives the transform that enlarges by `scale`, rolls, pitches nose up, yaws anticlockwise, and
/// then moves to `position`.
#[unsafe(no_mangle)]
pub extern "C" fn pb_transform_place(
    position: Option<&pb_vector>,
    yaw: pb_fixed,
    pitch: pb_fixed,
    roll: pb_fixed,
    scale: pb_fixed,
    out: Option<&mut pb_transform>,
) -> pb_status {
    run("pb_transform_place", || {
        let moved = Transform::translation(need!(position).view()) * Transform::yaw(widen(yaw));
        let turned = moved * Transform::pitch(widen(pitch)) * Transform::roll(widen(roll));
        *need!(out) = pb_transform::of(turned * Transform::scale(widen(scale)));
        Ok(())
    })
}

/// Makes a stage for pictures of up to this size. It takes two bytes a pixel.
#[unsafe(no_mangle)]
pub extern "C" fn pb_stage_new(
    width: c_int,
    height: c_int,
    out: Option<&mut *mut pb_stage>,
) -> pb_status {
    create("pb_stage_new", out, || {
        let size = modest_size(width, height)?;
        foresee(3 * size.area())?;
        Ok(pb_stage(Stage::new(size)))
    })
}

/// Frees a stage.
#[unsafe(no_mangle)]
pub extern "C" fn pb_stage_free(stage: Option<Box<pb_stage>>) {
    drop(stage);
}

/// Starts a picture in `area` of the canvas, forgetting the depths of the last one.
#[unsafe(no_mangle)]
pub extern "C" fn pb_stage_begin(
    stage: Option<&mut pb_stage>,
    camera: Option<&pb_camera>,
    area: Option<&pb_rect>,
) -> pb_status {
    run("pb_stage_begin", || {
        let &pb_camera { target, yaw, pitch, distance, zoom, nearest, farthest, flags } =
            need!(camera);
        if zoom <= 0 || nearest >= farthest {
            return Err(Failure::argument("camera", "has no zoom, or sees no distance"));
        }
        let place = Camera::orbit(target.view(), widen(yaw), widen(pitch), widen(distance));
        let (zoom, depths) = (widen(zoom), widen(nearest)..widen(farthest));
        let camera = match known_flags(flags, PB_CAMERA_ORTHOGRAPHIC)? {
            0 => Camera::perspective(place, zoom, depths),
            _ => Camera::orthographic(place, zoom, depths),
        };
        need!(stage).0.begin(&camera, need!(area).checked()?);
        Ok(())
    })
}

/// Lights later models from the direction `towards`. Faces that are turned from it get `ambient`,
/// from 0 to `PB_ONE`. A stage starts with a light above the camera's left shoulder.
#[unsafe(no_mangle)]
pub extern "C" fn pb_stage_set_light(
    stage: Option<&mut pb_stage>,
    towards: Option<&pb_vector>,
    ambient: pb_fixed,
) -> pb_status {
    run("pb_stage_set_light", || {
        need!(stage).0.set_light(Light::new(need!(towards).view(), widen(ambient)));
        Ok(())
    })
}

/// Draws a model in its present pose, in the picture that `pb_stage_begin` started. `flags` has
/// `PB_MODEL_FLAT` and `PB_MODEL_OUTLINE`. A list borrows neither the stage nor the model.
#[unsafe(no_mangle)]
pub extern "C" fn pb_draw_model(
    canvas: Option<&mut pb_canvas>,
    stage: Option<&mut pb_stage>,
    model: Option<&mut pb_model>,
    placement: Option<&pb_transform>,
    flags: u32,
    outline: u8,
) -> pb_status {
    run("pb_draw_model", || {
        let (stage, Figure { pose, materials, ramp, .. }) =
            (&mut need!(stage).0, &mut need!(model).0);
        let (placement, (shading, outline)) = (need!(placement).view(), style_of(flags, outline)?);
        let look = Look::new(materials, ramp).shading(shading);
        on!(canvas, |target| {
            if let Some(color) = outline {
                target.outline_model(stage, pose, &placement, look, color);
            }
            target.draw_model(stage, pose, &placement, look);
        });
        Ok(())
    })
}

/// Poses a model and draws it in the middle of `area`, as a picture of its own on `stage`.
#[unsafe(no_mangle)]
pub extern "C" fn pb_draw_portrait(
    canvas: Option<&mut pb_canvas>,
    stage: Option<&mut pb_stage>,
    model: Option<&mut pb_model>,
    area: Option<&pb_rect>,
    portrait: Option<&pb_portrait>,
) -> pb_status {
    run("pb_draw_portrait", || {
        let (stage, figure) = (&mut need!(stage).0, &mut need!(model).0);
        let (area, wanted) = (need!(area).checked()?, need!(portrait));
        let portrait =
            Portrait::new(wanted.moment.frame_of(figure)?, narrow(wanted.height, "height")?);
        let mut portrait = portrait.yaw(widen(wanted.yaw)).pitch(widen(wanted.pitch));
        (portrait.shading, portrait.outline) = style_of(wanted.flags, wanted.outline)?;
        on!(canvas, |target| target.draw_portrait(stage, figure, area, portrait));
        Ok(())
    })
}

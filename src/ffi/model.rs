//! Loading and posing models.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::{c_char, c_int, c_void};
use core::ptr;

use super::arguments::{borrow, known_flags, need, string};
use super::memory::{create, foresee};
use super::palette::pb_palette;
use super::sound::PB_LOOP;
use super::stage::pb_transform;
use super::status::{Failure, Outcome, PB_ERROR_FILE, pb_status, run};
use crate::model::{Figure, Fixed, Frame};

/// A number with 16 bits on each side of the point: a length, an angle in degrees, a frame.
pub type pb_fixed = i32;

/// 1 as a `pb_fixed`.
pub const PB_ONE: pb_fixed = 65536;

pub(super) fn widen(number: pb_fixed) -> Fixed {
    Fixed(i64::from(number) << 16)
}

pub(super) fn shorten(number: Fixed) -> pb_fixed {
    (number.0 >> 16).clamp(i32::MIN.into(), i32::MAX.into()) as pb_fixed
}

/// A skeletal model with its textures, and the pose that it is in. Z is up, and it faces +X.
pub struct pb_model(pub(super) Figure);

/// A moment in a model's animations.
#[repr(C)]
pub struct pb_moment {
    /// From `pb_model_find_animation`, or -1 to count over all the model's frames.
    pub animation: c_int,
    /// Frames since its start. Past its end it starts again if it loops, and otherwise holds.
    pub position: pb_fixed,
    /// `PB_LOOP` to loop whatever the file says.
    pub flags: u32,
}

impl pb_moment {
    pub(super) fn frame_of(&self, figure: &Figure) -> Outcome<Frame> {
        let (number, position) = (self.animation, widen(self.position));
        let loops = known_flags(self.flags, PB_LOOP)? != 0;
        match figure.model().animations().get(number as usize) {
            Some(animation) if loops => Ok(animation.looped(position)),
            Some(animation) => Ok(animation.frame(position)),
            None if number == -1 => Ok(figure.model().frame(position)),
            None => Err(Failure::lacking(&[("there is no animation ", number)])),
        }
    }
}

/// Gives the bytes of the file called `name`, or returns false. They are copied before the next call.
pub type pb_read_callback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        name: *const c_char,
        bytes: *mut *const c_void,
        length: *mut usize,
    ) -> bool,
>;

/// Loads `NAME.iqm` and the files that `pocketblit convert` wrote beside it, all through `read`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_model_load(
    name: *const c_char,
    read: pb_read_callback,
    context: *mut c_void,
    out: Option<&mut *mut pb_model>,
) -> pb_status {
    create("pb_model_load", out, || {
        // SAFETY: the name is terminated.
        let (name, read, mut shortage) = (unsafe { string(name, "name")? }, need!(read), None);
        let mut files = |name: &str| -> Result<Vec<u8>, String> {
            let (name, mut start, mut length) = ([name, "\0"].concat(), ptr::null(), 0);
            // SAFETY: the callback takes its own context, and gives bytes that are there.
            let bytes = unsafe {
                let was_read = read(context, name.as_ptr().cast(), &mut start, &mut length);
                borrow(start, length, "bytes")
                    .ok()
                    .filter(|_| was_read)
                    .ok_or("it cannot be read")?
            };
            // A model's tables, or the largest texture twice.
            shortage = foresee(length.saturating_mul(16).saturating_add(2 << 20)).err();
            if shortage.is_some() { Err(String::new()) } else { Ok(bytes.into()) }
        };
        let figure = Figure::read(name, &mut files).map(pb_model);
        figure.map_err(|error| shortage.unwrap_or_else(|| Failure::new(PB_ERROR_FILE, &error)))
    })
}

/// Frees a model.
#[unsafe(no_mangle)]
pub extern "C" fn pb_model_free(model: Option<Box<pb_model>>) {
    drop(model);
}

/// Gives the colours that the model's textures are in.
#[unsafe(no_mangle)]
pub extern "C" fn pb_model_palette(
    model: Option<&pb_model>,
    out: Option<&mut pb_palette>,
) -> pb_status {
    run("pb_model_palette", || {
        *need!(out) = pb_palette::of(&need!(model).0.palette);
        Ok(())
    })
}

/// Gives the number of the animation called `name`, in any letter case. Unless they are null,
/// `frames` gets its length and `rate` its frames a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_model_find_animation(
    model: Option<&pb_model>,
    name: *const c_char,
    out: Option<&mut c_int>,
    frames: Option<&mut c_int>,
    rate: Option<&mut pb_fixed>,
) -> pb_status {
    run("pb_model_find_animation", || {
        // SAFETY: the name is terminated.
        let (model, name) = (need!(model).0.model(), unsafe { string(name, "name")? });
        let lack = || Failure::not_found(format_args!("there is no animation '{name}'"));
        let (out, found) = (need!(out), model.animation(name).ok_or_else(lack)?);
        *out =
            model.animations().iter().take_while(|&other| !ptr::eq(other, found)).count() as c_int;
        *frames.unwrap_or(&mut 0) = found.frames().len() as c_int;
        *rate.unwrap_or(&mut 0) = shorten(found.rate());
        Ok(())
    })
}

/// Puts a model in the pose of `moment`. One model draws a crowd: pose and draw it for each member.
#[unsafe(no_mangle)]
pub extern "C" fn pb_model_pose(
    model: Option<&mut pb_model>,
    moment: Option<&pb_moment>,
) -> pb_status {
    run("pb_model_pose", || {
        let figure = &mut need!(model).0;
        figure.pose.set(need!(moment).frame_of(figure)?);
        Ok(())
    })
}

/// Poses a model `amount`, from 0 to `PB_ONE`, of the way from one moment to another.
#[unsafe(no_mangle)]
pub extern "C" fn pb_model_blend(
    model: Option<&mut pb_model>,
    from: Option<&pb_moment>,
    to: Option<&pb_moment>,
    amount: pb_fixed,
) -> pb_status {
    run("pb_model_blend", || {
        let figure = &mut need!(model).0;
        let (from, to) = (need!(from).frame_of(figure)?, need!(to).frame_of(figure)?);
        figure.pose.blend(from, to, widen(amount));
        Ok(())
    })
}

/// Turns the model's `placement` into that of its joint called `joint`, in its present pose. Draw
/// another model there to attach it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_model_tag(
    model: Option<&pb_model>,
    joint: *const c_char,
    placement: Option<&mut pb_transform>,
) -> pb_status {
    run("pb_model_tag", || {
        // SAFETY: the name is terminated.
        let (figure, name) = (&need!(model).0, unsafe { string(joint, "joint")? });
        let (placement, tag) = (need!(placement), figure.model().joint(name));
        let lack = || Failure::not_found(format_args!("there is no joint '{name}'"));
        let tag = tag.and_then(|joint| figure.pose.tag(joint)).ok_or_else(lack)?;
        *placement = pb_transform::of(placement.view() * tag);
        Ok(())
    })
}

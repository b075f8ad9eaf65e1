//! Recolouring what is already drawn.

use core::ffi::c_int;
use core::mem::ManuallyDrop;
use core::slice;

use super::arguments::{narrow, need, pb_rect, span};
use super::canvas::{on, pb_canvas};
use super::sprite::{flip_of, pb_sprite};
use super::status::{Failure, Outcome, pb_status, run};
use crate::palette::LightRamp;
use crate::{Canvas, Light, Point, Trn};

/// The most lights that `pb_draw_darkness` takes.
pub const PB_MAX_LIGHTS: usize = 32;

/// A round light.
#[repr(C)]
pub struct pb_light {
    /// The column of its centre.
    pub x: c_int,
    /// The row of its centre.
    pub y: c_int,
    /// Where it has faded to nothing: from 0 to 4,095.
    pub radius: c_int,
    /// How far full light reaches: from 0, the softest, to the radius, for a hard edge.
    pub core: c_int,
}

impl pb_light {
    fn checked(&self) -> Outcome<Light> {
        if !(0..=Light::MAX_RADIUS.into()).contains(&self.radius) {
            return Err(Failure::range("radius"));
        }
        Ok(Light::new(Point::new(self.x, self.y), self.radius as u16)
            .core(narrow(self.core, "core")?))
    }
}

/// # Safety
/// `trn` must be null, or whole and there for as long as the result is used.
unsafe fn trn_of(trn: *const u8) -> Outcome<&'static Trn> {
    // SAFETY: the caller's promise; a `Trn` is transparently its bytes.
    unsafe { trn.cast::<Trn>().as_ref() }.ok_or_else(|| Failure::null("trn"))
}

/// Puts each pixel of `area`, or of the whole clip rectangle if that is null, through the 256 bytes
/// of `trn`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_remap(
    canvas: Option<&mut pb_canvas>,
    area: Option<&pb_rect>,
    trn: *const u8,
) -> pb_status {
    run("pb_draw_remap", || {
        // SAFETY: the table is borrowed.
        let (area, trn) = (area.map(pb_rect::checked).transpose()?, unsafe { trn_of(trn)? });
        on!(canvas, |target| target.remap(area.unwrap_or(target.bounds()), trn));
        Ok(())
    })
}

/// Puts each pixel that `sprite` would cover through the 256 bytes of `trn`, for a shadow. The
/// `flags` are `PB_FLIP_X` and `PB_FLIP_Y`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_remap_under(
    canvas: Option<&mut pb_canvas>,
    sprite: Option<&pb_sprite>,
    x: c_int,
    y: c_int,
    trn: *const u8,
    flags: u32,
) -> pb_status {
    run("pb_draw_remap_under", || {
        // SAFETY: a sprite has been checked, and the table is borrowed.
        let (sprite, trn) = unsafe { (need!(sprite).view()?, trn_of(trn)?) };
        let flip = flip_of(flags)?;
        on!(canvas, |target| target.remap_under(sprite, Point::new(x, y), trn, flip));
        Ok(())
    })
}

/// Puts `area`, or the whole clip rectangle if that is null, in the darkness of `level`, except where
/// `count` `lights` reach. `tables` is at least `level` tables as `pb_palette_light_tables` makes
/// them. The lights are copied, and may be null if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_darkness(
    canvas: Option<&mut pb_canvas>,
    area: Option<&pb_rect>,
    tables: *const u8,
    level: c_int,
    lights: *const pb_light,
    count: usize,
) -> pb_status {
    run("pb_draw_darkness", || {
        let (area, level) =
            (area.map(pb_rect::checked).transpose()?, narrow::<u8>(level, "level")?);
        span(tables, 0, "tables")?;
        let mut copies = [Light::default(); PB_MAX_LIGHTS];
        let used = copies.get_mut(..count).ok_or_else(|| Failure::range("count"))?;
        for (number, copy) in used.iter_mut().enumerate() {
            span(lights, count, "lights")?;
            // SAFETY: there are `count` lights.
            *copy = unsafe { &*lights.add(number) }.checked()?;
        }
        // SAFETY: the tables are borrowed, and a `Trn` is transparently its bytes.
        let trns = unsafe { slice::from_raw_parts(tables.cast(), level.into()) };
        // It owns nothing, and a list drops no job.
        let ramp = ManuallyDrop::new(LightRamp::from_static(trns));
        let job = move |part: &mut Canvas<'_>| {
            part.darken(part.bounds(), &ramp, level, copies.get(..count).unwrap_or_default());
        };
        on!(canvas, |target| target.within(area.unwrap_or(target.bounds()), job));
        Ok(())
    })
}

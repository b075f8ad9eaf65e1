//! Drawing between a dungeon's walls.

use core::ffi::{c_int, c_void};
use core::{mem, ptr};

use super::arguments::{known_flags, need, pb_rect};
use super::canvas::{Target, pb_canvas, pb_surface};
use super::dungeon::pb_place;
use super::list::pb_list;
use super::sprite::{PB_SKIP_ZERO, flip_of, ink_of, pb_ink, pb_sprite};
use super::status::{Failure, Outcome, pb_status, run};
use crate::dungeon::Spot;
use crate::{Canvas, Flip, Ink, Outline, Point, Rect};

/// An occupied cell whose turn has come.
#[repr(C)]
pub struct pb_turn {
    /// Which cell it is.
    pub place: pb_place,
    /// The box round its diamond.
    pub bounds: pb_rect,
    /// The ink of its shade, for as long as the dungeon is in use.
    pub ink: pb_ink,
}

/// Draws what is in a cell on `spot`: in front of the cell's wall, and behind its arch and the cells
/// that follow.
pub type pb_occupant_callback =
    Option<unsafe extern "C" fn(context: *mut c_void, spot: *mut pb_spot, turn: *const pb_turn)>;

/// What a dungeon is being drawn on.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Pixels(pb_surface),
    /// Its commands have been taken out.
    List(*mut pb_list),
}

/// Where a `pb_occupant_callback` draws. Outside that callback it refuses every call.
pub struct pb_spot {
    /// There while the callback runs, but not while a call is using it.
    open: Option<(*mut Spot<'static, 'static>, Home)>,
    canvas: pb_canvas,
    /// Whether `canvas` has the commands.
    is_lent: bool,
}

/// These take a pointer, because callbacks come back to the spot. It must be null or valid.
impl pb_spot {
    pub(super) const CLOSED: Self = Self { open: None, canvas: pb_canvas::NONE, is_lent: false };

    /// Also, `this` is not null, and `spot` draws on the commands of `home`.
    pub(super) unsafe fn visit(
        this: *mut Self,
        spot: &mut Spot<'_, 'static>,
        home: Home,
        occupant: pb_occupant_callback,
        context: *mut c_void,
    ) {
        let (Some(occupant), Point { x: column, y: row }) = (occupant, spot.cell()) else { return };
        let trn = spot.ink().trn.map_or(ptr::null(), |trn| trn.as_bytes().as_ptr());
        let ink = pb_ink { trn, blend: ptr::null(), flags: 0 };
        let turn = pb_turn { place: pb_place { column, row }, bounds: spot.bounds().into(), ink };
        // SAFETY: the caller's promise. The pointer to `spot` is gone before this returns.
        unsafe {
            (*this).open = Some((ptr::from_mut(spot).cast(), home));
            occupant(context, this, &turn);
            if let Some((spot, home)) = (*this).open.take() {
                Self::end_loan(this, &mut *spot, home);
            }
        }
    }

    /// Runs `work`, which on a full list may call C code.
    #[inline(always)]
    unsafe fn with(this: *mut Self, work: impl FnOnce(&mut Spot<'_, 'static>, Home)) -> Outcome {
        // SAFETY: the caller's promise. While it is taken, no other call can reach the `Spot`.
        unsafe {
            let (spot, home) = Self::take(this)?;
            work(&mut *spot, home);
            (*this).open = Some((spot, home));
        }
        Ok(())
    }

    #[inline(never)]
    unsafe fn take(this: *mut Self) -> Outcome<(*mut Spot<'static, 'static>, Home)> {
        if this.is_null() {
            return Err(Failure::null("spot"));
        }
        // SAFETY: the caller's promise. A lent canvas is in use only in its own callbacks.
        unsafe {
            let is_idle = |home| match home {
                _ if !(*this).is_lent => true,
                Home::Pixels(_) => (*this).canvas.target().is_ok(),
                Home::List(list) => !pb_list::is_in_callback(list),
            };
            let Some((spot, home)) = (*this).open.filter(|&(_, home)| is_idle(home)) else {
                return Err(Failure::argument("spot", "is used outside its own callback"));
            };
            (*this).open = None;
            Self::end_loan(this, &mut *spot, home);
            Ok((spot, home))
        }
    }

    /// Also, the canvas is not in use.
    unsafe fn end_loan(this: *mut Self, spot: &mut Spot<'_, 'static>, home: Home) {
        // SAFETY: the caller's promise. The commands were lent from this spot.
        unsafe {
            if mem::take(&mut (*this).is_lent) {
                (*this).canvas = pb_canvas::NONE;
                if let Home::List(list) = home {
                    // The guard's end undoes whatever clip the commands come back with.
                    pb_list::end_loan(list, &mut spot.clip(Rect::default()));
                }
            }
        }
    }
}

/// As `pb_draw_sprite`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_spot_draw_sprite(
    spot: *mut pb_spot,
    sprite: Option<&pb_sprite>,
    x: c_int,
    y: c_int,
    ink: Option<&pb_ink>,
) -> pb_status {
    // SAFETY: a sprite has been checked, the tables are borrowed, and the spot is null or valid.
    run("pb_spot_draw_sprite", || unsafe {
        let (sprite, at) = (need!(sprite).view()?, Point::new(x, y));
        let flip = flip_of(ink.map_or(0, |ink| ink.flags))?;
        let ink = ink.map_or(Ink::PLAIN, |ink| ink_of(ink.trn, ink.blend));
        pb_spot::with(spot, |spot, _| match flip {
            Flip::None => spot.draw(sprite, at, ink),
            _ => spot.draw_flipped(sprite, at, ink, flip),
        })
    })
}

/// As `pb_draw_outline`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_spot_draw_outline(
    spot: *mut pb_spot,
    sprite: Option<&pb_sprite>,
    x: c_int,
    y: c_int,
    color: u8,
    flags: u32,
) -> pb_status {
    // SAFETY: a sprite has been checked, and the spot is null or valid.
    run("pb_spot_draw_outline", || unsafe {
        let sprite = need!(sprite).view()?;
        let outline = Outline { color, skip_zero: known_flags(flags, PB_SKIP_ZERO)? != 0 };
        pb_spot::with(spot, |spot, _| spot.outline(sprite, Point::new(x, y), outline))
    })
}

/// Gives a canvas that is clipped to `area`, for any other drawing. Keep `area` tight. It lasts until
/// the next call on `spot`, or the end of the callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_spot_canvas(
    spot: *mut pb_spot,
    area: Option<&pb_rect>,
    out: Option<&mut *mut pb_canvas>,
) -> pb_status {
    // SAFETY: the spot is null or valid. The canvas borrows the pixels or the commands until the loan
    // ends, which it does before the spot next uses them.
    run("pb_spot_canvas", || unsafe {
        let out = need!(out);
        *out = ptr::null_mut();
        let area = need!(area).checked()?;
        pb_spot::with(spot, |turn, home| {
            let mut commands = turn.clip(area);
            (*spot).canvas.set(match home {
                Home::Pixels(whole) => {
                    let part = mem::transmute::<Canvas<'_>, Canvas<'static>>(commands.canvas());
                    Target::Pixels(part, whole)
                }
                Home::List(list) => {
                    pb_list::lend(list, &commands);
                    Target::List(list)
                }
            });
            (*spot).is_lent = true;
            *out = &raw mut (*spot).canvas;
        })
    })
}

//! Sprites, inks and outlines.

use alloc::boxed::Box;
use core::ffi::{c_int, c_void};
use core::{ptr, slice};

use super::arguments::{borrow, known_flags, narrow, need, pb_rect, size, span};
use super::canvas::{LIST_TAG, on, pb_canvas, pb_surface};
use super::list::pb_list;
use super::memory::{create, foresee};
use super::status::{Failure, Outcome, pb_status, run};
use crate::machine::sprite::jobs::from_c::add_job_or;
use crate::sprite::for_c;
use crate::{Clx, ClxBuf, Flip, Ink, Outline, Point, Rect, Sprite, SpriteId, Trn};

/// Left and right change places, within the sprite's box.
pub const PB_FLIP_X: u32 = 1;
/// Top and bottom change places.
pub const PB_FLIP_Y: u32 = 2;
/// For an outline: index 0 counts as transparent, which leaves a sprite's shadow out.
pub const PB_SKIP_ZERO: u32 = 4;

/// A checked CLX file: one list of sprites, or a sheet of lists.
pub struct pb_sprites {
    /// Not a reference, because `pb_sprite_recolor` writes through pointers that come from it.
    file: *mut [u8],
    /// The number of lists, if the file is a sheet.
    sheet: Option<u16>,
    /// Whether `file` is a box's.
    is_owned: bool,
}

impl pb_sprites {
    /// `clx` must lie in the caller's memory that `start` points into.
    pub(super) fn borrowing(clx: Clx<'static>, start: *const c_void) -> Self {
        let bytes = clx.as_bytes();
        let first = start.cast_mut().cast::<u8>().with_addr(bytes.as_ptr().addr());
        let file = ptr::slice_from_raw_parts_mut(first, bytes.len());
        Self { file, sheet: clx.sheet(), is_owned: false }
    }

    /// # Safety
    /// `file` must pass the check, as a sheet of `sheet` lists, or as a list for `None`.
    unsafe fn owning(file: Box<[u8]>, sheet: Option<u16>) -> Self {
        Self { file: Box::into_raw(file), sheet, is_owned: true }
    }

    #[inline(always)]
    pub(super) fn clx(&self) -> Clx<'static> {
        // SAFETY: the file has been checked, and recolouring keeps it valid. The caller keeps it for
        // as long as anything borrows it.
        unsafe { Clx::from_checked(&*self.file, self.sheet) }
    }
}

impl Drop for pb_sprites {
    fn drop(&mut self) {
        if self.is_owned {
            // SAFETY: `owning` took the box apart.
            drop(unsafe { Box::from_raw(self.file) });
        }
    }
}

/// One frame of a checked CLX file, borrowed. Drawing trusts it.
///
/// `pb_sprites_get` fills it in. A port with CLX types of its own may do so itself, for a frame
/// that `pb_sprite_wrap` has passed, or whose file `pb_sprites_wrap` has.
#[repr(C)]
pub struct pb_sprite {
    /// The frame's header.
    pub bytes: *const c_void,
    /// The bytes of the header and the runs.
    pub length: usize,
}

impl pb_sprite {
    /// The pointer is made from `memory`, in which `sprite` lies, so that it can write if that can.
    #[inline(always)]
    fn of(sprite: Sprite<'_>, memory: *const c_void) -> Self {
        let bytes = sprite.as_bytes();
        Self { bytes: memory.with_addr(bytes.as_ptr().addr()), length: bytes.len() }
    }

    /// # Safety
    /// It must be null, or a frame that has been checked.
    #[inline(always)]
    pub(super) unsafe fn view(&self) -> Outcome<Sprite<'static>> {
        if self.bytes.is_null() || (self.length as isize) < 6 {
            return Err(Failure::argument("sprite", "holds no frame"));
        }
        // SAFETY: the caller's promise.
        Ok(unsafe {
            Sprite::of_checked_frame(slice::from_raw_parts(self.bytes.cast(), self.length))
        })
    }
}

/// How to draw a sprite's solid pixels. All zeros copies them, as a null pointer to an ink does.
#[repr(C)]
pub struct pb_ink {
    /// Null, or 256 bytes that map each index to another: team colours, a light level.
    pub trn: *const u8,
    /// Null, or 65,536 bytes as `pb_palette_blend_table` makes them. It applies after `trn`.
    pub blend: *const u8,
    /// `PB_FLIP_X`, `PB_FLIP_Y`.
    pub flags: u32,
}

/// # Safety
/// Each table must be null, or whole and there for as long as the result is used.
#[inline(always)]
pub(super) unsafe fn ink_of(trn: *const u8, blend: *const u8) -> Ink<'static> {
    // SAFETY: the caller's promise; a `Trn` is transparently its bytes.
    unsafe { Ink { trn: trn.cast::<Trn>().as_ref(), blend: blend.cast::<[u8; _]>().as_ref() } }
}

#[inline(always)]
pub(super) fn flip_of(flags: u32) -> Outcome<Flip> {
    Ok(match known_flags(flags, PB_FLIP_X | PB_FLIP_Y)? {
        0 => Flip::None,
        PB_FLIP_X => Flip::Horizontal,
        PB_FLIP_Y => Flip::Vertical,
        _ => Flip::Both,
    })
}

/// Checks a CLX file and borrows it, to draw in place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprites_wrap(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut *mut pb_sprites>,
) -> pb_status {
    create("pb_sprites_wrap", out, || {
        // SAFETY: the bytes are borrowed.
        let clx = Clx::new(unsafe { borrow(bytes, length, "bytes")? });
        clx.map(|clx| pb_sprites::borrowing(clx, bytes)).map_err(Failure::file)
    })
}

/// Checks a CLX file and copies it into the form that draws fastest, which is still CLX, and less
/// than one and a half times as large, or at most twice if its frames are small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprites_load(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut *mut pb_sprites>,
) -> pb_status {
    create("pb_sprites_load", out, || {
        // SAFETY: the bytes are there during this call.
        let bytes = unsafe { borrow(bytes, length, "bytes")? };
        foresee(length.saturating_mul(2))?;
        let fast = ClxBuf::new(bytes).map_err(Failure::file)?;
        let sheet = fast.view().sheet();
        // SAFETY: it has been checked.
        Ok(unsafe { pb_sprites::owning(fast.into_bytes(), sheet) })
    })
}

/// Makes sprites of a picture that is cut into equal frames, left to right and then down. The index
/// `transparent` is left out, unless it is -1. The pixels are copied. Large frames draw faster on a
/// list once `pb_sprites_load` has indexed the `pb_sprites_bytes` of these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprites_from_surface(
    surface: Option<&pb_surface>,
    frame_width: c_int,
    frame_height: c_int,
    transparent: c_int,
    out: Option<&mut *mut pb_sprites>,
) -> pb_status {
    create("pb_sprites_from_surface", out, || {
        // SAFETY: the pixels are there during this call.
        let (picture, size) = (unsafe { need!(surface).view()? }, size(frame_width, frame_height)?);
        let key = (transparent != -1).then(|| narrow(transparent, "transparent")).transpose()?;
        let fit = |all: u16, one: u16| match all.checked_rem(one) {
            Some(0) if all > 0 => Ok(usize::from(all / one)),
            _ => Err(Failure::argument("surface", "does not divide into frames of that size")),
        };
        let columns = fit(picture.size().width, size.width)?;
        let count = columns * fit(picture.size().height, size.height)?;
        if count > u16::MAX.into() || picture.size().area() > 1 << 26 {
            return Err(Failure::argument("surface", "has over 65,535 frames or 2^26 pixels"));
        }
        foresee(6 * picture.size().area() + 32 * count)?;
        let file = for_c::grid(picture, size, count, key);
        debug_assert!(Clx::new(&file).is_ok());
        // SAFETY: the encoder writes a valid list.
        Ok(unsafe { pb_sprites::owning(file, None) })
    })
}

/// Frees sprites.
#[unsafe(no_mangle)]
pub extern "C" fn pb_sprites_free(sprites: Option<Box<pb_sprites>>) {
    drop(sprites);
}

/// Gives the file's bytes, so that a port can keep the fast form in its own types.
#[unsafe(no_mangle)]
pub extern "C" fn pb_sprites_bytes(
    sprites: Option<&pb_sprites>,
    bytes: Option<&mut *const c_void>,
    length: Option<&mut usize>,
) -> pb_status {
    run("pb_sprites_bytes", || {
        let (file, bytes, length) = (need!(sprites).file, need!(bytes), need!(length));
        (*bytes, *length) = (file.cast_const().cast(), file.len());
        Ok(())
    })
}

/// The number of lists: 1 unless the file is a sheet, and 0 for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_sprites_list_count(sprites: Option<&pb_sprites>) -> c_int {
    sprites.map_or(0, |sprites| sprites.clx().lists().len() as c_int)
}

/// The number of frames in a list, or 0 if there is no such list.
#[unsafe(no_mangle)]
pub extern "C" fn pb_sprites_frame_count(sprites: Option<&pb_sprites>, list: c_int) -> c_int {
    sprites
        .and_then(|sprites| sprites.clx().list(list.try_into().ok()?))
        .map_or(0, |it| it.len().into())
}

/// Finds a frame of a list. A file that is not a sheet has only list 0.
#[unsafe(no_mangle)]
pub extern "C" fn pb_sprites_get(
    sprites: Option<&pb_sprites>,
    list: c_int,
    frame: c_int,
    out: Option<&mut pb_sprite>,
) -> pb_status {
    #[cold]
    #[inline(never)]
    fn lack(list: c_int, frame: c_int, out: &mut pb_sprite) -> Failure {
        *out = pb_sprite { bytes: core::ptr::null(), length: 0 };
        Failure::lacking(&[("there is no frame ", frame), (" in list ", list)])
    }
    run("pb_sprites_get", || {
        let (sprites, out) = (need!(sprites), need!(out));
        match sprites.clx().get(SpriteId::new(list as u16, frame as u16)) {
            Some(sprite) if (list | frame) >> 16 == 0 => {
                *out = pb_sprite::of(sprite, sprites.file.cast())
            }
            _ => return Err(lack(list, frame, out)),
        }
        Ok(())
    })
}

/// Checks one CLX frame, from its header to the end of its runs, and borrows it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprite_wrap(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut pb_sprite>,
) -> pb_status {
    run("pb_sprite_wrap", || {
        let out = need!(out);
        *out = pb_sprite { bytes: core::ptr::null(), length: 0 };
        // SAFETY: the bytes are borrowed.
        let sprite = Sprite::of_frame(unsafe { borrow(bytes, length, "bytes")? });
        *out = pb_sprite::of(sprite.map_err(Failure::file)?, bytes);
        Ok(())
    })
}

/// Gives the size of a sprite's box, transparent margins included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprite_size(
    sprite: Option<&pb_sprite>,
    width: Option<&mut c_int>,
    height: Option<&mut c_int>,
) -> pb_status {
    run("pb_sprite_size", || {
        // SAFETY: a sprite has been checked.
        let size = unsafe { need!(sprite).view()? }.size();
        let (width, height) = (need!(width), need!(height));
        (*width, *height) = (size.width.into(), size.height.into());
        Ok(())
    })
}

/// Gives the index at `x`, `y` from the sprite's top-left corner, or -1 where it has no solid pixel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprite_pixel(
    sprite: Option<&pb_sprite>,
    x: c_int,
    y: c_int,
    out: Option<&mut c_int>,
) -> pb_status {
    run("pb_sprite_pixel", || {
        // SAFETY: a sprite has been checked.
        let sprite = unsafe { need!(sprite).view()? };
        *need!(out) = sprite.get(Point::new(x, y)).map_or(-1, c_int::from);
        Ok(())
    })
}

/// Maps each solid pixel of a sprite through the 256 bytes of `trn`, for good. It writes to the
/// frame's own bytes, so these must be writable, and nothing may be drawing them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprite_recolor(
    sprite: Option<&pb_sprite>,
    trn: *const u8,
) -> pb_status {
    run("pb_sprite_recolor", || {
        let sprite = need!(sprite);
        span(trn, 256, "trn")?;
        // SAFETY: a sprite has been checked, its bytes are writable, and the table is whole.
        unsafe {
            let header = sprite.length - sprite.view()?.runs().len();
            let start = sprite.bytes.cast::<u8>().cast_mut().add(header);
            let runs = slice::from_raw_parts_mut(start, sprite.length - header);
            for_c::recolor(runs, &*trn.cast());
        }
        Ok(())
    })
}

/// Gives the smallest rectangle that holds every solid pixel. It is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_sprite_solid_bounds(
    sprite: Option<&pb_sprite>,
    out: Option<&mut pb_rect>,
) -> pb_status {
    run("pb_sprite_solid_bounds", || {
        // SAFETY: a sprite has been checked.
        *need!(out) = unsafe { need!(sprite).view()? }.solid_bounds().unwrap_or_default().into();
        Ok(())
    })
}

/// Draws `sprite` with its top-left corner at `x`, `y`. `ink` may be null.
#[unsafe(no_mangle)]
#[cfg_attr(all(target_arch = "mips", not(c_library = "pic")), unsafe(naked))]
pub unsafe extern "C" fn pb_draw_sprite(
    canvas: Option<&mut pb_canvas>,
    sprite: Option<&pb_sprite>,
    x: c_int,
    y: c_int,
    ink: Option<&pb_ink>,
) -> pb_status {
    add_job_or!(
        draw_any_sprite(canvas, sprite, x, y, ink),
        LIST_TAG,
        pb_list::BUSY_OFFSET,
        pb_list::STORE_OFFSET
    )
}

/// # Safety
/// The sprite must have been checked, and the tables be whole and borrowed.
unsafe extern "C" fn draw_any_sprite(
    canvas: Option<&mut pb_canvas>,
    sprite: Option<&pb_sprite>,
    x: c_int,
    y: c_int,
    ink: Option<&pb_ink>,
) -> pb_status {
    run("pb_draw_sprite", || {
        // SAFETY: a sprite has been checked.
        let (sprite, at) = (unsafe { need!(sprite).view()? }, Point::new(x, y));
        // SAFETY: the tables are borrowed.
        let tables = |ink: &pb_ink| (unsafe { ink_of(ink.trn, ink.blend) }, ink.flags);
        match ink.map_or((Ink::PLAIN, 0), tables) {
            (ink, 0) => on!(canvas, |target| target.draw(sprite, at, ink)),
            (ink, flags) => {
                let flip = flip_of(flags)?;
                on!(canvas, |target| target.draw_flipped(sprite, at, ink, flip));
            }
        }
        Ok(())
    })
}

/// Draws the rectangle `part` of `sprite`, with that rectangle's top-left corner at `x`, `y`. A flip
/// mirrors the part within its own box. `ink` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_sprite_part(
    canvas: Option<&mut pb_canvas>,
    sprite: Option<&pb_sprite>,
    part: Option<&pb_rect>,
    x: c_int,
    y: c_int,
    ink: Option<&pb_ink>,
) -> pb_status {
    run("pb_draw_sprite_part", || {
        // SAFETY: a sprite has been checked.
        let (sprite, part) = (unsafe { need!(sprite).view()? }, need!(part).checked()?);
        // SAFETY: the tables are borrowed.
        let tables = |ink: &pb_ink| (unsafe { ink_of(ink.trn, ink.blend) }, ink.flags);
        let (ink, flags) = ink.map_or((Ink::PLAIN, 0), tables);
        let (flip, whole) = (flip_of(flags)?, sprite.size());
        // What comes before the part, once the whole sprite is mirrored.
        let before = |start: i32, length: u16, side: u16, is_mirrored| match is_mirrored {
            true => (i32::from(side) - i32::from(length)).saturating_sub(start),
            false => start,
        };
        let left = before(part.at.x, part.size.width, whole.width, flip.is_horizontal());
        let top = before(part.at.y, part.size.height, whole.height, flip.is_vertical());
        let area = Rect { at: Point::new(x, y), ..part };
        let at = area.at - Point::new(left, top);
        on!(canvas, |target| target.clip(area).draw_flipped(sprite, at, ink, flip));
        Ok(())
    })
}

/// Paints each pixel that is not solid but has a solid one above, below, left or right of it, for
/// `sprite` with its top-left corner at `x`, `y`. `flags` is 0 or `PB_SKIP_ZERO`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_outline(
    canvas: Option<&mut pb_canvas>,
    sprite: Option<&pb_sprite>,
    x: c_int,
    y: c_int,
    color: u8,
    flags: u32,
) -> pb_status {
    run("pb_draw_outline", || {
        // SAFETY: a sprite has been checked.
        let sprite = unsafe { need!(sprite).view()? };
        let outline = Outline { color, skip_zero: known_flags(flags, PB_SKIP_ZERO)? != 0 };
        on!(canvas, |target| target.outline(sprite, Point::new(x, y), outline));
        Ok(())
    })
}

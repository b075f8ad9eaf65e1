//! Fonts and text.

use alloc::boxed::Box;
use core::ffi::{c_char, c_int, c_void};
use core::ptr::null;

use super::arguments::{borrow, known_flags, narrow, need, pb_rect, string};
use super::canvas::{Target, each, on, pb_canvas};
use super::memory::create;
use super::sprite::{ink_of, pb_sprites};
use super::status::{Failure, Outcome, pb_status, run};
use crate::palette::blend::Blends;
use crate::text::draw::GlyphTarget;
use crate::text::wrap::Unwrapped;
use crate::text::{Align, Font, TextStyle};
use crate::{Ink, Point, Rect, Sprite};

/// Paints the glyphs in the style's `color`, and not in their own.
pub const PB_TEXT_COLOR: u32 = 1;
/// Adds a shadow in the style's `shadow`, one pixel down and to the right.
pub const PB_TEXT_SHADOW: u32 = 2;
/// Centres each line.
pub const PB_TEXT_CENTER: u32 = 4;
/// Puts each line at the right.
pub const PB_TEXT_RIGHT: u32 = 8;
/// Centres the lines, as a block, from top to bottom.
pub const PB_TEXT_MIDDLE: u32 = 16;
/// Puts the lines at the bottom.
pub const PB_TEXT_BOTTOM: u32 = 32;

/// Glyphs, borrowed. Wherever a font is asked for, null is the built-in one: ASCII and Latin-1, in
/// lines of 11 pixels, in index 255.
pub struct pb_font(Font<'static>);

fn font_of(font: Option<&pb_font>) -> Font<'static> {
    font.map_or(Font::builtin(), |font| font.0)
}

/// How to draw text. All zeros is the built-in font from the top left, as a null style is.
#[repr(C)]
pub struct pb_text_style {
    /// May be null.
    pub font: *const pb_font,
    /// As in `pb_ink`.
    pub trn: *const u8,
    /// As in `pb_ink`.
    pub blend: *const u8,
    /// Any of the `PB_TEXT_` flags.
    pub flags: u32,
    /// For `PB_TEXT_COLOR`.
    pub color: u8,
    /// For `PB_TEXT_SHADOW`.
    pub shadow: u8,
}

/// # Safety
/// The style's pointers must be null or valid.
unsafe fn style_of(style: Option<&pb_text_style>) -> Outcome<TextStyle<'static>> {
    const ZEROS: &pb_text_style =
        &pb_text_style { font: null(), trn: null(), blend: null(), flags: 0, color: 0, shadow: 0 };
    let &pb_text_style { font, trn, blend, flags, color, shadow } = style.unwrap_or(ZEROS);
    known_flags(flags, 2 * PB_TEXT_BOTTOM - 1)?;
    let has = |flag| flags & flag != 0;
    let align = |center, end| match (has(center), has(end)) {
        (false, false) => Ok(Align::Start),
        (true, false) => Ok(Align::Center),
        (false, true) => Ok(Align::End),
        (true, true) => Err(Failure::argument("flags", "has two alignments for one axis")),
    };
    // SAFETY: the caller's promise.
    let style = unsafe { TextStyle::new(font_of(font.as_ref())).ink(ink_of(trn, blend)) };
    let style = if has(PB_TEXT_COLOR) { style.color(color) } else { style };
    let style = if has(PB_TEXT_SHADOW) { style.shadow(shadow) } else { style };
    let style = style.align(align(PB_TEXT_CENTER, PB_TEXT_RIGHT)?);
    Ok(style.align_vertically(align(PB_TEXT_MIDDLE, PB_TEXT_BOTTOM)?))
}

/// With this, a program links the layout once for both kinds of canvas.
impl GlyphTarget<'static> for Target {
    fn bounds(&self) -> Rect {
        match *self {
            Self::Pixels(ref part, _) => part.bounds(),
            // SAFETY: the list outlives its canvas.
            Self::List(list) => unsafe { super::list::pb_list::commands(list) }.bounds(),
        }
    }

    fn draw(&mut self, glyph: Sprite<'static>, at: Point, ink: Ink<'static>) {
        each!(self, |target| target.draw(glyph, at, ink))
    }

    fn stencil(&mut self, glyph: Sprite<'static>, at: Point, color: u8) {
        each!(self, |target| target.stencil(glyph, at, color))
    }

    fn blend_stencil(
        &mut self,
        glyph: Sprite<'static>,
        at: Point,
        color: u8,
        table: &'static Blends,
    ) {
        each!(self, |target| target.blend_stencil(glyph, at, color, table))
    }
}

/// Checks a `.font` file that `pocketblit convert` wrote, and borrows it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_font_wrap(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut *mut pb_font>,
) -> pb_status {
    create("pb_font_wrap", out, || {
        // SAFETY: the bytes are borrowed.
        Font::parse(unsafe { borrow(bytes, length, "bytes")? }).map(pb_font).map_err(Failure::file)
    })
}

/// Makes a font that borrows `sprites`, whose frame N of list L is the code point `256 * L + N`.
/// Glyphs are `spacing` pixels apart, from -128 to 127. A `line_height` of 0 is that of `?`.
#[unsafe(no_mangle)]
pub extern "C" fn pb_font_from_sprites(
    sprites: Option<&pb_sprites>,
    spacing: c_int,
    line_height: c_int,
    out: Option<&mut *mut pb_font>,
) -> pb_status {
    create("pb_font_from_sprites", out, || {
        let font = Font::new(need!(sprites).clx()).with_spacing(narrow(spacing, "spacing")?);
        Ok(pb_font(match narrow(line_height, "line_height")? {
            0 => font,
            pixels => font.with_line_height(pixels),
        }))
    })
}

/// Frees a font.
#[unsafe(no_mangle)]
pub extern "C" fn pb_font_free(font: Option<Box<pb_font>>) {
    drop(font);
}

/// Gives the size of `text` when it is wrapped to `wrap_width`, or broken only at `\n` for 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_font_measure(
    font: Option<&pb_font>,
    text: *const c_char,
    wrap_width: c_int,
    width: Option<&mut c_int>,
    height: Option<&mut c_int>,
) -> pb_status {
    run("pb_font_measure", || {
        // SAFETY: the text is terminated.
        let (text, width, height) = (unsafe { string(text, "text")? }, need!(width), need!(height));
        let size = match narrow(wrap_width, "wrap_width")? {
            0 => font_of(font).measure(text),
            limit => font_of(font).measure_wrapped(text, limit),
        };
        (*width, *height) = (size.width.into(), size.height.into());
        Ok(())
    })
}

/// Draws `text`, breaking lines only at `\n`. `x`, `y` is its top-left corner, or its middle or far
/// edge on an axis that `style` aligns so. `style` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_text(
    canvas: Option<&mut pb_canvas>,
    text: *const c_char,
    x: c_int,
    y: c_int,
    style: Option<&pb_text_style>,
) -> pb_status {
    run("pb_draw_text", || {
        // SAFETY: the text is terminated, and what the style names is borrowed.
        let (text, style) = unsafe { (string(text, "text")?, style_of(style)?) };
        style.write(need!(canvas).target()?, text, Rect::new(x, y, 0, 0), Unwrapped);
        Ok(())
    })
}

/// Draws `text` wrapped to, aligned in and clipped to `area`. `style` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_text_box(
    canvas: Option<&mut pb_canvas>,
    text: *const c_char,
    area: Option<&pb_rect>,
    style: Option<&pb_text_style>,
) -> pb_status {
    run("pb_draw_text_box", || {
        // SAFETY: the text is terminated, and what the style names is borrowed.
        let (text, style) = unsafe { (string(text, "text")?, style_of(style)?) };
        let area = need!(area).checked()?;
        on!(canvas, |target| target.text_box(text, area, &style));
        Ok(())
    })
}

//! Sprites of which a draw list has worked out, once, what each band would otherwise work out again.

use super::{Screen, hinted};
use crate::draw::Flip;
use crate::draw::visible::Cut;
use crate::machine::rows::Index;
use crate::machine::sprite::{self as loops, Colors, Target};
use crate::sprite::hint::{Hint, MAX_INDEXED_BYTES, index_entries};
use crate::sprite::rows::{Rows, Window};
use crate::{Point, Sprite};

/// A sprite that has columns, is [usual](loops::is_usual), and is meant to lie between the sides
/// of the frame.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Uncut<'a> {
    sprite: Sprite<'a>,
    x: u16,
    y: i16,
}

impl<'a> Uncut<'a> {
    #[inline(always)]
    pub(in crate::draw) fn new(sprite: Sprite<'a>, x: u16, y: i16) -> Option<Self> {
        (sprite.size().width > 0 && loops::is_usual(sprite.as_bytes())).then_some(Self {
            sprite,
            x,
            y,
        })
    }

    #[inline(always)]
    pub(in crate::draw) fn as_tile(self) -> Option<Tile<'a>> {
        (loops::is_tile_width(self.sprite.size().width.into()) && self.sprite.is_opaque())
            .then_some(Tile(self))
    }

    /// Draws on `band`, whose first row is row `top` of the frame.
    #[inline(always)]
    pub(in crate::draw) fn draw(self, band: &mut Screen<'_>, top: i32, colors: Colors<'_>) {
        let Some((target, row)) = self.place(band, top) else { return };
        let window = Window { column: 0, row, width: self.sprite.size().width.into() };
        let source = match row {
            0 => Rows::hinted(self.sprite, Hint::None, window),
            _ => Rows::new(self.sprite, window),
        };
        // SAFETY: `new` checked the sprite, and `place` that those rows of it lie on the band.
        unsafe { loops::draw_whole(source, target, colors) };
    }

    /// The rows that show, from the bottom up, and how many of the sprite's are below them.
    #[inline(always)]
    fn place<'b>(self, band: &'b mut Screen<'_>, top: i32) -> Option<(Target<'b>, usize)> {
        let (size, limit, pitch, x) =
            (self.sprite.size(), band.size(), band.pitch(), usize::from(self.x));
        let rows = Cut::of(i32::from(self.y).wrapping_sub(top), size.height, limit.height)?;
        let target = Target {
            pixels: band.bytes_mut(),
            first: (rows.start + rows.length - 1) * pitch + x,
            step: (pitch as isize).wrapping_neg(),
            rows: rows.length,
            is_cached: true,
        };
        (x + usize::from(size.width) <= limit.width.into()).then_some((target, rows.lost_after))
    }
}

/// An [`Uncut`] sprite that is opaque, and of [a tile's width](loops::is_tile_width).
#[derive(Clone, Copy)]
pub(in crate::draw) struct Tile<'a>(Uncut<'a>);

impl Tile<'_> {
    #[inline(always)]
    pub(in crate::draw) fn draw(self, band: &mut Screen<'_>, top: i32) {
        let Some((target, row)) = self.0.place(band, top) else { return };
        // Each row is one control byte, and then its pixels.
        let (runs, width) = (self.0.sprite.runs(), usize::from(self.0.sprite.size().width));
        // SAFETY: `as_tile` checked the sprite, and `place` that those rows of it lie on the band.
        unsafe { loops::copy_tile(runs, row * (width + 1) + 1, width + 1, target, width) };
    }
}

/// A sprite with a coarse index, where its file has none. Without one, each band would read it from
/// its bottom row up.
pub(in crate::draw) struct Indexed<'a> {
    sprite: Sprite<'a>,
    shift: u32,
    entries: [[u8; 4]; 32],
}

impl<'a> Indexed<'a> {
    /// Whether reading the sprite once more, to index it, is likely to pay.
    #[inline(always)]
    pub(in crate::draw) fn may_pay(sprite: Sprite<'_>) -> bool {
        sprite.as_bytes().len() > 4096
    }

    #[inline(never)]
    pub(in crate::draw) fn new(sprite: Sprite<'a>) -> Option<Self> {
        let (runs, mut entries) = (sprite.runs(), [[0; 4]; 32]);
        if !matches!(sprite.hint(), Hint::None) || runs.len() >= MAX_INDEXED_BYTES {
            return None;
        }
        let shift = usize::BITS - (sprite.size().area() / entries.len()).leading_zeros();
        entries.iter_mut().zip(index_entries(runs, shift)).for_each(|(to, entry)| *to = entry);
        Some(Self { sprite, shift, entries })
    }

    pub(in crate::draw) fn draw(
        &self,
        surface: &mut Screen<'_>,
        at: Point,
        colors: Colors<'_>,
        flip: Flip,
    ) {
        let hint = Hint::Index(Index { shift: self.shift, entries: &self.entries });
        // SAFETY: `new` made blocks so large that there is an entry for each.
        unsafe { hinted(surface, self.sprite, &hint, at, colors, flip) };
    }
}

use crate::machine::affine::{Rows, Source};
use crate::sprite::run::{Run, Span};
use crate::{Ink, Rect, Size, Sprite, Surface, Trn};

/// A picture whose pixels can be read in any order, stored in `Bytes`: a slice, an array or a box.
#[derive(Clone, Copy, Debug)]
pub struct Raster<Bytes> {
    bytes: Bytes,
    size: Size,
    pitch: usize,
    clear: Clear,
}

/// Which pixels are transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clear {
    None,
    Index(u8),
    /// The sprite has holes and all 256 colours. Index 0 is transparent, and a second plane after
    /// the first, in which 1 is transparent, has the pixels that really are 0.
    TwoPlanes {
        apart: u32,
    },
}

impl Clear {
    pub(super) fn of(sprite: Sprite<'_>) -> Self {
        let (mut used, mut solid) = ([false; 256], 0);
        for Span { run, .. } in sprite.spans() {
            solid += run.length();
            match run {
                Run::Fill { color, .. } => used[usize::from(color)] = true,
                Run::Literal(colors) => colors.iter().for_each(|&c| used[usize::from(c)] = true),
                Run::Skip(_) => {}
            }
        }
        match used.iter().position(|used| !used) {
            _ if solid == sprite.size().area() => Self::None,
            Some(free) => Self::Index(free as u8),
            None => Self::TwoPlanes { apart: sprite.size().area() as u32 },
        }
    }

    fn first_key(self) -> Option<u8> {
        match self {
            Self::None => None,
            Self::Index(key) => Some(key),
            Self::TwoPlanes { .. } => Some(0),
        }
    }

    /// The transparent index of each plane.
    pub(super) fn keys(self) -> impl Iterator<Item = Option<u8>> {
        let second = matches!(self, Self::TwoPlanes { .. }).then_some(Some(1));
        [self.first_key()].into_iter().chain(second)
    }
}

impl<'a> Raster<&'a [u8]> {
    /// The pixels of a surface, such as a bitmap that you drew on, as they are. Those of the index
    /// `transparent` are left out.
    pub fn of(surface: Surface<&'a [u8]>, transparent: Option<u8>) -> Self {
        let clear = transparent.map_or(Clear::None, Clear::Index);
        Self { size: surface.size(), pitch: surface.pitch(), bytes: surface.bytes(), clear }
    }

    /// The part of `area` that lies on the raster.
    pub fn part(self, area: Rect) -> Self {
        let Rect { at, size } = area.intersect(self.size.into()).unwrap_or_default();
        let bytes = self.bytes.get(at.y as usize * self.pitch + at.x as usize..);
        Self { bytes: bytes.unwrap_or_default(), size, ..self }
    }

    /// Gives `draw` the texels and `ink`: once, or rarely twice, for planes that share no pixel.
    #[inline(always)]
    pub(super) fn planes(&self, ink: Ink<'a>, mut draw: impl FnMut(&Source<'a>)) {
        let Self { bytes, size: Size { width, height }, pitch, clear } = *self;
        let (texels, trn) = (Rows { bytes, pitch, width, height }, ink.trn.map(Trn::as_bytes));
        let mut source = Source { texels, key: clear.first_key(), trn, blend: ink.blend };
        draw(&source);
        if let Clear::TwoPlanes { apart } = clear {
            source.texels.bytes = bytes.get(apart as usize..).unwrap_or_default();
            source.key = Some(1);
            draw(&source);
        }
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Raster<Bytes> {
    /// Unpacks `sprite` into memory of your own, unless that is too short. It needs a byte a pixel,
    /// or two if the sprite has transparent pixels and also all 256 colours.
    pub fn unpack(sprite: Sprite<'_>, bytes: Bytes) -> Option<Self> {
        let clear = Clear::of(sprite);
        let length = sprite.size().area().checked_mul(clear.keys().count())?;
        (bytes.as_ref().len() >= length).then(|| Self::filled(bytes, sprite, clear))
    }

    pub(super) fn filled(mut bytes: Bytes, sprite: Sprite<'_>, clear: Clear) -> Self {
        fill(bytes.as_mut(), sprite, clear);
        Self { bytes, size: sprite.size(), pitch: sprite.size().width.into(), clear }
    }
}

impl<Bytes: AsRef<[u8]>> Raster<Bytes> {
    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The same pixels, borrowed.
    pub fn view(&self) -> Raster<&[u8]> {
        Raster { bytes: self.bytes.as_ref(), size: self.size, pitch: self.pitch, clear: self.clear }
    }
}

impl<'a, Bytes: AsRef<[u8]>> From<&'a Raster<Bytes>> for Raster<&'a [u8]> {
    fn from(raster: &'a Raster<Bytes>) -> Self {
        raster.view()
    }
}

fn fill(mut bytes: &mut [u8], sprite: Sprite<'_>, clear: Clear) {
    let size = sprite.size();
    for (number, key) in clear.keys().enumerate() {
        let Some((plane, rest)) = bytes.split_at_mut_checked(size.area()) else { return };
        plane.fill(key.unwrap_or(0));
        for Span { x, y, run } in sprite.spans() {
            let start = y * usize::from(size.width) + x;
            let pixels = plane.get_mut(start..start + run.length()).unwrap_or_default();
            match run {
                Run::Literal(colors) if colors.len() == pixels.len() => {
                    pixels.copy_from_slice(colors)
                }
                _ => pixels.fill(run.pixel(0).unwrap_or(0)),
            }
            if number > 0 {
                pixels.iter_mut().for_each(|pixel| *pixel = u8::from(*pixel != 0));
            }
        }
        bytes = rest;
    }
}

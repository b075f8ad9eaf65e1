//! The result of a conversion.

use std::vec::Vec;

use super::animation::Animation;
use super::colors::Colors;
use super::input::{Content, Input};
use super::layout::Layout;
use super::picture::checked_size;
use super::{Converter, png_out};
use crate::format::encode::{Encoder, write_list, write_sheet};
use crate::format::error::refuse;
use crate::format::{self, FormatError, Image};
use crate::{Clx, ClxBuf, Palette, Rect, Sprite};

/// Converted frames, and all that came with them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Art {
    /// The frames: the shortest CLX, or the fastest if that was asked for.
    pub clx: ClxBuf,
    /// The palette that was given, found in the pictures or made. CEL, CL2, SHP and another
    /// tool's CLX have none.
    pub palette: Option<Palette>,
    /// Durations, origins and tags.
    pub animation: Animation,
    /// How many pixels show another colour in [`Art::palette`] than they did in their picture.
    pub changed_pixels: u64,
    /// How many pixels were partly transparent, and are now solid or transparent, or stippled.
    pub rounded_alphas: u64,
    /// The name of the first input's format, to show to people.
    pub source_format: &'static str,
    /// The index that stood for transparent in the first input.
    key: Option<u8>,
}

impl Art {
    /// One PNG of all the frames, which converts back to the same lists, sizes and indices.
    ///
    /// Without a palette it shows each index as that grey.
    pub fn to_png(&self) -> Result<Vec<u8>, FormatError> {
        png_out::write(self.clx.view(), &self.palette.clone().unwrap_or_default(), self.key)
    }

    pub(super) fn new(
        input: Input,
        colors: &mut Colors,
        options: &Converter,
    ) -> Result<Self, FormatError> {
        let (source_format, key) = (input.format, options.transparent);
        Ok(match input.content {
            Content::Coded { clx, palette, animation } => {
                let same = core::array::from_fn(|index| index as u8);
                let (table, palette, changed_pixels) = match palette {
                    Some(own) => {
                        let shown = indices(clx.view()).filter(|&index| Some(index) != key);
                        let (table, palette, changed) = colors.translate(shown, &own);
                        (table, Some(palette), changed)
                    }
                    None => (same, colors.shared.clone().filter(|_| options.palette.is_some()), 0),
                };
                let change = |index| (Some(index) != key).then_some(table[usize::from(index)]);
                Self {
                    clx: match key.is_none() && table == same {
                        true => format::reencode(clx.view())?,
                        false => recolored(clx.view(), change)?,
                    },
                    palette,
                    animation,
                    changed_pixels,
                    rounded_alphas: 0,
                    source_format,
                    key,
                }
            }
            Content::Picture(picture, layout) => {
                let (image, palette, changed_pixels) = colors.index(picture.pixels);
                Self {
                    clx: cut(&image, &layout)?,
                    palette,
                    animation: layout.animation(),
                    changed_pixels,
                    rounded_alphas: picture.rounded_alphas,
                    source_format,
                    key: key.or(picture.key),
                }
            }
        })
    }

    /// Puts the frames of `others` after these, and gives the whole the form that was asked for.
    pub(super) fn join(
        mut self,
        others: Vec<Self>,
        options: &Converter,
    ) -> Result<Self, FormatError> {
        let files = || [&self].into_iter().chain(&others).map(|art| art.clx.view());
        if !others.is_empty() || options.sheet || options.lists.is_some() {
            let frames: Vec<_> = files().flat_map(sprites).collect();
            let lists = match options.lists {
                Some(lists) if lists == 0 || !frames.len().is_multiple_of(lists.into()) => {
                    refuse!("{} frames do not divide into {lists} lists", frames.len())
                }
                Some(lists) => Some(std::vec![frames.len() / usize::from(lists); lists.into()]),
                None => (options.sheet || files().any(Clx::is_sheet))
                    .then(|| files().flat_map(list_lengths).collect()),
            };
            self.clx = assemble(frames.len(), lists.as_deref(), |index, encoder, out| {
                encoder.sprite(frames[index], out);
                Ok(())
            })?;
        }
        for other in others {
            self.palette = self.palette.or(other.palette);
            self.animation.append(other.animation);
            self.changed_pixels += other.changed_pixels;
            self.rounded_alphas += other.rounded_alphas;
        }
        if options.fast {
            self.clx = ClxBuf::new(self.clx.as_bytes())?;
        }
        Ok(self)
    }
}

pub(super) fn sprites(clx: Clx<'_>) -> impl Iterator<Item = Sprite<'_>> {
    clx.lists().flat_map(|list| list.iter())
}

/// The index of each solid pixel.
pub(super) fn indices(clx: Clx<'_>) -> impl Iterator<Item = u8> {
    sprites(clx).flat_map(|sprite| sprite.pixels()).map(|(_, index)| index)
}

fn list_lengths(clx: Clx<'_>) -> impl Iterator<Item = usize> {
    clx.lists().map(|list| list.len().into())
}

fn cut(image: &Image, layout: &Layout) -> Result<ClxBuf, FormatError> {
    let width = usize::from(image.size().width);
    assemble(layout.cuts.len(), layout.lists.as_deref(), |index, encoder, out| {
        let cut = layout.cuts[index];
        let (left, top) = (cut.area.at.x as usize, cut.area.at.y as usize);
        let row = |y: usize| image.pixels()[(top + y) * width + left..].iter().copied();
        encoder.placed(cut.size, Rect { at: cut.at, ..cut.area }, row, out);
        Ok(())
    })
}

/// `clx` with each index changed, or made transparent.
fn recolored(clx: Clx<'_>, change: impl Fn(u8) -> Option<u8>) -> Result<ClxBuf, FormatError> {
    let frames: Vec<_> = sprites(clx).collect();
    let lists = clx.is_sheet().then(|| list_lengths(clx).collect::<Vec<_>>());
    assemble(frames.len(), lists.as_deref(), |index, encoder, out| {
        let size = frames[index].size();
        checked_size(size.width.into(), size.height.into())?;
        encoder.image(&Image::from(frames[index]).map(&change), out);
        Ok(())
    })
}

/// A list of `count` frames, or a sheet of them in lists of these lengths.
fn assemble(
    count: usize,
    lists: Option<&[usize]>,
    mut frame: impl FnMut(usize, &mut Encoder, &mut Vec<u8>) -> Result<(), FormatError>,
) -> Result<ClxBuf, FormatError> {
    let (mut out, mut encoder, mut first) = (Vec::new(), Encoder::default(), 0);
    let mut list = |length: usize, out: &mut Vec<u8>| {
        write_list(out, length, |index, out| frame(first + index, &mut encoder, out))?;
        first += length;
        Ok(())
    };
    match lists {
        Some(lengths) => {
            write_sheet(&mut out, lengths.len(), |index, out| list(lengths[index], out))?
        }
        None => list(count, &mut out)?,
    }
    Ok(ClxBuf::untouched(out)?)
}

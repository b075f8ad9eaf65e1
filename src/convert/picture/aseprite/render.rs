//! Puts the visible layers of a frame together, as Aseprite exports it.

use std::vec;
use std::vec::Vec;

use super::blend::{BlendMode, Rgba, blend, product};
use super::cel::Cels;
use super::chunks::{Cel, Content, Layer};
use super::document::Document;
use crate::convert::sorted;
use crate::format::FormatError;
use crate::format::error::refuse;

/// Each group that is composed apart holds a canvas while its layers are drawn.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Pixel {
    pub rgba: Rgba,
    /// That of the topmost indexed sample here, whose colour blending may have changed.
    pub index: Option<u8>,
}

pub(super) struct Renderer<'a> {
    document: &'a Document<'a>,
    cels: Cels<'a>,
    /// For each layer that shows, the group that it is composed into, if that is not the frame.
    targets: Vec<Option<Option<usize>>>,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        let (mut targets, mut groups) = (Vec::<Option<_>>::new(), Vec::<usize>::new());
        for (number, layer) in document.layers.iter().enumerate() {
            groups.truncate(layer.depth);
            let shows = layer.shows && groups.last().is_none_or(|&group| targets[group].is_some());
            targets
                .push(shows.then(|| groups.last().copied().filter(|_| document.composes_groups)));
            groups.push(number);
        }
        Self { document, cels: Cels::new(document), targets }
    }

    pub(super) fn frame(&mut self, frame: usize) -> Result<Vec<Pixel>, FormatError> {
        self.group(frame, None, 0)
    }

    fn group(
        &mut self,
        frame: usize,
        group: Option<usize>,
        depth: usize,
    ) -> Result<Vec<Pixel>, FormatError> {
        if depth > MAX_DEPTH {
            refuse!("groups of layers are nested past the limit of {MAX_DEPTH}");
        }
        let document = self.document;
        let cels = &document.frames[frame].cels;
        let members = (0..self.targets.len()).filter(|&layer| self.targets[layer] == Some(group));
        let mut members: Vec<_> = members.collect();
        sorted::sort_by_key(&mut members, |layer| {
            let z_index = cels.get(layer).map_or(0, |cel| isize::from(cel.z_index));
            (*layer as isize + z_index, z_index)
        });
        let mut canvas = vec![Pixel::default(); document.size.area()];
        for number in members {
            let layer = &document.layers[number];
            if let Some(cel) = cels.get(&number) {
                self.draw(frame, cel, layer, &mut canvas)?;
            } else if layer.is_group && document.composes_groups {
                let mode = mode_of(layer)?;
                let pixels = self.group(frame, Some(number), depth + 1)?;
                let pairs = canvas.iter_mut().zip(pixels);
                pairs.for_each(|(below, pixel)| below.cover(pixel, mode, layer.opacity));
            }
        }
        Ok(canvas)
    }

    fn draw(
        &mut self,
        frame: usize,
        mut cel: &'a Cel<'a>,
        layer: &Layer,
        canvas: &mut [Pixel],
    ) -> Result<(), FormatError> {
        let Document { transparent_index, layers_have_opacity, frames, .. } = self.document;
        if let Content::Link(original) = cel.content {
            let original = frames.get(original);
            match original.and_then(|frame| frame.cels.get(&cel.layer)) {
                Some(original) => cel = original,
                None => refuse!("the layer `{}` links to a cel that is missing", layer.name),
            }
        }
        let opacity = product(cel.opacity, if *layers_have_opacity { layer.opacity } else { 255 });
        let mode = mode_of(layer)?;
        let palette = &frames[frame].palette;
        self.cels.each_sample(cel, layer, |offset, sample| {
            let (rgba, index) = match *sample {
                [r, g, b, alpha] => ([r, g, b, alpha], None),
                [grey, alpha] => ([grey, grey, grey, alpha], None),
                [index] if index != *transparent_index || layer.is_background => {
                    (palette.get(usize::from(index)).copied().unwrap_or_default(), Some(index))
                }
                _ => return,
            };
            canvas[offset].cover(Pixel { rgba, index }, mode, opacity);
        })
    }
}

fn mode_of(layer: &Layer) -> Result<BlendMode, FormatError> {
    match layer.mode {
        Some(mode) => Ok(mode),
        None => refuse!("the layer `{}` has a blend mode of an unknown kind", layer.name),
    }
}

impl Pixel {
    fn cover(&mut self, above: Self, mode: BlendMode, opacity: u8) {
        if product(above.rgba[3], opacity) > 0 {
            let rgba = blend(mode, self.rgba, above.rgba, opacity);
            *self = Self { rgba, index: above.index };
        }
    }
}

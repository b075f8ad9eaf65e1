//! Every picture that the maps draw: tiles, images, and scaled or turned copies of tiles.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::format;
use std::string::ToString;
use std::vec::Vec;

use super::document::{Fault, rounded};
use super::write::Writer;
use crate::convert::colors::Colors;
use crate::convert::opacity::flatten;
use crate::convert::picture::Pixels;
use crate::convert::sorted;
use crate::format::encode::{Encoder, write_list, write_sheet};
use crate::format::{FormatError, Image};
use crate::map::Tile;
use crate::{ClxBuf, Flip, Point, Rect, Rgb, Size};

/// Frame 65,535 stands for an empty cell.
const MAX_FRAMES: usize = u16::MAX as usize;
const MAX_PIXELS: usize = 1 << 27;

#[derive(Default)]
pub(super) struct Frames {
    pub all: Vec<Frame>,
    pixels: usize,
    /// Each step's frame and milliseconds.
    pub animations: BTreeMap<u16, Vec<(u16, u32)>>,
    transposed: BTreeSet<u16>,
    copies: HashMap<(u16, [u64; 4], Size, Option<Point>), u16>,
    /// By the frame, and the sixteenths of it that are left.
    stipples: HashMap<(u16, u8), u16>,
}

pub(super) struct Frame {
    pub image: Image<Rgb>,
    /// The frame that it is a copy of, or itself.
    pub original: u16,
    /// Its tileset, and how far it is from the bottom-left corner of a cell, if it may be in one.
    pub in_cell: Option<(usize, Point)>,
    /// Blank pixels on each side, which stand in for the part of that offset that its layer lacks.
    /// They are the same on opposite sides, so that flips keep them.
    pub margin: Size,
}

/// Where the top and the left side of a picture go, as vectors in pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Axes(pub [[f64; 2]; 2]);

impl Axes {
    pub(super) fn upright([width, height]: [f64; 2]) -> Self {
        Self([[width, 0.0], [0.0, height]])
    }

    pub(super) fn flipped([width, height]: [f64; 2], flip: Flip) -> Self {
        let signed = |length: f64, is_flipped| if is_flipped { -length } else { length };
        Self::upright([signed(width, flip.is_horizontal()), signed(height, flip.is_vertical())])
    }

    /// The pixels of the box round the picture, when its middle is at `middle`.
    pub(super) fn around(self, middle: [f64; 2]) -> Result<Rect, Fault> {
        let corner =
            |side: f64| rounded([0, 1].map(|axis| middle[axis] + side * self.extent()[axis]));
        let (at, Point { x, y }) = (corner(-0.5), corner(0.5) - corner(-0.5));
        match (x.try_into(), y.try_into()) {
            (Ok(width), Ok(height)) => Ok(Rect { at, size: Size::new(width, height) }),
            _ => Err(format!("a picture of {x}x{y} is past the limit of 65535 a side")),
        }
    }

    pub(super) fn turned(self, degrees: f64) -> Self {
        Self(self.0.map(|side| turn(side, degrees)))
    }

    /// The width and height of the box round the picture.
    fn extent(self) -> [f64; 2] {
        [0, 1].map(|axis| self.0[0][axis].abs() + self.0[1][axis].abs())
    }

    /// The nearest pixels of `source`, with the box round it stretched to exactly `size`.
    fn resample(self, source: &Image<Rgb>, size: Size) -> Image<Rgb> {
        let ([top, left], extent) = (self.0, self.extent());
        let (area, [width, height]) = (top[0] * left[1] - top[1] * left[0], sides(source.size()));
        let centered =
            |at: i32, axis: usize| ((f64::from(at) + 0.5) / sides(size)[axis] - 0.5) * extent[axis];
        Image::from_fn(size, |point| {
            let (x, y) = (centered(point.x, 0), centered(point.y, 1));
            let across = ((x * left[1] - y * left[0]) / area + 0.5) * width;
            let down = ((y * top[0] - x * top[1]) / area + 0.5) * height;
            source.get(Point::new(across.floor() as i32, down.floor() as i32))
        })
    }
}

/// Clockwise. Quarter turns are exact.
pub(super) fn turn([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
    [x * cos - y * sin, x * sin + y * cos]
}

pub(super) fn sides(size: Size) -> [f64; 2] {
    [size.width.into(), size.height.into()]
}

impl Frames {
    pub(super) fn get(&self, frame: u16) -> &Frame {
        &self.all[usize::from(frame)]
    }

    /// Refuses, before anything is made, frames that would pass a limit.
    pub(super) fn check_room(&self, count: usize, each: Size) -> Result<(), Fault> {
        if count > MAX_FRAMES - self.all.len() {
            Err(format!("it takes the map past the limit of {MAX_FRAMES} tiles"))
        } else if count.saturating_mul(each.area()) > MAX_PIXELS - self.pixels {
            Err(format!("it takes the map's art past the limit of {MAX_PIXELS} pixels"))
        } else {
            Ok(())
        }
    }

    pub(super) fn add(
        &mut self,
        image: Image<Rgb>,
        in_cell: Option<(usize, Point)>,
    ) -> Result<u16, Fault> {
        self.check_room(1, image.size())?;
        self.pixels += image.size().area();
        let original = self.all.len() as u16;
        self.all.push(Frame { image, original, in_cell, margin: Size::default() });
        Ok(original)
    }

    /// A copy of `frame`, and of its animation, along `axes`. One for cells has an `offset`.
    pub(super) fn copy(
        &mut self,
        frame: u16,
        axes: Axes,
        size: Size,
        offset: Option<Point>,
    ) -> Result<u16, Fault> {
        let copy = self.still_copy(frame, axes, size, offset)?;
        if let Some(mut steps) = self.animations.get(&frame).cloned() {
            for (step, _) in &mut steps {
                *step = self.still_copy(*step, axes, size, offset)?;
            }
            self.animations.insert(copy, steps);
        }
        Ok(copy)
    }

    pub(super) fn still_copy(
        &mut self,
        frame: u16,
        axes: Axes,
        size: Size,
        offset: Option<Point>,
    ) -> Result<u16, Fault> {
        let key = (frame, bytemuck::cast(axes.0), size, offset);
        if let Some(&known) = self.copies.get(&key) {
            return Ok(known);
        }
        self.check_room(1, size)?;
        let &Frame { ref image, original, in_cell, .. } = self.get(frame);
        let copy = self.add(axes.resample(image, size), in_cell.map(|it| it.0).zip(offset))?;
        self.all[usize::from(copy)].original = original;
        self.copies.insert(key, copy);
        Ok(copy)
    }

    /// A copy of `frame`, and of its animation, that has only this share of the pixels. The device
    /// blends whole layers, so this is how one object is translucent.
    pub(super) fn stippled(&mut self, frame: u16, opacity: f64) -> Result<u16, Fault> {
        let sixteenths @ ..16 = (opacity * 16.0).round() as u8 else { return Ok(frame) };
        let (pattern, _) = flatten(Size::new(4, 4), |_| ((), 16 * sixteenths));
        for shown in self.shown_for(frame).collect::<Vec<_>>() {
            if !self.stipples.contains_key(&(shown, sixteenths)) {
                let &Frame { ref image, original, .. } = self.get(shown);
                let kept =
                    |at: Point| pattern.get(Point::new(at.x % 4, at.y % 4)).and(image.get(at));
                let image = Image::from_fn(image.size(), kept);
                let copy = self.add(image, None)?;
                self.all[usize::from(copy)].original = original;
                self.stipples.insert((shown, sixteenths), copy);
            }
        }
        let copy = |frame| self.stipples[&(frame, sixteenths)];
        if let Some(steps) = self.animations.get(&frame) {
            let steps = steps.iter().map(|&(step, duration)| (copy(step), duration)).collect();
            self.animations.insert(copy(frame), steps);
        }
        Ok(copy(frame))
    }

    /// `frame`, and every frame that it shows in turn.
    pub(super) fn shown_for(&self, frame: u16) -> impl Iterator<Item = u16> + use<'_> {
        self.animations.get(&frame).into_iter().flatten().map(|step| step.0).chain([frame])
    }

    pub(super) fn keep_transposed(&mut self, frame: u16) {
        let shown: Vec<_> = self.shown_for(frame).collect();
        self.transposed.extend(shown);
    }

    pub(super) fn sprite_size(&self, tile: Tile) -> Size {
        let Frame { image, margin, .. } = self.get(tile.frame);
        let Size { width, height } = image.size();
        let (width, height) = if tile.transposed { (height, width) } else { (width, height) };
        Size::new(width.saturating_add(2 * margin.width), height.saturating_add(2 * margin.height))
    }

    /// The art, and how many pixels changed colour. List 0 has every frame, and list 1 those that
    /// a map transposes.
    pub(super) fn encode(&self, colors: &mut Colors) -> Result<(ClxBuf, u64), Fault> {
        let turned = self.transposed.last().map(|&last| usize::from(last) + 1);
        let lengths: Vec<_> = [self.all.len().max(1)].into_iter().chain(turned).collect();
        let (mut out, mut encoder, mut changed_pixels) = (Vec::new(), Encoder::default(), 0);
        let mut sprite = |tile: Tile| {
            let is_wanted = !tile.transposed || self.transposed.contains(&tile.frame);
            let frame = self.all.get(usize::from(tile.frame)).filter(|_| is_wanted)?;
            let (image, _, changed) = colors.index(Pixels::True(frame.image.clone()));
            if frame.original == tile.frame && !tile.transposed {
                changed_pixels += changed;
            }
            let margin = Point::new(frame.margin.width.into(), frame.margin.height.into());
            Some(Image::from_fn(self.sprite_size(tile), |point| {
                let Point { x, y } = point - margin;
                image.get(if tile.transposed { Point::new(y, x) } else { Point::new(x, y) })
            }))
        };
        let written = write_sheet(&mut out, lengths.len(), |list, out| {
            write_list(out, lengths[list], |frame, out| {
                let tile = Tile { transposed: list == 1, ..Tile::new(frame as u16) };
                encoder.image(&sprite(tile).unwrap_or_default(), out);
                Ok(())
            })
        });
        let art = written.and_then(|()| Ok(ClxBuf::new(&out)?));
        Ok((art.map_err(|error: FormatError| error.to_string())?, changed_pixels))
    }

    pub(super) fn write_animations(&self, out: &mut Writer) {
        let record = |steps: &[(u16, u32)]| {
            let (mut ends, mut length) = (Writer::default(), 0_u32);
            for &(frame, duration) in steps {
                // Tiled stops for good at a step that takes no time.
                length = if duration == 0 { u32::MAX } else { length.saturating_add(duration) };
                ends.number(length as i32).number(frame);
            }
            Writer([&length.to_le_bytes()[..], &ends.0].concat())
        };
        out.by_frame(&sorted::tree(
            self.animations.iter().map(|(&frame, steps)| (frame, record(steps))),
        ));
    }
}

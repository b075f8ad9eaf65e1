//! Pixels that are painted as they are recorded, and copied to the bands later.
//!
//! A model is too dear to draw again for each band. So it goes on a layer as large as the frame, and
//! each of its pixels is stored with a tag of the model's own. Its commands copy only the cells
//! that still have that tag. Where a later model has replaced a cell, that model hides the pixel
//! anyway, so the frame is the one that a canvas gives.

use alloc::vec::Vec;
use core::cell::Cell;

use super::{Area, DrawList};
use crate::machine::prefetch::prefetch;
use crate::{Point, Rect, Size, Surface};

/// A frame has at least as many tags left as this; the 256th is that of an empty cell.
const LAST_TAG_TO_START_FROM: u8 = 127;

/// Its memory is touched only where models go.
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    cells: Vec<u16>,
    used: Used,
}

#[derive(Clone, Copy, Debug, Default)]
struct Used {
    /// No cell has a greater one.
    last_tag: u8,
    /// Holds every cell that has a tag.
    area: Option<Area>,
}

impl Layer {
    pub(super) fn new(size: Size) -> Self {
        Self { cells: bytemuck::zeroed_slice_box(size.area()).into_vec(), used: Used::default() }
    }

    /// For one frame of the size that it was made for.
    pub(super) fn lend(&mut self, size: Size) -> Option<Lent<'_>> {
        let pitch = usize::from(size.width);
        if self.used.last_tag > LAST_TAG_TO_START_FROM {
            let area = core::mem::take(&mut self.used).area.unwrap_or_default();
            for row in area.rows().map(|row| usize::from(row) * pitch) {
                let cells = row + usize::from(area.left)..row + usize::from(area.right);
                self.cells.get_mut(cells).unwrap_or_default().fill(0);
            }
        }
        let cells = Cell::from_mut(self.cells.as_mut_slice()).as_slice_of_cells();
        (!cells.is_empty()).then_some(Lent { cells, pitch, used: &mut self.used })
    }
}

pub(super) struct Lent<'a> {
    cells: &'a [Cell<u16>],
    pitch: usize,
    used: &'a mut Used,
}

/// Where to paint one model: each cell is a colour, with the tag as its high byte.
pub(crate) struct TaggedCells<'a> {
    /// From the top-left pixel of the area that was asked for on.
    pub cells: &'a [Cell<u16>],
    pub pitch: usize,
    pub tag: u8,
}

impl<'a> DrawList<'a> {
    /// Takes a new tag for `area`, which lies within the bounds. If there is none, draw on the canvas.
    pub(crate) fn tagged_cells(&mut self, area: Rect) -> Option<TaggedCells<'a>> {
        let layer = self.layer.as_mut().filter(|_| !self.is_on_canvas)?;
        let (Point { x, y }, pitch) = (self.view.place(area.at), layer.pitch);
        let cells = layer.cells.get(y as usize * pitch + x as usize..)?;
        layer.used.last_tag = layer.used.last_tag.checked_add(1)?;
        Some(TaggedCells { cells, pitch, tag: layer.used.last_tag })
    }

    /// Records the copying of a `part` of `tagged`. The parts must hold all that was painted.
    #[inline(never)]
    pub(crate) fn copy_tagged(&mut self, tagged: &TaggedCells<'a>, part: Rect) {
        let (Some(area), Some(layer)) = (self.view.visible(part), &mut self.layer) else { return };
        let all = layer.used.area.get_or_insert(area);
        (all.left, all.top) = (all.left.min(area.left), all.top.min(area.top));
        (all.right, all.bottom) = (all.right.max(area.right), all.bottom.max(area.bottom));
        let (cells, pitch, tag) = (layer.cells, layer.pitch, tagged.tag);
        self.push(area.rows(), move |band| {
            band.window(area, Point::ZERO).paint(move |surface, Point { x, y }| {
                let cells = cells.get(y as usize * pitch + x as usize..).unwrap_or_default();
                copy(surface, cells, pitch, tag);
            });
        });
    }
}

#[inline(never)]
fn copy(surface: &mut Surface<&mut [u8]>, mut cells: &[Cell<u16>], pitch: usize, tag: u8) {
    let tag = u32::from(tag) << 8;
    let put = |pixel: &mut u8, cell: u16| {
        if u32::from(cell) ^ tag < 256 {
            *pixel = cell as u8;
        }
    };
    for y in 0..surface.size().height {
        let (eights, rest) = surface.row_mut(y.into()).unwrap_or_default().as_chunks_mut::<8>();
        let below = cells.get(pitch..).unwrap_or_default();
        let (count, ahead) = (8 * eights.len(), if below.len() < pitch { cells } else { below });
        let sources = cells.as_chunks::<8>().0.iter().zip(ahead.as_chunks::<8>().0);
        for ([a, b, c, d, e, f, g, h], (cells, ahead)) in eights.iter_mut().zip(sources) {
            let get = |index: usize| cells[index].get();
            let [i, j, k, l, m, n, o, p] =
                [get(0), get(1), get(2), get(3), get(4), get(5), get(6), get(7)];
            prefetch(ahead);
            put(a, i);
            put(b, j);
            put(c, k);
            put(d, l);
            put(e, m);
            put(f, n);
            put(g, o);
            put(h, p);
        }
        for (pixel, cell) in rest.iter_mut().zip(cells.get(count..).unwrap_or_default()) {
            put(pixel, cell.get());
        }
        cells = below;
    }
}

//! Finds the cells of a map's layer that the opaque tiles of later layers hide.

use super::grid::Layout;
use super::layer::Cell;
use super::tiles::{BATCH, Style};
use super::{MapLayer, Tile, TileMap};
use crate::{Ink, Point, Rect, Size};

const MOST_COVERS: usize = 3;
/// How many later layers are read in search of covers.
const REACH: usize = 6;
/// A cover costs a look at every cell, so it is used only if it hides some of a sample of the view.
const SAMPLES: usize = 16;
const FEWEST_HIDDEN: usize = 2;
/// Nor are covers sought for a layer with many gaps, as reading the later layers would cost more.
const FEWEST_TILES: usize = 10;

/// The cells of later layers, each in the same place as the layer's own cell of that index.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Covers<'a> {
    layers: [&'a [Cell]; MOST_COVERS],
    count: usize,
}

impl Covers<'_> {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }
}

impl Style<'_> {
    /// A batch of a layer's `cells`, from index `start` on, with those that are hidden emptied.
    #[inline(never)]
    pub(super) fn shown(&self, cells: &[Cell], start: usize, size: Size) -> [Cell; BATCH] {
        let mut batch = [Cell::default(); BATCH];
        let shown = &mut batch[..cells.len().min(BATCH)];
        shown.iter_mut().zip(cells).for_each(|(copy, cell)| *copy = *cell);
        for over in self.covers.layers.get(..self.covers.count).unwrap_or_default() {
            self.remove_under(over.get(start..).unwrap_or_default(), shown, size);
        }
        batch
    }

    /// Returns how many tiles it removed.
    #[inline(never)]
    fn remove_under(&self, over: &[Cell], cells: &mut [Cell], size: Size) -> usize {
        let (list, mut removed) = (self.art.list(0).unwrap_or_default(), 0);
        for (&over, cell) in over.iter().zip(cells) {
            if let Some(tile) = Tile::decode(over)
                && Tile::decode(*cell).is_some()
                && !tile.transposed
                && let Some(sprite) = list.get(self.animations.frame_at(tile.frame, self.time))
                && sprite.fills(size, self.known_size)
            {
                (*cell, removed) = (Cell::default(), removed + 1);
            }
        }
        removed
    }
}

impl<'a> TileMap<'a> {
    /// Calls `draw` with every layer. It must draw them all as they are, with this `view` and `time`.
    #[inline(always)]
    pub(super) fn each_covered_layer(
        &self,
        view: Rect,
        time: u32,
        mut draw: impl FnMut(&MapLayer<'a>),
    ) {
        let mut layers = self.all_layers();
        while let Some(layer) = &mut layers.next() {
            layer.find_covers(&layers, view, time);
            draw(layer);
        }
    }
}

impl<'a> MapLayer<'a> {
    #[inline(never)]
    fn find_covers(&mut self, later: &(impl Iterator<Item = Self> + Clone), view: Rect, time: u32) {
        let (grid, size) = (self.tiles.grid(), self.tiles.size());
        // A larger sprite shows outside its cell, and a backdrop seldom keeps pace with another layer.
        if !self.is_square_and_shows()
            || grid.largest_sprite() != grid.cell()
            || self.parallax != Self::NO_PARALLAX
        {
            return;
        }
        let at = self.position(view);
        let places = self.spread(at, view.size);
        let mut own = [Cell::default(); SAMPLES];
        if sample(self.tiles.cells(), &places, &mut own) < FEWEST_TILES {
            return;
        }
        let mut later = later.clone();
        for _ in 0..REACH {
            let Some(over) = &later.next() else { return };
            if over.is_square_and_shows()
                && (over.tiles.size(), over.tiles.grid().cell()) == (size, grid.cell())
                && over.tiles.grid().pitch == grid.pitch
                && over.blend.is_none()
                && over.position(view) == at
            {
                let (mut upper, cells) = ([Cell::default(); SAMPLES], over.tiles.cells());
                sample(cells, &places, &mut upper);
                let hidden =
                    self.style(Ink::PLAIN, time).remove_under(&upper, &mut own, grid.cell());
                if hidden >= FEWEST_HIDDEN
                    && let Some(slot) = self.covers.layers.get_mut(self.covers.count)
                {
                    (*slot, self.covers.count) = (cells, self.covers.count + 1);
                }
            }
        }
    }

    fn is_square_and_shows(&self) -> bool {
        !self.tiles.size().is_empty() && self.tiles.grid().layout == Layout::Square && self.shows()
    }

    /// The indices of cells from all over the view, with the layer at `at`.
    fn spread(&self, at: Point, view: Size) -> [usize; SAMPLES] {
        let (cell, size) = (self.tiles.grid().cell(), self.tiles.size());
        // The first column or row in view, and how many are.
        let lines = |at: i32, side: u16, pitch: u16, all: u16| {
            let pitch = usize::from(pitch.max(1));
            let first = (at.min(0).unsigned_abs() as usize / pitch).min(all.into());
            (first, (usize::from(side) / pitch).min(usize::from(all) - first))
        };
        let (left, columns) = lines(at.x, view.width, cell.width, size.width);
        let (top, rows) = lines(at.y, view.height, cell.height, size.height);
        core::array::from_fn(|number| {
            // The factor scatters the columns.
            let x = left + 7 * number % SAMPLES * columns / SAMPLES;
            (top + number * rows / SAMPLES) * usize::from(size.width) + x
        })
    }
}

/// Copies the cells at `places`, and returns how many have tiles.
#[inline(never)]
fn sample(cells: &[Cell], places: &[usize; SAMPLES], copies: &mut [Cell; SAMPLES]) -> usize {
    let mut tiles = 0;
    for (&place, copy) in places.iter().zip(copies) {
        *copy = cells.get(place).copied().unwrap_or_default();
        tiles += usize::from(Tile::decode(*copy).is_some());
    }
    tiles
}

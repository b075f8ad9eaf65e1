//! Puts the game's sprites between a dungeon's walls.
//!
//! A slot's layers are its floor, and then a wall and an arch from each row of cells. Before a
//! sprite is recorded, the slots under it get a command that draws the layers which come first. The
//! last commands draw what is left, which for most slots is everything.

use core::fmt;
use core::ops::Range;

use super::compose::{Composer, Job, Layers};
use super::plan::Site;
use super::{Dungeon, View};
use crate::{Canvas, Clipped, DrawList, Flip, Ink, Outline, Point, Rect, Size, Sprite};

/// A slot's progress once all its layers are drawn. 0 is none of them, and any other number is the
/// floor and one less than that many bits of [`Layers::standing`].
const FINISHED: u8 = 33;

impl<'a> DrawList<'a> {
    /// Draws a dungeon from the point 0, 0, and index 0 wherever it has no pixel. It is fastest as
    /// the first thing in a frame.
    ///
    /// `occupant` is called now for each occupied cell, from back to front, to draw what is there.
    #[inline(always)]
    pub fn dungeon(&mut self, view: View<'a>, mut occupant: impl FnMut(&mut Spot<'_, 'a>)) {
        record(self, view, &mut occupant);
    }
}

impl Canvas<'_> {
    /// As [`DrawList::dungeon`].
    pub fn dungeon<'a>(&'a mut self, view: View<'a>, occupant: impl FnMut(&mut Spot<'_, 'a>)) {
        DrawList::on(self).dungeon(view, occupant);
    }
}

#[inline(never)]
fn record<'a>(
    list: &mut DrawList<'a>,
    view: View<'a>,
    occupant: &mut dyn FnMut(&mut Spot<'_, 'a>),
) {
    let View { dungeon: Dungeon { composer, progress }, is_by_pixel, first_column } = view;
    progress.fill(0);
    if is_by_pixel {
        composer.back_edges.forget();
    }
    let (composer, is_on_black) = (&*composer, list.is_blank());
    let plan = &composer.plan;
    list.start_bands_at(
        plan.corner.y + (plan.rows_shown.start as i32 + 1) * composer.slot_size().y,
    );
    let list = &mut *list.clip(plan.view.into());
    let mut spot = Spot {
        list,
        composer,
        progress,
        is_by_pixel,
        is_on_black,
        row: 0,
        column: 0,
        swapped_with: None,
    };
    let first_column = first_column.unwrap_or(0);
    for row in 0..plan.rows {
        let (sites, mut index) = (plan.row(row), 0);
        let is_occupied =
            |index| sites.get(index).is_some_and(|it: &Site| it.marks & Site::OCCUPIED != 0);
        if sites.iter().fold(0, |marks, site| marks | site.marks) & Site::OCCUPIED == 0 {
            continue;
        }
        let yields =
            |column: usize| column as isize >= first_column && composer.yields(row, column);
        while index < sites.len() {
            let column = 2 * index + row % 2;
            let swaps = (is_occupied(index) || is_occupied(index + 1))
                && yields(column)
                && !yields(column.wrapping_sub(2));
            let mut visit = |index, column, swapped_with| {
                if is_occupied(index) {
                    (spot.row, spot.column, spot.swapped_with) = (row, column, swapped_with);
                    occupant(&mut spot);
                }
            };
            if swaps {
                visit(index + 1, column + 2, Some(column));
            }
            visit(index, column, swaps.then_some(column + 2));
            index += 1 + usize::from(swaps);
        }
    }
    // No wall is in front of a row so far down.
    spot.row = usize::MAX;
    spot.catch_up(plan.view.into());
}

impl Composer {
    /// Whether the cell whose box starts in `column` lets its right-hand neighbour go first. Those
    /// in a wall along x do, if the ground behind is open, so that who walks there stays behind.
    fn yields(&self, row: usize, column: usize) -> bool {
        let (plan, above) = (&self.plan, row.wrapping_sub(1));
        let right = plan.corner.x + (column as i32).wrapping_add(2) * self.slot_size().x;
        plan.marks(row, column) & Site::BARRIER != 0
            && right <= plan.view.width.into()
            && (plan.marks(above, column.wrapping_sub(1)) | plan.marks(row + 1, column + 1))
                & Site::BARRIER
                != 0
            && (plan.marks(above, column + 1) | plan.marks(row, column + 2)) & Site::SOLID == 0
    }
}

/// An occupied cell, when its turn has come: what is drawn here is in front of the cell's wall, and
/// behind its arch and the cells that follow.
pub struct Spot<'list, 'a> {
    list: &'list mut DrawList<'a>,
    composer: &'a Composer,
    progress: &'list mut [u8],
    is_by_pixel: bool,
    is_on_black: bool,
    row: usize,
    /// Where the cell's box starts.
    column: usize,
    /// The same for a neighbour that changes turns with it.
    swapped_with: Option<usize>,
}

impl<'a> Spot<'_, 'a> {
    /// Which cell this is.
    pub fn cell(&self) -> Point {
        self.composer.plan.cell_at(self.row, self.column)
    }

    /// The box round the cell's diamond.
    pub fn bounds(&self) -> Rect {
        let at = self.composer.slot_corner(self.row, self.column);
        let size = self.composer.pieces.strips.shape.cell();
        Rect { at: Point::new(at.x, at.y - self.composer.slot_size().y), size }
    }

    /// The ink of the cell's shade.
    pub fn ink(&self) -> Ink<'a> {
        let Composer { plan, shading, .. } = self.composer;
        shading.ink(plan.site(plan.spanning(self.row, self.column).0).shade())
    }

    /// As [`DrawList::draw`].
    pub fn draw(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>) {
        self.catch_up(Rect { at, size: sprite.size() });
        self.list.draw(sprite, at, ink);
    }

    /// As [`DrawList::draw_flipped`].
    pub fn draw_flipped(&mut self, sprite: Sprite<'a>, at: Point, ink: Ink<'a>, flip: Flip) {
        self.catch_up(Rect { at, size: sprite.size() });
        self.list.draw_flipped(sprite, at, ink, flip);
    }

    /// As [`DrawList::outline`].
    pub fn outline(&mut self, sprite: Sprite<'a>, at: Point, outline: impl Into<Outline>) {
        let Size { width, height } = sprite.size();
        let size = Size::new(width.saturating_add(2), height.saturating_add(2));
        self.catch_up(Rect { at: at - Point::new(1, 1), size });
        self.list.outline(sprite, at, outline.into());
    }

    /// The list, clipped to `area`, for any other drawing. Keep `area` tight.
    pub fn clip(&mut self, area: Rect) -> Clipped<'_, 'a> {
        self.catch_up(area);
        self.list.clip(area)
    }

    /// Records those layers under `area` that come before this cell's sprites.
    #[inline(never)]
    fn catch_up(&mut self, area: Rect) {
        let Composer { plan, pieces, .. } = self.composer;
        let Some(area) = area.intersect(plan.view.into()) else { return };
        let (columns, rows) = plan.slots_under(&pieces.strips.shape, area);
        for row in rows {
            // Slots that one command can draw.
            let mut run: Option<(Layers, usize)> = None;
            for (slot, column) in (plan.slot(row, columns.start)..).zip(columns.clone()) {
                let to = self.progress_wanted(row, column);
                let Some(progress) = self.progress.get_mut(slot) else { continue };
                let layers = layers_between(*progress, to);
                *progress = to.max(*progress);
                let standing = plan.standing(slot);
                if let Some((others, first)) = run {
                    if others.has_floor == layers.has_floor
                        && (others.standing ^ layers.standing) & standing == 0
                    {
                        continue;
                    }
                    self.command(row, first..column, others);
                }
                run = (layers.has_floor || layers.standing & standing != 0)
                    .then_some((layers, column));
            }
            if let Some((layers, first)) = run {
                self.command(row, first..columns.end, layers);
            }
        }
    }

    #[inline(always)]
    fn progress_wanted(&self, row: usize, column: usize) -> u8 {
        let Some(level) = self.row.checked_sub(row) else { return 1 };
        if level >= 16 {
            return FINISHED;
        }
        let other = column - ((self.row ^ column) & 1);
        let is_earlier = (other < self.column) != (self.swapped_with == Some(other));
        1 + 2 * level as u8 + if other == self.column { 1 } else { 2 * u8::from(is_earlier) }
    }

    #[inline(never)]
    fn command(&mut self, row: usize, columns: Range<usize>, layers: Layers) {
        let (composer, slot) = (self.composer, self.composer.slot_size());
        let width = (columns.len() * slot.x as usize).min(u16::MAX.into());
        let size = Size::new(width as u16, slot.y as u16);
        let job = Job {
            layers,
            row: row as u32,
            columns: [columns.start as u32, columns.end as u32],
            is_by_pixel: self.is_by_pixel,
            is_on_black: self.is_on_black,
        };
        let area = Rect { at: composer.slot_corner(row, columns.start), size };
        self.list.paint(area, move |canvas| canvas.paint_stored(|to| composer.run(&job, to)));
    }
}

#[inline(always)]
fn layers_between(from: u8, to: u8) -> Layers {
    let after = |progress: u8| u32::MAX.checked_shl(progress.saturating_sub(1).into()).unwrap_or(0);
    Layers { has_floor: from == 0, standing: after(from) & !after(to) }
}

impl fmt::Debug for Spot<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spot").field("cell", &self.cell()).finish_non_exhaustive()
    }
}

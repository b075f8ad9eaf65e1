//! Puts the game's sprites between a dungeon's walls.

use core::cell::Cell;
use core::fmt;

use super::Shading;
use super::compose::Composer;
use super::turn::Turn;
use super::{Dungeon, View};
use crate::draw::Stored;
use crate::machine::strip::{Layers, STARTED, Site};
use crate::{Canvas, Clipped, DrawList, Flip, Ink, Outline, Point, Rect, Size, Sprite};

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
    let View { dungeon: Dungeon { composer }, is_by_pixel, first_column } = view;
    if is_by_pixel {
        composer.work.get_mut().lighter.forget();
    }
    (composer.rules.is_by_pixel, composer.rules.is_on_black) = (is_by_pixel, list.is_blank());
    let composer = &*composer;
    let plan = &composer.plan;
    list.start_bands_at(
        plan.corner.y + (plan.rows_shown.start as i32 + 1) * composer.slot_size().y,
    );
    let list = &mut *list.clip(plan.view.into());
    let share = |is_first| move |pixels: &mut Stored<'_>| composer.draw_share(is_first, pixels);
    list.paint_stored(plan.view.into(), share(true));
    let first_column = first_column.unwrap_or(0);
    for row in 0..plan.rows {
        let (sites, mut index) = (plan.row(row), 0);
        let is_occupied =
            |index| sites.get(index).is_some_and(|it: &Site| it.marks & Site::OCCUPIED != 0);
        if !plan.has_occupant(row) {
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
                    occupant(&mut Spot {
                        list,
                        composer,
                        turn: Turn { row, column, swapped_with },
                    });
                }
            };
            if swaps {
                visit(index + 1, column + 2, column);
            }
            visit(index, column, if swaps { column + 2 } else { column });
            index += 1 + usize::from(swaps);
        }
    }
    plan.shares.close();
    let (rows, slot) = (plan.shares.open_rows(), composer.slot_size());
    let top = composer.slot_corner(plan.rows_shown.start + rows.start, 0).y;
    let height = (rows.len() * slot.y as usize).min(u16::MAX.into()) as u16;
    list.paint_stored(Rect::new(0, top, plan.view.width, height), share(false));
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
    turn: Turn,
}

impl<'a> Spot<'_, 'a> {
    /// Which cell this is.
    pub fn cell(&self) -> Point {
        self.composer.plan.cell_at(self.turn.row, self.turn.column)
    }

    /// The box round the cell's diamond.
    pub fn bounds(&self) -> Rect {
        let at = self.composer.slot_corner(self.turn.row, self.turn.column);
        let size = self.composer.pieces.strips.shape.cell();
        Rect { at: Point::new(at.x, at.y - self.composer.slot_size().y), size }
    }

    /// The ink of the cell's shade.
    pub fn ink(&self) -> Ink<'a> {
        let Composer { plan, shading, .. } = self.composer;
        shading.ink(plan.site(plan.spanning(self.turn.row, self.turn.column).0).shade())
    }

    /// The dungeon's tables, for the ink of any other shade.
    pub fn shading(&self) -> &'a Shading {
        &self.composer.shading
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
            for column in columns.clone() {
                let (down, across) =
                    (row - plan.rows_shown.start, column - plan.columns_shown.start);
                let layers = plan.shares.take(down, across, self.turn.later(row, column));
                if layers != STARTED {
                    self.command(row, column, layers);
                }
            }
        }
    }

    #[inline(never)]
    fn command(&mut self, row: usize, column: usize, layers: Layers) {
        let (composer, slot) = (self.composer, self.composer.slot_size());
        let size = Size::new(slot.x as u16, slot.y as u16);
        let area = Rect { at: composer.slot_corner(row, column), size };
        self.list.paint_stored(area, move |pixels| {
            composer.draw(row, column, &[Cell::new(layers)], pixels)
        });
    }
}

impl fmt::Debug for Spot<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spot").field("cell", &self.cell()).finish_non_exhaustive()
    }
}

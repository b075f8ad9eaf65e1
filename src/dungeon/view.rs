//! A dungeon that is ready to draw, and one frame's view of it.

use alloc::boxed::Box;
use core::cell::RefCell;
use core::fmt;

use super::compose::{Composer, Work};
use super::light::Lighter;
use super::pieces::Piece;
use super::plan::Plan;
use super::{Cell, Pieces, Shading};
use crate::machine::strip::{Rules, Workspace};
use crate::{Point, Size, Trn};

/// Pieces and their shading, with the memory for drawing a view of them. It keeps no level: the
/// game is asked for each cell in each frame.
pub struct Dungeon {
    pub(super) composer: Composer,
}

impl Dungeon {
    /// Prepares for views of `size`, with sprites that are up to 2 cells wide and 5 high.
    pub fn new(mut pieces: Pieces, shading: Shading, size: Size) -> Self {
        pieces.strips.settle();
        pieces.all.push(Piece::default());
        let cell = pieces.strips.shape.cell();
        Self::with_room(pieces, shading, size, Size::new(2 * cell.width, 5 * cell.height))
    }

    /// Allows for sprites of this size, which can show when their cells are far out of view.
    pub fn with_largest_sprite(self, largest: Size) -> Self {
        let Composer { pieces, shading, plan, .. } = self.composer;
        Self::with_room(pieces, shading, plan.view, largest)
    }

    fn with_room(pieces: Pieces, shading: Shading, size: Size, largest_sprite: Size) -> Self {
        let floor_levels = pieces.strips.floors.iter().map(|it| it.levels).max().unwrap_or(0);
        let walls = pieces.all.iter().fold(0, |all, it| all | it.levels[0] | it.levels[1]);
        let levels = (16 - walls.leading_zeros() as usize).max(floor_levels.into());
        let plan = Plan::new(&pieces.strips.shape, size, levels, largest_sprite);
        let lighter = Lighter::new(&pieces.strips.shape, plan.stride * plan.rows);
        let work = Box::new(RefCell::new(Work { space: Workspace::new(), lighter }));
        let rules = Rules { floor_levels, ..Rules::default() };
        let mut composer = Composer { pieces, shading, plan, rules, work };
        composer.study();
        Self { composer }
    }

    /// Replaces the tables of the first shades. It allocates nothing, but reads all the art again,
    /// unless only colours change that have changed before, as lava's do.
    pub fn set_shades(&mut self, shades: &[Trn]) {
        if self.composer.shading.replace(shades) {
            self.composer.study();
        }
    }

    /// Starts a frame of a level that has `size` cells. `cell` is asked once for each of those that
    /// are in or near the view.
    ///
    /// `at` is where the top-left corner of the box of cell 0, 0 goes: minus the camera's position.
    #[inline(always)]
    pub fn view(&mut self, size: Size, at: Point, cell: impl FnMut(Point) -> Cell) -> View<'_> {
        let Composer { pieces, shading, plan, .. } = &mut self.composer;
        plan.aim(&pieces.strips.shape, at);
        plan.gather(pieces, shading, size, cell);
        View { dungeon: self, is_by_pixel: false, first_column: None }
    }
}

impl fmt::Debug for Dungeon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dungeon").field("pieces", &self.composer.pieces).finish_non_exhaustive()
    }
}

/// One frame of a [`Dungeon`], for [`DrawList::dungeon`](crate::DrawList::dungeon).
#[derive(Debug)]
#[must_use]
pub struct View<'a> {
    pub(super) dungeon: &'a mut Dungeon,
    pub(super) is_by_pixel: bool,
    pub(super) first_column: Option<isize>,
}

impl View<'_> {
    /// Whether shades change smoothly between the cells' middles, and not at their edges.
    pub fn light_by_pixel(self, is_by_pixel: bool) -> Self {
        Self { is_by_pixel, ..self }
    }

    /// Says that the game has sprites to draw in `cell`, as [`Cell::occupied`] does.
    pub fn occupy(&mut self, cell: Point) {
        let plan = &mut self.dungeon.composer.plan;
        plan.occupy(plan.place_of(cell));
    }

    /// For the exact pixels of a game whose own walk starts its rows below `cell`, and half a cell
    /// to the left: no wall left of those lets its neighbour go first.
    pub fn with_first_cell(self, cell: Point) -> Self {
        let column = self.dungeon.composer.plan.place_of(cell).1 as isize;
        Self { first_column: Some(column.saturating_sub(1)), ..self }
    }
}

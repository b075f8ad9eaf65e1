//! Lit isometric dungeons.

use alloc::boxed::Box;
use core::ffi::{c_int, c_void};
use core::{ptr, slice};

use super::arguments::{known_flags, modest_size, narrow, need, span};
use super::canvas::{Target, pb_canvas};
use super::dungeon_pieces::pb_pieces;
use super::dungeon_spot::{Home, pb_occupant_callback, pb_spot};
use super::list::{Hold, pb_list};
use super::memory::{create, foresee};
use super::status::{Failure, Outcome, PB_ERROR_ARGUMENT, pb_status, run};
use crate::dungeon::{Cell, Dungeon, PieceGrid, Shading};
use crate::{BlendTable, DrawList, Point, Size, Trn};

/// For a cell: its arch, and its wall if that can fade, are blended with what is behind them.
pub const PB_CELL_FADING: u32 = 1;
/// For a cell: the game has sprites to draw there.
pub const PB_CELL_OCCUPIED: u32 = 2;

/// For a view: shades change smoothly between the cells' middles, and not at their edges.
pub const PB_VIEW_LIGHT_BY_PIXEL: u32 = 1;
/// For a view: its `first_cell` is given.
pub const PB_VIEW_FIRST_CELL: u32 = 2;

/// How to make a dungeon. Its tables are copied.
#[repr(C)]
pub struct pb_dungeon_options {
    /// Of the view: from 1 to 8,192.
    pub width: c_int,
    /// Of the view: from 1 to 8,192.
    pub height: c_int,
    /// A TRN of 256 bytes for each shade, from 0 for the brightest. Any tables will do, but ramps of
    /// 8, 16 or 32 colours are faster. `pb_palette_light_tables` makes all but the first.
    pub shades: *const u8,
    /// From 1 to 32.
    pub shade_count: c_int,
    /// 65,536 bytes as `pb_palette_blend_table` makes them, for what fades.
    pub blend: *const u8,
    /// Of the widest sprite, which can show when its cell is out of view. 0 is 2 cells.
    pub sprite_width: c_int,
    /// Of the tallest sprite. 0 is 5 cells.
    pub sprite_height: c_int,
}

/// Pieces and their shading, with the memory for drawing a view of them. It keeps no level.
///
/// It is in use while `pb_draw_dungeon` runs, and on a list until that frame ends. Meanwhile it can
/// be neither changed nor drawn again.
pub struct pb_dungeon {
    dungeon: Dungeon,
    shade_count: usize,
    is_in_use: bool,
    /// Whether `pb_dungeon_free` came while it was in use.
    is_freed: bool,
    /// What the list that holds this dungeon held before.
    earlier: Option<Hold>,
    spot: pb_spot,
}

/// Callbacks come back while some fields are in use. So these take a pointer, and borrow one field at
/// a time.
impl pb_dungeon {
    /// Fails unless `this`, which is null or valid, is there and not in use.
    unsafe fn idle(this: *mut Self) -> Outcome {
        match this.is_null() {
            true => Err(Failure::null("dungeon")),
            // SAFETY: the caller's promise.
            false if unsafe { (*this).is_in_use } => {
                Err(Failure::argument("dungeon", "is in its own callback, or in a list's frame"))
            }
            false => Ok(()),
        }
    }

    /// Ends the use of the valid dungeon at `this`, of which nothing may be borrowed any more.
    unsafe fn release(this: *mut c_void) {
        let this = this.cast::<Self>();
        // SAFETY: the caller's promise. It came from a box.
        unsafe {
            (*this).earlier = None;
            (*this).is_in_use = false;
            if (*this).is_freed {
                drop(Box::from_raw(this));
            }
        }
    }
}

/// # Safety
/// `start` must be null, or hold `count` tables for as long as the result is used.
unsafe fn tables<'a>(start: *const u8, count: c_int, most: usize) -> Outcome<&'a [Trn]> {
    if !(1..=most).contains(&(count as usize)) {
        return Err(Failure::range("shade_count"));
    }
    span(start, 0, "shades")?;
    // SAFETY: the caller's promise; a `Trn` is transparently its bytes.
    Ok(unsafe { slice::from_raw_parts(start.cast(), count as usize) })
}

/// Makes a dungeon. The art moves out of `pieces`, unless an argument is refused: free them next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_dungeon_new(
    pieces: Option<&mut pb_pieces>,
    options: Option<&pb_dungeon_options>,
    out: Option<&mut *mut pb_dungeon>,
) -> pb_status {
    create("pb_dungeon_new", out, || {
        let (pieces, options) = (need!(pieces), need!(options));
        let (view, cell) = (modest_size(options.width, options.height)?, pieces.cell);
        let or = |number, default: u16| if number == 0 { default.into() } else { number };
        let sprite = modest_size(
            or(options.sprite_width, 2 * cell.width),
            or(options.sprite_height, 5 * cell.height),
        )?;
        span(options.blend, 0, "blend")?;
        // SAFETY: the tables are whole, and there during this call, after which copies are used.
        let (shades, blend) =
            unsafe { (tables(options.shades, options.shade_count, 32)?, &*options.blend.cast()) };

        let cells = |view: u16, sprite: u16, cell| usize::from((view + sprite) / cell + 12);
        let cells = cells(view.width, sprite.width, cell.width)
            * cells(view.height, sprite.height, cell.height);
        foresee(cells.saturating_mul(128).saturating_add(256 << 10))?;
        let shading = Shading::new(shades, &BlendTable::from_static(blend));
        let shading = shading.map_err(|cause| Failure::new(PB_ERROR_ARGUMENT, &cause))?;
        let pieces = pieces.all.take().ok_or_else(pb_pieces::gone)?;
        Ok(pb_dungeon {
            dungeon: Dungeon::new(pieces, shading, view).with_largest_sprite(sprite),
            shade_count: shades.len(),
            is_in_use: false,
            is_freed: false,
            earlier: None,
            spot: pb_spot::CLOSED,
        })
    })
}

/// Frees a dungeon: at once, or when it is no longer in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_dungeon_free(dungeon: *mut pb_dungeon) {
    if !dungeon.is_null() {
        // SAFETY: it is from `pb_dungeon_new`, and only a use borrows it.
        unsafe {
            (*dungeon).is_freed = true;
            if !(*dungeon).is_in_use {
                pb_dungeon::release(dungeon.cast());
            }
        }
    }
}

/// Copies new tables over those of the first `shade_count` shades, as flowing lava needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_dungeon_set_shades(
    dungeon: *mut pb_dungeon,
    shades: *const u8,
    shade_count: c_int,
) -> pb_status {
    run("pb_dungeon_set_shades", || {
        // SAFETY: the dungeon is null or valid, and the tables are there during this call.
        unsafe {
            pb_dungeon::idle(dungeon)?;
            (*dungeon).dungeon.set_shades(tables(shades, shade_count, (*dungeon).shade_count)?);
        }
        Ok(())
    })
}

/// Which cell of a level. Columns run down to the right, and rows down to the left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pb_place {
    /// Diablo's x.
    pub column: c_int,
    /// Diablo's y.
    pub row: c_int,
}

/// What is in one cell, in one frame. A number that names no piece draws nothing.
#[repr(C)]
pub struct pb_cell {
    /// A floor or a wall, or -1.
    pub piece: c_int,
    /// A floor to go under that wall, or -1.
    pub floor: c_int,
    /// A second wall that is drawn over whoever stands in the cell, or -1.
    pub arch: c_int,
    /// One that has no table is the nearest that has.
    pub shade: c_int,
    /// `PB_CELL_FADING`, `PB_CELL_OCCUPIED`.
    pub flags: u32,
}

impl pb_cell {
    #[inline(always)]
    fn view(&self) -> Cell {
        let piece = |number: c_int| number.try_into().unwrap_or(PieceGrid::NONE);
        Cell::new(piece(self.piece))
            .on(piece(if self.floor < 0 { self.piece } else { self.floor }))
            .with_arch(piece(self.arch))
            .with_shade(self.shade.clamp(0, 255) as u8)
            .fading(self.flags & PB_CELL_FADING != 0)
            .occupied(self.flags & PB_CELL_OCCUPIED != 0)
    }
}

/// Fills in `cell` from the game's own grids. It starts with no pieces, shade 0 and no flags.
pub type pb_cell_callback = Option<
    unsafe extern "C" fn(context: *mut c_void, column: c_int, row: c_int, cell: *mut pb_cell),
>;

/// One frame of a level.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pb_view {
    /// Of the level: up to 65,535.
    pub columns: c_int,
    /// Of the level: up to 65,535.
    pub rows: c_int,
    /// Where the top-left corner of the box of cell 0, 0 goes: minus the camera's position.
    pub x: c_int,
    /// As `x`.
    pub y: c_int,
    /// Asked once for each of the level's cells that is in or near the view.
    pub cell: pb_cell_callback,
    /// Then called for each occupied cell, from back to front. It may be null.
    pub occupant: pb_occupant_callback,
    /// Passed to both.
    pub context: *mut c_void,
    /// `PB_VIEW_LIGHT_BY_PIXEL`, `PB_VIEW_FIRST_CELL`.
    pub flags: u32,
    /// More cells that are occupied, for a game that keeps its actors in a list, or null with 0.
    pub occupied: *const pb_place,
    /// How many.
    pub occupied_count: usize,
    /// For the exact pixels of a game whose own walk over the cells starts here, as Diablo's does:
    /// no wall left of that walk lets its neighbour go first.
    pub first_cell: pb_place,
}

/// Draws a dungeon from the point 0, 0, and index 0 wherever it has no pixel. It is fastest as the
/// first thing on a list. Both callbacks run before it returns, and `canvas` refuses their calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_dungeon(
    canvas: *mut pb_canvas,
    dungeon: *mut pb_dungeon,
    view: *const pb_view,
) -> pb_status {
    // SAFETY: each pointer is null or valid. The view and the canvas are copied, because callbacks
    // can reach them. The dungeon stays until its hold is dropped, after all that borrows it.
    run("pb_draw_dungeon", || unsafe {
        let (place, canvas, view) = (canvas, canvas.as_mut(), view.as_ref());
        let (target, view) = (ptr::read(need!(canvas).target()?), *need!(view));
        pb_dungeon::idle(dungeon)?;
        (*dungeon).is_in_use = true;
        let hold = Hold::new(dungeon.cast(), pb_dungeon::release);
        let mut outcome = Ok(());
        match target {
            Target::Pixels(mut part, whole) => pb_canvas::lock(place, || {
                let part = &raw mut part;
                let mut list = DrawList::on(&mut *part);
                outcome = record(&mut list, Home::Pixels(whole), dungeon, &view);
            }),
            Target::List(list) => {
                pb_list::take_commands(list, |commands| {
                    outcome = record(commands, Home::List(list), dungeon, &view);
                });
                if outcome.is_ok() {
                    (*dungeon).earlier = pb_list::hold(list, hold);
                }
            }
        }
        outcome
    })
}

/// Records nothing if it fails.
///
/// # Safety
/// The dungeon must be valid and marked as in use for as long as `list` has its commands. `list` must
/// be those of `home`.
#[inline(never)]
unsafe fn record(
    list: &mut DrawList<'static>,
    home: Home,
    dungeon: *mut pb_dungeon,
    wanted: &pb_view,
) -> Outcome {
    let &pb_view { cell, occupant, context, occupied, occupied_count, first_cell, .. } = wanted;
    let cells = Size::new(narrow(wanted.columns, "columns")?, narrow(wanted.rows, "rows")?);
    let ask = need!(cell);
    let flags = known_flags(wanted.flags, PB_VIEW_LIGHT_BY_PIXEL | PB_VIEW_FIRST_CELL)?;
    if occupied_count > 0 {
        span(occupied, occupied_count, "occupied")?;
    }
    // SAFETY: the caller's promise.
    let (spot, dungeon) = unsafe { (&raw mut (*dungeon).spot, &mut (*dungeon).dungeon) };
    let mut cell_flags = 0;
    let mut view = dungeon.view(cells, Point::new(wanted.x, wanted.y), |Point { x, y }| {
        let mut cell = pb_cell { piece: -1, floor: -1, arch: -1, shade: 0, flags: 0 };
        // SAFETY: the callback takes its own context.
        unsafe { ask(context, x, y, &mut cell) };
        cell_flags |= cell.flags;
        cell.view()
    });
    if cell_flags & !(PB_CELL_FADING | PB_CELL_OCCUPIED) != 0 {
        return Err(Failure::argument("cell", "gave a flag that means nothing"));
    }
    for index in 0..occupied_count {
        // SAFETY: there are that many.
        let pb_place { column, row } = unsafe { occupied.add(index).read() };
        view.occupy(Point::new(column, row));
    }
    if flags & PB_VIEW_FIRST_CELL != 0 {
        view = view.with_first_cell(Point::new(first_cell.column, first_cell.row));
    }
    list.dungeon(view.light_by_pixel(flags & PB_VIEW_LIGHT_BY_PIXEL != 0), |turn| {
        // SAFETY: the spot is the dungeon's, and only this frame opens it.
        unsafe { pb_spot::visit(spot, turn, home, occupant, context) };
    });
    Ok(())
}

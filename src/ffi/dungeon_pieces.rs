//! A dungeon's art, and the plans of its levels.

use alloc::boxed::Box;
use core::ffi::{c_int, c_void};

use super::arguments::{borrow, known_flags, need, size};
use super::map::pb_map;
use super::memory::{create, foresee, load};
use super::sprite::pb_sprite;
use super::status::{Failure, Outcome, PB_ERROR_ARGUMENT, pb_status, run};
use crate::dungeon::{PieceGrid, Pieces, Role};
use crate::{Point, Size};

/// For pieces: they are stored for a list of even columns. Either kind gives the right pixels on the
/// other's frames, but slowly.
pub const PB_PIECES_EVEN_COLUMNS: u32 = 1;

/// A picture that is drawn before every wall and sprite.
pub const PB_ROLE_FLOOR: c_int = 1;
/// A picture that is drawn in order among the sprites, and can fade. An arch is a wall too.
pub const PB_ROLE_WALL: c_int = 2;

/// The floors, walls and arches of a dungeon, numbered from 0 as they are added. Adding copies the
/// art, and allocates. If it fails, what it had added stays until the pieces are freed.
pub struct pb_pieces {
    /// Gone once a dungeon has taken them.
    pub(super) all: Option<Pieces>,
    pub(super) cell: Size,
}

impl pb_pieces {
    pub(super) fn gone() -> Failure {
        Failure::argument("pieces", "went into a dungeon")
    }

    fn open(&mut self) -> Outcome<&mut Pieces> {
        self.all.as_mut().ok_or_else(Self::gone)
    }

    /// More than adding the tallest picture takes.
    fn most_bytes_each(&self) -> usize {
        64 * self.cell.area().max(1024)
    }
}

fn role_of(role: c_int) -> Outcome<Role> {
    match role {
        PB_ROLE_FLOOR => Ok(Role::Floor),
        PB_ROLE_WALL => Ok(Role::Wall),
        _ => Err(Failure::range("role")),
    }
}

/// Makes no pieces yet, for diamonds whose box is even on both sides, up to 256x128. Diablo's is
/// 64x32. `flags` is 0 or `PB_PIECES_EVEN_COLUMNS`, for which the width is a multiple of 4.
#[unsafe(no_mangle)]
pub extern "C" fn pb_pieces_new(
    cell_width: c_int,
    cell_height: c_int,
    flags: u32,
    out: Option<&mut *mut pb_pieces>,
) -> pb_status {
    create("pb_pieces_new", out, || {
        let cell = size(cell_width, cell_height)?;
        let all = match known_flags(flags, PB_PIECES_EVEN_COLUMNS)? {
            0 => Pieces::new(cell),
            _ => Pieces::for_even_columns(cell),
        };
        let all = all.map_err(|cause| Failure::new(PB_ERROR_ARGUMENT, &cause))?;
        Ok(pb_pieces { all: Some(all), cell })
    })
}

/// Frees pieces, whether or not they went into a dungeon.
#[unsafe(no_mangle)]
pub extern "C" fn pb_pieces_free(pieces: Option<Box<pb_pieces>>) {
    drop(pieces);
}

/// Adds one of Diablo's levels from its CEL, MIN and SOL files: a piece for each byte of `sol`,
/// numbered from `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_pieces_add_diablo(
    pieces: Option<&mut pb_pieces>,
    cel: *const c_void,
    cel_length: usize,
    min: *const c_void,
    min_length: usize,
    sol: *const c_void,
    sol_length: usize,
    first: Option<&mut c_int>,
) -> pb_status {
    run("pb_pieces_add_diablo", || {
        let (pieces, first) = (need!(pieces).open()?, need!(first));
        // SAFETY: the files are there during this call.
        let (cel, min, sol) = unsafe {
            let cel = borrow(cel, cel_length, "cel")?;
            (cel, borrow(min, min_length, "min")?, borrow(sol, sol_length, "sol")?)
        };
        let bytes = cel_length.saturating_mul(3).saturating_add(min_length.saturating_mul(32));
        let numbers = load(bytes, || pieces.add_diablo(cel, min, sol).map_err(Failure::file))?;
        *first = numbers.start.into();
        Ok(())
    })
}

/// Adds a picture that stands on the bottom-left corner of its cell, in a `PB_ROLE_`, and gives its
/// number. It may be no wider than the cell. A floor may be 3 cells high, and a wall 8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_pieces_add_sprite(
    pieces: Option<&mut pb_pieces>,
    sprite: Option<&pb_sprite>,
    role: c_int,
    number: Option<&mut c_int>,
) -> pb_status {
    run("pb_pieces_add_sprite", || {
        let (pieces, role, number) = (need!(pieces), role_of(role)?, need!(number));
        // SAFETY: a sprite has been checked.
        let sprite = unsafe { need!(sprite).view()? };
        let added = load(pieces.most_bytes_each(), || {
            let added = pieces.open()?.add(sprite, role);
            added.map_err(|cause| Failure::new(PB_ERROR_ARGUMENT, &cause))
        });
        *number = added?.into();
        Ok(())
    })
}

/// A piece's number for each cell of a level. Only the game reads it, in its `pb_cell_callback`.
pub struct pb_piece_grid(PieceGrid);

/// Adds the tiles that an isometric layer of `map` uses, in a `PB_ROLE_`, and gives the piece of each
/// cell. The offset that the layer has from `floor_layer` is kept.
#[unsafe(no_mangle)]
pub extern "C" fn pb_pieces_add_layer(
    pieces: Option<&mut pb_pieces>,
    map: Option<&pb_map>,
    layer: c_int,
    floor_layer: c_int,
    role: c_int,
    out: Option<&mut *mut pb_piece_grid>,
) -> pb_status {
    create("pb_pieces_add_layer", out, || {
        let (pieces, map, role) = (need!(pieces), need!(map), role_of(role)?);
        let (layer, base) = (map.layer(layer)?, map.layer(floor_layer)?.offset);
        let art = layer.art.as_bytes().len().saturating_mul(4);
        foresee(art.saturating_add(pieces.most_bytes_each() + 2 * layer.tiles.size().area()))?;
        pieces.open()?.add_layer(layer, role, base).map(pb_piece_grid).map_err(Failure::file)
    })
}

/// Reads one of Diablo's DUN files, each of whose entries names 2x2 pieces in its level's TIL file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_piece_grid_from_dun(
    dun: *const c_void,
    dun_length: usize,
    til: *const c_void,
    til_length: usize,
    out: Option<&mut *mut pb_piece_grid>,
) -> pb_status {
    create("pb_piece_grid_from_dun", out, || {
        // SAFETY: the files are there during this call.
        let (dun, til) =
            unsafe { (borrow(dun, dun_length, "dun")?, borrow(til, til_length, "til")?) };
        foresee(dun_length.saturating_mul(4))?;
        PieceGrid::from_dun(dun, til).map(pb_piece_grid).map_err(Failure::file)
    })
}

/// Frees a grid.
#[unsafe(no_mangle)]
pub extern "C" fn pb_piece_grid_free(grid: Option<Box<pb_piece_grid>>) {
    drop(grid);
}

/// Gives the number of a grid's cells each way.
#[unsafe(no_mangle)]
pub extern "C" fn pb_piece_grid_size(
    grid: Option<&pb_piece_grid>,
    columns: Option<&mut c_int>,
    rows: Option<&mut c_int>,
) -> pb_status {
    run("pb_piece_grid_size", || {
        let (size, columns, rows) = (need!(grid).0.size(), need!(columns), need!(rows));
        (*columns, *rows) = (size.width.into(), size.height.into());
        Ok(())
    })
}

/// The piece in a cell. It is -1 if there is none, outside the grid, and for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_piece_grid_get(
    grid: Option<&pb_piece_grid>,
    column: c_int,
    row: c_int,
) -> c_int {
    let piece = grid.map(|grid| grid.0.get(Point::new(column, row)));
    piece.filter(|&piece| piece != PieceGrid::NONE).map_or(-1, c_int::from)
}

/// Changes the piece in a cell, to one up to 65,534, or -1 for none. Outside the grid it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn pb_piece_grid_set(
    grid: Option<&mut pb_piece_grid>,
    column: c_int,
    row: c_int,
    piece: c_int,
) -> pb_status {
    run("pb_piece_grid_set", || {
        let piece = match piece {
            -1 => PieceGrid::NONE,
            0..0xFFFF => piece as u16,
            _ => return Err(Failure::range("piece")),
        };
        need!(grid).0.set(Point::new(column, row), piece);
        Ok(())
    })
}

//! The level's art and grids.

use std::fmt::Display;
use std::path::Path;

use pocketblit::dungeon::{Dungeon, PieceGrid, Pieces, Role, Shading};
use pocketblit::{BlendTable, Clx, Palette, Size, Trn};

use crate::Result;

pub const VIEW: Size = Size::new(640, 352);
pub const CELL: Size = Size::new(64, 32);
pub const SIDE: usize = 112;
pub const CELLS: Size = Size::new(SIDE as u16, SIDE as u16);

/// By y, and then by x.
pub type Grid<T> = [T; SIDE * SIDE];

/// What does not change in a cell.
#[derive(Clone, Copy)]
pub struct Built {
    pub piece: u16,
    pub arch: u16,
    pub room: u8,
}

pub struct Level {
    pub palette: Palette,
    pub cells: Box<Grid<Built>>,
}

impl Level {
    pub fn load(folder: &Path, is_half: bool) -> Result<(Self, Dungeon)> {
        let mut pieces = if is_half { Pieces::for_even_columns(CELL) } else { Pieces::new(CELL) }?;
        let file = |name| read(&folder.join(name));
        let numbers = pieces
            .add_diablo(&file("tiles.cel")?, &file("tiles.min")?, &file("tiles.sol")?)
            .map_err(in_file(&folder.join("tiles.*")))?;
        let (arches, path) = (file("arches.clx")?, folder.join("arches.clx"));
        for arch in Clx::new(&arches).map_err(in_file(&path))?.lists().flat_map(|it| it.iter()) {
            pieces.add(arch, Role::Wall).map_err(in_file(&path))?;
        }

        let shades = table::<{ 16 * 256 }>(folder, "light.trn")?;
        let shades: Vec<Trn> = shades.as_chunks().0.iter().map(Trn::from_bytes).collect();
        let shading = Shading::new(&shades, &BlendTable::from_box(table(folder, "blend.bin")?))?;

        let grid = table::<{ 2 * SIDE * SIDE }>(folder, "pieces.bin")?;
        let (rooms, arches) = (
            table::<{ SIDE * SIDE }>(folder, "rooms.bin")?,
            table::<{ SIDE * SIDE }>(folder, "arches.bin")?,
        );
        let cell = |at: usize| Built {
            piece: u16::from_le_bytes(grid.as_chunks().0[at]),
            arch: arches[at]
                .checked_sub(1)
                .map_or(PieceGrid::NONE, |it| numbers.end.saturating_add(it.into())),
            room: rooms[at],
        };
        let cells: Vec<Built> = (0..SIDE * SIDE).map(cell).collect();
        let level = Self {
            palette: Palette::from_bytes(&*table(folder, "palette.pal")?),
            cells: cells.try_into().map_err(|_| "a grid has every cell")?,
        };
        Ok((level, Dungeon::new(pieces, shading, VIEW)))
    }
}

pub fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |cause| format!("{}: {cause}", path.display())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(std::fs::read(path).map_err(in_file(path))?)
}

pub fn table<const LENGTH: usize>(folder: &Path, name: &str) -> Result<Box<[u8; LENGTH]>> {
    let path = folder.join(name);
    let wrong = |bytes: Vec<u8>| in_file(&path)(format!("{} bytes, not {LENGTH}", bytes.len()));
    Ok(read(&path)?.try_into().map_err(wrong)?)
}

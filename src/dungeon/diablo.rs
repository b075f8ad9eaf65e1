//! Reads Diablo's level art: the tiles of a CEL file, stacked as MIN says, with SOL's flags.

use alloc::vec::Vec;
use core::ops::Range;

use super::error::refuse;
use super::pieces::{Piece, flag};
use super::strips::Slab;
use super::{DungeonError, Pieces};
use crate::Size;
use crate::machine::strip::{LEVELS, SPLIT_COURSES};

const CELL: Size = Size::new(64, 32);
const TILE: usize = 32;
const SLAB: usize = TILE / 2;

/// The bottom row comes first.
type Tile = [[Option<u8>; TILE]; TILE];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Square,
    Runs,
    Triangle { side: usize },
    Trapezoid { side: usize },
}

/// Which of a tile's pixels are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    All,
    /// The diamond of a floor's bottom tile, with 0 in its gaps.
    Floor {
        side: usize,
    },
    /// What that tile has above the diamond, but for index 0.
    Foliage {
        side: usize,
    },
}

struct Reader<'a> {
    pieces: &'a mut Pieces,
    frames: Vec<&'a [u8]>,
    /// For each frame, the lower slab of each form that has been cut.
    cut: Vec<Vec<(Kind, Part, Slab)>>,
}

impl Pieces {
    /// Adds the pieces of one of Diablo's levels, from its CEL, MIN and SOL files, and gives their
    /// numbers. The cell must be 64x32.
    pub fn add_diablo(
        &mut self,
        cel: &[u8],
        min: &[u8],
        sol: &[u8],
    ) -> Result<Range<u16>, DungeonError> {
        if self.strips.shape.cell() != CELL {
            refuse!("Diablo's cells are {CELL}, not {}", self.strips.shape.cell());
        }
        let each = min.len().checked_div(sol.len()).unwrap_or(0);
        if each * sol.len() != min.len()
            || !each.is_multiple_of(4)
            || !(4..=2 * LEVELS).contains(&each)
        {
            refuse!(
                "MIN: {} bytes are not 1 to 8 pairs of tiles for each of SOL's {} pieces",
                min.len(),
                sol.len()
            );
        }
        let (frames, first) = (frames(cel)?, self.all.len() as u16);
        let words = 128 * frames.len().min(min.len() / 2);
        self.strips.planes.iter_mut().for_each(|plane| plane.pool.reserve(words));
        let mut reader =
            Reader { cut: alloc::vec![Vec::new(); frames.len()], frames, pieces: self };
        for (number, (stack, &flags)) in min.chunks(each).zip(sol).enumerate() {
            let rows = stack.as_chunks().0.as_chunks().0.iter().rev();
            let rows: Vec<_> = rows.map(|row| row.map(u16::from_le_bytes)).collect();
            reader.piece(&rows, flags).map_err(|it| it.at(format_args!("MIN: piece {number}")))?;
        }
        Ok(first..self.all.len() as u16)
    }
}

fn frames(cel: &[u8]) -> Result<Vec<&[u8]>, DungeonError> {
    let mut words = cel.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) as usize);
    let (Some(count), Some(mut start)) = (words.next(), words.next()) else {
        refuse!("CEL: {} bytes are too few for a list of frames", cel.len());
    };
    if count > words.len() {
        refuse!("CEL: {} bytes are too few for the offsets of {count} frames", cel.len());
    }
    let mut frames = Vec::new();
    for (number, end) in (1..).zip(words.take(count)) {
        let Some(frame) = cel.get(start..end) else {
            refuse!("CEL: frame {number} is bytes {start} to {end}, of {}", cel.len());
        };
        frames.push(frame);
        start = end;
    }
    Ok(frames)
}

impl Reader<'_> {
    /// `rows` are MIN's entries, from the bottom.
    fn piece(&mut self, rows: &[[u16; 2]], flags: u8) -> Result<(), DungeonError> {
        let is_floor = flags & (flag::SOLID | flag::BLOCKS_MISSILES) == 0;
        let is_split = flags & flag::FADES != 0;
        let used = rows.iter().rposition(|row| row.iter().any(|entry| entry & 0xfff != 0));
        let levels = 2 * (used.unwrap_or(0) + 1);
        let floor_levels = if is_floor { 2 } else { 0 };
        let floor = self.pieces.add_courses(floor_levels)?;
        let split = self.pieces.add_courses(if is_split { SPLIT_COURSES } else { 0 })?;
        let wall = self.pieces.add_courses(levels)?;
        for (row, side) in (0..levels / 2).flat_map(|row| [(row, 0), (row, 1)]) {
            let (frame, kind) = (usize::from(rows[row][side] & 0xfff), rows[row][side] >> 12 & 7);
            let kind = match usize::from(kind) {
                _ if frame == 0 => continue,
                0 => Kind::Square,
                1 => Kind::Runs,
                kind @ (2 | 3) => Kind::Triangle { side: kind % 2 },
                kind @ (4 | 5) => Kind::Trapezoid { side: kind % 2 },
                _ => refuse!("frame {frame} has type {kind}, and the types are 0 to 5"),
            };
            if row == 0 && is_floor {
                self.tile((floor, side), frame, kind, Part::Floor { side })?;
                self.tile((wall, side), frame, kind, Part::Foliage { side })?;
            } else {
                self.tile((wall + 2 * row, side), frame, kind, Part::All)?;
            }
            if row == 0 && is_split {
                let has_corner = flags & flag::FADES_LEFT << side != 0;
                self.split((split, side), wall, (!is_floor).then_some(kind), has_corner);
            }
        }
        let wall = self.pieces.wall(wall, levels, flags, is_split);
        let piece = Piece { floor: self.pieces.add_floor(floor, floor_levels), ..wall };
        self.pieces.push(piece).map(drop)
    }

    /// Divides a bottom tile into what stays and what fades. Foliage has no `kind`.
    fn split(&mut self, (stays, side): Slab, wall: usize, kind: Option<Kind>, has_corner: bool) {
        let (strips, fades) = (&mut self.pieces.strips, stays + 2);
        let all = if kind == Some(Kind::Square) { fades } else { stays };
        (0..2).for_each(|level| strips.repeat((all + level, side), (wall + level, side)));
        if has_corner && matches!(kind, Some(Kind::Runs | Kind::Trapezoid { .. })) {
            let shape = strips.shape;
            let is_corner = |x, y| shape.outwards(side, x) >= 2 * y + 2;
            strips.repeat_part((stays + 1, side), (wall + 1, side), &|x, y| !is_corner(x, y));
            strips.repeat_part((fades + 1, side), (wall + 1, side), &is_corner);
        }
    }

    /// Fills `slab`, and the one above it.
    fn tile(
        &mut self,
        slab: Slab,
        frame: usize,
        kind: Kind,
        part: Part,
    ) -> Result<(), DungeonError> {
        let (strips, (course, side)) = (&mut self.pieces.strips, slab);
        let Some(cut) = self.cut.get_mut(frame - 1) else {
            refuse!("frame {frame} is past the last of CEL's {}", self.frames.len());
        };
        if let Some(&(.., old)) = cut.iter().find(|cut| (cut.0, cut.1) == (kind, part)) {
            (0..2).for_each(|level| strips.repeat((course + level, side), (old.0 + level, old.1)));
            return Ok(());
        }
        cut.push((kind, part, slab));
        if matches!(part, Part::Foliage { side } if kind == Kind::Triangle { side }) {
            return Ok(());
        }
        let tile = decode(self.frames[frame - 1], kind);
        let tile = tile.map_err(|error| error.at(format_args!("CEL: frame {frame}")))?;
        let shape = strips.shape;
        for level in 0..2 {
            strips.cut((course + level, side), &|x, y| {
                let row = SLAB * level + SLAB - 1 - y;
                let (pixel, is_inside) = (tile[row][x], shape.outwards(side, x) < slant(row));
                match part {
                    Part::All => pixel,
                    Part::Floor { .. } => is_inside.then_some(pixel.unwrap_or(0)),
                    Part::Foliage { .. } => pixel.filter(|&it| level == 1 && !is_inside && it != 0),
                }
            });
        }
        Ok(())
    }
}

/// The width of a triangle's row.
fn slant(row: usize) -> usize {
    (2 * row + 2).min(62 - 2 * row)
}

fn decode(mut bytes: &[u8], kind: Kind) -> Result<Tile, DungeonError> {
    let mut tile = [[None; TILE]; TILE];
    for (row, pixels) in tile.iter_mut().enumerate() {
        let mut take = |count: usize| match bytes.split_off(..count) {
            Some(taken) => Ok(taken),
            None => refuse!("it ends in row {row} of {TILE}"),
        };
        let mut put = |x: usize, colors: &[u8]| {
            pixels[x..].iter_mut().zip(colors).for_each(|(pixel, &color)| *pixel = Some(color));
        };
        match kind {
            Kind::Runs => {
                let mut x = 0;
                while x < TILE {
                    let count = take(1)?[0] as i8;
                    let end = x + usize::from(count.unsigned_abs());
                    if end > TILE {
                        refuse!("a run in row {row} ends in column {end}, of {TILE}");
                    }
                    put(x, take(count.max(0) as usize)?);
                    x = end;
                }
            }
            Kind::Square => put(0, take(TILE)?),
            Kind::Trapezoid { .. } if row >= SLAB => put(0, take(TILE)?),
            Kind::Triangle { side } | Kind::Trapezoid { side } => {
                let (width, padding) = (slant(row), slant(row) % 4);
                let stored = take(width + padding)?;
                match side {
                    0 => put(TILE - width, &stored[padding..]),
                    _ => put(0, &stored[..width]),
                }
            }
        }
    }
    Ok(tile)
}

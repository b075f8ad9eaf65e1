//! Random art and tables, each both as the library takes it and as the model does.

use fastrand::Rng;
use pocketblit::dungeon::{Pieces, Role};
use pocketblit::{BlendTable, ClxBuf, Size, Trn};

use crate::common::{Pixels, clx, clx_list};
use crate::model::{Dot, Piece};

/// Ramps, ramps with exceptions, or no rule at all.
pub fn shades(random: &mut Rng) -> Vec<Trn> {
    let (length, kind) = ([8, 16, 16, 32][random.usize(..4)], random.u8(..6));
    let count = [1, 2, 5, 16, 16, 32][random.usize(..6)];
    let shade = |shade: usize| {
        let by = (shade * length / (count - 1).max(1)) as u8;
        Trn::from_fn(|color| match (kind, color) {
            (0, _) | (1, 40..44) => random.u8(..),
            (2..5, 0) => 0,
            _ if color % length as u8 + by < length as u8 => color + by,
            _ => 0,
        })
    };
    (0..count).map(shade).collect()
}

pub fn blend(random: &mut Rng) -> BlendTable {
    let (salt, black) = (random.usize(..) | 1, random.u8(..2));
    let mixed = |at: usize| (at.wrapping_mul(salt) >> 5) as u8 ^ black;
    BlendTable::from_box((0..1 << 16).map(mixed).collect::<Vec<_>>().try_into().unwrap())
}

/// The colours of one picture. Which they are decides how it can be lit.
fn colors(random: &mut Rng) -> impl FnMut() -> u8 + use<> {
    let (range, mut random) =
        ([1..128, 1..128, 0..128, 0..255, 12..16][random.usize(..5)].clone(), random.fork());
    move || random.u8(range.clone())
}

pub fn picture(random: &mut Rng, size: Size, is_solid: impl Fn(i32, i32) -> bool) -> Pixels {
    let mut color = colors(random);
    let row = |y| (0..size.width.into()).map(|x| is_solid(x, y).then(&mut color)).collect();
    (0..size.height.into()).map(row).collect()
}

/// A picture with holes of some size.
pub fn ragged(random: &mut Rng, size: Size) -> Pixels {
    let (across, down, gaps) = (random.i32(1..20), random.i32(1..20), random.i32(2..9));
    picture(random, size, |x, y| (x / across + y / down) % gaps != 1)
}

fn dots(pixels: &Pixels, fades: impl Fn(i32, i32) -> bool) -> Vec<Dot> {
    let rows = (0..).zip(pixels.iter().rev());
    let all =
        rows.flat_map(|(row, pixels)| (0..).zip(pixels).map(move |(x, pixel)| (x, row, pixel)));
    all.filter_map(|(x, row, &pixel)| Some(Dot { x, row, color: pixel?, fades: fades(x, row) }))
        .collect()
}

/// Six floors, and then six walls.
pub fn add_pictures(random: &mut Rng, cell: Size, pieces: &mut Pieces) -> Vec<Piece> {
    let (half_width, half_height) = (i32::from(cell.width / 2), i32::from(cell.height / 2));
    let (has_flat_top, has_tall_floor) = (random.bool(), random.u8(..5) == 0);
    let is_in_diamond = |x: i32, y: i32| {
        let (out, slant) =
            ((x - half_width).max(half_width - 1 - x), |y| y * half_width / half_height);
        match (has_flat_top, y < half_height) {
            (true, true) => out < slant(y + 1),
            (false, true) => out < slant(y),
            (_, false) => out < half_width - slant(y - half_height),
        }
    };
    let piece = |number| {
        let height = match number {
            5 if has_tall_floor => random.u16(1..=3 * cell.height),
            ..6 => cell.height,
            _ => random.u16(1..=[3, 7][number % 2] * cell.height),
        };
        let size = Size::new(if number == 11 { cell.width / 2 + 1 } else { cell.width }, height);
        let pixels = match number {
            0..=4 => picture(random, size, is_in_diamond),
            6 => picture(random, size, |_, _| true),
            _ => ragged(random, size),
        };
        let (art, all) =
            (ClxBuf::new(&clx(std::slice::from_ref(&pixels))).unwrap(), dots(&pixels, |_, _| true));
        let role = if number < 6 { Role::Floor } else { Role::Wall };
        assert_eq!(pieces.add(art.sprite(0), role), Ok(number as u16));
        match role {
            Role::Floor => Piece { floor: all, is_floor: true, ..Piece::default() },
            Role::Wall => Piece { wall: all, is_solid: true, ..Piece::default() },
        }
    };
    (0..12).map(piece).collect()
}

/// A level's art in Diablo's formats.
#[derive(Clone)]
pub struct Files {
    pub cel: Vec<u8>,
    pub min: Vec<u8>,
    pub sol: Vec<u8>,
}

/// Whether a pixel of a tile is in the half of a diamond on `side`. Rows count from the bottom.
fn is_in_triangle(side: usize, x: i32, row: i32) -> bool {
    (if side == 0 { 31 - x } else { x }) < (2 * row + 2).min(62 - 2 * row)
}

fn tile(random: &mut Rng, kind: usize) -> (Pixels, Vec<u8>) {
    let size = Size::new(32, 32);
    let pixels = match kind {
        1 => ragged(random, size),
        _ => picture(random, size, |x, y| {
            kind == 0 || kind > 3 && y < 16 || is_in_triangle(kind % 2, x, 31 - y)
        }),
    };
    let mut bytes = Vec::new();
    for row in pixels.iter().rev() {
        let solid: Vec<u8> = row.iter().flatten().copied().collect();
        let padding = vec![0xee; solid.len() % 4];
        match kind {
            1 => row.chunk_by(|a, b| a.is_some() == b.is_some()).for_each(|run| {
                bytes.push(if run[0].is_some() {
                    run.len() as u8
                } else {
                    (run.len() as u8).wrapping_neg()
                });
                bytes.extend(run.iter().flatten());
            }),
            2 | 4 => bytes.extend([padding, solid].concat()),
            _ => bytes.extend([solid, padding].concat()),
        }
    }
    (pixels, bytes)
}

/// Six floors, and then six walls, of tiles that several share.
pub fn diablo(random: &mut Rng) -> (Files, Vec<Piece>) {
    let (tiles, frames): (Vec<_>, Vec<_>) = (0..18).map(|frame| tile(random, frame % 6)).unzip();
    let (rows, mut min, mut sol) = ([5, 8, 1][random.usize(..3)], Vec::new(), Vec::new());
    let piece = |number| {
        let is_floor = number < 6;
        let flags = random.u8(..64) & !5 | if is_floor { 0 } else { [1, 4, 5][random.usize(..3)] };
        let mut piece = Piece { is_floor, is_solid: flags & 1 != 0, ..Piece::default() };
        let height = if number < 5 { 1 } else { random.i32(1..=rows) };
        for (level, side) in (0..rows).rev().flat_map(|level| [(level, 0), (level, 1)]) {
            let kind = if number < 3 { 2 + side } else { random.usize(..6) };
            let frame = kind + 6 * random.usize(..3);
            if level >= height || number > 3 && random.u8(..8) == 0 {
                min.extend([0, 0]);
                continue;
            }
            min.extend(((kind << 12 | (frame + 1)) as u16).to_le_bytes());
            let is_corner = |x: i32, row: i32| (if side == 0 { x } else { 31 - x }) < 2 * row - 32;
            let has_corner = flags & 16 << side != 0 && !matches!(kind, 2 | 3);
            let fades =
                |x, row| level > 0 || !is_floor && (kind == 0 || has_corner && is_corner(x, row));
            let mut standing = dots(&tiles[frame], |x, row| flags & 8 != 0 && fades(x, row));
            let placed =
                |dot: Dot| Dot { x: dot.x + 32 * side as i32, row: dot.row + 32 * level, ..dot };
            if is_floor && level == 0 {
                let filled =
                    tiles[frame].iter().map(|row| row.iter().map(|it| it.or(Some(0))).collect());
                let filled = dots(&filled.collect(), |_, _| false).into_iter();
                piece
                    .floor
                    .extend(filled.filter(|it| is_in_triangle(side, it.x, it.row)).map(placed));
                standing.retain(|it| {
                    it.row >= 16 && it.color != 0 && !is_in_triangle(side, it.x, it.row)
                });
            }
            piece.wall.extend(standing.into_iter().map(placed));
        }
        sol.push(flags);
        piece
    };
    let pieces = (0..12).map(piece).collect();
    (Files { cel: clx_list(&frames), min, sol }, pieces)
}

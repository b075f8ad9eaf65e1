//! A dungeon's art.

use alloc::vec::Vec;

use super::cell::NO_PIECE;
use super::error::refuse;
use super::shape::Shape;
use super::strips::Strips;
use super::{DungeonError, Shading};
use crate::machine::strip::{Floor, LEVELS, Site};
use crate::{Point, Size, Sprite};

/// The half cells that a picture may be high. A wall may be an arch, which lacks the highest level.
const MOST_LEVELS: usize = LEVELS - 2;
const MOST_FLOOR_LEVELS: usize = 6;

/// The bits of Diablo's SOL that drawing reads.
pub(super) mod flag {
    pub const SOLID: u8 = 1;
    pub const BLOCKS_MISSILES: u8 = 4;
    pub const FADES: u8 = 8;
    pub const FADES_LEFT: u8 = 16;
}

/// What a picture is to a dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is drawn before every wall and sprite.
    Floor,
    /// It is drawn in order among the sprites, and can fade. An arch is a wall too.
    Wall,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct Piece {
    /// For each side, a bit for each level of the wall that is not blank.
    pub levels: [u16; 2],
    /// As in a [`Site`].
    pub floor: u16,
    pub wall: u16,
    pub floor_ways: u8,
    /// What it gives a cell that is not fading, and one that is.
    pub marks: [u8; 2],
}

/// The floors, walls and arches of a dungeon, in the form that draws fastest. They are numbered
/// from 0, as they are added.
pub struct Pieces {
    pub(super) strips: Strips,
    pub(super) all: Vec<Piece>,
}

impl Pieces {
    /// No pieces yet, for diamonds whose box is `cell`.
    pub fn new(cell: Size) -> Result<Self, DungeonError> {
        Shape::new(cell, false).map(Self::of_shape)
    }

    /// The same for frames of [even columns](crate::Bands::with_even_columns). Either kind gives
    /// the right pixels on the other's frames, but slowly.
    pub fn for_even_columns(cell: Size) -> Result<Self, DungeonError> {
        Shape::new(cell, true).map(Self::of_shape)
    }

    fn of_shape(shape: Shape) -> Self {
        Self { strips: Strips::new(shape), all: Vec::new() }
    }

    /// Adds a picture that stands on the bottom-left corner of its cell, and gives its number.
    ///
    /// It may be no wider than the cell. A floor may be 3 cells high, and a wall 7.
    pub fn add(&mut self, picture: Sprite<'_>, role: Role) -> Result<u16, DungeonError> {
        let top = Point::new(0, -i32::from(picture.size().height));
        self.add_pixels(&mut picture.pixels().map(|(at, color)| (top + at, color)), role)
    }

    /// Points count from the bottom-left corner of the cell's box, so rows are negative.
    pub(super) fn add_pixels(
        &mut self,
        pixels: &mut dyn Iterator<Item = (Point, u8)>,
        role: Role,
    ) -> Result<u16, DungeonError> {
        let Shape { width, height, .. } = self.strips.shape;
        let most = if role == Role::Floor { MOST_FLOOR_LEVELS } else { MOST_LEVELS };
        // The bottom row comes first.
        let mut picture = Vec::new();
        for (at, color) in pixels {
            let (x, row) = (at.x as usize, !at.y as usize);
            if x >= 2 * width || row >= most * height {
                refuse!(
                    "the picture reaches outside the {}x{} pixels that stand on its cell: cut it \
                     up, or draw it as a sprite",
                    2 * width,
                    most * height
                );
            }
            picture.resize(picture.len().max((row / height + 1) * 2 * width * height), None);
            picture[row * 2 * width + x] = Some(color);
        }
        let levels = picture.chunks(2 * width * height);
        let first = self.add_courses(levels.len())?;
        let count = levels.len();
        for (course, level) in (first..).zip(levels) {
            for side in 0..2 {
                let pixel = |x, y| level[((height - 1 - y) * 2 + side) * width + x];
                self.strips.cut((course, side), &pixel);
            }
        }
        let piece = match role {
            Role::Floor => Piece { floor: self.add_floor(first, count), ..Piece::default() },
            Role::Wall => self.wall(first, count, flag::SOLID | flag::FADES, false),
        };
        self.push(piece)
    }

    /// Makes a floor of `count` courses from `first` on, and gives its number.
    pub(super) fn add_floor(&mut self, first: usize, count: usize) -> u16 {
        if count == 0 {
            return 0;
        }
        self.strips.floors.push(Floor {
            course: first as u16,
            levels: count as u8,
            is_diamond: false,
        });
        self.strips.floors.len() as u16 - 1
    }

    /// Works out how each piece can be lit. Gives the shade from which the floors that have the faster
    /// form are all black.
    pub(super) fn study(&mut self, shading: &Shading) -> u8 {
        self.strips.study(shading);
        let mut black_from = 0;
        for piece in &mut self.all {
            let look = self
                .strips
                .look_of_floor(piece.floor)
                .filter(|look| look.ways() != 0)
                .unwrap_or_default();
            (piece.floor_ways, black_from) = (look.ways() << 5, look.black_from().max(black_from));
        }
        black_from
    }

    pub(super) fn add_courses(&mut self, count: usize) -> Result<usize, DungeonError> {
        if self.strips.courses() + count > u16::MAX.into() {
            refuse!("the pieces are over {} half cells high in all", u16::MAX);
        }
        Ok(self.strips.add_courses(count))
    }

    /// The piece whose wall is `count` courses from `first` on.
    pub(super) fn wall(&self, first: usize, count: usize, flags: u8, is_split: bool) -> Piece {
        let levels = [0, 1].map(|side| {
            let used = (0..count).filter(|level| !self.strips.is_blank((first + level, side)));
            used.map(|level| 1 << level).sum()
        });
        let mark = |wanted: u8, mark: u8| if flags & wanted == 0 { 0 } else { mark };
        let marks = mark(flag::SOLID, Site::SOLID)
            | mark(flag::SOLID | flag::BLOCKS_MISSILES, Site::BARRIER);
        let fading = mark(flag::FADES, Site::WALL_FADES | if is_split { Site::SPLITS } else { 0 });
        Piece { wall: first as u16, levels, marks: [marks, marks | fading], ..Piece::default() }
    }

    pub(super) fn push(&mut self, piece: Piece) -> Result<u16, DungeonError> {
        if self.all.len() == usize::from(NO_PIECE) {
            refuse!("there are over {NO_PIECE} pieces");
        }
        self.all.push(piece);
        Ok(self.all.len() as u16 - 1)
    }
}

impl core::fmt::Debug for Pieces {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut pieces = f.debug_struct("Pieces");
        pieces.field("count", &self.all.len()).field("bytes", &self.strips.bytes()).finish()
    }
}

/// No piece has this number.
pub(super) const NO_PIECE: u16 = u16::MAX;

/// What is in one cell of a dungeon, in one frame. A number that names no piece draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Cell {
    pub(super) floor: u16,
    pub(super) piece: u16,
    pub(super) arch: u16,
    pub(super) shade: u8,
    pub(super) is_fading: bool,
    pub(super) is_occupied: bool,
}

impl Cell {
    /// Nothing, in full light.
    pub const EMPTY: Self = Self::new(NO_PIECE);

    /// A floor or a wall, in full light.
    #[inline(always)]
    pub const fn new(piece: u16) -> Self {
        Self { floor: piece, piece, arch: NO_PIECE, shade: 0, is_fading: false, is_occupied: false }
    }

    /// This cell, with a floor under its wall.
    #[inline(always)]
    pub const fn on(self, floor: u16) -> Self {
        Self { floor, ..self }
    }

    /// This cell, with a second wall that is drawn over whoever stands in the cell. It may be
    /// up to 7 cells high.
    #[inline(always)]
    pub const fn with_arch(self, arch: u16) -> Self {
        Self { arch, ..self }
    }

    /// This cell at a shade. One past the darkest is the darkest.
    #[inline(always)]
    pub const fn with_shade(self, shade: u8) -> Self {
        Self { shade, ..self }
    }

    /// Whether the arch, and the wall if it can fade, are blended with what is behind them.
    #[inline(always)]
    pub const fn fading(self, is_fading: bool) -> Self {
        Self { is_fading, ..self }
    }

    /// Whether the game has sprites to draw in this cell.
    #[inline(always)]
    pub const fn occupied(self, is_occupied: bool) -> Self {
        Self { is_occupied, ..self }
    }
}

impl Default for Cell {
    fn default() -> Self {
        Self::EMPTY
    }
}

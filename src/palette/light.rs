use super::Trn;
use super::storage::Storage;
use crate::machine::tile::Move;

/// The most tables that are lit by arithmetic.
pub(super) const SHADES: usize = 32;

static UNCHANGED: Trn = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < table.len() {
        table[index] = index as u8;
        index += 1;
    }
    Trn::from_bytes(&table)
};

/// A TRN for each light level. Level 0 is full light, and draws fastest; higher levels are darker.
#[derive(Clone, Debug)]
pub struct LightRamp {
    trns: Storage<[Trn]>,
    /// From this table on, each gives one colour for all.
    first_flat: usize,
    pub(super) moves: Option<Moves>,
}

/// The [`Move`] of each table.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    pub by: [u8; SHADES],
    pub ramp_bits: u8,
    pub lowest: u8,
}

impl LightRamp {
    /// Full light at every level.
    pub const NONE: Self = Self::from_static(&[]);

    /// Uses tables that were built ahead of time for level 1 and up, without copying them.
    pub const fn from_static(trns: &'static [Trn]) -> Self {
        Self::from_storage(Storage::Static(trns))
    }

    pub(super) const fn from_storage(trns: Storage<[Trn]>) -> Self {
        let mut lit = trns.get();
        while let [brighter @ .., darkest] = lit
            && is_flat(darkest)
        {
            lit = brighter;
        }
        Self { first_flat: lit.len(), trns, moves: None }
    }

    /// The tables of level 1 and up.
    #[inline]
    pub fn trns(&self) -> &[Trn] {
        self.trns.get()
    }

    /// The table of `level`. That of level 0 changes nothing, and a level past the darkest is the
    /// darkest.
    pub fn trn(&self, level: u8) -> &Trn {
        self.trns().get(self.index(level)).unwrap_or(&UNCHANGED)
    }

    #[inline(always)]
    fn index(&self, level: u8) -> usize {
        usize::from(level).min(self.trns().len()).wrapping_sub(1)
    }

    /// The one colour that everything has at `level`, if it is that dark.
    #[inline(always)]
    pub(crate) fn flat_color(&self, level: u8) -> Option<u8> {
        let index = self.index(level);
        self.trns().get(index).filter(|_| index >= self.first_flat).map(|trn| trn[0])
    }

    /// What the table of `level` does, if arithmetic can do it.
    #[inline(always)]
    pub(crate) fn shortcut(&self, level: u8) -> Option<Move> {
        let &Moves { ref by, ramp_bits, lowest } = self.moves.as_ref()?;
        Some(Move { by: *by.get(self.index(level))?, ramp_bits, lowest })
    }
}

const fn is_flat(trn: &Trn) -> bool {
    let (colors, mut same) = (trn.as_bytes(), 1);
    while same < colors.len() && colors[same] == colors[0] {
        same += 1;
    }
    same == colors.len()
}

use super::Trn;
use super::storage::Storage;

/// A TRN for each light level. Level 0 is full light, and draws fastest; higher levels are darker.
#[derive(Clone, Debug)]
pub struct LightRamp(pub(super) Storage<[Trn]>);

impl LightRamp {
    /// Full light at every level.
    pub const NONE: Self = Self::from_static(&[]);

    /// Uses tables that were built ahead of time for level 1 and up, without copying them.
    pub const fn from_static(trns: &'static [Trn]) -> Self {
        Self(Storage::Static(trns))
    }

    /// The tables of level 1 and up.
    #[inline]
    pub fn trns(&self) -> &[Trn] {
        self.0.get()
    }
}

use core::ops::Index;

use super::Palette;

/// Maps each palette index to another: team colours, coloured text, light levels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Trn([u8; 256]);

impl Trn {
    /// The same maps, as the machine layer takes them.
    #[allow(dead_code, reason = "only models have a use for it")]
    #[allow(unsafe_code)]
    pub(crate) fn tables(trns: &[Self]) -> &[[u8; 256]] {
        // SAFETY: a `Trn` is transparently its table.
        unsafe { core::slice::from_raw_parts(trns.as_ptr().cast(), trns.len()) }
    }

    /// The map that turns index `i` into `bytes[i]`, as a `.trn` file holds it.
    pub const fn from_bytes(bytes: &[u8; 256]) -> Self {
        Self(*bytes)
    }

    /// The map that turns index `i` into `map(i)`.
    pub fn from_fn(mut map: impl FnMut(u8) -> u8) -> Self {
        Self(core::array::from_fn(|index| map(index as u8)))
    }

    /// Shows art made for the palette `from` in the nearest colours of `to`. An index that has the
    /// same colour in both stays as it is.
    pub fn between(from: &Palette, to: &Palette) -> Self {
        Self::from_fn(|i| if from[i] == to[i] { i } else { to.nearest(from[i]) })
    }

    /// This map and then `next`, as one: a team colour in dim light.
    pub fn then(&self, next: &Self) -> Self {
        Self::from_fn(|index| next[self[index]])
    }

    /// The bytes that [`Trn::from_bytes`] reads.
    pub const fn as_bytes(&self) -> &[u8; 256] {
        &self.0
    }
}

/// The map that changes nothing.
impl Default for Trn {
    fn default() -> Self {
        Self::from_fn(|index| index)
    }
}

impl Index<u8> for Trn {
    type Output = u8;

    fn index(&self, index: u8) -> &u8 {
        &self.0[usize::from(index)]
    }
}

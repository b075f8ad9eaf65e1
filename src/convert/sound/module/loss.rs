//! What a song can use that the mixer does not play.

use std::collections::BTreeSet;

pub type Losses = BTreeSet<Loss>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// The device has no cycles or memory for it, and every note is still there. It is a warning.
    Colour(&'static str),
    /// Notes would be missing or wrong, so the song is refused.
    Notes(&'static str),
}

impl Loss {
    pub const FILTERS: Self = Self::Colour("resonant filters");
    pub const MODPLUG_EFFECTS: Self = Self::Notes("effects that only OpenMPT has");
}

//! Inks for art that was made for another palette.

use super::Ink;
use crate::palette::{PaletteBank, PaletteId};

impl PaletteBank {
    /// Draws art made for `id` in the nearest of the screen's original colours. From there on, it
    /// follows the screen's modifiers.
    pub fn ink(&self, id: PaletteId) -> Ink<'_> {
        self.to_screen(id).map_or(Ink::PLAIN, Ink::remap)
    }
}

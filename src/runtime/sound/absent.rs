//! Stands in for the loop's sound, which needs an allocator.

use crate::backend::{Buttons, Error};

#[derive(Default)]
pub struct Slot {}

impl Slot {
    pub fn end_tick(&mut self, _: Buttons, _: Buttons) -> Result<(), Error> {
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

//! The steps of one frame, on any back end.

use super::colors::{Colors, Levels};
use super::error::Cause;
use super::painter::{Painter, Shape};
use crate::Size;
use crate::machine::present::ColorTable;

/// What a back end does for each frame, in this order.
pub(super) trait Display {
    /// Waits until there is a buffer to draw in.
    fn begin(&mut self) -> Result<Shape, Cause>;
    /// Lends that buffer, as often as asked.
    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8]));
    /// Shows it, with `colors` if the hardware palette has to change. False if they have to wait.
    fn show(&mut self, colors: Option<&Levels>) -> Result<bool, Cause>;
}

/// Takes frames of one size through those steps.
pub(super) struct Presenter {
    pub colors: Colors,
    size: Size,
    /// Whether the hardware palette lacks the latest colours.
    owes_colors: bool,
    /// Once a frame's first rows have come.
    frame: Option<Result<Painter, Cause>>,
}

impl Presenter {
    pub fn new(size: Size) -> Self {
        Self { colors: Colors::new(), size, owes_colors: false, frame: None }
    }

    pub fn write(&mut self, display: &mut dyn Display, paint: &mut Paint<'_>) {
        let frame = self.frame.get_or_insert_with(|| {
            let shape = display.begin()?;
            self.owes_colors |= self.colors.prepare(shape.format) && shape.format.is_indexed();
            Ok(Painter::new(self.size, shape))
        });
        if let Ok(painter) = frame {
            display.draw(&mut |buffer| paint(painter, self.colors.table(), buffer));
        }
    }

    pub fn show(&mut self, display: &mut dyn Display) -> Result<(), Cause> {
        if self.frame.take().transpose()?.is_some() {
            self.owes_colors &= !display.show(self.owes_colors.then(|| self.colors.levels()))?;
        }
        Ok(())
    }
}

/// Writes rows with a painter, in some colours, to a display's buffer.
pub(super) type Paint<'a> = dyn FnMut(&mut Painter, &ColorTable, &mut [u8]) + 'a;

//! Tells a listener what a canvas draws.

use super::{Ink, Outline};
use crate::{Flip, Point, Sprite, Surface};

/// Called after each command, with the part of the screen that it was clipped to. Points count from
/// that part's corner.
pub(crate) trait Recorder: Send + Sync {
    fn fill(&mut self, clipped: Surface<&[u8]>, color: u8);

    fn sprite(
        &mut self,
        clipped: Surface<&[u8]>,
        sprite: Sprite<'_>,
        at: Point,
        ink: Ink<'_>,
        flip: Flip,
    );

    fn outline(&mut self, clipped: Surface<&[u8]>, sprite: Sprite<'_>, at: Point, outline: Outline);

    /// Anything else. The surface shows what it did.
    fn pixels(&mut self, clipped: Surface<&[u8]>);
}

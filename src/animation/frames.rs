use crate::{Flip, Point, Size, SpriteId};

/// One picture of an [`Animation`]: which, for how long, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The picture.
    pub sprite: SpriteId,
    /// How long it shows. 0 stands for 100, as art without timings has it.
    pub duration_ms: u32,
    /// What to add to the point at which it is drawn.
    pub origin: Point,
    /// The point of the picture that is put where it is drawn, if not its top-left corner.
    pub pivot: Option<Point>,
}

impl Frame {
    /// Shows the sprite `frame` of the first list for `duration_ms`.
    pub const fn new(frame: u16, duration_ms: u32) -> Self {
        Self { sprite: SpriteId::new(0, frame), duration_ms, origin: Point::ZERO, pivot: None }
    }

    /// Takes the sprite from this list of a sheet.
    pub const fn list(self, list: u16) -> Self {
        Self { sprite: SpriteId::new(list, self.sprite.frame), ..self }
    }

    /// With this origin.
    pub const fn origin(self, origin: Point) -> Self {
        Self { origin, ..self }
    }

    /// With this pivot.
    pub const fn pivot(self, pivot: Point) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    /// The top-left corner of this frame's sprite, of `size`, when it is drawn at `at`.
    ///
    /// A flip mirrors it about `at`. With neither origin nor pivot it stays in its box.
    pub fn corner(self, at: Point, size: Size, flip: Flip) -> Point {
        if self.pivot.is_none() && self.origin == Point::ZERO {
            return at;
        }
        let offset = self.origin - self.pivot.unwrap_or_default();
        let mirrored = -(offset + Point::new(size.width.into(), size.height.into()));
        at + Point::new(
            if flip.is_horizontal() { mirrored.x } else { offset.x },
            if flip.is_vertical() { mirrored.y } else { offset.y },
        )
    }

    #[inline(never)]
    pub(super) fn micros(self) -> u64 {
        1000 * u64::from(if self.duration_ms == 0 { 100 } else { self.duration_ms })
    }
}

/// Frames, and the order in which they play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animation {
    pub(super) frames: &'static [Frame],
    pub(super) reverse: bool,
    pub(super) ping_pong: bool,
    pub(super) repeat: u32,
}

impl Animation {
    /// Plays `frames` from first to last, for ever.
    pub const fn new(frames: &'static [Frame]) -> Self {
        Self { frames, reverse: false, ping_pong: false, repeat: 0 }
    }

    /// Starts at the other end.
    pub const fn reversed(self) -> Self {
        Self { reverse: !self.reverse, ..self }
    }

    /// Turns round at each end, without showing that end twice.
    pub const fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Finishes after this many passes, or never if it is 0. As in Aseprite, each way of a
    /// ping-pong is one pass.
    pub const fn repeat(self, passes: u32) -> Self {
        Self { repeat: passes, ..self }
    }

    /// The frames, in the order of the file.
    pub const fn frames(self) -> &'static [Frame] {
        self.frames
    }
}

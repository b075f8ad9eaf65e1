use super::Vec2;
use crate::fixed::Fixed;
use crate::geometry::{Point, Rect, Size};

/// The part of a level that the screen shows. It follows a target, and stays within bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The place in the level that is in the middle of the screen.
    center: Vec2,
    screen: Size,
    bounds: Option<Rect>,
    slack: Size,
    pace: Fixed,
}

impl Camera {
    /// A camera that shows `screen` pixels from 0, 0, and keeps its target exactly in the middle.
    pub const fn new(screen: Size) -> Self {
        let center = Vec2::whole(screen.width as i32 / 2, screen.height as i32 / 2);
        Self { center, screen, bounds: None, slack: Size::new(0, 0), pace: Fixed::ONE }
    }

    /// Never shows anything outside `bounds`. Bounds smaller than the screen are centred on it.
    pub const fn within(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Stands still while the target is in a box of this size in the middle of the screen.
    pub const fn slack(self, slack: Size) -> Self {
        Self { slack, ..self }
    }

    /// Makes up this part, 0 to 1, of what it lags behind in each call of [`Camera::follow`].
    pub const fn pace(self, pace: Fixed) -> Self {
        Self { pace, ..self }
    }

    /// Moves after `target`. Call it once a tick.
    pub fn follow(&mut self, target: Vec2) {
        let pace = self.pace.max(Fixed::ZERO).min(Fixed::ONE);
        let along = |center: Fixed, target: Fixed, slack: u16| {
            center.lerp(target.towards(center, i32::from(slack / 2)), pace)
        };
        self.jump_to(Vec2::new(
            along(self.center.x, target.x, self.slack.width),
            along(self.center.y, target.y, self.slack.height),
        ));
    }

    /// Puts `target` in the middle at once, as far as the bounds allow.
    pub fn jump_to(&mut self, target: Vec2) {
        self.center = self.confined(target);
    }

    /// The pixels of the level that the screen shows.
    pub fn view(&self) -> Rect {
        let half = Point::new((self.screen.width / 2).into(), (self.screen.height / 2).into());
        Rect { at: self.confined(self.center).floor() - half, size: self.screen }
    }

    /// Where on the screen a place in the level is.
    pub fn to_screen(&self, place: impl Into<Vec2>) -> Point {
        place.into().floor() - self.view().at
    }

    fn confined(&self, center: Vec2) -> Vec2 {
        let Some(Rect { at, size }) = self.bounds else { return center };
        let along = |center: Fixed, start: i32, length: u16, screen: u16| {
            let spare = i32::from(length) - i32::from(screen);
            let least = start.saturating_add(i32::from(screen / 2) + spare.min(0) / 2);
            center.max(least.into()).min(least.saturating_add(spare.max(0)).into())
        };
        Vec2::new(
            along(center.x, at.x, size.width, self.screen.width),
            along(center.y, at.y, size.height, self.screen.height),
        )
    }
}

use core::ops::BitOr;

use crate::Point;
use crate::backend::options::place_of;

/// A button of a handheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named as on the case")]
pub enum Button {
    // Replays store these numbers.
    Up = 0,
    Down = 1,
    Left = 2,
    Right = 3,
    A = 4,
    B = 5,
    X = 6,
    Y = 7,
    L = 8,
    R = 9,
    Start = 10,
    Select = 11,
    L2 = 12,
    R2 = 13,
}

impl Button {
    /// Every button.
    pub const ALL: &'static [Self] = {
        use Button::*;
        &[Up, Down, Left, Right, A, B, X, Y, L, R, Start, Select, L2, R2]
    };

    /// The names of [`Button::ALL`], as scripts and key lists have them.
    pub(crate) const NAMES: &str = "up down left right a b x y l r start select l2 r2";

    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.get(place_of(name, Self::NAMES)?).copied()
    }
}

/// A set of buttons, such as `Button::Start | Button::Select`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub(crate) u32);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// Whether all of `buttons` are in the set.
    pub fn contains(self, buttons: impl Into<Self>) -> bool {
        buttons.into().0 & !self.0 == 0
    }

    /// Whether the set is [`Buttons::NONE`].
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Where the d-pad points: -1, 0 or 1 on each axis.
    pub fn direction(self) -> Point {
        let axis = |less, more| i32::from(self.contains(more)) - i32::from(self.contains(less));
        Point::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down))
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(1 << button as u32)
    }
}

impl<Other: Into<Buttons>> BitOr<Other> for Buttons {
    type Output = Self;

    fn bitor(self, other: Other) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<Other: Into<Buttons>> BitOr<Other> for Button {
    type Output = Buttons;

    fn bitor(self, other: Other) -> Buttons {
        Buttons::from(self) | other
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

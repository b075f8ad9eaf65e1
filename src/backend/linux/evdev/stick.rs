//! A handheld's left stick, as a d-pad.

use super::super::sys::keyboard::{AXIS_X, AXIS_Y, Axis, KEYS_PRESENT, PROPERTIES};
use crate::backend::{Button, Buttons};
use crate::system::File;

/// A mouse's or a tablet's first button, and a touch: `BTN_LEFT` and `BTN_TOUCH`.
const POINTER_KEYS: [usize; 2] = [0x110, 0x14a];

pub struct Stick {
    device: File,
    /// Until its driver has sampled it, a stick reads 0, which is past one end.
    has_rested: bool,
}

impl Stick {
    /// Touch screens and accelerometers have the same axes, but also a pointer's keys, or properties.
    pub fn of(device: File) -> Option<Self> {
        let (mut keys, mut properties, mut x) = ([0; _], 0, Axis::default());
        AXIS_X.on(&device, &mut x).ok()?;
        KEYS_PRESENT.on(&device, &mut keys).ok()?;
        PROPERTIES.on(&device, &mut properties).ok()?;
        let is_pointer = POINTER_KEYS.iter().any(|key| keys[key / 8] >> (key % 8) & 1 == 1);
        (x.minimum != x.maximum && !is_pointer && properties == 0)
            .then_some(Self { device, has_rested: false })
    }

    pub fn poll(&mut self) -> Buttons {
        let [mut x, mut y] = [Axis::default(); 2];
        // A stick that has been unplugged leaves them empty.
        let _ = (AXIS_X.on(&self.device, &mut x), AXIS_Y.on(&self.device, &mut y));
        let down = tilt(&x, Button::Left, Button::Right) | tilt(&y, Button::Up, Button::Down);
        self.has_rested |= down.is_empty();
        if self.has_rested { down } else { Buttons::NONE }
    }
}

/// The button of the end that `axis` is over half way to. On the RG350's kernel, a stick that is
/// wired the other way round has a minimum above its maximum.
#[inline(never)]
fn tilt(axis: &Axis, at_minimum: Button, at_maximum: Button) -> Buttons {
    let quarters = axis.value.wrapping_sub(axis.minimum).saturating_mul(4);
    match quarters.checked_div(axis.maximum.wrapping_sub(axis.minimum)) {
        Some(..=0) => at_minimum.into(),
        Some(3..) => at_maximum.into(),
        _ => Buttons::NONE,
    }
}

#[test]
fn the_outer_quarters_of_an_axis_are_buttons_whichever_way_it_runs() {
    let (left, right, none) = (Button::Left.into(), Button::Right.into(), Buttons::NONE);
    for (minimum, maximum, values) in [
        (0, 4000, [-5, 999, 1000, 2999, 3000, 4095]),
        (3000, 200, [4095, 2301, 2300, 901, 900, 0]),
        (-32768, 32767, [-32768, -16385, -16384, 16383, 16384, 32767]),
    ] {
        let at = |value| Axis { value, minimum, maximum, ..Axis::default() };
        let buttons = values.map(|value| tilt(&at(value), Button::Left, Button::Right));
        assert_eq!(buttons, [left, left, none, none, right, right]);
    }
    assert_eq!(tilt(&Axis::default(), Button::Left, Button::Right), none);
}

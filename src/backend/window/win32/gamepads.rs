//! XInput's four gamepads. All of them are one player's.

use windows_sys::Win32::Foundation::ERROR_SUCCESS;
use windows_sys::Win32::UI::Input::XboxController::*;

use crate::backend::window::tilted;
use crate::backend::{Button, Buttons};

const BUTTONS: [(XINPUT_GAMEPAD_BUTTON_FLAGS, Button); 12] = [
    (XINPUT_GAMEPAD_DPAD_UP, Button::Up),
    (XINPUT_GAMEPAD_DPAD_DOWN, Button::Down),
    (XINPUT_GAMEPAD_DPAD_LEFT, Button::Left),
    (XINPUT_GAMEPAD_DPAD_RIGHT, Button::Right),
    (XINPUT_GAMEPAD_A, Button::A),
    (XINPUT_GAMEPAD_B, Button::B),
    (XINPUT_GAMEPAD_X, Button::X),
    (XINPUT_GAMEPAD_Y, Button::Y),
    (XINPUT_GAMEPAD_LEFT_SHOULDER, Button::L),
    (XINPUT_GAMEPAD_RIGHT_SHOULDER, Button::R),
    (XINPUT_GAMEPAD_START, Button::Start),
    (XINPUT_GAMEPAD_BACK, Button::Select),
];

/// Asking for an empty slot takes milliseconds, so each is asked for once in this many polls.
const POLLS_A_SEARCH: u32 = 64;

#[derive(Default)]
pub struct Gamepads {
    is_plugged_in: [bool; XUSER_MAX_COUNT as usize],
    polls: u32,
}

impl Gamepads {
    pub fn poll(&mut self) -> Buttons {
        let mut down = Buttons::NONE;
        for (slot, is_plugged_in) in (0..).zip(&mut self.is_plugged_in) {
            if *is_plugged_in || self.polls == slot * POLLS_A_SEARCH / XUSER_MAX_COUNT {
                let mut state = XINPUT_STATE::default();
                // SAFETY: `state` is valid for the call.
                *is_plugged_in = unsafe { XInputGetState(slot, &mut state) } == ERROR_SUCCESS;
                down = if *is_plugged_in { down | buttons_of(state.Gamepad) } else { down };
            }
        }
        self.polls = (self.polls + 1) % POLLS_A_SEARCH;
        down
    }
}

fn buttons_of(gamepad: XINPUT_GAMEPAD) -> Buttons {
    let keys = BUTTONS.map(|(bit, button)| (gamepad.wButtons & bit != 0, button));
    let triggers = [(gamepad.bLeftTrigger, Button::L2), (gamepad.bRightTrigger, Button::R2)];
    let all = keys.into_iter().chain(triggers.map(|(pull, button)| (pull > u8::MAX / 2, button)));
    let down: Buttons = all.filter_map(|(is_down, button)| is_down.then_some(button)).collect();
    // XInput's Y grows upwards.
    down | tilted(gamepad.sThumbLX, gamepad.sThumbLY.saturating_neg())
}

//! Every gamepad that SDL knows the layout of. All of them are one player's.

use std::string::String;
use std::vec::Vec;

use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button as SdlButton, GameController};
use sdl2::event::Event;

use crate::backend::window::tilted;
use crate::backend::{Button, Buttons};

const BUTTONS: [(SdlButton, Button); 12] = [
    (SdlButton::DPadUp, Button::Up),
    (SdlButton::DPadDown, Button::Down),
    (SdlButton::DPadLeft, Button::Left),
    (SdlButton::DPadRight, Button::Right),
    (SdlButton::A, Button::A),
    (SdlButton::B, Button::B),
    (SdlButton::X, Button::X),
    (SdlButton::Y, Button::Y),
    (SdlButton::LeftShoulder, Button::L),
    (SdlButton::RightShoulder, Button::R),
    (SdlButton::Start, Button::Start),
    (SdlButton::Back, Button::Select),
];
const TRIGGERS: [(Axis, Button); 2] =
    [(Axis::TriggerLeft, Button::L2), (Axis::TriggerRight, Button::R2)];

pub struct Gamepads {
    open: Vec<GameController>,
    system: GameControllerSubsystem,
    /// What went down since the last poll, so that no quick tap is lost.
    tapped: Buttons,
}

impl Gamepads {
    /// SDL then announces those that are already plugged in, as it does later ones.
    pub fn start(sdl: &sdl2::Sdl) -> Result<Self, String> {
        Ok(Self { open: Vec::new(), system: sdl.game_controller()?, tapped: Buttons::NONE })
    }

    pub fn follow(&mut self, event: &Event) {
        match *event {
            Event::ControllerDeviceAdded { which, .. } => match self.system.open(which) {
                Ok(gamepad) => {
                    log::info!("gamepad: {}", gamepad.name());
                    self.open.push(gamepad);
                }
                Err(error) => log::warn!("a gamepad cannot be opened: {error}"),
            },
            Event::ControllerDeviceRemoved { .. } => self.open.retain(GameController::attached),
            Event::ControllerButtonDown { button, .. } => {
                self.tapped = self.tapped | those(&BUTTONS, |other| other == button);
            }
            _ => {}
        }
    }

    pub fn poll(&mut self) -> Buttons {
        self.open.iter().fold(core::mem::take(&mut self.tapped), |down, gamepad| {
            down | those(&BUTTONS, |button| gamepad.button(button))
                | those(&TRIGGERS, |trigger| gamepad.axis(trigger) > i16::MAX / 2)
                | tilted(gamepad.axis(Axis::LeftX), gamepad.axis(Axis::LeftY))
        })
    }
}

fn those<T: Copy>(table: &[(T, Button)], is_down: impl Fn(T) -> bool) -> Buttons {
    table.iter().filter(|row| is_down(row.0)).map(|row| row.1).collect()
}

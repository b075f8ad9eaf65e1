//! SDL's virtual gamepads, in a process of their own, since SDL belongs to one thread.
#![allow(unsafe_code)]

use pocketblit::game::{self, Button, Buttons, Config};
use pocketblit::platform::{Backend, KeyMap};
use sdl2::controller::{Axis, Button as Key};
use sdl2::sys;

use crate::programs::command;
use crate::rig::script;

#[derive(Clone, Copy)]
enum Act {
    PlugIn,
    /// The newest gamepad, as for all that follow.
    PullOut,
    Press(Key),
    Release(Key),
    /// Lets SDL see what has happened, before the game does.
    Update,
    Move(Axis, i16),
}

fn perform(act: Act, gamepads: &mut Vec<*mut sys::SDL_Joystick>) {
    let newest = gamepads.last().copied().unwrap_or_default();
    // SAFETY: SDL is running on this thread, and checks the handles that it is given.
    unsafe {
        match act {
            Act::PlugIn => {
                let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
                gamepads
                    .push(sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0)));
            }
            Act::PullOut => {
                gamepads.pop();
                assert_eq!(sys::SDL_JoystickDetachVirtual(sys::SDL_NumJoysticks() - 1), 0);
            }
            Act::Press(key) => _ = sys::SDL_JoystickSetVirtualButton(newest, key as i32, 1),
            Act::Release(key) => _ = sys::SDL_JoystickSetVirtualButton(newest, key as i32, 0),
            Act::Update => sys::SDL_JoystickUpdate(),
            Act::Move(axis, to) => _ = sys::SDL_JoystickSetVirtualAxis(newest, axis as i32, to),
        }
    }
}

#[test]
#[ignore = "it is the game that the other test here starts"]
fn child() {
    use Act::*;
    use Button::*;
    let none = Buttons::NONE;
    // What is done in a tick, and what the next must see.
    let plan: &[(&[Act], Buttons)] = &[
        (&[], none),
        (&[PlugIn], none),
        (&[Press(Key::A), Press(Key::Back), Press(Key::DPadDown)], A | Select | Down),
        (&[Release(Key::A), Release(Key::Back), Release(Key::DPadDown)], none),
        (&[Press(Key::Y), Update, Release(Key::Y), Update], Y.into()),
        (&[], none),
        (&[Move(Axis::LeftX, 9000), Move(Axis::LeftY, -20_000)], Up.into()),
        (&[Move(Axis::LeftX, i16::MIN), Move(Axis::LeftY, 0)], Left.into()),
        (&[PlugIn], Left.into()),
        (&[Press(Key::RightShoulder), Move(Axis::TriggerLeft, i16::MAX)], Left | R | L2),
        (&[PullOut], Left.into()),
        (&[PullOut], none),
        (&[PlugIn], none),
        (&[Press(Key::B)], B.into()),
    ];
    if std::env::var_os("IS_CHILD").is_none() {
        return;
    }
    let (mut gamepads, mut seen) = (Vec::new(), Vec::new());
    let game = script(|tick| {
        seen.push(tick.buttons());
        match plan.get(tick.number() as usize) {
            Some((acts, _)) => acts.iter().for_each(|&act| perform(act, &mut gamepads)),
            None => tick.quit(),
        }
    });
    // Gamepads do not go through the key map.
    let config = Config::new("pads").backend(Backend::Sdl).keys(KeyMap::empty()).unpaced();
    game::try_run(config, |_| Ok(game)).unwrap();
    assert_eq!(seen[1..], Vec::from_iter(plan.iter().map(|step| step.1)));
}

#[test]
fn gamepads_are_buttons_from_when_they_are_plugged_in_until_they_are_pulled_out() {
    let home = tempfile::tempdir().unwrap();
    let mut child = command(std::env::current_exe().unwrap(), home.path());
    child.args(["--ignored", "--exact", "window::gamepads::child"]).env("IS_CHILD", "1");
    child.env("SDL_VIDEODRIVER", "dummy").env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let printed = String::from_utf8(child.output().unwrap().stdout).unwrap();
    assert!(printed.contains("ok. 1 passed"), "{printed}");
}

//! Buttons from `/dev/input`.

mod stick;

use super::sys::keyboard::{KEYS_DOWN, KEYS_PRESENT};
use crate::backend::error::Cause;
use crate::backend::input::{KeyBits, Keys};
use crate::backend::options::built_for::HAS_STICK;
use crate::backend::{Buttons, Error, STALL, nanoseconds};
use crate::system::{self, Access, Errno, File};
use stick::Stick;

const MOST_DEVICES: u8 = 32;
/// An `input_event` is a time of two `long`s, then a type, a code and a value.
const EVENT_LENGTH: usize = 2 * size_of::<core::ffi::c_long>() + 8;
const EV_SYN: u16 = 0;
const EV_KEY: u16 = 1;
const SYN_DROPPED: u16 = 3;

pub struct Evdev {
    devices: heapless::Vec<File, { MOST_DEVICES as usize }>,
    stick: Option<Stick>,
    /// On the wall clock, which unlike the loop's goes on during a suspend.
    last_poll: u64,
}

impl Evdev {
    /// Opens every device that has one of the keys. Keys that are already down, such as the one
    /// that launched the game, count from their next press.
    pub fn open(keys: &Keys) -> Self {
        let mut devices = heapless::Vec::new();
        let mut refusal = (0, Cause::Stated("neither it nor another has a key of the key map"));
        for number in 0..MOST_DEVICES {
            let mut bits = [0; _];
            match open_device(number) {
                Ok(file) if KEYS_PRESENT.on(&file, &mut bits).is_ok() && keys.uses_any(&bits) => {
                    let _ = devices.push(file);
                }
                Err(cause) if number == 0 || cause != Errno(libc::ENOENT) => {
                    refusal = (number, cause.into());
                }
                _ => {}
            }
        }
        if devices.is_empty() {
            let mut warning = Error::new("no buttons: /dev/input/event");
            warning.add_number(refusal.0.into()).add(": ").add_cause(&refusal.1).warn();
        }
        let mut all = (0..MOST_DEVICES).flat_map(open_device);
        let stick = if HAS_STICK { all.find_map(Stick::of) } else { None };
        Self { devices, stick, last_poll: nanoseconds(system::wall_time()) }
    }

    /// The buttons that are down. The stick does not go through the key map.
    pub fn poll(&mut self, keys: &mut Keys) -> Buttons {
        self.read(keys);
        match &mut self.stick {
            Some(stick) if HAS_STICK => keys.poll() | stick.poll(),
            _ => keys.poll(),
        }
    }

    fn read(&mut self, keys: &mut Keys) {
        let now = nanoseconds(system::wall_time());
        let mut is_stale =
            now.saturating_sub(core::mem::replace(&mut self.last_poll, now)) > nanoseconds(STALL);
        let mut events = [[0; EVENT_LENGTH]; 8];
        for device in &self.devices {
            while device.wait(libc::POLLIN, 0)
                && let Ok(length @ 1..) = device.read(events.as_flattened_mut())
            {
                for &[.., a, b, c, d, e, f, g, h] in events.iter().take(length / EVENT_LENGTH) {
                    let (kind, code) = (u16::from_ne_bytes([a, b]), u16::from_ne_bytes([c, d]));
                    match (kind, i32::from_ne_bytes([e, f, g, h])) {
                        (EV_KEY, value @ (0 | 1)) => keys.set(code, value == 1),
                        (EV_SYN, _) => is_stale |= code == SYN_DROPPED,
                        _ => {}
                    }
                }
            }
        }
        if is_stale {
            keys.reset(&self.keys_down());
        }
    }

    fn keys_down(&self) -> KeyBits {
        let mut down: KeyBits = [0; _];
        for device in &self.devices {
            let mut bits = [0; _];
            let _ = KEYS_DOWN.on(device, &mut bits);
            down.iter_mut().zip(&bits).for_each(|(down, bits)| *down |= bits);
        }
        down
    }
}

fn open_device(number: u8) -> system::Result<File> {
    let mut path = *b"/dev/input/event\0\0\0";
    [path[16], path[17]] = match number {
        ..10 => [b'0' + number, 0],
        _ => [b'0' + number / 10, b'0' + number % 10],
    };
    File::open(system::until_zero(&path).unwrap_or_default(), Access::ReadDevice)
}

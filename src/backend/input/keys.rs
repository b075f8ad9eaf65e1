//! From key events to buttons.
#![allow(dead_code, reason = "only evdev uses it all")]

use super::key_map::KEY_CODES;
use super::{Button, Buttons, KeyMap};

/// A bit for each key code.
pub type KeyBits = [u8; KEY_CODES / 8];

/// Follows key events. Each poll sees one change of a button, so that no quick tap is lost.
pub struct Keys {
    map: KeyMap,
    down: KeyBits,
    /// For each button, how many of its keys are down.
    holders: [u16; Button::ALL.len()],
    reported: Buttons,
    unreported_changes: [u8; Button::ALL.len()],
}

impl Keys {
    pub fn new(map: &KeyMap) -> Self {
        let (holders, unreported_changes) = Default::default();
        Self {
            map: map.clone(),
            down: [0; _],
            holders,
            reported: Buttons::NONE,
            unreported_changes,
        }
    }

    /// Whether any of `keys` is a button.
    pub fn uses_any(&self, keys: &KeyBits) -> bool {
        (0..KEY_CODES as u16).any(|code| has(keys, code) && self.map.button(code).is_some())
    }

    pub fn set(&mut self, code: u16, down: bool) {
        let Some(button) = self.map.button(code).filter(|_| has(&self.down, code) != down) else {
            return;
        };
        self.down[usize::from(code / 8)] ^= 1 << (code % 8);
        let holders = &mut self.holders[button as usize];
        *holders = if down { *holders + 1 } else { *holders - 1 };
        if *holders == u16::from(down) {
            // A long queue would feel like lag; dropping two changes keeps the final state.
            let changes = &mut self.unreported_changes[button as usize];
            *changes = if *changes < 4 { *changes + 1 } else { *changes - 1 };
        }
    }

    /// Forgets the events so far, in favour of how the keys are now.
    pub fn reset(&mut self, down: &KeyBits) {
        (0..KEY_CODES as u16).for_each(|code| self.set(code, has(down, code)));
        for (index, changes) in self.unreported_changes.iter_mut().enumerate() {
            self.reported.0 ^= u32::from(core::mem::take(changes) % 2) << index;
        }
    }

    pub fn poll(&mut self) -> Buttons {
        for (index, changes) in self.unreported_changes.iter_mut().enumerate() {
            if *changes > 0 {
                *changes -= 1;
                self.reported.0 ^= 1 << index;
            }
        }
        self.reported
    }
}

fn has(bits: &KeyBits, key: u16) -> bool {
    bits.get(usize::from(key / 8)).is_some_and(|byte| byte >> (key % 8) & 1 == 1)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    const Z: u16 = 44;
    const LEFT_CTRL: u16 = 29;

    fn polls(keys: &mut Keys, count: usize) -> Vec<bool> {
        (0..count).map(|_| keys.poll().contains(Button::A)).collect()
    }

    #[test]
    fn taps_between_two_polls_are_all_seen() {
        let mut keys = Keys::new(&KeyMap::default());
        [true, false, true, false].into_iter().for_each(|down| keys.set(Z, down));
        assert_eq!(polls(&mut keys, 5), [true, false, true, false, false]);
    }

    #[test]
    fn a_flood_of_events_soon_ends_in_the_true_state() {
        let mut keys = Keys::new(&KeyMap::default());
        (0..=1000).for_each(|number| keys.set(Z, number % 2 == 0));
        assert_eq!(polls(&mut keys, 5), [true, false, true, true, true]);
    }

    #[test]
    fn a_button_is_down_while_any_of_its_keys_is() {
        let mut keys = Keys::new(&KeyMap::default());
        [(Z, true), (LEFT_CTRL, true), (Z, false)]
            .into_iter()
            .for_each(|(key, down)| keys.set(key, down));
        assert_eq!(polls(&mut keys, 2), [true, true]);
    }

    #[test]
    fn a_list_moves_keys_to_other_buttons() {
        let mut map = KeyMap::default();
        map.bind_all(b"Start=44, a = 2").unwrap();
        let mut keys = Keys::new(&map);
        keys.set(Z, true);
        assert_eq!(keys.poll(), Button::Start.into());
        keys.set(2, true);
        assert_eq!(keys.poll(), Button::Start | Button::A);
        assert!(
            ["a", "c=1", "a=x", "a=70000"]
                .iter()
                .all(|list| KeyMap::empty().bind_all(list.as_bytes()).is_none())
        );
    }
}

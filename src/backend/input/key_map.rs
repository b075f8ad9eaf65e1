use super::Button;
use crate::backend::options::{built_for, parse_number};

/// Linux has no key code from this on.
pub(super) const KEY_CODES: usize = 768;

/// Which key is which button. Keys are Linux key codes (`KEY_ENTER` is 28) on every back end.
///
/// The default has the RG99's keys, and Z, X, A, S, Q and W for A, B, X, Y, L and R on a keyboard.
/// In a build for another handheld, it has that one's keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyMap([Option<Button>; KEY_CODES]);

impl KeyMap {
    /// A map in which no key is a button.
    pub fn empty() -> Self {
        Self([None; _])
    }

    /// Makes `key` act as `button` and as nothing else. A button may have several keys.
    #[must_use]
    pub fn bind(mut self, key: u16, button: Button) -> Self {
        self.set(key, button);
        self
    }

    fn set(&mut self, key: u16, button: Button) {
        if let Some(binding) = self.0.get_mut(usize::from(key)) {
            *binding = Some(button);
        }
    }

    pub(super) fn button(&self, key: u16) -> Option<Button> {
        *self.0.get(usize::from(key))?
    }

    /// Applies a list such as `a=56,b=29`.
    pub(crate) fn bind_all(&mut self, list: &[u8]) -> Option<()> {
        for binding in list.split(|&c| c == b',') {
            let (button, key) =
                binding.split_at_checked(binding.iter().position(|&c| c == b'=')?)?;
            let key = parse_number(trimmed(key.get(1..)?))?.try_into().ok()?;
            self.set(key, Button::named(trimmed(button))?);
        }
        Some(())
    }
}

#[inline(never)]
fn trimmed(text: &[u8]) -> &[u8] {
    text.trim_ascii()
}

impl Default for KeyMap {
    fn default() -> Self {
        use Button::*;
        #[rustfmt::skip]
        const BINDINGS: &[(u16, Button)] = &[
            (103, Up), (108, Down), (105, Left), (106, Right),
            (29, A), (56, B), (57, X), (42, Y), // Left Ctrl, left Alt, Space, left Shift
            (15, L), (14, R), (104, L2), (109, R2), // Tab, Backspace, Page Up, Page Down
            (28, Start), (1, Select), // Enter, Esc
            (44, A), (45, B), (30, X), (31, Y), (16, L), (17, R),
        ];
        let mut map = Self::empty();
        if built_for::KEYS.is_empty() {
            BINDINGS.iter().for_each(|&(key, button)| map.set(key, button));
        }
        for &[key, number] in built_for::KEYS {
            Button::ALL
                .get(usize::from(number))
                .into_iter()
                .for_each(|&button| map.set(key, button));
        }
        map
    }
}

use core::fmt;
use core::ops::Deref;

/// Up to `N` bytes of text on the stack, for labels with numbers in them. What does not fit is cut.
///
/// It takes `write!` too, but its own methods are smaller and faster than `core::fmt`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextBuf<const N: usize> {
    text: heapless::String<N>,
    /// Once a character is lost, a shorter one must not follow it in.
    cut: bool,
}

impl<const N: usize> TextBuf<N> {
    /// No text.
    pub const fn new() -> Self {
        Self { text: heapless::String::new(), cut: false }
    }

    /// Appends `text`.
    #[must_use]
    pub fn text(mut self, text: &str) -> Self {
        text.chars().for_each(|character| self.push(character));
        self
    }

    /// Appends `value` in decimal.
    #[must_use]
    pub fn number(self, value: i32) -> Self {
        self.padded(value, 1)
    }

    /// Appends `value` with at least `digits` digits: 7 with 3 is `007`.
    #[must_use]
    #[inline(never)]
    pub fn padded(mut self, value: i32, digits: u8) -> Self {
        spell(value, digits.into(), 0, &mut |character| self.push(character));
        self
    }

    /// Appends `value` with a point before its last `places` digits: 598 with 1 is `59.8`.
    #[must_use]
    pub fn decimal(mut self, value: i32, places: u8) -> Self {
        spell(value, u32::from(places) + 1, places.into(), &mut |character| self.push(character));
        self
    }

    /// The text so far.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn push(&mut self, character: char) {
        self.cut = self.cut || self.text.push(character).is_err();
    }
}

/// Emits at least `least` digits, with a point before the last `places` of them.
fn spell(value: i32, least: u32, places: u32, emit: &mut dyn FnMut(char)) {
    if value < 0 {
        emit('-');
    }
    let value = value.unsigned_abs();
    let digits = value.checked_ilog10().unwrap_or(0) + 1;
    for place in (0..digits.max(least)).rev() {
        if place + 1 == places {
            emit('.');
        }
        let shifted = 10_u32.checked_pow(place).and_then(|unit| value.checked_div(unit));
        emit(char::from(b'0' + (shifted.unwrap_or(0) % 10) as u8));
    }
}

impl<const N: usize> Deref for TextBuf<N> {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

/// Never fails: what does not fit is cut.
impl<const N: usize> fmt::Write for TextBuf<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().for_each(|character| self.push(character));
        Ok(())
    }
}

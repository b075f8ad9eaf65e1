//! A page in a browser, which is the window of a WebAssembly build.

pub mod page;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use super::audio::{Playing, SharedMixer};
use super::display::{Channel, Display, Format, Levels, Page, Shape};
use super::error::Cause;
use super::input::Keys;
use super::{Backend, Button, Buttons, Driver, Error, KeyMap, Options};
use crate::sound::RATE;
use crate::system;

pub const AUTOMATIC: &[Backend] = &[Backend::Sdl];

/// A keyboard's keys have lower codes.
const KEYBOARD_CODES: u16 = 128;

const RGBA: Format = {
    const fn byte(offset: u8) -> Channel {
        Channel { offset, length: 8 }
    }
    Format { bytes: 4, channels: [byte(0), byte(8), byte(16)], opaque: 0xff << 24 }
};

pub struct Window {
    shape: Shape,
    pixels: Vec<u32>,
    /// The page joins keys, gamepads and touches, so here a key's code is its button's number.
    keys: Keys,
    /// The page's time of the latest tick's animation frame, and the system's when it polled.
    polled: (Duration, Duration),
}

impl Window {
    pub fn open(_: &str, options: &Options, _: &mut Error) -> Result<Self, Cause> {
        for code in 0..KEYBOARD_CODES {
            let mut keys = Keys::new(&options.keys);
            keys.set(code, true);
            page::bind_key(code.into(), keys.poll().0);
        }
        page::open_screen(options.size, options.rate);
        let numbered = Button::ALL.iter().fold(KeyMap::empty(), |map, &it| map.bind(it as u16, it));
        Ok(Self {
            shape: Shape::packed(options.size, RGBA),
            pixels: vec![RGBA.opaque; options.size.area()],
            keys: Keys::new(&numbered),
            polled: (Duration::MAX, Duration::ZERO),
        })
    }
}

impl Driver for Window {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(self)
    }

    fn poll(&mut self) -> Option<Buttons> {
        if self.polled.0 != page::frame_time() {
            self.polled = (page::frame_time(), system::steady_time());
        }
        while let Some(down) = page::next_buttons() {
            Button::ALL.iter().for_each(|&it| self.keys.set(it as u16, down.contains(it)));
        }
        Some(self.keys.poll())
    }

    /// It stands still until the first tick of an animation frame, so that pacing sees no jitter.
    fn now(&self) -> Duration {
        match (page::frame_time(), self.polled) {
            (time, (polled, at)) if time == polled => time + (system::steady_time() - at),
            (time, _) => time,
        }
    }
}

impl Display for Window {
    fn begin(&mut self) -> Result<Page, Cause> {
        Ok(Page { shape: self.shape, id: 0 })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        paint(bytemuck::cast_slice_mut(&mut self.pixels));
    }

    fn show(&mut self, _: Option<&Levels>) -> Result<bool, Cause> {
        page::show(&self.pixels);
        Ok(true)
    }
}

impl Playing for Arc<SharedMixer> {}

pub fn play(mixer: Arc<SharedMixer>) -> Result<Box<dyn Playing>, Error> {
    // The page keeps its callback, which falls silent once the mixer is dropped.
    let (source, mut frames) = (Arc::downgrade(&mixer), Vec::new());
    page::start_sound(RATE, move |count| {
        if let Some(mixer) = source.upgrade() {
            frames.resize(count as usize, [0; 2]);
            mixer.mix(&mut frames);
            page::queue_sound(&frames);
        }
    });
    Ok(Box::new(mixer))
}

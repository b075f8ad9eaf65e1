//! A desktop's window: through SDL2, or on Windows through the system itself, so that nothing has
//! to be installed there. Both modules have the same items.

mod clock;
mod overlay;
cfg_select! {
    windows => {
        mod win32;
        use win32 as native;
    }
    _ => {
        mod sdl;
        use sdl as native;
    }
}

use core::mem::take;
use core::time::Duration;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

pub use native::play;

use super::display::{Display, Format, Levels, Page, Shape, TALL_PANEL};
use super::error::Cause;
use super::input::{KeyBits, Keys};
use super::{Backend, Button, Buttons, Driver, Error, Options};
use crate::{Rect, Size, system};
use clock::Clock;
use overlay::Overlay;

pub const AUTOMATIC: &[Backend] = &[Backend::Sdl];

/// How often a paused window answers its user.
const PAUSED_POLL: Duration = Duration::from_millis(20);

/// What the system tells a window. Keys are Linux key codes.
enum Event {
    KeyDown(u16),
    KeyRepeat(u16),
    KeyUp(u16),
    Closed,
}

/// The window's own keys.
mod key {
    pub const OVERLAY: u16 = 61; // F3
    pub const PAUSE: u16 = 63; // F5
    pub const STEP: u16 = 64; // F6
    pub const FULL_SCREEN: u16 = 87; // F11
    pub const SCREENSHOT: u16 = 88; // F12
}

/// A frame as XRGB pixels, with no gaps.
#[derive(Clone)]
struct Picture {
    size: Size,
    /// The same in square pixels.
    shape: Size,
    pixels: Vec<u32>,
}

impl Picture {
    /// Where it goes in a window: centred, and enlarged by the largest whole number that fits.
    fn place_in(&self, room: Size) -> Rect {
        let Size { width, height } = self.shape;
        let zoom = (room.width / width).min(room.height / height).max(1);
        let margin = |room: u16, length: u16| (i32::from(room) - i32::from(length * zoom)) / 2;
        let [x, y] = [margin(room.width, width), margin(room.height, height)];
        Rect::new(x, y, width * zoom, height * zoom)
    }
}

/// The size at which a window opens on a desktop of that width and height.
fn opening_size(picture: Size, desktop: [i32; 2]) -> [i32; 2] {
    let [width, height] = [picture.width, picture.height].map(i32::from);
    let zoom = (desktop[0] * 4 / 5 / width).min(desktop[1] * 4 / 5 / height).max(1);
    [width * zoom, height * zoom]
}

/// The d-pad's buttons for a stick that is tilted over half way. `y` grows downwards.
fn tilted(x: i16, y: i16) -> Buttons {
    let is_far = |tilt: i16| tilt.unsigned_abs() > 1 << 14;
    let across = is_far(x).then_some(if x < 0 { Button::Left } else { Button::Right });
    let along = is_far(y).then_some(if y < 0 { Button::Up } else { Button::Down });
    across.into_iter().chain(along).collect()
}

pub struct Window {
    native: native::Window,
    title: String,
    keys: Keys,
    /// The last frame, which the presenter paints. It is kept for a paused window to show again.
    picture: Picture,
    /// It is stopped while the game is paused.
    clock: Clock,
    overlay: Overlay,
    frames_shown: u32,
    /// True from a frame's first tick until it is shown.
    is_in_frame: bool,
    steps_wanted: u32,
    wants_screenshot: bool,
}

impl Window {
    /// Adds the system's own words to `refusal`.
    pub fn open(title: &str, options: &Options, refusal: &mut Error) -> Result<Self, Cause> {
        // In place of a handheld's screen, the presenter fits the frame to it as it would there.
        let size = options.stand_in.unwrap_or(options.size);
        let has_wide_pixels = options.stand_in == Some(TALL_PANEL);
        let shape = if has_wide_pixels { Size::new(2 * size.width, size.height) } else { size };
        let native = native::Window::open(title, shape).map_err(|text| {
            refusal.add(&text);
            Cause::Stated("")
        })?;
        Ok(Self {
            native,
            title: title.into(),
            keys: Keys::new(&options.keys),
            picture: Picture { size, shape, pixels: vec![0; size.area()] },
            clock: Clock::start(),
            overlay: Overlay::new(options.rate),
            frames_shown: 0,
            is_in_frame: false,
            steps_wanted: 0,
            wants_screenshot: false,
        })
    }

    /// `None` once the user has closed the window.
    fn take_events(&mut self) -> Option<()> {
        while let Some(event) = self.native.next_event() {
            match event {
                Event::Closed => return None,
                Event::KeyUp(key) => self.keys.set(key, false),
                Event::KeyDown(key) if self.is_button(key) => self.keys.set(key, true),
                Event::KeyDown(key) => self.obey(key),
                Event::KeyRepeat(key::STEP) if self.clock.is_stopped() => {
                    self.steps_wanted = self.steps_wanted.max(1);
                }
                Event::KeyRepeat(_) => {}
            }
        }
        Some(())
    }

    fn is_button(&self, key: u16) -> bool {
        let mut bits: KeyBits = [0; _];
        bits[usize::from(key / 8)] = 1 << (key % 8);
        self.keys.uses_any(&bits)
    }

    fn obey(&mut self, key: u16) {
        let is_paused = self.clock.is_stopped();
        match key {
            key::OVERLAY => self.overlay.is_shown ^= true,
            key::FULL_SCREEN => self.native.toggle_full_screen(),
            key::PAUSE if is_paused => {
                self.steps_wanted = 0;
                self.clock.resume();
                self.native.set_title(&self.title);
            }
            key::STEP if is_paused => self.steps_wanted += 1,
            key::PAUSE | key::STEP => self.clock.stop(),
            key::SCREENSHOT => {
                // A screenshot is of the frame that the game draws next.
                self.wants_screenshot = true;
                self.steps_wanted += u32::from(is_paused);
            }
            _ => {}
        }
    }

    /// Holds the game until the user steps, goes on or closes the window, or a signal comes.
    fn wait_while_paused(&mut self) -> Option<()> {
        let frame = self.frames_shown.wrapping_sub(1);
        self.native.set_title(&format!("{} (paused at frame {frame})", self.title));
        while self.clock.is_stopped() && self.steps_wanted == 0 && system::stop_request().is_none()
        {
            system::sleep(PAUSED_POLL);
            // If the window is broken, the next frame reports it.
            let _ = self.present();
            self.take_events()?;
        }
        self.steps_wanted = self.steps_wanted.saturating_sub(1);
        Some(())
    }

    fn present(&mut self) -> Result<(), String> {
        if !self.overlay.is_shown {
            return self.native.show(&mut self.picture);
        }
        let mut covered = self.picture.clone();
        self.overlay.draw(&mut covered, self.frames_shown.wrapping_sub(1));
        self.native.show(&mut covered)
    }
}

impl Driver for Window {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(self)
    }

    fn wants_screenshot(&mut self) -> bool {
        take(&mut self.wants_screenshot)
    }

    fn poll(&mut self) -> Option<Buttons> {
        if !self.is_in_frame {
            // A pause starts between frames, once any ticks that were catching up have run.
            if self.clock.is_stopped() {
                self.wait_while_paused()?;
            }
            self.is_in_frame = true;
            self.overlay.start_frame();
        }
        self.take_events()?;
        Some(self.keys.poll() | self.native.gamepads())
    }

    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn sleep(&mut self, time: Duration) {
        self.clock.sleep(time);
    }
}

impl Display for Window {
    fn begin(&mut self) -> Result<Page, Cause> {
        Ok(Page { shape: Shape::packed(self.picture.size, Format::XRGB8888), id: 0 })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        paint(bytemuck::cast_slice_mut(&mut self.picture.pixels));
    }

    fn show(&mut self, _: Option<&Levels>) -> Result<bool, Cause> {
        self.overlay.end_frame();
        self.is_in_frame = false;
        self.frames_shown = self.frames_shown.wrapping_add(1);
        self.present().map(|()| true).map_err(|text| {
            Error::new(&text).warn();
            Cause::Stated("the window cannot be drawn on")
        })
    }
}

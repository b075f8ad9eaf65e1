//! A window, or a whole screen, through SDL2.

mod speaker;

use std::string::{String, ToString};

use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Scancode;
use sdl2::pixels::PixelFormatEnum;
use sdl2::{EventPump, video};
pub use speaker::play;

use super::display::{Channel, Display, Format, Levels, Page, Shape};
use super::error::Cause;
use super::input::Keys;
use super::{Backend, Buttons, Driver, Error, Options};
use crate::Size;

pub const AUTOMATIC: &[Backend] = &[Backend::Sdl];

pub struct Window {
    window: video::Window,
    events: EventPump,
    keys: Keys,
    /// The size at which the border was last cleared, unless SDL has replaced the surface since.
    size: Option<Size>,
    /// Counts the surfaces that the window has had.
    surfaces: u32,
    wants_screenshot: bool,
}

fn start() -> Result<sdl2::Sdl, String> {
    // The loop has its own handlers.
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    sdl2::init()
}

impl Window {
    /// Adds SDL's own words to `refusal`.
    pub fn open(title: &str, options: &Options, refusal: &mut Error) -> Result<Self, Cause> {
        Self::create(title, options).map_err(|text| {
            refusal.add(&text);
            Cause::Stated("")
        })
    }

    fn create(title: &str, options: &Options) -> Result<Self, String> {
        let (sdl, frame) = (start()?, options.size);
        let video = sdl.video()?;
        let invisible = matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev");
        if invisible && std::env::var_os("SDL_VIDEODRIVER").is_none() {
            return Err("it found no screen".into());
        }
        let desktop = video.desktop_display_mode(0)?;
        let [width, height] = [frame.width, frame.height].map(u32::from);
        let fit = |room: i32, length: u32| room as u32 * 4 / 5 / length;
        let zoom = fit(desktop.w, width).min(fit(desktop.h, height)).max(1);
        let mut builder = video.window(title, width * zoom, height * zoom);
        if video.current_video_driver().eq_ignore_ascii_case("kmsdrm") {
            builder.fullscreen_desktop();
            sdl.mouse().show_cursor(false);
        }
        let window =
            builder.position_centered().resizable().build().map_err(|error| error.to_string())?;
        video.text_input().stop();
        let events = sdl.event_pump()?;
        let keys = Keys::new(&options.keys);
        Ok(Self { window, events, keys, size: None, surfaces: 0, wants_screenshot: false })
    }
}

impl Driver for Window {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(self)
    }

    fn wants_screenshot(&mut self) -> bool {
        core::mem::take(&mut self.wants_screenshot)
    }

    fn poll(&mut self) -> Option<Buttons> {
        let keys = &mut self.keys;
        for event in self.events.poll_iter() {
            match event {
                Event::Quit { .. } => return None,
                Event::Window { win_event: WindowEvent::SizeChanged(..), .. } => self.size = None,
                Event::KeyDown { scancode: Some(key), repeat, .. } => {
                    self.wants_screenshot |= key == Scancode::F12 && !repeat;
                    keys.set(linux_code(key), true);
                }
                Event::KeyUp { scancode: Some(key), .. } => keys.set(linux_code(key), false),
                _ => {}
            }
        }
        Some(keys.poll())
    }
}

impl Display for Window {
    fn begin(&mut self) -> Result<Page, Cause> {
        let mut target = self.window.surface(&self.events).map_err(failure)?;
        let size = Size::new(target.width() as u16, target.height() as u16);
        if self.size.replace(size) != Some(size) {
            self.surfaces += 1;
            target.fill_rect(None, sdl2::pixels::Color::BLACK).map_err(failure)?;
        }
        let shape =
            Shape { size, format: format(target.pixel_format_enum())?, pitch: target.pitch() as _ };
        Ok(Page { shape, id: self.surfaces })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        if let Ok(mut target) = self.window.surface(&self.events) {
            target.with_lock_mut(paint);
        }
    }

    fn show(&mut self, _: Option<&Levels>) -> Result<bool, Cause> {
        let target = self.window.surface(&self.events).map_err(failure)?;
        target.update_window().map(|()| true).map_err(failure)
    }
}

fn failure(text: String) -> Cause {
    Error::new("SDL: ").add(&text).warn();
    Cause::Stated("the window cannot be drawn on")
}

fn format(pixels: PixelFormatEnum) -> Result<Format, Cause> {
    let masks = pixels.into_masks().map_err(failure)?;
    if masks.rmask == 0 {
        return Err(Cause::Stated("the window is not in true colour"));
    }
    let channel = |mask: u32| Channel {
        offset: mask.trailing_zeros() as u8,
        length: mask.count_ones() as u8,
    };
    let channels = [masks.rmask, masks.gmask, masks.bmask].map(channel);
    Ok(Format { bytes: masks.bpp.div_ceil(8), channels, opaque: masks.amask })
}

/// SDL numbers keys as USB keyboards do. 0 is no key.
fn linux_code(key: Scancode) -> u16 {
    #[rustfmt::skip]
    const FROM_A: [u8; 96] = [
        30, 48, 46, 32, 18, 33, 34, 35, 23, 36, 37, 38, 50, // A to M
        49, 24, 25, 16, 19, 31, 20, 22, 47, 17, 45, 21, 44, // N to Z
        2, 3, 4, 5, 6, 7, 8, 9, 10, 11, // 1 to 0
        28, 1, 14, 15, 57, 12, 13, 26, 27, 43, 43, 39, 40, 41, 51, 52, 53, 58, // Enter to Caps Lock
        59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 87, 88, // F1 to F12
        99, 70, 119, 110, 102, 104, 111, 107, 109, 106, 105, 108, 103, // Print Screen to Up
        69, 98, 55, 74, 78, 96, 79, 80, 81, 75, 76, 77, 71, 72, 73, 82, 83, // The keypad
    ];
    const FROM_LEFT_CTRL: [u8; 8] = [29, 42, 56, 125, 97, 54, 100, 126];
    let find = |codes: &[u8], first: Scancode| {
        codes.get((key as usize).checked_sub(first as usize)?).copied()
    };
    find(&FROM_A, Scancode::A).or(find(&FROM_LEFT_CTRL, Scancode::LCtrl)).unwrap_or(0).into()
}

//! A window, or a whole screen, through SDL2.

mod gamepads;
mod speaker;

use std::format;
use std::string::{String, ToString};

use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::Scancode;
use sdl2::mouse::MouseUtil;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, rect, video};
pub use speaker::play;

use super::{Event, Picture, opening_size};
use crate::backend::Buttons;
use crate::{Rect, Size};
use gamepads::Gamepads;

pub struct Window {
    window: video::Window,
    events: EventPump,
    mouse: MouseUtil,
    gamepads: Option<Gamepads>,
    /// The size at which the border was last cleared, unless SDL has replaced the surface since.
    cleared_size: Option<Size>,
}

fn start() -> Result<sdl2::Sdl, String> {
    // The loop has its own handlers.
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    sdl2::init()
}

impl Window {
    pub fn open(title: &str, picture: Size) -> Result<Self, String> {
        let sdl = start()?;
        let (video, mouse) = (sdl.video()?, sdl.mouse());
        let invisible = matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev");
        if invisible && std::env::var_os("SDL_VIDEODRIVER").is_none() {
            return Err("it found no screen".into());
        }
        let desktop = video.desktop_display_mode(0)?;
        let [width, height] = opening_size(picture, [desktop.w, desktop.h]);
        let mut builder = video.window(title, width as u32, height as u32);
        if video.current_video_driver().eq_ignore_ascii_case("kmsdrm") {
            builder.fullscreen_desktop();
            mouse.show_cursor(false);
        }
        let window =
            builder.position_centered().resizable().build().map_err(|error| error.to_string())?;
        video.text_input().stop();
        let gamepads = Gamepads::start(&sdl).inspect_err(|text| log::warn!("no gamepads: {text}"));
        let events = sdl.event_pump()?;
        Ok(Self { window, events, mouse, gamepads: gamepads.ok(), cleared_size: None })
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.poll_iter().find_map(|event| match event {
            SdlEvent::Quit { .. } => Some(Event::Closed),
            SdlEvent::KeyDown { scancode: Some(key), repeat, .. } => {
                Some(if repeat { Event::KeyRepeat } else { Event::KeyDown }(linux_code(key)))
            }
            SdlEvent::KeyUp { scancode: Some(key), .. } => Some(Event::KeyUp(linux_code(key))),
            SdlEvent::Window { win_event: WindowEvent::SizeChanged(..), .. } => {
                self.cleared_size = None;
                None
            }
            other => {
                self.gamepads.as_mut()?.follow(&other);
                None
            }
        })
    }

    /// The buttons that are down on any gamepad.
    pub fn gamepads(&mut self) -> Buttons {
        self.gamepads.as_mut().map_or(Buttons::NONE, Gamepads::poll)
    }

    pub fn set_title(&mut self, title: &str) {
        let _ = self.window.set_title(title);
    }

    pub fn toggle_full_screen(&mut self) {
        let is_full = self.window.fullscreen_state() != FullscreenType::Off;
        let wanted = if is_full { FullscreenType::Off } else { FullscreenType::Desktop };
        match self.window.set_fullscreen(wanted) {
            Ok(()) => self.mouse.show_cursor(is_full),
            Err(text) => log::warn!("no full screen: {text}"),
        }
    }

    pub fn show(&mut self, picture: &mut Picture) -> Result<(), String> {
        let mut show = || {
            let mut target = self.window.surface(&self.events)?;
            let room = Size::new(target.width() as u16, target.height() as u16);
            if self.cleared_size.replace(room) != Some(room) {
                target.fill_rect(None, Color::BLACK)?;
            }
            let Rect { at, size } = picture.place_in(room);
            let place = rect::Rect::new(at.x, at.y, size.width.into(), size.height.into());
            let [width, height] = [picture.size.width, picture.size.height].map(u32::from);
            let bytes = bytemuck::cast_slice_mut(&mut picture.pixels);
            let source =
                Surface::from_data(bytes, width, height, 4 * width, PixelFormatEnum::RGB888)?;
            source.blit_scaled(None, &mut target, place)?;
            target.update_window()
        };
        show().map_err(|text| format!("SDL: {text}"))
    }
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

//! A window through Windows' own libraries.
#![allow(unsafe_code)]

mod gamepads;
mod speaker;

use core::ptr::{null, null_mut};
use std::collections::BTreeSet;
use std::io;
use std::string::{String, ToString};
use std::vec::Vec;

pub use speaker::play;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::{Event, Picture, opening_size};
use crate::backend::Buttons;
use crate::{Rect, Size};
use gamepads::Gamepads;

/// `on_message` passes these on through the queue, and so needs no state.
const CLOSED: u32 = WM_APP;
const UNFOCUSED: u32 = WM_APP + 1;

const F4: u16 = 62;

/// The handle is valid until this is dropped, and keeps it on the thread that made it.
pub struct Window {
    handle: HWND,
    gamepads: Gamepads,
    keys_down: BTreeSet<u16>,
    /// Keys that were down when another window took the keyboard, and so get no message.
    keys_to_release: BTreeSet<u16>,
    /// Set in full screen.
    place_before: Option<WINDOWPLACEMENT>,
}

impl Window {
    pub fn open(title: &str, picture: Size) -> Result<Self, String> {
        // SAFETY: the strings are terminated, and the structures are valid for their calls.
        let handle = unsafe {
            // Otherwise Windows blurs the picture, to enlarge it for a dense screen.
            SetProcessDPIAware();
            let class = WNDCLASSW {
                style: CS_HREDRAW | CS_VREDRAW,
                lpfnWndProc: Some(on_message),
                hInstance: GetModuleHandleW(null()),
                hCursor: LoadCursorW(null_mut(), IDC_ARROW),
                hbrBackground: GetStockObject(BLACK_BRUSH),
                lpszClassName: windows_sys::w!("Pocketblit"),
                ..Default::default()
            };
            // This fails for a program's second window, which finds the class there.
            RegisterClassW(&class);
            let desktop = [SM_CXSCREEN, SM_CYSCREEN].map(|side| GetSystemMetrics(side));
            let [right, bottom] = opening_size(picture, desktop);
            let mut outer = RECT { left: 0, top: 0, right, bottom };
            AdjustWindowRect(&mut outer, WS_OVERLAPPEDWINDOW, 0);
            let [width, height] = [outer.right - outer.left, outer.bottom - outer.top];
            CreateWindowExW(
                0,
                class.lpszClassName,
                wide(title).as_ptr(),
                WS_OVERLAPPEDWINDOW | WS_VISIBLE,
                (desktop[0] - width).max(0) / 2,
                (desktop[1] - height).max(0) / 2,
                width,
                height,
                null_mut(),
                null_mut(),
                class.hInstance,
                null(),
            )
        };
        if handle.is_null() {
            return Err(io::Error::last_os_error().to_string());
        }
        let (gamepads, keys_down, keys_to_release) = Default::default();
        Ok(Self { handle, gamepads, keys_down, keys_to_release, place_before: None })
    }

    pub fn next_event(&mut self) -> Option<Event> {
        let mut message = MSG::default();
        loop {
            if let Some(key) = self.keys_to_release.pop_first() {
                return Some(Event::KeyUp(key));
            }
            // SAFETY: `message` is valid for the call.
            if unsafe { PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) } == 0 {
                return None;
            }
            // Keys go no further than this: Alt is a button, and must open no menu.
            let key = linux_code(message.lParam);
            match message.message {
                CLOSED => return Some(Event::Closed),
                WM_SYSKEYDOWN if key == F4 => return Some(Event::Closed),
                UNFOCUSED => self.keys_to_release.append(&mut self.keys_down),
                WM_KEYDOWN | WM_SYSKEYDOWN => {
                    let is_new = self.keys_down.insert(key);
                    return Some(if is_new { Event::KeyDown(key) } else { Event::KeyRepeat(key) });
                }
                WM_KEYUP | WM_SYSKEYUP => {
                    self.keys_down.remove(&key);
                    return Some(Event::KeyUp(key));
                }
                // SAFETY: the system filled `message`.
                _ => _ = unsafe { DispatchMessageW(&message) },
            }
        }
    }

    /// The buttons that are down on any gamepad.
    pub fn gamepads(&mut self) -> Buttons {
        // SAFETY: it has no precondition.
        let is_in_front = unsafe { GetForegroundWindow() } == self.handle;
        if is_in_front { self.gamepads.poll() } else { Buttons::NONE }
    }

    pub fn set_title(&mut self, title: &str) {
        // SAFETY: the string is terminated.
        unsafe { SetWindowTextW(self.handle, wide(title).as_ptr()) };
    }

    pub fn toggle_full_screen(&mut self) {
        let (handle, flags) = (self.handle, SWP_NOZORDER | SWP_FRAMECHANGED);
        // SAFETY: each structure is valid for its call, and states its own length.
        unsafe {
            let style = GetWindowLongW(handle, GWL_STYLE) ^ WS_OVERLAPPEDWINDOW as i32;
            SetWindowLongW(handle, GWL_STYLE, style);
            ShowCursor(self.place_before.is_some().into());
            if let Some(place) = self.place_before.take() {
                SetWindowPlacement(handle, &place);
                SetWindowPos(handle, null_mut(), 0, 0, 0, 0, flags | SWP_NOMOVE | SWP_NOSIZE);
                return;
            }
            let length = size_of::<WINDOWPLACEMENT>() as u32;
            let place = WINDOWPLACEMENT { length, ..Default::default() };
            GetWindowPlacement(handle, self.place_before.insert(place));
            let mut monitor =
                MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
            GetMonitorInfoW(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST), &mut monitor);
            let RECT { left, top, right, bottom } = monitor.rcMonitor;
            SetWindowPos(handle, null_mut(), left, top, right - left, bottom - top, flags);
        }
    }

    /// The class's brush paints the border. A window that cannot be seen draws nothing, which is no fault.
    pub fn show(&mut self, picture: &mut Picture) -> Result<(), String> {
        let [width, height] = [picture.size.width, picture.size.height].map(i32::from);
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width,
            // The top row comes first.
            biHeight: -height,
            biPlanes: 1,
            biBitCount: 32,
            ..Default::default()
        };
        let (format, mut inner) =
            (BITMAPINFO { bmiHeader: header, ..Default::default() }, RECT::default());
        assert_eq!(picture.pixels.len(), picture.size.area());
        // SAFETY: there are as many pixels as `format` says, and the context is released.
        unsafe {
            GetClientRect(self.handle, &mut inner);
            let Rect { at, size } =
                picture.place_in(Size::new(inner.right as u16, inner.bottom as u16));
            let context = GetDC(self.handle);
            SetStretchBltMode(context, COLORONCOLOR);
            StretchDIBits(
                context,
                at.x,
                at.y,
                size.width.into(),
                size.height.into(),
                0,
                0,
                width,
                height,
                picture.pixels.as_ptr().cast(),
                &format,
                DIB_RGB_COLORS,
                SRCCOPY,
            );
            ReleaseDC(self.handle, context);
        }
        Ok(())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and this is its thread.
        unsafe {
            if self.place_before.is_some() {
                ShowCursor(1);
            }
            DestroyWindow(self.handle);
        }
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
) -> LRESULT {
    // SAFETY: the arguments are the system's own.
    unsafe {
        match message {
            WM_CLOSE => PostMessageW(window, CLOSED, 0, 0),
            WM_KILLFOCUS => PostMessageW(window, UNFOCUSED, 0, 0),
            _ => return DefWindowProcW(window, message, first, second),
        };
    }
    0
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

/// A key message has the PC keyboard's scan code. Linux kept those, but for the extended ones. 0 is no key.
fn linux_code(details: LPARAM) -> u16 {
    #[rustfmt::skip]
    const EXTENDED: [(u8, u8); 18] = [
        (0x1c, 96), (0x1d, 97), (0x35, 98), (0x37, 99), (0x38, 100), (0x45, 69), // Keypad Enter to Num Lock
        (0x47, 102), (0x48, 103), (0x49, 104), (0x4b, 105), (0x4d, 106), // Home to Right
        (0x4f, 107), (0x50, 108), (0x51, 109), (0x52, 110), (0x53, 111), // End to Delete
        (0x5b, 125), (0x5c, 126), // The Windows keys
    ];
    let (scan_code, is_extended) = ((details >> 16) as u8, details >> 24 & 1 == 1);
    let code = match (scan_code, is_extended) {
        (0x45, false) => 119, // Pause
        (..=88, false) => scan_code,
        (_, false) => 0,
        (_, true) => EXTENDED.iter().find(|pair| pair.0 == scan_code).map_or(0, |pair| pair.1),
    };
    code.into()
}

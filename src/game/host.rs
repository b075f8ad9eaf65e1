//! What the loop runs on: a built-in screen, or somebody's [`Platform`].

use std::time::{Duration, Instant};

use super::{Buttons, Result};
use crate::device::Screen;
use crate::platform::Platform;
use crate::{Palette, Surface};

/// As [`Platform`], but without `Instant` and `io::Error`, which would add 10 KB to every game.
pub(super) trait Host {
    fn name(&self) -> &'static str;
    /// A draw list goes there a band at a time. Without one, it is drawn whole.
    fn as_screen(&mut self) -> Option<&mut Screen>;
    fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> Result<()>;
    fn poll(&mut self) -> Option<Buttons>;
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
    fn sleep(&mut self, time: Duration);
}

impl Host for Screen {
    fn name(&self) -> &'static str {
        self.backend().name()
    }

    fn as_screen(&mut self) -> Option<&mut Screen> {
        Some(self)
    }

    fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> Result<()> {
        Ok(Screen::present(self, frame, palette)?)
    }

    fn poll(&mut self) -> Option<Buttons> {
        Screen::poll(self)
    }

    fn now(&self) -> Duration {
        cfg_select! {
            unix => { crate::device::sys::steady_time() }
            _ => { std::time::UNIX_EPOCH.elapsed().unwrap_or_default() }
        }
    }

    fn sleep(&mut self, time: Duration) {
        cfg_select! {
            unix => { crate::device::sys::sleep(time) }
            _ => { std::thread::sleep(time) }
        }
    }
}

pub(super) struct Foreign<'a> {
    pub start: Instant,
    pub platform: &'a mut dyn Platform,
}

impl Host for Foreign<'_> {
    fn name(&self) -> &'static str {
        self.platform.name()
    }

    fn as_screen(&mut self) -> Option<&mut Screen> {
        None
    }

    fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> Result<()> {
        Ok(self.platform.present(frame, palette)?)
    }

    fn poll(&mut self) -> Option<Buttons> {
        self.platform.poll()
    }

    fn now(&self) -> Duration {
        self.platform.now() - self.start
    }

    fn sleep(&mut self, time: Duration) {
        self.platform.sleep(time);
    }
}

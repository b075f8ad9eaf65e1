//! A handheld: DRM or fbdev for its display, evdev for its buttons, and ALSA or OSS for its sound.

mod alsa;
mod drm;
mod evdev;
mod fbdev;
mod guard;
mod oss;
mod power;
mod speaker;
mod sys;
cfg_select! {
    feature = "alloc" => {
        mod card;
        mod thread;
        pub use card::play;
    }
    _ => {}
}

pub use guard::Guard;
pub use power::postpone_power_down;
pub use speaker::{Speaker, SpeakerError};
pub use sys::environ;

use super::display::Display;
use super::error::Cause;
use super::input::Keys;
use super::{Backend, Buttons, Driver, Error, Options};
use crate::system::{Access, File};

pub const AUTOMATIC: &[Backend] = &[Backend::Drm, Backend::Fbdev];

#[allow(clippy::large_enum_variant, reason = "there is one, and no allocator")]
enum Screen {
    Drm(drm::Pages<File>),
    Fbdev(fbdev::FrameBuffer),
}

pub struct Linux {
    screen: Screen,
    evdev: evdev::Evdev,
    keys: Keys,
}

impl Linux {
    /// Adds to `refusal` the name of the file that it failed on.
    pub fn open(
        backend: Backend,
        options: &Options,
        guard: &mut Guard,
        refusal: &mut Error,
    ) -> Result<Self, Cause> {
        let mut node = fbdev::NODE;
        let mut open = || {
            Ok(if backend == Backend::Drm {
                let (card, output) = drm::find(&mut node)?;
                guard.take_console(false);
                Screen::Drm(drm::Pages::open(card, &output, options.shown_size(), options.paced)?)
            } else {
                let file = File::open(node, Access::WriteDevice)?;
                guard.take_console(true);
                Screen::Fbdev(fbdev::FrameBuffer::open(file, options.paced)?)
            })
        };
        let screen =
            open().inspect_err(|_: &Cause| _ = refusal.add_bytes(node.to_bytes()).add(": "))?;
        let keys = Keys::new(&options.keys);
        Ok(Self { screen, evdev: evdev::Evdev::open(&keys), keys })
    }
}

impl Driver for Linux {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(match &mut self.screen {
            Screen::Drm(display) => display,
            Screen::Fbdev(display) => display,
        })
    }

    fn poll(&mut self) -> Option<Buttons> {
        Some(self.evdev.poll(&mut self.keys))
    }

    fn sleep(&mut self, time: core::time::Duration) {
        match &mut self.screen {
            Screen::Drm(pages) if pages.is_full() => _ = pages.flips(true),
            _ => crate::system::sleep(time),
        }
    }
}

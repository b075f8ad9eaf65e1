/// A built-in screen, with its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// A window, or the screen of a handheld that has SDL2. Needs the `sdl` feature. In a build for
    /// the browser it is the page, and needs none.
    Sdl,
    /// Linux DRM/KMS, with evdev buttons. Needs the `device` or the `linux` feature.
    Drm,
    /// A Linux frame buffer, with evdev buttons. Needs the `device` or the `linux` feature.
    Fbdev,
    /// No screen and no buttons.
    Headless,
    /// Headless, but presents into memory as on an RG99, with its hardware palette.
    HeadlessC8,
    /// Headless, but presents into memory as on an RG99 in RGB565.
    HeadlessRgb565,
}

impl Backend {
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        use Backend::*;
        let all = [Sdl, Drm, Fbdev, Headless, HeadlessC8, HeadlessRgb565];
        all.into_iter().find(|backend| super::options::place_of(name, backend.name()).is_some())
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sdl if cfg!(target_os = "wasi") => "web",
            Self::Sdl => "sdl",
            Self::Drm => "drm",
            Self::Fbdev => "fbdev",
            Self::Headless => "headless",
            Self::HeadlessC8 => "headless-c8",
            Self::HeadlessRgb565 => "headless-rgb565",
        }
    }

    pub(crate) fn is_headless(self) -> bool {
        matches!(self, Self::Headless | Self::HeadlessC8 | Self::HeadlessRgb565)
    }
}

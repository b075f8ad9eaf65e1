//! The one place where a back end is chosen.

use super::error::Cause;
use super::headless::Headless;
use super::linux::{self, Guard, Linux};
use super::sdl::{self, Window};
use super::{Backend, Driver, Error, Options};

/// The first step of opening a back end, which is cheapest before a game has loaded anything.
pub struct Claim(Option<Guard>);

impl Claim {
    pub fn new(options: &Options) -> Self {
        let first = options.backend.or(automatic().next());
        Self(matches!(first, Some(Backend::Drm | Backend::Fbdev)).then(Guard::start))
    }
}

/// The back ends to try, in order. A build that has none tries SDL, to say that it is left out.
fn automatic() -> impl Iterator<Item = Backend> {
    let lacks_all = sdl::AUTOMATIC.is_empty() && linux::AUTOMATIC.is_empty();
    let first = if lacks_all { &[Backend::Sdl] } else { sdl::AUTOMATIC };
    first.iter().chain(linux::AUTOMATIC).copied()
}

#[allow(clippy::large_enum_variant, reason = "there is one, and no allocator")]
enum Open {
    Headless(Headless),
    Linux(Linux),
    Sdl(Window),
}

/// A back end of this library, open. Dropping it gives the console back.
pub struct BuiltIn {
    // Fields drop in order: the display is released before the console draws on it again.
    open: Open,
    _claim: Claim,
    pub kind: Backend,
}

impl BuiltIn {
    /// Opens the back end of `options`, or else the first that has a screen.
    #[inline(never)]
    pub fn open(mut claim: Claim, title: &str, options: &Options) -> Result<Self, Error> {
        let mut refusal = Error::new("no display");
        let start = refusal.as_bytes().len();
        for kind in automatic() {
            let (kind, end) = (options.backend.unwrap_or(kind), refusal.as_bytes().len());
            refusal.add("; ").add(kind.name()).add(": ");
            let opened = match kind {
                Backend::Sdl => Window::open(title, options, &mut refusal).map(Open::Sdl),
                Backend::Drm | Backend::Fbdev => {
                    // The watcher must not have the card open, or the console would wait for it.
                    let guard = claim.0.get_or_insert_with(Guard::start);
                    Linux::open(kind, options, guard, &mut refusal).map(Open::Linux)
                }
                _ => Headless::open(kind, options.shown_size()).map(Open::Headless),
            };
            match opened {
                Ok(open) => {
                    log::info!("back end: {}{}", kind.name(), refusal.part(start..end));
                    return Ok(Self { open, _claim: claim, kind });
                }
                Err(cause) => {
                    refusal.add_cause(&cause);
                    if matches!(cause, Cause::Busy) || options.backend.is_some() {
                        break;
                    }
                }
            }
        }
        Err(refusal)
    }

    pub fn driver(&mut self) -> &mut dyn Driver {
        match &mut self.open {
            Open::Headless(driver) => driver,
            Open::Linux(driver) => driver,
            Open::Sdl(driver) => driver,
        }
    }
}

//! The back ends, behind one type.

use core::ffi::CStr;
use core::fmt;

use super::colors::Format;
use super::display::{Display, Presenter};
use super::error::Cause;
use super::keys::Keys;
use super::layout::{TALL_PANEL, undoubled};
use super::panel::Memory;
use super::{Backend, Buttons, Error, Options};
#[cfg(feature = "linux")]
use super::{drm, evdev::Evdev, fbdev, guard::Guard, sys};
use crate::surface::CRC;
use crate::{DrawList, Palette, Surface};

#[allow(clippy::large_enum_variant, reason = "there is one, and no allocator")]
enum Output {
    None,
    Memory(Memory),
    #[cfg(feature = "linux")]
    Drm(drm::Pages<sys::File>),
    #[cfg(feature = "linux")]
    Fbdev(fbdev::FrameBuffer),
    #[cfg(feature = "sdl")]
    Window(super::sdl::Window),
}

impl Output {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(match self {
            Self::None => return None,
            Self::Memory(display) => display,
            #[cfg(feature = "linux")]
            Self::Drm(display) => display,
            #[cfg(feature = "linux")]
            Self::Fbdev(display) => display,
            #[cfg(feature = "sdl")]
            Self::Window(display) => display,
        })
    }
}

/// The first step of opening a [`Screen`], which is cheapest before a game has loaded anything.
pub(crate) struct Claim {
    #[cfg(feature = "linux")]
    guard: Option<Guard>,
}

impl Claim {
    #[allow(unused_variables, reason = "only DRM and fbdev have a first step")]
    pub fn new(options: &Options) -> Self {
        Self {
            #[cfg(feature = "linux")]
            guard: matches!(backends(options), [Backend::Drm | Backend::Fbdev, ..])
                .then(Guard::start),
        }
    }

    /// Opens `backend`, and leaves in `node` the name of the file that it used.
    #[allow(unused_variables, reason = "each back end needs a part")]
    fn open(
        &mut self,
        backend: Backend,
        title: &str,
        &Options { size, paced, .. }: &Options,
        node: &mut &CStr,
    ) -> Result<Output, Cause> {
        let panel = undoubled(size, TALL_PANEL).unwrap_or(TALL_PANEL);
        Ok(match backend {
            Backend::Headless => Output::None,
            Backend::HeadlessC8 => Output::Memory(Memory::new(panel, Format::C8)?),
            Backend::HeadlessRgb565 => Output::Memory(Memory::new(panel, Format::RGB565)?),
            #[cfg(feature = "sdl")]
            Backend::Sdl => Output::Window(super::sdl::Window::open(title, size)?),
            #[cfg(feature = "linux")]
            Backend::Drm | Backend::Fbdev => {
                // The watcher must not have the card open, or the console would wait for it.
                let guard = self.guard.get_or_insert_with(Guard::start);
                if backend == Backend::Drm {
                    let (card, output) = drm::find(node)?;
                    guard.take_console(false);
                    Output::Drm(drm::Pages::open(card, &output, size, paced)?)
                } else {
                    *node = fbdev::NODE;
                    let file = sys::File::open(node, sys::Access::WriteDevice)?;
                    guard.take_console(true);
                    Output::Fbdev(fbdev::FrameBuffer::open(file, paced)?)
                }
            }
            #[allow(unreachable_patterns, reason = "it depends on the features")]
            _ => return Err(Cause::Stated("this build leaves it out")),
        })
    }
}

/// The back ends to try, in order.
fn backends(options: &Options) -> &[Backend] {
    const AUTOMATIC: &[Backend] = &[
        #[cfg(any(feature = "sdl", not(feature = "linux")))]
        Backend::Sdl,
        #[cfg(feature = "linux")]
        Backend::Drm,
        #[cfg(feature = "linux")]
        Backend::Fbdev,
    ];
    if options.backend.is_some() { options.backend.as_slice() } else { AUTOMATIC }
}

/// A back end's screen and buttons. It takes a frame as rows, from the top: [`Screen::write`] them
/// a band at a time, and then [`Screen::show`] them. Dropping it gives the console back.
pub struct Screen {
    // Fields drop in order: the display is released before the console draws on it again.
    output: Output,
    #[cfg(feature = "linux")]
    evdev: Option<Evdev>,
    _claim: Claim,
    backend: Backend,
    keys: Keys,
    presenter: Presenter,
    checksum: Option<crc::Digest<'static, u32>>,
}

impl Screen {
    /// Opens the back end of `options`, or else the first that has a screen. `title` is a window's.
    pub fn open(title: &str, options: &Options) -> Result<Self, Error> {
        Self::open_with(Claim::new(options), title, options)
    }

    #[inline(never)]
    pub(crate) fn open_with(
        mut claim: Claim,
        title: &str,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut refusals = Error::new("");
        for &backend in backends(options) {
            let (name, mut node) = (backend.name(), c"");
            let cause = match claim.open(backend, title, options, &mut node) {
                Ok(output) => {
                    log::info!("back end: {name}{refusals}");
                    let keys = Keys::new(&options.keys);
                    return Ok(Self {
                        output,
                        #[cfg(feature = "linux")]
                        evdev: (!node.is_empty()).then(|| Evdev::open(&keys)),
                        _claim: claim,
                        backend,
                        keys,
                        presenter: Presenter::new(options.size),
                        checksum: options.checksums.then(|| CRC.digest()),
                    });
                }
                Err(cause) => cause,
            };
            refusals.add("; ").add(name).add(": ").add_bytes(node.to_bytes());
            refusals.add(if node.is_empty() { "" } else { ": " }).add_cause(&cause);
            #[cfg(feature = "linux")]
            if matches!(cause, Cause::Busy) {
                break;
            }
        }
        let mut error = Error::new("no display");
        error.add_bytes(refusals.as_bytes());
        Err(error)
    }

    /// The back end that opened.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The buttons that are down, or `None` once the user has closed the window. Each call sees
    /// one change of a button, so that no quick tap is lost.
    pub fn poll(&mut self) -> Option<Buttons> {
        #[cfg(feature = "linux")]
        if let Some(evdev) = &mut self.evdev {
            evdev.read(&mut self.keys);
        }
        #[cfg(feature = "sdl")]
        if let Output::Window(window) = &mut self.output {
            window.read(&mut self.keys).then_some(())?;
        }
        Some(self.keys.poll())
    }

    /// Whether F12 has been pressed in the window since the last call.
    #[cfg(feature = "sdl")]
    pub(crate) fn wants_screenshot(&mut self) -> bool {
        let Output::Window(window) = &mut self.output else { return false };
        core::mem::take(&mut window.wants_screenshot)
    }

    /// Sets the colours, from the next frame that starts.
    pub fn set_palette(&mut self, palette: &Palette) {
        if !matches!(self.output, Output::None) {
            self.presenter.colors.set(palette);
        }
    }

    /// Takes a frame's next rows. The first of a frame may wait for the display.
    pub fn write(&mut self, rows: Surface<&[u8]>) {
        self.add_to_checksum(rows);
        if let Some(display) = self.output.display() {
            self.presenter
                .write(display, &mut |painter, table, buffer| painter.paint(rows, table, buffer));
        }
    }

    /// Takes all the rows of `list`. It is faster than finishing the list into [`Screen::write`].
    pub fn draw(&mut self, mut list: DrawList<'_>) {
        let (checksum, mut is_drawn) = (&mut self.checksum, false);
        if let Some(display) = self.output.display() {
            // Borrowing the buffer for each band anew would push drawing out of the caches.
            self.presenter.write(display, &mut |painter, table, buffer| {
                is_drawn = true;
                list.hand_over(&mut |band| {
                    if let Some(checksum) = checksum {
                        add_rows(checksum, band.rows.view());
                    }
                    painter.paint_band(band, table, buffer);
                });
            });
        }
        if !is_drawn {
            list.finish(|rows| self.add_to_checksum(rows));
        }
    }

    fn add_to_checksum(&mut self, rows: Surface<&[u8]>) {
        if let Some(checksum) = &mut self.checksum {
            add_rows(checksum, rows);
        }
    }

    /// Shows the rows that were written, and ends the frame.
    pub fn show(&mut self) -> Result<(), Error> {
        if let Some(Err(cause)) = self.output.display().map(|display| self.presenter.show(display))
        {
            return Err(Error::about(self.backend.name().as_bytes(), &cause));
        }
        match &mut self.checksum {
            Some(checksum) => print_checksum(core::mem::replace(checksum, CRC.digest()).finalize()),
            None => Ok(()),
        }
    }

    /// Shows a whole frame.
    pub fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> Result<(), Error> {
        self.set_palette(palette);
        self.write(frame);
        self.show()
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screen").field("backend", &self.backend).finish_non_exhaustive()
    }
}

#[inline(never)]
fn add_rows(checksum: &mut crc::Digest<'static, u32>, rows: Surface<&[u8]>) {
    rows.rows().for_each(|row| checksum.update(row));
}

fn print_checksum(checksum: u32) -> Result<(), Error> {
    let mut line = [b'\n'; 9];
    for (digit, shift) in line.iter_mut().zip((0..8).rev()) {
        *digit = b"0123456789abcdef"[(checksum >> (4 * shift)) as usize % 16];
    }
    #[cfg(unix)]
    let outcome = super::sys::print(libc::STDOUT_FILENO, &line).map_err(Cause::from);
    #[cfg(not(unix))]
    let outcome = std::io::Write::write_all(&mut std::io::stdout(), &line)
        .map_err(|_| Cause::Stated("it takes no more"));
    outcome.map_err(|cause| Error::about(b"standard output", &cause))
}

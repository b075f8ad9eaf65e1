//! Choosing a plane and a format, and flipping pages.

use drm_sys::{
    DRM_MODE_ATOMIC_ALLOW_MODESET, DRM_MODE_ATOMIC_NONBLOCK, DRM_MODE_ATOMIC_TEST_ONLY,
    DRM_MODE_PAGE_FLIP_EVENT,
};

use super::{Buffer, Card, Change, FORMATS, Output};
use crate::Size;
use crate::backend::Error;
use crate::backend::display::{Display, Format, Levels, Page, Shape, undoubled};
use crate::backend::error::Cause;
use crate::backend::linux::sys::drm;
use crate::system::Errno;

/// A screen that the system has turned off may never finish a flip.
const FLIP_TIMEOUT_MS: u16 = 200;

/// The properties that place a plane.
const PLACE: &[&str] =
    &["CRTC_ID", "CRTC_X", "CRTC_Y", "CRTC_W", "CRTC_H", "SRC_X", "SRC_Y", "SRC_W", "SRC_H"];
/// A commit starts with this many changes that attach the connector and set its mode. They are
/// never undone, because the menu needs the connector attached when it starts again.
const ATTACHING: usize = 3;

type Changes = heapless::Vec<Change, { drm::MOST_CHANGES }>;

/// Two buffers, which a plane shows in turn.
pub struct Pages<C: Card> {
    /// The one on the screen, or on its way there, and the other.
    pub(super) buffers: [Buffer<C::Memory>; 2],
    card: C,
    shape: Shape,
    /// The properties that opening set, as they were. The last is our plane's `FB_ID`,
    /// and with a hardware palette the one before it is `GAMMA_LUT`.
    before: Changes,
    is_flipping: bool,
    vsync: bool,
}

/// One way to feed the output.
#[derive(Clone, Copy)]
struct Attempt {
    plane: u32,
    fourcc: u32,
    format: Format,
    /// Of a buffer. Half the panel's height asks the display to show each line twice.
    size: Size,
}

impl<C: Card> Pages<C> {
    pub fn open(card: C, output: &Output, frame: Size, vsync: bool) -> Result<Self, Cause> {
        let panel = Size::new(output.mode.hdisplay, output.mode.vdisplay);
        let mut refusal = Cause::Stated("no plane takes C8, RGB565 or XRGB8888");
        let (mut before, half) = (Changes::new(), undoubled(frame, panel));
        let sizes = &[half.unwrap_or(panel), panel][usize::from(half.is_none())..];
        for (index, &(fourcc, format, name)) in FORMATS.iter().enumerate() {
            for plane in output.planes.iter().filter(|plane| plane.formats[index]) {
                // OpenDingux's kernel doubles lines. Mainline Linux refuses to.
                for &size in sizes {
                    let attempt = Attempt { plane: plane.id, fourcc, format, size };
                    match attempt.start(&card, output, &mut before) {
                        Ok(buffers) => {
                            let lines =
                                if size == panel { "" } else { ", which doubles the lines" };
                            log::info!("drm: {panel}, {name} on plane {}{lines}", plane.id);
                            let shape = Shape { size, format, pitch: buffers[0].pitch };
                            return Ok(Self {
                                buffers,
                                card,
                                shape,
                                before,
                                is_flipping: false,
                                vsync,
                            });
                        }
                        // Only the first program to open a card may commit.
                        Err(Cause::System(Errno(libc::EACCES))) => return Err(Cause::Busy),
                        Err(cause) if size == panel => {
                            log::info!(
                                "drm: plane {} refused {}",
                                plane.id,
                                Error::about(name.as_bytes(), &cause)
                            );
                            refusal = cause;
                        }
                        Err(_) => {}
                    }
                }
            }
        }
        Err(refusal)
    }
}

impl Attempt {
    fn start<C: Card>(
        self,
        card: &C,
        output: &Output,
        before: &mut Changes,
    ) -> Result<[Buffer<C::Memory>; 2], Cause> {
        if self.format.is_indexed() && card.property(output.crtc, "GAMMA_LUT_SIZE")?.value != 256 {
            return Err(Cause::Stated("its colour table is not of 256 entries"));
        }
        // Ingenic's DMA knows no pitch, so the plane shows a whole buffer and never a part of one.
        let create =
            || card.create_buffer(self.size, self.fourcc, 8 * u32::from(self.format.bytes));
        let first = create()?;
        let second = create().inspect_err(|_| card.remove_buffer(first.id))?;
        self.switch_on(card, output, first.id, before).inspect_err(|_| {
            card.remove_buffer(first.id);
            card.remove_buffer(second.id);
        })?;
        Ok([first, second])
    }

    fn switch_on<C: Card>(
        self,
        card: &C,
        &Output { connector, crtc, mode, ref planes }: &Output,
        buffer: u32,
        before: &mut Changes,
    ) -> Result<(), Errno> {
        let mode_blob = Blob::new(card, &drm::mode_bytes(mode))?;
        // Ingenic's driver follows a null pointer if C8 comes without a table.
        let zeros = [0; size_of::<Levels>()];
        let black = self.format.is_indexed().then(|| Blob::new(card, &zeros)).transpose()?;

        before.clear();
        let (mut switch, plane) = (Switch { card, on: Changes::new(), before }, self.plane);
        let mut set = |object, name, value| switch.set(object, name, value);
        set(connector, "CRTC_ID", crtc)?;
        set(crtc, "MODE_ID", mode_blob.id)?;
        set(crtc, "ACTIVE", 1)?;
        for other in planes.iter().filter(|other| other.is_on && other.id != plane) {
            set(other.id, "FB_ID", 0)?;
            set(other.id, "CRTC_ID", 0)?;
        }
        let (width, height) = (u32::from(self.size.width), u32::from(self.size.height));
        let place = [crtc, 0, 0, width, mode.vdisplay.into(), 0, 0, width << 16, height << 16];
        for (name, &value) in PLACE.iter().zip(&place) {
            set(plane, name, value)?;
        }
        if let Some(black) = &black {
            set(crtc, "GAMMA_LUT", black.id)?;
        }
        set(plane, "FB_ID", buffer)?;
        card.commit(&switch.on, DRM_MODE_ATOMIC_ALLOW_MODESET | DRM_MODE_ATOMIC_TEST_ONLY)?;
        card.commit(&switch.on, DRM_MODE_ATOMIC_ALLOW_MODESET)
    }
}

/// The new values of properties, and those that they replace.
struct Switch<'a, C> {
    card: &'a C,
    on: Changes,
    before: &'a mut Changes,
}

impl<C: Card> Switch<'_, C> {
    #[inline(never)]
    fn set(&mut self, object: u32, name: &str, value: u32) -> Result<(), Errno> {
        let old = self.card.property(object, name)?;
        let _ = (self.on.push(Change { value: value.into(), ..old }), self.before.push(old));
        Ok(())
    }
}

impl<C: Card> Display for Pages<C> {
    fn begin(&mut self) -> Result<Page, Cause> {
        let timeout = if self.vsync { FLIP_TIMEOUT_MS } else { 0 };
        self.is_flipping = self.is_flipping && !self.card.flip_is_done(timeout);
        Ok(Page { shape: self.shape, id: self.buffers[usize::from(!self.is_flipping)].id })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        // During a flip the other buffer is still on the screen, so this frame takes the place of
        // the one that waits.
        paint(self.buffers[usize::from(!self.is_flipping)].memory.as_mut());
    }

    fn show(&mut self, colors: Option<&Levels>) -> Result<bool, Cause> {
        let (false, &[.., palette, page]) = (self.is_flipping, &self.before[..]) else {
            return Ok(false);
        };
        let [front, back] = &mut self.buffers;
        // Ingenic's driver loads the table only while it updates a plane, so the two go together.
        let upload = |levels: &Levels| Blob::new(&self.card, bytemuck::cast_slice(levels));
        let table = colors.map(upload).transpose()?;
        let changes = [
            Change { value: back.id.into(), ..page },
            Change { value: table.as_ref().map_or(0, |table| table.id.into()), ..palette },
        ];
        let changes = if table.is_some() { &changes[..] } else { &changes[..1] };
        match self.card.commit(changes, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT) {
            Ok(()) => {
                core::mem::swap(front, back);
                self.is_flipping = true;
                Ok(true)
            }
            // A suspend or a signal costs this frame only.
            Err(Errno(libc::EBUSY | libc::EINTR | libc::EAGAIN)) => Ok(false),
            Err(cause) => Err(cause.into()),
        }
    }
}

impl<C: Card> Drop for Pages<C> {
    /// Our plane goes off, which leaves no palette behind as a gamma curve, and then the earlier
    /// picture comes back. A driver may refuse either. They are two commits because OpenDingux
    /// takes a plane of no height for one that doubles its lines, and then doubles the other's.
    fn drop(&mut self) {
        let before = self.before.get(ATTACHING..).unwrap_or_default();
        // If our plane was off, it stays out of the second commit.
        let ours = before.last().filter(|page| page.value == 0).map_or(0, |page| page.object);
        for (left_out, mask) in [(0, 0), (ours, !0)] {
            let mut changes = Changes::new();
            for &old in before.iter().filter(|old| old.object != left_out) {
                let _ = changes.push(Change { value: old.value & mask, ..old });
            }
            let _ = self.card.commit(&changes, DRM_MODE_ATOMIC_ALLOW_MODESET);
        }
        self.buffers.iter().for_each(|buffer| self.card.remove_buffer(buffer.id));
    }
}

/// Bytes that a property can point to. The kernel keeps them for as long as one does.
struct Blob<'a, C: Card> {
    card: &'a C,
    id: u32,
}

impl<'a, C: Card> Blob<'a, C> {
    fn new(card: &'a C, bytes: &[u8]) -> Result<Self, Errno> {
        Ok(Self { card, id: card.create_blob(bytes)? })
    }
}

impl<C: Card> Drop for Blob<'_, C> {
    fn drop(&mut self) {
        self.card.destroy_blob(self.id);
    }
}

//! Choosing a plane and a format, and flipping pages.

use drm_sys::{
    DRM_MODE_ATOMIC_ALLOW_MODESET, DRM_MODE_ATOMIC_NONBLOCK, DRM_MODE_ATOMIC_TEST_ONLY,
    DRM_MODE_PAGE_FLIP_EVENT,
};

use super::{Buffer, Card, Change, FORMATS, Output};
use crate::Size;
use crate::backend::Error;
use crate::backend::display::{Display, Flips, Format, Levels, Page, Shape, undoubled};
use crate::backend::error::Cause;
use crate::backend::linux::sys::drm;
use crate::system::Errno;

/// A screen that the system has turned off may never finish a flip.
const FLIP_TIMEOUT_MS: u16 = 200;

/// The properties that place a plane.
const PLACE: &[&str] =
    &["CRTC_ID", "CRTC_X", "CRTC_Y", "CRTC_W", "CRTC_H", "SRC_X", "SRC_Y", "SRC_W", "SRC_H"];
/// Opening starts with this many changes that attach the connector and set its mode. They are
/// never undone, because the menu needs the connector attached when it starts again.
const ATTACHING: usize = 3;
/// One is on the screen, one is on its way there, and the game draws in the third.
const BUFFERS: usize = 3;

type Changes = heapless::Vec<Change, { drm::MOST_CHANGES }>;
type Buffers<C> = heapless::Vec<Buffer<<C as Card>::Memory>, BUFFERS>;

/// Three buffers, which a plane shows in turn.
///
/// A pending flip cannot be replaced, so a frame that is finished during one is queued.
pub struct Pages<C: Card> {
    pub(super) buffers: Buffers<C>,
    card: C,
    shape: Shape,
    /// The properties that opening set, as they were, but for the first, which attaches the
    /// connector. The last is our plane's `FB_ID`, and with a hardware palette the one before it is
    /// `GAMMA_LUT`.
    before: Changes,
    /// The buffer to draw in. A queued frame is in it too.
    back: usize,
    /// The blob of the colours that go with the next flip, or 0.
    table: u32,
    flips: Flips,
    is_queued: bool,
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
        let mut buffers = Buffers::<C>::new();
        let sizes = &[half.unwrap_or(panel), panel][usize::from(half.is_none())..];
        for (index, &(fourcc, format, name)) in FORMATS.iter().enumerate() {
            for plane in output.planes.iter().filter(|plane| plane.formats[index]) {
                // OpenDingux's kernel doubles lines. Mainline Linux refuses to.
                for &size in sizes {
                    let attempt = Attempt { plane: plane.id, fourcc, format, size };
                    match attempt.start(&card, output, &mut buffers, &mut before) {
                        Ok(pitch) => {
                            let lines =
                                if size == panel { "" } else { ", which doubles the lines" };
                            log::info!("drm: {panel}, {name} on plane {}{lines}", plane.id);
                            return Ok(Self {
                                buffers,
                                card,
                                shape: Shape { size, format, pitch },
                                before,
                                back: 0,
                                table: 0,
                                flips: Flips::default(),
                                is_queued: false,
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

    /// Whether a frame waits behind a flip, and the game should wait too.
    pub fn is_full(&self) -> bool {
        self.is_queued && self.is_flipping && self.vsync
    }

    /// Takes the pending flip's event if it comes in time, and then starts the queued frame's flip.
    #[inline(never)]
    fn advance(&mut self, milliseconds: u16) -> Result<(), Errno> {
        if self.is_flipping {
            let Some(flip) = self.card.finished_flip(milliseconds) else { return Ok(()) };
            (self.flips.last, self.is_flipping) = (flip, false);
        }
        let (true, &[.., palette, page], Some(back)) =
            (self.is_queued, &self.before[..], self.buffers.get(self.back))
        else {
            return Ok(());
        };
        // Ingenic's driver loads the table only while it updates a plane, so the two go together.
        let changes = [
            Change { value: back.id.into(), ..page },
            Change { value: self.table.into(), ..palette },
        ];
        let changes = if self.table == 0 { &changes[..1] } else { &changes[..] };
        match self.card.commit(changes, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT) {
            // After a suspend or a signal, the frame stays queued.
            Err(Errno(libc::EBUSY | libc::EINTR | libc::EAGAIN)) => return Ok(()),
            outcome => outcome?,
        }
        self.replace_table(0);
        self.back = if self.back == BUFFERS - 1 { 0 } else { self.back + 1 };
        (self.is_queued, self.is_flipping) = (false, true);
        Ok(())
    }

    #[inline(never)]
    fn replace_table(&mut self, table: u32) {
        match core::mem::replace(&mut self.table, table) {
            0 => {}
            old => self.card.destroy_blob(old),
        }
    }
}

#[inline(never)]
fn remove_all<C: Card>(card: &C, buffers: &mut Buffers<C>) {
    while let Some(buffer) = buffers.pop() {
        card.remove_buffer(buffer.id);
    }
}

impl Attempt {
    /// Fills `buffers`, shows the last, and returns their pitch.
    fn start<C: Card>(
        self,
        card: &C,
        output: &Output,
        buffers: &mut Buffers<C>,
        before: &mut Changes,
    ) -> Result<usize, Cause> {
        if self.format.is_indexed() && card.property(output.crtc, "GAMMA_LUT_SIZE")?.value != 256 {
            return Err(Cause::Stated("its colour table is not of 256 entries"));
        }
        // Ingenic's DMA knows no pitch, so the plane shows a whole buffer and never a part of one.
        let mut start = || loop {
            let bits = 8 * u32::from(self.format.bytes);
            let buffer @ Buffer { id, pitch, .. } =
                card.create_buffer(self.size, self.fourcc, bits)?;
            let _ = buffers.push(buffer);
            if buffers.is_full() {
                return self.switch_on(card, output, id, before).map(|()| pitch);
            }
        };
        Ok(start().inspect_err(|_| remove_all(card, buffers))?)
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
        if let Some(attaching) = switch.before.first_mut() {
            attaching.value = crtc.into();
        }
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
        // A frame that is still queued gives way to this one.
        self.is_queued = false;
        Ok(Page { shape: self.shape, id: self.back as u32 })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        if let Some(buffer) = self.buffers.get_mut(self.back) {
            paint(buffer.memory.as_mut());
        }
    }

    fn show(&mut self, colors: Option<&Levels>) -> Result<bool, Cause> {
        if let Some(levels) = colors {
            self.replace_table(self.card.create_blob(bytemuck::cast_slice(levels))?);
        }
        self.is_queued = true;
        self.advance(0)?;
        self.flips.backlog = if self.is_queued { self.flips.backlog.wrapping_add(1) } else { 0 };
        Ok(true)
    }

    fn flips(&mut self, may_wait: bool) -> Flips {
        if self.is_queued {
            // The next `show` meets the same error, and reports it.
            let _ = self.advance(if may_wait && self.vsync { FLIP_TIMEOUT_MS } else { 0 });
        }
        Flips { is_full: self.is_full(), ..self.flips }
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
            // Ingenic's driver restarts the controller, which a switch of planes needs, only for a
            // connector that is in the commit.
            let mut changes = Changes::new();
            let _ = self.before.first().map(|&attaching| changes.push(attaching));
            for &old in before.iter().filter(|old| old.object != left_out) {
                let _ = changes.push(Change { value: old.value & mask, ..old });
            }
            let _ = self.card.commit(&changes, DRM_MODE_ATOMIC_ALLOW_MODESET);
        }
        self.replace_table(0);
        remove_all(&self.card, &mut self.buffers);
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

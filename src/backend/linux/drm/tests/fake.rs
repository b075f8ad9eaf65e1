//! A fake of the `ingenic` driver on the RG99, as in Linux 6.1 or with OpenDingux's line doubling.
//! It keeps the rules that the driver's source has, and panics where the kernel would crash or the
//! panel would show rubbish.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::vec;
use std::vec::Vec;

use drm_sys::*;

use super::super::{Buffer, C8, Card, Change, FORMATS, Output, Plane, RGB565, XRGB8888};
use crate::Size;
use crate::backend::display::Flip;
use crate::system::{Errno, Result};

pub const F1: u32 = 31;
pub const F0: u32 = 34;
const CRTC: u32 = 33;
const CONNECTOR: u32 = 37;
pub const CONSOLE: u32 = 99;
const PANEL: Size = Size::new(320, 480);
#[rustfmt::skip]
const PROPERTIES: [&str; 14] = [
    "FB_ID", "CRTC_ID", "CRTC_X", "CRTC_Y", "CRTC_W", "CRTC_H", "SRC_X", "SRC_Y", "SRC_W", "SRC_H",
    "MODE_ID", "ACTIVE", "GAMMA_LUT", "GAMMA_LUT_SIZE",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Driver {
    #[default]
    Mainline,
    OpenDingux,
}

pub struct Ingenic(RefCell<State>);

#[derive(Default)]
pub struct State {
    driver: Driver,
    values: Values,
    /// The format and the height of each frame buffer.
    pub buffers: BTreeMap<u32, (u32, u32)>,
    pub blobs: BTreeMap<u32, Vec<u8>>,
    last_id: u32,
    /// The controller's own table, rounded to RGB565.
    palette: Vec<u16>,
    /// One flag for both planes, set by the last plane that a commit checks.
    pub doubles_lines: bool,
    pub palette_uploads: u32,
    pub modesets: u32,
    pub is_flipping: bool,
    /// The buffer that stays on the panel until the pending flip is done.
    pub outgoing: u32,
    /// Whether a flip has finished whose event has not been read.
    has_event: bool,
    /// Formats that the planes list, but that a commit refuses.
    pub refused: Vec<u32>,
    /// How many commits to answer with `EBUSY`.
    pub busy: u32,
    /// Whether another program had the card open first.
    pub is_held: bool,
}

#[derive(Clone, Default)]
struct Values(BTreeMap<(u32, &'static str), u32>);

impl Values {
    fn get(&self, object: u32, name: &'static str) -> u32 {
        self.0.get(&(object, name)).copied().unwrap_or(0)
    }

    fn shown(&self) -> Vec<(u32, u32)> {
        let planes = [F1, F0].map(|plane| (plane, self.get(plane, "FB_ID")));
        planes.into_iter().filter(|plane| plane.1 != 0).collect()
    }
}

pub struct Memory(Vec<u32>);

impl AsMut<[u8]> for Memory {
    fn as_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl Ingenic {
    /// The card as the console leaves it, with `f1` on.
    pub fn new(driver: Driver) -> (Self, Output) {
        let console = [CONSOLE, CRTC, 0, 0, 320, 480, 0, 0, 320 << 16, 480 << 16];
        let mut values: BTreeMap<_, _> =
            PROPERTIES.map(|name| (F1, name)).into_iter().zip(console).collect();
        values.extend([((CRTC, "GAMMA_LUT_SIZE"), 256), ((CRTC, "ACTIVE"), 1)]);
        values.extend([((CRTC, "MODE_ID"), 1), ((CONNECTOR, "CRTC_ID"), CRTC)]);
        let (values, buffers) = (Values(values), [(CONSOLE, (XRGB8888, 480))].into());
        let card = Self(State { driver, values, buffers, last_id: 100, ..State::default() }.into());
        let mode = drm_mode_modeinfo { hdisplay: 320, vdisplay: 480, ..Default::default() };
        let plane =
            |id| Plane { id, formats: FORMATS.map(|format| lists(id, format.0)), is_on: id == F1 };
        (
            card,
            Output { connector: CONNECTOR, crtc: CRTC, mode, planes: [F1, F0].map(plane).into() },
        )
    }

    pub fn state(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }
}

fn lists(plane: u32, fourcc: u32) -> bool {
    plane == F0 || fourcc != C8
}

impl State {
    /// Each plane that is on, with its frame buffer.
    pub fn shown(&self) -> Vec<(u32, u32)> {
        self.values.shown()
    }

    /// The end of a frame, at which a pending flip takes effect.
    pub fn refresh(&mut self) {
        self.has_event |= core::mem::take(&mut self.is_flipping);
    }

    pub fn has_gamma(&self) -> bool {
        self.values.get(CRTC, "GAMMA_LUT") != 0
    }

    pub fn is_attached(&self) -> bool {
        let value = |object, name| self.values.get(object, name);
        value(CONNECTOR, "CRTC_ID") == CRTC && value(CRTC, "ACTIVE") * value(CRTC, "MODE_ID") != 0
    }

    /// The panel's pixels as the DMA reads them: one after another, with no pitch.
    pub fn scan_out(&self, buffers: &[Buffer<Memory>]) -> Vec<u32> {
        let [(_, id)] = self.shown()[..] else { panic!("not one plane is on: {:?}", self.shown()) };
        let words = &buffers.iter().find(|buffer| buffer.id == id).unwrap().memory.0;
        let pixels: Vec<u32> = match self.buffers[&id].0 {
            C8 => {
                let indices = bytemuck::cast_slice::<_, u8>(words).iter();
                indices.map(|&index| self.palette[usize::from(index)].into()).collect()
            }
            RGB565 => bytemuck::cast_slice::<_, u16>(words).iter().map(|&c| c.into()).collect(),
            _ => words.clone(),
        };
        pixels
            .chunks(320)
            .flat_map(|line| line.repeat(1 + usize::from(self.doubles_lines)))
            .collect()
    }

    fn check_plane(&self, next: &Values, plane: u32) -> Result<()> {
        let &(fourcc, height) =
            self.buffers.get(&next.get(plane, "FB_ID")).ok_or(Errno(libc::ENOENT))?;
        let geometry: Vec<_> = PROPERTIES[1..10].iter().map(|name| next.get(plane, name)).collect();
        if height != 480 && (height, self.driver) != (240, Driver::OpenDingux) {
            return Err(Errno(libc::ERANGE));
        }
        let is_whole = geometry == [CRTC, 0, 0, 320, 480, 0, 0, 320 << 16, height << 16];
        let is_taken = is_whole && lists(plane, fourcc) && !self.refused.contains(&fourcc);
        is_taken.then_some(()).ok_or(Errno(libc::EINVAL))
    }

    fn apply(&mut self, changes: &[Change], flags: u32) -> Result<()> {
        if self.is_held {
            return Err(Errno(libc::EACCES));
        }
        let mut next = self.values.clone();
        for change in changes {
            next.0
                .insert((change.object, PROPERTIES[change.property as usize]), change.value as u32);
        }
        let format =
            |values: &Values, plane| Some(self.buffers.get(&values.get(plane, "FB_ID"))?.0);
        let is_named = |plane: &u32| changes.iter().any(|change| change.object == *plane);
        let updated: Vec<_> = next.shown().iter().map(|shown| shown.0).filter(is_named).collect();
        updated.iter().try_for_each(|&plane| self.check_plane(&next, plane))?;
        let is_modeset =
            [F1, F0].iter().any(|&plane| format(&self.values, plane) != format(&next, plane));
        let new_table = next.get(CRTC, "GAMMA_LUT") != self.values.get(CRTC, "GAMMA_LUT");
        let table = self.blobs.get(&next.get(CRTC, "GAMMA_LUT")).cloned();
        if (is_modeset && flags & DRM_MODE_ATOMIC_ALLOW_MODESET == 0)
            || table.as_ref().is_some_and(|table| table.len() != 256 * 8)
        {
            return Err(Errno(libc::EINVAL));
        }
        if flags & DRM_MODE_ATOMIC_TEST_ONLY != 0 {
            return Ok(());
        }
        if flags & DRM_MODE_ATOMIC_NONBLOCK != 0 && (self.is_flipping || self.busy > 0) {
            self.busy = self.busy.saturating_sub(1);
            return Err(Errno(libc::EBUSY));
        }
        assert!(!is_modeset || is_named(&CONNECTOR), "planes switch under a running controller");
        // The table reaches the controller only in a plane's update.
        let is_indexed = updated.iter().any(|&plane| format(&next, plane) == Some(C8));
        if if is_modeset { is_indexed } else { new_table && !updated.is_empty() } {
            let table = table.expect("the driver follows a null gamma_lut");
            let level = |entry: &[u8], channel: usize, bits: u32| {
                let level = u16::from_ne_bytes([entry[2 * channel], entry[2 * channel + 1]]);
                level.saturating_add(1 << (15 - bits)) >> (16 - bits)
            };
            let pack = |e: &[u8]| level(e, 0, 5) << 11 | level(e, 1, 6) << 5 | level(e, 2, 5);
            self.palette = table.chunks(8).map(pack).collect();
            self.palette_uploads += 1;
        }
        let has_crtc =
            |plane: &u32| self.values.get(*plane, "CRTC_ID") | next.get(*plane, "CRTC_ID") != 0;
        if let Some(plane) = [F1, F0].into_iter().filter(has_crtc).rfind(is_named) {
            let is_half = (next.get(plane, "SRC_H") >> 16) * 2 == next.get(plane, "CRTC_H");
            self.doubles_lines = is_half && self.driver == Driver::OpenDingux;
        }
        self.modesets += u32::from(is_modeset);
        self.is_flipping = flags & DRM_MODE_PAGE_FLIP_EVENT != 0;
        self.outgoing = self.shown().first().map_or(0, |shown| shown.1);
        self.values = next;
        Ok(())
    }
}

/// What the kernel allocates is not the game's.
fn uncounted<T>(job: impl FnOnce() -> T) -> T {
    let mut result = None;
    allocation_counter::opt_out(|| result = Some(job()));
    result.unwrap()
}

impl Card for &Ingenic {
    type Memory = Memory;

    fn property(&self, object: u32, name: &str) -> Result<Change> {
        let id = PROPERTIES.iter().position(|known| *known == name).unwrap();
        let is_its_own = match object {
            F0 | F1 => id < 10,
            CRTC => id >= 10,
            _ => object == CONNECTOR && name == "CRTC_ID",
        };
        assert!(is_its_own, "object {object} has no {name}");
        let value = self.state().values.get(object, PROPERTIES[id]).into();
        Ok(Change { object, property: id as u32, value })
    }

    fn create_buffer(&self, size: Size, fourcc: u32, bits: u32) -> Result<Buffer<Memory>> {
        assert_eq!(size.width, PANEL.width);
        let mut state = self.state();
        state.last_id += 1;
        let (id, pitch) = (state.last_id, usize::from(size.width) * bits as usize / 8);
        state.buffers.insert(id, (fourcc, size.height.into()));
        let words = vec![0; pitch / 4 * usize::from(size.height)];
        Ok(Buffer { id, pitch, memory: Memory(words) })
    }

    fn remove_buffer(&self, id: u32) {
        let mut state = self.state();
        state.buffers.remove(&id).unwrap();
        let is_shown = state.shown().iter().any(|shown| shown.1 == id);
        assert!(!is_shown || std::thread::panicking(), "a buffer on the screen was freed");
    }

    fn create_blob(&self, bytes: &[u8]) -> Result<u32> {
        let mut state = self.state();
        state.last_id += 1;
        let id = state.last_id;
        uncounted(|| state.blobs.insert(id, bytes.into()));
        Ok(id)
    }

    fn destroy_blob(&self, id: u32) {
        uncounted(|| drop(self.state().blobs.remove(&id).unwrap()));
    }

    fn commit(&self, changes: &[Change], flags: u32) -> Result<()> {
        uncounted(|| self.state().apply(changes, flags))
    }

    /// Time passes only in a wait, or in [`State::refresh`].
    fn finished_flip(&self, milliseconds: u16) -> Option<Flip> {
        let mut state = self.state();
        if milliseconds > 0 {
            state.refresh();
        }
        core::mem::take(&mut state.has_event).then(Flip::default)
    }
}

//! The kernel's side of [`Card`].

use core::ffi::CStr;

use drm_sys::*;

use super::{Buffer, Card, Change, FORMATS, Output, Plane};
use crate::Size;
use crate::backend::display::Flip;
use crate::backend::error::Cause;
use crate::backend::linux::sys::drm;
use crate::system::{Access, Errno, File, Mapping, Result};

const CONNECTED: u32 = 1;

/// The first card with a screen. On some devices `card0` is a GPU without one. `node` is left at
/// that card's name, or at the name of the one that the error is about.
pub fn find(node: &mut &CStr) -> core::result::Result<(File, Output), Cause> {
    const MISSING: Cause = Cause::System(Errno(libc::ENOENT));
    const NODES: &[&CStr] =
        &[c"/dev/dri/card0", c"/dev/dri/card1", c"/dev/dri/card2", c"/dev/dri/card3"];
    let mut refusal = MISSING;
    *node = NODES[0];
    for &path in NODES {
        let found = File::open(path, Access::WriteDevice)
            .map_err(Cause::from)
            .and_then(|card| output(&card).map(|output| (card, output)));
        match found {
            Err(Cause::System(Errno(libc::ENOENT))) => {}
            Err(cause) => (*node, refusal) = (path, cause),
            found => {
                *node = path;
                return found;
            }
        }
    }
    Err(refusal)
}

/// The ids that the kernel has put in `list`. None is 0.
fn filled(list: &[u32]) -> impl Iterator<Item = u32> {
    list.iter().copied().take_while(|&id| id != 0)
}

fn output(card: &File) -> core::result::Result<Output, Cause> {
    let mut atomic = drm_set_client_cap { capability: DRM_CLIENT_CAP_ATOMIC.into(), value: 1 };
    drm::SET_CLIENT_CAP.on(card, &mut atomic)?;
    let (mut crtcs, mut connectors) = ([0; 32], [0; 32]);
    drm::resources(card, &mut crtcs, &mut connectors)?;
    // First the screen that is in use, which on a handheld with HDMI is the one the user chose.
    for must_be_on in [true, false] {
        for connector in filled(&connectors) {
            let (mut modes, mut encoders) = ([drm_mode_modeinfo::default(); 96], [0; 32]);
            drm::connector(card, connector, &mut [], &mut [])?;
            let info = drm::connector(card, connector, &mut modes, &mut encoders)?;
            let is_on = info.encoder_id != 0;
            let encoder_id = if is_on { info.encoder_id } else { encoders[0] };
            if info.connection != CONNECTED || is_on != must_be_on || encoder_id == 0 {
                continue;
            }
            let mut encoder = drm_mode_get_encoder { encoder_id, ..Default::default() };
            drm::GET_ENCODER.on(card, &mut encoder)?;
            let in_use = filled(&crtcs).position(|crtc| crtc == encoder.crtc_id);
            let index = in_use.unwrap_or(encoder.possible_crtcs.trailing_zeros() as usize);
            let Some(&crtc) = crtcs.get(index) else { continue };
            let mut current = drm_mode_crtc { crtc_id: crtc, ..Default::default() };
            drm::GET_CRTC.on(card, &mut current)?;
            let preferred = modes.iter().find(|mode| mode.type_ & DRM_MODE_TYPE_PREFERRED != 0);
            let usual = preferred.unwrap_or(&modes[0]);
            let mode = *if is_on && current.mode_valid != 0 { &current.mode } else { usual };
            if mode.hdisplay != 0 {
                let mut output = Output { connector, crtc, mode, planes: heapless::Vec::new() };
                list_planes(card, &mut output, index)?;
                return Ok(output);
            }
        }
    }
    Err(Cause::Stated("no screen is connected"))
}

fn list_planes(card: &File, output: &mut Output, crtc_index: usize) -> Result<()> {
    let mut ids = [0; 64];
    drm::planes(card, &mut ids)?;
    for id in filled(&ids) {
        let mut listed = [0; 128];
        let info = drm::plane(card, id, &mut listed)?;
        if info.possible_crtcs.unbounded_shr(crtc_index as u32) & 1 == 1 {
            let formats = FORMATS.map(|format| filled(&listed).any(|fourcc| fourcc == format.0));
            let _ = output.planes.push(Plane { id, formats, is_on: info.crtc_id == output.crtc });
        }
    }
    Ok(())
}

impl Card for File {
    type Memory = Mapping;

    fn property(&self, object: u32, name: &str) -> Result<Change> {
        drm::property(self, object, name)
    }

    fn create_buffer(&self, size: Size, fourcc: u32, bpp: u32) -> Result<Buffer<Mapping>> {
        let (width, height) = (size.width.into(), size.height.into());
        let mut dumb = drm_mode_create_dumb { width, height, bpp, ..Default::default() };
        drm::CREATE_DUMB.on(self, &mut dumb)?;
        let wrap = || {
            let mut place = drm_mode_map_dumb { handle: dumb.handle, ..Default::default() };
            drm::MAP_DUMB.on(self, &mut place)?;
            let memory = Mapping::of(self, place.offset, dumb.size as usize)?;
            let mut buffer = drm_mode_fb_cmd2 { width, height, ..Default::default() };
            (buffer.pixel_format, buffer.handles[0]) = (fourcc, dumb.handle);
            buffer.pitches[0] = dumb.pitch;
            drm::ADD_FRAMEBUFFER.on(self, &mut buffer)?;
            Ok(Buffer { id: buffer.fb_id, pitch: dumb.pitch as usize, memory })
        };
        let buffer = wrap();
        // The mapping and the frame buffer keep the memory alive without the handle.
        let _ = drm::DESTROY_DUMB.on(self, &mut dumb.handle);
        buffer
    }

    fn remove_buffer(&self, mut id: u32) {
        let _ = drm::REMOVE_FRAMEBUFFER.on(self, &mut id);
    }

    fn create_blob(&self, bytes: &[u8]) -> Result<u32> {
        drm::create_blob(self, bytes)
    }

    fn destroy_blob(&self, mut id: u32) {
        let _ = drm::DESTROY_BLOB.on(self, &mut id);
    }

    fn commit(&self, changes: &[Change], flags: u32) -> Result<()> {
        drm::commit(self, changes, flags)
    }

    fn finished_flip(&self, milliseconds: u16) -> Option<Flip> {
        // Flips are the only events that we ask for, so this is a `drm_event_vblank`.
        let mut event = [0_u32; 8];
        self.wait(libc::POLLIN, milliseconds).then_some(())?;
        self.read(bytemuck::cast_slice_mut(&mut event)).ok()?;
        let [.., seconds, micros, refresh, _crtc] = event;
        let nanoseconds = seconds.wrapping_mul(1_000_000).wrapping_add(micros).wrapping_mul(1000);
        Some(Flip { refresh, nanoseconds })
    }
}

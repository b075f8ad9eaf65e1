//! The requests of `drm/drm_mode.h`. Each list is filled as far as it has room.

use drm_sys::*;

use super::ioctl::requests;
use super::{Call, Errno, File, Result};

const fn number<T>(index: u32) -> u32 {
    libc::_IOWR::<T>(b'd' as u32, index) as u32
}

requests! {
    SET_CLIENT_CAP: Call<drm_set_client_cap> = libc::_IOW::<drm_set_client_cap>(b'd' as u32, 0x0D);
    GET_CRTC: Call<drm_mode_crtc> = number::<drm_mode_crtc>(0xA1);
    GET_ENCODER: Call<drm_mode_get_encoder> = number::<drm_mode_get_encoder>(0xA6);
    REMOVE_FRAMEBUFFER: Call<u32> = number::<u32>(0xAF);
    CREATE_DUMB: Call<drm_mode_create_dumb> = number::<drm_mode_create_dumb>(0xB2);
    MAP_DUMB: Call<drm_mode_map_dumb> = number::<drm_mode_map_dumb>(0xB3);
    DESTROY_DUMB: Call<u32> = number::<u32>(0xB4);
    ADD_FRAMEBUFFER: Call<drm_mode_fb_cmd2> = number::<drm_mode_fb_cmd2>(0xB8);
    DESTROY_BLOB: Call<u32> = number::<u32>(0xBE);
}

/// The most changes in one commit.
pub const MOST_CHANGES: usize = 32;

/// A new value for a property of an object.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub object: u32,
    pub property: u32,
    pub value: u64,
}

/// The address and the length of a list, as the kernel takes them.
fn lend<T>(list: &mut [T]) -> (u64, u32) {
    (list.as_mut_ptr().expose_provenance() as u64, list.len() as u32)
}

/// # Safety
/// `T` is the argument of request `index`, and each list in it is as long as its count says.
unsafe fn call<T>(card: &File, index: u32, mut argument: T) -> Result<T> {
    // SAFETY: the caller's promise.
    unsafe { card.ioctl(number::<T>(index), (&raw mut argument).cast())? };
    Ok(argument)
}

pub fn resources(card: &File, crtcs: &mut [u32], connectors: &mut [u32]) -> Result<()> {
    let mut lists = drm_mode_card_res::default();
    (lists.crtc_id_ptr, lists.count_crtcs) = lend(crtcs);
    (lists.connector_id_ptr, lists.count_connectors) = lend(connectors);
    // SAFETY: `lend` gave each list's count.
    unsafe { call(card, 0xA0, lists).map(drop) }
}

/// With no room for modes, this has the kernel look for a screen.
pub fn connector(
    card: &File,
    connector_id: u32,
    modes: &mut [drm_mode_modeinfo],
    encoders: &mut [u32],
) -> Result<drm_mode_get_connector> {
    let mut info = drm_mode_get_connector { connector_id, ..Default::default() };
    (info.modes_ptr, info.count_modes) = lend(modes);
    (info.encoders_ptr, info.count_encoders) = lend(encoders);
    // SAFETY: `lend` gave each list's count.
    unsafe { call(card, 0xA7, info) }
}

pub fn planes(card: &File, ids: &mut [u32]) -> Result<()> {
    let (plane_id_ptr, count_planes) = lend(ids);
    // SAFETY: `lend` gave the list's count.
    unsafe { call(card, 0xB5, drm_mode_get_plane_res { plane_id_ptr, count_planes }).map(drop) }
}

pub fn plane(card: &File, plane_id: u32, formats: &mut [u32]) -> Result<drm_mode_get_plane> {
    let mut info = drm_mode_get_plane { plane_id, ..Default::default() };
    (info.format_type_ptr, info.count_format_types) = lend(formats);
    // SAFETY: `lend` gave the list's count.
    unsafe { call(card, 0xB6, info) }
}

/// The property of `object` that is called `name`, with its value now.
pub fn property(card: &File, object: u32, name: &str) -> Result<Change> {
    let (mut ids, mut values) = ([0u32; 64], [0u64; 64]);
    let mut lists = drm_mode_obj_get_properties { obj_id: object, ..Default::default() };
    (lists.props_ptr, lists.count_props) = lend(&mut ids);
    lists.prop_values_ptr = lend(&mut values).0;
    // SAFETY: both lists have the one count.
    unsafe { call(card, 0xB9, lists)? };
    for (&property, &value) in ids.iter().zip(&values).take_while(|pair| *pair.0 != 0) {
        let query = drm_mode_get_property { prop_id: property, ..Default::default() };
        // SAFETY: its lists are empty.
        let info = unsafe { call(card, 0xAA, query)? };
        if info.name.iter().map(|c| c.to_ne_bytes()[0]).take_while(|&c| c != 0).eq(name.bytes()) {
            return Ok(Change { object, property, value });
        }
    }
    Err(Errno(libc::ENOTSUP))
}

pub fn create_blob(card: &File, bytes: &[u8]) -> Result<u32> {
    let (data, length) = (bytes.as_ptr().expose_provenance() as u64, bytes.len() as u32);
    // SAFETY: the kernel only reads the bytes.
    Ok(unsafe { call(card, 0xBD, drm_mode_create_blob { data, length, blob_id: 0 })? }.blob_id)
}

/// Makes all of `changes` at once, or none.
pub fn commit(card: &File, changes: &[Change], flags: u32) -> Result<()> {
    // The kernel lets an object come more than once, so each comes with one property.
    let (mut objects, mut counts) = ([0u32; MOST_CHANGES], [1u32; MOST_CHANGES]);
    let (mut properties, mut values) = ([0u32; MOST_CHANGES], [0u64; MOST_CHANGES]);
    for (index, change) in (0..MOST_CHANGES).zip(changes) {
        (objects[index], properties[index]) = (change.object, change.property);
        values[index] = change.value;
    }
    let request = drm_mode_atomic {
        flags,
        count_objs: changes.len().min(MOST_CHANGES) as u32,
        objs_ptr: lend(&mut objects).0,
        count_props_ptr: lend(&mut counts).0,
        props_ptr: lend(&mut properties).0,
        prop_values_ptr: lend(&mut values).0,
        ..Default::default()
    };
    // SAFETY: each list has `MOST_CHANGES` entries, and the count is no more.
    unsafe { call(card, 0xBC, request).map(drop) }
}

/// A display mode as a property holds it.
pub fn mode_bytes(mode: drm_mode_modeinfo) -> [u8; 68] {
    // SAFETY: the structure is all integers, with no padding.
    unsafe { core::mem::transmute(mode) }
}

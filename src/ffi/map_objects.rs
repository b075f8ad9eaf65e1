//! A map's objects and properties.

use core::ffi::{c_char, c_int};

use super::arguments::{narrow, need, pb_rect, string};
use super::map::pb_map;
use super::status::{Failure, Outcome, pb_status, run};
use super::tiles::pb_tile;
use crate::map::MapObject;

/// Whose property to look up: the map's own. The number is ignored.
pub const PB_OF_MAP: c_int = 0;
/// That of the layer with the number.
pub const PB_OF_LAYER: c_int = 1;
/// That of the object with the number.
pub const PB_OF_OBJECT: c_int = 2;
/// That of the tile whose frame is the number.
pub const PB_OF_TILE: c_int = 3;

/// UTF-8 in a file's own bytes. It is not terminated: print it with `%.*s`.
#[repr(C)]
pub struct pb_string {
    /// The first byte.
    pub text: *const c_char,
    /// In bytes.
    pub length: c_int,
}

impl pb_string {
    fn of(text: &str) -> Self {
        Self { text: text.as_ptr().cast(), length: text.len() as c_int }
    }
}

/// A thing placed on a map: a spawn point, a trigger, a monster.
#[repr(C)]
pub struct pb_object {
    /// It may be empty.
    pub name: pb_string,
    /// Its class in the editor.
    pub kind: pb_string,
    /// The name of its layer.
    pub layer: pb_string,
    /// In the map's pixels, before any rotation.
    pub area: pb_rect,
    /// What it shows, if it is a tile object.
    pub tile: pb_tile,
    /// Its ID in the editor.
    pub id: u32,
    /// Clockwise, in hundredths of a degree.
    pub rotation: c_int,
    /// Whether the editor showed it.
    pub visible: bool,
}

fn object(map: &pb_map, number: c_int) -> Outcome<&MapObject<'static>> {
    let object = map.objects.get(number as usize);
    object.ok_or_else(|| Failure::lacking(&[("there is no object ", number)]))
}

/// The number of objects in all layers, or 0 for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_object_count(map: Option<&pb_map>) -> c_int {
    map.map_or(0, |map| map.objects.len() as c_int)
}

/// Gives an object. They are numbered from 0.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_object(
    map: Option<&pb_map>,
    number: c_int,
    out: Option<&mut pb_object>,
) -> pb_status {
    run("pb_map_object", || {
        let found = object(need!(map), number)?;
        *need!(out) = pb_object {
            name: pb_string::of(found.name),
            kind: pb_string::of(found.class),
            layer: pb_string::of(found.layer),
            area: found.area.into(),
            tile: pb_tile::of(found.tile),
            id: found.id,
            rotation: found.rotation,
            visible: found.visible,
        };
        Ok(())
    })
}

/// # Safety
/// `name` must be null or terminated.
unsafe fn property(
    map: Option<&pb_map>,
    owner: c_int,
    number: c_int,
    name: *const c_char,
) -> Outcome<Option<&'static str>> {
    let map = need!(map);
    let properties = match owner {
        PB_OF_MAP => map.map.properties(),
        PB_OF_LAYER => map.layer(number)?.properties,
        PB_OF_OBJECT => object(map, number)?.properties,
        // What `pb_map_tile_at` gives for an empty cell.
        PB_OF_TILE if number == -1 => Default::default(),
        PB_OF_TILE => map.map.tile_properties(narrow(number, "number")?),
        _ => return Err(Failure::argument("owner", "is not one of the PB_OF_ values")),
    };
    // SAFETY: the caller's promise.
    Ok(properties.get(unsafe { string(name, "name")? }))
}

/// Gives a property as text. `owner` is a `PB_OF_` value, and `number` says which one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_map_property(
    map: Option<&pb_map>,
    owner: c_int,
    number: c_int,
    name: *const c_char,
    out: Option<&mut pb_string>,
) -> pb_status {
    run("pb_map_property", || {
        // SAFETY: the name is terminated.
        let (value, out) = (unsafe { property(map, owner, number, name)? }, need!(out));
        let lack = || Failure::not_found(format_args!("there is no such property"));
        *out = pb_string::of(value.ok_or_else(lack)?);
        Ok(())
    })
}

/// Gives a property as a whole number: 1 for `true`, 0 for `false`, and `otherwise` if there is no
/// such property, or it is something else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_map_int_property(
    map: Option<&pb_map>,
    owner: c_int,
    number: c_int,
    name: *const c_char,
    otherwise: c_int,
    out: Option<&mut c_int>,
) -> pb_status {
    run("pb_map_int_property", || {
        // SAFETY: the name is terminated.
        *need!(out) = match unsafe { property(map, owner, number, name)? } {
            Some("true") => 1,
            Some("false") => 0,
            text => text.and_then(|text| text.parse().ok()).unwrap_or(otherwise),
        };
        Ok(())
    })
}

//! The objects and the properties that an author has put in a map.

use crate::open_map::{MAPS, OpenMap};
use crate::pointers::{List, optional_text, text};
use crate::status::{Outcome, bad_argument, call};
use crate::{TwCell, TwMap, TwStatus, TwVec2};
use std::borrow::Cow;
use std::ffi::c_char;
use tilewright::prelude::*;
use tilewright::store::{Object, Property, Scenery};

/// Something that an author has placed, such as a spawn point. LDtk calls it an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwObject {
    /// Its id in the map.
    pub id: u32,
    /// Its position.
    pub position: TwVec2,
    /// Its width and height.
    pub size: TwVec2,
    /// How far it is turned clockwise.
    pub degrees: f64,
    /// Whether it is drawn.
    pub is_visible: bool,
}

/// Lists the objects of a class, or with NULL all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_objects(
    map: TwMap,
    object_class: *const c_char,
    objects: *mut TwObject,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (class, objects) = unsafe {
            (
                optional_text(object_class, "object_class")?,
                List::new(objects, capacity, count, "objects")?,
            )
        };
        MAPS.with(map, |OpenMap { world, .. }| {
            let wanted = world
                .objects()
                .filter(|(_, it)| class.is_none_or(|class| it.properties.class() == class));
            let found: Vec<_> =
                wanted.map(|(layer, object)| describe(world, layer, &object)).collect();
            objects.fill(found.into_iter())
        })
    })
}

/// Gives an object's name. The count includes the zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_object_name(
    map: TwMap,
    id: u32,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let name = unsafe { List::new(name, capacity, count, "name") }?;
        MAPS.with(map, |open| name.fill_text(&object(&open.world, id)?.name))
    })
}

/// Gives a property of an object as text, or returns `TW_NOT_FOUND`. A colour is "#rrggbbaa", and a reference is an id. Lists and
/// classes have no text. The count includes the zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_object_property(
    map: TwMap,
    id: u32,
    name: *const c_char,
    value: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, value) =
            unsafe { (text(name, "name")?, List::new(value, capacity, count, "value")?) };
        MAPS.with(map, |open| {
            value.fill_text(&as_text(object(&open.world, id)?.properties.get(name), name)?)
        })
    })
}

/// The same for a property of the topmost tile in a cell that has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_cell_property(
    map: TwMap,
    cell: TwCell,
    name: *const c_char,
    value: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, value) =
            unsafe { (text(name, "name")?, List::new(value, capacity, count, "value")?) };
        MAPS.with(map, |open| {
            value.fill_text(&as_text(open.world.cell_property(cell.into(), name), name)?)
        })
    })
}

/// Removes an object at once. That is saved and rolled back with the map.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_remove_object(map: TwMap, id: u32) -> TwStatus {
    call(|| MAPS.with(map, |open| Ok(open.world.edit_object(id, |edit| edit.is_removed = true)?)))
}

fn describe(map: &Map, layer: &Scenery, object: &Object) -> TwObject {
    TwObject {
        id: object.id,
        position: map.object_position(layer, object).into(),
        size: map.object_size(object).into(),
        degrees: object.degrees,
        is_visible: object.visible,
    }
}

fn object(map: &Map, id: u32) -> Outcome<Cow<'_, Object>> {
    let missing = || TwStatus::TwNotFound.because(format_args!("the map has no object {id}"));
    map.object(id).map(|(_, object)| object).ok_or_else(missing)
}

fn as_text(property: Option<&Property>, name: &str) -> Outcome<String> {
    Ok(match property {
        Some(Property::Bool(value)) => value.to_string(),
        Some(Property::Int(value)) => value.to_string(),
        Some(Property::Float(value)) => value.to_string(),
        Some(Property::Object(id)) => id.to_string(),
        Some(Property::Text(text) | Property::File(text)) => text.clone(),
        Some(Property::Color(Rgba { r, g, b, a })) => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        None | Some(Property::Unset) => {
            return Err(TwStatus::TwNotFound.because(format_args!("there is no property {name:?}")));
        }
        Some(_) => {
            return Err(bad_argument(format_args!("the property {name:?} is a list or a class")));
        }
    })
}

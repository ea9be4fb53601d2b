//! What a map is like, and its commit.

use crate::open_map::{MAPS, OpenMap, with_layer};
use crate::pointers::{List, Out, text};
use crate::status::{bad_argument, call, state_failed};
use crate::{TwCell, TwColor, TwLayer, TwMap, TwRect, TwStatus, TwVec2};
use std::ffi::c_char;
use tilewright::prelude::*;

/// What a map is like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwMapInfo {
    /// The cells that it has. For a map without edges, those are all that there can be.
    pub cells: TwRect,
    /// Whether it has edges.
    pub is_bounded: bool,
    /// The width of a cell in world units.
    pub cell_size: f64,
    /// The width of a cell in the pixels of the map's images.
    pub tile_width: u32,
    /// The height of a cell in those pixels.
    pub tile_height: u32,
    /// The background colour that its author chose, or a transparent one.
    pub background: TwColor,
    /// The number of commits that have changed a cell.
    pub revision: u64,
}

/// Describes a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_info(map: TwMap, info: *mut TwMapInfo) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let info = unsafe { Out::new(info, "info") }?;
        MAPS.with(map, |OpenMap { world, .. }| {
            info.set(TwMapInfo {
                cells: world.extent().rect().into(),
                is_bounded: matches!(world.extent(), Extent::Bounded(_)),
                cell_size: world.layout().cell_size(),
                tile_width: world.tile_size().width,
                tile_height: world.tile_size().height,
                background: world.info().background.unwrap_or_default().into(),
                revision: world.revision(),
            })
        })
    })
}

/// Says what had to be left out of a map's file, one warning a line. The count includes the zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_warnings(
    map: TwMap,
    lines: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let lines = unsafe { List::new(lines, capacity, count, "lines") }?;
        MAPS.with(map, |open| {
            lines.fill_text(
                &open
                    .world
                    .warnings()
                    .iter()
                    .map(|warning| format!("{warning}\n"))
                    .collect::<String>(),
            )
        })
    })
}

/// Lists the layers of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_layers(
    map: TwMap,
    layers: *mut TwLayer,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let layers = unsafe { List::new(layers, capacity, count, "layers") }?;
        MAPS.with(map, |open| {
            layers.fill(open.world.layers().map(|(id, _)| open.names().layer_handle(id)))
        })
    })
}

/// Finds a layer of cells by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_find_layer(
    map: TwMap,
    name: *const c_char,
    layer: *mut TwLayer,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, layer) = unsafe { (text(name, "name")?, Out::new(layer, "layer")?) };
        MAPS.with(map, |open| layer.set(open.names().layer_handle(open.world.layer_id(name)?)))
    })
}

/// Gives a layer's name. The count includes the zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_get_name(
    layer: TwLayer,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let name = unsafe { List::new(name, capacity, count, "name") }?;
        with_layer(layer, |open, id| name.fill_text(open.world.layer(id).name()))
    })
}

/// Makes all of a layer collide, or none of it, at once. At first only the layer named "solid" collides.
#[unsafe(no_mangle)]
pub extern "C" fn tw_layer_set_solid(layer: TwLayer, is_solid: bool) -> TwStatus {
    call(|| {
        with_layer(layer, |OpenMap { world, .. }, id| {
            if is_solid {
                let all = world.all_solid(id);
                world.set_solids(id, all);
                world.set_role(id, Role::Colliding);
            } else if world.layer(id).role() == Role::Colliding {
                world.set_role(id, Role::Decoration);
            }
            Ok(())
        })
    })
}

/// Shows or hides a layer. A hidden layer still collides.
#[unsafe(no_mangle)]
pub extern "C" fn tw_layer_set_visible(layer: TwLayer, is_visible: bool) -> TwStatus {
    call(|| {
        with_layer(layer, |open, id| {
            open.world.set_visible(id, is_visible);
            Ok(())
        })
    })
}

/// Moves the map's top-left corner to a position, at the next commit.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_origin(map: TwMap, origin: TwVec2) -> TwStatus {
    call(|| MAPS.with(map, |open| Ok(open.world.set_origin(origin.into())?)))
}

/// Gives the cell under a position, whether the map has that cell or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_world_to_cell(
    map: TwMap,
    position: TwVec2,
    cell: *mut TwCell,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let cell = unsafe { Out::new(cell, "cell") }?;
        MAPS.with(map, |open| {
            let too_far = || {
                bad_argument(format_args!("no cell can lie at ({}, {})", position.x, position.y))
            };
            cell.set(open.world.cell_at(position.into()).ok_or_else(too_far)?.into())
        })
    })
}

/// Gives the position of a cell's centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_cell_center(
    map: TwMap,
    cell: TwCell,
    center: *mut TwVec2,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let center = unsafe { Out::new(center, "center") }?;
        MAPS.with(map, |open| center.set(open.world.cell_center(cell.into()).into()))
    })
}

/// Applies all queued edits together, runs LDtk's rules, and loads and evicts the chunks of an endless map.
/// Call it once a tick. Until then, reads, collision and drawing see the old cells.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_commit(map: TwMap) -> TwStatus {
    call(|| MAPS.with(map, |open| open.world.commit().map(drop).map_err(state_failed)))
}

/// Gives a hash of the map's state. It is the same on every machine, and in Rust and Lua.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_hash(map: TwMap, hash: *mut u64) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let hash = unsafe { Out::new(hash, "hash") }?;
        MAPS.with(map, |open| hash.set(open.world.state_hash()))
    })
}

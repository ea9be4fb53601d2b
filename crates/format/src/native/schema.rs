//! The limits and rules of the native format, which its reader and its writer share.

use tilewright_grid::{CellRect, Layout};
use tilewright_store::{Atlas, Role};

pub(super) const VERSION: u32 = 1;
pub(super) const MAX_SIDE: u16 = 4096;
pub(super) const MAX_CELLS: u64 = 4_194_304;
pub(super) const MAX_EXTRA_LAYERS: usize = 6;
/// The layers that every native map has, before any others.
pub(super) const FIXED_LAYERS: [&str; 2] = ["ground", "solid"];
/// Screen pixels per world unit at zoom 1. The scale of a tile's picture is computed with this
/// factor.
pub(super) const PIXELS_PER_UNIT: f64 = 100.0;

pub(super) fn role_of(layer_name: &str) -> Role {
    match layer_name {
        "ground" => Role::Backdrop,
        "solid" => Role::Colliding,
        _ => Role::Decoration,
    }
}

pub(super) fn is_layer_name(name: &str) -> bool {
    (1..=32).contains(&name.len())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// Whether `f32` can express the map's size in the world, and the scale of its tiles' pictures.
pub(super) fn fits_floats(layout: Layout, rect: CellRect, atlas: &Atlas) -> bool {
    let (cell, tile) = (layout.cell_size(), atlas.tile_size());
    let extent = cell * f64::from(rect.width().max(rect.height()));
    let scale = |pixels: u32| cell * PIXELS_PER_UNIT / f64::from(pixels);
    [extent, scale(tile.width), scale(tile.height)]
        .into_iter()
        .all(|value| (value as f32).is_normal())
}

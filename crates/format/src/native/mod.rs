//! The native format, version 1.

mod atlas;
mod fit;
pub(crate) mod notes;
mod read;
mod terrains;
mod write;

pub(crate) use atlas::{AtlasFile, copied_pictures};
pub(crate) use fit::fit;
pub(crate) use read::{image_name, read};
pub(crate) use write::write;

use tilewright_grid::{CellRect, Layout};
use tilewright_store::{Atlas, Role};

const VERSION: u32 = 1;
const MAX_SIDE: u16 = 4096;
const MAX_CELLS: u64 = 4_194_304;
const MAX_EXTRA_LAYERS: usize = 6;
/// The layers that every map starts with.
const FIXED_LAYERS: [&str; 2] = ["ground", "solid"];
/// Screen pixels to a world unit at zoom 1, which the scale of a tile's picture must allow for.
const PIXELS_PER_UNIT: f64 = 100.0;

fn role_of(layer_name: &str) -> Role {
    match layer_name {
        "ground" => Role::Backdrop,
        "solid" => Role::Colliding,
        _ => Role::Decoration,
    }
}

fn is_layer_name(name: &str) -> bool {
    (1..=32).contains(&name.len())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// Whether `f32` can express the map's size in the world, and the scale of its tiles' pictures.
fn fits_floats(layout: Layout, rect: CellRect, atlas: &Atlas) -> bool {
    let (cell, tile) = (layout.cell_size(), atlas.tile_size());
    let extent = cell * f64::from(rect.width().max(rect.height()));
    let scale = |pixels: u32| cell * PIXELS_PER_UNIT / f64::from(pixels);
    [extent, scale(tile.width), scale(tile.height)]
        .into_iter()
        .all(|value| (value as f32).is_normal())
}

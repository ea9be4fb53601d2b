//! Reading and editing tiles, terrain and LDtk's values.

use crate::handles::bad_handle;
use crate::open_map::{MAPS, OpenMap, known, with_layer};
use crate::pointers::{Buffer, List, Out, slice, text};
use crate::status::{bad_argument, call};
use crate::{TwCell, TwColor, TwLayer, TwMap, TwRect, TwStatus, TwTerrain};
use std::ffi::c_char;
use tilewright::autotile::Terrain;
use tilewright::grid::GridView;
use tilewright::prelude::*;
use tilewright::world::{Region, WriteOptions};

/// The bits of a tile that hold its id. The id 0 is an empty cell.
pub const TW_TILE_ID: u32 = 0x0fff_ffff;
/// The bit of a tile that mirrors it from left to right.
pub const TW_FLIP_HORIZONTAL: u32 = 0x8000_0000;
/// The bit of a tile that mirrors it from top to bottom.
pub const TW_FLIP_VERTICAL: u32 = 0x4000_0000;
/// The bit of a tile that swaps its x and y, before the other flips.
pub const TW_FLIP_DIAGONAL: u32 = 0x2000_0000;

/// Gives the committed tile of a cell: its id, with its flips above that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_get_tile(
    layer: TwLayer,
    cell: TwCell,
    tile: *mut u32,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let tile = unsafe { Out::new(tile, "tile") }?;
        with_layer(layer, |OpenMap { world, .. }, id| {
            tile.set(world.layer(id).tiles().get(known(world, cell.into())?).bits())
        })
    })
}

/// Gives the committed tiles of a rectangle, row by row. Cells that the map does not have are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_get_tiles(
    layer: TwLayer,
    rect: TwRect,
    tiles: *mut u32,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let tiles = unsafe { Buffer::new(tiles, capacity, "tiles") }?;
        with_layer(layer, |open, id| {
            let (rect, mut read) = (rect.cells()?, Vec::new());
            tiles.require(rect.area())?;
            open.world.layer(id).tiles().read(rect, &mut read);
            tiles.fill(read.into_iter().map(Tile::bits))
        })
    })
}

/// Queues exactly this tile for a cell. A cell that the map does not have is not changed. `changed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_set_tile(
    layer: TwLayer,
    cell: TwCell,
    tile: u32,
    changed: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changed = unsafe { Out::optional(changed, "changed") }?;
        with_layer(layer, |open, id| {
            changed.set(open.world.set(id, cell.into(), Tile::from_bits(tile))?)
        })
    })
}

/// Queues the tiles of a rectangle, row by row. `changed` gets a number of cells, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_set_tiles(
    layer: TwLayer,
    rect: TwRect,
    tiles: *const u32,
    count: usize,
    changed: *mut u64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (tiles, changed) =
            unsafe { (slice(tiles, count, "tiles")?, Out::optional(changed, "changed")?) };
        let tiles: Vec<_> = tiles.iter().copied().map(Tile::from_bits).collect();
        let tiles = GridView::new(rect.cells()?, &tiles)?;
        with_layer(layer, |open, id| {
            changed.set(open.world.set_tiles(id, tiles, WriteOptions::default())?.len())
        })
    })
}

/// Queues a colour that multiplies the tiles of a cell. White takes it off.
#[unsafe(no_mangle)]
pub extern "C" fn tw_layer_set_tint(layer: TwLayer, cell: TwCell, tint: TwColor) -> TwStatus {
    call(|| {
        with_layer(layer, |open, id| {
            open.world.set_tint(id, cell.into(), tint.into());
            Ok(())
        })
    })
}

/// Says whether any colliding layer is solid in a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_is_solid(
    map: TwMap,
    cell: TwCell,
    is_solid: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let is_solid = unsafe { Out::new(is_solid, "is_solid") }?;
        MAPS.with(map, |open| is_solid.set(open.world.is_solid(cell.into())))
    })
}

/// Finds a terrain, or a colour of one of Tiled's Wang sets, by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_find_terrain(
    map: TwMap,
    name: *const c_char,
    terrain: *mut TwTerrain,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, terrain) = unsafe { (text(name, "name")?, Out::new(terrain, "terrain")?) };
        MAPS.with(map, |open| {
            terrain.set(open.names().terrain_handle(Some(open.world.terrains().id(name)?)))
        })
    })
}

/// Gives a terrain's name. The count includes the zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_get_name(
    terrain: TwTerrain,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let name = unsafe { List::new(name, capacity, count, "name") }?;
        MAPS.with(terrain.map, |open| {
            let id = open.names().terrain(terrain)?.ok_or_else(|| bad_handle("terrain"))?;
            name.fill_text(open.world.terrains()[id].name())
        })
    })
}

/// Adds a terrain of 16 or 47 tiles, in the order that docs/terrain.md gives. It joins every tile of its layer, or with
/// `joins_only_itself` just its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_define_terrain(
    map: TwMap,
    name: *const c_char,
    tiles: *const u32,
    count: usize,
    joins_only_itself: bool,
    terrain: *mut TwTerrain,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, tiles, terrain) = unsafe {
            (text(name, "name")?, slice(tiles, count, "tiles")?, Out::new(terrain, "terrain")?)
        };
        let frame = |index: usize| vec![Tile::from_bits(tiles[index])];
        let new = match count {
            16 => Terrain::new(name, std::array::from_fn(frame)),
            47 => Terrain::blob(name, std::array::from_fn(frame)),
            _ => {
                return Err(bad_argument(format_args!(
                    "a terrain has 16 or 47 tiles, not {count}"
                )));
            }
        };
        let new = new.with_connect(if joins_only_itself { Connect::Same } else { Connect::Any });
        MAPS.with(map, |open| {
            let id = open.world.define_terrain(new)?;
            terrain.set(open.names().terrain_handle(Some(id)))
        })
    })
}

/// Gives the committed terrain of a cell, which is zeroed if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_get_terrain(
    layer: TwLayer,
    cell: TwCell,
    terrain: *mut TwTerrain,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let terrain = unsafe { Out::new(terrain, "terrain") }?;
        with_layer(layer, |open, id| {
            let found = open.world.terrain(id, known(&open.world, cell.into())?);
            terrain.set(open.names().terrain_handle(found))
        })
    })
}

/// Paints a cell with a terrain, and chooses its neighbours' tiles again. A zeroed terrain digs. `changed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_set_terrain(
    layer: TwLayer,
    cell: TwCell,
    terrain: TwTerrain,
    changed: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changed = unsafe { Out::optional(changed, "changed") }?;
        with_layer(layer, |open, id| {
            let terrain = open.names().terrain(terrain)?;
            changed.set(open.world.set_terrain(id, cell.into(), terrain)?)
        })
    })
}

/// Paints a rectangle with a terrain. `changed` gets a number of cells, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_fill_rect(
    layer: TwLayer,
    rect: TwRect,
    terrain: TwTerrain,
    changed: *mut u64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changed = unsafe { Out::optional(changed, "changed") }?;
        with_layer(layer, |open, id| {
            let terrain = open.names().terrain(terrain)?;
            changed.set(open.world.fill_rect(id, rect.cells()?, terrain)?.len())
        })
    })
}

/// Paints the cells within a radius with a terrain. `changed` gets a number of cells, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_fill_circle(
    layer: TwLayer,
    center: TwCell,
    radius: u32,
    terrain: TwTerrain,
    changed: *mut u64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changed = unsafe { Out::optional(changed, "changed") }?;
        with_layer(layer, |open, id| {
            let terrain = open.names().terrain(terrain)?;
            changed.set(open.world.fill_circle(id, center.into(), radius, terrain)?.len())
        })
    })
}

/// Gives the committed IntGrid value of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_get_value(
    layer: TwLayer,
    cell: TwCell,
    value: *mut u32,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let value = unsafe { Out::new(value, "value") }?;
        with_layer(layer, |OpenMap { world, .. }, id| {
            value.set(world.layer(id).values().get(known(world, cell.into())?))
        })
    })
}

/// Queues an IntGrid value. LDtk's rules lay the tiles round it at the commit. `changed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_set_value(
    layer: TwLayer,
    cell: TwCell,
    value: u32,
    changed: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changed = unsafe { Out::optional(changed, "changed") }?;
        with_layer(layer, |open, id| changed.set(open.world.set_value(id, cell.into(), value)))
    })
}

/// Queues one IntGrid value for a rectangle. `changed` gets a number of cells, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_fill_values(
    layer: TwLayer,
    rect: TwRect,
    value: u32,
    changed: *mut u64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changed = unsafe { Out::optional(changed, "changed") }?;
        with_layer(layer, |OpenMap { world, .. }, id| {
            let cells = Region::rect(rect.cells()?.intersection(world.extent().rect()))?;
            changed.set(world.fill_values(id, &cells, value)?.len())
        })
    })
}

//! The methods that read or write a rectangle of cells as an array. A clip from `Copy` is a plain
//! table, so that scripts can save or build one, and so that it counts toward their memory.

use crate::LuaMap;
use crate::handle::MapCall;
use crate::lists::read_cell_array;
use crate::options::Options;
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{Lua, Result, Table, UserDataMethods, Value};
use tilewright_autotile::Paint;
use tilewright_grid::{CellRect, GridView};
use tilewright_store::LayerId;
use tilewright_world::{Clip, ClipCell, Region, WriteOptions};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method(
        "SetCells",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height, ids, options)| {
            let mut map = this.call_to_edit("SetCells")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            let options = write_options(&map, &options, &["skip_empty", "reframe"])?;
            let tiles = read_cell_array(map.arg("ids", &ids), rect, |id| map.tile_id_arg(id))?;
            let tiles = GridView::new(rect, &tiles).map_err(|error| map.fail(error))?;
            map.edit(|map| map.set_tiles(layer, tiles, options))
        },
    );
    methods.add_xy_method(
        "SetTerrains",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height, names, options)| {
            let mut map = this.call_to_edit("SetTerrains")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            let options = write_options(&map, &options, &["skip_empty"])?;
            let terrains =
                read_cell_array(map.arg("names", &names), rect, |name| map.paint_arg(name))?;
            let terrains = GridView::new(rect, &terrains).map_err(|error| map.fail(error))?;
            map.edit(|map| map.set_terrains(layer, terrains, options))
        },
    );
    methods.add_xy_method("Copy", |lua, this, (layer, VectorOr(x), y, VectorOr(width), height)| {
        let map = this.call("Copy")?;
        let (layer, rect) = (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 1)?);
        map.require_cells()?;
        copy(lua, &map, layer, rect)
    });
    methods.add_xy_method("Paste", |_, this, (layer, VectorOr(x), y, clip, options)| {
        let mut map = this.call_to_edit("Paste")?;
        let (layer, at) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let options = write_options(&map, &options, &["skip_empty", "reframe"])?;
        let clip = clip_arg(&map, &clip)?;
        map.edit(|map| map.paste(layer, at, &clip, options))
    });
}

pub(super) fn write_options(
    map: &MapCall<'_>,
    value: &Value,
    known: &[&str],
) -> Result<WriteOptions> {
    let (options, mut write) = (Options::new(map, value, known)?, WriteOptions::default());
    options.set("skip_empty", &mut write.skip_empty, |value| value.boolean())?;
    options.set("reframe", &mut write.reframe, |value| value.boolean())?;
    Ok(write)
}

fn copy(lua: &Lua, map: &MapCall<'_>, layer: LayerId, rect: CellRect) -> Result<Table> {
    let clip = Region::rect(rect).and_then(|cells| map.copy(layer, &cells));
    let clip = clip.map_err(|error| map.fail(error))?;
    let mut states = vec![ClipCell::default(); rect.area() as usize];
    let indexed = clip.cells().filter_map(|(cell, state)| Some((rect.index_of(cell)?, state)));
    indexed.for_each(|(index, state)| states[index] = state);

    let table = lua.create_table_from([("width", rect.width()), ("height", rect.height())])?;
    table.raw_set("x", rect.origin().x)?;
    table.raw_set("y", rect.origin().y)?;
    table.raw_set("tiles", lua.create_sequence_from(states.iter().map(|at| at.tile.bits()))?)?;
    if states.iter().any(|state| state.value != 0) {
        table.raw_set("values", lua.create_sequence_from(states.iter().map(|at| at.value))?)?;
    }
    if map.terrains().has_wang_sets() {
        table.raw_set("paint", lua.create_sequence_from(states.iter().map(|at| at.paint))?)?;
    }
    Ok(table)
}

fn clip_arg(map: &MapCall<'_>, clip: &Value) -> Result<Clip> {
    let table = map.arg("clip", clip).table()?;
    let integer = |key, name, least| {
        let value: Value = table.raw_get(key)?;
        let is_default = value.is_nil() && least < 0;
        if is_default { Ok(0) } else { map.arg(name, &value).integer(least..=i32::MAX) }
    };
    let (x, y) = (integer("x", "clip.x", i32::MIN)?, integer("y", "clip.y", i32::MIN)?);
    let (width, height) =
        (integer("width", "clip.width", 0)?, integer("height", "clip.height", 0)?);
    let rect = CellRect::new(tilewright_grid::CellPos::new(x, y), width as u32, height as u32);
    let rect = rect.map_err(|error| map.fail(error))?;

    let tiles = read_cell_array(map.arg("clip.tiles", &table.raw_get("tiles")?), rect, |at| {
        map.tile_bits_arg(at, u32::MAX)
    })?;
    let numbers = |key, name| {
        let list = table.raw_get(key)?;
        map.arg(name, &list)
            .optional()
            .map(|list| read_cell_array(list, rect, |at| at.integer(0..=u32::MAX)))
            .transpose()
    };
    let (values, paint) = (numbers("values", "clip.values")?, numbers("paint", "clip.paint")?);
    let state_at = |cell| {
        let index = rect.index_of(cell).unwrap_or_default();
        let (tile, value) = (tiles[index], values.as_ref().map_or(0, |values| values[index]));
        match &paint {
            Some(paint) => ClipCell { tile, value, paint: paint[index] },
            // A clip that the first release made has no `paint` list, and keeps its Wang paint in
            // `values`.
            None if map.terrains().has_wang_sets() && Paint::from_bits(value).is_some() => {
                ClipCell { tile, value: 0, paint: value }
            }
            None => ClipCell { tile, value, paint: 0 },
        }
    };
    Region::rect(rect).and_then(|cells| Clip::new(cells, state_at)).map_err(|error| map.fail(error))
}

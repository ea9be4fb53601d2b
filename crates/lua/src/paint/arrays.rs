//! Rectangles of cells as arrays. A clip is a plain table, so that scripts can save or make one,
//! and so that it counts toward their memory.

use crate::handle::Call;
use crate::options::Options;
use crate::pairs::{PairMethods, VectorOr};
use crate::{Argument, LuaMap};
use mlua::{Lua, Result, Table, UserDataMethods, Value};
use tilewright_autotile::Paint;
use tilewright_grid::{CellRect, GridView};
use tilewright_store::LayerId;
use tilewright_world::{Clip, ClipCell, Region, WriteOptions};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_call(
        "SetCells",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height, ids, options)| {
            let mut map = this.call_to_edit("SetCells")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            let options = write_options(&map, &options, &["skip_empty", "reframe"])?;
            let tiles = array(map.arg("ids", &ids), rect, |id| map.tile_id_arg(id))?;
            let tiles = GridView::new(rect, &tiles).map_err(|error| map.fail(error))?;
            map.edit(|map| map.set_tiles(layer, tiles, options))
        },
    );
    methods.add_call(
        "SetTerrains",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height, names, options)| {
            let mut map = this.call_to_edit("SetTerrains")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            let options = write_options(&map, &options, &["skip_empty"])?;
            let terrains = array(map.arg("names", &names), rect, |name| map.paint_arg(name))?;
            let terrains = GridView::new(rect, &terrains).map_err(|error| map.fail(error))?;
            map.edit(|map| map.set_terrains(layer, terrains, options))
        },
    );
    methods.add_call("Copy", |lua, this, (layer, VectorOr(x), y, VectorOr(width), height)| {
        let map = this.call("Copy")?;
        let (layer, rect) = (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 1)?);
        map.require_cells()?;
        copy(lua, &map, layer, rect)
    });
    methods.add_call("Paste", |_, this, (layer, VectorOr(x), y, clip, options)| {
        let mut map = this.call_to_edit("Paste")?;
        let (layer, at) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let options = write_options(&map, &options, &["skip_empty", "reframe"])?;
        let clip = clip_arg(&map, &clip)?;
        map.edit(|map| map.paste(layer, at, &clip, options))
    });
}

pub(super) fn write_options(map: &Call<'_>, value: &Value, known: &[&str]) -> Result<WriteOptions> {
    let (options, mut write) = (Options::new(map, value, known)?, WriteOptions::default());
    options.set("skip_empty", &mut write.skip_empty, |value| value.boolean())?;
    options.set("reframe", &mut write.reframe, |value| value.boolean())?;
    Ok(write)
}

/// A list with one item for each cell of `rect`.
pub(crate) fn array<T: Copy + Default>(
    list: Argument<'_>,
    rect: CellRect,
    read: impl Fn(Argument<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let (table, area) = (list.table()?, rect.area());
    let length = table.raw_len();
    if length as u64 != area {
        let (width, height) = (rect.width(), rect.height());
        let cause = format_args!("found {length} items, but {width}x{height} cells need {area}");
        return Err(list.fail(cause));
    } else if area > Region::MAX_CELLS {
        return Err(list.fail(tilewright_world::MapError::TooManyCells(area)));
    }
    // One pass serves a good list, and reads only the first of a run of equal items.
    let (mut items, mut count, mut run) = (vec![T::default(); length], 0, None);
    let pass = table.for_each(|key: Value, value: Value| {
        let index = key.as_usize().and_then(|key| key.checked_sub(1));
        let slot = index.and_then(|index| items.get_mut(index)).ok_or_else(|| list.fail(""))?;
        *slot = match &run {
            Some((last, item)) if *last == value => *item,
            _ => {
                let item = read(Argument::new("", "", &value))?;
                run.insert((value, item)).1
            }
        };
        count += 1;
        Ok(())
    });
    // The slow way finds the words for what is wrong.
    if pass.is_ok() && count == length { Ok(items) } else { list.list(read) }
}

fn copy(lua: &Lua, map: &Call<'_>, layer: LayerId, rect: CellRect) -> Result<Table> {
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

fn clip_arg(map: &Call<'_>, clip: &Value) -> Result<Clip> {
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

    let tiles = array(map.arg("clip.tiles", &table.raw_get("tiles")?), rect, |at| {
        map.tile_bits_arg(at, u32::MAX)
    })?;
    let numbers = |key, name| {
        let list = table.raw_get(key)?;
        map.arg(name, &list)
            .optional()
            .map(|list| array(list, rect, |at| at.integer(0..=u32::MAX)))
            .transpose()
    };
    let (values, paint) = (numbers("values", "clip.values")?, numbers("paint", "clip.paint")?);
    let state_at = |cell| {
        let index = rect.index_of(cell).unwrap_or_default();
        let (tile, value) = (tiles[index], values.as_ref().map_or(0, |values| values[index]));
        match &paint {
            Some(paint) => ClipCell { tile, value, paint: paint[index] },
            // A clip that was stored with the first release has its paint among its values.
            None if map.terrains().has_wang_sets() && Paint::from_bits(value).is_some() => {
                ClipCell { tile, value: 0, paint: value }
            }
            None => ClipCell { tile, value, paint: 0 },
        }
    };
    Region::rect(rect).and_then(|cells| Clip::new(cells, state_at)).map_err(|error| map.fail(error))
}

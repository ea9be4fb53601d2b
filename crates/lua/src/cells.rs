//! Coordinates and cells.

use crate::handle::Call;
use crate::pairs::{PairMethods, VectorOr};
use crate::{Argument, LuaMap, Vector2, footprints, layers, levels, notes, objects};
use mlua::{Lua, Result, Table, UserDataMethods, Value};
use tilewright_grid::{CellValue, Field, Flips, Tile, Vec2};
use tilewright_store::Layer;

/// The most cells that one call reads: the whole of the largest native map.
const MAX_CELLS: u64 = 4_194_304;

const FLIPS: [(&str, Flips); 4] = [
    ("horizontal", Flips::HORIZONTAL),
    ("vertical", Flips::VERTICAL),
    ("diagonal", Flips::DIAGONAL),
    ("hex_turn", Flips::HEX_TURN),
];

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    register_coordinates(methods);
    register_cells(methods);
    register_details(methods);
    footprints::register(methods);
    layers::register(methods);
    levels::register(methods);
    notes::register(methods);
    objects::register(methods);
    methods.add_method("GetRevision", |_, this, ()| Ok(this.call("GetRevision")?.revision()));
    methods.add_method("GetFixtureCount", |_, this, ()| {
        let map = this.call("GetFixtureCount")?;
        Ok(if map.has_cells { map.outline_count() } else { 0 })
    });
    methods.add_method("GetLayerNames", |lua, this, ()| {
        let map = this.call("GetLayerNames")?;
        lua.create_sequence_from(
            map.layers().filter(|_| map.has_cells).map(|(_, layer)| layer.name()),
        )
    });
}

fn register_coordinates(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_call("WorldToCell", |_, this, (VectorOr(x), y)| {
        let map = this.call("WorldToCell")?;
        let (x, y) = (map.arg("x", &x).number()?, map.arg("y", &y).number()?);
        let cell = map.cell_at(Vec2::new(x, y));
        cell.map(Vector2::from).ok_or_else(|| {
            map.fail(format_args!("the cell at ({x:?}, {y:?}) does not fit 32-bit coordinates"))
        })
    });
    methods.add_call("GetCellCenter", |_, this, (VectorOr(x), y)| {
        let map = this.call("GetCellCenter")?;
        let cell = map.cell_arg(&x, &y)?;
        let center = Some(map.cell_center(cell)).filter(|center| center.fits_f32());
        center.map(Vector2).ok_or_else(|| {
            map.fail(format_args!("the centre of {cell} does not fit a 32-bit float"))
        })
    });
    methods.add_call("GetNeighbors", |lua, this, (VectorOr(x), y)| {
        let map = this.call("GetNeighbors")?;
        lua.create_sequence_from(map.layout().neighbors(map.cell_arg(&x, &y)?).map(Vector2::from))
    });
    methods.add_call("InBounds", |_, this, (VectorOr(x), y)| {
        let map = this.call("InBounds")?;
        Ok(map.extent().rect().contains(map.cell_arg(&x, &y)?))
    });
}

fn register_cells(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_call("GetCell", |_, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetCell")?;
        let found = map.get(map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        Ok(found.tile().filter(|_| map.has_cells).map(Tile::id))
    });
    methods.add_call(
        "SetCell",
        |_, this, (layer, VectorOr(x), y, id, flips): (_, VectorOr, _, _, Value)| {
            let mut map = this.call_to_edit("SetCell")?;
            let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
            let tile = map.tile_arg(&id, &flips)?;
            Ok(map.has_cells && map.set(layer, cell, tile).map_err(|error| map.fail(error))?)
        },
    );
    methods.add_call("GetCells", |lua, this, arguments| {
        let tiles = read_rect(&this.call("GetCells")?, arguments, Layer::tiles)?;
        lua.create_sequence_from(tiles.into_iter().map(Tile::id))
    });
    methods.add_call("GetValues", |lua, this, arguments| {
        lua.create_sequence_from(read_rect(&this.call("GetValues")?, arguments, Layer::values)?)
    });
}

/// A rectangle of one of a layer's planes, row by row.
fn read_rect<T: CellValue>(
    map: &Call<'_>,
    (layer, VectorOr(x), y, VectorOr(width), height): (Value, VectorOr, Value, VectorOr, Value),
    plane: fn(&Layer) -> &Field<T>,
) -> Result<Vec<T>> {
    let (layer, rect) = (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
    let mut cells = Vec::new();
    if !rect.is_empty() {
        map.require_cells()?;
        let refuse = |fault| {
            let (width, height) = (rect.width(), rect.height());
            map.fail(format_args!("the {width}x{height} rectangle at {} {fault}", rect.origin()))
        };
        if !map.extent().rect().encloses(rect) {
            return Err(refuse("is not wholly inside the map".to_owned()));
        } else if rect.area() > MAX_CELLS {
            return Err(refuse(format!("has more than {MAX_CELLS} cells")));
        } else if !rect.chunks().all(|chunk| map.is_loaded(chunk)) {
            return Err(refuse("is not wholly loaded".to_owned()));
        }
        plane(map.layer(layer)).read(rect, &mut cells);
    }
    Ok(cells)
}

/// What a cell has besides its tile's id.
fn register_details(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_call("GetCellFlips", |lua, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetCellFlips")?;
        let tile = map.get(map.layer_arg(&layer)?, map.cell_arg(&x, &y)?).tile();
        tile.filter(|_| map.has_cells).map(|tile| flips_table(lua, tile.flips())).transpose()
    });
    methods.add_call("GetValue", |_, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetValue")?;
        let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let is_known = map.has_cells && map.get(layer, cell).tile().is_some();
        Ok(is_known.then(|| map.layer(layer).values().get(cell)))
    });
    methods.add_call("SetValue", |_, this, (layer, VectorOr(x), y, value)| {
        let mut map = this.call_to_edit("SetValue")?;
        let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let value = map.arg("value", &value).integer(0..=u32::MAX)?;
        Ok(map.has_cells && map.set_value(layer, cell, value))
    });
}

pub(crate) fn flips_table(lua: &Lua, flips: Flips) -> Result<Table> {
    lua.create_table_from(FLIPS.map(|(name, flip)| (name, flips.contains(flip))))
}

pub(crate) fn read_flips(table: Argument<'_>) -> Result<Flips> {
    let mut flips = Flips::NONE;
    table.entries(|name, value| {
        let known = FLIPS.iter().find(|(known, _)| *known == name);
        let (_, flip) = known.ok_or_else(|| {
            value.fail("unknown flip; the flips are horizontal, vertical, diagonal, hex_turn")
        })?;
        flips = flips | if value.boolean()? { *flip } else { Flips::NONE };
        Ok(())
    })?;
    Ok(flips)
}

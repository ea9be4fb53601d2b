//! The methods that convert coordinates, and that read and write cells.

use crate::flips::flips_table;
use crate::handle::MapCall;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{LuaMap, Vector2};
use mlua::{Result, UserDataMethods, Value};
use tilewright_grid::{CellValue, Field, Tile, Vec2};
use tilewright_store::Layer;

/// The most cells that one call may read, which is the area of the largest native map.
const MAX_CELLS: u64 = 4_194_304;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    register_coordinates(methods);
    register_cells(methods);
    register_details(methods);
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
    methods.add_xy_method("WorldToCell", |_, this, (VectorOr(x), y)| {
        let map = this.call("WorldToCell")?;
        let (x, y) = (map.arg("x", &x).number()?, map.arg("y", &y).number()?);
        let cell = map.cell_at(Vec2::new(x, y));
        cell.map(Vector2::from).ok_or_else(|| {
            map.fail(format_args!("the cell at ({x:?}, {y:?}) does not fit 32-bit coordinates"))
        })
    });
    methods.add_xy_method("GetCellCenter", |_, this, (VectorOr(x), y)| {
        let map = this.call("GetCellCenter")?;
        let cell = map.cell_arg(&x, &y)?;
        let center = Some(map.cell_center(cell)).filter(|center| center.fits_f32());
        center.map(Vector2).ok_or_else(|| {
            map.fail(format_args!("the centre of {cell} does not fit a 32-bit float"))
        })
    });
    methods.add_xy_method("GetNeighbors", |lua, this, (VectorOr(x), y)| {
        let map = this.call("GetNeighbors")?;
        lua.create_sequence_from(map.layout().neighbors(map.cell_arg(&x, &y)?).map(Vector2::from))
    });
    methods.add_xy_method("InBounds", |_, this, (VectorOr(x), y)| {
        let map = this.call("InBounds")?;
        Ok(map.extent().rect().contains(map.cell_arg(&x, &y)?))
    });
}

fn register_cells(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method("GetCell", |_, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetCell")?;
        let found = map.get(map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        Ok(found.tile().filter(|_| map.has_cells).map(Tile::id))
    });
    methods.add_xy_method(
        "SetCell",
        |_, this, (layer, VectorOr(x), y, id, flips): (_, VectorOr, _, _, Value)| {
            let mut map = this.call_to_edit("SetCell")?;
            let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
            let tile = map.tile_arg(&id, &flips)?;
            Ok(map.has_cells && map.set(layer, cell, tile).map_err(|error| map.fail(error))?)
        },
    );
    methods.add_xy_method("GetCells", |lua, this, arguments| {
        let tiles = read_rect(&this.call("GetCells")?, arguments, Layer::tiles)?;
        lua.create_sequence_from(tiles.into_iter().map(Tile::id))
    });
    methods.add_xy_method("GetValues", |lua, this, arguments| {
        lua.create_sequence_from(read_rect(&this.call("GetValues")?, arguments, Layer::values)?)
    });
}

/// Reads a rectangle of a layer's tiles or values, row by row.
fn read_rect<T: CellValue>(
    map: &MapCall<'_>,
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

/// Registers the methods for a cell's flips and its value.
fn register_details(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method("GetCellFlips", |lua, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetCellFlips")?;
        let tile = map.get(map.layer_arg(&layer)?, map.cell_arg(&x, &y)?).tile();
        tile.filter(|_| map.has_cells).map(|tile| flips_table(lua, tile.flips())).transpose()
    });
    methods.add_xy_method("GetValue", |_, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetValue")?;
        let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let is_known = map.has_cells && map.get(layer, cell).tile().is_some();
        Ok(is_known.then(|| map.layer(layer).values().get(cell)))
    });
    methods.add_xy_method("SetValue", |_, this, (layer, VectorOr(x), y, value)| {
        let mut map = this.call_to_edit("SetValue")?;
        let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let value = map.arg("value", &value).integer(0..=u32::MAX)?;
        Ok(map.has_cells && map.set_value(layer, cell, value))
    });
}

//! The custom properties of the map, its layers and its tiles. The `Get…Properties` methods return
//! a new table of properties, and then the class.

use crate::LuaMap;
use crate::lists::{color_list, list_of};
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{IntoLua, Lua, Result, Table, UserDataMethods, Value};
use tilewright_grid::Tile;
use tilewright_store::{Map, Properties, Property};

/// A table of properties and a class. Both are nil where there is no tile.
type PropertiesAndClass = (Option<Table>, Option<String>);

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("GetProperties", |lua, this, ()| {
        properties_and_class(lua, &this.call("GetProperties")?.info().properties)
    });
    methods.add_method("GetLayerProperties", |lua, this, name: Value| {
        let map = this.call("GetLayerProperties")?;
        let layer = map.layer_arg(&name).map(|id| map.layer(id).info()).or_else(|error| {
            map.scenery(&map.arg("layer", &name).text()?).map(|layer| &layer.info).ok_or(error)
        })?;
        properties_and_class(lua, &layer.properties)
    });
    methods.add_method("GetTileProperties", |lua, this, id| {
        let map = this.call("GetTileProperties")?;
        let tile = Tile::from_bits(map.arg("id", &id).integer(0..=Tile::MAX_ID)?);
        map.check_tile(tile).map_err(|error| map.fail(error))?;
        tile_properties(lua, &map, Some(tile))
    });
    methods.add_xy_method("GetCellProperties", |lua, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetCellProperties")?;
        let tile = map.get(map.layer_arg(&layer)?, map.cell_arg(&x, &y)?).tile();
        tile_properties(lua, &map, tile.filter(|_| map.has_cells))
    });
    methods.add_xy_method("FindCellProperty", |lua, this, (VectorOr(x), y, name)| {
        let map = this.call("FindCellProperty")?;
        let found = map.cell_property(map.cell_arg(&x, &y)?, &map.arg("name", &name).text()?);
        found
            .filter(|_| map.has_cells)
            .map_or(Ok(Value::Nil), |property| property_value(lua, property))
    });
}

/// Returns a tile's properties and class. The tile inherits each property of its tileset that it
/// does not set itself.
fn tile_properties(lua: &Lua, map: &Map, tile: Option<Tile>) -> Result<PropertiesAndClass> {
    let Some(tile) = tile else { return Ok((None, None)) };
    let shared = map.tileset_of(tile).map_or(Properties::NONE, |(set, _)| &set.info().properties);
    let own = map.tile_info(tile).map_or(Properties::NONE, |info| &info.properties);
    let all = table(lua, shared)?;
    own.iter()
        .try_for_each(|(name, property)| all.raw_set(name, property_value(lua, property)?))?;
    Ok((Some(all), Some(own.class().to_owned())))
}

fn properties_and_class(lua: &Lua, properties: &Properties) -> Result<PropertiesAndClass> {
    Ok((Some(table(lua, properties)?), Some(properties.class().to_owned())))
}

pub(super) fn table(lua: &Lua, properties: &Properties) -> Result<Table> {
    let table = lua.create_table()?;
    properties
        .iter()
        .try_for_each(|(name, property)| table.raw_set(name, property_value(lua, property)?))?;
    Ok(table)
}

fn property_value(lua: &Lua, property: &Property) -> Result<Value> {
    match property {
        Property::Bool(flag) => flag.into_lua(lua),
        Property::Int(number) => number.into_lua(lua),
        Property::Float(number) => number.into_lua(lua),
        Property::Text(text) | Property::File(text) => text.as_str().into_lua(lua),
        Property::Color(rgba) => color_list(lua, *rgba).map(Value::Table),
        Property::Object(id) => id.into_lua(lua),
        Property::Class(members) => table(lua, members).map(Value::Table),
        Property::List(items) => {
            // A nil would end the Lua list, so `false` takes its place.
            let item = |item| {
                property_value(lua, item)
                    .map(|item| if item.is_nil() { Value::Boolean(false) } else { item })
            };
            list_of(lua, items.iter().map(item)).map(Value::Table)
        }
        _ => Ok(Value::Nil),
    }
}

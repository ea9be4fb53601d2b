//! The properties that an author gave to the map, its layers and its tiles. Each call returns a new
//! table of them, and then the class.

use crate::LuaMap;
use crate::pairs::{PairMethods, VectorOr};
use mlua::{IntoLua, Lua, Result, Table, UserDataMethods, Value};
use tilewright_grid::{Rgba, Tile};
use tilewright_store::{Map, Properties, Property};

type Described = (Option<Table>, Option<String>);

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("GetProperties", |lua, this, ()| {
        described(lua, &this.call("GetProperties")?.info().properties)
    });
    methods.add_method("GetLayerProperties", |lua, this, name: Value| {
        let map = this.call("GetLayerProperties")?;
        let layer = map.layer_arg(&name).map(|id| map.layer(id).info()).or_else(|error| {
            map.scenery(&map.arg("layer", &name).text()?).map(|layer| &layer.info).ok_or(error)
        })?;
        described(lua, &layer.properties)
    });
    methods.add_method("GetTileProperties", |lua, this, id| {
        let map = this.call("GetTileProperties")?;
        let tile = Tile::from_bits(map.arg("id", &id).integer(0..=Tile::MAX_ID)?);
        map.check_tile(tile).map_err(|error| map.fail(error))?;
        of_tile(lua, &map, Some(tile))
    });
    methods.add_call("GetCellProperties", |lua, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetCellProperties")?;
        let tile = map.get(map.layer_arg(&layer)?, map.cell_arg(&x, &y)?).tile();
        of_tile(lua, &map, tile.filter(|_| map.has_cells))
    });
    methods.add_call("FindCellProperty", |lua, this, (VectorOr(x), y, name)| {
        let map = this.call("FindCellProperty")?;
        let found = map.cell_property(map.cell_arg(&x, &y)?, &map.arg("name", &name).text()?);
        found.filter(|_| map.has_cells).map_or(Ok(Value::Nil), |property| value(lua, property))
    });
}

/// A tile's properties over those of its tileset.
fn of_tile(lua: &Lua, map: &Map, tile: Option<Tile>) -> Result<Described> {
    let Some(tile) = tile else { return Ok((None, None)) };
    let shared = map.tileset_of(tile).map_or(Properties::NONE, |(set, _)| &set.info().properties);
    let own = map.tile_info(tile).map_or(Properties::NONE, |info| &info.properties);
    let all = table(lua, shared)?;
    own.iter().try_for_each(|(name, property)| all.raw_set(name, value(lua, property)?))?;
    Ok((Some(all), Some(own.class().to_owned())))
}

fn described(lua: &Lua, properties: &Properties) -> Result<Described> {
    Ok((Some(table(lua, properties)?), Some(properties.class().to_owned())))
}

pub(crate) fn table(lua: &Lua, properties: &Properties) -> Result<Table> {
    let table = lua.create_table()?;
    properties
        .iter()
        .try_for_each(|(name, property)| table.raw_set(name, value(lua, property)?))?;
    Ok(table)
}

pub(crate) fn color(lua: &Lua, Rgba { r, g, b, a }: Rgba) -> Result<Table> {
    lua.create_sequence_from([r, g, b, a])
}

fn value(lua: &Lua, property: &Property) -> Result<Value> {
    match property {
        Property::Bool(flag) => flag.into_lua(lua),
        Property::Int(number) => number.into_lua(lua),
        Property::Float(number) => number.into_lua(lua),
        Property::Text(text) | Property::File(text) => text.as_str().into_lua(lua),
        Property::Color(rgba) => color(lua, *rgba).map(Value::Table),
        Property::Object(id) => id.into_lua(lua),
        Property::Class(members) => table(lua, members).map(Value::Table),
        Property::List(items) => {
            // A nil would end the list.
            let item = |item| {
                value(lua, item)
                    .map(|value| if value.is_nil() { Value::Boolean(false) } else { value })
            };
            list_of(lua, items.iter().map(item)).map(Value::Table)
        }
        _ => Ok(Value::Nil),
    }
}

/// A list that takes its items one by one. mlua can hold only a million values at a time.
pub(crate) fn list_of(
    lua: &Lua,
    mut items: impl Iterator<Item = Result<impl IntoLua>>,
) -> Result<Table> {
    let list = lua.create_table()?;
    items.try_for_each(|item| list.raw_push(item?)).map(|()| list)
}

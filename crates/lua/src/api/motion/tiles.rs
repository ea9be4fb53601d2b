//! The methods for the collision shapes and materials of tiles and of IntGrid values.

use crate::handle::MapCall;
use crate::options::Options;
use crate::{Argument, LuaMap};
use mlua::{Lua, Result, Table, UserDataMethods, Value};
use std::num::NonZeroU32;
use tilewright_grid::{Material, Solidity, Tile, Vec2};
use tilewright_store::{Object, Shape};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("SetTileShapes", |_, this, (id, shapes)| {
        let mut map = this.call("SetTileShapes")?;
        let (tile, shapes) = (known_tile(&map, &id, 1)?, map.arg("shapes", &shapes).list(shape)?);
        map.set_tile_shapes(tile, shapes).map_err(|error| map.fail(error))
    });
    methods.add_method("SetTileMaterial", |_, this, (id, material)| {
        let mut map = this.call("SetTileMaterial")?;
        let (tile, material) = (known_tile(&map, &id, 1)?, read_material(&map, &material)?);
        map.set_tile_material(tile, material).map_err(|error| map.fail(error))
    });
    methods.add_method("GetTileMaterial", |lua, this, id| {
        let map = this.call("GetTileMaterial")?;
        material_table(lua, map.tile_material(known_tile(&map, &id, 1)?))
    });
    methods.add_method("SetValueShapes", |_, this, (layer, value, shapes)| {
        let mut map = this.call("SetValueShapes")?;
        let (layer, value) = (map.layer_arg(&layer)?, value_arg(&map, &value)?);
        let shapes = map.arg("shapes", &shapes).list(shape)?;
        map.set_value_shapes(layer, value, shapes).map_err(|error| map.fail(error))
    });
    methods.add_method("SetValueMaterial", |_, this, (layer, value, material)| {
        let mut map = this.call("SetValueMaterial")?;
        let (layer, value) = (map.layer_arg(&layer)?, value_arg(&map, &value)?);
        let material = read_material(&map, &material)?;
        map.set_value_material(layer, value, material).map_err(|error| map.fail(error))
    });
    methods.add_method("GetValueMaterial", |lua, this, (layer, value)| {
        let map = this.call("GetValueMaterial")?;
        material_table(lua, map.value_material(map.layer_arg(&layer)?, value_arg(&map, &value)?))
    });
}

fn value_arg(map: &MapCall<'_>, value: &Value) -> Result<NonZeroU32> {
    Ok(NonZeroU32::MIN.saturating_add(map.arg("value", value).integer(1..=u32::MAX)? - 1))
}

pub(super) fn known_tile(map: &MapCall<'_>, id: &Value, least: u32) -> Result<Tile> {
    map.require_cells()?;
    let tile = Tile::from_bits(map.arg("id", id).integer(least..=Tile::MAX_ID)?);
    map.check_tile(tile).map(|()| tile).map_err(|error| map.fail(error))
}

/// Describes a material with the same fields that `SetTileMaterial` takes.
pub(super) fn material_table(lua: &Lua, material: Material) -> Result<Table> {
    let table = lua.create_table()?;
    table.raw_set("one_way", material.solidity == Solidity::OneWay)?;
    table.raw_set("trigger", material.solidity == Solidity::Trigger)?;
    table.raw_set("friction", material.friction)?;
    table.raw_set("bounciness", material.bounciness)?;
    Ok(table)
}

fn read_material(map: &MapCall<'_>, value: &Value) -> Result<Material> {
    let options = Options::new(map, value, &["one_way", "trigger", "friction", "bounciness"])?;
    let flag = |name| options.get(name, |flag| flag.boolean()).map(Option::unwrap_or_default);
    let mut material = Material::default();
    material.friction = options.get("friction", |number| number.number())?;
    material.bounciness = options.get("bounciness", |number| number.number())?;
    material.solidity = match (flag("one_way")?, flag("trigger")?) {
        (true, true) => return Err(options.fail("a tile is one_way or a trigger, not both")),
        (true, false) => Solidity::OneWay,
        (false, true) => Solidity::Trigger,
        (false, false) => Solidity::Solid,
    };
    Ok(material)
}

fn shape(argument: Argument<'_>) -> Result<Object> {
    let (mut object, mut kind, mut corners) = (Object::default(), None, None);
    argument.entries(|key, value| {
        match key {
            "type" => kind = Some(value.text()?.to_owned()),
            "points" => corners = Some(points(value)?),
            "x" => object.position.x = value.number()?,
            "y" => object.position.y = value.number()?,
            "width" => object.size.x = value.number()?,
            "height" => object.size.y = value.number()?,
            "rotation" => object.degrees = value.number()?,
            _ => return Err(value.fail("a shape has type, x, y, width, height, rotation and points")),
        }
        Ok(())
    })?;
    object.shape = match (kind.as_deref(), corners) {
        (None | Some("polygon"), Some(corners)) => Shape::Polygon(corners),
        (None | Some("rectangle"), None) => Shape::Rectangle,
        (Some("ellipse"), None) => Shape::Ellipse,
        (Some("capsule"), None) => Shape::Capsule,
        _ => {
            return Err(argument.fail(
                "expected a polygon with points, or a rectangle, ellipse or capsule without",
            ));
        }
    };
    Ok(object)
}

fn points(argument: Argument<'_>) -> Result<Vec<Vec2>> {
    match argument.list(|number| number.number())?.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| Vec2::new(x, y)).collect()),
        _ => Err(argument.fail("expected an x and a y for each corner")),
    }
}

//! Tiled's objects and LDtk's entities, as plain tables in world units.

use super::properties;
use crate::flips::flips_table;
use crate::handle::MapCall;
use crate::lists::list_of;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{LuaMap, Vector2};
use mlua::{Lua, Result, Table, UserDataMethods, Value};
use tilewright_grid::Vec2;
use tilewright_store::{Content, Map, Object, ObjectEdit, Scenery, Shape};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("GetObjectLayerNames", |lua, this, ()| {
        let map = this.call("GetObjectLayerNames")?;
        lua.create_sequence_from(object_layers(&map).map(|layer| layer.info.name.as_str()))
    });
    methods.add_method("GetObjects", |lua, this, name: Value| {
        let map = this.call("GetObjects")?;
        let wanted = map.arg("layer", &name).optional().map(|name| name.text()).transpose()?;
        let is_wanted = |layer: &&Scenery| {
            wanted.as_ref().is_none_or(|name| {
                layer.info.name == **name || layer.info.has_path(name.as_bytes())
            })
        };
        let mut layers = object_layers(&map).filter(is_wanted).peekable();
        if let (Some(name), None) = (&wanted, layers.peek()) {
            let known: Vec<_> = object_layers(&map).map(|layer| layer.info.name.as_str()).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(
                map.fail(format_args!("unknown object layer {:?}; the map has {known}", &**name))
            );
        }
        let levels: Vec<_> = map.level_objects().collect();
        let objects =
            layers.flat_map(|layer| map.objects_in(layer).map(move |object| (layer, object)));
        list_of(
            lua,
            objects.map(|(layer, object)| {
                object_table(
                    lua,
                    &map,
                    layer,
                    &object,
                    object.level.and_then(|at| levels.get(at).copied()),
                )
            }),
        )
    });
    methods.add_method("GetObject", |lua, this, id| {
        let map = this.call("GetObject")?;
        let found = map.object(map.arg("id", &id).integer(0..=u32::MAX)?);
        let described = found.map(|(layer, object)| {
            object_table(
                lua,
                &map,
                layer,
                &object,
                object.level.and_then(|at| map.level_objects().nth(at)),
            )
        });
        described.transpose()
    });
    register_edits(methods);
}

fn register_edits(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("SetObjectVisible", |_, this, (id, visible)| {
        let mut map = this.call_to_edit("SetObjectVisible")?;
        let visible = map.arg("visible", &visible).boolean()?;
        edit(&mut map, &id, |_, _, edit| edit.visible = Some(visible))
    });
    methods.add_xy_method("MoveObject", |_, this, (id, VectorOr(x), y)| {
        let mut map = this.call_to_edit("MoveObject")?;
        let to = Vec2::new(map.arg("x", &x).number()?, map.arg("y", &y).number()?);
        edit(&mut map, &id, |map, offset, edit| {
            let (from_origin, scale) = (to - map.origin(), map.pixels_per_unit());
            edit.position =
                Some(map.layout().unproject(
                    Vec2::new(from_origin.x * scale.x, from_origin.y * scale.y) - offset,
                ));
        })
    });
    methods.add_method("RemoveObject", |_, this, id| {
        edit(&mut this.call_to_edit("RemoveObject")?, &id, |_, _, edit| edit.is_removed = true)
    });
}

/// Changes an object unless it has been removed, and returns whether it did so. `change` is also
/// given the offset of the object's layer.
fn edit(
    map: &mut MapCall<'_>,
    id: &Value,
    change: impl FnOnce(&Map, Vec2, &mut ObjectEdit),
) -> Result<bool> {
    let (id, mut new) = (map.arg("id", id).integer(0..=u32::MAX)?, ObjectEdit::default());
    map.edit_object(id, |own| new = *own).map_err(|error| map.fail(error))?;
    let Some(offset) = map.object(id).map(|(layer, _)| layer.info.offset) else { return Ok(false) };
    change(map, offset, &mut new);
    map.edit_object(id, |own| *own = new).map(|()| true).map_err(|error| map.fail(error))
}

fn object_layers(map: &Map) -> impl Iterator<Item = &Scenery> {
    map.info().scenery.iter().filter(|layer| matches!(layer.content, Content::Objects(..)))
}

fn object_table(
    lua: &Lua,
    map: &Map,
    layer: &Scenery,
    object: &Object,
    level: Option<&Object>,
) -> Result<Table> {
    let (at, size) = (map.object_position(layer, object), map.object_size(object));
    let numbers = [
        ("x", at.x),
        ("y", at.y),
        ("width", size.x),
        ("height", size.y),
        ("rotation", object.degrees),
    ];
    let table = lua.create_table_from(numbers)?;
    table.raw_set("id", object.id)?;
    table.raw_set("name", object.name.as_str())?;
    table.raw_set("class", object.properties.class())?;
    table.raw_set("layer", layer.info.name.as_str())?;
    table.raw_set("level", level.map(|level| level.name.as_str()))?;
    table.raw_set("visible", object.visible)?;
    table.raw_set("properties", properties::table(lua, &object.properties)?)?;
    let set_points = |points: &[Vec2]| {
        let projected = |point| map.layout().project(point) - map.layout().project(Vec2::ZERO);
        let points = points.iter().map(|&point| Vector2(map.pixels_to_units(projected(point))));
        table.raw_set("points", lua.create_sequence_from(points)?)
    };
    let shape = match &object.shape {
        Shape::Ellipse => "ellipse",
        Shape::Capsule => "capsule",
        Shape::Point => "point",
        Shape::Polygon(points) => set_points(points).map(|()| "polygon")?,
        Shape::Polyline(points) => set_points(points).map(|()| "polyline")?,
        Shape::Text(text) => table.raw_set("text", text.as_str()).map(|()| "text")?,
        Shape::Tile(tile) => {
            table.raw_set("tile", tile.id())?;
            table.raw_set("flips", flips_table(lua, tile.flips())?).map(|()| "tile")?
        }
        _ => "rectangle",
    };
    table.raw_set("shape", shape)?;
    Ok(table)
}

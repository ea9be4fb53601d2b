//! The fields of a map, such as `map.width` and `map.enabled`.

use crate::LuaMap;
use crate::lists::color_list;
use mlua::{Error, UserDataFields, Value};
use tilewright_store::{Extent, Map};

pub(super) fn register(fields: &mut impl UserDataFields<LuaMap>) {
    fields.add_field_method_get("map_resource", |_, this| Ok(this.component.resource.clone()));
    fields.add_field_method_get("key", |_, this| Ok(this.component.key.clone()));
    fields.add_field_method_get("actor", |_, this| Ok(this.component.actor.clone()));
    // A map without bounds has the size that its file declares, if any.
    let size = |map: &Map| map.info().declared.unwrap_or(map.extent().rect());
    fields.add_field_method_get("width", move |_, this| Ok(size(&*this.call("width")?).width()));
    fields.add_field_method_get("height", move |_, this| Ok(size(&*this.call("height")?).height()));
    fields.add_field_method_get("infinite", |_, this| {
        Ok(!matches!(this.call("infinite")?.extent(), Extent::Bounded(_)))
    });
    fields.add_field_method_get("orientation", |_, this| {
        Ok(this.call("orientation")?.layout().orientation().name())
    });
    fields.add_field_method_get("tile_width", |_, this| {
        Ok(this.call("tile_width")?.tile_size().width)
    });
    fields.add_field_method_get("tile_height", |_, this| {
        Ok(this.call("tile_height")?.tile_size().height)
    });
    fields.add_field_method_get("background", |lua, this| {
        this.call("background")?.info().background.map(|color| color_list(lua, color)).transpose()
    });
    fields.add_field_method_get("cell_size", |_, this| {
        Ok(this.call("cell_size")?.layout().cell_size())
    });
    fields.add_field_method_get("revision", |_, this| Ok(this.call("revision")?.revision()));
    let read_only = "map_resource key actor width height infinite orientation tile_width tile_height \
                     background cell_size revision";
    for name in read_only.split(' ') {
        fields.add_field_function_set(name, move |_, _, _: Value| {
            Err(Error::runtime(format!("Tilemap: {name} is read-only")))
        });
    }

    fields
        .add_field_method_get("enabled", |_, this| Ok(this.call("enabled")?.is_enabled_pending()));
    fields.add_field_method_set("enabled", |_, this, enabled| {
        let mut map = this.call("Tilemap")?;
        let enabled = map.arg("enabled", &enabled).boolean()?;
        map.set_enabled(enabled && !this.is_destroyed());
        Ok(())
    });
}

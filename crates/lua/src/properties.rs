use crate::LuaMap;
use mlua::{Error, UserDataFields, Value};

pub(crate) fn register(fields: &mut impl UserDataFields<LuaMap>) {
    fields.add_field_method_get("map_resource", |_, this| Ok(this.component.resource.clone()));
    fields.add_field_method_get("key", |_, this| Ok(this.component.key.clone()));
    fields.add_field_method_get("actor", |_, this| Ok(this.component.actor.clone()));
    fields.add_field_method_get("width", |_, this| Ok(this.call("width")?.extent().rect().width()));
    fields.add_field_method_get("height", |_, this| {
        Ok(this.call("height")?.extent().rect().height())
    });
    fields.add_field_method_get("cell_size", |_, this| {
        Ok(this.call("cell_size")?.layout().cell_size())
    });
    fields.add_field_method_get("revision", |_, this| Ok(this.call("revision")?.revision()));
    for name in ["map_resource", "key", "actor", "width", "height", "cell_size", "revision"] {
        fields.add_field_function_set(name, move |_, _, _: Value| {
            Err(Error::runtime(format!("Tilemap: {name} is read-only")))
        });
    }

    fields.add_field_method_get("enabled", |_, this| Ok(this.call("enabled")?.requested_enabled()));
    fields.add_field_method_set("enabled", |_, this, enabled| {
        let mut map = this.call("Tilemap")?;
        let enabled = map.arg("enabled", &enabled).boolean()?;
        map.set_enabled(enabled && !this.is_destroyed());
        Ok(())
    });
}

//! Which layers show, and which collide.

use crate::{Argument, LuaMap};
use mlua::{Result, UserDataMethods, Value};
use tilewright_store::{Role, Solids};

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("IsLayerVisible", |_, this, layer| {
        let map = this.call("IsLayerVisible")?;
        Ok(map.layer(map.layer_arg(&layer)?).info().visible)
    });
    methods.add_method("SetLayerVisible", |_, this, (layer, visible)| {
        let mut map = this.call("SetLayerVisible")?;
        let (layer, visible) = (map.layer_arg(&layer)?, map.arg("visible", &visible).boolean()?);
        map.set_visible(layer, visible);
        Ok(())
    });
    methods.add_method("IsSolid", |_, this, (x, y)| {
        let map = this.call("IsSolid")?;
        Ok(map.is_solid(map.cell_arg(&x, &y)?) && map.has_cells)
    });
    methods.add_method("SetLayerSolid", |_, this, (layer, rule): (_, Value)| {
        let mut map = this.call("SetLayerSolid")?;
        let layer = map.layer_arg(&layer)?;
        match solids(map.arg("rule", &rule), map.all_solid(layer))? {
            Some(solids) => map.set_solids(layer, solids),
            None if map.layer(layer).role() == Role::Colliding => {
                map.set_role(layer, Role::Decoration)
            }
            None => {}
        }
        Ok(())
    });
}

fn solids(rule: Argument<'_>, all: Solids) -> Result<Option<Solids>> {
    Ok(match rule.value() {
        Value::Boolean(collides) => collides.then_some(all),
        Value::String(_) => Some(Solids::TilesWith(rule.text()?.to_owned())),
        Value::Table(_) => Some(Solids::Values(rule.list(|value| value.integer(1..=u32::MAX))?)),
        _ => return Err(rule.refuse("true, false, a tile property's name or a list of values")),
    })
}

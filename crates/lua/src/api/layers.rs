//! The methods that say which layers are visible, which collide and which are sorted by y.

use crate::handle::MapCall;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{Argument, LuaMap};
use mlua::{Result, UserDataMethods, Value, Variadic};
use tilewright_store::{AnyLayer, Role, SolidObjects, Solids};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("IsLayerVisible", |_, this, layer| {
        let map = this.call("IsLayerVisible")?;
        Ok(map.layer_info(any_layer(&map, map.arg("layer", &layer))?).visible)
    });
    methods.add_method("SetLayerVisible", |_, this, (layer, visible)| {
        let mut map = this.call("SetLayerVisible")?;
        let (layer, visible) =
            (any_layer(&map, map.arg("layer", &layer))?, map.arg("visible", &visible).boolean()?);
        map.set_visible(layer, visible);
        Ok(())
    });
    methods.add_xy_method("IsSolid", |_, this, (VectorOr(x), y)| {
        let map = this.call("IsSolid")?;
        Ok(map.is_solid(map.cell_arg(&x, &y)?) && map.has_cells)
    });
    methods.add_method("SetLayerSolid", |_, this, (layer, rule): (_, Value)| {
        let mut map = this.call("SetLayerSolid")?;
        let layer = match any_layer(&map, map.arg("layer", &layer))? {
            AnyLayer::Cells(layer) => layer,
            AnyLayer::Scenery(index) => {
                let rule = solid_objects(map.arg("rule", &rule))?;
                map.set_solid_objects(index, rule);
                return Ok(());
            }
        };
        match solids(map.arg("rule", &rule), map.all_solid(layer))? {
            Some(solids) => map.set_solids(layer, solids),
            None if map.layer(layer).role() == Role::Colliding => {
                map.set_role(layer, Role::Decoration)
            }
            None => {}
        }
        Ok(())
    });
    methods.add_method("SortLayersByY", |_, this, names: Variadic<Value>| {
        let mut map = this.call("SortLayersByY")?;
        let layers = names.iter().map(|name| any_layer(&map, map.arg("layer", name)));
        let layers = layers.collect::<Result<Vec<_>>>()?;
        map.sort_by_y(&layers)
            .ok_or_else(|| map.fail("expected the name of a layer, or of several"))
    });
}

fn any_layer(map: &MapCall<'_>, name: Argument<'_>) -> Result<AnyLayer> {
    let name = name.text().map_err(|_| name.refuse("a layer's name"))?;
    map.any_layer(&name).map_err(|error| map.fail(error))
}

fn solid_objects(rule: Argument<'_>) -> Result<SolidObjects> {
    Ok(match rule.value() {
        Value::Boolean(true) => SolidObjects::All,
        Value::Boolean(false) => SolidObjects::None,
        Value::String(_) => SolidObjects::With(rule.text()?.to_owned()),
        _ => return Err(rule.refuse("true, false or a property's name, for a layer of objects")),
    })
}

fn solids(rule: Argument<'_>, all: Solids) -> Result<Option<Solids>> {
    Ok(match rule.value() {
        Value::Boolean(collides) => collides.then_some(all),
        Value::String(_) => Some(Solids::TilesWith(rule.text()?.to_owned())),
        Value::Table(_) => Some(Solids::Values(rule.list(|value| value.integer(1..=u32::MAX))?)),
        _ => return Err(rule.refuse("true, false, a tile property's name or a list of values")),
    })
}

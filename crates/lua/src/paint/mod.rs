//! Terrain, and edits of many cells.

use crate::LuaMap;
use mlua::UserDataMethods;

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("GetTerrain", |lua, this, (layer, x, y)| {
        let map = this.call("GetTerrain")?;
        let tile =
            map.get(map.layer_arg(&layer)?, map.cell_arg(&x, &y)?).tile().filter(|_| map.has_cells);
        let name =
            |tile| map.terrains().terrain_of(tile).map_or("", |id| map.terrains().get(id).name());
        tile.map(|tile| lua.create_string(name(tile))).transpose()
    });
    methods.add_method("SetTerrain", |_, this, (layer, x, y, name)| {
        let mut map = this.call("SetTerrain")?;
        let (layer, cell, name) =
            (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?, map.arg("name", &name));
        if !map.has_cells {
            return name.text().map(|_| false);
        }
        let terrain = map.terrain_or_none_arg(name)?;
        Ok(map.set_terrain(layer, cell, terrain))
    });
}

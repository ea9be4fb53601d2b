//! The methods that define terrains, get and set the terrain of one cell, and frame a rectangle
//! again.

use crate::handle::MapCall;
use crate::options::Options;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{Argument, LuaMap};
use mlua::{Result, UserDataMethods, Value};
use tilewright_autotile::{Connect, Terrain};
use tilewright_world::MapError;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method("GetTerrain", |lua, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetTerrain")?;
        let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let name = match map.terrain(layer, cell) {
            Some(terrain) => Some(map.terrains()[terrain].name()),
            None => map.get(layer, cell).tile().map(|_| ""),
        };
        name.filter(|_| map.has_cells).map(|name| lua.create_string(name)).transpose()
    });
    methods.add_xy_method("SetTerrain", |_, this, (layer, VectorOr(x), y, name)| {
        let mut map = this.call_to_edit("SetTerrain")?;
        let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let terrain = map.paint_arg(map.arg("name", &name))?;
        Ok(map.has_cells
            && map.set_terrain(layer, cell, terrain).map_err(|error| map.fail(error))?)
    });
    methods.add_method("GetTerrainNames", |lua, this, ()| {
        let map = this.call("GetTerrainNames")?;
        let terrains = map.terrains().iter().filter(|_| map.has_cells);
        lua.create_sequence_from(terrains.map(|(_, terrain)| terrain.name()))
    });
    methods.add_method("DefineTerrain", |_, this, (name, options)| {
        let mut map = this.call("DefineTerrain")?;
        map.require_cells()?;
        let terrain = terrain(&map, &map.arg("name", &name).text()?, &options)?;
        map.define_terrain(terrain).map(drop).map_err(|error| match &error {
            MapError::Terrain(fault) if let Some(mask) = fault.mask() => {
                map.fail(format_args!("the frame of mask {mask}: {error}"))
            }
            _ => map.fail(error),
        })
    });
    methods.add_xy_method(
        "Reframe",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height)| {
            let mut map = this.call("Reframe")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            map.edit(|map| map.reframe(layer, rect))
        },
    );
}

fn terrain(map: &MapCall<'_>, name: &str, options: &Value) -> Result<Terrain> {
    let options = Options::new(map, options, &["frames", "connect"])?;
    let frame = |frame: Argument<'_>| match frame.table() {
        Ok(_) => frame.list(|id| map.tile_id_arg(id)),
        Err(_) => Ok(vec![map.tile_id_arg(frame)?]),
    };
    let terrain = options.require("frames", |frames| match frames.list(frame)?.try_into() {
        Ok(sides) => Ok(Terrain::new(name, sides)),
        Err(list) => Vec::try_into(list).map(|blob| Terrain::blob(name, blob)).map_err(|list| {
            frames.fail(format_args!("found {} frames, expected 16 or 47", Vec::len(&list)))
        }),
    })?;
    let connect = options.get("connect", |connect| match connect {
        _ if connect.is_word("any") => Ok(Connect::Any),
        _ if connect.is_word("same") => Ok(Connect::Same),
        _ => Err(connect.refuse("\"any\" or \"same\"")),
    })?;
    Ok(terrain.with_connect(connect.unwrap_or_default()))
}

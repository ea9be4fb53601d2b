//! `Watch`, which lets a script read the map's change feed.

use crate::LuaMap;
use mlua::{Lua, Result, Table, UserData, UserDataMethods};
use std::collections::BTreeMap;
use tilewright_store::{Change, ChangeKind, Cursor, PlaneId};
use tilewright_world::{LiveMap, Region};

/// The most cells that `Changes` reports. With more, reading the map again is quicker than making a
/// table for each cell.
const MAX_CELLS: u64 = 1 << 16;

struct Watcher {
    map: LuaMap,
    cursor: Cursor,
}

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("Watch", |_, this, ()| {
        Ok(Watcher { map: this.clone(), cursor: this.call("Watch")?.cursor() })
    });
}

impl UserData for Watcher {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method_mut("Changes", |lua, this, ()| {
            let (map, list) = (this.map.call("Changes")?, lua.create_table()?);
            let planes = map.changes(&mut this.cursor).ok().map(by_plane);
            let planes =
                planes.filter(|planes| planes.values().map(Region::len).sum::<u64>() <= MAX_CELLS);
            for (&plane, cells) in planes.iter().flatten() {
                append(lua, &list, &map, plane, cells)?;
            }
            Ok((list, planes.is_none()))
        });
    }
}

/// Groups the changed cells by plane. Scripts cannot see Wang paint, so a change of paint counts as
/// a change of tile.
fn by_plane<'a>(changes: impl Iterator<Item = &'a Change>) -> BTreeMap<PlaneId, Region> {
    let mut planes = BTreeMap::<PlaneId, Region>::new();
    for Change { kind, chunk, cells, .. } in changes {
        let plane = match *kind {
            ChangeKind::Cells(PlaneId::Paint(layer)) => PlaneId::Tiles(layer),
            ChangeKind::Cells(plane) => plane,
            _ => continue,
        };
        planes.entry(plane).or_default().insert_mask(*chunk, cells);
    }
    planes
}

fn append(lua: &Lua, list: &Table, map: &LiveMap, plane: PlaneId, cells: &Region) -> Result<()> {
    let (kind, name) = match plane {
        PlaneId::Tiles(layer) | PlaneId::Paint(layer) => ("tile", Some(map.layer(layer).name())),
        PlaneId::Values(layer) => ("value", Some(map.layer(layer).name())),
        PlaneId::Tints(layer) => ("tint", Some(map.layer(layer).name())),
        PlaneId::Liquid => ("liquid", None),
        PlaneId::Fog => ("fog", None),
        // Data that was loaded but is not defined yet has no name. Its cells are reported once it
        // is defined.
        PlaneId::Data(data) if map.data_name(data).is_none() => return Ok(()),
        PlaneId::Data(data) => ("data", map.data_name(data)),
    };
    let (kind, name) =
        (lua.create_string(kind)?, name.map(|name| lua.create_string(name)).transpose()?);
    for cell in cells.cells() {
        let change = lua.create_table_with_capacity(0, 4)?;
        change.raw_set("x", cell.x)?;
        change.raw_set("y", cell.y)?;
        change.raw_set("kind", &kind)?;
        change.raw_set("name", name.clone())?;
        list.raw_push(change)?;
    }
    Ok(())
}

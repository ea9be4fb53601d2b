//! The methods for snapshots, deltas and the state hash.

use crate::{Argument, LuaMap};
use mlua::{Result, UserData, UserDataMethods};
use tilewright_world::{Snapshot, StateError};

struct LuaSnapshot(Snapshot);

impl UserData for LuaSnapshot {}

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("GetHash", |_, this, ()| {
        let map = this.call("GetHash")?;
        map.require_cells()?;
        Ok(format!("{:016x}", map.state_hash()))
    });
    methods.add_method("Snapshot", |lua, this, ()| {
        // Lua does not see the cells that dead snapshots hold, so by itself it would collect them
        // too late.
        lua.gc_step()?;
        this.finish_call(this.call("Snapshot")?, |world| world.snapshot()).map(LuaSnapshot)
    });
    methods.add_method("Restore", |_, this, snapshot| {
        let map = this.call("Restore")?;
        let snapshot = snapshot_arg(map.arg("snapshot", &snapshot))?;
        this.finish_call(map, |world| world.restore(&snapshot))
    });
    methods.add_method("GetDelta", |lua, this, (from, to)| {
        let map = this.call("GetDelta")?;
        let from = map.arg("from", &from).optional().map(snapshot_arg).transpose()?;
        let to = map.arg("to", &to).optional().map(snapshot_arg).transpose()?;
        lua.create_string(this.finish_call(map, |world| {
            let to = to.map_or_else(|| world.snapshot(), Ok)?;
            world.delta(from.as_ref(), &to)
        })?)
    });
    methods.add_method("ApplyDelta", |_, this, delta: mlua::Value| {
        let map = this.call("ApplyDelta")?;
        let delta = delta
            .as_string()
            .ok_or_else(|| map.arg("delta", &delta).refuse("a string"))?
            .as_bytes();
        this.finish_call(map, |world| {
            let Some(limit) = this.shared.memory.get() else { return world.apply_delta(&delta) };
            match world.apply_delta_within(&delta, limit.room()) {
                Err(StateError::DeltaMemory(_)) if limit.collect().is_ok() => {
                    world.apply_delta_within(&delta, limit.room())
                }
                outcome => outcome,
            }
        })
    });
}

fn snapshot_arg(value: Argument<'_>) -> Result<Snapshot> {
    Ok(value.userdata::<LuaSnapshot>("a snapshot")?.0.clone())
}

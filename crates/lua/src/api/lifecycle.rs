//! `OnStart`, `OnDestroy`, and the comparison of two handles.

use crate::LuaMap;
use mlua::{AnyUserData, Lua, MetaMethod, UserDataMethods};

/// Is in a Lua state's app data while [`in_physics_callback`] runs.
struct InPhysicsCallback;

/// Runs a host's contact callbacks. While they run, `map:OnDestroy()` fails, since a map's physics
/// body must not vanish in the middle of a step.
pub fn in_physics_callback<R>(lua: &Lua, callbacks: impl FnOnce() -> R) -> R {
    let outer = lua.set_app_data(InPhysicsCallback);
    let result = callbacks();
    if outer.is_none() {
        lua.remove_app_data::<InPhysicsCallback>();
    }
    result
}

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    // A map is fully loaded before scripts see it, so `OnStart` has nothing to do.
    methods.add_method("OnStart", |_, _, ()| Ok(()));
    methods.add_method("OnDestroy", |lua, this, ()| {
        let mut map = this.call("OnDestroy")?;
        if lua.app_data_ref::<InPhysicsCallback>().is_some() {
            return Err(map.fail(
                "a Tilemap cannot be destroyed inside a physics callback; \
                 use actor:RemoveComponent(map) or Actor.Destroy(actor), which are deferred",
            ));
        }
        this.destroy_locked(map.world());
        Ok(())
    });
    methods.add_meta_function(MetaMethod::Eq, |_, (a, b): (AnyUserData, AnyUserData)| {
        Ok(matches!((a.borrow::<LuaMap>(), b.borrow::<LuaMap>()), (Ok(a), Ok(b)) if a.identity() == b.identity()))
    });
}

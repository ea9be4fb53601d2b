//! The fields and methods that scripts see. Each module registers those of one topic.

mod cells;
mod data;
mod endless;
mod fields;
mod fog;
mod footprints;
mod layers;
mod levels;
mod lifecycle;
mod light;
mod liquid;
mod motion;
mod navigation;
mod objects;
mod paint;
mod properties;
mod saves;
mod sight;
mod snapshots;
mod vector;
mod watcher;

pub use lifecycle::in_physics_callback;

use crate::LuaMap;
use mlua::{UserData, UserDataFields, UserDataMethods};

impl UserData for LuaMap {
    fn add_fields<F: UserDataFields<Self>>(registry: &mut F) {
        fields::register(registry);
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        cells::register(methods);
        footprints::register(methods);
        layers::register(methods);
        levels::register(methods);
        properties::register(methods);
        objects::register(methods);
        data::register(methods);
        fog::register(methods);
        lifecycle::register(methods);
        light::register(methods);
        liquid::register(methods);
        motion::register(methods);
        navigation::register(methods);
        paint::register(methods);
        sight::register(methods);
        endless::register(methods);
        snapshots::register(methods);
        saves::register(methods);
        watcher::register(methods);
    }
}

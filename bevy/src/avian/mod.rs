//! Colliders for avian2d.
//!
//! A map is one body. Each chunk adds a polyline for each of its materials, which has only the edges that face air,
//! and a sensor for each trigger cell. Avian's polylines have two sides and sharp ends, so [`TilemapHooks`] drops
//! the contacts that no real surface would make.

mod colliders;
mod edges;
mod hooks;

pub use colliders::{TileTrigger, TilemapPhysics};
pub use hooks::{DropThrough, TilemapHooks};

use crate::TilemapSystems;
use avian2d::prelude::*;
use bevy::prelude::*;

/// An app without avian's plugins gets no colliders.
pub(crate) fn add_to(app: &mut App) {
    assert!(
        !app.is_plugin_added::<NarrowPhasePlugin<Collider, ()>>(),
        "Tilewright's colliders need their hooks, or bodies would catch on seams and one-way tiles: \
        add PhysicsPlugins::default().with_collision_hooks::<TilemapHooks>()"
    );
    if app.is_plugin_added::<PhysicsSchedulePlugin>() {
        let sync = colliders::sync_colliders.after(crate::commit::commit);
        app.add_systems(PostUpdate, sync.in_set(TilemapSystems::Commit));
    }
}

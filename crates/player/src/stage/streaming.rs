//! The end of a tick: maps are committed, endless maps follow the camera, and bodies wait until the
//! chunks around them are loaded.

use super::{Actor, Collision, ComponentKind, SharedStage, Stage};
use crate::{PlayError, terminal};
use tilewright::grid::Bounds;
use tilewright::lua::{LuaMap, mlua};
use tilewright::prelude::{Extent, Map, Role};
use tilewright::world::StateError;

/// The fraction of a body's size, on each side, that may reach into a chunk that is not loaded. A
/// body that rests against such a chunk sinks into it a little.
const OVERHANG: f64 = 0.1;

/// Commits every map, steps the physics world, and returns the collisions. The stage must not be
/// borrowed, since a map's generator is a script. `maps` is an empty scratch list.
pub(crate) fn commit_and_step(
    stage: &SharedStage,
    maps: &mut Vec<LuaMap>,
) -> Result<Vec<Collision>, PlayError> {
    let view = {
        let Stage { actors, canvas, .. } = &*stage.borrow();
        maps.extend(actors.values().filter_map(Actor::map).cloned());
        Bounds::from_min_size(canvas.camera - canvas.view_size() / 2.0, canvas.view_size())
    };
    for map in maps.drain(..) {
        match map.set_camera(view).and_then(|()| map.commit()) {
            Ok(()) => {}
            Err(error @ StateError::Write(_)) => {
                if stage.borrow_mut().saves.is_first_report(&error) {
                    terminal::tell(format_args!("warning: {error}"));
                }
            }
            Err(StateError::Area(error)) => {
                return Err(PlayError::Script(format!(
                    "the camera sees too much of an endless map: {error}"
                )));
            }
            Err(error) => return Err(mlua::Error::runtime(error).into()),
        }
    }
    stage.borrow_mut().step().map_err(|error| PlayError::Script(error.to_string()))
}

fn is_endless_ground(map: &Map) -> bool {
    map.extent() == Extent::Streamed
        && map.layers().any(|(_, layer)| layer.role() == Role::Colliding)
}

fn is_loaded_under(map: &Map, body: Bounds) -> bool {
    let margin = body.size() * OVERHANG;
    let core = Bounds { min: body.min + margin, max: body.max - margin };
    let cells = map.cells_in(core);
    !map.is_enabled() || cells.chunks().all(|chunk| map.is_loaded(chunk))
}

impl Stage {
    /// Disables the bodies in chunks that are not loaded, and enables them again once their chunks
    /// are. A disabled body keeps its position and its velocity.
    pub(super) fn disable_unloaded_bodies(&mut self) {
        let maps = self.actors.values().filter_map(Actor::map);
        self.endless_ground.extend(maps.filter(|map| is_endless_ground(&map.lock())).cloned());
        for component in self.actors.values().flat_map(|actor| actor.components.values()) {
            let ComponentKind::Body(body) = component.kind else { continue };
            let has_ground = |map: &Map| {
                self.physics.bounds_of(body).is_none_or(|bounds| is_loaded_under(map, bounds))
            };
            let is_on = component.enabled
                && (self.physics.world.bodies[body].is_fixed()
                    || self.endless_ground.iter().all(|map| has_ground(&map.lock())));
            self.physics.set_enabled(body, is_on);
        }
        self.endless_ground.clear();
    }
}

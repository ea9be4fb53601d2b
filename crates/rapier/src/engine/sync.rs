//! Brings a map's colliders up to date, and then the bodies that the changes affect.

use super::colliders::Handles;
use super::geometry::Geometry;
use super::placement::Placement;
use super::rapier2d::prelude::{RigidBodyBuilder, RigidBodyHandle};
use super::shapes::{ChunkShapes, build_ahead};
use super::{AsPhysicsSets, MapColliders, PhysicsSets};
use tilewright_grid::{ChunkPos, Vec2};
use tilewright_store::Map;
use tilewright_surface::MapSurface;

impl MapColliders {
    /// Brings the colliders up to date with the map's committed state. The cost depends on the
    /// edits since the last sync and on the number of awake bodies. If `map` is a clone of the map
    /// that was last synced, each chunk is compared once.
    ///
    /// If the map has moved by up to 16 cells, it carries the dynamic bodies that stand on it and
    /// pushes those in its way. A body that is partly in solid is pushed out. A body that is wholly
    /// inside, or has no way out, has its axes locked until it is free.
    pub fn sync(&mut self, map: &Map, physics: &mut impl AsPhysicsSets) {
        let physics = &mut physics.as_sets();
        let placement = Placement {
            layout: map.layout(),
            map_origin: map.origin(),
            physics_origin: self.next_physics_origin,
            enabled: map.is_enabled(),
        };
        let moved = placement.map_origin - self.placement.map_origin;
        if moved != Vec2::ZERO
            && !placement.layout.is_teleport(moved)
            && !self.leaves_bodies_alone
            && self.placement.enabled
            && placement.enabled
            && placement.layout == self.placement.layout
        {
            self.place(Placement { map_origin: self.placement.map_origin, ..placement }, physics);
            self.carry_bodies(moved, physics);
        }
        self.place(placement, physics);
        self.end_finished_drops(physics.bodies);
        self.surface.update_shapes(map, &mut self.stale);
        let first_sync = self.handles.is_empty().then_some(&self.stale);
        let built = first_sync.and_then(|all| build_ahead(&self.surface, all, &self.options));
        let mut built = built.unwrap_or_default();
        while let Some(chunk) = self.stale.pop() {
            self.rebuild(chunk, built.pop(), physics);
        }
        if self.leaves_bodies_alone {
            self.held_bodies.release_all(physics.bodies);
        } else {
            self.resolve_burials(map, physics);
        }
    }

    /// Removes the map's bodies from the physics world. The events of the next step still report an
    /// exit for whatever was touching them.
    pub fn clear(&mut self, physics: &mut impl AsPhysicsSets) {
        let mut physics = physics.as_sets();
        std::mem::take(&mut self.handles)
            .values()
            .for_each(|handles| physics.remove_body(handles.body));
        self.collider_keys.clear();
        self.held_bodies.release_all(physics.bodies);
        self.surface = MapSurface::new(self.options.frontier_is_wall);
    }

    /// Moves, enables or disables every body and collider of the map to match `placement`.
    fn place(&mut self, placement: Placement, physics: &mut PhysicsSets<'_>) {
        if std::mem::replace(&mut self.placement, placement) == placement {
            return;
        }
        for (chunk, handles) in &self.handles {
            if let Some(body) = physics.bodies.get_mut(handles.body) {
                body.set_translation(self.placement.corner(chunk.origin()), false);
                body.set_enabled(self.placement.enabled);
            }
            // A collider that is attached to a disabled body is not disabled with it, so each is
            // set separately.
            for collider in handles.all() {
                if let Some(collider) = physics.colliders.get_mut(collider) {
                    collider.set_enabled(self.placement.enabled);
                    // Rapier would move the collider only at the next step, or on request for every
                    // body that has moved.
                    collider.set_translation(self.placement.corner(chunk.origin()));
                }
            }
        }
        if self.placement.enabled {
            self.colliders().for_each(|(_, collider)| physics.refresh_bounds(collider));
        }
    }

    /// Brings one chunk's colliders up to date. `built` has its shapes, if they were built in
    /// advance.
    fn rebuild(
        &mut self,
        chunk: ChunkPos,
        built: Option<ChunkShapes>,
        physics: &mut PhysicsSets<'_>,
    ) {
        let Self { options, placement, collider_keys, handles, kept, shapes_built, .. } = self;
        let old = handles.get(&chunk);
        let mut body = old.map(|old| old.body).filter(|&body| physics.bodies.contains(body));
        let mut place = |key, geometry: &dyn Geometry| {
            // An empty polyline has no bounds, so a buried chunk has no collider and no body.
            if geometry.is_empty() {
                return;
            }
            let collider = match old
                .and_then(|old| old.find(key))
                .filter(|&at| physics.colliders.contains(at))
            {
                // Setting a shape wakes the bodies that sleep on the chunk, so an unchanged shape
                // is kept.
                Some(collider) if geometry.is_same_as(physics.colliders[collider].shape()) => {
                    return kept.push((key, collider));
                }
                // Removing and inserting would end and begin every contact.
                Some(collider) => {
                    physics.colliders[collider].set_shape(geometry.to_shape());
                    collider
                }
                None => {
                    let fixed = RigidBodyBuilder::fixed()
                        .translation(placement.corner(chunk.origin()))
                        .enabled(placement.enabled)
                        .user_data(options.owner);
                    let body = *body.get_or_insert_with(|| physics.bodies.insert(fixed));
                    let new = options.collider(key, geometry.to_shape()).enabled(placement.enabled);
                    let collider = physics.colliders.insert_with_parent(new, body, physics.bodies);
                    collider_keys.insert(collider, (chunk, key));
                    collider
                }
            };
            kept.push((key, collider));
            *shapes_built += 1;
            if placement.enabled {
                physics.refresh_bounds(collider);
            }
        };
        match built {
            Some(shapes) => shapes.iter().for_each(|(key, shape)| place(*key, shape)),
            None => self.tracer.trace(&self.surface, chunk, options, place),
        }
        self.keep_only(chunk, body, physics);
    }

    /// Gives a chunk the colliders in `kept`, and removes its others.
    fn keep_only(
        &mut self,
        chunk: ChunkPos,
        body: Option<RigidBodyHandle>,
        physics: &mut PhysicsSets<'_>,
    ) {
        let Some(body) = body.or_else(|| Some(self.handles.get(&chunk)?.body)) else { return };
        let handles = self.handles.entry(chunk).or_insert(Handles { body, colliders: Vec::new() });
        handles.body = body;
        std::mem::swap(&mut handles.colliders, &mut self.kept);
        for (key, collider) in self.kept.drain(..) {
            if handles.find(key) != Some(collider) {
                self.collider_keys.remove(&collider);
                physics.remove_collider(collider);
            }
        }
        if handles.colliders.is_empty() {
            self.handles.remove(&chunk);
            physics.remove_body(body);
        }
    }
}

//! Keeps the colliders of each chunk current.

use super::edges::{Edge, TileSurface};
use crate::Tilemap;
use crate::space::{local_scale, to_bevy};
use avian2d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tilewright::contour::Chain;
use tilewright::grid::{self, Material};
use tilewright::prelude::{CellPos, ChunkPos, Map};
use tilewright::surface::MapSurface;

/// What the colliders of the map on its entity are like. A map without it has the defaults.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct TilemapPhysics {
    /// Whether the map has colliders at all.
    pub is_enabled: bool,
    /// That of the tiles without their own. It combines with a body's by their geometric mean. The default is 0.3.
    pub friction: f32,
    /// Whether that friction is only the ground's, as it is by default, so that a walker does not hang on a wall.
    pub has_slick_walls: bool,
    /// That of the tiles without their own. The larger of it and a body's counts.
    pub bounciness: f32,
    /// What the map collides with.
    pub layers: CollisionLayers,
    /// Whether the chunks of an endless map that are not loaded are solid, as they are by default.
    pub frontier_is_wall: bool,
}

impl Default for TilemapPhysics {
    fn default() -> Self {
        let layers = CollisionLayers::default();
        TilemapPhysics {
            is_enabled: true,
            friction: 0.3,
            has_slick_walls: true,
            bounciness: 0.0,
            layers,
            frontier_is_wall: true,
        }
    }
}

/// Marks the sensor of a trigger tile, which sends avian's collision events.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileTrigger {
    /// Its cell.
    pub cell: CellPos,
}

/// What one collider is made from.
#[derive(PartialEq)]
enum Part {
    Surface(TileSurface),
    Trigger(CellPos, Vec<Vec<Vec2>>),
}

impl Part {
    /// Whether one can take the other's entity, so that its contacts go on.
    fn is_like(&self, other: &Part) -> bool {
        match (self, other) {
            (Part::Surface(a), Part::Surface(b)) => a.material == b.material,
            (Part::Trigger(a, _), Part::Trigger(b, _)) => a == b,
            _ => false,
        }
    }
}

struct Built {
    entity: Entity,
    part: Part,
    place: Vec2,
}

pub(super) struct MapColliders {
    options: TilemapPhysics,
    surface: MapSurface,
    chunks: HashMap<ChunkPos, Vec<Built>>,
}

#[derive(SystemParam)]
pub(super) struct Physics<'w, 's> {
    commands: Commands<'w, 's>,
    contacts: Res<'w, ContactGraph>,
    sleepers: Query<'w, 's, (), With<Sleeping>>,
}

impl Physics<'_, '_> {
    /// Avian does not wake what sleeps on a collider that changes.
    fn wake_around(&mut self, collider: Entity) {
        let bodies =
            self.contacts.contact_pairs_with(collider).flat_map(|pair| [pair.body1, pair.body2]);
        for body in bodies.flatten().filter(|&body| self.sleepers.contains(body)) {
            self.commands.entity(body).try_remove::<Sleeping>();
        }
    }

    fn despawn(&mut self, built: impl IntoIterator<Item = Built>) {
        for Built { entity, .. } in built {
            self.wake_around(entity);
            self.commands.entity(entity).try_despawn();
        }
    }
}

pub(super) fn sync_colliders(
    maps: Query<(Entity, &Tilemap, Option<&TilemapPhysics>)>,
    mut all: Local<EntityHashMap<MapColliders>>,
    mut physics: Physics,
) {
    let options_of =
        |entity| maps.get(entity).ok().map(|(.., options)| options.copied().unwrap_or_default());
    for (_, old) in all.extract_if(|&entity, old| options_of(entity) != Some(old.options)) {
        physics.despawn(old.chunks.into_values().flatten());
    }
    for (entity, map, options) in &maps {
        let Some(options) = Some(options.copied().unwrap_or_default()).filter(|it| it.is_enabled)
        else {
            continue;
        };
        let colliders = all.entry(entity).or_insert_with(|| {
            physics.commands.entity(entity).insert_if_new(RigidBody::Static);
            MapColliders {
                options,
                surface: MapSurface::new(options.frontier_is_wall),
                chunks: HashMap::new(),
            }
        });
        let mut stale = Vec::new();
        colliders.surface.update(map, &mut stale);
        stale.into_iter().for_each(|chunk| colliders.rebuild(&mut physics, entity, map, chunk));
    }
}

impl MapColliders {
    fn rebuild(&mut self, physics: &mut Physics<'_, '_>, body: Entity, map: &Map, chunk: ChunkPos) {
        let place = (to_bevy(map.origin() + map.layout().corner(chunk.origin()))
            * local_scale(map))
        .as_vec2();
        let (mut old, mut new) = (self.chunks.remove(&chunk).unwrap_or_default(), Vec::new());
        for part in self.parts(map, chunk) {
            let like = old.iter().position(|old| old.part.is_like(&part)).map(|at| old.remove(at));
            let entity = match like {
                Some(like) if like.part == part && like.place == place => like.entity,
                Some(Built { entity, .. }) => {
                    physics.wake_around(entity);
                    self.dress(physics.commands.entity(entity), &part, place)
                }
                None => self.dress(physics.commands.spawn(ChildOf(body)), &part, place),
            };
            new.push(Built { entity, part, place });
        }
        physics.despawn(old);
        self.chunks.extend((!new.is_empty()).then_some((chunk, new)));
    }

    fn parts(&self, map: &Map, chunk: ChunkPos) -> Vec<Part> {
        let local = |at: grid::Vec2| (to_bevy(at) * local_scale(map)).as_vec2();
        let mut surfaces: Vec<TileSurface> = Vec::new();
        for chain in self.surface.chains(chunk).iter() {
            let place =
                surfaces.iter().position(|it| it.material == chain.material).unwrap_or_else(|| {
                    let has_slick_walls =
                        self.options.has_slick_walls && chain.material.friction.is_none();
                    let cell = map.tile_size().width as f32;
                    surfaces.push(TileSurface {
                        edges: Vec::new(),
                        material: chain.material,
                        cell,
                        has_slick_walls,
                    });
                    surfaces.len() - 1
                });
            surfaces[place].edges.extend(edges_of(chain, local));
        }
        let mut triggers = std::collections::BTreeMap::<_, Vec<_>>::new();
        self.surface.visit_triggers(chunk, |part| {
            triggers
                .entry(part.cell)
                .or_default()
                .push(part.corners.iter().copied().map(local).collect());
        });
        let triggers = triggers.into_iter().map(|(cell, polygons)| Part::Trigger(cell, polygons));
        surfaces.into_iter().map(Part::Surface).chain(triggers).collect()
    }

    fn dress(&self, mut entity: EntityCommands<'_>, part: &Part, place: Vec2) -> Entity {
        let common = (Transform::from_translation(place.extend(0.0)), self.options.layers);
        match part {
            Part::Surface(surface) => {
                let corners = surface.edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
                let segments =
                    (0..surface.edges.len() as u32).map(|edge| [2 * edge, 2 * edge + 1]).collect();
                let collider = Collider::polyline(corners, Some(segments));
                let hooks = ActiveCollisionHooks::MODIFY_CONTACTS;
                entity.try_insert((
                    common,
                    collider,
                    hooks,
                    surface.clone(),
                    self.coefficients(surface.material),
                ))
            }
            Part::Trigger(cell, polygons) => {
                let hulls =
                    polygons.iter().filter_map(|corners| Collider::convex_hull(corners.clone()));
                let hulls: Vec<_> = hulls.map(|hull| (Vec2::ZERO, 0.0, hull)).collect();
                if hulls.is_empty() {
                    return entity.id();
                }
                entity.try_insert((
                    common,
                    Collider::compound(hulls),
                    Sensor,
                    CollisionEventsEnabled,
                    TileTrigger { cell: *cell },
                ))
            }
        }
        .id()
    }

    fn coefficients(&self, material: Material) -> (Friction, Restitution) {
        let friction = material.friction.map_or(self.options.friction, |own| own as f32);
        let bounciness = material.bounciness.map_or(self.options.bounciness, |own| own as f32);
        (
            Friction::new(friction).with_combine_rule(CoefficientCombine::GeometricMean),
            Restitution::new(bounciness).with_combine_rule(CoefficientCombine::Max),
        )
    }
}

fn edges_of(chain: Chain<'_>, local: impl Fn(grid::Vec2) -> Vec2) -> impl Iterator<Item = Edge> {
    let count = chain.corners.len() as isize;
    let corner = move |place: isize| match place {
        _ if chain.is_closed => Some(local(chain.corners[place.rem_euclid(count) as usize])),
        -1 => chain.before.map(&local),
        _ => chain.corners.get(place as usize).copied().or(chain.after).map(&local),
    };
    (0..count - isize::from(!chain.is_closed)).filter_map(move |at| {
        Some(Edge {
            from: corner(at)?,
            to: corner(at + 1)?,
            before: corner(at - 1),
            after: corner(at + 2),
        })
    })
}

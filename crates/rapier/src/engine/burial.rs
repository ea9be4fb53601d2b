//! Bodies in solid. A polyline has no inside, so rapier alone would let them fall through the world.

use super::faces::Placed;
use super::rapier2d::prelude::*;
use super::shapes::{from_physics, to_physics};
use super::{MapColliders, PhysicsSets};
use rustc_hash::FxHashMap;
use tilewright_grid::{Bounds, Obstacles, Solidity, Vec2};
use tilewright_store::{Extent, Map, Stamp};

/// A body with a longer side, in cells, is left to rapier.
const MAX_SIDE: Real = 64.0;
/// Of two ways out that are equally short, the first is taken.
const WAYS: [(Real, Real); 8] = [
    (0.0, -1.0),
    (-1.0, 0.0),
    (1.0, 0.0),
    (0.0, 1.0),
    (-1.0, -1.0),
    (1.0, -1.0),
    (-1.0, 1.0),
    (1.0, 1.0),
];

/// The bodies that a map holds fast.
#[derive(Clone, Debug, Default)]
pub(crate) struct Burials {
    /// With the axes that each had locked of its own.
    held: FxHashMap<RigidBodyHandle, LockedAxes>,
    seen: Option<Stamp>,
    /// The bodies to look at. Between syncs it keeps only its memory.
    suspects: Vec<RigidBodyHandle>,
}

impl Burials {
    /// In the order of their handles.
    pub(crate) fn held(&self) -> impl Iterator<Item = RigidBodyHandle> + use<> {
        let mut held: Vec<_> = self.held.keys().copied().collect();
        held.sort_unstable_by_key(|body| body.into_raw_parts());
        held.into_iter()
    }

    pub(crate) fn release_all(&mut self, bodies: &mut RigidBodySet) {
        self.held().for_each(|body| self.release(body, bodies));
    }

    fn release(&mut self, handle: RigidBodyHandle, bodies: &mut RigidBodySet) {
        if let Some(own) = self.held.remove(&handle)
            && let Some(body) = bodies.get_mut(handle)
        {
            body.set_locked_axes(own, true);
        }
    }

    fn hold(&mut self, handle: RigidBodyHandle, body: &mut RigidBody) {
        // One that is locked already may be held by another map, which will give its axes back.
        if body.locked_axes() != LockedAxes::all() {
            self.held.entry(handle).or_insert(body.locked_axes());
            body.set_locked_axes(LockedAxes::all(), false);
        }
        if self.held.contains_key(&handle) {
            body.set_vels(RigidBodyVelocity::zero(), false);
        }
    }
}

enum Plight {
    Free,
    /// This move frees it.
    PartlyBuried(Vector),
    Trapped,
}

impl MapColliders {
    /// Pushes out or holds the bodies that are in solid, and lets go of those that no longer are.
    pub(crate) fn tend_buried(&mut self, map: &Map, physics: &mut PhysicsSets<'_>) {
        let has_changed = self.burials.seen.replace(map.stamp()) != Some(map.stamp());
        let mut suspects = std::mem::take(&mut self.burials.suspects);
        self.find_awake_bodies(map, physics, &mut suspects);
        suspects.retain(|body| !self.burials.held.contains_key(body));
        let is_astir = |&body: &_| {
            has_changed || physics.bodies.get(body).is_none_or(|body| !body.is_sleeping())
        };
        suspects.extend(self.burials.held().filter(is_astir));
        for body in suspects.drain(..) {
            match self.plight(map, body, physics) {
                Plight::Free => self.burials.release(body, physics.bodies),
                Plight::PartlyBuried(way_out) => {
                    self.burials.release(body, physics.bodies);
                    physics.shift(body, way_out);
                    let (speed, out) = (physics.bodies[body].linvel(), way_out.normalize_or_zero());
                    physics.bodies[body].set_linvel(speed - out * speed.dot(out).min(0.0), true);
                }
                Plight::Trapped => self.burials.hold(body, &mut physics.bodies[body]),
            }
        }
        self.burials.suspects = suspects;
    }

    /// It goes by the bodies or by the map's chunks, whichever are fewer.
    fn find_awake_bodies(
        &self,
        map: &Map,
        physics: &PhysicsSets<'_>,
        found: &mut Vec<RigidBodyHandle>,
    ) {
        if map.extent() == Extent::Streamed
            || physics.islands.num_active_bodies() <= 8 * self.slots.len()
        {
            return found.extend(physics.islands.active_bodies());
        }
        let surfaces = self.colliders().filter_map(|(_, collider)| physics.colliders.get(collider));
        let area = surfaces.map(Collider::compute_aabb).reduce(|all, one| all.merged(&one));
        let near = area.into_iter().flat_map(|area| physics.near(area));
        let bodies = near.filter_map(|collider| physics.dynamic_body_of(collider));
        found.extend(bodies.filter(|&body| !physics.bodies[body].is_sleeping()));
    }

    fn plight(&self, map: &Map, body: RigidBodyHandle, physics: &PhysicsSets<'_>) -> Plight {
        if !map.is_enabled()
            || !physics.bodies.get(body).is_some_and(|body| body.is_dynamic() && body.is_enabled())
        {
            return Plight::Free;
        }
        let (cell, slop) = (
            map.layout().cell_size() as Real,
            2.0 * physics.integration_parameters.allowed_linear_error(),
        );
        let colliders = || {
            physics
                .solid_colliders_of(body)
                .filter(|collider| collider.collision_groups().test(self.options.groups))
        };
        let is_deep = |collider: &Collider| {
            let shape = Placed::of(collider, physics.bodies);
            // Rapier lets a body that lands sink by up to half of its thickness, and brings it back.
            let (depth, bounds) =
                ((0.75 * shape.shape.ccd_thickness()).min(cell / 2.0).max(slop), shape.bounds());
            let core = Aabb::from_half_extents(
                bounds.center(),
                (bounds.half_extents() - depth).max(Vector::ZERO),
            );
            bounds.extents().max_element() <= MAX_SIDE * cell
                && self.solid_in(map, core).iter().any(|block| block.is_entered_by(shape, depth))
        };
        if !colliders().any(is_deep) {
            return Plight::Free;
        }
        let shapes: Vec<_> =
            colliders().map(|collider| Placed::of(collider, physics.bodies)).collect();
        let bounds =
            shapes.iter().fold(Aabb::new_invalid(), |all, shape| all.merged(&shape.bounds()));
        if bounds.extents().max_element() > MAX_SIDE * cell {
            return Plight::Free;
        }
        let reach = bounds.extents().max_element() + cell;
        let grave =
            Grave { blocks: self.solid_in(map, bounds.loosened(reach)), shapes, reach, slop };
        if grave.covers_the_body() {
            Plight::Trapped
        } else {
            grave.way_out().map_or(Plight::Trapped, Plight::PartlyBuried)
        }
    }

    /// The solid of the loaded cells that may reach into an area of the physics world.
    fn solid_in(&self, map: &Map, area: Aabb) -> Vec<Block> {
        let (layout, obstacles, mut blocks) = (map.layout(), map.obstacles(), Vec::new());
        let (scale, origin) =
            (layout.units_per_pixel(), self.placement.map_origin - self.placement.physics_origin);
        let [min, max] =
            [area.mins, area.maxs].map(|corner| (from_physics(corner) - origin) / scale);
        let cells = layout.cells_reaching(Bounds { min, max }, obstacles.reach());
        for cell in cells.cells().filter(|&cell| obstacles.is_plain(cell)) {
            blocks.extend(Block::new(origin + layout.corner(cell), layout.outline()));
        }
        obstacles.visit_pieces(cells, |piece| {
            if piece.material.solidity == Solidity::Solid
                && piece.bounds().overlaps(Bounds { min, max })
            {
                blocks.extend(Block::new(
                    origin + piece.place * scale,
                    piece.corners.iter().map(|&corner| corner * scale),
                ));
            }
        });
        blocks
    }
}

/// A convex piece of solid.
struct Block {
    pose: Pose,
    polygon: ConvexPolygon,
}

impl Block {
    fn new(place: Vec2, corners: impl Iterator<Item = Vec2>) -> Option<Block> {
        let mut corners: Vec<_> = corners.map(to_physics).collect();
        corners.dedup();
        Some(Block {
            pose: Pose::from_translation(to_physics(place)),
            polygon: ConvexPolygon::from_convex_polyline(corners)?,
        })
    }

    fn is_entered_by(&self, shape: Placed<'_>, depth: Real) -> bool {
        let own = Placed { pose: self.pose, shape: &self.polygon };
        own.bounds().intersects(&shape.bounds())
            && shape.gap_to(own, 0.0).is_some_and(|gap| gap.width < -depth)
    }
}

/// A body that is deep in solid, with the solid round it.
struct Grave<'a> {
    shapes: Vec<Placed<'a>>,
    blocks: Vec<Block>,
    /// The longest way out.
    reach: Real,
    /// How deep a body may rest in a surface.
    slop: Real,
}

impl Grave<'_> {
    /// It goes by eight points of each shape's outline.
    fn covers_the_body(&self) -> bool {
        let is_solid = |point| {
            self.blocks
                .iter()
                .any(|block| block.polygon.distance_to_point(&block.pose, point, true) <= self.slop)
        };
        self.shapes.iter().all(|Placed { pose, shape }| {
            let outline = WAYS.map(|(x, y)| {
                shape.project_local_point(Vector::new(x, y) * self.reach, false).point
            });
            outline.into_iter().all(|point| is_solid(pose * point))
        })
    }

    /// The shortest straight move that frees the body and takes it into no other solid.
    fn way_out(&self) -> Option<Vector> {
        let is_in = |block: &Block, by: Vector| {
            self.shapes.iter().any(|shape| block.is_entered_by(shape.moved(by), self.slop))
        };
        let (entered, others): (Vec<_>, Vec<_>) =
            self.blocks.iter().partition(|block| is_in(block, Vector::ZERO));
        let is_in_any = |blocks: &[&Block], by| blocks.iter().any(|block| is_in(block, by));
        let way = |(x, y)| {
            // The blocks are convex, so a body that has left them all does not come into one again.
            let (mut inside, mut outside) =
                (Vector::ZERO, Vector::new(x, y).normalize() * self.reach);
            if is_in_any(&entered, outside) {
                return None;
            }
            for _ in 0..20 {
                let middle = inside.midpoint(outside);
                *if is_in_any(&entered, middle) { &mut inside } else { &mut outside } = middle;
            }
            let is_open =
                (1..=8u8).all(|eighths| !is_in_any(&others, outside * Real::from(eighths) / 8.0));
            is_open.then_some(outside)
        };
        WAYS.into_iter()
            .filter_map(way)
            .reduce(|best, way| if way.length() < best.length() - self.slop { way } else { best })
    }
}

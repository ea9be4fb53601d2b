//! Pushes out or holds the bodies that are inside solid ground. A polyline has no inside, so rapier
//! alone would let them fall through the world.

use super::faces::PosedShape;
use super::rapier2d::prelude::*;
use super::vectors::{from_physics, to_physics};
use super::{MapColliders, PhysicsSets};
use tilewright_grid::{Bounds, Obstacles, Solidity, Vec2};
use tilewright_store::{Extent, Map};

/// A body with a side of more than this many cells is left to rapier.
const MAX_SIDE: Real = 64.0;
/// The directions in which a body may be pushed out. If two need an equally short move, the first
/// is taken.
const DIRECTIONS: [(Real, Real); 8] = [
    (0.0, -1.0),
    (-1.0, 0.0),
    (1.0, 0.0),
    (0.0, 1.0),
    (-1.0, -1.0),
    (1.0, -1.0),
    (-1.0, 1.0),
    (1.0, 1.0),
];

/// Whether a body is in solid, and whether it can be pushed out.
enum Burial {
    Free,
    /// The body is partly in solid, and this move frees it.
    PartlyBuried(Vector),
    Trapped,
}

impl MapColliders {
    /// Pushes out or holds the bodies that are in solid, and lets go of those that no longer are.
    pub(crate) fn resolve_burials(&mut self, map: &Map, physics: &mut PhysicsSets<'_>) {
        let has_changed = self.burials_checked_at.replace(map.stamp()) != Some(map.stamp());
        let mut candidates = std::mem::take(&mut self.burial_candidates);
        self.find_awake_bodies(map, physics, &mut candidates);
        candidates.retain(|&body| !self.held_bodies.contains(body));
        let needs_check = |&body: &_| {
            has_changed || physics.bodies.get(body).is_none_or(|body| !body.is_sleeping())
        };
        candidates.extend(self.held_bodies.iter().filter(needs_check));
        for body in candidates.drain(..) {
            match self.burial_of(map, body, physics) {
                Burial::Free => self.held_bodies.release(body, physics.bodies),
                Burial::PartlyBuried(way_out) => {
                    self.held_bodies.release(body, physics.bodies);
                    physics.shift(body, way_out);
                    let (speed, out) = (physics.bodies[body].linvel(), way_out.normalize_or_zero());
                    physics.bodies[body].set_linvel(speed - out * speed.dot(out).min(0.0), true);
                }
                Burial::Trapped => self.held_bodies.hold(body, &mut physics.bodies[body]),
            }
        }
        self.burial_candidates = candidates;
    }

    /// Collects the awake bodies that may be in the map's solid. If the world has many more awake
    /// bodies than the map has colliders, only those near the map are collected.
    fn find_awake_bodies(
        &self,
        map: &Map,
        physics: &PhysicsSets<'_>,
        found: &mut Vec<RigidBodyHandle>,
    ) {
        if map.extent() == Extent::Streamed
            || physics.islands.num_active_bodies() <= 8 * self.collider_keys.len()
        {
            return found.extend(physics.islands.active_bodies());
        }
        let surfaces = self.colliders().filter_map(|(_, collider)| physics.colliders.get(collider));
        let area = surfaces.map(Collider::compute_aabb).reduce(|all, one| all.merged(&one));
        let near = area.into_iter().flat_map(|area| physics.near(area));
        let bodies = near.filter_map(|collider| physics.dynamic_body_of(collider));
        found.extend(bodies.filter(|&body| !physics.bodies[body].is_sleeping()));
    }

    fn burial_of(&self, map: &Map, body: RigidBodyHandle, physics: &PhysicsSets<'_>) -> Burial {
        if !map.is_enabled()
            || !physics.bodies.get(body).is_some_and(|body| body.is_dynamic() && body.is_enabled())
        {
            return Burial::Free;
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
            let shape = PosedShape::of(collider, physics.bodies);
            // Rapier lets a body that lands sink by up to half of its thickness, and brings it back.
            let (depth, bounds) =
                ((0.75 * shape.shape.ccd_thickness()).min(cell / 2.0).max(slop), shape.bounds());
            let core = Aabb::from_half_extents(
                bounds.center(),
                (bounds.half_extents() - depth).max(Vector::ZERO),
            );
            bounds.extents().max_element() <= MAX_SIDE * cell
                && self.solid_in(map, core).iter().any(|piece| piece.is_entered_by(shape, depth))
        };
        if !colliders().any(is_deep) {
            return Burial::Free;
        }
        let shapes: Vec<_> =
            colliders().map(|collider| PosedShape::of(collider, physics.bodies)).collect();
        let bounds =
            shapes.iter().fold(Aabb::new_invalid(), |all, shape| all.merged(&shape.bounds()));
        if bounds.extents().max_element() > MAX_SIDE * cell {
            return Burial::Free;
        }
        let reach = bounds.extents().max_element() + cell;
        let buried =
            BuriedBody { pieces: self.solid_in(map, bounds.loosened(reach)), shapes, reach, slop };
        if buried.is_fully_covered() {
            Burial::Trapped
        } else {
            buried.way_out().map_or(Burial::Trapped, Burial::PartlyBuried)
        }
    }

    /// Collects the solid pieces of the loaded cells that may reach into an area of the physics
    /// world.
    fn solid_in(&self, map: &Map, area: Aabb) -> Vec<SolidPiece> {
        let (layout, obstacles, mut pieces) = (map.layout(), map.obstacles(), Vec::new());
        let (scale, origin) =
            (layout.units_per_pixel(), self.placement.map_origin - self.placement.physics_origin);
        let [min, max] =
            [area.mins, area.maxs].map(|corner| (from_physics(corner) - origin) / scale);
        let cells = layout.cells_reaching(Bounds { min, max }, obstacles.reach());
        for cell in cells.cells().filter(|&cell| obstacles.is_plain(cell)) {
            pieces.extend(SolidPiece::new(origin + layout.corner(cell), layout.outline()));
        }
        obstacles.visit_pieces(cells, |piece| {
            if piece.material.solidity == Solidity::Solid
                && piece.bounds().overlaps(Bounds { min, max })
            {
                pieces.extend(SolidPiece::new(
                    origin + piece.place * scale,
                    piece.corners.iter().map(|&corner| corner * scale),
                ));
            }
        });
        pieces
    }
}

/// A convex piece of solid.
struct SolidPiece {
    pose: Pose,
    polygon: ConvexPolygon,
}

impl SolidPiece {
    fn new(place: Vec2, corners: impl Iterator<Item = Vec2>) -> Option<SolidPiece> {
        let mut corners: Vec<_> = corners.map(to_physics).collect();
        corners.dedup();
        Some(SolidPiece {
            pose: Pose::from_translation(to_physics(place)),
            polygon: ConvexPolygon::from_convex_polyline(corners)?,
        })
    }

    fn is_entered_by(&self, shape: PosedShape<'_>, depth: Real) -> bool {
        let own = PosedShape { pose: self.pose, shape: &self.polygon };
        own.bounds().intersects(&shape.bounds())
            && shape.gap_to(own, 0.0).is_some_and(|gap| gap.width < -depth)
    }
}

/// The shapes of a body that is deep in solid, with the solid pieces round it.
struct BuriedBody<'a> {
    shapes: Vec<PosedShape<'a>>,
    pieces: Vec<SolidPiece>,
    /// The furthest that the body may be pushed.
    reach: Real,
    /// How deep a body may rest in a surface.
    slop: Real,
}

impl BuriedBody<'_> {
    /// Whether the body is wholly inside solid, judged by eight points on the outline of each
    /// shape.
    fn is_fully_covered(&self) -> bool {
        let is_solid = |point| {
            self.pieces
                .iter()
                .any(|piece| piece.polygon.distance_to_point(&piece.pose, point, true) <= self.slop)
        };
        self.shapes.iter().all(|PosedShape { pose, shape }| {
            let outline = DIRECTIONS.map(|(x, y)| {
                shape.project_local_point(Vector::new(x, y) * self.reach, false).point
            });
            outline.into_iter().all(|point| is_solid(pose * point))
        })
    }

    /// The shortest straight move that frees the body and takes it into no other solid.
    fn way_out(&self) -> Option<Vector> {
        let is_in = |piece: &SolidPiece, by: Vector| {
            self.shapes.iter().any(|shape| piece.is_entered_by(shape.moved(by), self.slop))
        };
        let (entered, others): (Vec<_>, Vec<_>) =
            self.pieces.iter().partition(|piece| is_in(piece, Vector::ZERO));
        let is_in_any = |pieces: &[&SolidPiece], by| pieces.iter().any(|piece| is_in(piece, by));
        let escape = |(x, y)| {
            // The pieces are convex, so a body that has left them all along a line does not enter
            // one again. That allows a bisection.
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
        DIRECTIONS.into_iter().filter_map(escape).reduce(|best, escape| {
            if escape.length() < best.length() - self.slop { escape } else { best }
        })
    }
}

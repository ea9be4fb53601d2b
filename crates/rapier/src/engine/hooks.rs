//! The physics hooks, which change rapier's contacts for one-way tiles and slick walls.

use super::MapColliders;
use super::collider_key::ColliderKey;
use super::rapier2d::prelude::*;
use super::riders::MIN_SUPPORT_COSINE;

/// Pass the colliders as the hooks of every step, or call these methods from hooks of your own.
/// They implement one-way tiles and slick walls, and ignore every pair that has no collider of this
/// map.
impl PhysicsHooks for MapColliders {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let drops = self.drops_through(pair.rigid_body2, pair.collider1)
            || self.drops_through(pair.rigid_body1, pair.collider2);
        (!drops).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        self.remove_wall_friction(pair);
        let (other, outward) = match [pair.collider1, pair.collider2] {
            [first, second] if self.facing(first).is_some() => (second, 1.0),
            [first, second] if self.facing(second).is_some() => (first, -1.0),
            _ => return,
        };
        let (other, bodies) = (&pair.colliders[other], pair.bodies);
        let Some(contacts) = pair.rigid_mut() else { return };
        let velocity = other.parent().map_or(Vector::ZERO, |body| bodies[body].linvel());
        let up = *contacts.normal * outward;
        let depth = |at: &SolverContact| match other.shape().as_support_map() {
            // Near the end of a platform, parry gives the depth of a capsule's top for its bottom.
            Some(shape) if other.shape().as_capsule().is_some() => {
                let surface = if outward > 0.0 { at.anchor1 } else { at.anchor2 };
                (surface - shape.support_point(other.position(), -up)).dot(up)
            }
            _ => -at.dist,
        };
        let is_through =
            contacts.solver_contacts.iter().any(|at| depth(at) > self.max_sink_depth(other));
        // `rise` is in cells a second. A resting body may rise slowly while the solver pushes it
        // out, which must not count as a jump.
        let rise = velocity.dot(up) / self.placement.layout.cell_size() as Real;
        if is_through || rise > 0.1 {
            contacts.solver_contacts.clear();
        }
    }
}

impl MapColliders {
    /// Removes the map's default friction from a contact that is too steep for the body to stand
    /// on.
    fn remove_wall_friction(&self, pair: &mut ContactModificationContext<'_>) {
        let has_maps_friction = |collider| {
            matches!(
                self.collider_keys.get(collider),
                Some((_, ColliderKey::Surface { friction: None, .. }))
            )
        };
        let (body, inward) = match (pair.rigid_body1, pair.rigid_body2) {
            (_, Some(body)) if has_maps_friction(&pair.collider1) => (body, -1.0),
            (Some(body), _) if has_maps_friction(&pair.collider2) => (body, 1.0),
            _ => return,
        };
        let down = self.down_for(&pair.bodies[body]).unwrap_or_default();
        if let Some(contacts) = pair.rigid_mut().filter(|_| self.options.has_slick_walls)
            && contacts.normal.dot(down) * inward <= MIN_SUPPORT_COSINE
        {
            *contacts.friction = 0.0;
        }
    }
}

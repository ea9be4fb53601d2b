use super::collider_key::ColliderKey;
use super::rapier2d::prelude::*;
use tilewright_grid::{Material, Solidity};

/// The settings of a map's colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderOptions {
    /// Identifies the map in contacts and hits. It is also the `user_data` of the map's bodies and
    /// colliders.
    pub owner: u128,
    /// The friction of tiles that have none of their own. It combines with a body's by their
    /// geometric mean, so a body without friction slides on any map. The default is 0.3.
    pub friction: Real,
    /// Whether `friction` applies only to ground that a body can stand on, as it does by default. A
    /// character that pushes against a wall then does not hang on it. This works only if the
    /// [`MapColliders`](super::MapColliders) are passed as the step's hooks.
    pub has_slick_walls: bool,
    /// The bounciness of tiles that have none of their own. In a contact, the larger of this and
    /// the body's counts. The default is 0.
    pub bounciness: Real,
    /// What the map collides with; everything by default.
    pub groups: InteractionGroups,
    /// Whether the chunks of a streamed map that are not loaded are solid, as they are by default.
    pub frontier_is_wall: bool,
}

impl Default for ColliderOptions {
    fn default() -> Self {
        let groups = InteractionGroups::default();
        Self {
            owner: 0,
            friction: 0.3,
            has_slick_walls: true,
            bounciness: 0.0,
            groups,
            frontier_is_wall: true,
        }
    }
}

impl ColliderOptions {
    /// The key of the collider that holds a chunk's surface of this material.
    pub(crate) fn surface_key(&self, material: Material) -> ColliderKey {
        ColliderKey::Surface {
            solidity: material.solidity,
            facing: material.facing,
            friction: material.friction.map(f64::to_bits),
            bounciness: material.bounciness.unwrap_or(self.bounciness.into()).to_bits(),
        }
    }

    pub(crate) fn collider(&self, key: ColliderKey, shape: SharedShape) -> ColliderBuilder {
        let collider = ColliderBuilder::new(shape)
            .user_data(self.owner)
            .collision_groups(self.groups)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        let ColliderKey::Surface { solidity, friction, bounciness, .. } = key else {
            // A trigger also detects kinematic bodies.
            let moving = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
            return collider.sensor(true).active_collision_types(moving);
        };
        let hooks = match solidity {
            Solidity::OneWay => {
                ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS
            }
            _ if friction.is_none() && self.has_slick_walls => ActiveHooks::MODIFY_SOLVER_CONTACTS,
            _ => ActiveHooks::empty(),
        };
        collider
            .friction(friction.map_or(self.friction, |own| f64::from_bits(own) as Real))
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(f64::from_bits(bounciness) as Real)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_hooks(hooks)
    }
}

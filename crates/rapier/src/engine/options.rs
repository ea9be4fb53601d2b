use super::rapier2d::prelude::*;
use super::shapes::Slot;
use tilewright_grid::Solidity;

/// What a map's colliders are like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderOptions {
    /// Names the map in contacts and hits, and is the `user_data` of its bodies and colliders.
    pub owner: u128,
    /// Of the tiles that have none of their own. It combines with a body's by their geometric mean,
    /// so a body without friction slides on any map. The default is 0.3.
    pub friction: Real,
    /// Whether that friction is only the ground's, as it is by default, so that a walker who pushes
    /// against a wall does not hang on it. It needs the map's hooks in the step.
    pub has_slick_walls: bool,
    /// Of the tiles that have no bounciness of their own. It combines with a body's by the larger
    /// one. The default is 0.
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
    pub(crate) fn collider(&self, slot: Slot, shape: SharedShape) -> ColliderBuilder {
        let collider = ColliderBuilder::new(shape)
            .user_data(self.owner)
            .collision_groups(self.groups)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        let Slot::Surface { solidity, friction, bounciness, .. } = slot else {
            // A trigger also notices what no force moves.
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

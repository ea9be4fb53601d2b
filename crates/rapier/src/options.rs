use crate::shapes::Slot;
use rapier2d::prelude::*;
use tilewright_grid::Solidity;

/// What a map's colliders are like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderOptions {
    /// Names the map in contacts and hits, and is the `user_data` of its bodies and colliders.
    pub owner: u128,
    /// Of the tiles that have none of their own. It combines with a body's by their geometric mean,
    /// so the default of 0 lets everything slide.
    pub friction: f32,
    /// Of the tiles that have no bounciness of their own. It combines with a body's by the larger
    /// one. The default is 0.
    pub bounciness: f32,
    /// What the map collides with; everything by default.
    pub groups: InteractionGroups,
    /// Whether the chunks of a streamed map that are not loaded are solid, as they are by default.
    pub frontier_is_wall: bool,
}

impl Default for ColliderOptions {
    fn default() -> Self {
        let groups = InteractionGroups::default();
        Self { owner: 0, friction: 0.0, bounciness: 0.0, groups, frontier_is_wall: true }
    }
}

impl ColliderOptions {
    pub(crate) fn collider(&self, slot: Slot, shape: SharedShape) -> ColliderBuilder {
        let collider = ColliderBuilder::new(shape)
            .user_data(self.owner)
            .collision_groups(self.groups)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        let Slot::Surface { solidity, friction, bounciness } = slot else {
            // A trigger also notices what no force moves.
            let moving = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
            return collider.sensor(true).active_collision_types(moving);
        };
        let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
        collider
            .friction(f32::from_bits(friction))
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(f32::from_bits(bounciness))
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_hooks(if solidity == Solidity::OneWay { hooks } else { ActiveHooks::empty() })
    }
}

use rapier2d::prelude::*;

/// What a map's colliders are like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ColliderOptions {
    /// Names the map in contacts and hits, and is the `user_data` of its bodies and colliders.
    pub owner: u128,
    /// Combines with a body's by their geometric mean, so the default of 0 lets everything slide.
    pub friction: f32,
    /// Combines with a body's by the larger one. The default is 0.
    pub restitution: f32,
    /// What the map collides with; everything by default.
    pub groups: InteractionGroups,
}

impl ColliderOptions {
    pub(crate) fn collider(&self, shape: SharedShape) -> ColliderBuilder {
        ColliderBuilder::new(shape)
            .user_data(self.owner)
            .friction(self.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(self.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(self.groups)
            .active_events(ActiveEvents::COLLISION_EVENTS)
    }
}

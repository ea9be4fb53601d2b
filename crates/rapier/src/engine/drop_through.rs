use super::rapier2d::prelude::RigidBodyHandle;

/// A body that is dropping through a one-way platform.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DropThrough {
    pub(crate) body: RigidBodyHandle,
    /// The world y past which the body is too deep in the platform to be held by it.
    pub(crate) clear_y: f64,
    pub(crate) has_begun: bool,
}

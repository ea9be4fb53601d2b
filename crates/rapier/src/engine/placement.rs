use super::rapier2d::prelude::Vector;
use super::vectors::{from_physics, to_physics};
use tilewright_grid::{CellPos, Layout, Vec2};

/// Where a map lies in the world and in the physics world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub(crate) layout: Layout,
    pub(crate) map_origin: Vec2,
    pub(crate) physics_origin: Vec2,
    pub(crate) enabled: bool,
}

impl Placement {
    /// The physics position of a cell's top-left corner.
    pub(crate) fn corner(&self, cell: CellPos) -> Vector {
        to_physics(self.map_origin - self.physics_origin + self.layout.corner(cell))
    }

    pub(crate) fn to_world(self, physics: Vector) -> Vec2 {
        self.physics_origin + from_physics(physics)
    }
}

//! Converts vectors and poses to and from rapier's types.

use crate::stage::Pose;
use rapier2d_f64::prelude::{self as rapier, Vector};
use tilewright::prelude::Vec2;

pub(crate) fn to_physics(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

pub(crate) fn from_physics(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub(super) fn to_physics_pose(pose: Pose) -> rapier::Pose {
    rapier::Pose::new(to_physics(pose.position), pose.degrees.to_radians())
}

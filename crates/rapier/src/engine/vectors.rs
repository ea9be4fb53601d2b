//! Converts between the map's vectors and rapier's.

use super::rapier2d::parry::math::{Real, Vector};
use tilewright_grid::Vec2;

pub(crate) fn to_physics(vector: Vec2) -> Vector {
    Vector::new(vector.x as Real, vector.y as Real)
}

pub(crate) fn from_physics(vector: Vector) -> Vec2 {
    Vec2::new(vector.x.into(), vector.y.into())
}

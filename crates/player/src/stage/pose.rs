use tilewright::prelude::Vec2;

/// A position and a clockwise rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: Vec2,
    pub(crate) degrees: f64,
}

impl Pose {
    /// Returns the world pose of a child that has the pose `local` relative to this one.
    pub(crate) fn compose(self, local: Pose) -> Pose {
        Pose {
            position: self.position + rotated(local.position, self.degrees),
            degrees: self.degrees + local.degrees,
        }
    }

    /// The inverse of [`Pose::compose`].
    pub(crate) fn localize(self, world: Pose) -> Pose {
        Pose {
            position: rotated(world.position - self.position, -self.degrees),
            degrees: world.degrees - self.degrees,
        }
    }
}

fn rotated(vector: Vec2, degrees: f64) -> Vec2 {
    // `f64::sin_cos` is avoided because its last bit depends on the platform, and would change the
    // state hash.
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vec2::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
}

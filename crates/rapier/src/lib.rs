//! Keeps your own rapier2d world in step with a map, with colliders that bodies slide over
//! without a snag.
//!
//! Each chunk with a surface is one fixed body with a one-sided polyline for each material, and a
//! sensor for each trigger cell. The polylines hold only edges that face air, also at chunk borders,
//! so there is no seam to catch on. A map that moves carries and pushes bodies. A body that is partly
//! in solid is pushed out, and one that is wholly inside is held there.
//!
//! ```
//! # use tilewright_grid::*;
//! # use tilewright_store::*;
//! use tilewright_rapier::{MapColliders, rapier2d::prelude::*};
//! # let atlas = Atlas::new("tiles.png", 1, 1, PixelSize::new(8, 8))?;
//! # let layer = Layer::new("solid").with_role(Role::Colliding);
//! # let mut map = Map::builder(Extent::Unbounded).tileset(atlas).layer(layer).build()?;
//!
//! let mut world = PhysicsWorld { gravity: Vector::new(0.0, 9.8), ..Default::default() };
//! let (ball, _) = world.insert(RigidBodyBuilder::dynamic().translation(Vector::new(0.5, 0.0)), ColliderBuilder::ball(0.5));
//! let mut colliders = MapColliders::default();
//!
//! map.set_now(map.layer_id("solid")?, CellPos::new(0, 3), Tile::from(1))?;
//! for _ in 0..120 {
//!     colliders.sync(&map, &mut world); // after each commit
//!     world.step_with_events(&colliders, &()); // as hooks, for one-way tiles
//! }
//! assert!((world.bodies[ball].translation().y - 2.5).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The same code serves both of rapier's precisions, as rapier's own does.
#[cfg(feature = "f32")]
#[path = "."]
mod single {
    mod engine;
    pub use ::rapier2d;
    pub use engine::*;
}
#[cfg(feature = "f32")]
pub use single::*;

/// The same API for `rapier2d-f64`, in which bodies move just as precisely far from the origin as
/// near it.
#[cfg(feature = "f64")]
#[path = "."]
#[allow(
    clippy::duplicate_mod,
    clippy::useless_conversion,
    clippy::unnecessary_cast,
    reason = "the code is also that for f32"
)]
pub mod double {
    mod engine;
    pub use ::rapier2d_f64 as rapier2d;
    pub use engine::*;
}

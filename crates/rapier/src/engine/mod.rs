//! Everything that depends on rapier's precision. It is compiled once for `f32` and once for `f64`.

mod burial;
mod collider_key;
mod colliders;
mod contact_tracker;
mod contacts;
mod drop_through;
mod faces;
mod geometry;
mod held_bodies;
mod hooks;
mod options;
mod placement;
mod platforms;
mod polyline;
mod queries;
mod riders;
mod sets;
mod shapes;
mod sync;
mod vectors;

use super::rapier2d;

pub use colliders::MapColliders;
pub use contact_tracker::{ContactPhase, MapContact, Touch};
pub use options::ColliderOptions;
pub use queries::MapHit;
pub use sets::{AsPhysicsSets, PhysicsSets};

//! All that depends on rapier's precision.

mod burial;
mod colliders;
mod contacts;
mod faces;
mod options;
mod platforms;
mod polyline;
mod queries;
mod riders;
mod sets;
mod shapes;

use super::rapier2d;

pub use colliders::MapColliders;
pub use contacts::{ContactPhase, MapContact, Touch};
pub use options::ColliderOptions;
pub use queries::MapHit;
pub use sets::{AsPhysicsSets, PhysicsSets};

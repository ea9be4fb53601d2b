//! What a tile is like to collide with.

mod edit;
mod fault;
mod notes;
mod obstacles;
mod openness;
mod outline;
mod polygon;
mod table;

pub use edit::BodyError;
pub use fault::{CollisionFault, Flaw};
pub use obstacles::MapObstacles;
pub(crate) use table::BodyCache;

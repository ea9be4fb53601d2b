//! What a tile, a value or an object is like to collide with.

mod collision_properties;
mod edit;
mod fault;
mod object_index;
mod object_shapes;
mod obstacles;
mod openness;
mod outline;
mod polygon;
mod table;

pub use fault::{CollisionFault, Flaw};
pub(crate) use object_index::ObjectCache;
pub use obstacles::MapObstacles;
pub(crate) use table::BodyCache;

//! The collision shapes and materials of tiles, values and objects.

mod edit;
mod fault;
mod object_index;
mod object_shapes;
mod obstacles;
mod outline;
mod polygon;
mod properties;
mod table;
mod walls;

pub use fault::{CollisionFault, Flaw};
pub(crate) use object_index::ObjectCache;
pub use obstacles::MapObstacles;
pub(crate) use table::CollisionCache;

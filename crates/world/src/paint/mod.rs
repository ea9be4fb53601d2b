//! Terrain, and edits of many cells.

mod clip;
mod draft;
mod fill;
mod flood;
mod region;
mod seams;
mod shapes;
mod terrain;
mod wang;

pub use clip::{Clip, ClipCell};
pub use fill::{Brush, WriteOptions};
pub use region::Region;
pub(crate) use seams::{LayerRegions, neighbor_reach};
pub use wang::WangSetFault;
pub(crate) use wang::add_wang_sets;

//! Terrain, and edits of many cells.

mod clip;
mod draft;
mod error;
mod fill;
mod flood;
mod region;
mod shapes;
mod terrain;
mod wang;

pub use clip::Clip;
pub use error::PaintError;
pub use fill::{Brush, WriteOptions};
pub use region::Region;
pub use wang::WangSetFault;
pub(crate) use wang::add_wang_sets;

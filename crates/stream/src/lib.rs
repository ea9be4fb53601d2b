//! Decides which chunks to load and evict, and stores their records as opaque bytes.
//!
//! It knows nothing of maps. The feature `sqlite` adds `SqliteStorage` and `SaveFolder`.
//!
//! ```
//! use tilewright_grid::{CellRect, ChunkPos};
//! use tilewright_stream::{Margins, Planner, ViewerId};
//!
//! let mut planner = Planner::new(Margins::new(16, 64)?);
//! planner.set_viewer(ViewerId(1), CellRect::sized(20, 12))?;
//!
//! let nearest = planner.missing()[0];
//! assert_eq!(nearest, ChunkPos::new(0, 0));
//! planner.mark_loaded(nearest);
//! assert_eq!(planner.missing().len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod limits;
mod memory;
mod planner;
#[cfg(feature = "sqlite")]
mod sqlite;
mod storage;
mod viewer;

pub use error::ViewerError;
pub use memory::MemoryStorage;
pub use planner::Planner;
#[cfg(feature = "sqlite")]
pub use sqlite::{SaveFolder, SqliteStorage};
pub use storage::{Generation, Record, Storage, StorageError};
pub use viewer::{Margins, ViewerId};

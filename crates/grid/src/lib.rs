//! The vocabulary of Tilewright: coordinates, tiles, bit masks and chunked planes of values.
//!
//! X points right and Y points down. Coordinates are signed, and a chunk is 32x32 cells.
//!
//! ```
//! use tilewright_grid::{CellPos, ChunkPos, Field};
//!
//! let mut heat = Field::<u8>::new();
//! let cell = CellPos::new(-1, 40);
//! heat.set(cell, 200);
//!
//! let before = heat.clone(); // copies no cells
//! heat.set(cell, 0);
//! assert_eq!(before.get(cell), 200);
//! assert_eq!(cell.chunk(), ChunkPos::new(-1, 1));
//! ```

mod bounds;
mod chunk_map;
mod color;
mod conversions;
mod error;
mod field;
mod hash;
mod layout;
#[doc(hidden)]
pub mod machine;
mod mask;
mod obstacles;
mod pixels;
mod plane;
mod pos;
mod rect;
mod tile;
mod vector;
mod view;

pub use bounds::Bounds;
pub use chunk_map::ChunkMap;
pub use color::Rgba;
pub use error::GridError;
pub use field::Field;
pub use hash::StateHasher;
pub use layout::{Axis, Layout, Orientation, Parity, Stagger, WrongGrid};
pub use mask::{Halo, Mask};
pub use obstacles::{Material, Obstacles, Piece, Solidity};
pub use pixels::{PixelRect, PixelSize};
pub use plane::{CellValue, Plane};
pub use pos::{CHUNK_AREA, CHUNK_SIDE, CellPos, ChunkPos, LocalPos, Side};
pub use rect::CellRect;
pub use tile::{Flips, Tile};
pub use vector::Vec2;
pub use view::GridView;

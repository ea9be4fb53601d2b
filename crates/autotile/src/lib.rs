//! Chooses each tile of a terrain from its neighbours, which is called *framing* the tile. It
//! handles 16-tile terrains, 47-tile blob sets and Wang sets. [`rules`] has LDtk's auto-layers.
//!
//! The result depends only on which terrain is where, never on the order of painting.
//!
//! ```
//! use tilewright_autotile::{Terrain, Terrains};
//! use tilewright_grid::{CellRect, Tile};
//!
//! // Tiles 1 to 16, in the order of the mask: up 1, right 2, down 4, left 8.
//! let frames = std::array::from_fn(|mask| vec![Tile::from(mask as u16 + 1)]);
//! let terrains = Terrains::new([Terrain::new("dirt", frames)])?;
//!
//! let mut row = [0, 1, 1, 0].map(Tile::from);
//! terrains.frame_slice(CellRect::sized(4, 1), &mut row)?;
//! // Outside counts as connected, so only the two ends get an edge.
//! assert_eq!(row.map(Tile::id), [0, 1 + 0b0111, 1 + 0b1101, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blob;
mod frame;
mod frame_cell;
mod layer_cells;
mod paint;
mod row;
pub mod rules;
mod state;
mod terrain;
mod terrains;
mod variant;
mod wang;
mod window;

pub use layer_cells::{LayerCells, Reach};
pub use paint::Stroke;
pub use state::{CellState, Paint};
pub use terrain::{Connect, Terrain, TerrainKind};
pub use terrains::{TerrainError, TerrainId, Terrains, UnknownTerrain};
pub use wang::{WangFault, WangRules};

//! Liquids that fall, spread, layer, climb and react on a grid of cells that is seen from the side.
//! [`Sand`] makes solid cells fall and slide.
//!
//! Only cells that may move cost time, every unit of liquid is accounted for, and the same start
//! gives the same result on every machine. You keep the terrain, and a step asks you for it one
//! chunk at a time.
//!
//! ```
//! use tilewright_grid::{CellPos, CellRect};
//! use tilewright_liquid::{LiquidKind, Liquid, LiquidGrid, StepOptions};
//!
//! let tank = CellRect::sized(2, 3);
//! let mut grid = LiquidGrid::new();
//! grid.set(CellPos::new(0, 0), Liquid::new(LiquidKind::Water, 200));
//!
//! let walls = |chunk| !tank.mask_in(chunk);
//! while grid.step(walls, &StepOptions::default())?.active > 0 {}
//! assert_eq!(grid.get(CellPos::new(1, 2)), Liquid::new(LiquidKind::Water, 100));
//! # Ok::<(), tilewright_liquid::LiquidError>(())
//! ```

mod activity;
mod buffers;
mod cell_editor;
mod cell_set;
mod error;
mod flow;
mod grid;
mod layering;
mod level;
mod limits;
mod liquid;
mod liquids;
mod picture;
mod pressure;
mod reacting;
mod reaction;
mod report;
mod row;
mod sand;
mod schedule;
mod simd;
mod step;
mod submerged;
mod surroundings;
mod text;
mod workspace;

pub use activity::{ActiveCells, Activity};
pub use error::LiquidError;
pub use grid::LiquidGrid;
pub use liquid::{Liquid, LiquidKind};
pub use liquids::{LiquidProperties, Liquids};
pub use picture::LiquidColors;
pub use reaction::{Reacted, Reaction, Substance};
pub use report::{Balance, StepReport};
pub use sand::{GrainMoves, Grains, Sand};
pub use step::StepOptions;
pub use submerged::Submerged;
pub use surroundings::Surroundings;

//! Water, lava and honey that fall and spread on a grid of cells, seen from the side.
//!
//! Only liquid that may move costs time, nothing evaporates, and the same start gives the same
//! result on every machine. The terrain stays yours: a step asks for it a chunk at a time.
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
//! # Ok::<(), tilewright_liquid::BudgetError>(())
//! ```

mod activity;
mod cell_set;
mod flow;
mod grid;
mod level;
mod liquid;
mod picture;
mod schedule;
mod step;
mod text;
mod vector;
mod workspace;

pub use activity::{ActiveCells, Activity};
pub use grid::{LiquidGrid, SizeError};
pub use liquid::{Liquid, LiquidKind};
pub use picture::{LiquidColors, PictureError};
pub use step::{BudgetError, StepOptions, StepReport};
pub use text::LoadError;

//! Optimal paths, flow fields and connected regions on any grid, kept current through edits.
//!
//! A [`Navigator`] is for a map that is seen from above, and a [`SideNavigator`] for walkers with
//! gravity. Both keep their own copy of the cells that you give them. Costs are integers and ties
//! are broken in a fixed way, so the same cells give the same answers, whatever edits led to them.
//!
//! ```
//! use tilewright_grid::{CellPos, CellRect, Layout};
//! use tilewright_path::{Ground, Navigator, NavigatorOptions, PathOptions, Search};
//!
//! let cells = CellRect::sized(3, 3).cells().zip(".#..#....".chars());
//! let mut navigator = Navigator::new(Layout::default(), NavigatorOptions::default())?;
//! navigator.set_cells(cells.map(|(cell, letter)| (cell, Ground::blocked_if(letter == '#'))))?;
//!
//! let (from, to, mut search) = (CellPos::new(0, 0), CellPos::new(2, 0), Search::new());
//! let path = navigator.find_path(from, to, PathOptions::default(), &mut search)?;
//! assert_eq!((path.cells().len(), path.cost().in_cells()), (7, 6.0));
//!
//! navigator.set(CellPos::new(1, 2), Ground::Blocked)?;
//! assert!(!navigator.is_connected(from, to));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cost;
mod error;
mod links;
mod moves;
mod search;
mod side;
mod top;

pub use cost::{CellCost, Cost};
pub use error::{NavError, NoPath};
pub use moves::Diagonals;
pub use search::{FlowField, Path, PathOptions, Search};
pub use side::{Floor, SideCell, SideNavigator, SideOptions, Step, StepKind};
pub use top::{Ground, Navigator, NavigatorOptions, RegionInfo};

/// What lies where a navigator has not been given any cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Beyond {
    /// Nothing: the map ends there.
    #[default]
    Nothing,
    /// Cells that are not loaded. A search that would need them fails with [`NoPath::NotLoaded`].
    NotLoaded,
    /// Empty cells without end.
    Open,
}

/// The most chunks of 32x32 cells that a navigator holds.
pub const MAX_CHUNKS: usize = 1 << 18;
/// The greatest size of a walker, in cells.
pub const MAX_SIZE: u32 = 8;

use crate::{CellCost, Cost, MAX_CHUNKS};
use tilewright_grid::CellPos;

/// Why a search has found no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// No path leads to the goal.
    #[error("the goal cannot be reached")]
    Unreachable,
    /// The search used up its budget, or spread too far over endless open ground.
    #[error("the search has used up its budget")]
    Budget,
    /// No path leads through the cells that are loaded, but one may lead through others.
    #[error("the way leads through cells that are not loaded")]
    NotLoaded,
}

/// Why a call was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NavError {
    /// An option is out of range.
    #[error("found {found} for `{name}`, but it must be from {least} to {most}")]
    Option {
        /// The option's name.
        name: &'static str,
        /// The value that was given.
        found: f64,
        /// The smallest value that is allowed.
        least: u32,
        /// The largest value that is allowed.
        most: u32,
    },
    /// The cost of a cell is out of range.
    #[error("found the cost {0}, but that of a cell must be from 0.01 to {max}", max = CellCost::MAX.in_cells())]
    CellCost(f64),
    /// The cost of a link, or the limit of a flow field, is out of range.
    #[error("found the cost {0}, but it must be from 0 to {max}", max = Cost::MAX_CELLS)]
    Cost(f64),
    /// An end of a link is outside the range of coordinates that a map can have.
    #[error("cell {0} is more than 2^30 cells from the origin")]
    Far(CellPos),
    /// A link has the same cell at both ends.
    #[error("a link needs two different cells, but both are {0}")]
    Loop(CellPos),
    /// The navigator would grow past [`MAX_CHUNKS`].
    #[error("a navigator holds {MAX_CHUNKS} chunks of 32x32 cells at most")]
    TooLarge,
    /// A flow field would spread too far over a map without bounds.
    #[error("the field spreads too far over a map without bounds; give it a smaller limit")]
    EndlessField,
}

impl NavError {
    pub(crate) fn check(
        name: &'static str,
        found: impl Into<f64>,
        [least, most]: [u32; 2],
    ) -> Result<(), NavError> {
        let found = found.into();
        let fits = (f64::from(least)..=f64::from(most)).contains(&found);
        fits.then_some(()).ok_or(NavError::Option { name, found, least, most })
    }
}

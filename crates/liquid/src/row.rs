//! The form in which a step holds one row of a chunk while it moves liquid.

use tilewright_grid::CHUNK_SIDE;

/// This bit is set in the code of a blocked cell, so that every liquid takes the cell for one of
/// another kind and stays out.
pub(crate) const BLOCKED: u16 = 0x8000;

/// The codes of one row of a chunk, with one entry of padding at each end for the cell across the
/// chunk's border.
pub(crate) type Row = [u16; CHUNK_SIDE + 2];

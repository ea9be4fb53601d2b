//! The form in which a step holds one row of a chunk while it moves liquid.

use tilewright_grid::CHUNK_SIDE;

/// Set in the code of a blocked cell, which makes it another kind to every liquid.
pub(crate) const BLOCKED: u16 = 0x8000;

/// The codes of one row of a chunk, between two spare places for the cells beside it.
pub(crate) type Row = [u16; CHUNK_SIDE + 2];

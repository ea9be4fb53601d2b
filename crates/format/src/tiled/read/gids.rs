use crate::LoadErrorKind::{Count, Syntax};
use crate::import::ImportError;
use crate::tiled::packing::Unpacker;
use tilewright_grid::Tile;

/// A stream of gids, which are Tiled's global tile ids with their flip bits.
pub(super) trait GidStream {
    /// Fills `out`, or as much of it as there are gids for.
    fn fill(&mut self, out: &mut [Tile]) -> Result<usize, ImportError>;

    /// Fails if any data is left after the `expected` gids, which have been read.
    fn finish(&mut self, expected: u64) -> Result<(), ImportError>;
}

pub(super) fn wrong_length(found: impl std::fmt::Display, expected: u64) -> ImportError {
    ImportError::new(
        Count,
        format!("found {found} cells of data, expected width * height = {expected}"),
    )
}

impl GidStream for Unpacker<'_> {
    fn fill(&mut self, out: &mut [Tile]) -> Result<usize, ImportError> {
        let bytes = self.unpack(bytemuck::cast_slice_mut(out));
        let bytes = bytes.map_err(|error| ImportError::new(Syntax, error))?;
        out.iter_mut().for_each(|tile| *tile = Tile::from_bits(u32::from_le(tile.bits())));
        Ok(bytes / size_of::<Tile>())
    }

    fn finish(&mut self, expected: u64) -> Result<(), ImportError> {
        match self.unpack(&mut [0]).map_err(|error| ImportError::new(Syntax, error))? {
            0 => Ok(()),
            _ => Err(wrong_length(format_args!("more than {expected}"), expected)),
        }
    }
}

use crate::{Map, Property};
use tilewright_grid::{CellPos, CellRect, Layout, WrongGrid};

/// The cells under a building, as a rectangle in the coordinates of [`Layout::to_axes`]. On a grid
/// of diamonds it looks like a diamond with its first cell at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footprint(pub CellRect);

/// Why a footprint does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FootprintError {
    /// The map is hexagonal.
    #[error(transparent)]
    Grid(#[from] WrongGrid),
    /// This cell is outside the map, or not loaded.
    #[error("cell {0} is outside the map")]
    Outside(CellPos),
    /// This cell has the blocking property.
    #[error("cell {0} is blocked")]
    Blocked(CellPos),
    /// The footprint shares a cell with the one at this index of the other footprints.
    #[error("it overlaps footprint {0}")]
    Overlaps(usize),
}

impl Footprint {
    /// The map cells that the footprint covers.
    pub fn cells(self, layout: Layout) -> Result<impl Iterator<Item = CellPos>, WrongGrid> {
        layout.require_four_sides()?;
        Ok(self.0.cells().map(move |place| layout.from_axes(place)))
    }

    /// Checks that the footprint can be placed. It must lie inside the map and overlap none of
    /// `others`. No committed cell under it may have a tile, on any layer, whose property `blocker`
    /// is true.
    pub fn check(
        self,
        map: &Map,
        blocker: Option<&str>,
        others: impl IntoIterator<Item = Footprint>,
    ) -> Result<(), FootprintError> {
        for cell in self.cells(map.layout())? {
            if !map.extent().rect().contains(cell) || !map.is_loaded(cell.chunk()) {
                return Err(FootprintError::Outside(cell));
            }
            let tiles = map.layers().map(|(_, layer)| layer.tiles().get(cell));
            if tiles.filter_map(|tile| map.tile_property(tile, blocker?)).any(Property::is_true) {
                return Err(FootprintError::Blocked(cell));
            }
        }
        let overlaps = |other: Footprint| !self.0.intersection(other.0).is_empty();
        others
            .into_iter()
            .position(overlaps)
            .map_or(Ok(()), |other| Err(FootprintError::Overlaps(other)))
    }
}

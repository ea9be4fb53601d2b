//! LDtk's auto-layers in a live map.
//!
//! A cell whose art the rules have laid has the paint [`RULED`]. Its art then follows from the values
//! round it and is no part of the state, so saves, deltas and the hash have just the values and that
//! paint. Other cells keep the tiles that the project stored, until the rules lay others there.

mod art;
mod binding;
mod commit;
mod values;

use crate::LiveMap;
use crate::planes::Cells;
use tilewright_grid::{ChunkPos, Mask, Plane};
use tilewright_store::{LayerId, PlaneId};

/// It is below the paint of Wang sets. State hashes depend on it.
pub(crate) const RULED: u32 = (1 << 30) - 1;

/// The cells of a chunk of paint whose art the rules have laid.
pub(crate) fn ruled_cells(paint: &Plane<u32>) -> Mask {
    paint.select(|paint| paint == RULED)
}

impl LiveMap {
    #[inline]
    pub(crate) fn has_rules(&self) -> bool {
        !self.terrains.auto_layers().is_empty()
    }

    /// Whether LDtk's rules lay the tiles of a layer.
    pub fn is_auto_layer(&self, layer: LayerId) -> bool {
        let info = self.layer(layer).info();
        info.ldtk.is_some()
            && self.terrains.auto_layers().iter().any(|it| it.layer == info.source_id)
    }

    /// The layer whose art a plane holds, if it holds any.
    fn art_layer(&self, plane: PlaneId) -> Option<LayerId> {
        match plane {
            PlaneId::Tiles(layer) => Some(layer),
            PlaneId::Values(layer) => {
                self.layer(layer).info().ldtk.as_ref()?.has_tiles_as_values().then_some(layer)
            }
            _ => None,
        }
    }

    /// A committed chunk of a plane, without the art that the rules have laid.
    #[inline]
    pub(crate) fn state_cells(&self, plane: PlaneId, chunk: ChunkPos) -> Cells {
        self.without_art(plane, self.field(plane).cells(chunk), |layer| {
            self.layer(layer).paint().plane(chunk)
        })
    }

    /// `paint_of` gives the paint that a layer has in the same chunk.
    #[inline]
    pub(crate) fn without_art<'a>(
        &self,
        plane: PlaneId,
        cells: Cells,
        paint_of: impl FnOnce(LayerId) -> Option<&'a Plane<u32>>,
    ) -> Cells {
        match self.has_rules().then(|| self.art_layer(plane).and_then(paint_of)).flatten() {
            Some(paint) => cells.without(&ruled_cells(paint)),
            None => cells,
        }
    }
}

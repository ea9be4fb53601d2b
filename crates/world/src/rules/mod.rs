//! LDtk's auto-layers in a live map.
//!
//! A cell whose tiles the rules have laid is marked with the paint [`RULE_PAINT`]. Those tiles, its
//! *art*, follow from the values round it and are not part of the state. So saves, deltas and the
//! hash have only the values and that paint. Other cells keep the tiles that the project stored,
//! until the rules lay others there.

mod art;
mod binding;
mod commit;
mod values;

use crate::LiveMap;
use crate::planes::PlaneCells;
use tilewright_grid::{ChunkPos, Mask, Plane};
use tilewright_store::{LayerId, PlaneId};

/// The paint that marks a cell whose art the rules have laid. It is lower than any paint of a Wang
/// set. State hashes depend on this value.
pub(crate) const RULE_PAINT: u32 = (1 << 30) - 1;

/// Returns the cells of one chunk that are marked with [`RULE_PAINT`].
pub(crate) fn rule_art_cells(paint: &Plane<u32>) -> Mask {
    paint.select(|paint| paint == RULE_PAINT)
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
    pub(crate) fn state_cells(&self, plane: PlaneId, chunk: ChunkPos) -> PlaneCells {
        self.without_art(plane, self.field(plane).cells(chunk), |layer| {
            self.layer(layer).paint().plane(chunk)
        })
    }

    /// Empties the cells of a plane that hold art which the rules have laid. `paint_of` gives the
    /// paint that a layer has in the same chunk.
    #[inline]
    pub(crate) fn without_art<'a>(
        &self,
        plane: PlaneId,
        cells: PlaneCells,
        paint_of: impl FnOnce(LayerId) -> Option<&'a Plane<u32>>,
    ) -> PlaneCells {
        match self.has_rules().then(|| self.art_layer(plane).and_then(paint_of)).flatten() {
            Some(paint) => cells.without(&rule_art_cells(paint)),
            None => cells,
        }
    }
}

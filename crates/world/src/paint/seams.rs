//! Framing terrain again at *seams*: the cells where a save meets an update of the map, or where
//! painted terrain meets a chunk that was not loaded.

use super::draft::Draft;
use crate::{LiveMap, Region};
use std::collections::BTreeMap;
use tilewright_autotile::{Reach, TerrainId};
use tilewright_grid::{ChunkPos, Layout, Mask};
use tilewright_store::LayerId;

/// A region of cells for each layer. No region is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LayerRegions(BTreeMap<LayerId, Region>);

impl LayerRegions {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn insert(&mut self, layer: LayerId, chunk: ChunkPos, cells: &Mask) {
        if !cells.is_empty() {
            self.0.entry(layer).or_default().insert_mask(chunk, cells);
        }
    }

    pub(crate) fn mask(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        self.0.get(&layer).map_or(Mask::EMPTY, |cells| cells.mask(chunk))
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = (LayerId, &Region)> {
        self.0.iter().map(|(&layer, cells)| (layer, cells))
    }

    /// These cells, and those at most `reach` columns and rows from them.
    pub(crate) fn grown(&self, reach: u32) -> LayerRegions {
        LayerRegions(self.layers().map(|(layer, cells)| (layer, cells.grown(reach))).collect())
    }

    /// Returns the cells that are in the mask that `keep` gives for their layer and chunk.
    pub(crate) fn select(&self, keep: impl Fn(LayerId, ChunkPos) -> Mask) -> LayerRegions {
        self.masks()
            .map(|(layer, chunk, cells)| (layer, chunk, cells & keep(layer, chunk)))
            .collect()
    }

    pub(crate) fn masks(&self) -> impl Iterator<Item = (LayerId, ChunkPos, Mask)> {
        self.layers()
            .flat_map(|(layer, all)| all.masks().map(move |(chunk, cells)| (layer, chunk, *cells)))
    }
}

impl Extend<(LayerId, ChunkPos, Mask)> for LayerRegions {
    fn extend<I: IntoIterator<Item = (LayerId, ChunkPos, Mask)>>(&mut self, masks: I) {
        masks.into_iter().for_each(|(layer, chunk, cells)| self.insert(layer, chunk, &cells));
    }
}

impl FromIterator<(LayerId, ChunkPos, Mask)> for LayerRegions {
    fn from_iter<I: IntoIterator<Item = (LayerId, ChunkPos, Mask)>>(masks: I) -> LayerRegions {
        let mut seams = LayerRegions::default();
        seams.extend(masks);
        seams
    }
}

/// How many columns or rows away a cell's neighbours can be.
pub(crate) fn neighbor_reach(layout: Layout) -> u32 {
    // The corner of a staggered cell touches a cell that is two lines away.
    if layout.orientation().stagger().is_some() { 2 } else { 1 }
}

impl LiveMap {
    /// Whether the map has any terrain, and a grid on which that can be framed.
    pub(crate) fn has_terrain(&self) -> bool {
        self.terrains.iter().len() > 0 && self.layout().require_four_sides().is_ok()
    }

    /// Frames the cells of `seams`, and with [`Reach::Neighbors`] those round them too, and queues
    /// the tiles that change.
    pub(crate) fn frame_seams(&mut self, seams: &LayerRegions, reach: Reach) {
        for (layer, cells) in seams.layers().filter(|_| self.has_terrain()).collect::<Vec<_>>() {
            let mut draft = Draft::new(layer);
            cells.masks().for_each(|(chunk, cells)| draft.mark(&self.map, chunk, cells));
            self.queue(draft, Some(reach));
        }
    }

    /// Frames a terrain that was just defined, in the cells where the loaded save met an update of
    /// the map.
    pub(super) fn frame_new_terrain(&mut self, terrain: TerrainId) {
        let of_terrain = |(layer, chunk, cells): (LayerId, ChunkPos, Mask)| {
            let tiles = self.map.tiles_pending(layer, chunk);
            (
                layer,
                chunk,
                cells & tiles.select(|tile| self.terrains.terrain_of(tile) == Some(terrain)),
            )
        };
        let seams = self.seams.masks().map(of_terrain).collect();
        self.frame_seams(&seams, Reach::Marked);
    }
}

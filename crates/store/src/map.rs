use crate::edit::Requests;
use crate::{
    ChangeSet, Extent, Layer, LayerId, Lookup, MapBuilder, PixelSize, Role, Stamp, Tileset,
};
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use tilewright_grid::{CellPos, ChunkMap, ChunkPos, Layout, Mask, Tile, Vec2};

/// A layer name that the map does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown layer {name:?}; the map has {}", known.join(", "))]
pub struct UnknownLayer {
    name: String,
    known: Vec<String>,
}

/// Layers of tiles with a queue of edits.
///
/// Reads see the committed state unless their name says `pending` or `requested`. A clone is an
/// independent instance that shares the cells until one side writes to them.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) extent: Extent,
    pub(crate) layout: Layout,
    /// Sorted by their ids.
    pub(crate) tilesets: Arc<[Tileset]>,
    pub(crate) layers: Vec<Layer>,
    /// Used by streamed maps alone.
    pub(crate) loaded: ChunkMap<()>,
    pub(crate) origin: Vec2,
    pub(crate) enabled: bool,
    pub(crate) revision: u64,
    pub(crate) stamp: Stamp,
    /// The state that `changes` starts from.
    pub(crate) previous_stamp: Stamp,
    pub(crate) changes: ChangeSet,
    pub(crate) requests: Requests,
}

impl Map {
    /// Starts a map with no layers or tilesets.
    pub fn builder(extent: Extent) -> MapBuilder {
        MapBuilder::new(extent)
    }

    /// Which cells the map has.
    #[inline]
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// How the cells lie in the world.
    #[inline]
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The world position of the top-left corner of cell (0, 0).
    #[inline]
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// Whether the map is drawn and collides.
    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// The number of commits that changed a cell.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The tilesets, in the order of their ids.
    #[inline]
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// The size of a cell in pixels: that of the first atlas's tiles, or one pixel without any.
    pub fn tile_size(&self) -> PixelSize {
        self.tilesets.first().map_or(PixelSize::new(1, 1), |tileset| tileset.atlas().tile_size())
    }

    /// Whether a cell may hold this tile: it is empty, or a tileset has its id.
    #[inline]
    pub(crate) fn has_tile(&self, tile: Tile) -> bool {
        let after = self.tilesets.partition_point(|set| set.first_id <= tile.id());
        tile.is_empty()
            || self.tilesets[..after].last().is_some_and(|set| set.ids().contains(&tile.id()))
    }

    /// The layers in their order.
    #[inline]
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (LayerId, &Layer)> {
        self.layers.iter().enumerate().map(|(index, layer)| (LayerId(index), layer))
    }

    /// One layer.
    #[inline]
    pub fn layer(&self, id: LayerId) -> &Layer {
        &self.layers[id.0]
    }

    /// The layer with this name.
    #[inline]
    pub fn layer_id(&self, name: impl AsRef<[u8]>) -> Result<LayerId, UnknownLayer> {
        let name = name.as_ref();
        let found = self.layers.iter().position(|layer| layer.name().as_bytes() == name);
        found.map(LayerId).ok_or_else(|| self.unknown_layer(name))
    }

    #[cold]
    fn unknown_layer(&self, name: &[u8]) -> UnknownLayer {
        UnknownLayer {
            name: String::from_utf8_lossy(name).into_owned(),
            known: self.layers.iter().map(|layer| layer.name().to_owned()).collect(),
        }
    }

    /// Whether a chunk's cells are known. Only a streamed map has chunks that are not.
    #[inline]
    pub fn is_loaded(&self, chunk: ChunkPos) -> bool {
        self.extent != Extent::Streamed || self.loaded.get(chunk).is_some()
    }

    /// A committed cell.
    #[inline(always)]
    pub fn get(&self, layer: LayerId, cell: CellPos) -> Lookup {
        if !self.extent.rect().contains(cell) {
            Lookup::Outside
        } else if !self.is_loaded(cell.chunk()) {
            Lookup::NotLoaded
        } else {
            Lookup::Tile(self.layer(layer).tiles.get(cell))
        }
    }

    /// The cells of a chunk that hold a tile on any layer with this role.
    #[inline]
    pub fn occupied(&self, role: Role, chunk: ChunkPos) -> Mask {
        let layers = self.layers.iter().filter(|layer| layer.role() == role);
        layers.fold(Mask::EMPTY, |all, layer| all | *layer.tiles.occupied(chunk))
    }

    /// The chunks that hold a tile on any layer with this role, row by row.
    pub fn occupied_chunks(&self, role: Role) -> Vec<ChunkPos> {
        let layers = self.layers.iter().filter(|layer| layer.role() == role);
        let mut chunks: Vec<_> =
            layers.flat_map(|layer| layer.tiles.planes()).map(|(chunk, _)| chunk).collect();
        chunks.sort();
        chunks.dedup();
        chunks
    }

    /// Whether a colliding layer has a tile in this cell.
    #[inline]
    pub fn is_solid(&self, cell: CellPos) -> bool {
        self.layers
            .iter()
            .any(|layer| layer.role() == Role::Colliding && !layer.tiles.get(cell).is_empty())
    }

    /// The cell under a world position, inside the map or not. `None` if `i32` cannot name it.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> Option<CellPos> {
        self.layout.cell_at(point - self.origin)
    }

    /// The world position of a cell's centre.
    #[inline]
    pub fn cell_center(&self, cell: CellPos) -> Vec2 {
        self.origin + self.layout.center(cell)
    }

    /// The stamp of the whole committed state.
    #[inline]
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    /// What changed since the map had the stamp `seen`. `None` if that is more than one change
    /// back or belongs to another map; a cache then compares [`Layer::stamp`] for each chunk.
    pub fn changes_since(&self, seen: Stamp) -> Option<&ChangeSet> {
        if seen == self.stamp {
            Some(ChangeSet::NONE)
        } else {
            (seen == self.previous_stamp).then_some(&self.changes)
        }
    }
}

/// The hash covers the committed cells of every layer.
impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.layers.iter().for_each(|layer| layer.tiles.hash(state));
    }
}

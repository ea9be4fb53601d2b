use crate::commit::Queue;
use crate::feed::Feed;
use crate::{
    Atlas, ChangeSet, EditError, Extent, Layer, LayerId, Lookup, MapBuilder, MapInfo, Role, Stamp,
    Tileset,
};
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use tilewright_grid::{
    Bounds, CellPos, CellRect, ChunkMap, ChunkPos, Layout, Mask, PixelSize, Vec2,
};

/// A layer name that the map does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown layer {name:?}; the map has {}", known.join(", "))]
pub struct UnknownLayer {
    name: String,
    pub(crate) known: Vec<String>,
}

/// Layers of tiles with a queue of edits.
///
/// Reads see the committed state unless their name says `pending`. A clone is an independent map
/// that shares the cells until one side writes to them.
#[derive(Clone)]
pub struct Map {
    pub(crate) extent: Extent,
    pub(crate) layout: Layout,
    /// Sorted by their ids.
    pub(crate) tilesets: Arc<[Tileset]>,
    pub(crate) info: Arc<MapInfo>,
    pub(crate) layers: Vec<Layer>,
    /// The chunks that are loaded. Only streamed maps use this.
    pub(crate) loaded: ChunkMap<()>,
    pub(crate) origin: Vec2,
    /// How far the last commit moved the origin. `None` until a commit has moved it.
    pub(crate) last_move: Option<Vec2>,
    pub(crate) enabled: bool,
    pub(crate) revision: u64,
    pub(crate) stamp: Stamp,
    pub(crate) definition_stamp: Stamp,
    pub(crate) objects: crate::object_edits::ObjectEdits,
    pub(crate) object_cache: crate::collision::ObjectCache,
    pub(crate) collision_cache: crate::collision::CollisionCache,
    /// What the last commit changed.
    pub(crate) changes: ChangeSet,
    pub(crate) queue: Queue,
    pub(crate) feed: Feed,
}

/// Prints a summary of the map, without its cells.
impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map")
            .field("extent", &self.extent)
            .field("orientation", &self.layout.orientation())
            .field("layers", &self.layers.iter().map(Layer::name).collect::<Vec<_>>())
            .field("tilesets", &self.tilesets.len())
            .field("revision", &self.revision)
            .finish_non_exhaustive()
    }
}

impl Map {
    /// Starts a map with no layers or tilesets.
    pub fn builder(extent: Extent) -> MapBuilder {
        MapBuilder::new(extent)
    }

    /// Starts a map with this one's layout, tilesets and description, but no layers.
    pub fn builder_like(&self, extent: Extent) -> MapBuilder {
        let builder = Map::builder(extent).layout(self.layout).info(MapInfo::clone(&self.info));
        self.tilesets.iter().fold(builder, |all, set| all.tileset_at(set.first_id, set.clone()))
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

    /// The world position of map pixel (0, 0): on an orthogonal grid the top left of cell (0, 0).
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

    /// The map's properties and settings, and its layers without cells.
    #[inline]
    pub fn info(&self) -> &MapInfo {
        &self.info
    }

    /// The size of a cell in map pixels. If the layout has none, it is the tile size of the first
    /// atlas, and without an atlas it is one pixel.
    pub fn tile_size(&self) -> PixelSize {
        let first = || self.tilesets.iter().find_map(Tileset::atlas).map(Atlas::tile_size);
        self.layout.cell_pixels().or_else(first).unwrap_or(PixelSize::new(1, 1))
    }

    /// The number of map pixels in a world unit, along each axis. The two differ if tiles that are
    /// not square are stretched over square cells.
    pub fn pixels_per_unit(&self) -> Vec2 {
        let tile = Vec2::from(self.tile_size());
        let is_stretched = self.layout.cell_pixels().is_none();
        Vec2::new(tile.x, if is_stretched { tile.y } else { tile.x }) / self.layout.cell_size()
    }

    /// Converts an offset from map pixels to world units.
    pub fn pixels_to_units(&self, pixels: Vec2) -> Vec2 {
        let per_unit = self.pixels_per_unit();
        Vec2::new(pixels.x / per_unit.x, pixels.y / per_unit.y)
    }

    /// The layers in their order.
    #[inline]
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (LayerId, &Layer)> {
        self.layers.iter().enumerate().map(|(index, layer)| (LayerId::new(index, layer), layer))
    }

    /// One layer. For an id from another map it is an empty layer without a name.
    #[inline]
    pub fn layer(&self, id: LayerId) -> &Layer {
        self.own_layer(id).unwrap_or_else(|| Layer::none())
    }

    #[inline]
    fn own_layer(&self, id: LayerId) -> Option<&Layer> {
        self.layers.get(id.index()).filter(|layer| LayerId::new(id.index(), layer) == id)
    }

    /// Whether an id names a layer of this map.
    #[inline]
    pub fn has_layer(&self, id: LayerId) -> bool {
        self.own_layer(id).is_some()
    }

    /// Refuses an id that comes from another map.
    #[inline]
    pub fn check_layer(&self, id: LayerId) -> Result<(), EditError> {
        if self.has_layer(id) { Ok(()) } else { Err(EditError::ForeignLayer) }
    }

    /// The cells of a chunk that an edit of a layer can change.
    #[inline]
    pub(crate) fn writable_cells(&self, layer: LayerId, chunk: ChunkPos) -> Mask {
        if self.has_layer(layer) { self.known_cells(chunk) } else { Mask::EMPTY }
    }

    /// Whether an edit of a layer can change a cell.
    #[inline]
    pub(crate) fn is_writable(&self, layer: LayerId, cell: CellPos) -> bool {
        self.has_layer(layer) && self.is_known(cell)
    }

    /// The first layer with this name, or else with this path of groups and name.
    #[inline]
    pub fn layer_id(&self, name: impl AsRef<[u8]>) -> Result<LayerId, UnknownLayer> {
        let name = name.as_ref();
        let found = self.layers().find(|(_, layer)| layer.name().as_bytes() == name);
        found.map_or_else(|| self.layer_at_path(name), |(id, _)| Ok(id))
    }

    #[cold]
    fn layer_at_path(&self, path: &[u8]) -> Result<LayerId, UnknownLayer> {
        let found = self.layers().find(|(_, layer)| layer.info().has_path(path));
        found.map(|(id, _)| id).ok_or_else(|| UnknownLayer {
            name: String::from_utf8_lossy(path).into_owned(),
            known: self.layers.iter().map(|layer| layer.name().to_owned()).collect(),
        })
    }

    /// Whether a chunk's cells are known. Only a streamed map has chunks that are not.
    #[inline]
    pub fn is_loaded(&self, chunk: ChunkPos) -> bool {
        self.extent != Extent::Streamed || self.loaded.get(chunk).is_some()
    }

    /// Whether a cell is inside the map and loaded.
    #[inline]
    pub fn is_known(&self, cell: CellPos) -> bool {
        self.extent.rect().contains(cell) && self.is_loaded(cell.chunk())
    }

    /// A committed cell. Every cell of another map's layer is outside.
    #[inline(always)]
    pub fn get(&self, layer: LayerId, cell: CellPos) -> Lookup {
        let Some(layer) = self.own_layer(layer) else { return Lookup::Outside };
        if !self.extent.rect().contains(cell) {
            Lookup::Outside
        } else if !self.is_loaded(cell.chunk()) {
            Lookup::NotLoaded
        } else {
            Lookup::Tile(layer.tiles.get(cell))
        }
    }

    /// The cells of a chunk that are inside the map and loaded.
    #[inline]
    pub fn known_cells(&self, chunk: ChunkPos) -> Mask {
        if self.is_loaded(chunk) { self.extent.rect().mask_in(chunk) } else { Mask::EMPTY }
    }

    /// The cells of a chunk that any layer with this role fills; see [`Layer::solid_cells`].
    #[inline]
    pub fn occupied(&self, role: Role, chunk: ChunkPos) -> Mask {
        let layers = self.layers.iter().filter(|layer| layer.role() == role);
        layers.fold(Mask::EMPTY, |all, layer| all | layer.solid_cells(chunk))
    }

    /// The chunks that hold anything on any layer with this role, row by row.
    pub(crate) fn occupied_chunks(&self, role: Role) -> Vec<ChunkPos> {
        let layers = self.layers.iter().filter(|layer| layer.role() == role);
        let mut chunks: Vec<_> = layers.flat_map(Layer::chunks).collect();
        chunks.sort();
        chunks.dedup();
        chunks
    }

    /// The cells of a bounded map. For any other, the smallest rectangle with all of its tiles.
    pub fn content_rect(&self) -> CellRect {
        if let Extent::Bounded(rect) = self.extent {
            return rect;
        }
        let planes = self.layers.iter().flat_map(|layer| layer.tiles.planes());
        planes.fold(CellRect::default(), |all, (chunk, plane)| {
            let rows = plane.occupied().rows;
            let columns = rows.iter().fold(0, |all, row| all | row);
            let rows = rows.iter().rev().fold(0, |all, &row| all << 1 | u32::from(row != 0));
            let cell = |x: u32, y: u32| chunk.origin().offset(x as i32, y as i32);
            let first = cell(columns.trailing_zeros(), rows.trailing_zeros());
            all.union(CellRect::between(first, cell(columns.ilog2() + 1, rows.ilog2() + 1)))
        })
    }

    /// The cell under a world position, inside the map or not. `None` if the cell's coordinates do
    /// not fit in `i32`.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> Option<CellPos> {
        self.layout.cell_at(point - self.origin)
    }

    /// The world position of a cell's centre.
    #[inline]
    pub fn cell_center(&self, cell: CellPos) -> Vec2 {
        self.origin + self.layout.center(cell)
    }

    /// A rectangle with every cell that reaches into or touches a part of the world; see
    /// [`Layout::cells_in`].
    pub fn cells_in(&self, area: Bounds) -> CellRect {
        self.layout.cells_in(area.moved(-self.origin))
    }

    /// The bounding box of some cells, in the world.
    pub fn bounds_of(&self, cells: CellRect) -> Bounds {
        self.layout.bounds(cells).moved(self.origin)
    }

    /// The stamp of the whole committed state.
    #[inline]
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }
}

/// The hash covers the committed cells of every layer.
impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for layer in &self.layers {
            layer.tiles.hash(state);
            for numbers in [&layer.values, &layer.paint, &layer.tints] {
                if !numbers.is_empty() {
                    numbers.hash(state);
                }
            }
            layer.free.iter().for_each(|free| free.hash(state));
        }
    }
}

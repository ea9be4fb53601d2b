use crate::{ChangeSet, EditError, Extent, Layer, Map, MapInfo, Stamp, Tileset};
use tilewright_grid::{CellPos, CellRect, ChunkMap, ChunkPos, Layout, Mask, Tile, Vec2};

/// Why a map or an atlas could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The grid of an atlas is empty or too large.
    #[error(
        "found {columns}x{rows} tiles of {tile_size} pixels, but an atlas is 1 to {} pixels a side \
     and holds 1 to {} tiles",
        crate::Atlas::MAX_SIDE,
        Tile::MAX_ID
    )]
    #[non_exhaustive]
    AtlasSize {
        /// Its columns.
        columns: u32,
        /// Its rows.
        rows: u32,
        /// The size of a tile.
        tile_size: tilewright_grid::PixelSize,
    },
    /// The map reaches past [`CellRect::WORLD`], or in world units past the range of `f32`.
    #[error(
        "the map must stay within 2^30 cells of the origin, and its size in world units must fit a 32-bit float"
    )]
    TooLarge,
    /// A tileset's ids overlap those of the tileset before it, or are out of range. The string is
    /// the tileset's name, or else its image's path.
    #[error("the ids of tileset {0:?} must follow those of the tileset before it, within 1 to {max}", max = Tile::MAX_ID)]
    TilesetIds(String),
    /// A layer has contents in a cell that is outside the map or not loaded. A streamed map starts
    /// with no cell loaded.
    #[error("layer {layer:?} has a tile at {cell}, outside the map")]
    #[non_exhaustive]
    Outside {
        /// The layer's name.
        layer: String,
        /// The first such cell.
        cell: CellPos,
    },
    /// A layer has a tile that no tileset has.
    #[error("layer {layer:?}: {cause}")]
    #[non_exhaustive]
    Tile {
        /// The layer's name.
        layer: String,
        /// What is wrong with the tile.
        #[source]
        cause: EditError,
    },
}

/// Collects the parts of a [`Map`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MapBuilder {
    extent: Extent,
    layout: Layout,
    tilesets: Vec<Tileset>,
    layers: Vec<Layer>,
    info: MapInfo,
}

impl MapBuilder {
    pub(crate) fn new(extent: Extent) -> Self {
        let (layout, tilesets, layers, info) = Default::default();
        Self { extent, layout, tilesets, layers, info }
    }

    /// Sets how cells lie in the world. The default is squares of one unit.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Sets the map's properties and settings, and its layers without cells.
    pub fn info(self, info: MapInfo) -> Self {
        Self { info, ..self }
    }

    /// Adds a tileset whose ids follow those of the one before, or start at 1.
    pub fn tileset(self, tileset: impl Into<Tileset>) -> Self {
        let first_id = self.tilesets.last().map_or(1, |set| set.ids().end);
        self.tileset_at(first_id, tileset)
    }

    /// Adds a tileset whose ids start at `first_id`, which may leave a gap.
    pub fn tileset_at(mut self, first_id: u32, tileset: impl Into<Tileset>) -> Self {
        let mut tileset = tileset.into();
        tileset.first_id = first_id;
        self.tilesets.push(tileset);
        self
    }

    /// Adds a layer after the others.
    pub fn layer(mut self, mut layer: Layer) -> Self {
        layer.restamp_all();
        self.layers.push(layer);
        self
    }

    /// Checks the parts and makes the map: enabled, at origin (0, 0) and revision 0.
    pub fn build(self) -> Result<Map, BuildError> {
        let mut free_id = 1;
        for set in &self.tilesets {
            if set.first_id < free_id || set.ids().end - 1 > Tile::MAX_ID {
                return Err(BuildError::TilesetIds(set.label().to_owned()));
            }
            free_id = set.ids().end;
        }
        let stamp = Stamp::next();
        let mut map = Map {
            extent: self.extent,
            layout: self.layout,
            tilesets: self.tilesets.into(),
            info: self.info.into(),
            layers: self.layers,
            loaded: ChunkMap::new(),
            origin: Vec2::ZERO,
            last_move: None,
            enabled: true,
            revision: 0,
            stamp,
            definition_stamp: stamp,
            objects: Default::default(),
            object_cache: Default::default(),
            collision_cache: Default::default(),
            changes: ChangeSet::default(),
            queue: Default::default(),
            feed: Default::default(),
        };
        if !CellRect::WORLD.encloses(map.extent.rect()) || !map.fits_at(Vec2::ZERO) {
            return Err(BuildError::TooLarge);
        }
        map.layers.iter().try_for_each(|layer| check_cells(&map, layer))?;
        map.redefine();
        Ok(map)
    }
}

fn check_cells(map: &Map, layer: &Layer) -> Result<(), BuildError> {
    let name = || layer.name().to_owned();
    let check_inside = |chunk: ChunkPos, cells: &Mask| {
        let stray = (*cells & !map.known_cells(chunk)).cells().next();
        stray.map_or(Ok(()), |cell| {
            Err(BuildError::Outside { layer: name(), cell: chunk.cell(cell) })
        })
    };
    let unknown = |cause| BuildError::Tile { layer: name(), cause };
    for (chunk, plane) in layer.tiles.planes() {
        check_inside(chunk, plane.occupied())?;
        map.check_plane(plane).map_err(unknown)?;
    }
    for (chunk, plane) in
        layer.values.planes().chain(layer.paint.planes()).chain(layer.tints.planes())
    {
        check_inside(chunk, plane.occupied())?;
    }
    layer.free.iter().try_for_each(|free| map.check_tile(free.tile).map_err(unknown))
}

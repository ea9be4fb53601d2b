use crate::{Batch, Coverage, DrawList, GridAxis, TextureId, Textures, TileGrid, Version, View};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use tilewright_grid::{CHUNK_AREA, CellPos, CellRect, ChunkPos, Vec2};
use tilewright_store::{Layer, LayerId, Map, PixelSize, Stamp, Tileset};

/// Batches kept beyond twice the visible ones, so that scrolling back rebuilds nothing.
const SPARE_BATCHES: usize = 1024;
/// Past this many chunks in view, listing a layer's chunks is cheaper than asking for each.
const MANY_CHUNKS: u64 = 1 << 16;

/// A tileset whose image is missing from the textures, or has the wrong size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("atlas {image:?} must be a texture of {expected} pixels, found {}", found.map_or("none".into(), |size| size.to_string()))]
pub struct AtlasMismatch {
    image: String,
    expected: PixelSize,
    found: Option<PixelSize>,
}

#[derive(Clone, Debug)]
struct AtlasFacts {
    texture: TextureId,
    version: Version,
    tile_size: PixelSize,
    coverage: Vec<Coverage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct BatchKey {
    layer: LayerId,
    tileset: usize,
    chunk: ChunkPos,
}

#[derive(Clone, Debug)]
struct Cached {
    tiles: Stamp,
    atlas: Version,
    last_drawn: u64,
    batch: Arc<Batch>,
}

/// Draws one map, from a cache of batches. It builds a batch when its chunk comes into view or
/// has changed, so it needs no word of commits and may be given any clone or snapshot of the map.
#[derive(Clone, Debug, Default)]
pub struct MapDrawer {
    atlases: Vec<AtlasFacts>,
    cache: FxHashMap<BatchKey, Cached>,
    visible: Vec<ChunkPos>,
    draws: u64,
    built: u64,
}

impl MapDrawer {
    /// A drawer with an empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many batches it has built so far.
    pub fn batches_built(&self) -> u64 {
        self.built
    }

    /// Adds a draw for each layer and atlas in view, in the order of the layers. A map that is
    /// not enabled adds none.
    pub fn draw(
        &mut self,
        map: &Map,
        textures: &Textures,
        view: &View,
        list: &mut DrawList,
    ) -> Result<(), AtlasMismatch> {
        self.study_atlases(map.tilesets(), textures)?;
        let cells = visible_cells(map, view);
        if !map.is_enabled() || cells.is_empty() {
            return Ok(());
        }
        self.draws += 1;
        let anchor = cells.origin().chunk();
        let start = view.to_screen(map.origin() + map.layout().corner(anchor.origin()));
        let step = view.to_pixels(map.layout().corner(CellPos::new(1, 1)));
        let (x, y) =
            (GridAxis { start: start.x, step: step.x }, GridAxis { start: start.y, step: step.y });

        let mut in_view = 0;
        for (id, layer) in map.layers() {
            self.find_chunks(layer, cells);
            for (index, (tileset, atlas)) in map.tilesets().iter().zip(&self.atlases).enumerate() {
                let batches = self.visible.iter().filter_map(|&chunk| {
                    let (tiles, plane) = (layer.stamp(chunk)?, layer.tiles().plane(chunk)?);
                    let mut build = || {
                        self.built += 1;
                        let batch = Arc::new(Batch::build(chunk, plane, tileset, &atlas.coverage));
                        Cached { tiles, atlas: atlas.version, last_drawn: 0, batch }
                    };
                    let key = BatchKey { layer: id, tileset: index, chunk };
                    let cached = self.cache.entry(key).or_insert_with(&mut build);
                    if (cached.tiles, cached.atlas) != (tiles, atlas.version) {
                        *cached = build();
                    }
                    cached.last_drawn = self.draws;
                    in_view += 1;
                    (!cached.batch.quads().is_empty()).then(|| cached.batch.clone())
                });
                let grid = TileGrid { anchor, x, y, tile_size: atlas.tile_size };
                list.tiles(
                    layer.sorting_order().into(),
                    atlas.texture,
                    tileset.atlas().unwrap().image().size(),
                    grid,
                    batches,
                );
            }
        }
        if self.cache.len() > 2 * in_view + SPARE_BATCHES {
            self.cache.retain(|_, cached| cached.last_drawn == self.draws);
        }
        Ok(())
    }

    fn find_chunks(&mut self, layer: &Layer, cells: CellRect) {
        self.visible.clear();
        let is_sliver = u64::from(cells.width().max(cells.height())) > MANY_CHUNKS * 32;
        if cells.area() > MANY_CHUNKS * CHUNK_AREA as u64 || is_sliver {
            let chunks = layer.tiles().planes().map(|(chunk, _)| chunk);
            self.visible.extend(
                chunks.filter(|&chunk| !cells.intersection(CellRect::of_chunk(chunk)).is_empty()),
            );
        } else {
            self.visible.extend(cells.chunks());
        }
    }

    fn study_atlases(
        &mut self,
        tilesets: &[Tileset],
        textures: &Textures,
    ) -> Result<(), AtlasMismatch> {
        for (index, atlas) in tilesets.iter().filter_map(Tileset::atlas).enumerate() {
            let (id, expected) = (textures.id(atlas.image().name()), atlas.image().size());
            let found = id.map(|id| textures[id].picture().size());
            let Some(texture) = id.filter(|_| found == Some(expected)) else {
                return Err(AtlasMismatch {
                    image: atlas.image().name().to_owned(),
                    expected,
                    found,
                });
            };
            let (version, tile_size) = (textures[texture].version(), atlas.tile_size());
            if self
                .atlases
                .get(index)
                .is_none_or(|known| (known.version, known.tile_size) != (version, tile_size))
            {
                let coverage = Coverage::of_tiles(atlas, textures[texture].picture());
                self.atlases.truncate(index);
                self.atlases.push(AtlasFacts { texture, version, tile_size, coverage });
            }
        }
        Ok(())
    }
}

fn visible_cells(map: &Map, view: &View) -> CellRect {
    let size = view.size();
    let in_cells = |screen| (view.to_world(screen) - map.origin()) / map.layout().cell_size();
    let (near, far) =
        (in_cells(Vec2::ZERO), in_cells(Vec2::new(size.width.into(), size.height.into())));
    // The casts saturate, far outside any map. The margin covers the bias that decides ties.
    let first = CellPos::new(near.x.floor() as i32, near.y.floor() as i32);
    let end = CellPos::new((far.x + 0.001).ceil() as i32, (far.y + 0.001).ceil() as i32);
    CellRect::between(first, end).intersection(map.extent().rect())
}

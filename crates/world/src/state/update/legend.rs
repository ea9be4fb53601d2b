//! What the numbers in a save stand for.

use crate::LiveMap;
use tilewright_grid::CellRect;
use tilewright_store::{Extent, IdSource, Level, Tileset};

/// Describes one version of a map, in enough detail to find its layers, tiles and cells in another
/// version.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::state) struct Legend {
    pub(in crate::state) cells: CellRect,
    pub(in crate::state) layers: Vec<LayerKey>,
    pub(in crate::state) tilesets: Vec<TilesetKey>,
    pub(in crate::state) wang_sets: Vec<WangKey>,
    pub(in crate::state) levels: Vec<Level>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::state) struct LayerKey {
    pub(in crate::state) name: String,
    pub(in crate::state) group: String,
    /// Which program gave out `id`. If this is `None`, the id means nothing.
    pub(in crate::state) id_source: Option<IdSource>,
    pub(in crate::state) id: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::state) struct TilesetKey {
    pub(in crate::state) name: String,
    /// The image's folder and file, as in `images/tiles.png`. Empty unless all tiles share an image.
    pub(in crate::state) image: String,
    pub(in crate::state) first_id: u32,
    pub(in crate::state) count: u32,
    /// The number of columns in the image. It is 0 if the tiles do not lie in a grid, and then they
    /// are matched by index.
    pub(in crate::state) columns: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::state) struct WangKey {
    pub(in crate::state) name: String,
    /// The id of one of the set's tiles, which shows the tileset that the set belongs to.
    pub(in crate::state) tile_id: u32,
    pub(in crate::state) colors: Vec<String>,
}

impl Legend {
    pub(in crate::state) fn of(map: &LiveMap) -> Legend {
        let id_source = map.info().layer_ids;
        let layers = map.layers().map(|(_, layer)| LayerKey {
            name: layer.name().to_owned(),
            group: layer.info().group.clone(),
            id_source,
            id: id_source.map_or(0, |_| layer.info().source_id),
        });
        let wang_sets = map.terrains().wang_sets().map(|(name, tile, colors)| WangKey {
            name: name.to_owned(),
            tile_id: tile.id(),
            colors: colors.to_vec(),
        });
        Legend {
            cells: map.extent().rect(),
            layers: layers.collect(),
            tilesets: map.tilesets().iter().map(TilesetKey::of).collect(),
            wang_sets: wang_sets.collect(),
            // An endless world has lost the cells of its levels.
            levels: map.levels().filter(|_| map.extent() != Extent::Streamed).collect(),
        }
    }

    /// The index of the tileset that has the tile with this id.
    pub(super) fn tileset_of(&self, id: u32) -> Option<usize> {
        let index = self.tilesets.partition_point(|set| set.first_id <= id).checked_sub(1)?;
        let set = &self.tilesets[index];
        (id.checked_sub(set.first_id)? < set.count).then_some(index)
    }
}

impl TilesetKey {
    fn of(tileset: &Tileset) -> TilesetKey {
        let mut paths = tileset.images().map(|image| image.path());
        let path =
            paths.next().filter(|&first| paths.all(|path| path == first)).unwrap_or_default();
        // The rest of the path changes when the project is moved.
        let start = path.rmatch_indices('/').nth(1).map_or(0, |(slash, _)| slash + 1);
        TilesetKey {
            name: tileset.info().name.clone(),
            image: path[start..].to_owned(),
            first_id: tileset.ids().start,
            count: tileset.ids().len() as u32,
            columns: if path.is_empty() { 0 } else { columns_of(tileset).unwrap_or(0) },
        }
    }

    /// The file name of the tileset's image.
    pub(super) fn file(&self) -> &str {
        self.image.rsplit('/').next().unwrap_or_default()
    }
}

/// Returns the number of columns, if a tileset's tiles lie in a grid. An LDtk image that ends in
/// part of a tile is loaded as a collection, but is a grid all the same.
fn columns_of(tileset: &Tileset) -> Option<u32> {
    if let Some(atlas) = tileset.atlas() {
        return Some(atlas.columns());
    }
    let (count, rect) = (tileset.ids().len() as u32, |index| Some(tileset.picture(index)?.1));
    let top = rect(0)?.y;
    let columns = (0..count)
        .take_while(|&index| rect(index).is_some_and(|rect| rect.y == top))
        .count() as u32;
    let is_in_line = |index: u32| {
        Some(
            rect(index)?.x == rect(index % columns)?.x
                && rect(index)?.y == rect(index - index % columns)?.y,
        )
    };
    (0..count).all(|index| is_in_line(index) == Some(true)).then_some(columns)
}

//! Adapts a native map to an atlas that has gained or lost columns or rows.

use crate::LoadErrorKind::{FileName, Image};
use crate::{Document, Format, ImageSource, LoadError, LoadOptions, files, native};
use std::path::Path;
use tilewright_autotile::{Terrain, Terrains};
use tilewright_grid::{CellRect, Field, GridView, PixelSize, Tile};
use tilewright_store::{Atlas, Layer, Map};

/// A native map with new tile ids, for an atlas whose image is no longer the grid that the map's
/// file names. Ids count along the atlas's rows, so a new column changes nearly all of them.
///
/// Each tile keeps its column and its row, which is right if the image has changed at its right and
/// bottom edges.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Renumbering {
    /// The atlas that the map's file names.
    pub old: Atlas,
    /// The atlas that its image is now.
    pub new: Atlas,
    /// The map and its terrains with the new ids. Write it with [`save`](crate::save()).
    pub document: Document,
}

impl Renumbering {
    /// Reads a native map from the disk and renumbers it, without writing anything. Returns `None`
    /// if the map fits its atlas already.
    ///
    /// It fails if the image is not a whole number of tiles, or has lost a tile that the map or one
    /// of its terrains uses.
    pub fn of(
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Option<Renumbering>, LoadError> {
        let path = path.as_ref();
        if Format::of(path)? != Format::Native {
            let cause = "only a native map is renumbered; Tiled and LDtk adapt their own maps when they open them";
            return Err(LoadError::whole_file(path, FileName, cause));
        }
        let text = files::read_text(path).map_err(|error| LoadError::unreadable(path, error))?;
        let locate = |error: crate::json::ParseError| error.locate(path, text.as_bytes());
        let refuse = |cause: String| LoadError::whole_file(path, Image, cause);

        let (old, images) =
            (native::declared_atlas(text.as_bytes()).map_err(locate)?, options.images_for(path));
        let mut document =
            native::read(text.as_bytes(), &|_: &str| Ok(old.image().size())).map_err(locate)?;
        let size = images.size(old.image().path()).map_err(|error| refuse(error.to_string()))?;
        if size == old.image().size() {
            return Ok(None);
        }
        let new = regridded(&old, size).map_err(refuse)?;
        let change = AtlasChange { old: &old, new: &new };
        document.terrains = change.terrains(&document.terrains).map_err(refuse)?;
        document.map = change.map(&document.map).map_err(refuse)?;
        document.images = Some(images);
        Ok(Some(Renumbering { old, new, document }))
    }
}

/// Describes the change, as in `"tiles.png" has 9x4 tiles, and the map was made for 8x4`.
impl std::fmt::Display for Renumbering {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [old, new] = [&self.old, &self.new].map(|it| format!("{}x{}", it.columns(), it.rows()));
        write!(f, "{:?} has {new} tiles, and the map was made for {old}", self.new.image().path())
    }
}

/// Returns the atlas with the same tile size, for an image of another size.
fn regridded(old: &Atlas, size: PixelSize) -> Result<Atlas, String> {
    let (name, tile) = (old.image().path(), old.tile_size());
    if !size.width.is_multiple_of(tile.width) || !size.height.is_multiple_of(tile.height) {
        return Err(format!(
            "found {name:?} to be {size} pixels, which tiles of {tile} do not exactly fill"
        ));
    }
    Atlas::new(name, size.width / tile.width, size.height / tile.height, tile)
        .map_err(|error| error.to_string())
}

struct AtlasChange<'a> {
    old: &'a Atlas,
    new: &'a Atlas,
}

impl AtlasChange<'_> {
    /// Returns `None` if the new atlas has no tile at the old tile's place.
    fn tile(&self, tile: Tile) -> Option<Tile> {
        let Some(index) = tile.id().checked_sub(1) else { return Some(Tile::EMPTY) };
        let (column, row) = (index % self.old.columns(), index / self.old.columns());
        let is_there = column < self.new.columns() && row < self.new.rows();
        Tile::new(row * self.new.columns() + column + 1).filter(|_| is_there)
    }

    fn lost(&self, tile: Tile, user: String) -> String {
        let (name, columns, rows) = (self.new.image().path(), self.new.columns(), self.new.rows());
        format!(
            "{user} has tile {}, which is gone now that {name:?} has {columns}x{rows} tiles",
            tile.id()
        )
    }

    fn terrains(&self, terrains: &Terrains) -> Result<Terrains, String> {
        let mut renumbered = Terrains::default();
        for (_, terrain) in terrains.iter() {
            let lost = |tile| self.lost(tile, format!("terrain {:?}", terrain.name()));
            let mut frames: [Vec<Tile>; 16] = Default::default();
            for (new, old) in frames.iter_mut().zip(terrain.frames()) {
                *new = old
                    .iter()
                    .map(|&tile| self.tile(tile).ok_or_else(|| lost(tile)))
                    .collect::<Result<_, _>>()?;
            }
            let terrain = Terrain::new(terrain.name(), frames).with_connect(terrain.connect());
            renumbered.add(terrain).map_err(|error| error.to_string())?;
        }
        Ok(renumbered)
    }

    fn map(&self, map: &Map) -> Result<Map, String> {
        let mut builder = Map::builder(map.extent()).layout(map.layout()).tileset(self.new.clone());
        for (_, layer) in map.layers() {
            builder =
                builder.layer(layer.clone().with_tiles(self.cells(layer, map.extent().rect())?));
        }
        builder.build().map_err(|error| error.to_string())
    }

    fn cells(&self, layer: &Layer, rect: CellRect) -> Result<Field<Tile>, String> {
        let (mut renumbered, mut tiles) = (Field::new(), Vec::new());
        for band in rect.bands() {
            layer.tiles().read(band, &mut tiles);
            for (tile, cell) in tiles.iter_mut().zip(band.cells()) {
                let lost = || self.lost(*tile, format!("cell {cell} of layer {:?}", layer.name()));
                *tile = self.tile(*tile).ok_or_else(lost)?;
            }
            renumbered.write(
                GridView::new(band, &tiles).expect("the band has the area of its rectangle"),
            );
        }
        Ok(renumbered)
    }
}

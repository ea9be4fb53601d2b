//! Converts LDtk's tilesets, and translates their tile ids to the map's.

use super::aseprite;
use super::level_layer::LevelLayer;
use super::schema::TilesetDefinition;
use crate::LoadErrorKind::{self, OutOfRange};
use crate::import::{ImportError, Importer};
use crate::{LoadError, paths};
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellRect, PixelRect, PixelSize, Tile};
use tilewright_store::{
    Atlas, Extent, Gutters, Image, Map, MapBuilder, Property, TileInfo, Tileset, TilesetInfo,
};

/// How one of LDtk's tilesets is cut into tiles, and which ids those have in the map.
pub(super) struct TilesetGrid {
    /// The image. LDtk's built-in icon tileset has none.
    pub(super) image: Option<Image>,
    pub(super) tile_side: u32,
    size: PixelSize,
    gutters: Gutters,
    first_id: u32,
    /// The number of columns that LDtk's own ids assume. The image may have grown since the project
    /// was saved.
    saved_columns: u32,
    /// LDtk's ids of the opaque tiles.
    opaque: BTreeSet<u32>,
}

/// A project's tilesets, by uid.
pub(super) struct TilesetGrids(pub(super) BTreeMap<u32, TilesetGrid>);

impl TilesetGrids {
    /// Reads the tilesets, and returns them with a map builder that has them. A tileset without an
    /// image file is left out, unless a layer uses it.
    pub(super) fn read(
        path: &str,
        definitions: &[TilesetDefinition],
        level_layers: &[Vec<LevelLayer<'_>>],
        importer: &mut Importer<'_>,
        bounds: CellRect,
        left_out: &mut Vec<String>,
    ) -> Result<(TilesetGrids, MapBuilder), LoadError> {
        let with_tiles = level_layers
            .iter()
            .flatten()
            .filter(|level_layer| level_layer.instance.tiles().next().is_some());
        let used: BTreeSet<_> =
            with_tiles.filter_map(|level_layer| level_layer.tileset_uid()).collect();
        let (mut tilesets, mut builder, mut first_id) =
            (BTreeMap::new(), Map::builder(Extent::Bounded(bounds)), 1);
        for definition in
            definitions.iter().filter(|set| set.rel_path.is_some() || used.contains(&set.uid))
        {
            let locate =
                |error: ImportError| error.at(path, format!("tileset {:?}", definition.identifier));
            let image = match definition
                .rel_path
                .as_ref()
                .map(|file| aseprite::image(importer, &paths::resolve(path, file)))
                .transpose()
            {
                // As in LDtk, an unreadable image is an error only if a layer uses its tiles.
                Err(ImportError { cause, .. }) if !used.contains(&definition.uid) => {
                    left_out
                        .push(format!("tileset {:?} has no image: {cause}", definition.identifier));
                    Ok(None)
                }
                image => image,
            };
            let tileset = image
                .and_then(|image| TilesetGrid::new(image, definition, first_id, importer))
                .map_err(locate)?;
            let set = tileset.to_tileset(definition, importer).map_err(locate)?;
            builder = builder.tileset_at(first_id, set);
            first_id += tileset.count();
            tilesets.insert(definition.uid, tileset);
        }
        Ok((TilesetGrids(tilesets), builder))
    }
}

impl TilesetGrid {
    fn new(
        image: Option<Image>,
        definition: &TilesetDefinition,
        first_id: u32,
        importer: &mut Importer<'_>,
    ) -> Result<TilesetGrid, ImportError> {
        image.iter().try_for_each(|image| importer.spend_texture(image))?;
        let size = image
            .as_ref()
            .map_or(PixelSize::new(definition.px_wid, definition.px_hei), Image::size);
        let tile_side = definition.tile_grid_size;
        if tile_side == 0 || tile_side.max(size.width).max(size.height) > Atlas::MAX_SIDE {
            let cause = format!(
                "found tiles of {tile_side} pixels in an image of {size}, expected 1 to {} a side",
                Atlas::MAX_SIDE
            );
            return Err(ImportError::new(LoadErrorKind::Image, cause));
        }
        let gutters =
            Gutters { margin: definition.padding.into(), spacing: definition.spacing.into() };
        let flags = definition.cached_pixel_data.iter().flat_map(|data| &data.opaque_tiles);
        let opaque =
            flags.flat_map(|flags| flags.bytes().zip(0..)).filter(|&(flag, _)| flag == b'1');
        let opaque = opaque
            .map(|(_, id)| id)
            .chain(definition.opaque_tiles.iter().flatten().copied())
            .collect();
        let mut tileset =
            TilesetGrid { image, tile_side, size, gutters, first_id, saved_columns: 1, opaque };
        tileset.saved_columns = tileset.tiles_along(definition.px_wid).max(1);
        if first_id + tileset.count() > Tile::MAX_ID {
            return Err(ImportError::new(
                LoadErrorKind::Limit,
                format!("the tilesets have more than {} tiles", Tile::MAX_ID),
            ));
        }
        Ok(tileset)
    }

    fn pitch(&self) -> u32 {
        self.tile_side + self.gutters.spacing
    }

    /// Counts the tiles along one side of the image. Unlike Tiled, LDtk includes a tile that the
    /// image's edge cuts.
    fn tiles_along(&self, pixels: u32) -> u32 {
        pixels.saturating_sub(2 * self.gutters.margin).div_ceil(self.pitch())
    }

    fn columns(&self) -> u32 {
        self.tiles_along(self.size.width)
    }

    fn count(&self) -> u32 {
        self.columns() * self.tiles_along(self.size.height)
    }

    /// The column and the row of the tile that LDtk knows by this id.
    pub(super) fn column_and_row(&self, id: u32) -> [u32; 2] {
        [id % self.saved_columns, id / self.saved_columns]
    }

    fn index_of(&self, id: u32) -> Option<u32> {
        let [column, row] = self.column_and_row(id);
        let is_there = column < self.columns() && row < self.tiles_along(self.size.height);
        is_there.then(|| row * self.columns() + column)
    }

    /// The tile that LDtk knows by this id.
    pub(super) fn tile_of(&self, id: u32) -> Option<Tile> {
        self.index_of(id).map(|index| Tile::from_bits(self.first_id + index))
    }

    pub(super) fn is_opaque(&self, id: u32) -> bool {
        self.opaque.contains(&id)
    }

    fn rect(&self, index: u32) -> PixelRect {
        let start = |before| self.gutters.margin + before * self.pitch();
        let (x, y) = (start(index % self.columns()), start(index / self.columns()));
        PixelRect::new(
            x,
            y,
            PixelSize::new(
                self.tile_side.min(self.size.width - x),
                self.tile_side.min(self.size.height - y),
            ),
        )
    }

    /// The tile whose picture starts at a pixel, and the size of that picture.
    pub(super) fn tile_at(&self, [x, y]: [i32; 2]) -> Result<(Tile, PixelSize), ImportError> {
        let place = |pixel: i32, pixels| {
            Some(u32::try_from(pixel).ok()?.checked_sub(self.gutters.margin)? / self.pitch())
                .filter(|&place| place < self.tiles_along(pixels))
        };
        let (Some(column), Some(row)) = (place(x, self.size.width), place(y, self.size.height))
        else {
            let cause = format!(
                "found a tile from pixel ({x}, {y}), but its tileset is {} pixels",
                self.size
            );
            return Err(ImportError::new(OutOfRange, cause));
        };
        let index = row * self.columns() + column;
        Ok((Tile::from_bits(self.first_id + index), self.rect(index).size()))
    }

    fn to_tileset(
        &self,
        definition: &TilesetDefinition,
        importer: &mut Importer<'_>,
    ) -> Result<Tileset, ImportError> {
        let mut tiles = BTreeMap::<u32, TileInfo>::new();
        let data = definition
            .custom_data
            .iter()
            .map(|data| (data.tile_id, "data", Property::Text(data.data.clone())));
        let tags = definition.enum_tags.iter().flat_map(|tag| {
            tag.tile_ids.iter().map(|&index| (index, &*tag.enum_value_id, Property::Bool(true)))
        });
        for (id, name, value) in data.chain(tags) {
            let Some(index) = self.index_of(id) else { continue };
            importer.spend_bytes(4 * size_of::<TileInfo>() + name.len())?;
            tiles.entry(index).or_default().properties.set(name, value);
        }
        let atlas = self.image.clone().and_then(|image| {
            Atlas::cut(image, PixelSize::new(self.tile_side, self.tile_side), self.gutters).ok()
        });
        let set = match atlas
            .filter(|atlas| (atlas.columns(), atlas.tile_count()) == (self.columns(), self.count()))
        {
            Some(atlas) => Tileset::from(atlas).with_tiles(tiles),
            None => {
                importer.spend_bytes(
                    (self.count() as usize).saturating_mul(2 * size_of::<TileInfo>()),
                )?;
                for index in 0..self.count() {
                    tiles.entry(index).or_default().picture =
                        self.image.as_ref().and_then(|image| image.part(self.rect(index)));
                }
                Tileset::collection(tiles)
            }
        };
        let mut info = TilesetInfo::default();
        info.name.clone_from(&definition.identifier);
        Ok(set.with_info(info))
    }
}

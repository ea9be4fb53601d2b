use super::schema::TilesetDefinition;
use super::{Piece, aseprite, blame};
use crate::LoadErrorKind::{self, OutOfRange};
use crate::import::{Importer, Refusal};
use crate::{LoadError, paths};
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellRect, PixelRect, PixelSize, Tile};
use tilewright_store::{
    Atlas, Extent, Gutters, Image, Map, MapBuilder, Property, TileInfo, Tileset, TilesetInfo,
};

/// How one of LDtk's tilesets is cut, and which ids it has in the map.
pub(super) struct TilesetGrid {
    /// The built-in icons have none.
    pub(super) image: Option<Image>,
    pub(super) tile: u32,
    size: PixelSize,
    gutters: Gutters,
    first_id: u32,
    /// The columns that LDtk's own ids count with. The image may have grown since it was saved.
    stated_columns: u32,
    /// By LDtk's id.
    opaque: BTreeSet<u32>,
}

/// By uid.
pub(super) struct TilesetGrids(pub(super) BTreeMap<u32, TilesetGrid>);

impl Piece<'_> {
    pub(super) fn tileset_uid(self) -> Option<u32> {
        let definition = self.definition;
        self.instance
            .tileset_def_uid
            .or(definition.tileset_def_uid)
            .or(definition.auto_tileset_def_uid)
    }
}

impl TilesetGrids {
    /// Also starts a map with the tilesets. One without a file is left out unless a layer uses it.
    pub(super) fn read(
        path: &str,
        definitions: &[TilesetDefinition],
        pieces: &[Vec<Piece<'_>>],
        importer: &mut Importer<'_>,
        bounds: CellRect,
        left_out: &mut Vec<String>,
    ) -> Result<(TilesetGrids, MapBuilder), LoadError> {
        let with_tiles =
            pieces.iter().flatten().filter(|piece| piece.instance.tiles().next().is_some());
        let used: BTreeSet<_> = with_tiles.filter_map(|piece| piece.tileset_uid()).collect();
        let (mut sheets, mut builder, mut first_id) =
            (BTreeMap::new(), Map::builder(Extent::Bounded(bounds)), 1);
        for definition in
            definitions.iter().filter(|set| set.rel_path.is_some() || used.contains(&set.uid))
        {
            let blame =
                |refusal| blame(path, format!("tileset {:?}", definition.identifier), refusal);
            let image = match definition
                .rel_path
                .as_ref()
                .map(|file| aseprite::image(importer, &paths::resolve(path, file)))
                .transpose()
            {
                // As in LDtk, an image that cannot be read harms only what shows it.
                Err(Refusal { cause, .. }) if !used.contains(&definition.uid) => {
                    left_out
                        .push(format!("tileset {:?} has no image: {cause}", definition.identifier));
                    Ok(None)
                }
                image => image,
            };
            let sheet = image
                .and_then(|image| TilesetGrid::new(image, definition, first_id, importer))
                .map_err(blame)?;
            let set = sheet.tileset(definition, importer).map_err(blame)?;
            builder = builder.tileset_at(first_id, set);
            first_id += sheet.count();
            sheets.insert(definition.uid, sheet);
        }
        Ok((TilesetGrids(sheets), builder))
    }
}

impl TilesetGrid {
    fn new(
        image: Option<Image>,
        definition: &TilesetDefinition,
        first_id: u32,
        importer: &mut Importer<'_>,
    ) -> Result<TilesetGrid, Refusal> {
        image.iter().try_for_each(|image| importer.spend_texture(image))?;
        let size = image
            .as_ref()
            .map_or(PixelSize::new(definition.px_wid, definition.px_hei), Image::size);
        let tile = definition.tile_grid_size;
        if tile == 0 || tile.max(size.width).max(size.height) > Atlas::MAX_SIDE {
            let cause = format!(
                "found tiles of {tile} pixels in an image of {size}, expected 1 to {} a side",
                Atlas::MAX_SIDE
            );
            return Err(Refusal::new(LoadErrorKind::Image, cause));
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
        let mut sheet =
            TilesetGrid { image, tile, size, gutters, first_id, stated_columns: 1, opaque };
        sheet.stated_columns = sheet.tiles_along(definition.px_wid).max(1);
        if first_id + sheet.count() > Tile::MAX_ID {
            return Err(Refusal::new(
                LoadErrorKind::Limit,
                format!("the tilesets have more than {} tiles", Tile::MAX_ID),
            ));
        }
        Ok(sheet)
    }

    fn pitch(&self) -> u32 {
        self.tile + self.gutters.spacing
    }

    /// Unlike Tiled, LDtk counts the tiles that the image's edge cuts.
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
    pub(super) fn place_of(&self, id: u32) -> [u32; 2] {
        [id % self.stated_columns, id / self.stated_columns]
    }

    fn index_of(&self, id: u32) -> Option<u32> {
        let [column, row] = self.place_of(id);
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
            PixelSize::new(self.tile.min(self.size.width - x), self.tile.min(self.size.height - y)),
        )
    }

    /// The tile whose picture starts at a pixel, and the size of that picture.
    pub(super) fn tile_at(&self, [x, y]: [i32; 2]) -> Result<(Tile, PixelSize), Refusal> {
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
            return Err(Refusal::new(OutOfRange, cause));
        };
        let index = row * self.columns() + column;
        Ok((Tile::from_bits(self.first_id + index), self.rect(index).size()))
    }

    fn tileset(
        &self,
        definition: &TilesetDefinition,
        importer: &mut Importer<'_>,
    ) -> Result<Tileset, Refusal> {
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
            Atlas::cut(image, PixelSize::new(self.tile, self.tile), self.gutters).ok()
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

use crate::{Atlas, Image, ImagePart, Object, Properties, Transformations, WangSet};
use std::{collections::BTreeMap, ops::Range};
use tilewright_grid::{PixelRect, Vec2};

/// One picture of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    /// The index of the tile to show, in the same tileset.
    pub index: u32,
    /// How long it shows, in milliseconds.
    pub millis: u32,
}

/// What a tileset says about one of its tiles. Start from the default and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// The class and the properties.
    pub properties: Properties,
    /// Its own picture, in a tileset without an atlas.
    pub picture: Option<ImagePart>,
    /// The frames that are shown in a loop in place of the tile. Frames without a picture are
    /// skipped.
    pub animation: Vec<AnimationFrame>,
    /// Its collision shapes, in pixels from the top left of its picture.
    pub shapes: Vec<Object>,
    /// Its weight where a terrain has several tiles to choose from. The default is 1.
    pub probability: f64,
}

impl Default for TileInfo {
    fn default() -> TileInfo {
        TileInfo {
            properties: Properties::default(),
            picture: None,
            animation: Vec::new(),
            shapes: Vec::new(),
            probability: 1.0,
        }
    }
}

/// How large a tile is drawn, on a layout whose cells have a size in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileFit {
    /// At the size of its picture.
    #[default]
    Own,
    /// At the size of a cell.
    Stretch,
    /// As large as fits in a cell with its proportions kept, in the middle.
    Contain,
}

/// What a tileset says about all of its tiles. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TilesetInfo {
    /// The name.
    pub name: String,
    /// The class and the properties.
    pub properties: Properties,
    /// How far its tiles are drawn from their place, in pixels.
    pub offset: Vec2,
    /// How large its tiles are drawn.
    pub fit: TileFit,
    /// The point of a tile object that lies at the object's position, from (0, 0) at the top left
    /// to (1, 1). The default is the bottom left, or on an isometric map the middle of the bottom.
    pub object_pivot: Option<Vec2>,
    /// Whether a tile object shows its picture in the picture's own proportions, and not stretched
    /// to the object's.
    pub keeps_proportions: bool,
    /// Its Wang sets.
    pub wang_sets: Vec<WangSet>,
    /// How the Wang sets may flip and rotate the tiles.
    pub transformations: Transformations,
    /// Whether the tileset is only a placeholder, for ids that the map's file uses but that none of
    /// the file's tilesets has.
    pub is_stand_in: bool,
}

/// Tiles with the ids that they have in one map: the cells of an atlas, or a collection of tiles
/// with a picture each. A tile's *index* is its id less the tileset's first.
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub(crate) first_id: u32,
    /// The number of ids that the tileset takes up. A tile at this index or above has no id.
    count: u32,
    atlas: Option<Atlas>,
    info: TilesetInfo,
    pub(crate) tiles: BTreeMap<u32, TileInfo>,
}

impl Tileset {
    /// A collection of tiles by index, which may leave gaps. One without a picture draws nothing.
    pub fn collection(tiles: impl IntoIterator<Item = (u32, TileInfo)>) -> Tileset {
        let tiles: BTreeMap<_, _> = tiles.into_iter().collect();
        let count = tiles.last_key_value().map_or(0, |(last, _)| last.saturating_add(1));
        Tileset { first_id: 1, count, atlas: None, info: TilesetInfo::default(), tiles }
    }

    /// This tileset with another description.
    pub fn with_info(self, info: TilesetInfo) -> Tileset {
        Tileset { info, ..self }
    }

    /// This tileset with descriptions of some tiles, by index. They do not extend its range of ids.
    pub fn with_tiles(mut self, tiles: impl IntoIterator<Item = (u32, TileInfo)>) -> Tileset {
        self.tiles.extend(tiles);
        self
    }

    /// This tileset with at most `count` ids, for a map in which the next tileset's ids start too
    /// early.
    pub fn truncated(self, count: u32) -> Tileset {
        Tileset { count: self.count.min(count), ..self }
    }

    /// The ids from its first tile to its last.
    #[inline]
    pub fn ids(&self) -> Range<u32> {
        self.first_id..self.first_id.saturating_add(self.count)
    }

    /// The indices of its tiles, rising.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        let (cut, collected) = if self.atlas.is_some() { (self.count, 0) } else { (0, self.count) };
        (0..cut).chain(self.tiles.range(..collected).map(|(&index, _)| index))
    }

    /// Whether a tile has this index.
    #[inline]
    pub fn has(&self, index: u32) -> bool {
        index < self.count && (self.atlas.is_some() || self.tiles.contains_key(&index))
    }

    /// The atlas, unless it is a collection.
    #[inline]
    pub fn atlas(&self) -> Option<&Atlas> {
        self.atlas.as_ref()
    }

    /// The description of the tileset as a whole.
    #[inline]
    pub fn info(&self) -> &TilesetInfo {
        &self.info
    }

    /// The description of one tile, if it has any.
    #[inline]
    pub fn tile(&self, index: u32) -> Option<&TileInfo> {
        self.tiles.get(&index)
    }

    /// The tiles that have a description, by index.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (u32, &TileInfo)> {
        self.tiles.iter().map(|(&index, tile)| (index, tile))
    }

    /// Where a tile's picture is.
    #[inline]
    pub fn picture(&self, index: u32) -> Option<(&Image, PixelRect)> {
        match &self.atlas {
            Some(atlas) => Some((atlas.image(), atlas.rect(index)?)),
            None => self.tile(index)?.picture.as_ref().map(|part| (&part.image, part.rect)),
        }
    }

    /// The images of its tiles. One may come more than once.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        let own = self.tiles.values().filter(|_| self.atlas.is_none());
        let own = own.filter_map(|tile| tile.picture.as_ref().map(ImagePart::image));
        self.atlas.iter().map(Atlas::image).chain(own)
    }

    /// The tileset's name for messages: its own, or else the path of its atlas.
    pub(crate) fn label(&self) -> &str {
        let image = self.atlas.as_ref().filter(|_| self.info.name.is_empty()).map(Atlas::image);
        image.map_or(&self.info.name, Image::path)
    }
}

impl Tileset {
    /// Whether two tilesets are the same but for the ids that their maps give them.
    pub fn is_like(&self, other: &Tileset) -> bool {
        (self.count, &self.atlas, &self.info, &self.tiles)
            == (other.count, &other.atlas, &other.info, &other.tiles)
    }
}

impl From<Atlas> for Tileset {
    fn from(atlas: Atlas) -> Tileset {
        Tileset { count: atlas.tile_count(), atlas: Some(atlas), ..Tileset::collection([]) }
    }
}

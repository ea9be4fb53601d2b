//! What drawing needs to know about a map's tilesets and their textures, worked out once.

use crate::{Coverage, RenderError, TextureId, Textures, Version};
use rustc_hash::FxHashMap;
use std::time::Duration;
use tilewright_grid::{Flips, Orientation, PixelRect, PixelSize, Tile, Vec2};
use tilewright_store::{Image, Map, Stamp, TileFit, Tileset};

/// Where a tile's picture is in the textures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub(super) texture: TextureId,
    pub(super) rect: PixelRect,
    pub(super) coverage: Coverage,
}

/// The frames of an animation that have a picture. There is at least one.
#[derive(Clone, Debug)]
pub(super) struct Animation {
    pub(super) frames: Vec<Source>,
    /// When each frame ends, in milliseconds.
    ends: Vec<u64>,
}

impl Animation {
    /// Returns `None` if there are no frames. As in Tiled, a frame with a duration of 0 stays for
    /// ever.
    fn new(frames: impl Iterator<Item = (Source, u32)>) -> Option<Animation> {
        let (mut animation, mut end) = (Animation { frames: Vec::new(), ends: Vec::new() }, 0u64);
        for (source, millis) in frames {
            end = if millis == 0 { u64::MAX } else { end.saturating_add(millis.into()) };
            animation.frames.push(source);
            animation.ends.push(end);
        }
        (end > 0).then_some(animation)
    }

    pub(super) fn frame_at(&self, time: Duration) -> usize {
        let now = time.as_millis() % u128::from(self.ends[self.ends.len() - 1]);
        self.ends.partition_point(|&end| u128::from(end) <= now)
    }
}

/// The pictures of one tileset.
#[derive(Clone, Debug)]
pub(super) enum Pictures {
    Atlas { texture: TextureId, coverage: Vec<Coverage> },
    Collection(FxHashMap<u32, Source>),
}

impl Pictures {
    fn get(&self, set: &Tileset, index: u32) -> Option<Source> {
        match self {
            Pictures::Atlas { texture, coverage } => {
                let rect = set.atlas()?.rect(index)?;
                Some(Source { texture: *texture, rect, coverage: coverage[index as usize] })
            }
            Pictures::Collection(sources) => sources.get(&index).copied(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Catalog {
    definition: Option<Stamp>,
    versions: Vec<(TextureId, Version)>,
    /// The pictures of each tileset, in the map's order.
    pub(super) pictures: Vec<Pictures>,
    /// The animations, by tile id.
    pub(super) animations: FxHashMap<u32, Animation>,
    /// No tile reaches further than this from its cell, in map pixels.
    pub(super) reach: f64,
    /// Whether every tile, however it is flipped, exactly fills a rectangular cell.
    pub(super) all_fill: bool,
}

impl Catalog {
    pub(super) fn is_current(&self, map: &Map, textures: &Textures) -> bool {
        let is_same = |&(id, version)| textures.get(id).is_some_and(|now| now.version() == version);
        self.definition == Some(map.definition_stamp()) && self.versions.iter().all(is_same)
    }

    pub(super) fn new(map: &Map, textures: &Textures) -> Result<Catalog, RenderError> {
        let mut catalog =
            Catalog { definition: Some(map.definition_stamp()), ..Catalog::default() };
        for image in map.images() {
            let id = texture_of(image, textures)?;
            catalog.versions.push((id, textures[id].version()));
        }
        catalog.versions.sort_unstable_by_key(|&(id, _)| id);
        catalog.versions.dedup();
        for set in map.tilesets() {
            let pictures = pictures_of(set, textures)?;
            for (index, tile) in set.tiles().filter(|&(index, _)| set.has(index)) {
                let frames = tile.animation.iter();
                let frames = frames
                    .filter_map(|frame| Some((pictures.get(set, frame.index)?, frame.millis)));
                catalog
                    .animations
                    .extend(Animation::new(frames).map(|all| (set.ids().start + index, all)));
            }
            catalog.pictures.push(pictures);
        }
        catalog.reach = map.tilesets().iter().map(|set| reach(map, set)).fold(0.0, f64::max);
        catalog.all_fill = map.tilesets().iter().all(|set| fills_cell(map, set, Flips::DIAGONAL));
        Ok(catalog)
    }

    /// Returns a tile's tileset and its picture without animation, or `None` if it has no picture.
    pub(super) fn source<'m>(&self, map: &'m Map, tile: Tile) -> Option<(&'m Tileset, Source)> {
        let (set, index) = map.tileset_of(tile)?;
        let tileset_index = map.tilesets().element_offset(set)?;
        Some((set, self.pictures[tileset_index].get(set, index)?))
    }
}

pub(super) fn texture_of(image: &Image, textures: &Textures) -> Result<TextureId, RenderError> {
    let (id, expected) = (textures.id(image.name()), image.size());
    let found = id.map(|id| textures[id].picture().size());
    id.filter(|_| found == Some(expected)).ok_or_else(|| RenderError::Texture {
        image: image.name().to_owned(),
        expected,
        found,
    })
}

fn pictures_of(set: &Tileset, textures: &Textures) -> Result<Pictures, RenderError> {
    if let Some(atlas) = set.atlas() {
        let texture = texture_of(atlas.image(), textures)?;
        let rects = (0..).map_while(|index| atlas.rect(index));
        let coverage = rects.map(|rect| Coverage::of(textures[texture].picture(), rect)).collect();
        return Ok(Pictures::Atlas { texture, coverage });
    }
    let parts = set.tiles().filter_map(|(index, tile)| Some((index, tile.picture.as_ref()?)));
    let sources = parts.map(|(index, part)| {
        let (texture, rect) = (texture_of(part.image(), textures)?, part.rect());
        let coverage = Coverage::of(textures[texture].picture(), rect);
        Ok((index, Source { texture, rect, coverage }))
    });
    sources.collect::<Result<_, _>>().map(Pictures::Collection)
}

/// Whether a tileset's tiles, with these flips, cover their rectangular cells and no more.
pub(super) fn fills_cell(map: &Map, set: &Tileset, flips: Flips) -> bool {
    let (layout, info) = (map.layout(), set.info());
    let fits = |tile: PixelSize, cell: PixelSize| {
        (tile == cell || info.fit == TileFit::Stretch)
            && (cell.width == cell.height || !flips.contains(Flips::DIAGONAL))
    };
    layout.orientation() == Orientation::Orthogonal
        && info.offset == Vec2::ZERO
        && set.atlas().is_some_and(|atlas| {
            layout.cell_pixels().is_none_or(|cell| fits(atlas.tile_size(), cell))
        })
}

/// Returns an upper bound on how far a tileset's tiles reach from their cells, in map pixels.
fn reach(map: &Map, set: &Tileset) -> f64 {
    if fills_cell(map, set, Flips::DIAGONAL) {
        return 0.0;
    }
    let own = set.tiles().filter_map(|(_, tile)| Some(tile.picture.as_ref()?.rect().size()));
    let sizes = own.chain(set.atlas().map(|atlas| atlas.tile_size()));
    let Vec2 { x, y } = set.info().offset;
    let reach = |size: PixelSize| {
        let (size, cell) = (Vec2::from(size), Vec2::from(map.tile_size()));
        // The diagonal's length allows for any rotation. A stretched tile's offset is stretched
        // with it.
        let stretch = (cell.x / size.x).max(cell.y / size.y).max(1.0);
        size.length().max(cell.length()) + x.abs().max(y.abs()) * stretch
    };
    sizes.map(reach).fold(0.0, f64::max)
}

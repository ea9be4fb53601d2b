//! Samples what a map shows, so that the first brush can be one that stands out from it.

use crate::files::MapFile;
use crate::palette::picture_of;
use std::cmp::Reverse;
use tilewright::prelude::*;

/// The number of samples along each side of a map or a tile.
const SIDE: u16 = 8;
/// The most tiles that are considered.
const CANDIDATES: usize = 1024;
/// Two colours count as clearly different if the differences of their channels add up to this.
const CONTRAST: u32 = 90;

/// The topmost tiles of cells that are spread evenly over a map.
pub(crate) struct Sample<'a> {
    map: &'a LiveMap,
    tiles: Vec<Tile>,
}

impl<'a> Sample<'a> {
    pub(crate) fn of(file: &'a MapFile) -> Sample<'a> {
        let (map, rect) = (file.map(), file.map().content_rect());
        let topmost = |[x, y]: [u32; 2]| {
            let cell = rect.origin().offset(x as i32, y as i32);
            let shown =
                map.layers().map(|(_, layer)| layer).filter(|layer| file.is_shown(layer.info()));
            let filled = shown.filter(|layer| !layer.tiles().get(cell).is_empty());
            Some(filled.max_by_key(|layer| layer.sorting_order())?.tiles().get(cell))
        };
        Sample { map, tiles: spread(rect.width(), rect.height()).filter_map(topmost).collect() }
    }

    pub(crate) fn rarest_terrain(&self) -> Option<&'a Terrain> {
        let all = self.map.terrains();
        let count =
            |id| self.tiles.iter().filter(|&&tile| all.terrain_of(tile) == Some(id)).count();
        all.iter().min_by_key(|&(id, _)| count(id)).map(|(_, terrain)| terrain)
    }

    /// Returns the first tile that is mostly opaque and differs in colour from most of the map, or
    /// else the nearest to that.
    pub(crate) fn contrasting_tile(&self, textures: &Textures) -> Tile {
        let seen: Vec<_> =
            self.tiles.iter().map(|&tile| mean(&self.pixels(tile, textures))).collect();
        let score = |tile| {
            let pixels = self.pixels(tile, textures);
            let own = mean(&pixels);
            let distance =
                |other: &[u32; 3]| own.iter().zip(other).map(|(a, &b)| a.abs_diff(b)).sum::<u32>();
            let unlike = seen.iter().filter(|other| distance(other) >= CONTRAST).count();
            (pixels.len().div_ceil(16).min(2), unlike * 4 >= seen.len() * 3)
        };
        let sets = self.map.tilesets().iter();
        let ids = sets.flat_map(|set| set.indices().map(|index| set.ids().start + index));
        let tiles = ids.filter_map(Tile::new).take(CANDIDATES);
        tiles.min_by_key(|&tile| Reverse(score(tile))).unwrap_or_default()
    }

    /// Samples a tile's picture, and leaves out transparent pixels.
    fn pixels(&self, tile: Tile, textures: &Textures) -> Vec<Rgba> {
        let Some((texture, rect)) = picture_of(self.map, textures, tile) else { return Vec::new() };
        let pixel = |[x, y]: [u32; 2]| texture.picture().get(rect.x + x, rect.y + y);
        spread(rect.width, rect.height).filter_map(pixel).filter(|it| it.a >= 128).collect()
    }
}

fn spread(width: u32, height: u32) -> impl Iterator<Item = [u32; 2]> {
    let along =
        |step: i32, length| ((f64::from(step) + 0.5) / f64::from(SIDE) * f64::from(length)) as u32;
    CellRect::sized(SIDE, SIDE).cells().map(move |at| [along(at.x, width), along(at.y, height)])
}

fn mean(pixels: &[Rgba]) -> [u32; 3] {
    let add = |[r, g, b]: [u32; 3], it: &Rgba| {
        [r + u32::from(it.r), g + u32::from(it.g), b + u32::from(it.b)]
    };
    pixels.iter().fold([0; 3], add).map(|sum| sum / (pixels.len() as u32).max(1))
}

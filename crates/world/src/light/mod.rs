//! A live map's light.

mod materials;

pub use materials::OpticsFault;

use crate::LiveMap;
use materials::TileOptics;
use std::sync::{Mutex, OnceLock};
use tilewright_autotile::{TerrainId, Terrains};
use tilewright_grid::{CellPos, CellRect, ChunkPos, Mask, PixelSize, Rgba};
use tilewright_light::{LightError, LightOptions, LightSource, Lighter, Materials, Media, Optics};
use tilewright_store::{Map, Role};

/// What lights a map. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The sky, and how light spreads.
    pub options: LightOptions,
    /// The lamps.
    pub sources: Vec<LightSource>,
    /// The terrains that let the sky through although they are on a backdrop layer.
    pub open_ground: Vec<TerrainId>,
}

/// Working memory, which a clone of the map does not copy.
#[derive(Debug, Default)]
pub(crate) struct LightBuffers {
    /// The materials from the tiles' properties, which are parsed on first use.
    tiles: OnceLock<TileOptics>,
    scratch: Mutex<Scratch>,
}

#[derive(Debug, Default)]
struct Scratch {
    lighter: Lighter,
    /// The materials of the tiles, and then those of the liquids.
    materials: Vec<Optics>,
}

impl LightBuffers {
    pub(crate) fn forget_tiles(&mut self) {
        self.tiles = OnceLock::new();
    }
}

impl Clone for LightBuffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LiveMap {
    /// Replaces the contents of `pixels` with the light of the committed cells of `rect`, one
    /// pixel a cell, to be multiplied over the picture. Returns their size.
    ///
    /// The sky shines above the map, and in every cell with no solid and no backdrop. Beside and
    /// below the map, and where it is not loaded, there is dark air. Tiles and liquids glow and tint as
    /// [`LiveMap::set_tile_light`] and [`LiveMap::set_liquid_light`] say.
    pub fn compute_light(
        &self,
        rect: CellRect,
        lighting: &Lighting,
        pixels: &mut Vec<Rgba>,
    ) -> Result<PixelSize, LightError> {
        self.map.layout().require_orthogonal()?;
        let media = |chunk| media(&self.map, &self.terrains, &lighting.open_ground, chunk);
        let tiles = self.light_buffers.tiles.get_or_init(|| TileOptics::read(&self.map));
        // If another thread is using the map's scratch memory, allocate some rather than wait.
        let (mut shared, mut own) = (self.light_buffers.scratch.try_lock().ok(), None);
        let Scratch { lighter, materials } =
            shared.as_deref_mut().unwrap_or_else(|| own.insert(Scratch::default()));
        materials.clone_from(&tiles.materials);
        materials.extend(self.liquid_optics.values());
        let find = |chunk, cells: &mut [Mask]| {
            let (of_tiles, of_liquids) = cells.split_at_mut(tiles.materials.len());
            tiles.find(&self.map, chunk, of_tiles);
            if !of_liquids.is_empty() {
                for (kind, cells) in self.liquid.kinds_in(chunk) {
                    if let Some(index) = self.liquid_optics.keys().position(|&lit| lit == kind) {
                        of_liquids[index] = cells & !self.map.walls(chunk);
                    }
                }
            }
        };
        lighter.compute_with(
            rect,
            media,
            Materials::new(materials, find),
            &lighting.sources,
            &lighting.options,
            pixels,
        )?;
        Ok(PixelSize::new(rect.width(), rect.height()))
    }
}

/// Finds the cells of a chunk that are solid, and those in which the sky shines.
fn media(map: &Map, terrains: &Terrains, open_ground: &[TerrainId], chunk: ChunkPos) -> Media {
    let solid = map.walls(chunk);
    let mut sky = map.known_cells(chunk) & !solid;
    let backdrops = map.layers().filter(|(_, layer)| layer.role() == Role::Backdrop);
    for plane in backdrops.filter_map(|(_, layer)| layer.tiles().plane(chunk)) {
        let mut walls = *plane.occupied();
        if !open_ground.is_empty() {
            for cell in (walls & sky).cells() {
                let is_open = terrains
                    .terrain_of(plane.get(cell))
                    .is_some_and(|id| open_ground.contains(&id));
                walls.set(cell, !is_open);
            }
        }
        sky = sky & !walls;
    }
    let above = CellRect::between(
        CellPos::new(i32::MIN, i32::MIN),
        CellPos::new(i32::MAX, map.extent().rect().origin().y),
    );
    Media::new(solid, sky | above.mask_in(chunk))
}

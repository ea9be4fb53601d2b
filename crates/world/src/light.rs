use crate::LiveMap;
use tilewright_autotile::{TerrainId, Terrains};
use tilewright_grid::{CellPos, CellRect, ChunkPos, PixelSize, Rgba};
use tilewright_light::{LightError, LightOptions, LightSource, Lighter, Media};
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
pub(crate) struct LightBuffers(Lighter);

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
    /// below the map, and where it is not loaded, there is dark air.
    pub fn compute_light(
        &mut self,
        rect: CellRect,
        lighting: &Lighting,
        pixels: &mut Vec<Rgba>,
    ) -> Result<PixelSize, LightError> {
        self.map.layout().require_orthogonal()?;
        let media = |chunk| media(&self.map, &self.terrains, &lighting.open_ground, chunk);
        self.light_buffers.0.compute(rect, media, &lighting.sources, &lighting.options, pixels)?;
        Ok(PixelSize::new(rect.width(), rect.height()))
    }
}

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

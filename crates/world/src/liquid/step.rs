//! One step of a map's liquid, with what it does to terrain.

use super::LIQUID_CHANGED;
use crate::{LiveMap, MapError};
use tilewright_autotile::{CellState, TerrainId, Terrains};
use tilewright_grid::{ChunkPos, Mask};
use tilewright_liquid::{Reacted, StepOptions, StepReport, Substance, Surroundings};
use tilewright_store::{LayerId, Map, Role};

/// How a map's liquid takes a step. Start from the default and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LiquidStep {
    /// The budget, and whether pools level out.
    pub options: StepOptions,
    /// The layer that blocks liquid. By default every colliding layer does.
    pub solid: Option<LayerId>,
    /// The terrain that lava turns into where it meets water. It appears on the first blocking
    /// layer. By default the reaction between the two decides, and the built-in one makes nothing.
    pub harden: Option<TerrainId>,
}

pub(super) fn blocking_layers(map: &Map, solid: Option<LayerId>) -> impl Iterator<Item = LayerId> {
    let blocks = move |id, role| solid.map_or(role == Role::Colliding, |solid| solid == id);
    map.layers().filter_map(move |(id, layer)| blocks(id, layer.role()).then_some(id))
}

/// The cells of a chunk that liquid cannot enter once the queued edits are made.
pub(super) fn blockers(map: &Map, solid: Option<LayerId>, chunk: ChunkPos) -> Mask {
    let objects = if solid.is_none() { map.object_walls(chunk) } else { Mask::EMPTY };
    blocking_layers(map, solid)
        .fold(objects | !map.known_cells(chunk), |all, id| all | map.walls_pending(id, chunk))
}

pub(super) fn terrain_of(terrains: &Terrains, substance: Substance) -> Option<TerrainId> {
    let Substance::Solid(number) = substance else { return None };
    terrains.iter().nth(number as usize).map(|(id, _)| id)
}

/// The chunks in which a layer has tiles or queued edits. A chunk may come twice.
pub(super) fn chunks_with_tiles(map: &Map, layer: LayerId) -> impl Iterator<Item = ChunkPos> {
    let committed = map.layer(layer).tiles().planes().map(|(chunk, _)| chunk);
    committed.chain(map.pending_chunks(layer))
}

/// The cells of a chunk that have a terrain once the queued edits are made.
pub(super) fn terrain_cells(
    map: &Map,
    terrains: &Terrains,
    layer: LayerId,
    chunk: ChunkPos,
    terrain: TerrainId,
) -> Mask {
    let tiles = map.tiles_pending(layer, chunk);
    let mut cells = tiles.select(|tile| terrains.terrain_of(tile) == Some(terrain));
    if terrains.has_wang_sets() {
        let paint = map.paint_plane_pending(layer, chunk);
        for cell in (*paint.occupied() & *tiles.occupied()).cells() {
            let state = CellState { tile: tiles.get(cell), paint: paint.get(cell) };
            cells.set(cell, terrains.terrain_in(state) == Some(terrain));
        }
    }
    cells
}

/// Tells the liquid what blocks it and what it can react with, and collects the cells that it writes.
struct MapSurroundings<'a> {
    map: &'a Map,
    terrains: &'a Terrains,
    solid: Option<LayerId>,
    written: &'a mut Vec<(ChunkPos, Mask)>,
}

impl Surroundings for MapSurroundings<'_> {
    fn blockers(&mut self, chunk: ChunkPos) -> Mask {
        blockers(self.map, self.solid, chunk)
    }

    fn solid_cells(&mut self, solid: u32, chunk: ChunkPos) -> Mask {
        let Some(terrain) = terrain_of(self.terrains, Substance::Solid(solid)) else {
            return Mask::EMPTY;
        };
        let on_layer = |(layer, _)| terrain_cells(self.map, self.terrains, layer, chunk, terrain);
        self.map.layers().map(on_layer).fold(Mask::EMPTY, |all, cells| all | cells)
    }

    fn written(&mut self, chunk: ChunkPos, cells: &Mask) {
        self.written.push((chunk, *cells));
    }
}

impl LiveMap {
    /// Advances the liquid by one step, and then the falling terrain. Both are blocked by edits
    /// that are still queued. The step's own changes to terrain are queued too.
    pub fn step_liquid(&mut self, step: &LiquidStep) -> Result<StepReport, MapError> {
        self.catch_up();
        self.map.layout().require_orthogonal()?;
        step.solid.map_or(Ok(()), |layer| self.check_layer(layer))?;
        self.check_terrain(step.harden)?;
        let first_blocking = blocking_layers(&self.map, step.solid).next();
        let mut made = self.liquids().reactions().iter().filter_map(|reaction| reaction.makes);
        if first_blocking.is_none()
            && (step.harden.is_some() || made.any(|it| matches!(it, Substance::Solid(_))))
        {
            return Err(MapError::NoSolidLayer);
        }
        step.options.check()?;
        let before = self.last_step.replace(*step).unwrap_or(*step);
        if (before.solid, before.options.level) != (step.solid, step.options.level) {
            self.liquid.wake_all();
        }
        let LiveMap { map, terrains, liquid, written_liquid: written, .. } = self;
        let mut report = liquid.step_in(
            &mut MapSurroundings { map, terrains, solid: step.solid, written },
            &step.options,
        )?;
        written.drain(..).for_each(|(chunk, cells)| map.report(LIQUID_CHANGED, chunk, || cells));

        report.reactions.iter().for_each(|reacted| self.change_terrain(reacted, first_blocking));
        if let (Some(layer), Some(_)) = (first_blocking, step.harden) {
            report.hardened.iter().for_each(|&cell| _ = self.paint_cell(layer, cell, step.harden));
        }
        let fallen = self.step_falling(step.solid);
        // Wake the liquid round the terrain that this step has changed.
        self.catch_up();
        report.active = self.liquid.active() + fallen;
        Ok(report)
    }

    fn change_terrain(&mut self, reacted: &Reacted, first_blocking: Option<LayerId>) {
        let Reacted { reaction, cells, lost, made_in, .. } = *reacted;
        for ((side, cell), lost) in [reaction.a, reaction.b].into_iter().zip(cells).zip(lost) {
            let Some(terrain) = self.terrain_of(side).filter(|_| lost > 0) else { continue };
            let layers = self.map.layers().map(|(layer, _)| layer);
            let holding: Vec<_> = layers
                .filter(|&layer| self.terrain_pending(layer, cell) == Some(terrain))
                .collect();
            holding.into_iter().for_each(|layer| _ = self.paint_cell(layer, cell, None));
        }
        let made = reaction.makes.and_then(|made| self.terrain_of(made));
        if let (Some(layer), Some(cell), Some(_)) = (first_blocking, made_in, made) {
            self.paint_cell(layer, cell, made);
        }
    }
}

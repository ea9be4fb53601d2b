//! Terrain that falls.

use super::step::{blockers, blocking_layers, chunks_with_tiles, terrain_cells};
use crate::{LiveMap, MapError};
use std::collections::BTreeMap;
use tilewright_autotile::TerrainId;
use tilewright_grid::{CellPos, ChunkPos, Mask};
use tilewright_liquid::{GrainMoves, Grains, Sand};
use tilewright_store::{ChangeKind, Cursor, LayerId, Map, PlaneId};

/// How a terrain falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fall {
    /// Only straight down, as gravel does.
    Straight,
    /// Down and to the sides, into piles.
    Sliding,
}

/// A layer with terrain that falls. Its next step follows from the map alone, so none of this needs
/// saving or hashing.
#[derive(Debug, Default)]
pub(crate) struct FallingLayer {
    terrains: Vec<(TerrainId, Fall)>,
    sand: Sand,
    cursor: Cursor,
    /// The [`solid`](crate::LiquidStep::solid) option of the last step.
    solid: Option<LayerId>,
}

/// A clone has a new cursor, so its first step wakes every chunk of the layer.
impl Clone for FallingLayer {
    fn clone(&self) -> FallingLayer {
        FallingLayer { terrains: self.terrains.clone(), ..FallingLayer::default() }
    }
}

impl FallingLayer {
    pub(crate) fn terrains(&self) -> &[(TerrainId, Fall)] {
        &self.terrains
    }

    fn wake(&mut self, map: &Map, layer: LayerId, solid: Option<LayerId>) {
        let has_same_rules = std::mem::replace(&mut self.solid, solid) == solid;
        let Some(changes) = map.changes(&mut self.cursor).ok().filter(|_| has_same_rules) else {
            chunks_with_tiles(map, layer).for_each(|chunk| self.sand.wake(chunk, &Mask::FULL));
            return;
        };
        for change in changes {
            if !matches!(
                change.kind,
                ChangeKind::Cells(PlaneId::Liquid | PlaneId::Fog | PlaneId::Data(_))
            ) {
                self.sand.wake(change.chunk, &change.cells);
            }
        }
    }
}

/// What one step has moved on a layer.
struct Moved(BTreeMap<ChunkPos, GrainMoves>);

impl Moved {
    /// The cell from which a grain has moved into this one, if any grain has.
    fn source_of(&self, cell: CellPos) -> Option<CellPos> {
        let has_left = |&(way, from): &(usize, CellPos)| {
            self.0.get(&from.chunk()).is_some_and(|moves| moves.ways[way].get(from.local()))
        };
        [1, 0, -1]
            .map(|dx| cell.offset(dx, -1))
            .into_iter()
            .enumerate()
            .find(has_left)
            .map(|(_, from)| from)
    }
}

impl LiveMap {
    /// Makes a terrain on a layer fall at each [`LiveMap::step_liquid`], or stop falling for
    /// `None`. Like the definition of a liquid, this is not part of the state and is not saved.
    pub fn set_falling(
        &mut self,
        layer: LayerId,
        terrain: TerrainId,
        fall: Option<Fall>,
    ) -> Result<(), MapError> {
        self.check_layer(layer)?;
        self.check_terrain(Some(terrain))?;
        self.map.layout().require_orthogonal()?;
        if self.terrains.unframed_state(Some(terrain)).paint != 0 {
            return Err(MapError::FallingWangColor(self.terrains[terrain].name().to_owned()));
        }
        let mut terrains =
            self.falling.remove(&layer).map(|falling| falling.terrains).unwrap_or_default();
        terrains.retain(|&(known, _)| known != terrain);
        terrains.extend(fall.map(|fall| (terrain, fall)));
        if !terrains.is_empty() {
            self.falling.insert(layer, FallingLayer { terrains, ..FallingLayer::default() });
        }
        Ok(())
    }

    /// Moves the falling terrain of all layers, and returns the number of cells that have moved.
    pub(super) fn step_falling(&mut self, solid: Option<LayerId>) -> u64 {
        let mut layers = std::mem::take(&mut self.falling);
        let fallen =
            layers.iter_mut().map(|(&layer, falling)| self.step_layer(layer, falling, solid)).sum();
        self.falling = layers;
        fallen
    }

    fn step_layer(
        &mut self,
        layer: LayerId,
        falling: &mut FallingLayer,
        solid: Option<LayerId>,
    ) -> u64 {
        falling.wake(&self.map, layer, solid);
        // The cells of each of the terrains, before the step.
        let mut before = BTreeMap::<ChunkPos, Vec<Mask>>::new();
        let grains = |chunk| {
            let blocked =
                blockers(&self.map, solid, chunk) | self.map.occupied_pending(layer, chunk);
            let mut grains = Grains { blocked, ..Grains::default() };
            for &(terrain, fall) in &falling.terrains {
                let cells = terrain_cells(&self.map, &self.terrains, layer, chunk, terrain);
                grains.falling = grains.falling | cells;
                grains.sliding =
                    grains.sliding | if fall == Fall::Sliding { cells } else { Mask::EMPTY };
                before.entry(chunk).or_default().push(cells);
            }
            grains
        };
        let moves = falling.sand.step(self.liquid.steps(), grains);
        if moves.is_empty() {
            return 0;
        }
        let moved = Moved(moves.iter().map(|moves| (moves.chunk, *moves)).collect());

        let mut fills = Vec::new();
        for (&chunk, moves) in &moved.0 {
            fills.push((chunk, moves.left() & !moves.arrived, None));
            for (nth, &(terrain, _)) in falling.terrains.iter().enumerate() {
                let ways_of = |near| {
                    moved.0.get(&near).map_or_else(Default::default, |moves| {
                        moves.ways.map(|way| way & before[&near][nth])
                    })
                };
                let arrived = if falling.terrains.len() == 1 {
                    moves.arrived
                } else {
                    GrainMoves::arrivals(chunk, ways_of)
                };
                fills.push((chunk, arrived & !before[&chunk][nth], Some(terrain)));
            }
        }
        self.paint_chunks(layer, &fills);
        if blocking_layers(&self.map, solid).any(|blocking| blocking == layer) {
            self.displace_liquid(layer, &moved);
        }
        moved.0.values().map(|moves| u64::from(moves.left().count())).sum()
    }

    /// Moves the liquid out of each cell that a grain has entered, into the cell that has become free.
    /// If other grains followed that grain, this is the cell that the last of them has left.
    fn displace_liquid(&mut self, layer: LayerId, moved: &Moved) {
        for (&chunk, moves) in &moved.0 {
            let wet = moves.arrived & !moves.left() & *self.liquid.cells().occupied(chunk);
            if wet.is_empty() {
                continue;
            }
            for cell in
                (wet & self.map.walls_pending(layer, chunk)).cells().map(|cell| chunk.cell(cell))
            {
                let vacated = std::iter::successors(Some(cell), |&cell| moved.source_of(cell))
                    .last()
                    .unwrap_or(cell);
                let [pushed, left_behind] = [cell, vacated].map(|cell| self.liquid.get(cell));
                self.set_liquid(cell, left_behind);
                self.set_liquid(vacated, pushed);
            }
        }
    }
}

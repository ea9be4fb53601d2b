use crate::solids::SolidSnapshot;
use tilewright_contour::Chains;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Halo, Obstacles, Solidity, Vec2};
use tilewright_store::Map;

/// What collides in a map, as of the last update. Keep one for each physics world.
#[derive(Clone, Debug)]
pub struct MapSurface {
    solids: SolidSnapshot,
    frontier_is_wall: bool,
}

/// A convex part of a trigger cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriggerPart<'a> {
    /// The cell.
    pub cell: CellPos,
    /// The corners, in world units from the corner of their chunk's first cell.
    pub corners: &'a [Vec2],
}

impl Default for MapSurface {
    fn default() -> MapSurface {
        MapSurface::new(true)
    }
}

impl MapSurface {
    /// A surface that has seen no map. With `frontier_is_wall`, which is the default, the chunks of
    /// an endless map that are not loaded are solid.
    pub fn new(frontier_is_wall: bool) -> MapSurface {
        MapSurface { solids: SolidSnapshot::default(), frontier_is_wall }
    }

    /// Catches up with a map's committed state, and adds to `stale` each chunk whose chains,
    /// triggers or place may have changed. It leaves `stale` sorted and without repeats.
    pub fn update(&mut self, map: &Map, stale: &mut Vec<ChunkPos>) {
        if (self.solids.origin(), self.solids.is_enabled()) != (map.origin(), map.is_enabled()) {
            stale.extend(self.solids.chunks());
        }
        self.update_shapes(map, stale);
    }

    /// [`MapSurface::update`] for an engine that moves its bodies and switches them off itself. A
    /// chunk is not stale only because the map has moved, or is switched on or off.
    pub fn update_shapes(&mut self, map: &Map, stale: &mut Vec<ChunkPos>) {
        if self.solids.is_redefined(map) {
            stale.extend(self.solids.chunks());
            self.solids = SolidSnapshot::new(map, self.frontier_is_wall);
        }
        self.solids.catch_up(map, stale);
        stale.sort_unstable();
        stale.dedup();
    }

    /// The outlines of a chunk. A map that is switched off has none.
    pub fn chains(&self, chunk: ChunkPos) -> Chains {
        let mut chains = Chains::new();
        match self.plain_cells(chunk) {
            _ if !self.solids.is_enabled() => {}
            Some(cells) => chains.trace_plain(&cells, self.solids.layout().cell_box()),
            None => chains.trace_chains(&self.solids, chunk),
        }
        chains
    }

    /// Visits the parts of a chunk's trigger cells. A map that is switched off has none.
    pub fn visit_triggers(&self, chunk: ChunkPos, visit: impl FnMut(TriggerPart<'_>)) {
        if self.solids.is_enabled() {
            self.visit_trigger_shapes(chunk, visit);
        }
    }

    /// [`MapSurface::visit_triggers`], whether the map is switched on or not.
    pub fn visit_trigger_shapes(&self, chunk: ChunkPos, mut visit: impl FnMut(TriggerPart<'_>)) {
        if !self.solids.may_have_passable_pieces() {
            return;
        }
        let (layout, mut corners) = (self.solids.layout(), Vec::new());
        self.solids.pieces(CellRect::of_chunk(chunk), |piece| {
            if piece.material.solidity == Solidity::Trigger {
                let place = piece.place - layout.corner_pixels(chunk.origin());
                corners.clear();
                corners.extend(
                    piece.corners.iter().map(|&at| (place + at) * layout.units_per_pixel()),
                );
                visit(TriggerPart { cell: piece.cell, corners: &corners });
            }
        });
    }

    /// A chunk's solid cells with those round it, if they are all that shapes its surface. Then
    /// [`tilewright_contour::Outlines`] can trace it.
    #[inline]
    pub fn plain_cells(&self, chunk: ChunkPos) -> Option<Halo> {
        self.solids.halo(chunk)
    }

    /// All that collides, for rays and other queries that must agree with the chains.
    #[inline]
    pub fn obstacles(&self) -> &impl Obstacles {
        &self.solids
    }
}

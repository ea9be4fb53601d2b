//! Boxes that move through a map, and questions about its shapes.

use crate::LiveMap;
use std::num::NonZeroU32;
use tilewright_contour::{
    Chains, Moved, Mover, Outlines, Overlap, Platform, QueryError, Ray, RayHit, overlaps,
};
use tilewright_grid::{
    Bounds, CellPos, CellRect, ChunkPos, Material, Obstacles, Orientation, Solidity, Tile, Vec2,
    machine,
};
use tilewright_store::{EditError, LayerId, MapObstacles, Object};

impl LiveMap {
    /// Gives a tile other collision shapes; see [`tilewright_store::Map::set_tile_shapes`].
    pub fn set_tile_shapes(&mut self, tile: Tile, shapes: Vec<Object>) -> Result<(), EditError> {
        self.catch_up();
        self.map.set_tile_shapes(tile, shapes).map(|()| self.catch_up())
    }

    /// Gives a tile another material; see [`tilewright_store::Map::set_tile_material`].
    pub fn set_tile_material(&mut self, tile: Tile, material: Material) -> Result<(), EditError> {
        self.catch_up();
        self.map.set_tile_material(tile, material).map(|()| self.catch_up())
    }

    /// Gives a value other collision shapes; see [`tilewright_store::Map::set_value_shapes`].
    pub fn set_value_shapes(
        &mut self,
        layer: LayerId,
        value: NonZeroU32,
        shapes: Vec<Object>,
    ) -> Result<(), EditError> {
        self.catch_up();
        self.map.set_value_shapes(layer, value, shapes).map(|()| self.catch_up())
    }

    /// Gives a value another material; see [`tilewright_store::Map::set_value_material`].
    pub fn set_value_material(
        &mut self,
        layer: LayerId,
        value: NonZeroU32,
        material: Material,
    ) -> Result<(), EditError> {
        self.catch_up();
        self.map.set_value_material(layer, value, material).map(|()| self.catch_up())
    }

    /// Moves a box through the committed cells; see [`Mover::move_box`].
    pub fn move_box(&self, mover: &Mover, bounds: Bounds, by: Vec2) -> Result<Moved, QueryError> {
        mover.move_box(&self.map.obstacles(), bounds, by)
    }

    /// Moves a box through this map and through `platforms`, which are other maps and blocks; see
    /// [`Mover::move_box_among`].
    pub fn move_box_among<'a>(
        &'a self,
        mover: &Mover,
        platforms: &[Platform<MapObstacles<'a>>],
        bounds: Bounds,
        by: Vec2,
    ) -> Result<Moved, QueryError> {
        mover.move_box_among(&self.map.obstacles(), platforms, bounds, by)
    }

    /// The first surface of the committed cells that a ray meets; see [`Ray::cast`].
    pub fn cast_ray(&self, ray: &Ray) -> Option<RayHit> {
        ray.cast(&self.map.obstacles())
    }

    /// The committed cells that reach into a box, or that hold a point; see [`overlaps`].
    pub fn overlaps(&self, bounds: Bounds) -> Result<Vec<Overlap>, QueryError> {
        overlaps(&self.map.obstacles(), bounds)
    }

    /// Whether a tile, if it were placed in a cell of a layer as a solid one, would overlap a box
    /// with a solid shape. Ask this before you build where someone may be standing.
    pub fn would_bury(
        &self,
        layer: LayerId,
        cell: CellPos,
        tile: Tile,
        bounds: Bounds,
    ) -> Result<bool, QueryError> {
        let found = overlaps(&self.map.obstacles_of(layer, cell, tile), bounds)?;
        Ok(found.iter().any(|overlap| overlap.material.solidity == Solidity::Solid))
    }

    /// Counts the closed outlines round solid areas and their holes, taking each chunk alone.
    /// One-way tiles and triggers have no outlines. This traces the whole map.
    pub fn outline_count(&self) -> usize {
        /// The fewest chunks that are worth a thread of their own.
        const MIN_CHUNKS_PER_THREAD: u64 = 256;
        let chunks = self.solid_chunks();
        machine::map_runs(&chunks, MIN_CHUNKS_PER_THREAD, |chunks| self.outlines_in(chunks))
            .into_iter()
            .sum()
    }

    fn outlines_in(&self, chunks: &[ChunkPos]) -> usize {
        let (obstacles, mut outlines, mut chains) =
            (self.obstacles(), Outlines::new(), Chains::new());
        let count = |&chunk| {
            let mut is_plain = self.layout().orientation() == Orientation::Orthogonal;
            obstacles.pieces(CellRect::of_chunk(chunk), |_| is_plain = false);
            if is_plain {
                outlines.trace_loops(&obstacles.plain_cells(chunk));
                outlines.len()
            } else {
                chains.trace_loops(&obstacles, chunk);
                chains.iter().len()
            }
        };
        chunks.iter().map(count).sum()
    }
}

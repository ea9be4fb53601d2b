//! Framing whole layers, a chunk at a time.

use crate::row::Row;
use crate::{Connect, Reach, Sheet, TerrainId, TerrainKind, Terrains};
use fearless_simd::{Level, Simd, dispatch};
use tilewright_grid::{
    CHUNK_AREA, CHUNK_SIDE, CellRect, ChunkPos, Field, GridView, Layout, LengthError, LocalPos,
    Mask, Side, Tile,
};

/// For each side, the cells of a chunk that join their neighbour across it.
type Joins = [Mask; 4];

impl Terrains {
    /// Chooses again every tile of a 16-tile terrain or a blob set, on an orthogonal or isometric
    /// grid. `bounds` is the map. Wang paint and staggered grids need [`Terrains::frame_sheet`].
    pub fn frame(&self, bounds: CellRect, tiles: &mut Field<Tile>) {
        if self.iter().len() == 0 {
            return;
        }
        let level = Level::new();
        let chunks: Vec<_> = tiles.planes().map(|(chunk, _)| chunk).collect();
        // Framing changes no cell's terrain, so framed neighbours give the same joins as raw ones.
        for &chunk in &chunks {
            let cells = *tiles.occupied(chunk) & bounds.mask_in(chunk);
            let joins = self.joins(bounds, tiles, chunk);
            tiles.edit_plane(chunk, |plane| {
                plane.replace_occupied(|values| dispatch!(level, simd => self.frame_chunk(simd, chunk, &cells, &joins, values)));
            });
        }
        if self.iter().any(|(_, terrain)| terrain.kind() == TerrainKind::Blob) {
            chunks.iter().for_each(|&chunk| self.frame_blobs(bounds, tiles, chunk));
        }
    }

    fn frame_blobs(&self, bounds: CellRect, tiles: &mut Field<Tile>, chunk: ChunkPos) {
        let sheet_at = |at| {
            let (tiles, known) = (tiles.plane(at).cloned().unwrap_or_default(), bounds.mask_in(at));
            let is_blob = |tile| self.kind_of(tile) == Some(TerrainKind::Blob);
            let marked = if at == chunk { tiles.select(is_blob) } else { Mask::EMPTY };
            Sheet { tiles, known, marked, ..Sheet::default() }
        };
        let framed = self.frame_sheet(Layout::default(), chunk, Reach::Marked, sheet_at);
        tiles.set_plane(chunk, framed.tiles);
    }

    /// [`Terrains::frame`] for a row-major array that covers `bounds`.
    pub fn frame_slice(&self, bounds: CellRect, tiles: &mut [Tile]) -> Result<(), LengthError> {
        let mut field = Field::from(GridView::new(bounds, tiles)?);
        self.frame(bounds, &mut field);
        let mut framed = Vec::new();
        field.read(bounds, &mut framed);
        tiles.copy_from_slice(&framed);
        Ok(())
    }

    fn joins(&self, bounds: CellRect, tiles: &Field<Tile>, chunk: ChunkPos) -> Joins {
        let filled = |at| {
            let is_inside = bounds.encloses(CellRect::of_chunk(at));
            if is_inside { *tiles.occupied(at) } else { *tiles.occupied(at) | !bounds.mask_in(at) }
        };
        let own = filled(chunk).rows;
        let beside = |side| filled(chunk.neighbor(side)).rows;
        let (above, right, below, left) =
            (beside(Side::Up), beside(Side::Right), beside(Side::Down), beside(Side::Left));
        let mut joins = [Mask::EMPTY; 4];
        joins[0].rows[0] = above[CHUNK_SIDE - 1];
        joins[0].rows[1..].copy_from_slice(&own[..CHUNK_SIDE - 1]);
        joins[1] = Mask::from_rows(|y| own[y] >> 1 | right[y] << 31);
        joins[2].rows[..CHUNK_SIDE - 1].copy_from_slice(&own[1..]);
        joins[2].rows[CHUNK_SIDE - 1] = below[0];
        joins[3] = Mask::from_rows(|y| own[y] << 1 | left[y] >> 31);
        if self.any_joins_same {
            self.part_from_strangers(bounds, tiles, chunk, &mut joins);
        }
        joins
    }

    /// Cuts the joins from cells of a [`Connect::Same`] terrain to any other tile.
    fn part_from_strangers(
        &self,
        bounds: CellRect,
        tiles: &Field<Tile>,
        chunk: ChunkPos,
        joins: &mut Joins,
    ) {
        let Some(plane) = tiles.plane(chunk) else { return };
        let is_picky = |terrain: &TerrainId| self.get(*terrain).connect() == Connect::Same;
        for local in plane.occupied().cells() {
            let Some(terrain) = self.terrain_of(plane.get(local)).filter(is_picky) else {
                continue;
            };
            for side in Side::ALL {
                let beside = chunk.cell(local).neighbor(side);
                let tile = if beside.chunk() == chunk {
                    plane.get(beside.local())
                } else {
                    tiles.get(beside)
                };
                if self.terrain_of(tile) != Some(terrain) && bounds.contains(beside) {
                    joins[side as usize].set(local, false);
                }
            }
        }
    }

    #[inline(always)]
    fn frame_chunk<S: Simd>(
        &self,
        simd: S,
        chunk: ChunkPos,
        cells: &Mask,
        joins: &Joins,
        values: &mut [Tile; CHUNK_AREA],
    ) {
        for (y, tiles) in values.as_chunks_mut().0.iter_mut().enumerate() {
            let joins = [joins[0].rows[y], joins[1].rows[y], joins[2].rows[y], joins[3].rows[y]];
            self.frame_row(
                simd,
                Row { first: chunk.cell(LocalPos::new(0, y)), cells: cells.rows[y], joins },
                tiles,
            );
        }
    }
}

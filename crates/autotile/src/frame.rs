//! Framing whole layers, a chunk at a time.

use crate::{Connect, TerrainId, Terrains, variant};
use fearless_simd::{Level, dispatch};
use std::array;
use tilewright_grid::{
    CHUNK_AREA, CHUNK_SIDE, CellRect, ChunkPos, Field, GridView, Halo, LengthError, LocalPos, Mask,
    Plane, Side, Tile,
};

/// For each side, the cells of a chunk that join their neighbour across it.
type Joins = [Mask; 4];

impl Terrains {
    /// Chooses again every tile of `tiles` that belongs to a terrain. `bounds` is the map.
    pub fn frame(&self, bounds: CellRect, tiles: &mut Field<Tile>) {
        if self.frames.is_empty() {
            return;
        }
        let level = Level::new();
        let chunks: Vec<_> = tiles.planes().map(|(chunk, _)| chunk).collect();
        // Framing changes no cell's terrain, so framed neighbours give the same joins as raw ones.
        for chunk in chunks {
            dispatch!(level, _ => {
                let cells = *tiles.occupied(chunk) & bounds.mask_in(chunk);
                let joins = self.joins(bounds, tiles, chunk);
                tiles.edit_plane(chunk, #[inline(always)] |plane| {
                    plane.edit(#[inline(always)] |values| self.frame_chunk(chunk, &cells, &joins, values));
                });
            });
        }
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

    #[inline(always)]
    fn joins(&self, bounds: CellRect, tiles: &Field<Tile>, chunk: ChunkPos) -> Joins {
        let filled = Halo::gather(chunk, |at| {
            let diagonal = at.x != chunk.x && at.y != chunk.y;
            if diagonal { Mask::EMPTY } else { *tiles.occupied(at) | !bounds.mask_in(at) }
        });
        let mut joins = Side::ALL.map(|side| filled.beside(side));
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
        let empty = Plane::default();
        let plane = tiles.plane(chunk).unwrap_or(&empty);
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

    /// Works out a row's masks and hashes in vector lanes, which leaves three table look-ups for
    /// each occupied cell and nothing for the others.
    #[inline(always)]
    fn frame_chunk(
        &self,
        chunk: ChunkPos,
        cells: &Mask,
        joins: &Joins,
        values: &mut [Tile; CHUNK_AREA],
    ) {
        let (frames, variants) = (&self.frames[..], &self.variants[..]);
        for (y, row) in values.as_chunks_mut::<CHUNK_SIDE>().0.iter_mut().enumerate() {
            let mut left = cells.rows[y];
            if left == 0 {
                continue;
            }
            let [up, right, down, back] = array::from_fn(|side| joins[side].rows[y]);
            let first = chunk.cell(LocalPos::new(0, y));
            let (mut masks, mut hashes) = ([0; CHUNK_SIDE], [0; CHUNK_SIDE]);
            for x in 0..CHUNK_SIDE {
                let bit = |row: u32, value| if row & 1 << x != 0 { value } else { 0u32 };
                masks[x] = bit(up, 1) | bit(right, 2) | bit(down, 4) | bit(back, 8);
                hashes[x] = variant::hash(first.offset(x as i32, 0));
            }
            while left != 0 {
                let x = left.trailing_zeros() as usize;
                left &= left - 1;
                if let Some(terrain) = self.terrain_of(row[x]) {
                    let frame = frames[terrain.index() * 16 + masks[x] as usize];
                    row[x] =
                        variants[(frame.start + variant::pick(hashes[x], frame.count)) as usize];
                }
            }
        }
    }
}

//! Frames the 16-tile terrains of a chunk, a row at a time in vector lanes.

use crate::{Terrain, TerrainKind, Terrains, variant};
use fearless_simd::{dispatch, mask8x32, mask32x16, prelude::*, u8x16, u8x32, u32x16};
use tilewright_grid::{CHUNK_AREA, CHUNK_SIDE, CellPos, ChunkPos, LocalPos, Mask, Tile, machine};

const LANES: usize = 16;
const VECTORS: usize = CHUNK_SIDE / LANES;
const COLUMNS: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A terrain that is laid out as atlases usually are: its ids have no gap, and each frame's
/// variants follow each other. Its tiles can be computed in vectors, while those of other terrains
/// must be looked up one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ContiguousTiles {
    first_id: u32,
    /// The number of ids.
    ids: u32,
    /// For each mask, the first variant's id, counted from `first_id`.
    starts: [u8; 16],
    /// For each mask, the number of variants.
    counts: [u8; 16],
}

impl ContiguousTiles {
    pub(crate) fn of(terrain: &Terrain) -> Option<ContiguousTiles> {
        if terrain.kind() != TerrainKind::Sides {
            return None;
        }
        let mut all: Vec<_> = terrain.frames().iter().flatten().map(|tile| tile.bits()).collect();
        all.sort_unstable();
        all.dedup();
        let is_run =
            |ids: &[u32]| ids.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
        let first_id =
            *all.first().filter(|_| is_run(&all) && all.last() <= Some(&Tile::MAX_ID))?;
        let mut contiguous =
            ContiguousTiles { first_id, ids: all.len() as u32, starts: [0; 16], counts: [0; 16] };
        for (mask, tiles) in terrain.frames().iter().enumerate() {
            let ids: Vec<_> = tiles.iter().map(|tile| tile.bits()).collect();
            contiguous.starts[mask] =
                u8::try_from(ids.first().filter(|_| is_run(&ids))? - first_id).ok()?;
            contiguous.counts[mask] = u8::try_from(ids.len()).ok()?;
        }
        Some(contiguous)
    }
}

/// For each side, the cells of a chunk that join their neighbour across it.
pub(crate) type Joins = [Mask; 4];

/// One row of a chunk, as bits.
struct Row {
    first: CellPos,
    /// The cells to frame.
    cells: u32,
    /// For each side, the cells that join their neighbour across it.
    joins: [u32; 4],
}

impl Terrains {
    /// Frames those of `cells` that belong to a 16-tile terrain. It takes one pass for each terrain
    /// whose tiles are contiguous, and one look-up for each other cell. Meanwhile it prefetches
    /// `next`, the tiles of the chunk that will be framed next.
    #[inline]
    pub(crate) fn frame_sides(
        &self,
        chunk: ChunkPos,
        cells: &Mask,
        joins: &Joins,
        tiles: &mut [Tile; CHUNK_AREA],
        next: Option<&[Tile; CHUNK_AREA]>,
    ) {
        dispatch!(machine::simd(), simd => self.frame_rows(simd, chunk, *cells, joins, tiles, next));
    }

    #[inline(always)]
    fn frame_rows<S: Simd>(
        &self,
        simd: S,
        chunk: ChunkPos,
        mut remaining: Mask,
        joins: &Joins,
        tiles: &mut [Tile; CHUNK_AREA],
        next: Option<&[Tile; CHUNK_AREA]>,
    ) {
        // Prefetching one row of the next chunk for each row of this one keeps both the memory and
        // the vector units busy.
        let mut upcoming = next.map_or(&[][..], |tiles| tiles.as_chunks::<CHUNK_SIDE>().0).iter();
        let fetch = |row| machine::prefetch(simd.level(), row);
        let rows = tiles.as_chunks_mut::<CHUNK_SIDE>().0;
        let row_at = |y: usize, cells| Row {
            first: chunk.cell(LocalPos::new(0, y)),
            cells,
            joins: [joins[0].rows[y], joins[1].rows[y], joins[2].rows[y], joins[3].rows[y]],
        };
        for y in 0..CHUNK_SIDE {
            while remaining.rows[y] != 0 {
                let x = remaining.rows[y].trailing_zeros() as usize;
                let terrain = self.terrain_of(rows[y][x]);
                if let Some(contiguous) = terrain.and_then(|id| self.contiguous[id.index()]) {
                    // The same terrain is framed in the rows below without another look-up, until a
                    // row has none of its cells.
                    for (below, tiles) in (y..).zip(&mut rows[y..]) {
                        if let Some(row) = upcoming.next() {
                            fetch(row);
                        }
                        let row = row_at(below, remaining.rows[below]);
                        let found = frame_contiguous(simd, &contiguous, &row, tiles);
                        remaining.rows[below] &= !found;
                        if found == 0 {
                            break;
                        }
                    }
                    continue;
                }
                remaining.rows[y] &= remaining.rows[y] - 1;
                if let Some(id) = terrain.filter(|&id| self[id].kind() == TerrainKind::Sides) {
                    let row = row_at(y, 0);
                    let [up, right, down, left] = row.joins.map(|joins| joins >> x & 1);
                    let mask = up | right << 1 | down << 2 | left << 3;
                    rows[y][x] = self.tile_for(id, mask, row.first.offset(x as i32, 0));
                }
            }
        }
        upcoming.for_each(fetch);
    }
}

/// Frames the cells of one terrain in a row, and returns the bits of those cells.
#[inline(always)]
fn frame_contiguous<S: Simd>(
    simd: S,
    terrain: &ContiguousTiles,
    row: &Row,
    tiles: &mut [Tile; CHUNK_SIDE],
) -> u32 {
    let mut masks = u8x32::splat(simd, 0);
    for (side, &joins) in row.joins.iter().enumerate() {
        masks = mask8x32::from_bitmask(simd, joins.into()).select(masks | (1 << side), masks);
    }
    let starts = widened(
        u8x32::block_splat(u8x16::from_slice(simd, &terrain.starts))
            .swizzle_dyn_within_blocks(masks),
    );
    let counts = widened(
        u8x32::block_splat(u8x16::from_slice(simd, &terrain.counts))
            .swizzle_dyn_within_blocks(masks),
    );

    let mut seeds = u32x16::from_slice(simd, &COLUMNS) + variant::row_seed(row.first);
    let bits: &mut [u32] = bytemuck::cast_slice_mut(tiles);
    let mut found = 0;
    for vector in 0..VECTORS {
        let (slots, first) = (&mut bits[vector * LANES..][..LANES], vector * LANES);
        let old = u32x16::from_slice(simd, slots);
        let is_wanted = mask32x16::from_bitmask(simd, (row.cells >> first).into());
        let is_own = ((old & Tile::MAX_ID) - terrain.first_id).simd_lt(terrain.ids) & is_wanted;
        let new = starts[vector] + variant::pick_lanes(seeds, counts[vector]) + terrain.first_id;
        is_own.select(new, old).store_slice(slots);
        found |= (is_own.to_bitmask() as u32) << first;
        seeds += LANES as u32;
    }
    found
}

#[inline(always)]
fn widened<S: Simd>(bytes: u8x32<S>) -> [u32x16<S>; VECTORS] {
    let (low, high) = bytes.widen();
    let ((a, b), (c, d)) = (low.widen(), high.widen());
    [a.combine(b), c.combine(d)]
}

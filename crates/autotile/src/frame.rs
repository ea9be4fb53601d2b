//! Frames whole layers, a chunk at a time.

use crate::row::Joins;
use crate::{Connect, LayerCells, Reach, TerrainId, TerrainKind, Terrains};
use tilewright_grid::{
    CHUNK_SIDE, CellRect, ChunkPos, Field, GridError, GridView, Layout, Mask, Side, Tile, machine,
};

/// For each chunk that has a tile, row by row: the cells that a [`Connect::Any`] terrain joins.
/// Those are the cells with a tile, and the cells outside the map.
struct FilledMasks {
    bounds: CellRect,
    chunks: Vec<ChunkPos>,
    masks: Vec<Mask>,
}

/// For each side, the index in [`FilledMasks::chunks`] at which the search for the next neighbour
/// resumes.
type Cursors = [usize; 4];

/// The least number of chunks that is worth waking a thread for.
const CHUNKS_PER_THREAD: u64 = 256;

impl FilledMasks {
    /// All the masks are copied in one pass, so that their cache misses overlap.
    fn new(bounds: CellRect, tiles: &Field<Tile>) -> FilledMasks {
        let (chunks, mut masks): (Vec<_>, Vec<_>) =
            tiles.planes().map(|(chunk, plane)| (chunk, *plane.occupied())).unzip();
        for (&chunk, mask) in chunks.iter().zip(&mut masks) {
            if !bounds.encloses(CellRect::of_chunk(chunk)) {
                *mask = *mask | !bounds.mask_in(chunk);
            }
        }
        FilledMasks { bounds, chunks, masks }
    }

    /// The joins of the chunk at `index`. With the same `cursors`, chunks must be asked for in
    /// rising order.
    #[inline]
    fn joins(&self, index: usize, cursors: &mut Cursors) -> Joins {
        let mut beside = |side: Side| {
            let (wanted, at) = (self.chunks[index].neighbor(side), &mut cursors[side as usize]);
            *at += self.chunks[*at..].iter().take_while(|&&chunk| chunk < wanted).count();
            let is_found = self.chunks.get(*at) == Some(&wanted);
            if is_found { self.masks[*at] } else { !self.bounds.mask_in(wanted) }.rows
        };
        let (above, right, below, left) =
            (beside(Side::Up), beside(Side::Right), beside(Side::Down), beside(Side::Left));
        let own = &self.masks[index].rows;
        let mut joins = [Mask::EMPTY; 4];
        joins[0].rows[0] = above[CHUNK_SIDE - 1];
        joins[0].rows[1..].copy_from_slice(&own[..CHUNK_SIDE - 1]);
        joins[1] = Mask::from_rows(|y| own[y] >> 1 | right[y] << 31);
        joins[2].rows[..CHUNK_SIDE - 1].copy_from_slice(&own[1..]);
        joins[2].rows[CHUNK_SIDE - 1] = below[0];
        joins[3] = Mask::from_rows(|y| own[y] << 1 | left[y] >> 31);
        joins
    }
}

impl Terrains {
    /// Frames every tile of a 16-tile terrain or a blob set, on an orthogonal or isometric grid.
    /// `bounds` is the extent of the map. For Wang paint and staggered grids, use
    /// [`Terrains::frame_chunk`].
    pub fn frame(&self, bounds: CellRect, tiles: &mut Field<Tile>) {
        if self.iter().len() == 0 {
            return;
        }
        let filled = FilledMasks::new(bounds, tiles);
        // Framing changes no cell's terrain, so the joins that the raw tiles give hold throughout.
        let restricted = self.any_joins_same.then(|| {
            let places: Vec<_> = (0..filled.chunks.len()).collect();
            let joins = machine::map_runs(&places, CHUNKS_PER_THREAD, |places| {
                let mut cursors = Cursors::default();
                let restricted = places.iter().map(|&index| {
                    let mut joins = filled.joins(index, &mut cursors);
                    self.disconnect_other_terrains(bounds, tiles, filled.chunks[index], &mut joins);
                    joins
                });
                restricted.collect::<Vec<_>>()
            });
            joins.concat()
        });
        tiles.edit_planes(|planes| {
            let run = planes
                .len()
                .div_ceil(machine::parts(planes.len() as u64, CHUNKS_PER_THREAD))
                .max(1);
            machine::map(planes.chunks_mut(run).zip((0..).step_by(run)), |(planes, first)| {
                let mut cursors = Cursors::default();
                let mut planes = planes.iter_mut().zip(first..).peekable();
                while let Some(((chunk, plane), index)) = planes.next() {
                    let next = planes.peek().and_then(|((_, plane), _)| plane.dense());
                    let joins = restricted
                        .as_ref()
                        .map_or_else(|| filled.joins(index, &mut cursors), |all| all[index]);
                    let cells = filled.masks[index] & bounds.mask_in(*chunk);
                    plane.replace_occupied(|tiles| {
                        self.frame_sides(*chunk, &cells, &joins, tiles, next)
                    });
                }
            });
        });
        if self.iter().any(|(_, terrain)| terrain.kind() == TerrainKind::Blob) {
            filled.chunks.iter().for_each(|&chunk| self.frame_blobs(bounds, tiles, chunk));
        }
    }

    fn frame_blobs(&self, bounds: CellRect, tiles: &mut Field<Tile>, chunk: ChunkPos) {
        let chunk_at = |at| {
            let (tiles, known) = (tiles.plane(at).cloned().unwrap_or_default(), bounds.mask_in(at));
            let is_blob = |tile| self.kind_of(tile) == Some(TerrainKind::Blob);
            let marked = if at == chunk { tiles.select(is_blob) } else { Mask::EMPTY };
            LayerCells { tiles, known, marked, ..LayerCells::default() }
        };
        let framed = self.frame_chunk(Layout::default(), chunk, Reach::Marked, chunk_at);
        tiles.set_plane(chunk, framed.tiles);
    }

    /// [`Terrains::frame`] for a row-major array that covers `bounds`.
    pub fn frame_slice(&self, bounds: CellRect, tiles: &mut [Tile]) -> Result<(), GridError> {
        let mut field = Field::from(GridView::new(bounds, tiles)?);
        self.frame(bounds, &mut field);
        let mut framed = Vec::new();
        field.read(bounds, &mut framed);
        tiles.copy_from_slice(&framed);
        Ok(())
    }

    /// Removes the joins between cells of a [`Connect::Same`] terrain and cells that are not of
    /// that terrain.
    fn disconnect_other_terrains(
        &self,
        bounds: CellRect,
        tiles: &Field<Tile>,
        chunk: ChunkPos,
        joins: &mut Joins,
    ) {
        let Some(plane) = tiles.plane(chunk) else { return };
        let joins_same_only = |terrain: &TerrainId| self[*terrain].connect() == Connect::Same;
        for local in plane.occupied().cells() {
            let Some(terrain) = self.terrain_of(plane.get(local)).filter(joins_same_only) else {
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
}

//! Frames chosen cells of one chunk, for every kind of terrain and on every grid of four-sided
//! cells.

use crate::frame_cell::ring;
use crate::window::{MARGIN, gather, gather_bits};
use crate::{CellState, Connect, Terrain, TerrainKind, Terrains};
use std::borrow::Borrow;
use tilewright_grid::{CellPos, ChunkPos, Layout, LocalPos, Mask, Plane, Side, Tile};

/// One chunk of one layer. The default is a chunk of which nothing is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LayerCells {
    /// The tiles.
    pub tiles: Plane<Tile>,
    /// The Wang paint.
    pub paint: Plane<u32>,
    /// The cells that are inside the map and loaded. The others count as connected.
    pub known: Mask,
    /// The cells to frame.
    pub marked: Mask,
}

/// Which cells are framed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// Only the marked cells.
    Marked,
    /// The marked cells, and the cells whose tile depends on one of them.
    Neighbors,
}

impl LayerCells {
    /// The furthest that a tile's neighbours can be, in columns or rows. Only a staggered grid
    /// reaches this far.
    pub const MARGIN: u32 = 2;

    /// What a cell holds.
    #[inline]
    pub fn get(&self, cell: LocalPos) -> CellState {
        CellState { tile: self.tiles.get(cell), paint: self.paint.get(cell) }
    }

    /// Lets `change` replace the state of each of `cells` that is known, and marks those cells.
    #[inline]
    pub fn rewrite(
        &mut self,
        cells: &Mask,
        mut change: impl FnMut(LocalPos, CellState) -> CellState,
    ) {
        let cells = *cells & self.known;
        if cells.is_empty() {
            return;
        }
        self.marked = self.marked | cells;
        self.tiles.edit(|tiles| {
            self.paint.edit(|paints| {
                for cell in cells.cells() {
                    let (tile, paint) = (&mut tiles[cell.index()], &mut paints[cell.index()]);
                    let new = change(cell, CellState { tile: *tile, paint: *paint });
                    (*tile, *paint) = (new.tile, new.paint);
                }
            });
        });
    }
}

impl Terrains {
    /// Frames the cells of `chunk` that `reach` selects, and returns the whole chunk. `chunk_at`
    /// gives that chunk and the eight round it. The result is the same whether or not those are
    /// framed yet.
    pub fn frame_chunk<S: Borrow<LayerCells>>(
        &self,
        layout: Layout,
        chunk: ChunkPos,
        reach: Reach,
        chunk_at: impl Fn(ChunkPos) -> S,
    ) -> LayerCells {
        let chunks = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| chunk_at(chunk.offset(dx, dy))));
        let block = chunks.each_ref().map(|row| row.each_ref().map(S::borrow));
        let mut center = block[1][1].clone();
        let is_staggered = layout.orientation().stagger().is_some();
        let (own, spreads) = (center.marked, reach == Reach::Neighbors);
        let marked = gather_bits(block, |at, y| at.marked.rows[y]);
        let near = if spreads { marked.near(if is_staggered { MARGIN } else { 1 }) } else { own };
        let mut cells = near & center.known & *center.tiles.occupied();

        // A 16-tile terrain that joins any tile can be framed from bit masks alone, by the row
        // kernel.
        if !is_staggered && !cells.is_empty() {
            let complex = self.complex_cells(&center.tiles, &cells);
            let beside = Side::ALL.into_iter().fold(own, |all, side| all | marked.beside(side));
            let simple = cells & beside & !complex;
            if !simple.is_empty() {
                let filled =
                    gather_bits(block, |at, y| at.tiles.occupied().rows[y] | !at.known.rows[y]);
                let joins = Side::ALL.map(|side| filled.beside(side));
                let frame = |tiles: &mut _| self.frame_sides(chunk, &simple, &joins, tiles, None);
                center.tiles.replace_occupied(frame);
            }
            cells = complex;
        }
        if cells.is_empty() {
            return center;
        }

        let known = gather_bits(block, |at, y| at.known.rows[y]);
        let (tiles, paint) = (gather(block, |at| &at.tiles), gather(block, |at| &at.paint));
        // The offsets to a cell's ring depend only on whether its column and its row are odd.
        let steps = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| {
            let step = |to: CellPos| [to.x - x, to.y - y].map(|by| (by + MARGIN as i32) as usize);
            ring(layout, CellPos::new(x, y)).map(step)
        });
        center.rewrite(&cells, |cell, state| {
            let steps = &steps[cell.y() % 2 * 2 + cell.x() % 2];
            let at = |place: usize| [cell.x() + steps[place][0], cell.y() + steps[place][1]];
            let around = |place| {
                let [x, y] = at(place);
                known.get([x, y]).then(|| CellState { tile: tiles[y][x], paint: paint[y][x] })
            };
            let is_due = own.get(cell)
                || (0..8).any(|place| marked.get(at(place)) && self.depends_on(state, place));
            if is_due { self.frame_cell(chunk.cell(cell), state, around) } else { state }
        });
        LayerCells { marked: own, ..center }
    }

    /// The cells among `cells` that the row kernel cannot frame, because their tile depends on more
    /// than which of their sides are filled.
    fn complex_cells(&self, tiles: &Plane<Tile>, cells: &Mask) -> Mask {
        let is_simple = |terrain: &Terrain| {
            terrain.kind() == TerrainKind::Sides && terrain.connect() == Connect::Any
        };
        let is_complex = |tile| self.terrain_of(tile).is_some_and(|id| !is_simple(&self[id]));
        if !self.any_joins_same && !self.any_sees_corners {
            return Mask::EMPTY;
        } else if tiles.dense().is_none() {
            return *cells & tiles.select(is_complex);
        }
        let mut found = Mask::EMPTY;
        cells
            .cells()
            .filter(|&cell| is_complex(tiles.get(cell)))
            .for_each(|at| found.set(at, true));
        found
    }
}

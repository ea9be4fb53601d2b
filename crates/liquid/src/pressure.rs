//! The phase of a step that brings connected liquid to one level.
//!
//! A *body* is a connected group of full cells of one kind. The highest cells of its surface give
//! liquid to the lowest cells beside it that have room, at most half of their difference in height.
//! Each move lowers liquid, so a body always comes to rest.
//!
//! Bodies are found a chunk at a time, and from the top down. Most steps look at only a few chunks of
//! a large one, and keep a cell awake until a later step has seen all of it.

use crate::cell_editor::CellEditor;
use crate::cell_set::{Batch, CellSet};
use crate::{Liquid, LiquidKind, simd};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Halo, Mask, Side};

const FULL: u8 = u8::MAX;
/// The most units that one cell gives or gets in a step.
const MAX_TRANSFER: u8 = 64;
/// The number of a body's chunks that every turn may search. A turn is a step in which the kind
/// moves. Every second turn may search twice as many, every fourth turn four times as many, and so
/// on.
const CHUNKS_PER_TURN: usize = 32;
/// The most cells of lighter liquid that a body lifts.
const MAX_LIFTED: usize = 32;

/// The cells of a chunk through which a body of one kind can extend.
#[derive(Clone, Copy)]
struct BodyMasks {
    /// The cells that are full of the kind.
    full: Mask,
    /// The full cells, and the partly filled cells of other kinds that are no lighter. Such cells
    /// do not split a body in two.
    all: Mask,
}

/// The search for the bodies of one kind in one step.
struct BodySearch {
    kind: LiquidKind,
    masks: FxHashMap<ChunkPos, BodyMasks>,
    /// The cells that belong to the bodies found so far.
    visited: CellSet,
}

/// The height of the surface in a cell that holds `amount`, in units of liquid.
fn surface_height(cell: CellPos, amount: u8) -> i64 {
    i64::from(amount) - i64::from(FULL) * i64::from(cell.y)
}

/// Returns the cells of `within` that are connected to any of `seeds`.
fn flood(seeds: &Mask, within: &Mask) -> Mask {
    let along_row = |seeds: u32, within: u32| {
        let upward =
            |seeds: u32, within: u32| (within.wrapping_add(seeds) ^ within) & within | seeds;
        upward(seeds, within) | upward(seeds.reverse_bits(), within.reverse_bits()).reverse_bits()
    };
    let mut found = *seeds & *within;
    loop {
        let (before, mut last) = (found, 0);
        for y in (0..CHUNK_SIDE).chain((0..CHUNK_SIDE).rev()) {
            last = along_row((found.rows[y] | last) & within.rows[y], within.rows[y]);
            found.rows[y] = last;
        }
        if found == before || found == *within {
            return found;
        }
    }
}

impl CellEditor<'_> {
    /// Moves each body of `kind` that holds a served cell toward one level.
    pub(crate) fn equalize(&mut self, kind: LiquidKind, served: &CellSet) {
        let turn = self.grid.schedule.step / u64::from(self.grid.liquids.properties(kind).interval);
        let max_chunks = CHUNKS_PER_TURN << turn.trailing_zeros().min(20);
        let mut search =
            BodySearch { kind, masks: FxHashMap::default(), visited: CellSet::default() };
        let seeds = Batch::select(served, |chunk| self.masks(&mut search, chunk).full);
        let mut bodies = Vec::new();
        for part in seeds.chunks() {
            while let Some(seed) =
                (part.cells & !search.visited.cells_in(part.chunk)).cells().next()
            {
                bodies.push(self.body_at(part.chunk.cell(seed), max_chunks, &mut search));
            }
        }
        // Bodies may share a cell with room, so their order must not follow from the chunks.
        bodies.sort_by_cached_key(|body| {
            body.chunks().filter_map(|(chunk, cells)| Some(chunk.cell(cells.cells().next()?))).min()
        });
        bodies.iter().for_each(|body| self.level_body(body, kind));
    }

    fn masks(&self, search: &mut BodySearch, chunk: ChunkPos) -> BodyMasks {
        *search.masks.entry(chunk).or_insert_with(|| {
            let Some(plane) = self.grid.cells.plane(chunk) else {
                return BodyMasks { full: Mask::EMPTY, all: Mask::EMPTY };
            };
            let (kind, full) =
                (search.kind, plane.select(|held| held == Liquid::full(search.kind)));
            let heavy = simd::kinds_in(Some(plane))
                .kinds()
                .filter(|&other| other != kind && !self.grid.liquids.is_lighter(other, kind));
            let films = heavy.map(|other| {
                plane.select(|held| held.kind() == Some(other) && held.amount() < FULL)
            });
            BodyMasks { full, all: films.fold(full, |all, films| all | films) }
        })
    }

    /// Finds the full cells of the body at `seed`, in at most `max_chunks` chunks. If that may not
    /// be the whole body, it wakes `seed` for a later step.
    fn body_at(&mut self, seed: CellPos, max_chunks: usize, search: &mut BodySearch) -> CellSet {
        let (mut body, mut is_whole) = (CellSet::default(), true);
        let mut waiting = BTreeMap::from([(seed.chunk(), Mask::of_cell(seed.local()))]);
        while let Some((chunk, seeds)) = waiting.pop_first() {
            let (masks, visited, own) =
                (self.masks(search, chunk), search.visited.cells_in(chunk), body.cells_in(chunk));
            is_whole &= (seeds & visited & !own).is_empty();
            let found = flood(&seeds, &(masks.all & !visited));
            if found.is_empty() {
                continue;
            } else if own.is_empty() && body.chunk_count() == max_chunks {
                is_whole = false;
                break;
            }
            body.add(chunk, found);
            search.visited.add(chunk, found);
            for side in Side::ALL.into_iter().filter(|&side| found.touches(side)) {
                let seeds = waiting.entry(chunk.neighbor(side)).or_default();
                *seeds = *seeds | across_border(&found, side);
            }
        }
        if !is_whole {
            self.wake(seed);
        }
        body.retain(|chunk| &search.masks[&chunk].full);
        body
    }

    fn level_body(&mut self, body: &CellSet, kind: LiquidKind) {
        let (mut tops, mut outlets) = (Vec::new(), Vec::new());
        for (chunk, cells) in body.chunks() {
            let near =
                Halo::gather(
                    chunk,
                    |at| if at.y <= chunk.y { body.cells_in(at) } else { Mask::EMPTY },
                );
            for side in [Side::Up, Side::Left, Side::Right] {
                for cell in (*cells & !near.beside(side)).cells().map(|cell| chunk.cell(cell)) {
                    let next = cell.neighbor(side);
                    let held = self.amount_for(next, kind);
                    match (side, held) {
                        (Side::Up, Some(FULL)) => {}
                        (Side::Up, Some(amount @ 1..)) => {
                            tops.push((Reverse(surface_height(next, amount)), next))
                        }
                        (Side::Up, _) => tops.push((Reverse(surface_height(cell, FULL)), cell)),
                        _ => {}
                    }
                    let held =
                        held.or((side == Side::Up && self.holds_lighter(next, kind)).then_some(0));
                    outlets.extend(
                        held.filter(|&held| held < FULL)
                            .map(|held| (surface_height(next, held), next)),
                    );
                }
            }
        }
        tops.sort_unstable();
        outlets.sort_unstable();
        outlets.dedup();
        let mut tops = tops.into_iter().map(|(_, cell)| cell).peekable();
        for (_, outlet) in outlets {
            let mut wanted = MAX_TRANSFER;
            while let Some(&top) = tops.peek().filter(|_| wanted > 0) {
                let [has, held] =
                    [top, outlet].map(|cell| self.get(cell).amount_for(kind).unwrap_or(0));
                let half = ((surface_height(top, has) - surface_height(outlet, held)) / 2)
                    .clamp(0, FULL.into()) as u8;
                let moved = half.min(has).min(FULL - held).min(wanted);
                if has > 0 && (moved == 0 || !self.make_room(outlet, kind)) {
                    break;
                } else if has > 0 {
                    self.pour(top, outlet, moved);
                }
                wanted -= moved;
                tops.next();
            }
        }
    }

    /// Lifts any lighter liquid out of a cell, and returns whether the cell is then open to a kind.
    fn make_room(&mut self, cell: CellPos, kind: LiquidKind) -> bool {
        let mut column = std::iter::successors(Some(cell), |at| Some(at.neighbor(Side::Up)))
            .take(MAX_LIFTED + 1);
        match column.find(|&at| !self.holds_lighter(at, kind)) {
            Some(top) if top == cell => self.get(cell).amount_for(kind).is_some(),
            Some(top) if self.amount_for(top, kind) == Some(0) => {
                self.shift(cell, top);
                true
            }
            _ => false,
        }
    }
}

/// Returns the cells of the neighbouring chunk on `side` that touch `cells` across the border.
fn across_border(cells: &Mask, side: Side) -> Mask {
    const LAST: usize = CHUNK_SIDE - 1;
    Mask::from_rows(|y| match side {
        Side::Up if y == LAST => cells.rows[0],
        Side::Down if y == 0 => cells.rows[LAST],
        Side::Left => cells.rows[y] << LAST,
        Side::Right => cells.rows[y] >> LAST,
        _ => 0,
    })
}

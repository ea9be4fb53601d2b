//! Finding an old cell in today's map, whose LDtk levels may have moved.

use super::matcher::Matcher;
use super::{Legend, SetAsideReason};
use std::collections::BTreeMap;
use std::ops::Range;
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, ChunkPos, Mask};
use tilewright_store::Level;

/// For each level of an old legend, its index in today's. The list is empty if every cell stays
/// where it is.
#[derive(Debug)]
pub(super) struct LevelMatch(Vec<Option<usize>>);

/// Columns and rows to move by.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shift {
    pub(super) dx: i32,
    pub(super) dy: i32,
}

/// Some cells of a chunk, and where they go.
pub(super) struct Move {
    pub(super) cells: Mask,
    pub(super) to: Result<Shift, SetAsideReason>,
}

impl Shift {
    fn between(then: &Level, now: &Level) -> Shift {
        let along = |span: fn(CellRect) -> Range<i32>, part: fn(CellPos) -> i32| {
            let end_in_world = |level: &Level| {
                Some(i64::from(part(level.in_world?)) + span(level.cells).len() as i64)
            };
            // If the level's right or bottom edge has stayed where it was in the world, then any
            // resize was at its left or top, and its contents stay aligned with that unmoved edge.
            match end_in_world(then).is_some() && end_in_world(then) == end_in_world(now) {
                true => span(now.cells).end.saturating_sub(span(then.cells).end),
                false => span(now.cells).start.saturating_sub(span(then.cells).start),
            }
        };
        Shift {
            dx: along(CellRect::columns, |cell| cell.x),
            dy: along(CellRect::rows, |cell| cell.y),
        }
    }

    /// The cells of a chunk that this shift moves into `rect`.
    fn landing_in(self, rect: CellRect, chunk: ChunkPos) -> Mask {
        let back =
            |x: i32, y: i32| CellPos::new(x.saturating_sub(self.dx), y.saturating_sub(self.dy));
        let (columns, rows) = (rect.columns(), rect.rows());
        CellRect::between(back(columns.start, rows.start), back(columns.end, rows.end))
            .mask_in(chunk)
    }
}

/// How many columns and rows lie between a cell and a rectangle.
fn distance(cell: CellPos, rect: CellRect) -> i64 {
    let along = |at: i32, span: Range<i32>| {
        (i64::from(span.start) - i64::from(at)).max(i64::from(at) - i64::from(span.end) + 1).max(0)
    };
    along(cell.x, rect.columns()) + along(cell.y, rect.rows())
}

impl LevelMatch {
    pub(super) fn new(old: &Legend, today: &Legend) -> LevelMatch {
        if today.levels.is_empty() || old.levels == today.levels {
            return LevelMatch(Vec::new());
        }
        let matcher = Matcher::new(&old.levels, &today.levels);
        LevelMatch(matcher.by(|level| Some(&level.id)).by(|level| Some(&level.name)).finish())
    }

    /// Works out where `cells` go in today's map. A cell moves with its level. A cell between the
    /// levels moves with the nearest one, but is set aside if it would land inside any level.
    pub(super) fn moves(
        &self,
        old: &Legend,
        today: &Legend,
        chunk: ChunkPos,
        cells: Mask,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut add =
            |cells: Mask, to| moves.extend((!cells.is_empty()).then_some(Move { cells, to }));
        if self.0.is_empty() {
            let inside = today.cells.mask_in(chunk);
            add(cells & inside, Ok(Shift::default()));
            add(cells & !inside, Err(SetAsideReason::Outside));
            return moves;
        }
        for (index, cells) in by_level(old, chunk, cells) {
            let then = &old.levels[index];
            let Some(now) = self.0[index].map(|index| &today.levels[index]) else {
                add(cells, Err(SetAsideReason::Level(then.name.clone())));
                continue;
            };
            let (shift, own) = (Shift::between(then, now), then.cells.mask_in(chunk));
            let mut room = own & shift.landing_in(now.cells, chunk);
            if !(cells & !own).is_empty() {
                let levels = today.levels.iter().map(|level| shift.landing_in(level.cells, chunk));
                room = room | !levels.fold(own, |all, level| all | level);
            }
            room = room & shift.landing_in(today.cells, chunk);
            add(cells & room, Ok(shift));
            add(cells & !room, Err(SetAsideReason::Outside));
        }
        moves
    }
}

/// Groups `cells` by the index of the level that each is in, or is nearest to.
fn by_level(legend: &Legend, chunk: ChunkPos, cells: Mask) -> BTreeMap<usize, Mask> {
    let from = |cell, index: usize| distance(cell, legend.levels[index].cells);
    let nearest = (0..legend.levels.len()).map(|index| from(chunk.origin(), index)).min();
    let limit = nearest.unwrap_or_default() + 4 * CHUNK_SIDE as i64;
    let near: Vec<_> =
        (0..legend.levels.len()).filter(|&index| from(chunk.origin(), index) <= limit).collect();
    let mut groups = BTreeMap::<usize, Mask>::new();
    for cell in cells.cells() {
        if let Some(&index) = near.iter().min_by_key(|&&index| from(chunk.cell(cell), index)) {
            groups.entry(index).or_default().set(cell, true);
        }
    }
    groups
}

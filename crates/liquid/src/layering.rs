//! The phase of a step for different kinds that meet: the denser kind sinks, and no kind dams
//! another.
//!
//! Each move lowers or evens out the kind that makes it. Liquid that is at least as dense as that
//! kind is only ever pushed sideways, a whole cell at a time. So the densest kind comes to rest
//! first, and then each lighter one in turn.

use crate::cell_editor::CellEditor;
use crate::cell_set::{Batch, CellSet};
use crate::liquid::KindSet;
use crate::{Liquid, LiquidKind, simd};
use rustc_hash::FxHashSet;
use std::ops::Range;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Mask, Side};

const FULL: u8 = u8::MAX;
/// The last column of a chunk.
const LAST: i32 = CHUNK_SIDE as i32 - 1;
/// A cell with at least this many units can lift any amount of a lighter liquid. One with fewer can
/// lift only as much as it holds itself.
const MIN_AMOUNT_TO_LIFT: u8 = 32;

impl CellEditor<'_> {
    /// Sorts the kinds by density in each *stretch* that holds a served cell. A stretch is a row of
    /// wet cells with no gap.
    pub(crate) fn sort_by_density(&mut self, served: &CellSet) {
        let mixed = self.mixed_chunks(served);
        let cells =
            Batch::select(
                served,
                |chunk| if mixed.contains(&chunk) { Mask::FULL } else { Mask::EMPTY },
            );
        let mut last: Option<(i32, Range<i32>)> = None;
        for cell in cells.cells() {
            if last.as_ref().is_some_and(|(y, columns)| *y == cell.y && columns.contains(&cell.x)) {
                continue;
            }
            let Some(kind) = self.get(cell).kind() else { continue };
            let columns = self.stretch_of(cell);
            if (cell.y - 1..=cell.y + 1).any(|y| self.has_other_kinds(y, &columns, kind)) {
                self.layer_stretch(cell.y, columns.clone());
            }
            last = Some((cell.y, columns));
        }
    }

    /// Returns the columns of the stretch that a wet cell is in.
    fn stretch_of(&self, cell: CellPos) -> Range<i32> {
        let wet_in =
            |x| self.grid.cells.occupied(CellPos::new(x, cell.y).chunk()).rows[cell.local().y()];
        let (mut start, mut end) = (cell.x, cell.x);
        while let count @ 1.. = (wet_in(start - 1) << (LAST - ((start - 1) & LAST))).leading_ones()
        {
            start -= count as i32;
        }
        while let count @ 1.. = (wet_in(end) >> (end & LAST)).trailing_ones() {
            end += count as i32;
        }
        start..end
    }

    /// Whether any of the `columns` of row `y` holds a liquid other than `kind`.
    #[inline]
    fn has_other_kinds(&self, y: i32, columns: &Range<i32>, kind: LiquidKind) -> bool {
        let mut first = CellPos::new(columns.start, y);
        while first.x < columns.end {
            let (local, count) = (first.local(), columns.end.min((first.x | LAST) + 1) - first.x);
            if let Some(plane) = self.grid.cells.plane(first.chunk()) {
                let row = plane.row(local.y());
                if row[local.x()..][..count as usize]
                    .iter()
                    .any(|held| held.amount_for(kind).is_none())
                {
                    return true;
                }
            }
            first.x += count;
        }
        false
    }

    /// Finds the served chunks whose stretches may have more than one kind in, above or below them.
    /// Moves can carry a kind upward within a step, so the chunks above a mixed chunk count as
    /// mixed too.
    fn mixed_chunks(&self, served: &CellSet) -> FxHashSet<ChunkPos> {
        let cells = &self.grid.cells;
        let (mut mixed, mut seen) = (FxHashSet::default(), FxHashSet::default());
        let mut chunks: Vec<_> = served.chunks().map(|(chunk, _)| chunk).collect();
        chunks.sort_unstable_by(|a, b| b.cmp(a));
        for chunk in chunks {
            if seen.contains(&chunk) {
                continue;
            }
            let end = |side| {
                let next =
                    |&at: &ChunkPos| cells.occupied(at).touches(side).then(|| at.neighbor(side));
                std::iter::successors(Some(chunk), next).last().unwrap_or(chunk).x
            };
            let row = (end(Side::Left)..=end(Side::Right)).map(|x| ChunkPos::new(x, chunk.y));
            let near = row.clone().flat_map(|at| [-1, 0, 1].map(|dy| at.offset(0, dy)));
            let kinds = near
                .clone()
                .map(|at| simd::kinds_in(cells.plane(at)))
                .fold(KindSet::default(), KindSet::with);
            if kinds.has_several() || near.clone().any(|at| mixed.contains(&at)) {
                mixed.extend(row.clone());
            }
            seen.extend(row.filter(|&at| {
                cells.occupied(at).touches(Side::Left) && cells.occupied(at).touches(Side::Right)
            }));
        }
        mixed
    }

    fn layer_stretch(&mut self, y: i32, columns: Range<i32>) {
        let cells = columns.clone().map(|x| CellPos::new(x, y));
        for cell in cells.clone() {
            let below = cell.neighbor(Side::Down);
            if let Some(kind) = self.get(cell).kind()
                && self.holds_lighter(below, kind)
                && self.may_move(cell, kind)
            {
                self.swap(cell, below);
            }
        }
        let first = self.get(CellPos::new(columns.start, y)).kind();
        if first.is_some_and(|kind| self.has_other_kinds(y, &columns, kind)) {
            cells.clone().for_each(|cell| self.press_aside(cell, Side::Right));
            cells.clone().rev().for_each(|cell| self.press_aside(cell, Side::Left));
        }
        self.press_down(cells.clone().chain([CellPos::new(columns.end, y)]));
        self.press_down(cells.rev().chain([CellPos::new(columns.start - 1, y)]));
    }

    #[inline]
    pub(crate) fn holds_lighter(&self, cell: CellPos, kind: LiquidKind) -> bool {
        self.get(cell)
            .kind()
            .is_some_and(|other| other != kind && self.grid.liquids.is_lighter(other, kind))
    }

    /// Whether `kind` moves in this step. If it does not, this wakes `cell` so that it is tried
    /// again.
    fn may_move(&mut self, cell: CellPos, kind: LiquidKind) -> bool {
        let is_due = self.grid.liquids.is_due(kind, self.grid.schedule.step);
        if !is_due {
            self.wake(cell);
        }
        is_due
    }

    /// Moves a cell's liquid through, under or past the other kinds that lie on one side of it.
    fn press_aside(&mut self, cell: CellPos, side: Side) {
        let (own, next) = (self.get(cell), cell.neighbor(side));
        let Some(kind) = own.kind().filter(|&kind| self.get(next).amount_for(kind).is_none())
        else {
            return;
        };
        let line = std::iter::successors(Some(next), |at| Some(at.neighbor(side)));

        // Looking along the lighter liquid beside it, the cell sinks at the first place where it
        // can.
        let is_lower = |at: &CellPos| {
            let held = self.get(*at);
            self.holds_lighter(*at, kind) || held.kind() == Some(kind) && held.amount() < FULL
        };
        let mut floors = line
            .clone()
            .take_while(|&at| self.holds_lighter(at, kind))
            .map(|at| at.neighbor(Side::Down));
        if let Some(lower) = floors.find(is_lower) {
            match self.get(lower).amount_for(kind) {
                _ if !self.may_move(cell, kind) => {}
                Some(held) => self.pour(cell, lower, own.amount().min(FULL - held)),
                None => self.swap(cell, lower),
            }
            return;
        }

        let is_smaller = |at: CellPos| {
            self.get(at).amount_for(kind).is_none() && self.get(at).amount() < own.amount()
        };
        let beyond = line.clone().find(|&at| !is_smaller(at)).unwrap_or(next);
        let (above, pushed) = (next.neighbor(Side::Up), self.get(next));
        match self.amount_for(beyond, kind).filter(|&held| own.amount().saturating_sub(held) >= 2) {
            Some(_) if !self.may_move(cell, kind) => {}
            Some(0) => {
                self.shift(next, beyond);
                self.pour(cell, next, own.amount() / 2);
            }
            Some(held) => self.pour(cell, beyond, (own.amount() - held) / 2),
            None => {
                let room_above = pushed
                    .kind()
                    .and_then(|other| self.amount_for(above, other))
                    .map(|held| FULL - held);
                if self.holds_lighter(next, kind)
                    && own.amount() >= pushed.amount().clamp(2, MIN_AMOUNT_TO_LIFT)
                    && room_above >= Some(pushed.amount())
                    && self.may_move(cell, kind)
                {
                    self.pour(next, above, pushed.amount());
                    self.pour(cell, next, own.amount() / 2);
                }
            }
        }
    }

    /// Lets liquid that lies on a partly filled cell of another kind drain to a cell further along
    /// the stretch that has room for it.
    fn press_down(&mut self, cells: impl Iterator<Item = CellPos>) {
        let mut pressing: Option<(CellPos, LiquidKind)> = None;
        for cell in cells {
            let held = self.get(cell);
            if let Some((source, kind)) =
                pressing.filter(|&(_, kind)| held.amount_for(kind).is_some())
            {
                pressing = None;
                if held.amount() < FULL && !self.is_blocked(cell) && self.may_move(source, kind) {
                    let target =
                        if held == Liquid::NONE { source.neighbor(Side::Down) } else { cell };
                    self.shift(target, cell);
                    self.pour(source, target, self.get(source).amount().min(FULL - held.amount()));
                }
                continue;
            }
            let above = cell.neighbor(Side::Up);
            let other = self.get(above).kind().filter(|&kind| held.amount_for(kind).is_none());
            pressing =
                other.map(|kind| (above, kind)).or(pressing).filter(|_| held.amount() < FULL);
        }
    }
}

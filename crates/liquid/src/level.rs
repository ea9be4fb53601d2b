//! The phase of a step that levels pools, so that they come to rest flat.
//!
//! Each change here either lowers liquid or evens out a row, so a pool always comes to rest.

use crate::cell_set::{Batch, CellSet};
use crate::workspace::Workspace;
use crate::{Liquid, LiquidKind};
use std::ops::Range;
use tilewright_grid::{CHUNK_SIDE, CellPos, Mask, Side};

const FULL: u8 = u8::MAX;

/// Levels each [`Run`] that holds a served cell, once and bottom row first, until the lengths of
/// the runs add up to `budget`. Returns one cell of each run that must wait for a later step.
pub(crate) fn level(served: &CellSet, budget: u32, workspace: &mut Workspace<'_>) -> Vec<CellPos> {
    let (mut last, mut spent) = (None::<Run>, 0);
    // `at_border` is where the last waiting run that reached the end of its chunk would go on.
    let (mut waiting, mut at_border) = (Vec::new(), None);
    for (first, mut columns) in Batch::select(served, |_| Mask::FULL).rows() {
        while columns != 0 {
            let x = columns.trailing_zeros();
            let cell = first.offset(x as i32, 0);
            columns &= columns - 1;
            if let Some(run) =
                last.as_ref().filter(|run| run.y == cell.y && run.columns.contains(&cell.x))
            {
                columns &= u32::MAX.checked_shl(run.columns.end.abs_diff(first.x)).unwrap_or(0);
            } else if spent < budget.max(1) as usize {
                last = Run::through(cell, workspace).inspect(|run| run.level(workspace));
                spent += last.as_ref().map_or(0, |run| run.columns.len());
            } else if let Some(kind) = workspace.kind_at(cell) {
                // All the row's cells of this kind are dealt with at once.
                let own = (columns | 1 << x) & columns_of(cell, kind, workspace);
                let resting = own & resting_columns(cell, kind, workspace);
                let goes_on = resting & 1 == 1 && at_border == Some((first, kind));
                let starts = resting & !(resting << 1) & !u32::from(goes_on);
                waiting.extend(Mask::columns(starts).map(|x| first.offset(x as i32, 0)));
                if resting >> (CHUNK_SIDE - 1) == 1 {
                    at_border = Some((first.offset(CHUNK_SIDE as i32, 0), kind));
                }
                columns &= !own;
            }
        }
    }
    waiting
}

/// Whether a cell holds liquid of this kind that cannot fall.
#[inline]
fn rests(cell: CellPos, kind: LiquidKind, workspace: &mut Workspace<'_>) -> bool {
    workspace.kind_at(cell) == Some(kind)
        && workspace.amount_for(cell.neighbor(Side::Down), kind).is_none_or(|amount| amount == FULL)
}

/// The columns that hold liquid of this kind, in the row of a cell across its chunk.
#[inline]
fn columns_of(cell: CellPos, kind: LiquidKind, workspace: &mut Workspace<'_>) -> u32 {
    let (own, codes) = (Liquid::full(kind).0, workspace.row(cell));
    Mask::row_from_fn(|x| codes[x] >> 8 == own >> 8)
}

/// The columns for which [`rests`] is true, in the row of a cell across its chunk.
#[inline]
fn resting_columns(cell: CellPos, kind: LiquidKind, workspace: &mut Workspace<'_>) -> u32 {
    let own = Liquid::full(kind).0;
    let (codes, below) = (*workspace.row(cell), workspace.row(cell.neighbor(Side::Down)));
    let is_own = |code: u16| code >> 8 == own >> 8;
    Mask::row_from_fn(|x| {
        is_own(codes[x]) & ((below[x] == own) | (below[x] != 0) & !is_own(below[x]))
    })
}

/// Cuts some cells of a row at the borders of chunks. Gives the first cell of each part, and its columns in its chunk.
fn parts(columns: Range<i32>, y: i32) -> impl Iterator<Item = (CellPos, Range<usize>)> {
    let mut x = columns.start;
    std::iter::from_fn(move || {
        let first = (x < columns.end).then_some(CellPos::new(x, y))?;
        let length = (CHUNK_SIDE - first.local().x()).min(columns.end.abs_diff(x) as usize);
        x += length as i32;
        Some((first, first.local().x()..first.local().x() + length))
    })
}

/// Wet cells of one kind side by side, none of which can fall.
struct Run {
    kind: LiquidKind,
    y: i32,
    columns: Range<i32>,
}

impl Run {
    /// Returns the longest run that holds `cell`, unless that cell is dry, is blocked or can fall.
    fn through(cell: CellPos, workspace: &mut Workspace<'_>) -> Option<Run> {
        let kind = workspace.kind_at(cell).filter(|&kind| rests(cell, kind, workspace))?;
        let (mut start, mut end) = (cell.x, cell.x);
        loop {
            let next = CellPos::new(end, cell.y);
            let count =
                (resting_columns(next, kind, workspace) >> next.local().x()).trailing_ones();
            end += count as i32;
            if next.local().x() + (count as usize) < CHUNK_SIDE {
                break;
            }
        }
        loop {
            let next = CellPos::new(start - 1, cell.y);
            let count = (resting_columns(next, kind, workspace)
                << (CHUNK_SIDE - 1 - next.local().x()))
            .leading_ones();
            start -= count as i32;
            if count as usize <= next.local().x() {
                break;
            }
        }
        Some(Run { kind, y: cell.y, columns: start..end })
    }

    /// Shares the liquid evenly among the run and the open cell at each end.
    fn level(&self, workspace: &mut Workspace<'_>) {
        let at = |x| CellPos::new(x, self.y);
        let mut is_open = |x| i32::from(workspace.amount_for(at(x), self.kind).is_some());
        let Range { start, end } = self.columns;
        let row = start - is_open(start - 1)..end + is_open(end);
        let cells = row.len() as u64;

        let (mut total, mut least, mut most) = (0, i16::from(FULL), 0);
        for (first, columns) in parts(row.clone(), self.y) {
            // A loop over the whole row, which skips by masks, is a few vector instructions.
            let (mut sum, columns) = (0, columns.start as i16..columns.end as i16);
            for (&code, x) in workspace.row(first).iter().zip(0i16..) {
                let is_in = -i16::from((columns.start <= x) & (x < columns.end));
                let amount = i16::from(Liquid(code).amount());
                sum += amount & is_in;
                (least, most) = (least.min(amount | !is_in & 0xFF), most.max(amount & is_in));
            }
            total += sum as u64;
        }
        if most - least <= 1 {
            if most < FULL.into() {
                return;
            }
            // The row is flat, but liquid lying on one part may still stand two units above
            // another.
            let drawn = self.draw_from_above(cells * u64::from(FULL) - total, workspace);
            if drawn == 0 {
                return;
            }
            total += drawn;
        }
        let (share, spare) = ((total / cells) as u8, total % cells);
        let (richer, poorer) =
            (row.start..row.start + spare as i32, row.start + spare as i32..row.end);
        for (columns, amount) in [(richer, share.wrapping_add(1)), (poorer, share)] {
            for (first, columns) in parts(columns, self.y) {
                let mut codes = *workspace.row(first);
                codes[columns].fill(Liquid::new(self.kind, amount).0);
                workspace.set_row(first, codes);
            }
        }
    }

    /// Takes up to `room` units from the cells that lie on the run's full cells.
    fn draw_from_above(&self, room: u64, workspace: &mut Workspace<'_>) -> u64 {
        let mut drawn = 0;
        for cell in self.columns.clone().map(|x| CellPos::new(x, self.y)) {
            if drawn == room {
                break;
            }
            let above = cell.neighbor(Side::Up);
            if workspace.amount_for(cell, self.kind) == Some(FULL)
                && let Some(amount) = workspace.amount_for(above, self.kind)
            {
                let taken = u64::from(amount).min(room - drawn);
                workspace.set(above, Liquid::new(self.kind, amount - taken as u8));
                drawn += taken;
            }
        }
        drawn
    }
}

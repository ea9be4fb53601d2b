//! The phase of a step that levels pools, so that they come to rest flat.
//!
//! Each change here either lowers liquid or evens out a row, so a pool always comes to rest.

use crate::cell_set::{Batch, CellSet};
use crate::workspace::Workspace;
use crate::{Liquid, LiquidKind};
use std::ops::Range;
use tilewright_grid::{CellPos, Mask, Side};

const FULL: u8 = u8::MAX;

/// Levels each [`Run`] that holds a served cell, once and bottom row first, until the lengths of
/// the runs add up to `budget`. Returns one cell of each run that must wait for a later step.
pub(crate) fn level(served: &CellSet, budget: u32, workspace: &mut Workspace<'_>) -> Vec<CellPos> {
    let (mut last, mut spent) = (None::<Run>, 0);
    let (mut waiting, mut last_waiting) = (Vec::new(), None);
    for cell in Batch::select(served, |_| Mask::FULL).cells() {
        if last.as_ref().is_some_and(|run| run.y == cell.y && run.columns.contains(&cell.x)) {
            continue;
        } else if spent < budget.max(1) as usize {
            last = Run::through(cell, workspace).inspect(|run| run.level(workspace));
            spent += last.as_ref().map_or(0, |run| run.columns.len());
        } else if let Some(kind) =
            workspace.kind_at(cell).filter(|&kind| rests(cell, kind, workspace))
        {
            let is_same_run =
                last_waiting.replace((cell, kind)) == Some((cell.neighbor(Side::Left), kind));
            waiting.extend((!is_same_run).then_some(cell));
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

/// Wet cells of one kind side by side, none of which can fall.
struct Run {
    kind: LiquidKind,
    y: i32,
    columns: Range<i32>,
}

impl Run {
    /// Returns the longest run that holds `cell`, unless that cell is dry, is blocked or can fall.
    fn through(cell: CellPos, workspace: &mut Workspace<'_>) -> Option<Run> {
        let kind = workspace.kind_at(cell)?;
        let mut rests = |x| rests(CellPos::new(x, cell.y), kind, workspace);
        let end = (cell.x..i32::MAX).find(|&x| !rests(x)).filter(|&end| end > cell.x)?;
        let start = (i32::MIN..cell.x).rfind(|&x| !rests(x))? + 1;
        Some(Run { kind, y: cell.y, columns: start..end })
    }

    /// Shares the liquid evenly among the run and the open cell at each end.
    fn level(&self, workspace: &mut Workspace<'_>) {
        let at = |x| CellPos::new(x, self.y);
        let mut is_open = |x| i32::from(workspace.amount_for(at(x), self.kind).is_some());
        let Range { start, end } = self.columns;
        let row = start - is_open(start - 1)..end + is_open(end);
        let cells = row.len() as u64;

        let (mut total, mut least, mut most) = (0, FULL, 0);
        for amount in row.clone().filter_map(|x| workspace.amount_for(at(x), self.kind)) {
            total += u64::from(amount);
            (least, most) = (least.min(amount), most.max(amount));
        }
        if most - least <= 1 {
            // The row is flat, but liquid lying on one part may still stand two units above
            // another.
            let drawn = self.draw_from_above(cells * u64::from(FULL) - total, workspace);
            if drawn == 0 {
                return;
            }
            total += drawn;
        }
        let (share, spare) = ((total / cells) as u8, total % cells);
        for (x, index) in row.zip(0..) {
            workspace.set(at(x), Liquid::new(self.kind, share + u8::from(index < spare)));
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

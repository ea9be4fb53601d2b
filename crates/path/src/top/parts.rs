//! The *parts* of a chunk: the sets of its open cells that are connected without leaving the chunk.

use super::regions::RegionId;
use crate::moves::Moves;
use tilewright_grid::{CHUNK_AREA, CHUNK_SIDE, LocalPos, Mask};

#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) any_cell: LocalPos,
    pub(super) size: u16,
    /// Whether the part has a cell of the chunk's `rim`, and so borders on an absent cell.
    pub(super) is_exposed: bool,
    pub(super) region: RegionId,
}

/// The parts of one chunk, stored by runs. A *run* is a stretch of open cells in one row, and runs
/// are numbered row by row.
#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    /// The first cell of each run.
    starts: Mask,
    /// For each row, the number of runs above it.
    runs_above: [u16; CHUNK_SIDE],
    /// For each run, the index of its part in `list`.
    of_run: Vec<u16>,
    pub(super) list: Vec<Part>,
}

#[inline]
pub(super) fn run_starts(row: u32) -> u32 {
    row & !(row << 1)
}

/// The first and the last column of each run of a row.
#[inline]
fn runs(row: u32) -> impl Iterator<Item = [usize; 2]> {
    Mask::columns(run_starts(row)).zip(Mask::columns(row & !(row >> 1))).map(Into::into)
}

impl Parts {
    /// Finds the parts of a chunk's open cells. The parts are in no region yet, and are not marked
    /// as exposed.
    pub(super) fn find(&mut self, open: &Mask, moves: Moves) {
        // `joined` is a union-find forest: for each run, an earlier run that it is connected to, or
        // itself. `spans` has each run's first cell and length.
        let mut joined = [0u16; CHUNK_AREA / 2];
        let mut spans = [(LocalPos::new(0, 0), 0u16); CHUNK_AREA / 2];
        let (mut count, mut above) = (0, 0);
        self.starts = Mask::from_rows(|y| run_starts(open.rows[y]));
        for (y, &row) in open.rows.iter().enumerate() {
            let first_above = self.runs_above[y.saturating_sub(1)];
            self.runs_above[y] = count as u16;
            let first = count;
            for [start, end] in runs(row) {
                (joined[count], spans[count]) =
                    (count as u16, (LocalPos::new(start, y), (end - start + 1) as u16));
                count += 1;
            }
            if row == above && moves != Moves::Six || row == 0 {
                (first..count).zip(first_above..).for_each(|(run, over)| joined[run] = over);
            } else if y > 0 {
                for shift in 0..=usize::from(moves == Moves::Six) {
                    for x in Mask::columns(run_starts(row & above >> shift)) {
                        join(&mut joined, [self.run_at(x, y), self.run_at(x + shift, y - 1)]);
                    }
                }
            }
            above = row;
        }
        self.of_run.clear();
        self.list.clear();
        for (run, (&earlier, &(first, size))) in joined.iter().zip(&spans).enumerate().take(count) {
            let index = if usize::from(earlier) == run {
                self.list.push(Part {
                    any_cell: first,
                    size: 0,
                    is_exposed: false,
                    region: RegionId::NONE,
                });
                self.list.len() as u16 - 1
            } else {
                self.of_run[usize::from(earlier)]
            };
            self.list[usize::from(index)].size += size;
            self.of_run.push(index);
        }
    }

    /// Updates the runs for a `row` in which only `cell` has changed. That cell and the open cells
    /// beside it belong to the part at `index`.
    pub(super) fn replace_row(&mut self, cell: LocalPos, row: u32, index: u16) {
        let (y, starts) = (cell.y(), run_starts(row));
        let runs_before = |starts: u32| (starts << (32 - cell.x())).count_ones() as usize;
        let run = usize::from(self.runs_above[y]) + runs_before(starts);
        let more = starts.count_ones() as i16 - self.starts.rows[y].count_ones() as i16;
        match more {
            1 => self.of_run.insert(run, index),
            -1 => _ = self.of_run.remove(run),
            _ => {}
        }
        self.starts.rows[y] = starts;
        self.runs_above[y + 1..].iter_mut().for_each(|runs| *runs = runs.wrapping_add_signed(more));
    }

    #[inline]
    fn run_at(&self, x: usize, y: usize) -> usize {
        usize::from(self.runs_above[y]) + (self.starts.rows[y] << (31 - x)).count_ones() as usize
            - 1
    }

    /// The index in `list` of an open cell's part.
    #[inline]
    pub(super) fn index_at(&self, cell: LocalPos) -> u16 {
        self.of_run[self.run_at(cell.x(), cell.y())]
    }

    #[inline]
    pub(super) fn at(&self, cell: LocalPos) -> &Part {
        &self.list[usize::from(self.index_at(cell))]
    }

    /// Marks the parts that contain any of `cells` as exposed, and all others as not exposed. The
    /// cells must be open.
    pub(super) fn expose(&mut self, cells: &Mask) {
        self.list.iter_mut().for_each(|part| part.is_exposed = false);
        for cell in Mask::from_rows(|y| run_starts(cells.rows[y])).cells() {
            let index = self.index_at(cell);
            self.list[usize::from(index)].is_exposed = true;
        }
    }

    /// The first and the last cell of each run of open cells, with the index of the run's part.
    pub(super) fn runs(&self, open: &Mask) -> impl Iterator<Item = ([LocalPos; 2], u16)> {
        let in_row = |(y, &row)| runs(row).map(move |ends| ends.map(|x| LocalPos::new(x, y)));
        open.rows.iter().enumerate().flat_map(in_row).zip(self.of_run.iter().copied())
    }
}

#[inline]
fn join(joined: &mut [u16], runs: [usize; 2]) {
    let roots = runs.map(|mut run| {
        while usize::from(joined[run]) != run {
            joined[run] = joined[usize::from(joined[run])];
            run = joined[run].into();
        }
        run
    });
    joined[roots[0].max(roots[1])] = roots[0].min(roots[1]) as u16;
}

//! The *parts* of a chunk: the sets of its open cells that are joined inside it.

use super::regions::RegionId;
use crate::moves::Moves;
use tilewright_grid::{CHUNK_AREA, CHUNK_SIDE, LocalPos, Mask};

#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) any_cell: LocalPos,
    pub(super) size: u16,
    /// Whether it has a cell of the chunk's rim.
    pub(super) is_exposed: bool,
    pub(super) region: RegionId,
}

/// A *run* is a row of open cells with no gap. Runs are numbered row by row.
#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    /// The first cell of each run.
    starts: Mask,
    /// For each row, the number of runs above it.
    runs_above: [u16; CHUNK_SIDE],
    /// The place of each run's part in the list.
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
    /// Finds the parts of some open cells. They are in no region yet, and are not exposed.
    pub(super) fn find(&mut self, open: &Mask, moves: Moves) {
        // For each run, an earlier one that it is joined to, or itself. Then also its first cell and its size.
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
            let place = if usize::from(earlier) == run {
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
            self.list[usize::from(place)].size += size;
            self.of_run.push(place);
        }
    }

    /// Takes in a `row` in which one cell has changed. That and the open cells beside it are in the part at `place`.
    pub(super) fn replace_row(&mut self, cell: LocalPos, row: u32, place: u16) {
        let (y, starts) = (cell.y(), run_starts(row));
        let runs_before = |starts: u32| (starts << (32 - cell.x())).count_ones() as usize;
        let run = usize::from(self.runs_above[y]) + runs_before(starts);
        let more = starts.count_ones() as i16 - self.starts.rows[y].count_ones() as i16;
        match more {
            1 => self.of_run.insert(run, place),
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

    /// The place in the list of an open cell's part.
    #[inline]
    pub(super) fn place_at(&self, cell: LocalPos) -> u16 {
        self.of_run[self.run_at(cell.x(), cell.y())]
    }

    #[inline]
    pub(super) fn at(&self, cell: LocalPos) -> &Part {
        &self.list[usize::from(self.place_at(cell))]
    }

    /// Marks the parts that have some open cells as exposed, and no others.
    pub(super) fn expose(&mut self, cells: &Mask) {
        self.list.iter_mut().for_each(|part| part.is_exposed = false);
        for cell in Mask::from_rows(|y| run_starts(cells.rows[y])).cells() {
            let place = self.place_at(cell);
            self.list[usize::from(place)].is_exposed = true;
        }
    }

    /// The first and the last cell of each run of the open cells, with the place of its part.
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

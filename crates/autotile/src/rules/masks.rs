//! The values round some cells as bit masks, so that a pattern is tried on 56 cells at a time.

use super::{Rule, RuleLevel, RuleSet, Term};
use std::ops::Range;
use tilewright_grid::{CellPos, CellRect, GridView};

const MARGIN: i32 = Rule::MAX_RADIUS as i32;
/// The width of a *strip*: the cells that one 64-bit word decides. The word's other bits are the
/// margin on both sides.
const STRIP: i32 = 64 - 2 * MARGIN;

/// Which cells pass each test, as bit masks.
///
/// A *word list* is a set of cells. It has one word for each strip of each row of `origins`, row by
/// row, and bit 0 is the first cell of its strip. The lists that are stored here also cover the
/// margin on all four sides.
pub(super) struct Masks {
    origins: CellRect,
    strips: usize,
    /// The cells outside the level.
    outside: Vec<u64>,
    /// For each test of the set, the cells of the level that pass it.
    passing: Vec<Vec<u64>>,
}

/// The bits that stand for `columns`, in a word whose bit 0 is the column `first`.
#[inline]
fn bits(columns: Range<i32>, first: i32) -> u64 {
    let below = |column: i32| {
        let count = column.saturating_sub(first).clamp(0, 64) as u32;
        !u64::MAX.unbounded_shl(count)
    };
    below(columns.end) & !below(columns.start)
}

impl Masks {
    pub(super) fn new(
        set: &RuleSet,
        level: &RuleLevel,
        origins: CellRect,
        values: GridView<'_, u32>,
    ) -> Masks {
        let strips = origins.width().div_ceil(STRIP as u32) as usize;
        let seen = origins.grown(Rule::MAX_RADIUS);
        let words = strips * seen.height() as usize;
        let (mut outside, mut passing) =
            (vec![u64::MAX; words], vec![vec![0; words]; set.tests.len()]);
        let firsts = |y| (0..strips as i32).map(move |strip| (seen.origin().x + strip * STRIP, y));
        for (word, (first, y)) in seen.rows().flat_map(firsts).enumerate() {
            let row = CellRect::between(CellPos::new(first, y), CellPos::new(first + 64, y + 1));
            let inside = row.intersection(level.cells);
            if inside.is_empty() {
                continue;
            }
            outside[word] = !bits(inside.columns(), first);
            let known = inside.intersection(values.rect());
            let Some(start) = values.rect().index_of(known.origin()) else { continue };
            let mut x = known.origin().x;
            for run in values.values()[start..][..known.width() as usize].chunk_by(u32::eq) {
                let cells = bits(x..x + run.len() as i32, first);
                x += run.len() as i32;
                for (&test, passing) in set.tests.iter().zip(&mut passing) {
                    passing[word] |= if set.passes(run[0], test) { cells } else { 0 };
                }
            }
        }
        Masks { origins, strips, outside, passing }
    }

    /// A word list with every cell of `origins` except for `cells`.
    pub(super) fn all_but(&self, cells: impl IntoIterator<Item = CellPos>) -> Vec<u64> {
        let width = self.origins.width() as i32;
        let row =
            (0..self.strips as i32).map(|strip| bits(0..width, strip * STRIP) & bits(0..STRIP, 0));
        let mut words = row.collect::<Vec<_>>().repeat(self.origins.height() as usize);
        for cell in cells.into_iter().filter(|&cell| self.origins.contains(cell)) {
            let (x, y) = (cell.x - self.origins.origin().x, cell.y - self.origins.origin().y);
            words[y as usize * self.strips + (x / STRIP) as usize] &= !(1 << (x % STRIP));
        }
        words
    }

    /// The cell that bit 0 stands for, in each word of a word list.
    pub(super) fn word_starts(&self) -> Vec<CellPos> {
        let columns = self.origins.columns().step_by(STRIP as usize);
        self.origins.rows().flat_map(|y| columns.clone().map(move |x| CellPos::new(x, y))).collect()
    }

    /// Removes the cells where a term does not match from a word list, and returns whether any are
    /// left.
    #[inline]
    pub(super) fn keep_matching(
        &self,
        set: &RuleSet,
        term: Term,
        out_of_bounds: Option<u32>,
        cells: &mut [u64],
    ) -> bool {
        let test = set.tests.binary_search(&term.test).expect("the set lists what its rules ask");
        let start = (MARGIN + i32::from(term.dy)) as usize * self.strips;
        let shift = (MARGIN + i32::from(term.dx)) as u32;
        let all_if = |is_so: bool| if is_so { u64::MAX } else { 0 };
        let matches_outside =
            out_of_bounds.is_some_and(|it| set.passes(it, term.test) == term.answer);
        // The masks have every cell outside the level fail every test, so a term that forbids would
        // match there and one that demands would not. `correct` flips those bits where that is
        // wrong.
        let (invert, correct) = (all_if(!term.answer), all_if(matches_outside == term.answer));
        let mut left = 0;
        let words = self.passing[test][start..].iter().zip(&self.outside[start..]);
        for (cells, (passing, outside)) in cells.iter_mut().zip(words) {
            *cells &= (passing ^ invert ^ outside & correct) >> shift;
            left |= *cells;
        }
        left != 0
    }
}

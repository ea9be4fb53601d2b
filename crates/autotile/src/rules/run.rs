//! Runs a set of rules over a rectangle of cells.

use super::chance::roll;
use super::masks::Masks;
use super::set::blocks_of;
use super::{Checker, Period, Rule, RuleLevel, RuleSet, Shift, Term};
use tilewright_grid::{CellPos, CellRect, Flips, GridView, Tile};

/// The horizontal and vertical flips of a pattern, in the order that they are tried. LDtk adds a
/// flip's index to its seed.
const FLIPS: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

/// A tile that a rule has laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleTile {
    /// The rule's index in its set.
    pub rule: u16,
    /// The cell where the rule matched.
    pub origin: CellPos,
    /// The tile, with its flips.
    pub tile: Tile,
    /// How many pixels it lies to the right of that cell, and below it.
    pub offset: [i32; 2],
}

impl RuleSet {
    /// The tiles that the rules lay where they match in the cells `origins`, in drawing order.
    ///
    /// `values` must cover [`RuleSet::inputs`]. Nothing is laid for the cells that are `killed`.
    pub fn run(
        &self,
        level: &RuleLevel,
        origins: CellRect,
        values: GridView<'_, u32>,
        killed: impl IntoIterator<Item = CellPos>,
    ) -> Vec<RuleTile> {
        let origins = origins.intersection(level.cells).intersection(CellRect::WORLD);
        if origins.is_empty() {
            return Vec::new();
        }
        let masks = Masks::new(self, level, origins, values);
        let open = masks.all_but(killed);
        let (matching, word_starts) = (FLIPS.map(|_| open.clone()), masks.word_starts());
        let tiles = Vec::with_capacity(open.iter().map(|word| word.count_ones() as usize).sum());
        let mut run = Run { set: self, level, values, masks, word_starts, open, matching, tiles };
        let mut starts = Vec::new();
        for (index, _) in (0..self.rules().len()).zip(&level.enabled).filter(|(_, is_on)| **is_on) {
            starts.push(run.tiles.len());
            run.apply(index);
        }
        // The first rule's tiles are drawn last.
        let (mut drawn, mut rest) = (Vec::with_capacity(run.tiles.len()), &run.tiles[..]);
        for start in starts.into_iter().rev() {
            drawn.extend_from_slice(&rest[start..]);
            rest = &rest[..start];
        }
        drawn
    }
}

/// One run of a set of rules. Each `Vec<u64>` is a word list, as [`Masks`] describes.
struct Run<'a> {
    set: &'a RuleSet,
    level: &'a RuleLevel,
    values: GridView<'a, u32>,
    masks: Masks,
    word_starts: Vec<CellPos>,
    /// The cells that rules may still lay tiles for. An earlier rule closes a cell if it breaks on
    /// a match, or covers the cell with an opaque tile.
    open: Vec<u64>,
    /// For each flip, the open cells where the current rule's pattern matches.
    matching: [Vec<u64>; 4],
    tiles: Vec<RuleTile>,
}

impl Run<'_> {
    fn apply(&mut self, index: usize) {
        let rule = &self.set.rules()[index];
        let matches = [0, 1, 2, 3].map(|flip| self.find(rule, flip));
        if matches == [false; 4] {
            return;
        }
        let hides = rule.opacity >= 1.0 && rule.shifts == [Shift::default(); 2];
        let has_filters = rule.periods != [Period::ALL; 2]
            || rule.chance < 1.0
            || rule.noise.is_some()
            || !self.set.met_outside[index].is_empty();
        for word in 0..self.open.len() {
            let matching =
                [0, 1, 2, 3].map(|flip| if matches[flip] { self.matching[flip][word] } else { 0 });
            let mut cells = matching.iter().fold(0, |all, cells| all | cells);
            while cells != 0 {
                let bit = cells.trailing_zeros();
                cells &= cells - 1;
                let cell = self.word_starts[word].offset(bit as i32, 0);
                if has_filters && !self.passes_filters(index, cell) {
                    continue;
                }
                let mut is_opaque = false;
                for flip in (0..FLIPS.len()).filter(|&flip| matching[flip] >> bit & 1 == 1) {
                    is_opaque |= self.lay(index, cell, flip);
                    if rule.stops_at_first_flip {
                        break;
                    }
                }
                self.open[word] &= !(u64::from(rule.break_on_match || hides && is_opaque) << bit);
            }
        }
    }

    /// Finds where one flip of a rule's pattern matches, and returns whether it does anywhere.
    fn find(&mut self, rule: &Rule, flip: usize) -> bool {
        if !rule.flips.contains(flips_of(flip)) {
            return false;
        }
        let (cells, [across, down]) = (&mut self.matching[flip], FLIPS[flip].map(sign));
        cells.copy_from_slice(&self.open);
        // Demanding terms go first. They leave fewer cells than forbidding ones, and so end the
        // search sooner.
        let with_answer = |answer| rule.pattern.iter().filter(move |term| term.answer == answer);
        with_answer(true).chain(with_answer(false)).all(|&term| {
            let term = Term { dx: term.dx * across, dy: term.dy * down, ..term };
            self.masks.keep_matching(self.set, term, rule.out_of_bounds, cells)
        })
    }

    /// Whether a rule whose pattern matches at a cell also passes its periods, its chance, its
    /// noise and LDtk's check of the nearby blocks.
    #[inline]
    fn passes_filters(&self, index: usize, cell: CellPos) -> bool {
        let (rule, seed) = (&self.set.rules()[index], self.level.seed);
        let is_lucky =
            || f64::from(roll(seed.wrapping_add(rule.uid), cell, 100)) < rule.chance * 100.0;
        (rule.periods == [Period::ALL; 2] || is_in_periods(rule, cell))
            && (rule.chance >= 1.0 || is_lucky())
            && rule.noise.is_none_or(|noise| noise.allows(seed, cell))
            && self.has_demands_near(index, cell)
    }

    /// Whether the values that a rule demands occur inside the level, in the [blocks](blocks_of)
    /// round a cell.
    #[inline]
    fn has_demands_near(&self, index: usize, cell: CellPos) -> bool {
        self.set.met_outside[index].iter().all(|&test| {
            let seen = CellRect::of_cell(cell).grown(self.set.rules()[index].radius());
            let passes = |near| self.values.get(near).is_some_and(|it| self.set.passes(it, test));
            self.level.cells.encloses(seen)
                || blocks_of(seen).intersection(self.level.cells).cells().any(passes)
        })
    }

    /// Lays a rule's tiles for a cell, and returns whether any of them is opaque.
    #[inline]
    fn lay(&mut self, index: usize, origin: CellPos, flip: usize) -> bool {
        let rule = &self.set.rules()[index];
        let seed = self.level.seed.wrapping_add(rule.uid);
        let own_seed = seed.wrapping_add(if rule.rolls_for_each_flip { flip as i32 } else { 0 });
        let pick = |seed, count: u32| if count > 1 { roll(seed, origin, count) } else { 0 };
        let shift = |seed, Shift { fixed, least, most }| {
            let extra = pick(seed, u32::from(most.abs_diff(least)) + 1);
            i32::from(fixed) + i32::from(least) + extra as i32
        };
        let shifts = [shift(own_seed, rule.shifts[0]), shift(seed.wrapping_add(1), rule.shifts[1])];
        let mut is_opaque = false;
        for art in &rule.choices[pick(own_seed, rule.choices.len() as u32) as usize] {
            let offset = [0, 1].map(|axis| {
                (i32::from(art.offset[axis]) + shifts[axis]) * i32::from(sign(FLIPS[flip][axis]))
            });
            let tile = art.tile.with_flips(flips_of(flip));
            self.tiles.push(RuleTile { rule: index as u16, origin, tile, offset });
            is_opaque |= art.is_opaque;
        }
        is_opaque
    }
}

#[inline]
fn sign(is_flipped: bool) -> i8 {
    if is_flipped { -1 } else { 1 }
}

#[inline]
fn flips_of(flip: usize) -> Flips {
    let only_if = |is_so, flips| if is_so { flips } else { Flips::NONE };
    only_if(FLIPS[flip][0], Flips::HORIZONTAL) | only_if(FLIPS[flip][1], Flips::VERTICAL)
}

fn is_in_periods(rule: &Rule, cell: CellPos) -> bool {
    let (at, every) =
        ([cell.x, cell.y].map(i64::from), rule.periods.map(|it| i64::from(it.every.get())));
    [Checker::Horizontal, Checker::Vertical].into_iter().enumerate().all(|(axis, staggers)| {
        let from = match rule.checker == staggers {
            true => -(at[1 - axis].div_euclid(every[1 - axis]) & 1),
            false => rule.periods[axis].from.into(),
        };
        every[axis] == 1 || (at[axis] - from) % every[axis] == 0
    })
}

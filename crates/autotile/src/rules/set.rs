//! The rules of one layer, checked and made ready to run.

use super::{Noise, Rule, Shift, Test};
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellPos, CellRect};

/// The side of LDtk's blocks, in cells. LDtk skips a rule at a cell unless each value that the rule
/// demands occurs in one of the blocks that its pattern touches. This makes a difference only where
/// cells outside the level meet a demand.
const BLOCK: i32 = 10;

/// Why a rule cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The set has too many rules.
    #[error("a layer may have {} rules at most", RuleSet::MAX_RULES)]
    TooMany,
    /// The rule has nothing to lay.
    #[error("it has no tiles")]
    NoTiles,
    /// A stamp is too large.
    #[error("one of its stamps has more than {} tiles", RuleSet::MAX_STAMP)]
    Stamp,
    /// The pattern is too large.
    #[error("its pattern reaches more than {} cells from its centre", Rule::MAX_RADIUS)]
    Pattern,
    /// The chance or the opacity is not from 0 to 1.
    #[error("its chance and its opacity must be from 0 to 1")]
    Share,
    /// The noise's scale is not finite, or it has too many octaves.
    #[error("its noise needs a finite scale, and {} octaves at most", Noise::MAX_OCTAVES)]
    Noise,
    /// The least random offset of a [`Shift`] is above its most.
    #[error("the least of its random offset is above the most")]
    Shift,
}

impl Rule {
    /// Checks one rule, as [`RuleSet::new`] does.
    pub fn check(&self) -> Result<(), RuleError> {
        let is_invalid =
            |noise: Noise| !noise.scale.is_finite() || noise.octaves > Noise::MAX_OCTAVES;
        let faults = [
            (self.choices.is_empty(), RuleError::NoTiles),
            (self.choices.iter().any(|stamp| stamp.len() > RuleSet::MAX_STAMP), RuleError::Stamp),
            (self.radius() > Rule::MAX_RADIUS, RuleError::Pattern),
            (
                [self.chance, self.opacity].iter().any(|it| !(0.0..=1.0).contains(it)),
                RuleError::Share,
            ),
            (self.noise.is_some_and(is_invalid), RuleError::Noise),
            (self.shifts.iter().any(|Shift { least, most, .. }| least > most), RuleError::Shift),
        ];
        faults.into_iter().find(|&(is_found, _)| is_found).map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

/// What the rules know of the level that they run in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleLevel {
    /// The seed of every random choice.
    pub seed: i32,
    /// The level's cells. An LDtk level starts at (0, 0), and an endless one covers
    /// [`CellRect::WORLD`].
    pub cells: CellRect,
    /// Whether each rule runs, as its group and the level's biome decide.
    pub enabled: Vec<bool>,
}

/// The rules of one layer, in order of priority: the first rule's tiles lie on top.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleSet {
    rules: Vec<Rule>,
    /// The group of each value that is in one.
    groups: BTreeMap<u32, u32>,
    /// Every test that any pattern uses, sorted.
    pub(super) tests: Vec<Test>,
    /// For each rule, the demanded tests that its out-of-bounds value passes; see [`BLOCK`].
    pub(super) met_outside: Vec<Vec<Test>>,
    radius: u32,
    spread: u32,
    checks_blocks: bool,
}

/// The rules have been checked, so none of their numbers is NaN.
impl Eq for RuleSet {}

impl RuleSet {
    /// The most rules in a set.
    pub const MAX_RULES: usize = 1 << 14;
    /// The most tiles in a stamp.
    pub const MAX_STAMP: usize = 1 << 12;

    /// Checks the rules and makes a set of them. `groups` pairs each value that is in a group with
    /// that group's number.
    pub fn new(
        rules: Vec<Rule>,
        groups: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<RuleSet, RuleError> {
        if rules.len() > RuleSet::MAX_RULES {
            return Err(RuleError::TooMany);
        }
        rules.iter().try_for_each(Rule::check)?;
        let terms = rules.iter().flat_map(|rule| &rule.pattern);
        let mut set = RuleSet {
            groups: groups.into_iter().filter(|&(value, _)| value != 0).collect(),
            tests: Vec::from_iter(terms.map(|term| term.test).collect::<BTreeSet<_>>()),
            met_outside: Vec::new(),
            radius: rules.iter().map(Rule::radius).max().unwrap_or(0),
            spread: rules.iter().map(Rule::spread).max().unwrap_or(0),
            checks_blocks: false,
            rules,
        };
        set.met_outside = set.rules.iter().map(|rule| set.demands_met_outside(rule)).collect();
        set.checks_blocks = set.met_outside.iter().any(|tests| !tests.is_empty());
        Ok(set)
    }

    /// The rules.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The greatest [`Rule::spread`].
    pub fn spread(&self) -> u32 {
        self.spread
    }

    /// Whether a value passes a test.
    #[inline]
    pub fn passes(&self, value: u32, test: Test) -> bool {
        match test {
            Test::AnyValue => value != 0,
            Test::Value(wanted) => value == wanted,
            Test::Group(group) => self.groups.get(&value) == Some(&group),
        }
    }

    /// The cells whose values decide what the rules lay for `origins`.
    pub fn inputs(&self, level: &RuleLevel, origins: CellRect) -> CellRect {
        let seen = origins.grown(self.radius);
        let checks_blocks = self.checks_blocks && !level.cells.encloses(seen);
        if checks_blocks { blocks_of(seen) } else { seen }.intersection(level.cells)
    }

    /// The cells for which the rules may lay different tiles after the values in `changed` have
    /// changed.
    pub fn influence(&self, level: &RuleLevel, changed: CellRect) -> CellRect {
        let blocks = blocks_of(changed);
        let checks_blocks =
            self.checks_blocks && !level.cells.encloses(blocks.grown(2 * self.radius));
        if checks_blocks { blocks } else { changed }.grown(self.radius).intersection(level.cells)
    }

    fn demands_met_outside(&self, rule: &Rule) -> Vec<Test> {
        let demands = rule.pattern.iter().filter(|term| term.answer).map(|term| term.test);
        let is_met = |&test: &Test| {
            test != Test::AnyValue
                && rule.out_of_bounds.is_some_and(|value| self.passes(value, test))
        };
        // The centre is always in the level, so a value that is demanded there needs no check of
        // the blocks.
        let is_central = |test| rule.pattern.contains(&super::Term::demand(0, 0, test));
        Vec::from_iter(
            demands.filter(is_met).filter(|&test| !is_central(test)).collect::<BTreeSet<_>>(),
        )
    }
}

/// The whole blocks that hold some cells.
pub(super) fn blocks_of(cells: CellRect) -> CellRect {
    let start = |line: i32| line - line.rem_euclid(BLOCK);
    let (columns, rows) = (cells.columns(), cells.rows());
    CellRect::between(
        CellPos::new(start(columns.start), start(rows.start)),
        CellPos::new(start(columns.end - 1), start(rows.end - 1)).offset(BLOCK, BLOCK),
    )
}

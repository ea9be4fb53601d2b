//! One rule, as plain data.

use super::Noise;
use std::num::NonZeroU32;
use tilewright_grid::{Flips, Tile};

/// What a pattern asks about the value of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    /// Whether the value is not 0.
    AnyValue,
    /// Whether the value is this one.
    Value(u32),
    /// Whether the value is in the group with this number.
    Group(u32),
}

/// One cell of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// How many cells it is to the right of the pattern's centre.
    pub dx: i8,
    /// How many cells it is below the centre.
    pub dy: i8,
    /// The test of the cell's value.
    pub test: Test,
    /// The result that the test must have for the pattern to match.
    pub answer: bool,
}

impl Term {
    /// A cell that must pass a test.
    pub fn demand(dx: i8, dy: i8, test: Test) -> Term {
        Term { dx, dy, test, answer: true }
    }

    /// A cell that must fail a test.
    pub fn forbid(dx: i8, dy: i8, test: Test) -> Term {
        Term { dx, dy, test, answer: false }
    }
}

/// The columns or the rows in which a rule applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The distance between two such columns or rows.
    pub every: NonZeroU32,
    /// The number of any one such column or row.
    pub from: i32,
}

impl Period {
    /// Every column or row.
    pub const ALL: Period = Period { every: NonZeroU32::MIN, from: 0 };
}

/// Whether a rule's [`Period`]s are staggered like bricks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Checker {
    /// The periods are not staggered.
    #[default]
    None,
    /// In every other row that the rule applies in, the columns move by one. The columns' `from` is
    /// ignored.
    Horizontal,
    /// In every other column that the rule applies in, the rows move by one. The rows' `from` is
    /// ignored.
    Vertical,
}

/// How many pixels a rule moves its tiles along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shift {
    /// The part that is always the same.
    pub fixed: i16,
    /// The smallest random offset that is added.
    pub least: i16,
    /// The largest random offset that is added.
    pub most: i16,
}

/// A tile that a rule can lay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Art {
    /// The tile, not flipped.
    pub tile: Tile,
    /// The tile's position in a stamp, in pixels from the cell where the rule matches.
    pub offset: [i16; 2],
    /// Whether nothing shows through it. Later rules then leave the cell alone.
    pub is_opaque: bool,
}

impl Art {
    /// A tile that lies on its cell, and lets what is under it show.
    pub fn new(tile: Tile) -> Art {
        Art { tile, offset: [0, 0], is_opaque: false }
    }
}

/// A pattern of values, and the tiles to lay where it matches. Start from [`Rule::new`] and set
/// fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule {
    /// The rule's uid in LDtk. Its random choices depend on this.
    pub uid: i32,
    /// What the rule asks of the cells up to [`Rule::MAX_RADIUS`] away.
    pub pattern: Vec<Term>,
    /// The value that cells outside the level count as. With `None`, a pattern that asks about such
    /// a cell does not match.
    pub out_of_bounds: Option<u32>,
    /// The axes along which the pattern is also tried mirrored. A mirrored match lays mirrored
    /// tiles.
    pub flips: Flips,
    /// Whether only the first flip that matches lays tiles.
    pub stops_at_first_flip: bool,
    /// Whether each flip makes its own random choice of tiles, as it has since LDtk 1.3.4.
    pub rolls_for_each_flip: bool,
    /// Whether later rules leave a cell alone once this one has laid a tile for it.
    pub break_on_match: bool,
    /// The share of the cells in which it applies, from 0 to 1.
    pub chance: f64,
    /// The noise that limits the rule to patches, if any.
    pub noise: Option<Noise>,
    /// The columns, and the rows, in which it applies.
    pub periods: [Period; 2],
    /// Whether the periods are staggered.
    pub checker: Checker,
    /// The stamps that the rule can lay, each a list of tiles. One is picked at random for each
    /// match.
    pub choices: Vec<Vec<Art>>,
    /// How far the tiles move to the right, and down.
    pub shifts: [Shift; 2],
    /// The opacity of the tiles, from 0 to 1.
    pub opacity: f64,
}

impl Rule {
    /// The furthest that a pattern looks from its centre.
    pub const MAX_RADIUS: u32 = 4;

    /// A rule that lays one of the `choices` in every cell, and leaves nothing for later rules.
    pub fn new(uid: i32, choices: Vec<Vec<Art>>) -> Rule {
        Rule {
            uid,
            pattern: Vec::new(),
            out_of_bounds: None,
            flips: Flips::NONE,
            stops_at_first_flip: true,
            rolls_for_each_flip: true,
            break_on_match: true,
            chance: 1.0,
            noise: None,
            periods: [Period::ALL; 2],
            checker: Checker::None,
            choices,
            shifts: [Shift::default(); 2],
            opacity: 1.0,
        }
    }

    /// The furthest that the rule lays a tile from the cell where it matches, in pixels.
    pub fn spread(&self) -> u32 {
        let far = |pixels: i16| u32::from(pixels.unsigned_abs());
        let along = |axis: usize| {
            let Shift { fixed, least, most } = self.shifts[axis];
            let in_stamp = self.choices.iter().flatten().map(|art| far(art.offset[axis])).max();
            in_stamp.unwrap_or(0) + far(fixed) + far(least).max(far(most))
        };
        along(0).max(along(1))
    }

    pub(super) fn radius(&self) -> u32 {
        let reach = |term: &Term| term.dx.unsigned_abs().max(term.dy.unsigned_abs());
        self.pattern.iter().map(reach).max().unwrap_or(0).into()
    }
}

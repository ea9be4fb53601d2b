use crate::LiquidKind;
use crate::limits::{
    MAX_BUDGET, MAX_DENSITY, MAX_INTERVAL, MAX_NAME, MAX_PIXELS, MAX_REACTIONS, MAX_RESOLUTION,
};
use tilewright_grid::{CellRect, PixelSize};

/// Why a call was refused. Nothing has changed. Offsets in saved text count bytes from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LiquidError {
    /// The name is not allowed.
    #[error(
        "found the name {0:?}, expected 1 to {MAX_NAME} bytes of letters, digits, `_`, `-` and inner spaces"
    )]
    Name(String),
    /// The density is out of range.
    #[error("found a density of {0}, but it must be above 0, and {MAX_DENSITY} at most")]
    Density(f64),
    /// The interval is out of range.
    #[error("found an interval of {0}, but it must be from 1 to {MAX_INTERVAL}")]
    Interval(u32),
    /// There is no number left for a kind.
    #[error(
        "a map may have {} kinds of liquid at most, with those that its save names",
        LiquidKind::MAX
    )]
    TooManyKinds,
    /// There are too many reactions.
    #[error("a map may have {MAX_REACTIONS} reactions at most")]
    TooManyReactions,
    /// The two sides of a reaction are the same, or neither is a liquid.
    #[error("a reaction needs a liquid, and another liquid or a terrain")]
    Reactants,
    /// A reaction would never end.
    #[error("one side of a reaction must lose something, and must not be what appears")]
    Endless,
    /// A name that no kind has.
    #[error("unknown liquid {name:?}; the map has {}", known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// The name that was given.
        name: String,
        /// The names of the kinds.
        known: Vec<String>,
    },
    /// A rectangle that is empty or too large for the call.
    #[error("`{side}` must be in 1..={limit}, found {found}")]
    #[non_exhaustive]
    Size {
        /// `width` or `height`.
        side: &'static str,
        /// The most that it may be.
        limit: u32,
        /// What it is.
        found: u32,
    },
    /// A [`StepOptions::budget`] that is out of range.
    #[error("`budget` must be in 1..={MAX_BUDGET}, found {found}")]
    #[non_exhaustive]
    Budget {
        /// The budget.
        found: u32,
    },
    /// The resolution is out of range.
    #[error("`resolution` must be in 1..={MAX_RESOLUTION}, found {0}")]
    Resolution(u32),
    /// The picture would have this size, which is too large.
    #[error(
        "at this `resolution` the picture is {}x{} pixels, and a side may be at most {MAX_PIXELS}",
        .0.width, .0.height
    )]
    TooManyPixels(PixelSize),
    /// The rectangle reaches past [`CellRect::WORLD`].
    #[error("the rectangle reaches past the cells that a map can hold")]
    OutsideWorld,
    /// The names at its start cannot be those of kinds.
    #[error("before the `;`: {0}")]
    Names(#[source] Box<LiquidError>),
    /// A run is not `count:code` with a positive count.
    #[error("at byte {offset}: expected a run `count:code` whose count is a positive integer")]
    Run {
        /// Where the run starts.
        offset: usize,
    },
    /// A code stands for no liquid.
    #[error(
        "at byte {offset}: expected the code 0, or kind (1..={kinds}) * 256 + amount (1..=255)"
    )]
    Code {
        /// The number of kinds, with those that the text names.
        kinds: usize,
        /// Where the code starts.
        offset: usize,
    },
    /// The runs cover more than the rectangle.
    #[error("at byte {offset}: this run passes the end of the map's {area} cells")]
    TooLong {
        /// Where the first run that does not fit starts.
        offset: usize,
        /// The cells in the rectangle.
        area: u64,
    },
    /// The runs cover less than the rectangle.
    #[error("at the end of the text: the runs cover {covered} of the map's {area} cells")]
    TooShort {
        /// The cells in the runs.
        covered: u64,
        /// The cells in the rectangle.
        area: u64,
    },
}

impl LiquidError {
    /// Refuses a rectangle that is empty, or has a side above `limit`.
    pub(crate) fn check_size(rect: CellRect, limit: u32) -> Result<(), LiquidError> {
        for (side, found) in [("width", rect.width()), ("height", rect.height())] {
            if !(1..=limit).contains(&found) {
                return Err(LiquidError::Size { side, limit, found });
            }
        }
        Ok(())
    }
}

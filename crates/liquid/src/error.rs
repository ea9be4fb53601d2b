use crate::LiquidKind;
use crate::limits::{
    MAX_BUDGET, MAX_DENSITY, MAX_INTERVAL, MAX_NAME, MAX_PIXELS, MAX_REACTIONS, MAX_RESOLUTION,
};
use tilewright_grid::{CellRect, PixelSize};

/// Why a call was refused. Nothing has changed. Offsets in saved text count bytes from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LiquidError {
    /// The name of a kind is empty, is too long, or has a character that is not allowed.
    #[error(
        "found the name {0:?}, expected 1 to {MAX_NAME} bytes of letters, digits, `_`, `-` and inner spaces"
    )]
    Name(String),
    /// A kind's density is out of range.
    #[error("found a density of {0}, but it must be above 0, and {MAX_DENSITY} at most")]
    Density(f64),
    /// A kind's interval is out of range.
    #[error("found an interval of {0}, but it must be from 1 to {MAX_INTERVAL}")]
    Interval(u32),
    /// The table already has as many kinds as it can number, counting those that are only reserved.
    #[error(
        "a map may have {} kinds of liquid at most, with those that its save names",
        LiquidKind::MAX
    )]
    TooManyKinds,
    /// The table already has as many reactions as it may.
    #[error("a map may have {MAX_REACTIONS} reactions at most")]
    TooManyReactions,
    /// The two sides of a reaction are the same, or neither is a liquid. A live map also gives this
    /// error for a reaction that names a liquid or a terrain which the map lacks.
    #[error("a reaction needs a liquid, and another liquid or a terrain, all of which the map has")]
    Reactants,
    /// A reaction would never end, because no side loses anything that the reaction does not make
    /// again.
    #[error("one side of a reaction must lose something, and must not be what appears")]
    Endless,
    /// No kind of liquid has been defined with the given name.
    #[error("unknown liquid {name:?}; the map has {}", known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// The name that was given.
        name: String,
        /// The names of the kinds that have been defined.
        known: Vec<String>,
    },
    /// A rectangle is empty, or is too large for the call.
    #[error("`{side}` must be in 1..={limit}, found {found}")]
    #[non_exhaustive]
    Size {
        /// The side at fault: `width` or `height`.
        side: &'static str,
        /// The greatest length that is allowed, in cells.
        limit: u32,
        /// The length that was given.
        found: u32,
    },
    /// A step's [`budget`](crate::StepOptions::budget) is out of range.
    #[error("`budget` must be in 1..={MAX_BUDGET}, found {found}")]
    #[non_exhaustive]
    Budget {
        /// The budget that was given.
        found: u32,
    },
    /// A picture's [`resolution`](crate::LiquidColors::resolution) is out of range.
    #[error("`resolution` must be in 1..={MAX_RESOLUTION}, found {0}")]
    Resolution(u32),
    /// A picture would be too large. This holds the size that it would have.
    #[error(
        "at this `resolution` the picture is {}x{} pixels, and a side may be at most {MAX_PIXELS}",
        .0.width, .0.height
    )]
    TooManyPixels(PixelSize),
    /// The rectangle to load saved text into reaches past [`CellRect::WORLD`].
    #[error("the rectangle reaches past the cells that a map can hold")]
    OutsideWorld,
    /// A kind that is named at the start of saved text cannot be added. This holds the reason.
    #[error("before the `;`: {0}")]
    Names(#[source] Box<LiquidError>),
    /// A run in saved text is not `count:code` with a positive count.
    #[error("at byte {offset}: expected a run `count:code` whose count is a positive integer")]
    Run {
        /// Where the run starts.
        offset: usize,
    },
    /// A code in saved text stands for no liquid.
    #[error(
        "at byte {offset}: expected the code 0, or kind (1..={kinds}) * 256 + amount (1..=255)"
    )]
    Code {
        /// The number of kinds that the text may use: the built-in ones, and those that it names.
        kinds: usize,
        /// Where the code starts.
        offset: usize,
    },
    /// The runs in saved text cover more cells than the rectangle has.
    #[error("at byte {offset}: this run passes the end of the map's {area} cells")]
    TooLong {
        /// Where the first run that does not fit starts.
        offset: usize,
        /// The number of cells in the rectangle.
        area: u64,
    },
    /// The runs in saved text cover fewer cells than the rectangle has.
    #[error("at the end of the text: the runs cover {covered} of the map's {area} cells")]
    TooShort {
        /// The number of cells that the runs cover.
        covered: u64,
        /// The number of cells in the rectangle.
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

//! A strict JSON reader that knows the position of every value.
//!
//! Cells need the raw text of an array at scanning speed, which serde_json cannot provide. Strings
//! are still decoded by serde_json.

mod cursor;
mod error;
mod ids;
#[cfg(feature = "tiled")]
mod value;

pub(crate) use cursor::{Cursor, Spanned};
pub(crate) use error::{ParseError, ParseResult};
pub(crate) use ids::{IdReader, skip_ids};
#[cfg(feature = "tiled")]
pub(crate) use {
    cursor::is_number,
    value::{Kind, Value},
};

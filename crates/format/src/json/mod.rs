//! A strict JSON reader that knows the place of every value.
//!
//! serde_json cannot hand out the raw text of an array at scanning speed, which the cells need.
//! It still decodes the strings.

mod cursor;
mod fault;
mod ids;
#[cfg(feature = "tiled")]
mod value;

pub(crate) use cursor::{Cursor, Spanned};
pub(crate) use fault::{Fault, Parsed};
pub(crate) use ids::{IdReader, skip_ids};
#[cfg(feature = "tiled")]
pub(crate) use {
    cursor::is_number,
    value::{Kind, Value},
};

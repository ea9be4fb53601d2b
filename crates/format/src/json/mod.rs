//! A strict JSON reader that builds no tree and knows the place of every value.
//!
//! serde_json cannot hand out the raw text of an array at scanning speed, which the cells need.
//! It still decodes the strings.

mod cursor;
mod fault;
mod ids;

pub(crate) use cursor::{Cursor, Spanned};
pub(crate) use fault::{Fault, Parsed};
pub(crate) use ids::{IdReader, skip_ids};

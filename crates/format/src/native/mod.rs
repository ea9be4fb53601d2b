//! The native format, version 1.

mod atlas;
mod convert;
mod read;
mod schema;
mod terrains;
pub(crate) mod tiled_properties;
mod write;

pub(crate) use atlas::{AtlasFile, copied_pictures};
pub(crate) use convert::to_native;
pub(crate) use read::{declared_atlas, read};
pub(crate) use write::write;

//! The files that the editor has open.

mod disk;
mod json_text;
pub(crate) mod listing;
mod map;
mod needed;
pub(crate) mod new;
mod open_file;
mod paths;
mod scene;
mod sources;

pub(crate) use disk::check_writable;
pub(crate) use map::{MapFile, Staleness};
pub(crate) use open_file::{Losses, OpenFile};
pub(crate) use paths::{file_error, name_of};
pub(crate) use scene::{SceneFile, rounded};

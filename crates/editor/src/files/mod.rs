//! The files that the editor has open.

mod disk;
mod json_text;
pub(crate) mod listing;
mod map;
pub(crate) mod new;
mod open_file;
mod paths;
mod scene;

pub(crate) use map::MapFile;
pub(crate) use open_file::{Losses, OpenFile};
pub(crate) use paths::{file_error, name_of};
pub(crate) use scene::SceneFile;

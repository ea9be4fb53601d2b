//! Builds a map from a tree of elements.

mod cells;
mod classes;
mod csv;
mod gids;
mod layers;
mod map;
mod missing_file;
mod object_attributes;
mod objects;
mod project;
mod properties;
mod reader;
mod stand_ins;
mod template_cache;
mod templates;
mod tileset;
mod tilesets;
mod wang;

pub(crate) use map::read;
pub(super) use project::project_files;

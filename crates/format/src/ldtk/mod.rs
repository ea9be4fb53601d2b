//! Reads an LDtk project as one map, which holds either all of its levels or a single one.

mod aseprite;
mod fields;
mod layers;
mod level_layer;
mod neighbors;
mod objects;
mod parse;
mod placement;
mod project;
mod reader;
mod rule;
mod rule_schema;
mod rules;
mod schema;
mod tiles;
mod tilesets;
mod values;

pub(crate) use project::{read, references};

//! Builds a tree of elements from a map. It reuses the tree that the map was read from wherever
//! that still describes the map.

mod appearance;
mod cells;
mod layer_tree;
mod layers;
mod map;
mod objects;
mod properties;
mod tilesets;
mod writer;

pub(crate) use map::write;

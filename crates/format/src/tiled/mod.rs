//! Reads and writes Tiled's formats.
//!
//! XML and JSON are both read into one tree of [`Element`]s, which is shaped like the XML, and both
//! are written from such a tree. The map is built from the tree. The tree then stays with the
//! document, so that a save keeps what the map cannot hold.

mod attributes;
mod element;
mod original;
mod packing;
mod read;
mod references;
mod syntax;
mod words;
mod world;
mod write;

pub(crate) use original::OriginalFile;
pub(crate) use read::read;
pub(crate) use references::references;
pub(crate) use world::{read as read_world, references as world_references};
pub(crate) use write::write;

use element::Element;

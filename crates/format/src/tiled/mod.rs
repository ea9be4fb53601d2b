//! Tiled's formats.
//!
//! Both syntaxes are read into one tree of [`Element`]s, shaped as the XML is, and written from it.
//! The map is made from the tree, and the tree stays with the document, so that a save keeps what
//! the map has no place for.

mod attributes;
mod element;
mod packing;
mod read;
mod syntax;
mod words;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

use element::Element;
use std::collections::BTreeMap;
use tilewright_store::{LayerInfo, Map};

/// What a map's file had besides its cells.
#[derive(Debug)]
pub(crate) struct Original {
    tree: Element,
    /// What the tree was read as, without tile layers.
    map: Map,
    /// What the tree's layers of every kind were read as, by id.
    layers: BTreeMap<u32, LayerInfo>,
}

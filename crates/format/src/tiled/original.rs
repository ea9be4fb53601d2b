use super::element::Element;
use std::collections::BTreeMap;
use tilewright_store::{LayerInfo, Map};

/// Everything that a Tiled map's file held besides its cells. A save compares the map with it, and
/// keeps the elements that have not changed.
#[derive(Debug)]
pub(crate) struct OriginalFile {
    pub(super) tree: Element,
    /// The map that was built from the tree, without its tile layers.
    pub(super) map: Map,
    /// The settings that were read for the tree's layers of every kind, by layer id.
    pub(super) layers: BTreeMap<u32, LayerInfo>,
}

//! Collects the layers of a world. Layers of different maps become one if they have the same name,
//! kind and settings.

use tilewright_grid::{Field, Tile};
use tilewright_store::{Content, LayerInfo};

pub(super) enum LayerContent {
    Tiles(Field<Tile>),
    Scenery(Content),
}

pub(super) struct WorldLayer {
    pub(super) info: LayerInfo,
    pub(super) content: LayerContent,
}

/// The world's layers so far, from the lowest up.
#[derive(Default)]
pub(super) struct LayerStack {
    pub(super) layers: Vec<WorldLayer>,
    /// The lowest index that the current map's next layer may have, which keeps that map's layers
    /// in order.
    lowest_index: usize,
}

impl LayerStack {
    pub(super) fn start_map(&mut self) {
        self.lowest_index = 0;
    }

    /// Returns the content of the world layer that a map's next layer is merged into. A map's
    /// layers must come from the lowest up. If no layer like `empty` is found high enough, `empty`
    /// is inserted as low as the order allows.
    pub(super) fn find_or_insert(&mut self, mut empty: WorldLayer) -> &mut LayerContent {
        (empty.info.source_id, empty.info.sorting_order) = (0, 0);
        let is_like = |layer: &WorldLayer| {
            let is_same_kind = match (&layer.content, &empty.content) {
                (LayerContent::Tiles(_), LayerContent::Tiles(_)) => true,
                (
                    LayerContent::Scenery(Content::Objects(_, ours)),
                    LayerContent::Scenery(Content::Objects(_, theirs)),
                ) => ours == theirs,
                (LayerContent::Scenery(ours), LayerContent::Scenery(theirs)) => ours == theirs,
                _ => false,
            };
            is_same_kind && layer.info == empty.info
        };
        let found = self.layers[self.lowest_index..].iter().position(is_like);
        if found.is_none() {
            self.layers.insert(self.lowest_index, empty);
        }
        let index = self.lowest_index + found.unwrap_or(0);
        self.lowest_index = index + 1;
        &mut self.layers[index].content
    }
}

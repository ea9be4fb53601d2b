//! The layers of a world. Those of its maps that are alike in name and looks become one.

use tilewright_grid::{Field, Tile};
use tilewright_store::{Content, LayerInfo};

pub(super) enum Filling {
    Tiles(Field<Tile>),
    Scenery(Content),
}

pub(super) struct WorldLayer {
    pub(super) info: LayerInfo,
    pub(super) filling: Filling,
}

/// From the lowest up.
#[derive(Default)]
pub(super) struct Stack {
    pub(super) layers: Vec<WorldLayer>,
    /// The lowest place that the next layer of the present map may have.
    floor: usize,
}

impl Stack {
    pub(super) fn start_map(&mut self) {
        self.floor = 0;
    }

    /// The layer that takes in the next one of a map, which comes from the lowest up. It is `empty`
    /// at the lowest possible place, unless there is one like that.
    pub(super) fn next(&mut self, mut empty: WorldLayer) -> &mut Filling {
        (empty.info.source_id, empty.info.sorting_order) = (0, 0);
        let is_like = |layer: &WorldLayer| {
            let is_same_kind = match (&layer.filling, &empty.filling) {
                (Filling::Tiles(_), Filling::Tiles(_)) => true,
                (
                    Filling::Scenery(Content::Objects(_, ours)),
                    Filling::Scenery(Content::Objects(_, theirs)),
                ) => ours == theirs,
                (Filling::Scenery(ours), Filling::Scenery(theirs)) => ours == theirs,
                _ => false,
            };
            is_same_kind && layer.info == empty.info
        };
        let found = self.layers[self.floor..].iter().position(is_like);
        if found.is_none() {
            self.layers.insert(self.floor, empty);
        }
        let place = self.floor + found.unwrap_or(0);
        self.floor = place + 1;
        &mut self.layers[place].filling
    }
}

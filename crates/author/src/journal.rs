use std::collections::{BTreeMap, VecDeque};
use tilewright_store::{LayerId, Stamp};
use tilewright_world::{LiveMap, Region};

/// Far more commits than a pointer makes between two frames.
const LENGTH: usize = 1024;

#[derive(Debug)]
struct Entry {
    before: Stamp,
    layer: LayerId,
    cells: Region,
}

/// The cells of the author copy's last commits, which lead without a gap to its present state.
#[derive(Debug, Default)]
pub(crate) struct Journal(VecDeque<Entry>);

impl Journal {
    /// Commits the queued `cells` of a layer.
    pub(crate) fn commit(&mut self, map: &mut LiveMap, layer: LayerId, cells: Region) {
        let before = map.stamp();
        if !map.commit().is_empty() {
            if self.0.len() == LENGTH {
                self.0.pop_front();
            }
            self.0.push_back(Entry { before, layer, cells });
        }
    }

    /// For when the map has been replaced.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The cells written since the map had the stamp `seen`, if the journal goes back so far.
    pub(crate) fn since(&self, seen: Stamp) -> Option<BTreeMap<LayerId, Region>> {
        let first = self.0.iter().rposition(|entry| entry.before == seen)?;
        let mut layers = BTreeMap::<_, Region>::new();
        for entry in self.0.range(first..) {
            let all = layers.entry(entry.layer).or_default();
            entry.cells.masks().for_each(|(chunk, cells)| all.insert_mask(chunk, cells));
        }
        Some(layers)
    }
}

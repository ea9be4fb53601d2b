use rustc_hash::FxHashMap;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Halo, Mask, Side};
use tilewright_store::{Map, Role, Stamp};

/// The solid cells that the colliders were built from. Comparing them with the map's finds what
/// to rebuild, and spares the chunks whose tiles changed but stayed solid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solids {
    masks: FxHashMap<ChunkPos, Mask>,
    seen: Option<Stamp>,
    /// Encloses every cell that was ever solid.
    bounds: CellRect,
}

impl Solids {
    /// Follows the map, and adds every chunk whose surface may have changed to `stale`.
    pub(crate) fn catch_up(&mut self, map: &Map, stale: &mut Vec<ChunkPos>) {
        if let Some(changes) =
            self.seen.replace(map.stamp()).and_then(|seen| map.changes_since(seen))
        {
            let edits = changes
                .chunks()
                .iter()
                .filter(|edit| map.layer(edit.layer).role() == Role::Colliding);
            let moved = changes.loaded().iter().chain(changes.evicted()).copied();
            edits
                .map(|edit| edit.chunk)
                .chain(moved)
                .for_each(|chunk| self.refresh(map, chunk, stale));
        } else {
            let mut chunks = map.occupied_chunks(Role::Colliding);
            chunks.extend(self.chunks());
            chunks.into_iter().for_each(|chunk| self.refresh(map, chunk, stale));
        }
    }

    fn refresh(&mut self, map: &Map, chunk: ChunkPos, stale: &mut Vec<ChunkPos>) {
        let solid = map.occupied(Role::Colliding, chunk);
        let changed = solid ^ self.mask(chunk);
        if changed.is_empty() {
            return;
        }
        stale.push(chunk);
        stale.extend(
            Side::ALL
                .into_iter()
                .filter(|&side| changed.touches(side))
                .map(|side| chunk.neighbor(side)),
        );
        if solid.is_empty() {
            self.masks.remove(&chunk);
        } else {
            self.masks.insert(chunk, solid);
            self.bounds = self.bounds.union(CellRect::of_chunk(chunk));
        }
    }

    /// The chunks with a solid cell, in no particular order.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.masks.keys().copied()
    }

    pub(crate) fn bounds(&self) -> CellRect {
        self.bounds
    }

    pub(crate) fn contains(&self, cell: CellPos) -> bool {
        self.masks.get(&cell.chunk()).is_some_and(|mask| mask.get(cell.local()))
    }

    pub(crate) fn halo(&self, chunk: ChunkPos) -> Halo {
        Halo::gather(chunk, |at| self.mask(at))
    }

    fn mask(&self, chunk: ChunkPos) -> Mask {
        self.masks.get(&chunk).copied().unwrap_or_default()
    }
}

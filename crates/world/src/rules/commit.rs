//! Running the rules as a part of a commit.

use super::binding::Binding;
use super::{RULED, ruled_cells};
use crate::{LiveMap, Region};
use tilewright_grid::{CellRect, ChunkPos, Mask};
use tilewright_store::{Amendment, ChangeKind, LayerId, PlaneId};

/// What a commit does to one auto-layer.
#[derive(Default)]
struct Work {
    /// The cells that its edits reach.
    reached: Region,
    /// The cells to which it gives the paint of the rules.
    marked: Region,
}

impl LiveMap {
    fn bindings(&self) -> impl Iterator<Item = Binding<'_>> {
        let seed = self.stream_state.as_ref().map_or(0, |stream_state| stream_state.seed);
        self.terrains
            .auto_layers()
            .iter()
            .filter_map(move |rules| Binding::new(&self.map, rules, seed))
    }

    fn queued(&self, plane: PlaneId) -> Region {
        Region::from_masks(self.map.queued_cells(plane))
    }

    /// Commits the map, and lays the art that follows from what has changed.
    pub(crate) fn commit_with_rules(&mut self) {
        let work = |binding: Binding<'_>| {
            let tiles = binding.killer.map(|killer| self.queued(PlaneId::Tiles(killer.id)));
            let values = self.queued(PlaneId::Values(binding.source.id));
            let reached = binding.influence(&values, &tiles.unwrap_or_default());
            Work { reached, marked: self.queued(PlaneId::Paint(binding.layer.id)) }
        };
        let all: Vec<_> = self.bindings().map(work).collect();
        let loaded = self.map.commit().loaded().iter().map(|&chunk| (chunk, Mask::FULL));
        let loaded = Region::from_masks(loaded);

        let (mut amendments, mut edits) = (Vec::new(), Vec::new());
        for (binding, Work { reached, mut marked }) in self.bindings().zip(all) {
            marked.add(&loaded);
            marked.add(&binding.influence(&loaded, &loaded));
            let mut cells = self.only_ruled(binding.layer.id, &marked);
            cells.add(&reached);
            for amendment in binding.amendments(&cells) {
                // Art that comes back with its chunk is no edit, and must not wake the liquid.
                edits.push((
                    amendment.layer,
                    amendment.chunk,
                    amendment.cells & reached.mask(amendment.chunk),
                ));
                amendments.push(amendment);
            }
        }
        self.map.amend(amendments);
        for (layer, chunk, cells) in edits {
            self.map.report(ChangeKind::Queued(layer), chunk, || cells);
        }
        self.catch_up();
    }

    fn only_ruled(&self, layer: LayerId, cells: &Region) -> Region {
        let paint = self.layer(layer).paint();
        let ruled = |(chunk, cells): (ChunkPos, &Mask)| {
            Some((chunk, *cells & ruled_cells(paint.plane(chunk)?)))
        };
        Region::from_masks(cells.masks().filter_map(ruled))
    }

    /// Has the rules lay the art of some cells at the next commit, and returns those of them whose
    /// art that changes.
    pub(crate) fn queue_rules(&mut self, layer: LayerId, cells: &Region) -> Region {
        let settled = self.settled();
        let binding = settled.bindings().find(|binding| binding.layer.id == layer);
        let amendments = binding.map(|binding| binding.amendments(cells)).unwrap_or_default();
        let changed = Region::from_masks(amendments.into_iter().map(|it| (it.chunk, it.cells)));
        self.mark_ruled(layer, &changed);
        changed
    }

    fn mark_ruled(&mut self, layer: LayerId, cells: &Region) {
        for (chunk, cells) in cells.masks() {
            self.map.set_paint_in_chunk(layer, chunk, cells, |_| RULED);
        }
    }

    /// Queues the art round the values that differ from those of `base`, for a save that was made
    /// with another base. Tiles that the player has set stay.
    pub(crate) fn fit_rules_to(&mut self, base: &LiveMap) {
        let differing = |plane| {
            let chunks = self.field(plane).differences(base.field(plane)).into_iter();
            let cells = |chunk| {
                base.state_cells(plane, chunk).differing_cells(&self.state_cells(plane, chunk))
            };
            Region::from_masks(chunks.map(|chunk| (chunk, cells(chunk))))
        };
        let work = |binding: Binding<'_>| {
            let (id, tiles) =
                (binding.layer.id, binding.killer.map(|it| differing(PlaneId::Tiles(it.id))));
            let reached = binding.influence(
                &differing(PlaneId::Values(binding.source.id)),
                &tiles.unwrap_or_default(),
            );
            let (layer, old) = (self.layer(id), base.layer(id));
            let unless_set = |(chunk, cells): (ChunkPos, &Mask)| {
                let is_new = layer
                    .tiles()
                    .plane_or_empty(chunk)
                    .differing_cells(&old.tiles().plane_or_empty(chunk));
                (chunk, *cells & !(is_new & *layer.tiles().occupied(chunk)))
            };
            (id, Region::from_masks(reached.masks().map(unless_set)))
        };
        for (layer, cells) in self.bindings().map(work).collect::<Vec<_>>() {
            self.queue_rules(layer, &cells);
        }
    }

    /// For each auto-layer with any, how many of its cells have other tiles than its rules lay.
    pub(crate) fn outdated_art(&self) -> Vec<(LayerId, u64)> {
        let count = |binding: Binding<'_>| {
            let (layer, mut cells) = (self.layer(binding.layer.id), Region::new());
            let chunks = layer.chunks().chain(self.layer(binding.source.id).chunks());
            chunks.for_each(|chunk| cells.insert_rect(CellRect::of_chunk(chunk)));
            let other_top = |new: Amendment| {
                u64::from(
                    layer
                        .tiles()
                        .plane_or_empty(new.chunk)
                        .differing_cells(&new.contents.tiles)
                        .count(),
                )
            };
            (binding.layer.id, binding.amendments(&cells).into_iter().map(other_top).sum())
        };
        self.bindings().map(count).filter(|&(_, cells)| cells > 0).collect()
    }
}

impl Binding<'_> {
    fn amendments(&self, cells: &Region) -> Vec<Amendment> {
        let levels = self.levels_in(cells.bounds());
        cells.masks().filter_map(|(chunk, cells)| self.amendment(&levels, chunk, cells)).collect()
    }
}

//! Running the rules as a part of a commit.

use super::binding::BoundRules;
use super::{RULE_PAINT, rule_art_cells};
use crate::{LiveMap, Region};
use tilewright_grid::{CellRect, ChunkPos, Mask};
use tilewright_store::{Amendment, ChangeKind, LayerId, PlaneId};

/// The cells of one auto-layer for which a commit may have to run the rules.
#[derive(Default)]
struct AffectedCells {
    /// The cells whose art the queued edits may change.
    reached: Region,
    /// The cells whose paint the commit changes. Those that end up with [`RULE_PAINT`] need their
    /// art.
    marked: Region,
}

impl LiveMap {
    fn bound_rules(&self) -> impl Iterator<Item = BoundRules<'_>> {
        let seed = self.stream_state.as_ref().map_or(0, |stream_state| stream_state.seed);
        self.terrains
            .auto_layers()
            .iter()
            .filter_map(move |rules| BoundRules::new(&self.map, rules, seed))
    }

    fn queued(&self, plane: PlaneId) -> Region {
        Region::from_masks(self.map.queued_cells(plane))
    }

    /// Commits the map, and lays the art that follows from what has changed.
    pub(crate) fn commit_with_rules(&mut self) {
        let affected = |rules: BoundRules<'_>| {
            let tiles = rules.killer.map(|killer| self.queued(PlaneId::Tiles(killer.id)));
            let values = self.queued(PlaneId::Values(rules.source.id));
            let reached = rules.influence(&values, &tiles.unwrap_or_default());
            AffectedCells { reached, marked: self.queued(PlaneId::Paint(rules.layer.id)) }
        };
        let all: Vec<_> = self.bound_rules().map(affected).collect();
        let loaded = self.map.commit().loaded().iter().map(|&chunk| (chunk, Mask::FULL));
        let loaded = Region::from_masks(loaded);

        let (mut amendments, mut edits) = (Vec::new(), Vec::new());
        for (rules, AffectedCells { reached, mut marked }) in self.bound_rules().zip(all) {
            marked.add(&loaded);
            marked.add(&rules.influence(&loaded, &loaded));
            let mut cells = self.with_rule_art(rules.layer.id, &marked);
            cells.add(&reached);
            for amendment in rules.amendments(&cells) {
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

    fn with_rule_art(&self, layer: LayerId, cells: &Region) -> Region {
        let paint = self.layer(layer).paint();
        let ruled = |(chunk, cells): (ChunkPos, &Mask)| {
            Some((chunk, *cells & rule_art_cells(paint.plane(chunk)?)))
        };
        Region::from_masks(cells.masks().filter_map(ruled))
    }

    /// Makes the rules lay the art of `cells` at the next commit, and returns the cells whose art
    /// this will change.
    pub(crate) fn queue_rules(&mut self, layer: LayerId, cells: &Region) -> Region {
        let committed = self.committed();
        let rules = committed.bound_rules().find(|rules| rules.layer.id == layer);
        let amendments = rules.map(|rules| rules.amendments(cells)).unwrap_or_default();
        let changed = Region::from_masks(amendments.into_iter().map(|it| (it.chunk, it.cells)));
        self.set_rule_paint(layer, &changed);
        changed
    }

    fn set_rule_paint(&mut self, layer: LayerId, cells: &Region) {
        for (chunk, cells) in cells.masks() {
            self.map.set_paint_in_chunk(layer, chunk, cells, |_| RULE_PAINT);
        }
    }

    /// Queues new art round the values that differ from those of `base`, after loading a save that
    /// was made before an update of the map. Tiles that the player has set stay.
    pub(crate) fn queue_rules_after_update(&mut self, base: &LiveMap) {
        let differing = |plane| {
            let chunks = self.field(plane).differences(base.field(plane)).into_iter();
            let cells = |chunk| {
                base.state_cells(plane, chunk).differing_cells(&self.state_cells(plane, chunk))
            };
            Region::from_masks(chunks.map(|chunk| (chunk, cells(chunk))))
        };
        let affected = |rules: BoundRules<'_>| {
            let (id, tiles) =
                (rules.layer.id, rules.killer.map(|it| differing(PlaneId::Tiles(it.id))));
            let reached = rules.influence(
                &differing(PlaneId::Values(rules.source.id)),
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
        for (layer, cells) in self.bound_rules().map(affected).collect::<Vec<_>>() {
            self.queue_rules(layer, &cells);
        }
    }

    /// Counts, for each auto-layer, the cells whose tiles differ from those that its rules lay.
    /// Layers with no such cells are left out.
    pub(crate) fn outdated_art(&self) -> Vec<(LayerId, u64)> {
        let count = |rules: BoundRules<'_>| {
            let (layer, mut cells) = (self.layer(rules.layer.id), Region::new());
            let chunks = layer.chunks().chain(self.layer(rules.source.id).chunks());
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
            (rules.layer.id, rules.amendments(&cells).into_iter().map(other_top).sum())
        };
        self.bound_rules().map(count).filter(|&(_, cells)| cells > 0).collect()
    }
}

impl BoundRules<'_> {
    fn amendments(&self, cells: &Region) -> Vec<Amendment> {
        let levels = self.levels_in(cells.bounds());
        cells.masks().filter_map(|(chunk, cells)| self.amendment(&levels, chunk, cells)).collect()
    }
}

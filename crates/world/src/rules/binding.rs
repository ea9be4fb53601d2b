//! The rules of an auto-layer, together with the layers and levels of a map that they name.

use crate::Region;
use std::borrow::Cow;
use tilewright_autotile::rules::{AutoLayer, RuleLevel, RuleSet};
use tilewright_grid::{CellRect, Mask};
use tilewright_store::{Extent, LayerGrid, LayerId, LdtkLayer, LevelPart, Map};

/// A layer of an LDtk project in a map.
#[derive(Clone, Copy)]
pub(super) struct LdtkLayerRef<'a> {
    pub(super) id: LayerId,
    pub(super) ldtk: &'a LdtkLayer,
}

impl<'a> LdtkLayerRef<'a> {
    fn with_uid(map: &'a Map, uid: u32) -> Option<LdtkLayerRef<'a>> {
        let mut named = map.layers().filter(|(_, layer)| layer.info().source_id == uid);
        named.find_map(|(id, layer)| Some(LdtkLayerRef { id, ldtk: layer.info().ldtk.as_deref()? }))
    }
}

/// An auto-layer's rules, with the layers that they name looked up in a map.
pub(super) struct BoundRules<'a> {
    pub(super) map: &'a Map,
    pub(super) layer: LdtkLayerRef<'a>,
    /// The IntGrid layer whose values the rules read.
    pub(super) source: LdtkLayerRef<'a>,
    /// The layer under whose tiles the rules lay nothing. LDtk says that it "kills" the
    /// auto-layer's tiles.
    pub(super) killer: Option<LdtkLayerRef<'a>>,
    rules: &'a AutoLayer,
    /// The seed of an endless world, or 0 for any other map.
    seed: u64,
}

/// The part of a [`BoundRules`] that applies to one LDtk level.
pub(super) struct Level<'a> {
    pub(super) rules: &'a RuleSet,
    pub(super) rule_level: Cow<'a, RuleLevel>,
    pub(super) part: Cow<'a, LevelPart>,
    pub(super) source: LayerGrid,
    pub(super) killer: Option<LayerGrid>,
    /// How far a tile may be drawn from the cell that it is laid for, in the layer's own cells.
    /// This also allows for the tiles that it overlaps, since those decide whether it can be stored
    /// as a plain tile.
    pub(super) spread: u32,
}

impl<'a> BoundRules<'a> {
    /// Returns `None` if the map no longer has the auto-layer, or the layer that it reads.
    pub(super) fn new(map: &'a Map, rules: &'a AutoLayer, seed: u64) -> Option<BoundRules<'a>> {
        let [layer, source] =
            [rules.layer, rules.source].map(|uid| LdtkLayerRef::with_uid(map, uid));
        let killer = rules.killed_by.and_then(|uid| LdtkLayerRef::with_uid(map, uid));
        let killer = killer
            .filter(|killer| !killer.ldtk.is_int_grid && Some(killer.id) != layer.map(|it| it.id));
        Some(BoundRules { map, layer: layer?, source: source?, killer, rules, seed })
    }

    /// The levels that overlap some cells.
    pub(super) fn levels_in(&self, cells: CellRect) -> Vec<Level<'a>> {
        let parts = self.map.level_parts(self.layer.id).enumerate();
        let near = parts.filter(|(_, part)| !part.cells().intersection(cells).is_empty());
        near.filter_map(|(level, part)| self.level(level, part)).collect()
    }

    fn level(&self, level: usize, part: Cow<'a, LevelPart>) -> Option<Level<'a>> {
        let own = self.rules.levels.get(level)?.as_ref()?;
        let mut rule_level = Cow::Borrowed(&own.level);
        if !matches!(self.map.extent(), Extent::Bounded(_)) {
            let RuleLevel { seed, cells, .. } = rule_level.to_mut();
            (*seed, *cells) =
                (seed.wrapping_add((self.seed ^ self.seed >> 32) as i32), CellRect::WORLD);
        }
        let (side, excess) = (part.grid.side, part.tile_side.saturating_sub(part.grid.side));
        Some(Level {
            spread: (own.rules.spread() + excess).div_ceil(side) + excess.div_ceil(side),
            source: self.map.level_part(self.source.id, level)?.grid,
            killer: self
                .killer
                .and_then(|killer| Some(self.map.level_part(killer.id, level)?.grid)),
            rules: &own.rules,
            rule_level,
            part,
        })
    }

    /// Returns the cells whose art may change when the source layer changes in the cells `values`,
    /// and the killer layer in the cells `tiles`.
    pub(super) fn influence(&self, values: &Region, tiles: &Region) -> Region {
        let mut reached = Region::new();
        for level in self.levels_in(values.bounds().union(tiles.bounds())) {
            let inside = level.part.cells().intersection(self.map.extent().rect());
            let mut reach = |origins: CellRect| {
                if !origins.is_empty() {
                    let cells = level.part.grid.map_cells_touched(origins.grown(level.spread));
                    reached.insert_rect(cells.intersection(inside));
                }
            };
            for run in runs(values, inside) {
                reach(level.rules.influence(&level.rule_level, level.source.own_cells(run)));
            }
            if let Some(grid) = level.killer {
                runs(tiles, inside).for_each(|run| reach(grid.own_cells(run)));
            }
        }
        reached
    }
}

/// Splits the part of a region that lies `within` a rectangle into rectangles. Each is a run of
/// cells in one row, extended over the identical rows below it.
fn runs(cells: &Region, within: CellRect) -> impl Iterator<Item = CellRect> {
    let near = cells
        .masks()
        .filter(move |&(chunk, _)| !CellRect::of_chunk(chunk).intersection(within).is_empty());
    near.flat_map(move |(chunk, cells)| {
        let (Mask { rows }, mut runs, mut top) = (*cells & within.mask_in(chunk), Vec::new(), 0);
        for same in rows.chunk_by(u32::eq) {
            let (row, bottom) = (same[0], top + same.len() as i32);
            for (first, last) in
                Mask::columns(row & !(row << 1)).zip(Mask::columns(row & !(row >> 1)))
            {
                let corner = |x: usize, y| chunk.origin().offset(x as i32, y);
                runs.push(CellRect::between(corner(first, top), corner(last + 1, bottom)));
            }
            top = bottom;
        }
        runs
    })
}

//! The rules of an auto-layer, together with the layers and levels of a map that they name.

use crate::Region;
use std::borrow::Cow;
use tilewright_autotile::rules::{AutoLayer, RuleLevel, RuleSet};
use tilewright_grid::{CellRect, Mask};
use tilewright_store::{Extent, LayerGrid, LayerId, LdtkLayer, LevelPart, Map};

/// A layer of an LDtk project in a map.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub(super) id: LayerId,
    pub(super) ldtk: &'a LdtkLayer,
}

impl<'a> Member<'a> {
    fn with_uid(map: &'a Map, uid: u32) -> Option<Member<'a>> {
        let mut named = map.layers().filter(|(_, layer)| layer.info().source_id == uid);
        named.find_map(|(id, layer)| Some(Member { id, ldtk: layer.info().ldtk.as_deref()? }))
    }
}

pub(super) struct Binding<'a> {
    pub(super) map: &'a Map,
    pub(super) layer: Member<'a>,
    pub(super) source: Member<'a>,
    pub(super) killer: Option<Member<'a>>,
    rules: &'a AutoLayer,
    /// That of an endless world.
    seed: u64,
}

/// One level of a [`Binding`].
pub(super) struct Level<'a> {
    pub(super) rules: &'a RuleSet,
    pub(super) facts: Cow<'a, RuleLevel>,
    pub(super) part: Cow<'a, LevelPart>,
    pub(super) source: LayerGrid,
    pub(super) killer: Option<LayerGrid>,
    /// How many of the layer's cells a tile may be drawn from the cell that it is laid for. That
    /// allows for the tiles that it overlaps too, since those decide whether it can be a plain one.
    pub(super) spread: u32,
}

impl<'a> Binding<'a> {
    /// `None` if the map has lost the layer, or its source.
    pub(super) fn new(map: &'a Map, rules: &'a AutoLayer, seed: u64) -> Option<Binding<'a>> {
        let [layer, source] = [rules.layer, rules.source].map(|uid| Member::with_uid(map, uid));
        let killer = rules.killed_by.and_then(|uid| Member::with_uid(map, uid));
        let killer = killer
            .filter(|killer| !killer.ldtk.is_int_grid && Some(killer.id) != layer.map(|it| it.id));
        Some(Binding { map, layer: layer?, source: source?, killer, rules, seed })
    }

    /// The levels that overlap some cells.
    pub(super) fn levels_in(&self, cells: CellRect) -> Vec<Level<'a>> {
        let parts = self.map.level_parts(self.layer.id).enumerate();
        let near = parts.filter(|(_, part)| !part.cells().intersection(cells).is_empty());
        near.filter_map(|(level, part)| self.level(level, part)).collect()
    }

    fn level(&self, level: usize, part: Cow<'a, LevelPart>) -> Option<Level<'a>> {
        let own = self.rules.levels.get(level)?.as_ref()?;
        let mut facts = Cow::Borrowed(&own.level);
        if !matches!(self.map.extent(), Extent::Bounded(_)) {
            let RuleLevel { seed, cells, .. } = facts.to_mut();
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
            facts,
            part,
        })
    }

    /// The cells whose art may be another once the source has other `values` in some cells, and the
    /// layer that kills has other `tiles`.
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
                reach(level.rules.influence(&level.facts, level.source.own_cells(run)));
            }
            if let Some(grid) = level.killer {
                runs(tiles, inside).for_each(|run| reach(grid.own_cells(run)));
            }
        }
        reached
    }
}

/// The cells that a region has in a rectangle, as rectangles: each is a run of cells in a row, and
/// in the rows below it that are the same.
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

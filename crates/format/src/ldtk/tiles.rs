//! Converts a layer's tiles. LDtk draws a list of tiles, each at any position, whereas a map draws
//! its cells and then its free tiles.

use super::level_layer::LevelLayer;
use super::parse::opacity;
use super::reader::Reader;
use super::schema::{TileInstance, TileSource};
use crate::LoadError;
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::ImportError;
use std::collections::BTreeMap;
use tilewright_autotile::rules::{AutoLayer, LevelRules};
use tilewright_grid::{CellPos, Field, Flips};
use tilewright_store::{FreeTile, Layer, LdtkLayer, RuleOrder, RuleTilePlacement};

/// The tiles of one layer that have been read so far, and how they pile up.
#[derive(Default)]
struct TileStacks {
    tiles: Vec<FreeTile>,
    /// For each cell, the depth that a new tile needs to cover everything drawn there.
    depths: Field<u16>,
    /// How many tiles lie on each cell, up to 2.
    counts: Field<u8>,
    /// On a layer with a coarser grid, the id of the topmost tile over each cell.
    top_ids: Field<u32>,
}

impl TileStacks {
    /// Puts the tiles into `layer`. A tile that is alone in its cell and covers no other becomes an
    /// ordinary cell, and the rest stay free tiles.
    fn into_layer(self, layer: Layer) -> Layer {
        let (TileStacks { mut tiles, counts, top_ids, .. }, mut plain) = (self, Field::new());
        let is_plain = |free: &mut FreeTile| free.is_plain() && counts.get(free.cell) == 1;
        tiles.extract_if(.., is_plain).for_each(|free| plain.set(free.cell, free.tile));
        layer.with_tiles(plain).with_free_tiles(tiles).with_values(top_ids)
    }
}

impl Reader<'_, '_> {
    /// Adds the tiles of every level to `layer`.
    pub(super) fn tiles(
        &mut self,
        level_layers: &[LevelLayer<'_>],
        layer: Layer,
        rules: Option<&AutoLayer>,
    ) -> Result<Layer, LoadError> {
        let (mut stacks, ldtk) =
            (TileStacks::default(), layer.info().ldtk.clone().unwrap_or_default());
        for &level_layer in level_layers {
            let rules = rules.and_then(|rules| rules.levels[level_layer.level].as_ref());
            let turns = rules.and_then(|rules| {
                turns(level_layer, rules, ldtk.parts[level_layer.level].tile_side)
            });
            let mut turns = turns.into_iter().flatten();
            for tile in level_layer.instance.tiles() {
                let added = self.add(&mut stacks, &ldtk, level_layer, tile, turns.next());
                added.map_err(|error| error.at(self.path, level_layer.label()))?;
            }
        }
        Ok(stacks.into_layer(layer))
    }

    fn add(
        &mut self,
        stacks: &mut TileStacks,
        ldtk: &LdtkLayer,
        level_layer: LevelLayer<'_>,
        stated: &TileInstance,
        turn: Option<RuleOrder>,
    ) -> Result<(), ImportError> {
        let tileset = level_layer.tileset_uid().and_then(|uid| self.tilesets.0.get(&uid));
        let tileset = tileset.ok_or_else(|| {
            ImportError::new(OutOfRange, "it has tiles, but no tileset of the project")
        })?;
        let (tile, size) = tileset.tile_at(stated.src)?;
        let flip = |bit: u8, flip| if stated.f & bit != 0 { flip } else { Flips::NONE };
        let tile = tile.with_flips(flip(1, Flips::HORIZONTAL) | flip(2, Flips::VERTICAL));
        let part = &ldtk.parts[level_layer.level];
        let alpha = if part.is_hidden { 0 } else { (opacity(stated.a)? * 255.0).round() as u8 };
        let landing = ldtk.land(part, tile, size, stated.px.map(i64::from));
        let Some(RuleTilePlacement { free, covered, filled }) = landing else { return Ok(()) };

        self.importer.spend_cells(&stacks.depths, covered)?;
        let depth = covered.cells().map(|cell| stacks.depths.get(cell)).max().unwrap_or(0);
        let above = depth.checked_add(1).ok_or_else(|| {
            ImportError::new(Limit, format!("more than {} tiles lie on each other", u16::MAX))
        })?;
        covered.cells().for_each(|cell| stacks.depths.set(cell, above));
        stacks.counts.set(free.cell, stacks.counts.get(free.cell).min(1) + 1);
        if ldtk.has_tiles_as_values() {
            filled.cells().for_each(|cell| stacks.top_ids.set(cell, tile.id()));
        }
        stacks.tiles.push(FreeTile { alpha, depth, turn, ..free });
        Ok(())
    }
}

/// Works out when the rules draw each of the stored tiles. Returns `None` if the tiles do not
/// follow the order of the project's current rules.
fn turns(
    level_layer: LevelLayer<'_>,
    rules: &LevelRules,
    tile_side: u32,
) -> Option<Vec<RuleOrder>> {
    let is_oversize = tile_side != level_layer.definition.grid_size;
    let ranked = rules.rules.rules().iter().rev().zip(0..);
    let by_uid: BTreeMap<_, _> = ranked
        .map(|(rule, rank)| (i64::from(rule.uid), (rank, is_oversize || rule.spread() > 0)))
        .collect();
    let (columns, mut turns) = (i64::from(level_layer.instance.columns), Vec::<RuleOrder>::new());
    for TileInstance { d: TileSource(uid, index, _), .. } in level_layer.instance.tiles() {
        let (&(rank, strays), index) = (by_uid.get(&(*uid)?)?, (*index)?);
        let line = |line: Option<i64>| i32::try_from(line?).ok().filter(|&line| line >= 0);
        let origin =
            CellPos::new(line(index.checked_rem(columns))?, line(index.checked_div(columns))?);
        let last = turns.last().filter(|last| (last.rank, last.origin) == (rank, origin));
        let nth = last.map_or(Some(0), |last| last.nth.checked_add(1))?;
        turns.push(RuleOrder { rank, origin, nth, strays });
    }
    turns.is_sorted().then_some(turns)
}

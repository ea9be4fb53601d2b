//! LDtk draws a list of tiles, each anywhere. A map draws its cells and then its free tiles.

use super::schema::{TileInstance, TileSource};
use super::{Piece, Reader, blame, opacity};
use crate::LoadError;
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::Refusal;
use std::collections::BTreeMap;
use tilewright_autotile::rules::{AutoLayer, LevelRules};
use tilewright_grid::{CellPos, Field, Flips};
use tilewright_store::{FreeTile, Landing, Layer, LdtkLayer, RuleTurn};

/// The tiles of one layer so far.
#[derive(Default)]
struct Stacks {
    tiles: Vec<FreeTile>,
    /// For each cell, the least depth that covers all that is drawn on it.
    depths: Field<u16>,
    /// How many tiles lie on each cell, up to 2.
    counts: Field<u8>,
    /// On a layer with a coarser grid, the id of the topmost tile over each cell.
    ground: Field<u32>,
}

impl Stacks {
    /// The tiles that are alone in their cells and cover no other become plain.
    fn into_layer(self, layer: Layer) -> Layer {
        let (Stacks { mut tiles, counts, ground, .. }, mut plain) = (self, Field::new());
        let is_plain = |free: &mut FreeTile| free.is_plain() && counts.get(free.cell) == 1;
        tiles.extract_if(.., is_plain).for_each(|free| plain.set(free.cell, free.tile));
        layer.with_tiles(plain).with_free_tiles(tiles).with_values(ground)
    }
}

impl Reader<'_, '_> {
    /// `layer` with the tiles of its pieces.
    pub(super) fn tiles(
        &mut self,
        pieces: &[Piece<'_>],
        layer: Layer,
        rules: Option<&AutoLayer>,
    ) -> Result<Layer, LoadError> {
        let (mut stacks, ldtk) = (Stacks::default(), layer.info().ldtk.clone().unwrap_or_default());
        for &piece in pieces {
            let rules = rules.and_then(|rules| rules.levels[piece.level].as_ref());
            let turns =
                rules.and_then(|rules| turns(piece, rules, ldtk.parts[piece.level].tile_side));
            let mut turns = turns.into_iter().flatten();
            for tile in piece.instance.tiles() {
                let added = self.add(&mut stacks, &ldtk, piece, tile, turns.next());
                added.map_err(|refusal| blame(self.path, piece.label(), refusal))?;
            }
        }
        Ok(stacks.into_layer(layer))
    }

    fn add(
        &mut self,
        stacks: &mut Stacks,
        ldtk: &LdtkLayer,
        piece: Piece<'_>,
        stated: &TileInstance,
        turn: Option<RuleTurn>,
    ) -> Result<(), Refusal> {
        let sheet = piece.tileset_uid().and_then(|uid| self.sheets.0.get(&uid));
        let sheet = sheet.ok_or_else(|| {
            Refusal::new(OutOfRange, "it has tiles, but no tileset of the project")
        })?;
        let (tile, size) = sheet.tile_at(stated.src)?;
        let flip = |bit: u8, flip| if stated.f & bit != 0 { flip } else { Flips::NONE };
        let tile = tile.with_flips(flip(1, Flips::HORIZONTAL) | flip(2, Flips::VERTICAL));
        let part = &ldtk.parts[piece.level];
        let alpha = if part.is_hidden { 0 } else { (opacity(stated.a)? * 255.0).round() as u8 };
        let landing = ldtk.land(part, tile, size, stated.px.map(i64::from));
        let Some(Landing { free, covered, filled }) = landing else { return Ok(()) };

        self.importer.spend_cells(&stacks.depths, covered)?;
        let depth = covered.cells().map(|cell| stacks.depths.get(cell)).max().unwrap_or(0);
        let above = depth.checked_add(1).ok_or_else(|| {
            Refusal::new(Limit, format!("more than {} tiles lie on each other", u16::MAX))
        })?;
        covered.cells().for_each(|cell| stacks.depths.set(cell, above));
        stacks.counts.set(free.cell, stacks.counts.get(free.cell).min(1) + 1);
        if ldtk.has_tiles_as_values() {
            filled.cells().for_each(|cell| stacks.ground.set(cell, tile.id()));
        }
        stacks.tiles.push(FreeTile { alpha, depth, turn, ..free });
        Ok(())
    }
}

/// The turn of each stored tile, unless the tiles are not in the order of today's rules.
fn turns(piece: Piece<'_>, rules: &LevelRules, tile_side: u32) -> Option<Vec<RuleTurn>> {
    let is_oversize = tile_side != piece.definition.grid_size;
    let ranked = rules.rules.rules().iter().rev().zip(0..);
    let by_uid: BTreeMap<_, _> = ranked
        .map(|(rule, rank)| (i64::from(rule.uid), (rank, is_oversize || rule.spread() > 0)))
        .collect();
    let (columns, mut turns) = (i64::from(piece.instance.columns), Vec::<RuleTurn>::new());
    for TileInstance { d: TileSource(uid, index, _), .. } in piece.instance.tiles() {
        let (&(rank, strays), index) = (by_uid.get(&(*uid)?)?, (*index)?);
        let line = |line: Option<i64>| i32::try_from(line?).ok().filter(|&line| line >= 0);
        let origin =
            CellPos::new(line(index.checked_rem(columns))?, line(index.checked_div(columns))?);
        let last = turns.last().filter(|last| (last.rank, last.origin) == (rank, origin));
        let nth = last.map_or(Some(0), |last| last.nth.checked_add(1))?;
        turns.push(RuleTurn { rank, origin, nth, strays });
    }
    turns.is_sorted().then_some(turns)
}

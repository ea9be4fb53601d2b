//! The Wang sets of a map's tilesets, as terrains.

use crate::LiveMap;
use tilewright_autotile::{TerrainKind, Terrains, WangFault, WangRules};
use tilewright_grid::Tile;
use tilewright_store::{Map, Tileset, WangKind, WangSet};

/// A fault in one of a tileset's Wang sets. The map and the rest of the set work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("tileset {tileset:?}: Wang set {set:?}: {}{cause}", tile.map(|index| format!("tile {index}: ")).unwrap_or_default())]
pub struct WangSetFault {
    tileset: String,
    set: String,
    tile: Option<u32>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum Cause {
    #[error("the tileset has no such tile, so it is left out")]
    MissingTile,
    #[error(transparent)]
    Fault(WangFault),
}

impl WangSetFault {
    /// The index in its tileset of the tile at fault, if the fault concerns a tile.
    pub fn tile(&self) -> Option<u32> {
        self.tile
    }
}

impl LiveMap {
    /// What was left out of the tilesets' Wang sets when they became terrains.
    pub(crate) fn wang_faults(&self) -> Vec<WangSetFault> {
        let others = self.terrains.iter().filter(|(_, other)| other.kind() != TerrainKind::Wang);
        let others = Terrains::new(others.map(|(_, other)| other.clone()));
        add_wang_sets(&self.map, &mut others.expect("they come from one set"))
    }
}

/// Adds the Wang sets of a map's tilesets to `terrains`, and returns what had to be left out.
pub(crate) fn add_wang_sets(map: &Map, terrains: &mut Terrains) -> Vec<WangSetFault> {
    let mut faults = Vec::new();
    for tileset in map.tilesets() {
        for set in &tileset.info().wang_sets {
            let mut report = |tile, cause| {
                let (tileset, set) = (tileset.info().name.clone(), set.name.clone());
                faults.push(WangSetFault { tileset, set, tile, cause });
            };
            let missing = set.tiles.iter().filter(|tile| !tileset.has(tile.index));
            missing.for_each(|tile| report(Some(tile.index), Cause::MissingTile));
            for fault in terrains.add_wang_set(&rules(tileset, set)) {
                let index = fault.tile().map(|tile| tile.id() - tileset.ids().start);
                report(index, Cause::Fault(fault));
            }
        }
    }
    faults
}

fn rules(tileset: &Tileset, set: &WangSet) -> WangRules {
    let rules = set.colors.iter().fold(WangRules::new(&set.name), |rules, color| {
        rules.with_color(&color.name, color.probability)
    });
    let allowed = tileset.info().transformations;
    let rules = match allowed.prefers_untransformed {
        true => rules.completed_by_flips(allowed.flips()),
        false => rules.with_flips(allowed.flips()),
    };
    // A corner set uses only corners and an edge set only edges, but a set whose kind was changed
    // in Tiled may still have colours on the other parts.
    let is_used = |part: usize| match set.kind {
        WangKind::Corner => part % 2 == 1,
        WangKind::Edge => part.is_multiple_of(2),
        WangKind::Mixed => true,
    };
    set.tiles.iter().filter(|tile| tileset.has(tile.index)).fold(rules, |rules, tile| {
        let colors = std::array::from_fn(|part| if is_used(part) { tile.colors[part] } else { 0 });
        let probability = tileset.tile(tile.index).map_or(1.0, |info| info.probability);
        rules.with_tile(Tile::from_bits(tileset.ids().start + tile.index), colors, probability)
    })
}

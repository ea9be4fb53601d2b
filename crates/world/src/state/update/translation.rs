//! Translating stored parts to the layers, tiles and cells of today's map.

use super::levels::{LevelMatch, Move, Shift};
use super::matcher::Matcher;
use super::tiles::TileMatch;
use super::{Legend, SetAsideReason};
use crate::planes::{Patch, PlaneName, state_code, state_of};
use crate::state::record::{Part, PartRole};
use std::collections::BTreeMap;
use tilewright_grid::{Mask, Tile};
use tilewright_store::{IdSource, Map};

/// The code for a tile that is gone. No map has this tile, so it differs from whatever a base
/// holds.
const GONE: u64 = u64::MAX;

/// The legends of a save. The last is today's.
#[derive(Debug)]
pub(in crate::state) struct Legends {
    all: Vec<Legend>,
    matches: Vec<LegendMatch>,
}

/// How the layers, tiles and levels of one legend correspond to today's.
#[derive(Debug)]
struct LegendMatch {
    layers: Vec<Option<usize>>,
    tiles: TileMatch,
    levels: LevelMatch,
}

/// What becomes of a record's parts.
#[derive(Debug, Default)]
pub(in crate::state) struct Translated {
    /// The parts that have a place in today's map, translated to it.
    pub(in crate::state) placed: Vec<Part>,
    /// The parts that have no place, still numbered by their old legends, each with the reason.
    pub(in crate::state) set_aside: Vec<(SetAsideReason, Part)>,
}

impl LegendMatch {
    fn new(old: &Legend, today: &Legend) -> LegendMatch {
        // A native map's layer names have only lower-case letters, digits and `_`, so a conversion
        // changes names in this way.
        let to_native = |letter: char| {
            if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' }
        };
        let layers = Matcher::new(&old.layers, &today.layers)
            .by(|layer| {
                Some((layer.id_source.filter(|&source| source != IdSource::Conversion)?, layer.id))
            })
            .by(|layer| Some((&layer.group, &layer.name)))
            .by(|layer| Some(&layer.name))
            .by(|layer| Some(layer.name.chars().map(to_native).collect::<String>()))
            .by(|layer| Some((layer.id_source?, layer.id)));
        LegendMatch {
            layers: layers.finish(),
            tiles: TileMatch::new(old, today),
            levels: LevelMatch::new(old, today),
        }
    }

    /// Gives the matched layers and tilesets of the old legend today's names, so that they still
    /// match after a later update renames them again.
    fn rename(&self, old: &mut Legend, today: &Legend) {
        self.tiles.rename(old, today);
        for (layer, place) in old.layers.iter_mut().zip(&self.layers) {
            place.iter().for_each(|&place| layer.clone_from(&today.layers[place]));
        }
    }
}

impl Legends {
    pub(in crate::state) fn new(mut all: Vec<Legend>, today: Legend) -> Legends {
        let mut matches: Vec<_> = all.iter().map(|old| LegendMatch::new(old, &today)).collect();
        all.iter_mut().zip(&matches).for_each(|(old, found)| found.rename(old, &today));
        if all.last() != Some(&today) {
            matches.push(LegendMatch::new(&today, &today));
            all.push(today);
        }
        Legends { all, matches }
    }

    pub(in crate::state) fn all(&self) -> &[Legend] {
        &self.all
    }

    /// The number of today's legend.
    pub(in crate::state) fn today(&self) -> usize {
        self.all.len() - 1
    }

    pub(in crate::state) fn translate(&self, map: &Map, parts: &[Part]) -> Translated {
        let mut translated = Translated::default();
        parts.iter().for_each(|part| self.translate_part(map, part, &mut translated));
        translated
    }

    fn translate_part(&self, map: &Map, part: &Part, out: &mut Translated) {
        let (old, found) = (&self.all[part.legend], &self.matches[part.legend]);
        let is_players = !matches!(part.role, PartRole::Original | PartRole::Seam);
        let mut set_aside = |cells: Mask, reason| {
            if is_players && !cells.is_empty() {
                let (plane, patch) = (part.plane.clone(), part.patch.within(&cells));
                out.set_aside
                    .push((reason, Part { role: PartRole::SetAside, plane, patch, ..*part }));
            }
        };
        let plane = match part.plane.layer().map(|layer| found.layers[layer].ok_or(layer)) {
            Some(Err(layer)) => {
                return set_aside(
                    part.patch.cells,
                    SetAsideReason::Layer(old.layers[layer].name.clone()),
                );
            }
            Some(Ok(layer)) => part.plane.on_layer(layer),
            None => part.plane.clone(),
        };
        let (patch, missing) = match plane {
            PlaneName::Tiles(_) => self.translate_tiles(map, part),
            _ => (part.patch.clone(), BTreeMap::new()),
        };
        let mut gone = Mask::EMPTY;
        for (id, cells) in missing {
            set_aside(cells & !gone, missing_tile(old, id));
            gone = gone | cells;
        }

        for Move { cells, to } in
            found.levels.moves(old, &self.all[self.today()], part.chunk, patch.cells)
        {
            let Ok(Shift { dx, dy }) = to.map_err(|reason| set_aside(cells & !gone, reason)) else {
                continue;
            };
            let mut place = |role, patch: Patch| {
                let pieces = patch
                    .moved(part.chunk, dx, dy)
                    .into_iter()
                    .filter(|(_, patch)| !patch.cells.is_empty());
                let legend = self.today();
                out.placed.extend(pieces.map(|(chunk, patch)| Part {
                    legend,
                    role,
                    plane: plane.clone(),
                    chunk,
                    patch,
                }));
            };
            place(part.role, patch.within(&(cells & !gone)));
            // Cells that were framed against a tile that is gone must be framed against the base
            // instead. Marking its cell as changed by an update makes the merge do that.
            if part.role != PartRole::SetAside {
                place(PartRole::Original, Patch::uniform(cells & gone, GONE));
            }
        }
    }

    /// Returns the patch with today's tiles, and for each old id that has no tile today, the cells
    /// that held it.
    fn translate_tiles(&self, map: &Map, part: &Part) -> (Patch, BTreeMap<u32, Mask>) {
        let (old, today, tiles) =
            (&self.all[part.legend], &self.all[self.today()], &self.matches[part.legend].tiles);
        let translate = |code| {
            let state = match part.legend == self.today() {
                true => Some(state_of(code)).filter(|state| map.check_tile(state.tile).is_ok()),
                false => tiles.state(old, today, map, state_of(code)),
            };
            state.map_or(GONE, state_code)
        };
        let (mut patch, mut missing) = (part.patch.clone(), BTreeMap::<u32, Mask>::new());
        patch.codes.iter_mut().for_each(|code| *code = translate(*code));
        if patch.codes.contains(&GONE) {
            for ((cell, then), _) in
                part.patch.entries().zip(patch.entries()).filter(|(_, (_, now))| *now == GONE)
            {
                missing.entry(state_of(then).tile.id()).or_default().set(cell, true);
            }
        }
        for free in &mut patch.free {
            match translate(free.tile.bits().into()) {
                GONE => missing.entry(free.tile.id()).or_default().set(free.cell.local(), true),
                code => free.tile = Tile::from_bits(code as u32),
            }
        }
        (patch, missing)
    }
}

fn missing_tile(old: &Legend, id: u32) -> SetAsideReason {
    let Some(set) = old.tileset_of(id).map(|place| &old.tilesets[place]) else {
        return SetAsideReason::Tile { tileset: String::new(), index: id };
    };
    let tileset = if set.name.is_empty() { set.file() } else { &set.name };
    SetAsideReason::Tile { tileset: tileset.to_owned(), index: id - set.first_id }
}

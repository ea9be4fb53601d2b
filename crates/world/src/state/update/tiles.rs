//! Finding an old tile, and its paint, in today's tilesets.

use super::matcher::{Matcher, WhichList};
use super::{Legend, TilesetKey};
use crate::rules::RULE_PAINT;
use tilewright_autotile::{CellState, Paint};
use tilewright_grid::Tile;
use tilewright_store::{Map, Numbering};

/// How the tilesets and Wang sets of one legend are found in today's.
#[derive(Debug)]
pub(super) struct TileMatch {
    /// For each old tileset, its index in today's legend.
    tilesets: Vec<Option<usize>>,
    /// Whether either legend has its tilesets packed into one image, and both number their tiles
    /// alike. Tiles then keep their ids.
    is_packed: bool,
    wang_sets: Vec<Option<WangMatch>>,
}

#[derive(Debug)]
struct WangMatch {
    place: usize,
    colors: Vec<Option<usize>>,
}

fn unless_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

/// Whether the tileset's image was packed by a lossy conversion to a native map. Each such
/// conversion may put the tiles at other positions in the image.
fn is_packed(set: &TilesetKey) -> bool {
    let digits = set.file().strip_prefix("atlas_").and_then(|rest| rest.get(..8));
    digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// Returns how a legend's tiles are numbered, whether or not its tilesets are packed.
fn numbering(legend: &Legend) -> Numbering {
    let packed =
        if let [only] = &legend.tilesets[..] { Numbering::of_file(only.file()) } else { None };
    let ids = |set: &TilesetKey| set.first_id..set.first_id.saturating_add(set.count);
    packed.unwrap_or_else(|| {
        Numbering::of(legend.tilesets.iter().map(|set| (set.name.as_str(), ids(set))))
    })
}

impl TileMatch {
    pub(super) fn new(old: &Legend, today: &Legend) -> TileMatch {
        let is_alone = old.tilesets.len() == 1 && today.tilesets.len() == 1;
        let tilesets = Matcher::new(&old.tilesets, &today.tilesets)
            .by(|set| Some((&set.name, &set.image)))
            .by(|set| Some((&set.name, set.file())))
            .by(|set| unless_empty(&set.image))
            .by(|set| unless_empty(&set.name))
            .by(|set| unless_empty(set.file()))
            // A native map has one tileset, with no name.
            .by(|set| (is_alone && set.name.is_empty() && !is_packed(set)).then_some(()))
            .finish();
        let is_packed = [old, today].iter().any(|legend| legend.tilesets.iter().any(is_packed))
            && tilesets.iter().all(Option::is_none)
            && numbering(old) == numbering(today);

        let tileset_today = |tile_id, list| match list {
            WhichList::Old => tilesets[old.tileset_of(tile_id)?],
            WhichList::Today => today.tileset_of(tile_id),
        };
        let wang_sets = Matcher::new(&old.wang_sets, &today.wang_sets)
            .by_index(|set, list, _| Some((tileset_today(set.tile_id, list)?, &set.name)))
            .by_index(|set, list, _| tileset_today(set.tile_id, list))
            .finish();
        let wang_sets = wang_sets.into_iter().zip(&old.wang_sets).map(|(place, set)| {
            let colors = Matcher::new(&set.colors, &today.wang_sets[place?].colors);
            Some(WangMatch {
                place: place?,
                colors: colors.by(Some).by_index(|_, _, place| Some(place)).finish(),
            })
        });
        TileMatch { wang_sets: wang_sets.collect(), tilesets, is_packed }
    }

    /// Gives the matched tilesets of the old legend today's names, so that they still match after a
    /// later update renames them again.
    pub(super) fn rename(&self, old: &mut Legend, today: &Legend) {
        for (set, place) in old.tilesets.iter_mut().zip(&self.tilesets) {
            if let Some(now) = place.map(|place| &today.tilesets[place]) {
                (set.name, set.image) = (now.name.clone(), now.image.clone());
            }
        }
    }

    /// Translates an old tile to the one at the same position in the same tileset, if `map` has a
    /// tile there.
    pub(super) fn tile(&self, old: &Legend, today: &Legend, map: &Map, tile: Tile) -> Option<Tile> {
        if tile.is_empty() {
            return Some(tile);
        }
        let place = old.tileset_of(tile.id())?;
        let id = if self.is_packed {
            tile.id()
        } else {
            let (then, now) = (&old.tilesets[place], &today.tilesets[self.tilesets[place]?]);
            let mut index = tile.id() - then.first_id;
            if then.columns > 0 && now.columns > 0 {
                let column = Some(index % then.columns).filter(|&column| column < now.columns)?;
                index = (index / then.columns).checked_mul(now.columns)?.checked_add(column)?;
            }
            (index < now.count).then(|| now.first_id + index)?
        };
        Tile::new(id)
            .map(|new| new.with_flips(tile.flips()))
            .filter(|&new| map.check_tile(new).is_ok())
    }

    /// Translates a cell's tile and paint. Returns `None` if the tile is gone. If only the paint's
    /// colour is gone, the cell keeps its tile and loses its paint.
    pub(super) fn state(
        &self,
        old: &Legend,
        today: &Legend,
        map: &Map,
        state: CellState,
    ) -> Option<CellState> {
        let paint = match Paint::from_bits(state.paint) {
            Some(Paint::Covered(tile)) => self.tile(old, today, map, tile).map(Paint::Covered),
            Some(Paint::Color { set, color }) => self.color(set, color),
            None => None,
        };
        Some(CellState {
            tile: self.tile(old, today, map, state.tile)?,
            paint: if state.paint == RULE_PAINT {
                RULE_PAINT
            } else {
                paint.map_or(0, Paint::bits)
            },
        })
    }

    fn color(&self, set: u32, color: u8) -> Option<Paint> {
        let set = self.wang_sets.get(set as usize)?.as_ref()?;
        let place = (*set.colors.get(usize::from(color).checked_sub(1)?)?)?;
        Some(Paint::Color { set: set.place as u32, color: u8::try_from(place + 1).ok()? })
    }
}

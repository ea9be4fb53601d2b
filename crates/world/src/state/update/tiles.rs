//! Finding an old tile, and its paint, in today's tilesets.

use super::pairs::{Age, Pairs};
use super::{Legend, TilesetKey};
use crate::rules::RULED;
use tilewright_autotile::{CellState, Paint};
use tilewright_grid::Tile;
use tilewright_store::{Map, Numbering};

/// How the tilesets and Wang sets of one legend are found in today's.
#[derive(Debug)]
pub(super) struct TileMatch {
    /// For each old tileset, its place today.
    tilesets: Vec<Option<usize>>,
    /// Whether either has them all packed into one image, in which tiles keep their ids.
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

/// Whether a lossy conversion to a native map has made the tileset's image, in which tiles have
/// other places each time.
fn is_packed(set: &TilesetKey) -> bool {
    let digits = set.file().strip_prefix("atlas_").and_then(|rest| rest.get(..8));
    digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// What the ids of a legend's tiles go by, whether its tilesets are packed or not.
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
        let tilesets = Pairs::new(&old.tilesets, &today.tilesets)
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

        let tileset_today = |tile_id, age| match age {
            Age::Old => tilesets[old.tileset_of(tile_id)?],
            Age::Today => today.tileset_of(tile_id),
        };
        let wang_sets = Pairs::new(&old.wang_sets, &today.wang_sets)
            .by_place(|set, age, _| Some((tileset_today(set.tile_id, age)?, &set.name)))
            .by_place(|set, age, _| tileset_today(set.tile_id, age))
            .finish();
        let wang_sets = wang_sets.into_iter().zip(&old.wang_sets).map(|(place, set)| {
            let colors = Pairs::new(&set.colors, &today.wang_sets[place?].colors);
            Some(WangMatch {
                place: place?,
                colors: colors.by(Some).by_place(|_, _, place| Some(place)).finish(),
            })
        });
        TileMatch { wang_sets: wang_sets.collect(), tilesets, is_packed }
    }

    /// Gives what was found its names of today, so that it is found after further renamings too.
    pub(super) fn rename(&self, old: &mut Legend, today: &Legend) {
        for (set, place) in old.tilesets.iter_mut().zip(&self.tilesets) {
            if let Some(now) = place.map(|place| &today.tilesets[place]) {
                (set.name, set.image) = (now.name.clone(), now.image.clone());
            }
        }
    }

    /// The tile at the same place of the same tileset, if `map` has one there.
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

    /// `None` if the tile is gone. Paint is only a note about the tile, and goes if its colour has.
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
            paint: if state.paint == RULED { RULED } else { paint.map_or(0, Paint::bits) },
        })
    }

    fn color(&self, set: u32, color: u8) -> Option<Paint> {
        let set = self.wang_sets.get(set as usize)?.as_ref()?;
        let place = (*set.colors.get(usize::from(color).checked_sub(1)?)?)?;
        Some(Paint::Color { set: set.place as u32, color: u8::try_from(place + 1).ok()? })
    }
}

//! Turns the description of a Wang set into terrains.

use super::{Group, WangId, WangSet};
use crate::state::Underlying;
use crate::variant::WeightedChoice;
use crate::{CellState, Terrain, TerrainKind, Terrains};
use tilewright_grid::{Flips, Tile};

/// The description of a Wang set. Whether it uses edges, corners or both is inferred from its
/// tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WangRules {
    name: String,
    colors: Vec<Color>,
    tiles: Vec<Entry>,
    flips: Vec<Flips>,
    flips_only_to_complete: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Color {
    name: String,
    probability: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    tile: Tile,
    id: WangId,
    probability: f64,
}

impl WangRules {
    /// A set with no colour and no tile.
    pub fn new(name: impl Into<String>) -> WangRules {
        WangRules { name: name.into(), ..WangRules::default() }
    }

    /// This set with one more colour. Colours count from 1, and a later one wins over an earlier.
    pub fn with_color(mut self, name: impl Into<String>, probability: f64) -> WangRules {
        self.colors.push(Color { name: name.into(), probability });
        self
    }

    /// This set with one more tile. `colors` are its edges and corners, clockwise from the top
    /// edge, with 0 for none. A tile with no colour at all is not part of the set.
    pub fn with_tile(mut self, tile: Tile, colors: [u8; 8], probability: f64) -> WangRules {
        let tile = Tile::from_bits(tile.id());
        self.tiles.push(Entry { tile, id: WangId::new(colors), probability });
        self
    }

    /// This set with flipped copies of each tile, one for each of `flips`. A copy is used wherever
    /// its flipped colours match.
    pub fn with_flips(self, flips: Vec<Flips>) -> WangRules {
        WangRules { flips, flips_only_to_complete: false, ..self }
    }

    /// Like [`WangRules::with_flips`], but a flipped tile is used only for a pattern of colours
    /// that no unflipped tile has.
    pub fn completed_by_flips(self, flips: Vec<Flips>) -> WangRules {
        WangRules { flips, flips_only_to_complete: true, ..self }
    }
}

/// A part of a Wang set that cannot be used as it is. The rest of the set works.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{problem}")]
pub struct WangFault {
    tile: Option<Tile>,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum Problem {
    #[error("it is the empty tile, and is left out")]
    EmptyTile,
    #[error("it has colour {found}, but the set has {colors}, so the tile is left out")]
    UnknownColor { found: u8, colors: u8 },
    #[error("it is listed a second time, which is left out")]
    Repeated,
    #[error("it belongs to terrain {0:?}, and is left out")]
    SharedTile(String),
    #[error("its probability is {0}, but must be finite and at least 0, so the tile is left out")]
    TileProbability(f64),
    #[error(
        "colour {0:?} has the probability {1}, but it must be finite and at least 0; 1 is used"
    )]
    ColorProbability(String, f64),
    #[error("it has {0} colours, and those after 255 are left out")]
    TooManyColors(usize),
}

impl WangFault {
    /// The tile at fault, or `None` if the fault is not a tile's.
    pub fn tile(&self) -> Option<Tile> {
        self.tile
    }
}

fn is_probability(number: f64) -> bool {
    number.is_finite() && number >= 0.0
}

impl Terrains {
    /// Adds a terrain for each colour of a Wang set, unless it has no usable tile, and returns what
    /// had to be left out. Sets may share tiles with each other.
    ///
    /// A colour can be looked up as `name`, `set/name` and `set/number`, unless another terrain has
    /// taken that name. The first free one becomes the terrain's name.
    pub fn add_wang_set(&mut self, rules: &WangRules) -> Vec<WangFault> {
        let mut problems = Vec::new();
        let count = u8::try_from(rules.colors.len()).unwrap_or_else(|_| {
            problems.push((None, Problem::TooManyColors(rules.colors.len())));
            u8::MAX
        });
        let (colors, mut factors) = (&rules.colors[..count.into()], vec![1.0]);
        for &Color { ref name, probability } in colors {
            if !is_probability(probability) {
                problems.push((None, Problem::ColorProbability(name.clone(), probability)));
            }
            factors.push(if is_probability(probability) { probability } else { 1.0 });
        }
        let mut set = WangSet {
            name: rules.name.clone(),
            color_names: colors.iter().map(|color| color.name.clone()).collect(),
            first_terrain: self.ids.len() as u32,
            colors: count,
            ..WangSet::default()
        };
        for entry in rules.tiles.iter().filter(|entry| entry.id != WangId::NONE) {
            match self.problem_with(entry, &set) {
                Some(problem) => problems.push((Some(entry.tile), problem)),
                None => {
                    set.ids.insert(entry.tile.id(), entry.id);
                    set.insert(entry);
                }
            }
        }
        set.insert_flipped(rules);
        if !set.groups.is_empty() {
            set.finish(&factors);
            for (color, number) in colors.iter().zip(1..=count) {
                let paint = Underlying::Painted { set: self.wang_sets.len(), color: number };
                self.push_color(
                    &rules.name,
                    color,
                    number,
                    paint.showing(set.groups[0].tiles[0].0),
                );
            }
            for tile in set.tiles() {
                if self.terrain_of(tile).is_none() {
                    self.set_owner(
                        tile,
                        self.ids[set.terrain_index(set.ids[&tile.id()].lowest_color())],
                    );
                }
            }
            self.wang_sets.push(set);
        }
        problems.into_iter().map(|(tile, problem)| WangFault { tile, problem }).collect()
    }

    fn problem_with(&self, entry: &Entry, set: &WangSet) -> Option<Problem> {
        let highest = entry.id.colors().into_iter().fold(0, u8::max);
        let owner = self.terrain_of(entry.tile).map(|owner| &self[owner]);
        if entry.tile.is_empty() {
            Some(Problem::EmptyTile)
        } else if highest > set.colors {
            Some(Problem::UnknownColor { found: highest, colors: set.colors })
        } else if set.ids.contains_key(&entry.tile.id()) {
            Some(Problem::Repeated)
        } else if !is_probability(entry.probability) {
            Some(Problem::TileProbability(entry.probability))
        } else {
            let owner = owner.filter(|owner| owner.kind() != TerrainKind::Wang)?;
            Some(Problem::SharedTile(owner.name().to_owned()))
        }
    }

    fn push_color(
        &mut self,
        set: &str,
        Color { name, .. }: &Color,
        number: u8,
        unframed: CellState,
    ) {
        let mut names = vec![name.clone(), format!("{set}/{name}"), format!("{set}/{number}")];
        names.drain(..if name.is_empty() { 2 } else { 0 });
        names.retain(|name| !self.by_name.contains_key(name));
        let mut spare = (self.ids.len()..).map(|n| format!("{set}/{number}#{n}"));
        let name = names.first().cloned().or_else(|| spare.find(|n| !self.by_name.contains_key(n)));
        let name = name.unwrap_or_default();
        let id = self.next_id(&name);
        self.by_name.extend(names.into_iter().map(|name| (name, id)));
        self.push(Terrain::of_kind(name, TerrainKind::Wang, Vec::new()), unframed);
    }
}

impl WangSet {
    fn insert(&mut self, &Entry { tile, id, probability }: &Entry) {
        let group = *self.group_of.entry(id).or_insert(self.groups.len());
        if group == self.groups.len() {
            self.groups.push(Group { id, ..Group::default() });
        }
        self.groups[group].tiles.push((tile, probability));
        for parts in [WangId::EDGES, WangId::CORNERS] {
            if id.within(parts) != WangId::NONE {
                self.parts = self.parts.with_parts(parts);
            }
        }
    }

    fn insert_flipped(&mut self, rules: &WangRules) {
        let own =
            self.groups.iter().flat_map(|group| group.tiles.iter().map(|&tile| (group.id, tile)));
        let flipped = own.flat_map(|(id, (tile, probability))| {
            let entry = move |&flips| Entry {
                tile: tile.with_flips(flips),
                id: id.flipped(flips),
                probability,
            };
            rules.flips.iter().map(entry)
        });
        let is_wanted = |entry: &Entry| {
            !(rules.flips_only_to_complete && self.group_of.contains_key(&entry.id))
        };
        flipped.filter(is_wanted).collect::<Vec<_>>().iter().for_each(|entry| self.insert(entry));
    }

    /// Works out the groups' weights, and whether the set has borders. `factors` holds the
    /// probability of each colour by number, where 0 is no colour.
    fn finish(&mut self, factors: &[f64]) {
        let used = self.parts.distance(WangId::NONE);
        for group in &mut self.groups {
            self.has_borders |= group.id.distance(WangId::NONE) < used;
            group.choice = WeightedChoice::new(group.tiles.iter().map(|&(_, weight)| weight));
            let sum = group.tiles.iter().map(|&(_, weight)| weight).sum();
            // Kept finite at each step, since infinity times 0 is NaN.
            let scale = |weight: f64, color: u8| weight.min(f64::MAX) * factors[usize::from(color)];
            group.weight = group.id.colors().into_iter().fold(sum, scale);
        }
    }
}

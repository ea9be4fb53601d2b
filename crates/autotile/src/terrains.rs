use crate::row::Regular;
use crate::{Connect, Terrain, variant};
use rustc_hash::FxHashMap;
use tilewright_grid::{CellPos, Tile};

/// Ids below this are looked up in an array, and the rare larger ones in a hash table.
const ARRAY_IDS: u32 = 1 << 16;

/// Names one terrain of a [`Terrains`]. Methods panic on an id from a larger set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TerrainId(pub(crate) u32);

impl TerrainId {
    /// The terrain's place in its set, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a terrain does not fit into a set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct TerrainError {
    terrain: usize,
    mask: Option<usize>,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("found an empty name, but a terrain needs one")]
    EmptyName,
    #[error("found a second terrain named {0:?}, but names must be unique")]
    DuplicateName(String),
    #[error("a frame needs at least one tile, and none may be 0")]
    EmptyFrame,
    #[error(
        "found tile {id}, which belongs to terrain {owner:?}, but a tile has at most one terrain"
    )]
    SharedTile { id: u32, owner: String },
}

impl TerrainError {
    /// The terrain's place in the list.
    pub fn terrain(&self) -> usize {
        self.terrain
    }

    /// The mask whose frame is at fault, or `None` if the name is.
    pub fn mask(&self) -> Option<usize> {
        self.mask
    }
}

/// A terrain name that the set does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown terrain {name:?}; the map has {}", if known.is_empty() { "none".into() } else { known.join(", ") })]
pub struct UnknownTerrain {
    name: String,
    known: Vec<String>,
}

/// Where the variants of one terrain and mask lie in [`Terrains::variants`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Frame {
    start: u32,
    count: u32,
}

/// The terrains of a map. A cell's terrain follows from its tile id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrains {
    terrains: Vec<Terrain>,
    by_name: FxHashMap<String, TerrainId>,
    /// By tile id: the terrain's index, or `u32::MAX` for none.
    small_owners: Vec<u32>,
    large_owners: FxHashMap<u32, TerrainId>,
    /// Sixteen for each terrain.
    frames: Vec<Frame>,
    variants: Vec<Tile>,
    /// For each terrain.
    pub(crate) regular: Vec<Option<Regular>>,
    pub(crate) any_joins_same: bool,
}

impl Terrains {
    /// Checks the terrains against each other and prepares the tables for framing.
    pub fn new(terrains: impl IntoIterator<Item = Terrain>) -> Result<Terrains, TerrainError> {
        let mut set = Terrains::default();
        terrains.into_iter().try_for_each(|terrain| set.push(terrain))?;
        Ok(set)
    }

    /// The terrains in their order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (TerrainId, &Terrain)> {
        self.terrains.iter().enumerate().map(|(index, terrain)| (TerrainId(index as u32), terrain))
    }

    /// One terrain.
    #[inline]
    pub fn get(&self, id: TerrainId) -> &Terrain {
        &self.terrains[id.index()]
    }

    /// The terrain with this name.
    pub fn id(&self, name: &str) -> Result<TerrainId, UnknownTerrain> {
        self.by_name.get(name).copied().ok_or_else(|| UnknownTerrain {
            name: name.to_owned(),
            known: self.terrains.iter().map(|terrain| terrain.name().to_owned()).collect(),
        })
    }

    /// The terrain that a tile belongs to, however it is flipped.
    #[inline(always)]
    pub fn terrain_of(&self, tile: Tile) -> Option<TerrainId> {
        match self.small_owners.get(tile.id() as usize) {
            Some(&u32::MAX) => None,
            Some(&index) => Some(TerrainId(index)),
            None => self.large_owner(tile),
        }
    }

    #[cold]
    fn large_owner(&self, tile: Tile) -> Option<TerrainId> {
        self.large_owners.get(&tile.id()).copied()
    }

    /// The tile of `terrain` for a cell that joins the sides in `mask`.
    #[inline]
    pub(crate) fn tile_for(&self, terrain: TerrainId, mask: u32, cell: CellPos) -> Tile {
        let frame = self.frames[terrain.index() * 16 + mask as usize];
        self.variants[(frame.start + variant::pick(cell, frame.count)) as usize]
    }

    fn push(&mut self, new: Terrain) -> Result<(), TerrainError> {
        let terrain = self.terrains.len();
        let id = TerrainId(terrain as u32);
        let refuse = |mask, problem| Err(TerrainError { terrain, mask, problem });
        if new.name().is_empty() {
            return refuse(None, Problem::EmptyName);
        }
        if self.by_name.insert(new.name().to_owned(), id).is_some() {
            return refuse(None, Problem::DuplicateName(new.name().to_owned()));
        }
        for (mask, tiles) in new.frames().iter().enumerate() {
            if tiles.is_empty() || tiles.contains(&Tile::EMPTY) {
                return refuse(Some(mask), Problem::EmptyFrame);
            }
            for &tile in tiles {
                if let Some(owner) = self.terrain_of(tile).filter(|&owner| owner != id) {
                    let owner = self.get(owner).name().to_owned();
                    return refuse(Some(mask), Problem::SharedTile { id: tile.id(), owner });
                }
                self.claim(tile, id);
            }
            self.frames
                .push(Frame { start: self.variants.len() as u32, count: tiles.len() as u32 });
            self.variants.extend(tiles);
        }
        self.any_joins_same |= new.connect() == Connect::Same;
        self.regular.push(Regular::of(&new));
        self.terrains.push(new);
        Ok(())
    }

    fn claim(&mut self, tile: Tile, owner: TerrainId) {
        if tile.id() < ARRAY_IDS {
            let index = tile.id() as usize;
            self.small_owners.resize(self.small_owners.len().max(index + 1), u32::MAX);
            self.small_owners[index] = owner.0;
        } else {
            self.large_owners.insert(tile.id(), owner);
        }
    }
}

use crate::row::ContiguousTiles;
use crate::rules::AutoLayer;
use crate::wang::WangSet;
use crate::{CellState, Connect, Terrain, TerrainKind, blob, variant};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use tilewright_grid::{CellPos, StateHasher, Tile};

/// Ids below this are looked up in an array, and the rare larger ones in a hash table.
const ARRAY_IDS: u32 = 1 << 16;

/// Identifies one terrain of a [`Terrains`]. It is also valid in any other set that has a terrain
/// of the same name at the same index, such as a clone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TerrainId {
    index: u32,
    name_hash: u32,
}

impl TerrainId {
    /// Stands for no terrain in a table.
    const NONE: TerrainId = TerrainId { index: u32::MAX, name_hash: 0 };

    /// The terrain's index in its set, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// Why a terrain cannot be added to a set.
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
    #[error("a blob set needs at least one tile")]
    EmptyBlob,
    #[error("a colour cannot be added without its Wang set")]
    LoneColor,
    #[error(
        "found tile {id}, which belongs to terrain {owner:?}, but a tile has at most one terrain"
    )]
    SharedTile { id: u32, owner: String },
}

impl TerrainError {
    /// The index that the terrain would have had in the set.
    pub fn terrain(&self) -> usize {
        self.terrain
    }

    /// The mask whose frame is at fault, or `None` if no frame is.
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

/// The terrains of a map. A cell's terrain follows from its tile id, unless it has Wang paint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrains {
    terrains: Vec<Terrain>,
    /// Each terrain by name. A Wang colour is listed under several names.
    pub(crate) by_name: FxHashMap<String, TerrainId>,
    /// The terrain of each tile id below [`ARRAY_IDS`], or [`TerrainId::NONE`].
    small_owners: Vec<TerrainId>,
    large_owners: FxHashMap<u32, TerrainId>,
    /// For each terrain, its frame for each mask. A 16-tile terrain has 16 masks, a blob set 256,
    /// and a Wang colour none.
    frames: Vec<Box<[Frame]>>,
    variants: Vec<Tile>,
    /// The id of each terrain.
    pub(crate) ids: Vec<TerrainId>,
    /// For each terrain, the layout of its tiles if they are contiguous.
    pub(crate) contiguous: Vec<Option<ContiguousTiles>>,
    /// For each terrain: what a cell holds between being painted and being framed.
    pub(crate) unframed_states: Vec<CellState>,
    pub(crate) any_joins_same: bool,
    /// Whether any terrain looks at the cells across its corners.
    pub(crate) any_sees_corners: bool,
    pub(crate) wang_sets: Vec<WangSet>,
    pub(crate) auto_layers: Arc<[AutoLayer]>,
}

impl Terrains {
    /// Checks the terrains against each other and prepares the tables for framing.
    pub fn new(terrains: impl IntoIterator<Item = Terrain>) -> Result<Terrains, TerrainError> {
        let mut set = Terrains::default();
        terrains.into_iter().try_for_each(|terrain| set.add(terrain).map(drop))?;
        Ok(set)
    }

    /// The terrains in their order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (TerrainId, &Terrain)> {
        self.ids.iter().copied().zip(&self.terrains)
    }

    /// One terrain, unless the id comes from another set.
    #[inline]
    pub fn get(&self, id: TerrainId) -> Option<&Terrain> {
        (self.ids.get(id.index()) == Some(&id)).then(|| &self.terrains[id.index()])
    }

    /// The terrain with this name.
    pub fn id(&self, name: &str) -> Result<TerrainId, UnknownTerrain> {
        self.by_name.get(name).copied().ok_or_else(|| UnknownTerrain {
            name: name.to_owned(),
            known: self.terrains.iter().map(|terrain| terrain.name().to_owned()).collect(),
        })
    }

    /// The terrain that a tile belongs to, however it is flipped. For a Wang tile it is the tile's
    /// lowest-numbered colour, in the first set that has the tile.
    #[inline(always)]
    pub fn terrain_of(&self, tile: Tile) -> Option<TerrainId> {
        match self.small_owners.get(tile.id() as usize) {
            Some(&id) => (id.index != TerrainId::NONE.index).then_some(id),
            None => self.large_owner(tile),
        }
    }

    #[inline(always)]
    pub(crate) fn kind_of(&self, tile: Tile) -> Option<TerrainKind> {
        self.terrain_of(tile).map(|terrain| self[terrain].kind())
    }

    /// Every tile that painting can write. One may come more than once.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.variants.iter().copied().chain(self.wang_sets.iter().flat_map(WangSet::tiles))
    }

    #[cold]
    fn large_owner(&self, tile: Tile) -> Option<TerrainId> {
        self.large_owners.get(&tile.id()).copied()
    }

    /// The tile of `terrain` for a cell that joins the sides in `mask`.
    #[inline]
    pub(crate) fn tile_for(&self, terrain: TerrainId, mask: u32, cell: CellPos) -> Tile {
        let frame = self.frames[terrain.index()][mask as usize];
        self.variants[(frame.start + variant::pick(cell, frame.count)) as usize]
    }

    /// Adds a terrain. If it is invalid or conflicts with the others, nothing changes.
    pub fn add(&mut self, new: Terrain) -> Result<TerrainId, TerrainError> {
        self.check(&new)?;
        let id = self.next_id(new.name());
        let mut frames = Vec::new();
        for tiles in new.frames() {
            frames.push(Frame { start: self.variants.len() as u32, count: tiles.len() as u32 });
            self.variants.extend(tiles);
            tiles.iter().for_each(|&tile| self.set_owner(tile, id));
        }
        if new.kind() == TerrainKind::Blob {
            let nearest = |joins| frames[blob::nearest(joins, |frame| frames[frame].count > 0)];
            frames = (0..=u8::MAX).map(nearest).collect();
        }
        let unframed = self.variants[frames[0].start as usize];
        self.push(new, unframed.into());
        self.frames[id.index()] = frames.into();
        Ok(id)
    }

    fn check(&self, new: &Terrain) -> Result<(), TerrainError> {
        let refuse =
            |mask, problem| Err(TerrainError { terrain: self.terrains.len(), mask, problem });
        let is_blob = new.kind() == TerrainKind::Blob;
        if new.name().is_empty() {
            return refuse(None, Problem::EmptyName);
        } else if self.by_name.contains_key(new.name()) {
            return refuse(None, Problem::DuplicateName(new.name().to_owned()));
        } else if new.kind() == TerrainKind::Wang {
            return refuse(None, Problem::LoneColor);
        } else if is_blob && new.frames().iter().all(Vec::is_empty) {
            return refuse(None, Problem::EmptyBlob);
        }
        for (frame, tiles) in new.frames().iter().enumerate() {
            let mask = Some(if is_blob { blob::MASKS[frame].into() } else { frame });
            if tiles.is_empty() && !is_blob || tiles.contains(&Tile::EMPTY) {
                return refuse(mask, Problem::EmptyFrame);
            }
            for &tile in tiles {
                if let Some(owner) = self.terrain_of(tile) {
                    let owner = self[owner].name().to_owned();
                    return refuse(mask, Problem::SharedTile { id: tile.id(), owner });
                }
            }
        }
        Ok(())
    }

    /// The id that a terrain of this name gets if it is added next.
    pub(crate) fn next_id(&self, name: &str) -> TerrainId {
        TerrainId { index: self.terrains.len() as u32, name_hash: StateHasher::of(&name) as u32 }
    }

    /// Appends a terrain whose name is free, with no frames yet.
    pub(crate) fn push(&mut self, new: Terrain, unframed: CellState) {
        let id = self.next_id(new.name());
        self.ids.push(id);
        self.by_name.insert(new.name().to_owned(), id);
        self.any_joins_same |= new.connect() == Connect::Same;
        self.any_sees_corners |= new.kind() != TerrainKind::Sides;
        self.unframed_states.push(unframed);
        self.frames.push(Box::default());
        self.contiguous.push(ContiguousTiles::of(&new));
        self.terrains.push(new);
    }

    pub(crate) fn set_owner(&mut self, tile: Tile, owner: TerrainId) {
        if tile.id() < ARRAY_IDS {
            let index = tile.id() as usize;
            self.small_owners.resize(self.small_owners.len().max(index + 1), TerrainId::NONE);
            self.small_owners[index] = owner;
        } else {
            self.large_owners.insert(tile.id(), owner);
        }
    }
}

/// Indexing may panic for an id for which [`Terrains::get`] gives `None`.
impl std::ops::Index<TerrainId> for Terrains {
    type Output = Terrain;

    #[inline]
    fn index(&self, id: TerrainId) -> &Terrain {
        &self.terrains[id.index()]
    }
}

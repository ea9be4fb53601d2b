use crate::Stamp;
use std::sync::Arc;
use tilewright_grid::{ChunkMap, ChunkPos, Field, Tile};

/// Names one layer of a map and of its clones.
///
/// Methods panic on an id that came from a map with more layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub(crate) usize);

impl LayerId {
    /// The layer's place in the map, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0
    }
}

/// What a layer means to the rules. They never go by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is only drawn.
    #[default]
    Decoration,
    /// The wall behind the world, which keeps sky light out.
    Backdrop,
    /// Its tiles are solid.
    Colliding,
}

/// One named plane of tiles.
#[derive(Clone, Debug)]
pub struct Layer {
    name: Arc<str>,
    role: Role,
    sorting_order: i32,
    pub(crate) tiles: Field<Tile>,
    /// The stamp of every chunk that `stamps` does not list.
    first_stamp: Stamp,
    stamps: ChunkMap<Stamp>,
}

impl Layer {
    /// An empty decoration layer at sorting order 0.
    pub fn new(name: &str) -> Layer {
        Layer {
            name: name.into(),
            role: Role::default(),
            sorting_order: 0,
            tiles: Field::new(),
            first_stamp: Stamp::next(),
            stamps: ChunkMap::new(),
        }
    }

    /// This layer in another role.
    pub fn with_role(self, role: Role) -> Layer {
        Layer { role, ..self }
    }

    /// This layer at another sorting order.
    pub fn with_sorting_order(self, sorting_order: i32) -> Layer {
        Layer { sorting_order, ..self }
    }

    /// This layer with other tiles.
    pub fn with_tiles(self, tiles: impl Into<Field<Tile>>) -> Layer {
        Layer { tiles: tiles.into(), ..self }
    }

    /// The name, unique in its map.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the layer means to the rules.
    #[inline]
    pub fn role(&self) -> Role {
        self.role
    }

    /// Where the layer is drawn: higher orders cover lower ones.
    #[inline]
    pub fn sorting_order(&self) -> i32 {
        self.sorting_order
    }

    /// The committed tiles.
    #[inline]
    pub fn tiles(&self) -> &Field<Tile> {
        &self.tiles
    }

    /// The stamp of a chunk's tiles, or `None` if it has none.
    #[inline]
    pub fn stamp(&self, chunk: ChunkPos) -> Option<Stamp> {
        self.tiles.plane(chunk)?;
        Some(self.stamps.get(chunk).copied().unwrap_or(self.first_stamp))
    }

    /// Gives every chunk a stamp that no other map has seen.
    pub(crate) fn restamp_all(&mut self) {
        self.first_stamp = Stamp::next();
        self.stamps = ChunkMap::new();
    }

    pub(crate) fn restamp(&mut self, chunk: ChunkPos, stamp: Stamp) {
        if self.tiles.plane(chunk).is_some() {
            self.stamps.insert(chunk, stamp);
        } else {
            self.stamps.remove(chunk);
        }
    }
}

use crate::MapSpace;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use std::sync::Arc;
use tilewright::prelude::{ChunkPos, LiveMap, Textures};
use tilewright::world::{ChunkSource, NewChunk, SourceError, StateError, StreamOptions, World};

/// A whole map, with no entity for each tile. It has every call of Tilewright's [`World`] and [`LiveMap`].
///
/// Those calls count cells from the top left with Y down, as Tiled and LDtk do. The map's top-left corner is at
/// its entity's `Transform`, one pixel of a tile is one of Bevy's units, and [`Tilemap::space`] converts.
#[derive(Component, Deref, DerefMut)]
#[require(Transform)]
pub struct Tilemap {
    #[deref]
    world: World<Generator>,
    pub(crate) textures: Arc<Textures>,
}

impl Tilemap {
    /// A map that is made in code. `textures` has its images, by the names that its tilesets give.
    pub fn new(map: LiveMap, textures: impl Into<Arc<Textures>>) -> Tilemap {
        Tilemap { world: map.into(), textures: textures.into() }
    }

    /// The map as it lies in Bevy's world, given its entity's transform.
    pub fn space(&self, transform: &GlobalTransform) -> MapSpace<'_> {
        MapSpace::new(self, transform)
    }

    /// Makes the map endless, and resumes its save. Chunks then come round every 2D camera and every
    /// [`TilemapViewer`](crate::TilemapViewer).
    pub fn make_endless(
        &mut self,
        source: impl ChunkSource + Send + 'static,
        options: StreamOptions,
    ) -> Result<(), StateError> {
        self.world.make_endless(Generator(SyncCell::new(Box::new(source))), options)
    }
}

/// The source of an endless [`Tilemap`]'s chunks.
pub struct Generator(SyncCell<Box<dyn ChunkSource + Send>>);

impl ChunkSource for Generator {
    fn generate(&mut self, chunk: &mut NewChunk) -> Result<(), SourceError> {
        self.0.get().generate(chunk)
    }

    fn prepare(&mut self, upcoming: &mut dyn Iterator<Item = NewChunk>) {
        self.0.get().prepare(upcoming);
    }

    fn is_ready(&mut self, chunk: ChunkPos) -> bool {
        self.0.get().is_ready(chunk)
    }
}

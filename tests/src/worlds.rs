//! An endless cave, and a storage that tests can look into and break.

use crate::maps;
use std::sync::{Arc, Mutex, MutexGuard};
use tilewright::prelude::*;
use tilewright::store::FreeTile;
use tilewright::stream::{Generation, MemoryStorage, Record, Storage, StorageError, ViewerId};
use tilewright::world::{ChunkSource, NewChunk, SourceError, StateError, StreamOptions, Streamer};
use tilewright_oracles::autotile::Rule;
use tilewright_oracles::scenes::is_rock;

/// A tile of no terrain.
pub const BRICK: Tile = Tile::from_bits(60);

/// A source that is a plain function.
pub type Generator = fn(&mut NewChunk) -> Result<(), SourceError>;

/// A map with the layers `ground` and `solid`, the terrains `t0` (any) and `t1` (same), and no cells.
pub fn blank(extent: Extent, layout: Layout) -> LiveMap {
    let map = Map::builder(extent)
        .layout(layout)
        .tileset(maps::atlas(PixelSize::new(16, 16)))
        .layer(Layer::new("ground").with_role(Role::Backdrop))
        .layer(Layer::new("solid").with_role(Role::Colliding));
    let terrains =
        maps::terrains(&[Rule::consecutive(1, 2, false), Rule::consecutive(33, 1, true)]);
    LiveMap::new(map.build().expect("it has no cells"), terrains).expect("the atlas has the tiles")
}

/// The layer `solid` of such a map.
pub fn solid(map: &Map) -> LayerId {
    map.layer_id("solid").expect("the map is from `blank`")
}

/// A rectangle from its first cell and its size.
pub fn rect(x: i32, y: i32, width: u32, height: u32) -> CellRect {
    CellRect::new(CellPos::new(x, y), width, height).expect("it is in range")
}

/// Which of the two terrains a cell of the cave has, if any.
pub fn rock_at(seed: u64, cell: CellPos) -> Option<usize> {
    is_rock(seed, cell).then_some(usize::from((cell.x / 5 + cell.y / 3) % 4 == 0))
}

/// Rock of two terrains in front of a backdrop.
pub fn cave(chunk: &mut NewChunk) -> Result<(), SourceError> {
    let (ground, solid) = (chunk.map().layer_id("ground")?, solid(chunk.map()));
    let terrains = [chunk.map().terrains().id("t0")?, chunk.map().terrains().id("t1")?];
    for cell in chunk.rect().cells() {
        chunk.set(ground, cell, Tile::from(49 + (4.0 * chunk.random(cell, 0)) as u16));
        chunk.set_terrain(solid, cell, rock_at(chunk.seed(), cell).map(|rock| terrains[rock]));
    }
    Ok(())
}

/// Open air over a floor from row 20 down. Each chunk also has a value and a stack of free tiles.
pub fn plain(chunk: &mut NewChunk) -> Result<(), SourceError> {
    let (ground, solid) = (chunk.map().layer_id("ground")?, solid(chunk.map()));
    chunk.rect().cells().filter(|cell| cell.y >= 20).for_each(|cell| chunk.set(solid, cell, BRICK));
    let cell = chunk.rect().origin().offset(3, 4);
    chunk.set_value(ground, cell, 70_000);
    for (id, depth) in [(50, 2), (51, 1)] {
        let tile = Tile::from(id).with_flips(Flips::DIAGONAL);
        chunk.add_free_tile(
            ground,
            FreeTile { dx: -3, dy: 200, alpha: 128, depth, ..FreeTile::new(cell, tile) },
        );
    }
    Ok(())
}

/// An endless map with its streamer.
pub struct World<S = Generator> {
    /// The map.
    pub map: LiveMap,
    /// Its streamer.
    pub streamer: Streamer<S>,
}

impl World {
    /// A world with the default options.
    pub fn new(source: Generator, storage: impl Storage + 'static) -> World {
        World::open(source, storage, StreamOptions::default()).expect("the storage is good")
    }
}

impl<S: ChunkSource> World<S> {
    /// A world on an orthogonal grid.
    pub fn open(
        source: S,
        storage: impl Storage + 'static,
        options: StreamOptions,
    ) -> Result<World<S>, StateError> {
        let mut map = blank(Extent::Unbounded, Layout::default());
        Streamer::open(&mut map, source, storage, options).map(|streamer| World { map, streamer })
    }

    /// Moves the one viewer, whose view is 40x24 cells from (x, y).
    pub fn look(&mut self, x: i32, y: i32) {
        self.streamer.set_viewer(ViewerId(0), rect(x, y, 40, 24)).expect("the view is small");
    }

    /// Commits, and returns whether anything changed.
    pub fn tick(&mut self) -> bool {
        !self.streamer.commit(&mut self.map).expect("nothing fails").is_empty()
    }

    /// Looks somewhere, and commits until no chunk comes or goes.
    pub fn visit(&mut self, x: i32, y: i32) {
        self.look(x, y);
        while self.tick() {}
    }

    /// A committed cell of `solid`.
    pub fn get(&self, x: i32, y: i32) -> Lookup {
        self.map.get(solid(&self.map), CellPos::new(x, y))
    }

    /// Queues a tile on `solid`, in a cell that must be loaded.
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        assert!(self.get(x, y).tile().is_some(), "({x}, {y}) is not loaded");
        self.map.set(solid(&self.map), CellPos::new(x, y), tile).expect("the atlas has the tile");
    }
}

/// A storage in memory whose clones are handles to it.
#[derive(Clone, Debug, Default)]
pub struct SharedStorage(Arc<Mutex<Disk>>);

/// What a [`SharedStorage`] holds.
#[derive(Debug, Default)]
pub struct Disk {
    /// The records.
    pub memory: MemoryStorage,
    /// Whether staging fails.
    pub refuses_staging: bool,
    /// Whether saving fails.
    pub refuses_saving: bool,
}

impl SharedStorage {
    /// Looks inside.
    pub fn disk(&self) -> MutexGuard<'_, Disk> {
        self.0.lock().expect("no test panics while it holds the disk")
    }

    fn refuse_if(&self, is_full: impl Fn(&Disk) -> bool) -> Result<(), StorageError> {
        if is_full(&self.disk()) {
            Err(StorageError::failed(self.name(), "the disk is full"))
        } else {
            Ok(())
        }
    }
}

impl Storage for SharedStorage {
    fn read(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StorageError> {
        self.disk().memory.read(generation, chunk)
    }

    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError> {
        self.disk().memory.chunks(generation)
    }

    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError> {
        self.disk().memory.head()
    }

    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError> {
        self.refuse_if(|disk| disk.refuses_staging)?;
        self.disk().memory.stage(records)
    }

    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError> {
        self.refuse_if(|disk| disk.refuses_saving)?;
        self.disk().memory.promote(head)
    }

    fn discard(&mut self) -> Result<(), StorageError> {
        self.disk().memory.discard()
    }

    fn name(&self) -> String {
        "disk".to_owned()
    }
}

//! One owner for a map and its storage, bounded or endless.

use crate::state::{Resumed, SharedStorage};
use crate::{
    ChunkSource, LiveMap, SavedMap, SetAside, Snapshot, StateError, StreamOptions, Streamer,
};
use std::borrow::Cow;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, OnceLock, PoisonError};
use tilewright_grid::CellRect;
use tilewright_store::ChangeSet;
use tilewright_stream::{MemoryStorage, Storage, StorageError, ViewerId};

/// A [`LiveMap`] together with its saves and, once it is endless, its source of chunks. Its calls
/// are the same for both kinds of map, and it reads and edits as the map does.
///
/// ```
/// # use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
/// # use tilewright_store::{Atlas, Extent, Layer, Lookup, Map};
/// # use tilewright_stream::MemoryStorage;
/// # use tilewright_world::{LiveMap, World};
/// # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
/// # let map = Map::builder(Extent::Bounded(CellRect::sized(9, 9))).tileset(atlas).layer(Layer::new("rock")).build()?;
/// let mut world = World::open(LiveMap::from(map), MemoryStorage::new())?;
/// let (rock, cell) = (world.layer_id("rock")?, CellPos::new(3, 5));
/// world.set(rock, cell, Tile::from(7))?;
/// world.save(b"day 1")?;
///
/// world.set(rock, cell, Tile::EMPTY)?;
/// world.commit()?;
/// world.load()?;
/// assert_eq!(world.get(rock, cell), Lookup::Tile(Tile::from(7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct World<S = Box<dyn ChunkSource + Send>> {
    map: LiveMap,
    storage: LazyStorage,
    save_mode: SaveMode<S>,
}

/// Where the saves go. It is opened when it is first needed, which a query may be.
#[derive(Default)]
struct LazyStorage {
    opened: OnceLock<SharedStorage>,
    /// Without one, the saves stay in memory.
    opener: Option<Mutex<Box<Opener>>>,
}

type Opener = dyn FnMut() -> Result<SharedStorage, StorageError> + Send;

#[derive(Debug)]
enum SaveMode<S> {
    /// Nothing has been saved or loaded, or the storage holds an endless world that waits for its
    /// source. It has the base that saves count from, if that is not the map as it is.
    Idle(Option<Box<LiveMap>>),
    Bounded(Box<SavedMap>),
    Endless(Box<Streamer<S>>),
}

/// Another storage, read and ready for [`World::switch_to`].
#[derive(Debug)]
pub struct OpenedStorage {
    storage: SharedStorage,
    state: OpenedState,
}

#[derive(Debug)]
enum OpenedState {
    /// Without saves if the storage holds an endless world.
    Bounded(Box<LiveMap>, Option<Box<SavedMap>>),
    Endless(Box<Resumed>),
}

impl LazyStorage {
    fn opened(storage: SharedStorage) -> LazyStorage {
        LazyStorage { opened: storage.into(), opener: None }
    }

    fn get(&self) -> Result<SharedStorage, StorageError> {
        // The lock is held until the storage is there, so that two threads do not both open it.
        let mut opener =
            self.opener.as_ref().map(|open| open.lock().unwrap_or_else(PoisonError::into_inner));
        let storage = match (self.opened.get(), &mut opener) {
            (Some(storage), _) => return Ok(storage.clone()),
            (None, Some(open)) => open()?,
            (None, None) => SharedStorage::new(MemoryStorage::new()),
        };
        Ok(self.opened.get_or_init(|| storage).clone())
    }
}

impl fmt::Debug for LazyStorage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.opened.fmt(f)
    }
}

/// Makes `map` resume the save in a storage. `None` if that is of an endless world.
fn resume_bounded(
    map: &mut LiveMap,
    storage: SharedStorage,
) -> Result<Option<Box<SavedMap>>, StateError> {
    match SavedMap::open_shared(map, storage) {
        Err(StateError::EndlessSave(_)) => Ok(None),
        saves => Ok(Some(saves?.into())),
    }
}

impl World {
    /// Keeps a map, as its file has made it, in `storage`, and [resumes](World::resume) its save.
    pub fn open(map: LiveMap, storage: impl Storage + 'static) -> Result<World, StateError> {
        let save_mode = SaveMode::Idle(Some(map.clone().into()));
        let mut world =
            World { map, storage: LazyStorage::opened(SharedStorage::new(storage)), save_mode };
        world.resume().map(|()| world)
    }
}

/// A world whose saves last as long as it does, unless it is given a storage.
impl<S> From<LiveMap> for World<S> {
    fn from(map: LiveMap) -> World<S> {
        World { map, storage: LazyStorage::default(), save_mode: SaveMode::Idle(None) }
    }
}

impl<S: ChunkSource> World<S> {
    /// Says where the saves of a map that is not endless go. They hold how the map differs from
    /// what it is now. `open` is called when the storage is first needed, and again if it fails.
    pub fn set_storage<T: Storage + 'static>(
        &mut self,
        mut open: impl FnMut() -> Result<T, StorageError> + Send + 'static,
    ) -> Result<(), StateError> {
        self.refuse_endless()?;
        let opener: Box<Opener> = Box::new(move || open().map(SharedStorage::new));
        self.storage = LazyStorage { opened: OnceLock::new(), opener: Some(opener.into()) };
        self.save_mode = SaveMode::Idle(Some(self.map.clone().into()));
        Ok(())
    }

    /// Resumes the save in the storage, if there is one and it has not been resumed. That of an
    /// endless world is resumed by [`World::make_endless`].
    pub fn resume(&mut self) -> Result<(), StateError> {
        if let SaveMode::Idle(_) = self.save_mode {
            let storage = self.storage.get()?;
            if let Some(saves) = resume_bounded(&mut self.map, storage)? {
                self.save_mode = SaveMode::Bounded(saves);
            }
        }
        Ok(())
    }

    /// Makes the map endless; see [`Streamer::open`]. If this fails the world is as it was.
    pub fn make_endless(&mut self, source: S, options: StreamOptions) -> Result<(), StateError> {
        self.refuse_endless()?;
        if let SaveMode::Bounded(saves) = &self.save_mode {
            // The streamer discards what a failed save has staged, so these must start afresh.
            self.save_mode = SaveMode::Idle(Some(saves.base().clone().into()));
        }
        let streamer = Streamer::open_shared(&mut self.map, source, self.storage.get()?, options)?;
        self.save_mode = SaveMode::Endless(streamer.into());
        Ok(())
    }

    /// The streamer and the map, if the map is endless.
    pub fn streamer(&mut self) -> Option<(&mut Streamer<S>, &mut LiveMap)> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => Some((streamer, &mut self.map)),
            SaveMode::Idle(_) | SaveMode::Bounded(_) => None,
        }
    }

    /// Whether the map is endless.
    #[inline]
    pub fn is_endless(&self) -> bool {
        matches!(self.save_mode, SaveMode::Endless(_))
    }

    /// Adds a viewer or moves it. A map that is not endless has all its cells, and needs none.
    pub fn set_viewer(&mut self, viewer: ViewerId, view: CellRect) -> Result<(), StateError> {
        Ok(self.streamer().map_or(Ok(()), |(streamer, _)| streamer.set_viewer(viewer, view))?)
    }

    /// Removes a viewer, and returns whether there was one.
    pub fn remove_viewer(&mut self, viewer: ViewerId) -> bool {
        self.streamer().is_some_and(|(streamer, _)| streamer.remove_viewer(viewer))
    }

    /// Has an area loaded when it returns; see [`Streamer::wait_for`].
    pub fn wait_for(&mut self, area: CellRect) -> Result<(), StateError> {
        self.streamer().map_or(Ok(()), |(streamer, map)| streamer.wait_for(map, area))
    }

    /// Applies the queued edits, and streams an endless map; see [`Streamer::commit`].
    #[inline]
    pub fn commit(&mut self) -> Result<&ChangeSet, StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => streamer.commit(&mut self.map),
            SaveMode::Idle(_) | SaveMode::Bounded(_) => Ok(self.map.commit()),
        }
    }

    /// Saves every plane, as the queued edits will leave it, together with up to 16 MiB of the
    /// game's own data. If it fails, the last save is still whole.
    pub fn save(&mut self, data: &[u8]) -> Result<(), StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => streamer.save(&mut self.map, data),
            SaveMode::Bounded(saves) => saves.save(&self.map, data),
            SaveMode::Idle(_) => self.start_saving().and_then(|()| self.save(data)),
        }
    }

    /// Goes back to the last save at once, and returns whether there is one.
    pub fn load(&mut self) -> Result<bool, StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => streamer.load(&mut self.map),
            SaveMode::Bounded(saves) => saves.load(&mut self.map),
            SaveMode::Idle(_) => self.start_saving().and_then(|()| self.load()),
        }
    }

    /// The game's data in the last save, if there is a save. That of an endless world is there
    /// before the map is made endless too.
    pub fn saved_data(&self) -> Result<Option<Cow<'_, [u8]>>, StateError> {
        match &self.save_mode {
            SaveMode::Endless(streamer) => Ok(streamer.data().map(Cow::from)),
            SaveMode::Bounded(saves) => Ok(saves.data().map(Cow::from)),
            SaveMode::Idle(_) => Ok(self.storage.get()?.saved_data()?.map(Cow::from)),
        }
    }

    /// What the save that was resumed, or made since, holds that has no place in the map. It reads
    /// the whole save.
    pub fn set_aside(&self) -> Result<Vec<SetAside>, StateError> {
        match &self.save_mode {
            SaveMode::Endless(streamer) => streamer.set_aside(&self.map),
            SaveMode::Bounded(saves) => saves.set_aside(&self.map),
            SaveMode::Idle(_) => Ok(Vec::new()),
        }
    }

    /// Takes a snapshot of the whole world; see [`Streamer::snapshot`].
    pub fn snapshot(&mut self) -> Result<Snapshot, StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => streamer.snapshot(&mut self.map),
            SaveMode::Idle(_) | SaveMode::Bounded(_) => Ok(self.map.snapshot()),
        }
    }

    /// Goes back, or forward, to a snapshot at once; see [`LiveMap::restore`].
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => streamer.restore(&mut self.map, snapshot),
            SaveMode::Idle(_) | SaveMode::Bounded(_) => self.map.restore(snapshot),
        }
    }

    /// The bytes that lead from one snapshot to another, or without `from` from any state.
    pub fn delta(&mut self, from: Option<&Snapshot>, to: &Snapshot) -> Result<Vec<u8>, StateError> {
        self.streamer().map_or_else(|| to.delta(from), |(streamer, _)| streamer.delta(from, to))
    }

    /// Applies a delta at once; see [`LiveMap::apply_delta`].
    pub fn apply_delta(&mut self, delta: &[u8]) -> Result<(), StateError> {
        self.apply_delta_within(delta, LiveMap::DELTA_MEMORY)
    }

    /// See [`LiveMap::apply_delta_within`].
    pub fn apply_delta_within(&mut self, delta: &[u8], memory: usize) -> Result<(), StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => {
                streamer.apply_delta_within(&mut self.map, delta, memory)
            }
            SaveMode::Idle(_) | SaveMode::Bounded(_) => self.map.apply_delta_within(delta, memory),
        }
    }

    /// The map with all that was explored of `rect`, loaded or not; see [`Streamer::recall`].
    pub fn recall(&mut self, rect: CellRect) -> Result<Cow<'_, LiveMap>, StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => streamer.recall(&self.map, rect).map(Cow::Owned),
            SaveMode::Idle(_) | SaveMode::Bounded(_) => Ok(Cow::Borrowed(&self.map)),
        }
    }

    /// Reads another storage, such as that of another save slot, and changes nothing yet. So a game
    /// with several maps can switch all of them or none.
    pub fn open_storage(
        &mut self,
        storage: impl Storage + 'static,
    ) -> Result<OpenedStorage, StateError> {
        let storage = SharedStorage::new(storage);
        let base = match &mut self.save_mode {
            SaveMode::Endless(streamer) => {
                let resumed = streamer.resume_from(&mut self.map, storage.clone())?;
                return Ok(OpenedStorage { storage, state: OpenedState::Endless(resumed.into()) });
            }
            SaveMode::Bounded(saves) => saves.base(),
            SaveMode::Idle(base) => base.as_deref().unwrap_or(&self.map),
        };
        // The terrains and kinds of data that were defined since stay.
        let mut next = Box::new(self.map.clone());
        next.adopt(base.clone())?;
        let saves = resume_bounded(&mut next, storage.clone())?;
        Ok(OpenedStorage { storage, state: OpenedState::Bounded(next, saves) })
    }

    /// Takes at once the state that another storage holds, or the state of a new game if it holds
    /// no save, and saves there from now on. What was not saved is lost.
    pub fn switch_to(&mut self, opened: OpenedStorage) -> Result<(), StateError> {
        match (opened.state, self.streamer()) {
            (OpenedState::Endless(resumed), Some((streamer, map))) => {
                streamer.switch_to(map, *resumed)?
            }
            (OpenedState::Bounded(next, saves), None) => {
                let save_mode =
                    saves.map_or_else(|| SaveMode::Idle(Some(next.clone())), SaveMode::Bounded);
                self.map.adopt(*next)?;
                self.save_mode = save_mode;
            }
            _ => return Err(StateError::ForeignMap),
        }
        self.storage = LazyStorage::opened(opened.storage);
        Ok(())
    }

    /// Closes the storage and drops the source. The map stays as it is, but no longer streams.
    pub fn close(&mut self) {
        (self.storage, self.save_mode) = (LazyStorage::default(), SaveMode::Idle(None));
    }

    /// Opens the saves of a map that is not endless, and leaves the map as it is.
    fn start_saving(&mut self) -> Result<(), StateError> {
        if let SaveMode::Idle(base) = &self.save_mode {
            let mut base = base.as_deref().unwrap_or(&self.map).clone();
            self.save_mode =
                SaveMode::Bounded(SavedMap::open_shared(&mut base, self.storage.get()?)?.into());
        }
        Ok(())
    }

    fn refuse_endless(&self) -> Result<(), StateError> {
        if self.is_endless() { Err(StateError::Streamed) } else { Ok(()) }
    }
}

impl<S> Deref for World<S> {
    type Target = LiveMap;

    #[inline]
    fn deref(&self) -> &LiveMap {
        &self.map
    }
}

impl<S> DerefMut for World<S> {
    #[inline]
    fn deref_mut(&mut self) -> &mut LiveMap {
        &mut self.map
    }
}

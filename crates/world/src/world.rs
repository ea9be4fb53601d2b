//! One owner for a map and its storage, bounded or endless.

use crate::state::{ResumedWorld, SharedStorage};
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

/// A [`LiveMap`] together with its saves and, once it is endless, its source of chunks. The same
/// calls work for bounded and endless maps. It dereferences to the [`LiveMap`] for reading and
/// editing.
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
    /// The map as its file made it, which shows what the game has defined since. It is `None` until
    /// the world has a storage.
    original: Option<Box<LiveMap>>,
    storage: LazyStorage,
    save_mode: SaveMode<S>,
}

/// Where the saves go. The storage is opened when it is first needed, which may be in a call that
/// has only `&self`.
#[derive(Default)]
struct LazyStorage {
    opened: OnceLock<SharedStorage>,
    /// Opens the storage. Without an opener, the saves stay in memory.
    opener: Option<Mutex<Box<Opener>>>,
}

type Opener = dyn FnMut() -> Result<SharedStorage, StorageError> + Send;

#[derive(Debug)]
enum SaveMode<S> {
    /// Nothing has been saved or loaded yet, or the storage holds an endless world that waits for
    /// its source. This holds the base that saves are compared with, or `None` if that is the map
    /// as it is.
    Idle(Option<Box<LiveMap>>),
    Bounded(Box<SavedMap>),
    Endless(Box<Streamer<S>>),
}

/// A storage that [`World::open_storage`] has read, ready for [`World::switch_to`].
#[derive(Debug)]
pub struct OpenedStorage {
    storage: SharedStorage,
    state: OpenedState,
}

#[derive(Debug)]
enum OpenedState {
    /// The map to switch to, and its saves. Those are `None` if the storage holds an endless world.
    Bounded(Box<LiveMap>, Option<Box<SavedMap>>),
    Endless(Box<ResumedWorld>),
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

/// Loads the save in a storage into `map`, if there is one. Returns `None` if it is the save of an
/// endless world.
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
    /// Makes a world that saves to `storage`, and [resumes](World::resume) the save there if there
    /// is one. Pass the map as it was loaded from its file.
    pub fn open(map: LiveMap, storage: impl Storage + 'static) -> Result<World, StateError> {
        let save_mode = SaveMode::Idle(Some(map.clone().into()));
        let original = Some(map.clone().into());
        let mut world = World {
            map,
            original,
            storage: LazyStorage::opened(SharedStorage::new(storage)),
            save_mode,
        };
        world.resume().map(|()| world)
    }
}

/// Makes a world that keeps its saves in memory, until it is given a storage.
impl<S> From<LiveMap> for World<S> {
    fn from(map: LiveMap) -> World<S> {
        World {
            map,
            original: None,
            storage: LazyStorage::default(),
            save_mode: SaveMode::Idle(None),
        }
    }
}

impl<S: ChunkSource> World<S> {
    /// Sets where the saves go, for a map that is not endless. Each save holds how the map differs
    /// from what it is now. `open` is called when the storage is first needed, and again at the
    /// next need if it fails.
    pub fn set_storage<T: Storage + 'static>(
        &mut self,
        mut open: impl FnMut() -> Result<T, StorageError> + Send + 'static,
    ) -> Result<(), StateError> {
        self.refuse_endless()?;
        let opener: Box<Opener> = Box::new(move || open().map(SharedStorage::new));
        self.storage = LazyStorage { opened: OnceLock::new(), opener: Some(opener.into()) };
        self.save_mode = SaveMode::Idle(Some(self.map.clone().into()));
        self.original = Some(self.map.clone().into());
        Ok(())
    }

    /// Resumes the save in the storage, if there is one and it has not been resumed yet. The save
    /// of an endless world is resumed by [`World::make_endless`] instead.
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
            // Opening a streamer discards what a failed save has staged, so the bounded saves must
            // start afresh even if it fails.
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

    /// Loads an area of an endless map before it returns; see [`Streamer::wait_for`].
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

    /// The game's data in the last save, if there is a save. For an endless world it can be read
    /// even before [`World::make_endless`].
    pub fn saved_data(&self) -> Result<Option<Cow<'_, [u8]>>, StateError> {
        match &self.save_mode {
            SaveMode::Endless(streamer) => Ok(streamer.data().map(Cow::from)),
            SaveMode::Bounded(saves) => Ok(saves.data().map(Cow::from)),
            SaveMode::Idle(_) => Ok(self.storage.get()?.saved_data()?.map(Cow::from)),
        }
    }

    /// Lists the changes in the last save that have no place in today's map. The list is empty
    /// until a save has been resumed or made. This reads the whole save.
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

    /// Encodes the changes from one snapshot to another. Without `from`, the delta holds the whole
    /// state and applies to any state.
    pub fn delta(&mut self, from: Option<&Snapshot>, to: &Snapshot) -> Result<Vec<u8>, StateError> {
        self.streamer().map_or_else(|| to.delta(from), |(streamer, _)| streamer.delta(from, to))
    }

    /// Applies a delta at once; see [`LiveMap::apply_delta`].
    pub fn apply_delta(&mut self, delta: &[u8]) -> Result<(), StateError> {
        self.apply_delta_within(delta, LiveMap::DELTA_MEMORY)
    }

    /// Applies a delta that may take at most `memory` bytes; see [`LiveMap::apply_delta_within`].
    pub fn apply_delta_within(&mut self, delta: &[u8], memory: usize) -> Result<(), StateError> {
        match &mut self.save_mode {
            SaveMode::Endless(streamer) => {
                streamer.apply_delta_within(&mut self.map, delta, memory)
            }
            SaveMode::Idle(_) | SaveMode::Bounded(_) => self.map.apply_delta_within(delta, memory),
        }
    }

    /// Returns a map that has all the explored cells of `rect`, whether or not they are loaded; see
    /// [`Streamer::recall`].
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
                let resumed = streamer.read_other_storage(&mut self.map, storage.clone())?;
                return Ok(OpenedStorage { storage, state: OpenedState::Endless(resumed.into()) });
            }
            SaveMode::Bounded(saves) => saves.base(),
            SaveMode::Idle(base) => base.as_deref().unwrap_or(&self.map),
        };
        // The terrains and kinds of data that were defined since stay.
        let mut next = Box::new(self.map.clone());
        next.replace_state(base.clone())?;
        let saves = resume_bounded(&mut next, storage.clone())?;
        Ok(OpenedStorage { storage, state: OpenedState::Bounded(next, saves) })
    }

    /// Switches at once to the state that another storage holds, or to that of a new game if it
    /// holds no save, and saves there from now on. Unsaved changes are lost.
    pub fn switch_to(&mut self, opened: OpenedStorage) -> Result<(), StateError> {
        match (opened.state, self.streamer()) {
            (OpenedState::Endless(resumed), Some((streamer, map))) => {
                streamer.switch_to(map, *resumed)?
            }
            (OpenedState::Bounded(next, saves), None) => {
                let save_mode =
                    saves.map_or_else(|| SaveMode::Idle(Some(next.clone())), SaveMode::Bounded);
                self.map.replace_state(*next)?;
                self.save_mode = save_mode;
            }
            _ => return Err(StateError::ForeignMap),
        }
        self.storage = LazyStorage::opened(opened.storage);
        Ok(())
    }

    /// Goes on with a newer version of the map's file. What the game has changed is merged into it,
    /// just as a save is after an update, and what the game has defined stays. The last save is not
    /// touched, and if this fails the world is as it was.
    ///
    /// Changes count from when the world got its storage. Look layers and terrains up again
    /// afterwards, since their ids may differ.
    pub fn reload(&mut self, file: LiveMap) -> Result<(), StateError> {
        let mut base = file.clone();
        base.repeat_definitions(self.original.as_deref().unwrap_or(&self.map), &self.map)?;
        match self.start_saving() {
            // The map waits to be made endless, so none of its cells will last.
            Err(StateError::EndlessSave(_)) => {}
            outcome => outcome?,
        }
        self.map = match &mut self.save_mode {
            SaveMode::Endless(streamer) => streamer.reload(&mut self.map, &base)?,
            SaveMode::Bounded(saves) => saves.reload(&self.map, base)?,
            SaveMode::Idle(old) => LiveMap::clone(old.insert(base.into())),
        };
        self.original = Some(file.into());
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

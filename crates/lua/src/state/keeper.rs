//! What streams and saves a [`LuaMap`], and the host's side of it.

use super::LuaSource;
use crate::LuaMap;
use crate::handle::Call;
use std::sync::atomic::Ordering;
use std::sync::{MutexGuard, PoisonError};
use std::{fmt, mem};
use tilewright_grid::{Bounds, CellRect};
use tilewright_stream::{MemoryStorage, Storage, StorageError, ViewerId};
use tilewright_world::{ChunkSource, LiveMap, SavedMap, StateError, StreamOptions, Streamer};

/// The viewer that [`LuaMap::set_camera`] moves.
const CAMERA: ViewerId = ViewerId(0);

#[derive(Debug, Default)]
pub(crate) struct Keeper {
    home: Option<Home>,
    /// Never together with `endless`.
    saves: Option<Box<SavedMap>>,
    endless: Option<Box<Endless>>,
    /// See [`LuaMap::away`].
    stand_in: Option<LiveMap>,
}

/// Where a map's saves go. The storage is opened only when there is something to do with it.
struct Home {
    open: Box<dyn FnMut() -> Result<Box<dyn Storage>, StorageError> + Send>,
    /// The map before any script has changed it.
    pristine: LiveMap,
}

impl fmt::Debug for Home {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Home").finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct Endless {
    streamer: Streamer<LuaSource>,
    follows_camera: bool,
}

impl Keeper {
    pub(super) fn streamer(&mut self) -> Option<&mut Streamer<LuaSource>> {
        self.endless.as_mut().map(|endless| &mut endless.streamer)
    }

    /// The saves of a map that is not endless. Opening them does not change the map.
    pub(super) fn saves(&mut self, map: &LiveMap) -> Result<&mut SavedMap, StateError> {
        let saves = match self.saves.take() {
            Some(saves) => saves,
            None => {
                let mut pristine = self.home.as_ref().map_or(map, |home| &home.pristine).clone();
                SavedMap::open(&mut pristine, self.storage()?)?.into()
            }
        };
        Ok(self.saves.insert(saves))
    }

    /// The game's data in the last save.
    pub(super) fn data(&self) -> Option<&[u8]> {
        self.endless
            .as_ref()
            .map_or_else(|| self.saves.as_ref()?.data(), |endless| endless.streamer.data())
    }

    pub(super) fn make_endless(
        &mut self,
        map: &mut LiveMap,
        source: LuaSource,
        options: StreamOptions,
        follows_camera: bool,
    ) -> Result<(), StateError> {
        if self.streamer().is_some() {
            return Err(StateError::Streamed);
        }
        // A storage has one user at a time.
        let had_saves = self.saves.take().is_some();
        let streamer = Streamer::open(map, source, self.storage()?, options).inspect_err(|_| {
            // The first error is the one to report.
            _ = had_saves.then(|| self.saves(map));
        })?;
        self.endless = Some(Endless { streamer, follows_camera }.into());
        self.home = None;
        Ok(())
    }

    fn storage(&mut self) -> Result<Box<dyn Storage>, StorageError> {
        match &mut self.home {
            Some(home) => (home.open)(),
            None => Ok(Box::new(MemoryStorage::new())),
        }
    }
}

impl LuaMap {
    /// Commits the queued edits, and streams the map if it is endless. Call it once a tick, before
    /// the physics step. It may run a script's generator.
    ///
    /// After [`StateError::Write`] the game can go on; see [`Streamer::commit`].
    pub fn commit(&self) -> Result<(), StateError> {
        self.with_streamer(|streamer, map| streamer.commit(map).map(drop)).unwrap_or_else(|| {
            self.lock().commit();
            Ok(())
        })
    }

    /// Says where the map's saves go, before scripts change it. `open` is called by
    /// [`LuaMap::resume`], or when a script first saves, loads or makes the map endless. Without it, saves last as long as the map.
    pub fn set_storage<S: Storage + 'static>(
        &self,
        mut open: impl FnMut() -> Result<S, StorageError> + Send + 'static,
    ) {
        let pristine = self.lock().clone();
        let open = Box::new(move || open().map(|storage| Box::new(storage) as Box<dyn Storage>));
        self.keeper().home = Some(Home { open, pristine });
    }

    /// Resumes the save in the map's storage, if there is one. That of an endless world is
    /// resumed when the map is made endless.
    pub fn resume(&self) -> Result<(), StateError> {
        let (mut map, mut keeper) = (self.lock(), self.keeper());
        if keeper.saves.is_none() && keeper.endless.is_none() {
            match SavedMap::open(&mut map, keeper.storage()?) {
                Err(StateError::EndlessSave(_)) => {}
                saved => keeper.saves = Some(saved?.into()),
            }
        }
        Ok(())
    }

    /// What `map:MakeEndless` does, with a source in Rust.
    pub fn make_endless(
        &self,
        source: impl ChunkSource + Send + 'static,
        options: StreamOptions,
    ) -> Result<(), StateError> {
        self.away(|keeper, map| keeper.make_endless(map, LuaSource::native(source), options, true))
    }

    /// Says what part of the world the camera sees. An endless map keeps that loaded, unless its
    /// script has asked it not to.
    pub fn set_camera(&self, view: Bounds) -> Result<(), StateError> {
        if self.is_away() {
            return Ok(());
        }
        let map = self.lock();
        match &mut self.keeper().endless {
            Some(endless) if endless.follows_camera => {
                let cells = map.cells_in(view);
                Ok(endless.streamer.set_viewer(CAMERA, cells)?)
            }
            _ => Ok(()),
        }
    }

    /// Lends the host the streamer and the map, if the map is endless.
    pub fn with_streamer<R>(
        &self,
        work: impl FnOnce(&mut Streamer<LuaSource>, &mut LiveMap) -> R,
    ) -> Option<R> {
        if self.is_away() || self.keeper().streamer().is_none() {
            return None;
        }
        self.away(|keeper, map| keeper.streamer().map(|streamer| work(streamer, map)))
    }

    /// The map with the explored chunks of `rect` that are not loaded, if it is endless.
    pub(crate) fn recall(&self, map: &Call<'_>, rect: CellRect) -> mlua::Result<Option<LiveMap>> {
        let recalled = self.keeper().streamer().map(|streamer| streamer.recall(map, rect));
        recalled.transpose().map_err(|error| map.fail(error))
    }

    /// Closes the storage, and lets go of a generator that may hold the map.
    pub(crate) fn release_keeper(&self) {
        if !self.is_away() {
            *self.keeper() = Keeper::default();
        }
    }

    /// Ends a script's call with work for the keeper that may run a generator.
    pub(super) fn keep<R>(
        &self,
        call: Call<'_>,
        work: impl FnOnce(&mut Keeper, &mut LiveMap) -> Result<R, StateError>,
    ) -> mlua::Result<R> {
        call.require_cells()?;
        let name = call.name;
        drop(call);
        self.away(work).map_err(|error| mlua::Error::runtime(format!("{name}: {error}")))
    }

    pub(super) fn keeper(&self) -> MutexGuard<'_, Keeper> {
        self.shared.keeper.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_away(&self) -> bool {
        self.shared.is_away.load(Ordering::Relaxed)
    }

    /// Works on the map outside its lock, with an old clone left in its place. A generator may call the
    /// host, and a host that then locks the map must not wait for itself.
    fn away<R>(&self, work: impl FnOnce(&mut Keeper, &mut LiveMap) -> R) -> R {
        let mut map = {
            let mut held = self.lock();
            self.shared.is_away.store(true, Ordering::Relaxed);
            let stand_in = self.keeper().stand_in.take().unwrap_or_else(|| held.clone());
            mem::replace(&mut *held, stand_in)
        };
        let result = work(&mut self.keeper(), &mut map);
        mem::swap(&mut *self.lock(), &mut map);
        self.keeper().stand_in = Some(map);
        self.shared.is_away.store(false, Ordering::Relaxed);
        if self.is_destroyed() {
            self.destroy();
        }
        result
    }
}

//! What a host does with a [`LuaMap`]'s world: committing, streaming and saving it.

use super::LuaSource;
use crate::LuaMap;
use crate::handle::{Call, Presence};
use std::mem;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use tilewright_grid::Bounds;
use tilewright_stream::{Storage, StorageError, ViewerId};
use tilewright_world::{ChunkSource, LiveMap, StateError, StreamOptions, Streamer, World};

/// The viewer that [`LuaMap::set_camera`] moves.
const CAMERA: ViewerId = ViewerId(0);

impl LuaMap {
    /// Commits the queued edits, and streams the map if it is endless. Call it once a tick, before
    /// the physics step. It may run a script's generator.
    ///
    /// After [`StateError::Write`] the game can go on; see [`Streamer::commit`].
    pub fn commit(&self) -> Result<(), StateError> {
        self.with_world(|world| world.commit().map(drop)).unwrap_or(Ok(()))
    }

    /// Says where the map's saves go, before scripts change it; see [`World::set_storage`]. Without
    /// it, saves last as long as the map. A map that is endless already keeps the storage that it has.
    pub fn set_storage<S: Storage + 'static>(
        &self,
        open: impl FnMut() -> Result<S, StorageError> + Send + 'static,
    ) {
        _ = self.world().set_storage(open);
    }

    /// Resumes the save in the map's storage, if there is one. That of an endless world is
    /// resumed when the map is made endless.
    pub fn resume(&self) -> Result<(), StateError> {
        self.world().resume()
    }

    /// What `map:MakeEndless` does, with a source in Rust.
    pub fn make_endless(
        &self,
        source: impl ChunkSource + Send + 'static,
        options: StreamOptions,
    ) -> Result<(), StateError> {
        self.away(|world| world.make_endless(LuaSource::native(source), options))?;
        self.shared.follows_camera.store(true, Relaxed);
        Ok(())
    }

    /// Says what part of the world the camera sees. An endless map keeps that loaded, unless its
    /// script has asked it not to.
    pub fn set_camera(&self, view: Bounds) -> Result<(), StateError> {
        if !self.shared.follows_camera.load(Relaxed) {
            return Ok(());
        }
        let mut world = self.world();
        let cells = world.cells_in(view);
        world.set_viewer(CAMERA, cells)
    }

    /// Lends the host the map's world. The work may run a script's generator, and while that runs
    /// there is no world to lend.
    pub fn with_world<R>(&self, work: impl FnOnce(&mut World<LuaSource>) -> R) -> Option<R> {
        let mut world = self.world();
        if world.is_endless() {
            drop(world);
            Some(self.away(work))
        } else {
            (self.presence() != Presence::Away).then(|| work(&mut world))
        }
    }

    /// Lends the host the streamer and the map, if the map is endless.
    pub fn with_streamer<R>(
        &self,
        work: impl FnOnce(&mut Streamer<LuaSource>, &mut LiveMap) -> R,
    ) -> Option<R> {
        self.with_world(|world| world.streamer().map(|(streamer, map)| work(streamer, map)))?
    }

    /// Ends a script's call with work on the world that may run a generator.
    pub(crate) fn finish_call<R>(
        &self,
        call: Call<'_>,
        work: impl FnOnce(&mut World<LuaSource>) -> Result<R, StateError>,
    ) -> mlua::Result<R> {
        call.require_cells()?;
        let name = call.name;
        drop(call);
        self.away(work).map_err(|error| mlua::Error::runtime(format!("{name}: {error}")))
    }

    /// Works on the world outside its lock, with an old clone of the map left in its place. A
    /// generator may call the host, and a host that then locks the map must not wait for itself.
    fn away<R>(&self, work: impl FnOnce(&mut World<LuaSource>) -> R) -> R {
        let stand_in = || self.shared.stand_in.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut world, presence) = {
            let mut held = self.world();
            let clone = stand_in().take().unwrap_or_else(|| Box::new(LiveMap::clone(&held).into()));
            (mem::replace(&mut *held, clone), self.replace_presence(Presence::Away))
        };
        let result = work(&mut world);
        *stand_in() = Some(mem::replace(&mut *self.world(), world));
        self.replace_presence(presence);
        if self.is_destroyed() {
            self.destroy();
        }
        result
    }
}

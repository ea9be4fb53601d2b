//! What a host does with a [`LuaMap`]'s world: committing, streaming and saving it.

use crate::handle::{MapCall, WorldStatus};
use crate::{LuaMap, LuaSource};
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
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
    /// The game can continue after a [`StateError::Write`]; see [`Streamer::commit`].
    pub fn commit(&self) -> Result<(), StateError> {
        self.with_world(|world| world.commit().map(drop)).unwrap_or(Ok(()))
    }

    /// Sets the storage that the map is saved in; see [`World::set_storage`]. Call it before
    /// scripts change the map. Without a storage, saves last only as long as the map. A map that is
    /// endless already keeps the storage that it has.
    pub fn set_storage<S: Storage + 'static>(
        &self,
        open: impl FnMut() -> Result<S, StorageError> + Send + 'static,
    ) {
        _ = self.world().set_storage(open);
    }

    /// Loads the save in the map's storage, if there is one. The save of an endless world is loaded
    /// later, when the map is made endless.
    pub fn resume(&self) -> Result<(), StateError> {
        self.world().resume()
    }

    /// Makes the map endless, as `map:MakeEndless` does, with a source of chunks written in Rust.
    pub fn make_endless(
        &self,
        source: impl ChunkSource + Send + 'static,
        options: StreamOptions,
    ) -> Result<(), StateError> {
        self.with_world_unlocked(|world| world.make_endless(LuaSource::native(source), options))?;
        self.shared.follows_camera.store(true, Relaxed);
        Ok(())
    }

    /// Sets the part of the world that the camera sees. An endless map keeps that part loaded,
    /// unless its script has turned `follow_camera` off.
    pub fn set_camera(&self, view: Bounds) -> Result<(), StateError> {
        if !self.shared.follows_camera.load(Relaxed) {
            return Ok(());
        }
        let mut world = self.world();
        let cells = world.cells_in(view);
        world.set_viewer(CAMERA, cells)
    }

    /// Runs `work` on the map's world. `work` may run a script's generator. If that generator calls
    /// back into this function, the world is in use and the result is `None`.
    pub fn with_world<R>(&self, work: impl FnOnce(&mut World<LuaSource>) -> R) -> Option<R> {
        let mut world = self.world();
        if world.is_endless() {
            drop(world);
            Some(self.with_world_unlocked(work))
        } else {
            (self.status() != WorldStatus::TakenOut).then(|| work(&mut world))
        }
    }

    /// Runs `work` on the streamer and the map. Returns `None` if the map is not endless, or if its
    /// generator is running.
    pub fn with_streamer<R>(
        &self,
        work: impl FnOnce(&mut Streamer<LuaSource>, &mut LiveMap) -> R,
    ) -> Option<R> {
        self.with_world(|world| world.streamer().map(|(streamer, map)| work(streamer, map)))?
    }

    /// Releases the lock that `call` holds, and then runs `work`, which may run a generator.
    pub(crate) fn finish_call<R>(
        &self,
        call: MapCall<'_>,
        work: impl FnOnce(&mut World<LuaSource>) -> Result<R, StateError>,
    ) -> mlua::Result<R> {
        call.require_cells()?;
        let name = call.name;
        drop(call);
        self.with_world_unlocked(work)
            .map_err(|error| mlua::Error::runtime(format!("{name}: {error}")))
    }

    /// Takes the world out of its lock for `work`, and leaves an old clone of the map in its place.
    /// A generator may call the host, and the host would deadlock if it then locked a map whose
    /// lock was still held.
    fn with_world_unlocked<R>(&self, work: impl FnOnce(&mut World<LuaSource>) -> R) -> R {
        let placeholder = || self.shared.placeholder.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut world, status) = {
            let mut held = self.world();
            let clone =
                placeholder().take().unwrap_or_else(|| Box::new(LiveMap::clone(&held).into()));
            (mem::replace(&mut *held, clone), self.replace_status(WorldStatus::TakenOut))
        };
        // The world goes back even after a panic, so that the host can still save it.
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut world)));
        *placeholder() = Some(mem::replace(&mut *self.world(), world));
        self.replace_status(status);
        if self.is_destroyed() {
            self.destroy();
        }
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }
}

//! [`LuaMap`], the handle through which a host and its scripts share one world.

use crate::call::Call;
use crate::{LuaSource, MemoryLimit};
use mlua::{Error, Function, Result, Value};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use tilewright_grid::CellRect;
use tilewright_store::{Extent, Layer, Map};
use tilewright_world::{LiveMap, World};

/// Where a map belongs in its host's scene. Scripts read these fields as properties of the map.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Component {
    /// The name of the resource that the map was loaded from. Scripts read it as
    /// `map.map_resource`.
    pub resource: String,
    /// The key of the component in its actor. Scripts read it as `map.key`.
    pub key: String,
    /// The actor that owns the component. Scripts read it as `map.actor`.
    pub actor: Value,
}

/// The state that all handles to one map share.
#[derive(Debug)]
pub(crate) struct Shared {
    world: Mutex<Box<World<LuaSource>>>,
    /// A spare world, which fills the lock while the real one is [`WorldStatus::TakenOut`]. It is
    /// kept here between uses, so that the map is cloned only once.
    pub(crate) placeholder: Mutex<Option<Box<World<LuaSource>>>>,
    /// A [`WorldStatus`], stored as its discriminant.
    status: AtomicU8,
    /// See [`LuaMap::set_before_first_call`].
    before_first_call: Mutex<Option<Function>>,
    pub(crate) follows_camera: AtomicBool,
    pub(crate) memory: OnceLock<MemoryLimit>,
    has_resource: bool,
    destroyed: AtomicBool,
}

/// Whether a script's call can use the world now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorldStatus {
    Available,
    /// The world has been taken out of its lock, for work that may run a generator.
    TakenOut,
    /// The function from [`LuaMap::set_before_first_call`] must run first.
    AwaitingHost,
}

/// The lock on the world. It dereferences to the world's map.
pub(crate) struct MapGuard<'a>(MutexGuard<'a, Box<World<LuaSource>>>);

impl Deref for MapGuard<'_> {
    type Target = LiveMap;

    #[inline]
    fn deref(&self) -> &LiveMap {
        &self.0
    }
}

impl DerefMut for MapGuard<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut LiveMap {
        &mut self.0
    }
}

/// A map that a host shares with its scripts. Clones are handles to the same map.
///
/// Scripts queue edits and the host commits them, with [`LuaMap::commit`].
#[derive(Clone, Debug)]
pub struct LuaMap {
    pub(crate) shared: Arc<Shared>,
    pub(crate) component: Arc<Component>,
}

impl LuaMap {
    /// Wraps a map so that it can be given to scripts.
    pub fn new(map: impl Into<LiveMap>) -> LuaMap {
        Self::share(map.into(), true)
    }

    /// Makes a Tilemap component that has no map resource. It has no cells, and is neither drawn
    /// nor solid.
    pub fn empty() -> LuaMap {
        let builder = Map::builder(Extent::Bounded(CellRect::default()));
        let map = builder.layer(Layer::new("ground")).layer(Layer::new("solid")).build();
        Self::share(map.expect("a map without cells breaks no rule").into(), false)
    }

    #[allow(clippy::arc_with_non_send_sync, reason = "it is both with mlua's feature `send`")]
    fn share(map: LiveMap, has_resource: bool) -> LuaMap {
        let (placeholder, status, before_first_call, follows_camera, destroyed) =
            Default::default();
        let world = Mutex::new(Box::new(map.into()));
        let shared = Shared {
            world,
            placeholder,
            status,
            before_first_call,
            follows_camera,
            memory: OnceLock::new(),
            has_resource,
            destroyed,
        };
        LuaMap { shared: Arc::new(shared), component: Arc::default() }
    }

    /// Returns this handle with the `map_resource`, `key` and `actor` that scripts will read from
    /// it.
    pub fn with_component(self, component: Component) -> LuaMap {
        LuaMap { component: component.into(), ..self }
    }

    /// Makes every later call from a script fail while the process is over `limit`. Only the first
    /// limit that a map is given counts.
    pub fn set_memory_limit(&self, limit: MemoryLimit) {
        _ = self.shared.memory.set(limit);
    }

    /// Locks the map for the host. A script that calls the map while the lock is held gets an
    /// error.
    pub fn lock(&self) -> impl DerefMut<Target = LiveMap> + '_ {
        MapGuard(self.world())
    }

    /// Cancels the queued edits and switches the map off for good at its next commit. References
    /// that scripts still hold read nil and write nothing.
    pub fn destroy(&self) {
        self.destroy_locked(&mut self.world());
    }

    /// Whether the host or a script has destroyed the map.
    pub fn is_destroyed(&self) -> bool {
        self.shared.destroyed.load(Ordering::Relaxed)
    }

    /// Sets a function to be called once, just before a script next uses the map. `None` removes
    /// it.
    ///
    /// A host can use this to delay resuming a save until the map that this one replaces has
    /// written it.
    pub fn set_before_first_call(&self, function: Option<Function>) {
        self.replace_before_first_call(function);
    }

    fn replace_before_first_call(&self, function: Option<Function>) -> Option<Function> {
        if self.status() != WorldStatus::TakenOut {
            self.replace_status(if function.is_some() {
                WorldStatus::AwaitingHost
            } else {
                WorldStatus::Available
            });
        }
        let mut held = self.shared.before_first_call.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut held, function)
    }

    pub(crate) fn world(&self) -> MutexGuard<'_, Box<World<LuaSource>>> {
        self.shared.world.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub(crate) fn status(&self) -> WorldStatus {
        match self.shared.status.load(Ordering::Relaxed) {
            0 => WorldStatus::Available,
            1 => WorldStatus::TakenOut,
            _ => WorldStatus::AwaitingHost,
        }
    }

    pub(crate) fn replace_status(&self, status: WorldStatus) -> WorldStatus {
        let before = self.status();
        self.shared.status.store(status as u8, Ordering::Relaxed);
        before
    }

    /// [`LuaMap::destroy`] for a caller that holds the lock already. It also closes the storage and
    /// drops the generator, which may hold a handle to this map.
    pub(crate) fn destroy_locked(&self, world: &mut World<LuaSource>) {
        self.shared.destroyed.store(true, Ordering::Relaxed);
        self.set_before_first_call(None);
        world.discard_pending();
        world.set_enabled(false);
        world.close();
    }

    /// An address that is the same for all handles to one map.
    pub(crate) fn identity(&self) -> *const Shared {
        Arc::as_ptr(&self.shared)
    }

    /// Like [`LuaMap::call`], for a method that queues edits. It fails if the queue is too large
    /// already.
    #[inline]
    pub(crate) fn call_to_edit(&self, name: &'static str) -> Result<MapCall<'_>> {
        let map = self.call(name)?;
        if map.pending_bytes() > 1 << 30 {
            return Err(
                map.fail("the queued edits take more than 1 GiB; spread them over several ticks")
            );
        }
        Ok(map)
    }

    /// Locks the map for a script's call to the method `name`. It fails instead of waiting for the
    /// lock, so it cannot deadlock.
    #[inline(always)]
    pub(crate) fn call(&self, name: &'static str) -> Result<MapCall<'_>> {
        if let Some(limit) = self.shared.memory.get() {
            limit.require(0)?;
        }
        if self.status() != WorldStatus::Available {
            self.make_available(name)?;
        }
        let world = match self.shared.world.try_lock() {
            Ok(world) => world,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::runtime(format!("{name}: the map is locked by its host")));
            }
        };
        Ok(MapCall {
            name,
            map: MapGuard(world),
            has_cells: self.shared.has_resource && !self.is_destroyed(),
        })
    }

    #[cold]
    fn make_available(&self, name: &str) -> Result<()> {
        if self.status() == WorldStatus::TakenOut {
            return Err(Error::runtime(format!(
                "{name}: a generator cannot use its map; write to the chunk"
            )));
        }
        self.replace_before_first_call(None).map_or(Ok(()), |function| function.call(()))
    }
}

/// A script's call to a method of a [`LuaMap`]. It holds the map's lock.
pub(crate) type MapCall<'a> = Call<MapGuard<'a>>;

impl MapCall<'_> {
    /// Returns the locked world. Work that may run a generator must use `LuaMap::finish_call`
    /// instead.
    pub(crate) fn world(&mut self) -> &mut World<LuaSource> {
        &mut self.map.0
    }
}

impl DerefMut for MapCall<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut LiveMap {
        &mut self.map
    }
}

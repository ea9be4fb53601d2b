use crate::{Argument, LuaSource, MemoryLimit};
use crate::{
    cells, data, fog, lifecycle, light, liquid, motion, navigation, paint, properties, sight,
    state, watcher,
};
use mlua::{Error, Function, Result, UserData, UserDataFields, UserDataMethods, Value};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use tilewright_autotile::TerrainId;
use tilewright_grid::{CellPos, CellRect, Tile};
use tilewright_store::{Extent, Layer, LayerId, Map};
use tilewright_world::{LiveMap, World};

/// What a map is to its host. Scripts read these as properties.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Component {
    /// `map.map_resource`.
    pub resource: String,
    /// `map.key`.
    pub key: String,
    /// `map.actor`.
    pub actor: Value,
}

#[derive(Debug)]
pub(crate) struct Shared {
    world: Mutex<Box<World<LuaSource>>>,
    /// What is in the world's place while that is away.
    pub(crate) stand_in: Mutex<Option<Box<World<LuaSource>>>>,
    /// A [`Presence`].
    presence: AtomicU8,
    /// See [`LuaMap::set_before_first_call`].
    before_first_call: Mutex<Option<Function>>,
    pub(crate) follows_camera: AtomicBool,
    pub(crate) memory: OnceLock<MemoryLimit>,
    has_resource: bool,
    destroyed: AtomicBool,
}

/// Whether a script can have the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Here,
    /// It has been taken out of its lock, for work that may run a generator.
    Away,
    /// The host has something to do first.
    Awaited,
}

/// The locked world, which reads as its map.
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
    /// Shares a map.
    pub fn new(map: impl Into<LiveMap>) -> LuaMap {
        Self::share(map.into(), true)
    }

    /// A component with no resource: it has no cells, and is neither drawn nor solid.
    pub fn empty() -> LuaMap {
        let builder = Map::builder(Extent::Bounded(CellRect::default()));
        let map = builder.layer(Layer::new("ground")).layer(Layer::new("solid")).build();
        Self::share(map.expect("a map without cells breaks no rule").into(), false)
    }

    #[allow(clippy::arc_with_non_send_sync, reason = "it is both with mlua's feature `send`")]
    fn share(map: LiveMap, has_resource: bool) -> LuaMap {
        let (stand_in, presence, before_first_call, follows_camera, destroyed) = Default::default();
        let world = Mutex::new(Box::new(map.into()));
        let shared = Shared {
            world,
            stand_in,
            presence,
            before_first_call,
            follows_camera,
            memory: OnceLock::new(),
            has_resource,
            destroyed,
        };
        LuaMap { shared: Arc::new(shared), component: Arc::default() }
    }

    /// This handle with the properties that only a host knows.
    pub fn with_component(self, component: Component) -> LuaMap {
        LuaMap { component: component.into(), ..self }
    }

    /// Has every later call from a script fail while a limit is passed. A map keeps its first limit.
    pub fn set_memory_limit(&self, limit: MemoryLimit) {
        _ = self.shared.memory.set(limit);
    }

    /// The map, for the host. A script that calls the map while this is held gets an error.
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

    /// Has a function called once, just before a script next uses the map. `None` takes that back.
    /// A host can so put off resuming a save until the map that it replaces has made that.
    pub fn set_before_first_call(&self, function: Option<Function>) {
        self.replace_before_first_call(function);
    }

    fn replace_before_first_call(&self, function: Option<Function>) -> Option<Function> {
        if self.presence() != Presence::Away {
            self.replace_presence(if function.is_some() {
                Presence::Awaited
            } else {
                Presence::Here
            });
        }
        let mut held = self.shared.before_first_call.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut held, function)
    }

    pub(crate) fn world(&self) -> MutexGuard<'_, Box<World<LuaSource>>> {
        self.shared.world.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub(crate) fn presence(&self) -> Presence {
        match self.shared.presence.load(Ordering::Relaxed) {
            0 => Presence::Here,
            1 => Presence::Away,
            _ => Presence::Awaited,
        }
    }

    pub(crate) fn replace_presence(&self, presence: Presence) -> Presence {
        let before = self.presence();
        self.shared.presence.store(presence as u8, Ordering::Relaxed);
        before
    }

    /// It also closes the storage, and lets go of a generator that may hold the map.
    pub(crate) fn destroy_locked(&self, world: &mut World<LuaSource>) {
        self.shared.destroyed.store(true, Ordering::Relaxed);
        self.set_before_first_call(None);
        world.discard_pending();
        world.set_enabled(false);
        world.close();
    }

    /// The same for all handles to one map.
    pub(crate) fn identity(&self) -> *const Shared {
        Arc::as_ptr(&self.shared)
    }

    /// [`LuaMap::call`] for a call that queues edits.
    #[inline]
    pub(crate) fn call_to_edit(&self, name: &'static str) -> Result<Call<'_>> {
        let map = self.call(name)?;
        if map.pending_bytes() > 1 << 30 {
            return Err(
                map.fail("the queued edits take more than 1 GiB; spread them over several ticks")
            );
        }
        Ok(map)
    }

    /// Borrows the map for the script's call `name`. It never waits, so it cannot deadlock.
    #[inline(always)]
    pub(crate) fn call(&self, name: &'static str) -> Result<Call<'_>> {
        if let Some(limit) = self.shared.memory.get() {
            limit.require(0)?;
        }
        if self.presence() != Presence::Here {
            self.make_present(name)?;
        }
        let world = match self.shared.world.try_lock() {
            Ok(world) => world,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::runtime(format!("{name}: the map is locked by its host")));
            }
        };
        Ok(Call {
            name,
            map: MapGuard(world),
            has_cells: self.shared.has_resource && !self.is_destroyed(),
        })
    }

    #[cold]
    fn make_present(&self, name: &str) -> Result<()> {
        if self.presence() == Presence::Away {
            return Err(Error::runtime(format!(
                "{name}: a generator cannot use its map; write to the chunk"
            )));
        }
        self.replace_before_first_call(None).map_or(Ok(()), |function| function.call(()))
    }
}

impl UserData for LuaMap {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        properties::register(fields);
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        cells::register(methods);
        data::register(methods);
        fog::register(methods);
        lifecycle::register(methods);
        light::register(methods);
        liquid::register(methods);
        motion::register(methods);
        navigation::register(methods);
        paint::register(methods);
        sight::register(methods);
        state::register(methods);
        watcher::register(methods);
    }
}

/// One call from a script to a [`LuaMap`].
pub(crate) type Call<'a> = CallOn<MapGuard<'a>>;

/// One call from a script: the map, and the reading of arguments that most calls share.
pub(crate) struct CallOn<M> {
    pub(crate) name: &'static str,
    map: M,
    /// False for an empty or a destroyed component.
    pub(crate) has_cells: bool,
}

impl<M: Deref<Target = LiveMap>> CallOn<M> {
    /// A call that only needs a map's names and ids.
    #[inline]
    pub(crate) fn reading(name: &'static str, map: M) -> Self {
        CallOn { name, map, has_cells: true }
    }

    #[inline]
    pub(crate) fn arg<'v>(&self, name: &'v str, value: &'v Value) -> Argument<'v> {
        Argument::new(self.name, name, value)
    }

    #[cold]
    pub(crate) fn fail(&self, cause: impl std::fmt::Display) -> Error {
        Error::runtime(format!("{}: {cause}", self.name))
    }

    /// Refuses a call that has no answer without cells.
    pub(crate) fn require_cells(&self) -> Result<()> {
        if self.has_cells {
            Ok(())
        } else {
            Err(self.fail("the map has no resource, or was removed"))
        }
    }

    #[inline(always)]
    pub(crate) fn layer_arg(&self, name: &Value) -> Result<LayerId> {
        let Value::String(text) = name else {
            return Err(self.arg("layer", name).refuse("a layer's name"));
        };
        self.map.layer_id(&*text.as_bytes()).map_err(|error| self.fail(error))
    }

    #[inline(always)]
    pub(crate) fn cell_arg(&self, x: &Value, y: &Value) -> Result<CellPos> {
        let all = i32::MIN..=i32::MAX;
        Ok(CellPos::new(self.arg("x", x).integer(all.clone())?, self.arg("y", y).integer(all)?))
    }

    /// The cells (`x1`, `y1`) and (`x2`, `y2`).
    #[inline]
    pub(crate) fn ends_arg(&self, [x1, y1, x2, y2]: [&Value; 4]) -> Result<[CellPos; 2]> {
        let line = |name, value| self.arg(name, value).integer(i32::MIN..=i32::MAX);
        Ok([
            CellPos::new(line("x1", x1)?, line("y1", y1)?),
            CellPos::new(line("x2", x2)?, line("y2", y2)?),
        ])
    }

    #[inline(always)]
    pub(crate) fn tile_arg(&self, id: &Value, flips: &Value) -> Result<Tile> {
        let last_id = self.tilesets().last().map_or(Tile::MAX_ID, |tileset| tileset.ids().end - 1);
        let tile = Tile::from_bits(self.arg("id", id).integer(0..=last_id)?);
        let flips = self.arg("flips", flips).optional().map(cells::read_flips).transpose()?;
        Ok(tile.with_flips(flips.unwrap_or_default()))
    }

    pub(crate) fn terrain_arg(&self, name: Argument<'_>) -> Result<TerrainId> {
        self.map.terrains().id(&name.text()?).map_err(|error| name.fail(error))
    }

    /// The empty name stands for no terrain.
    pub(crate) fn terrain_or_none_arg(&self, name: Argument<'_>) -> Result<Option<TerrainId>> {
        let text = name.text()?;
        (!text.is_empty())
            .then(|| self.map.terrains().id(&text))
            .transpose()
            .map_err(|error| name.fail(error))
    }

    pub(crate) fn rect_arg(
        &self,
        [x, y, width, height]: [&Value; 4],
        least_side: u32,
    ) -> Result<CellRect> {
        let side = |name, value| self.arg(name, value).integer(least_side..=i32::MAX as u32);
        CellRect::new(self.cell_arg(x, y)?, side("width", width)?, side("height", height)?)
            .map_err(|error| self.fail(error))
    }
}

impl<M: Deref<Target = LiveMap>> Deref for CallOn<M> {
    type Target = LiveMap;

    #[inline]
    fn deref(&self) -> &LiveMap {
        &self.map
    }
}

impl Call<'_> {
    /// The world, for work that runs no generator.
    pub(crate) fn world(&mut self) -> &mut World<LuaSource> {
        &mut self.map.0
    }
}

impl DerefMut for Call<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut LiveMap {
        &mut self.map
    }
}

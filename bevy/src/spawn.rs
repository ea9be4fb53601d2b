//! Gives an entity its map once the file has loaded, and again when the file changes.

use crate::commit::Failures;
use crate::{Tilemap, TilemapFile};
use bevy::asset::AssetLoadFailedEvent;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use std::sync::Arc;
use tilewright::stream::{Storage, StorageError};

/// The file of a map. When it has loaded, the entity gets a [`Tilemap`].
///
/// If the file changes, the map takes the new cells and keeps what was edited. If you put another handle or
/// another [`TilemapLevel`] here, the entity gets a new map.
#[derive(Component, Clone, Debug, Default, Deref)]
#[require(Transform)]
pub struct TilemapHandle(pub Handle<TilemapFile>);

/// Shows just the level of an LDtk project, or the map of a Tiled world, that has this name.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct TilemapLevel(pub String);

/// Where a map is saved. Spawn it together with the [`TilemapHandle`], and the map resumes its last save.
#[derive(Component, Clone)]
pub struct TilemapStorage(Arc<OpenStorage>);

type OpenStorage = dyn Fn() -> Result<Box<dyn Storage>, StorageError> + Send + Sync;

impl TilemapStorage {
    /// A storage of your own, which `open` makes when the map has loaded.
    pub fn new<S: Storage + 'static>(
        open: impl Fn() -> Result<S, StorageError> + Send + Sync + 'static,
    ) -> Self {
        TilemapStorage(Arc::new(move || Ok(Box::new(open()?))))
    }

    /// A save file.
    #[cfg(feature = "sqlite")]
    pub fn file(path: impl Into<std::path::PathBuf>) -> Self {
        let path = path.into();
        Self::new(move || tilewright::stream::SqliteStorage::open(&path))
    }
}

/// What an entity's map was last made from, whether that worked or not.
#[derive(Component, PartialEq)]
pub(crate) struct Source {
    file: AssetId<TilemapFile>,
    level: Option<TilemapLevel>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct MapEntity {
    entity: Entity,
    handle: &'static TilemapHandle,
    level: Option<&'static TilemapLevel>,
    storage: Option<&'static TilemapStorage>,
    source: Option<&'static Source>,
    map: Option<&'static mut Tilemap>,
}

pub(crate) fn load_maps(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<TilemapFile>>,
    mut load_failures: MessageReader<AssetLoadFailedEvent<TilemapFile>>,
    files: Res<Assets<TilemapFile>>,
    mut maps: Query<MapEntity>,
    mut failures: Failures,
) {
    let (events, load_failures): (Vec<_>, Vec<_>) =
        (events.read().collect(), load_failures.read().collect());
    for mut it in &mut maps {
        for failure in load_failures.iter().filter(|failure| failure.id == it.handle.id()) {
            failures.report(it.entity, &failure.error);
        }
        let Some(file) = files.get(it.handle.id()) else { continue };
        let is_same = it
            .source
            .is_some_and(|old| old.file == it.handle.id() && old.level.as_ref() == it.level);
        if is_same && !events.iter().any(|event| event.is_modified(it.handle.id())) {
            continue;
        }
        let mut entity = commands.entity(it.entity);
        entity.insert(Source { file: it.handle.id(), level: it.level.cloned() });
        let level = it.level.map(|level| level.0.as_str());
        let outcome = match it.map.as_deref_mut() {
            Some(map) if is_same => reload(map, file, level),
            old => {
                // The old map must let go of its save file first.
                old.into_iter().for_each(|old| old.close());
                entity.remove::<Tilemap>();
                open(file, level, it.storage).map(|map| _ = entity.insert(map))
            }
        };
        outcome.unwrap_or_else(|error| failures.report(it.entity, error));
    }
}

fn open(
    file: &TilemapFile,
    level: Option<&str>,
    storage: Option<&TilemapStorage>,
) -> Result<Tilemap> {
    let mut map = Tilemap::new(file.instantiate(level)?, file.textures.clone());
    match storage.cloned() {
        Some(TilemapStorage(open)) => map.set_storage(move || open())?,
        None => map.set_storage(|| Ok(tilewright::stream::MemoryStorage::new()))?,
    }
    map.resume()?;
    Ok(map)
}

fn reload(map: &mut Tilemap, file: &TilemapFile, level: Option<&str>) -> Result {
    map.reload(file.instantiate(level)?)?;
    map.textures = file.textures.clone();
    Ok(())
}

//! The commit of every map, and the messages that tell of it.

use crate::Tilemap;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::fmt::Display;
use tilewright::grid::Mask;
use tilewright::prelude::{CellPos, ChunkPos};
use tilewright::store::{ChangeKind, Cursor, PlaneId};

/// The plugin's systems.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TilemapSystems {
    /// In `PreUpdate`: maps whose files have loaded or changed are made.
    Load,
    /// In `PostUpdate`, before transforms propagate: edits are committed, endless maps stream,
    /// messages are written, and objects and colliders follow.
    Commit,
    /// In `PostUpdate`, after transforms propagate: the meshes that each camera sees are made.
    Draw,
}

/// Tells that a map has changed, whether by an edit, its liquid, a restore, streaming or a reload.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct TilemapChanged {
    /// The map's entity.
    pub map: Entity,
    /// What has changed.
    pub change: TilemapChange,
}

/// What has changed in a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TilemapChange {
    /// Some cells of a chunk have other contents.
    Cells {
        /// Whose contents they are: a layer's tiles, the liquid, some data and so on.
        plane: PlaneId,
        /// The chunk.
        chunk: ChunkPos,
        /// Which of its cells.
        cells: Mask,
    },
    /// A chunk of an endless map was loaded.
    Loaded(ChunkPos),
    /// A chunk of an endless map was evicted.
    Evicted(ChunkPos),
    /// The map is new, reloaded or redefined, so read again all that you need of it.
    Everything,
}

impl TilemapChange {
    /// The cells that have changed on a plane.
    pub fn cells_on(&self, wanted: PlaneId) -> impl Iterator<Item = CellPos> + use<> {
        let (chunk, cells) = match *self {
            TilemapChange::Cells { plane, chunk, cells } if plane == wanted => (chunk, cells),
            _ => (ChunkPos::default(), Mask::EMPTY),
        };
        cells.cells().map(move |cell| chunk.cell(cell))
    }
}

/// Tells that a map could not be loaded, reloaded, streamed or drawn. The cause is logged too.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct TilemapFailed {
    /// The map's entity.
    pub map: Entity,
    /// What went wrong.
    pub cause: String,
}

#[derive(SystemParam)]
pub(crate) struct Failures<'w, 's> {
    messages: MessageWriter<'w, TilemapFailed>,
    /// A fault that comes back in every frame is logged once.
    logged: Local<'s, String>,
}

impl Failures<'_, '_> {
    pub(crate) fn report(&mut self, map: Entity, cause: impl Display) {
        let cause = cause.to_string().trim_end().to_owned();
        if *self.logged != cause {
            error!("tilemap {map}: {cause}");
            self.logged.clone_from(&cause);
        }
        self.messages.write(TilemapFailed { map, cause });
    }
}

pub(crate) fn commit(
    mut maps: Query<(Entity, &mut Tilemap)>,
    mut cursors: Local<EntityHashMap<Cursor>>,
    mut messages: MessageWriter<TilemapChanged>,
    mut failures: Failures,
) {
    cursors.retain(|&entity, _| maps.contains(entity));
    for (entity, mut map) in &mut maps {
        match map.bypass_change_detection().commit().map(|changes| changes.is_empty()) {
            Ok(true) => {}
            Ok(false) => map.set_changed(),
            Err(error) => failures.report(entity, error),
        }
        let mut tell = |change| _ = messages.write(TilemapChanged { map: entity, change });
        let Ok(changes) = map.changes(cursors.entry(entity).or_default()) else {
            tell(TilemapChange::Everything);
            continue;
        };
        for change in changes {
            let (chunk, cells) = (change.chunk, change.cells);
            match change.kind {
                ChangeKind::Cells(plane) => tell(TilemapChange::Cells { plane, chunk, cells }),
                ChangeKind::Streamed if map.is_loaded(chunk) => tell(TilemapChange::Loaded(chunk)),
                ChangeKind::Streamed => tell(TilemapChange::Evicted(chunk)),
                _ => {}
            }
        }
    }
}

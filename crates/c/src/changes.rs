//! The change feed.

use crate::open_map::{MAPS, Names};
use crate::pointers::{List, Out};
use crate::status::call;
use crate::{TwCell, TwData, TwLayer, TwMap, TwStatus, TwWatcher};
use tilewright::store::{ChangeKind, PlaneId};

/// What has changed in some cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub enum TwChangeKind {
    /// The tiles of a layer.
    #[default]
    TwChangeTile,
    /// The IntGrid values of a layer.
    TwChangeValue,
    /// The tints of a layer.
    TwChangeTint,
    /// The liquid.
    TwChangeLiquid,
    /// The fog.
    TwChangeFog,
    /// A game's own data.
    TwChangeData,
    /// The whole chunk was loaded or evicted.
    TwChangeChunk,
    /// Anything may have changed, so read again all that you need. It is the only change in its list.
    TwChangeEverything,
}

/// Some cells of one chunk that have changed. A chunk is a square of 32x32 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwChange {
    /// What has changed.
    pub kind: TwChangeKind,
    /// The layer, for tiles, values and tints.
    pub layer: TwLayer,
    /// The data, for a game's own data.
    pub data: TwData,
    /// The top-left cell of the chunk.
    pub first_cell: TwCell,
    /// Bit x of row y is set if the cell that lies x columns and y rows from the first has changed.
    pub rows: [u32; 32],
}

/// Makes a watcher, which learns of every change from now on, whatever causes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_create_watcher(map: TwMap, watcher: *mut TwWatcher) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let watcher = unsafe { Out::new(watcher, "watcher") }?;
        MAPS.with(map, |open| {
            watcher.set(TwWatcher { map, id: open.watchers.insert(open.world.cursor()) })
        })
    })
}

/// Lists what has changed since this watcher was last given a list. Counting alone, or a short buffer, loses nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_watcher_get_changes(
    watcher: TwWatcher,
    changes: *mut TwChange,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changes = unsafe { List::new(changes, capacity, count, "changes") }?;
        MAPS.with(watcher.map, |open| {
            let mut cursor = open.watchers.get(watcher.id)?.clone();
            let found: Vec<_> = match open.world.changes(&mut cursor) {
                Ok(found) => found.filter_map(|change| describe(open.names(), change)).collect(),
                Err(_) => {
                    vec![TwChange { kind: TwChangeKind::TwChangeEverything, ..TwChange::default() }]
                }
            };
            changes.fill(found.into_iter())?;
            if !changes.only_counts() {
                *open.watchers.get_mut(watcher.id)? = cursor;
            }
            Ok(())
        })
    })
}

/// Frees a watcher.
#[unsafe(no_mangle)]
pub extern "C" fn tw_watcher_destroy(watcher: TwWatcher) -> TwStatus {
    call(|| MAPS.with(watcher.map, |open| open.watchers.remove(watcher.id)))
}

/// `None` for the changes that concern only the library's own readers.
fn describe(names: Names<'_>, change: &tilewright::store::Change) -> Option<TwChange> {
    use TwChangeKind::*;
    let cells = TwChange {
        first_cell: change.chunk.origin().into(),
        rows: change.cells.rows,
        ..TwChange::default()
    };
    let on_layer = |kind, layer| TwChange { kind, layer: names.layer_handle(layer), ..cells };
    Some(match change.kind {
        ChangeKind::Cells(PlaneId::Tiles(layer)) => on_layer(TwChangeTile, layer),
        ChangeKind::Cells(PlaneId::Values(layer)) => on_layer(TwChangeValue, layer),
        ChangeKind::Cells(PlaneId::Tints(layer)) => on_layer(TwChangeTint, layer),
        ChangeKind::Cells(PlaneId::Liquid) => TwChange { kind: TwChangeLiquid, ..cells },
        ChangeKind::Cells(PlaneId::Fog) => TwChange { kind: TwChangeFog, ..cells },
        ChangeKind::Cells(plane) => {
            let place = names.data.iter().position(|data| data.plane() == plane)?;
            TwChange {
                kind: TwChangeData,
                data: TwData { map: names.handle, id: place as u32 + 1 },
                ..cells
            }
        }
        ChangeKind::Streamed => TwChange { kind: TwChangeChunk, ..cells },
        _ => return None,
    })
}

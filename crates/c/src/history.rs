//! Saves, snapshots and deltas.

use crate::handles::bad_handle;
use crate::open_map::{MAPS, OpenMap};
use crate::pointers::{List, Out, slice};
use crate::status::{Outcome, call, state_failed};
use crate::{TwMap, TwSnapshot, TwStatus};
use tilewright::world::Snapshot;

/// Saves the map's state in one transaction, together with up to 16 MiB of your own. If it fails, the last save is still whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_save(map: TwMap, bytes: *const u8, count: usize) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let bytes = unsafe { slice(bytes, count, "bytes") }?;
        MAPS.with(map, |open| open.world.save(bytes).map_err(state_failed))
    })
}

/// Gives your own bytes of the last save, or returns `TW_NOT_FOUND` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_saved_data(
    map: TwMap,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let bytes = unsafe { List::new(bytes, capacity, count, "bytes") }?;
        MAPS.with(map, |open| {
            let saved = open.world.saved_data().map_err(state_failed)?;
            bytes.fill(saved.ok_or_else(no_save)?.iter().copied())
        })
    })
}

/// Goes back to the last save at once, or returns `TW_NOT_FOUND` if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_load_save(map: TwMap) -> TwStatus {
    call(|| {
        MAPS.with(map, |open| {
            open.world.load().map_err(state_failed)?.then_some(()).ok_or_else(no_save)
        })
    })
}

/// Remembers the map's state. It copies no cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_create_snapshot(map: TwMap, snapshot: *mut TwSnapshot) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let snapshot = unsafe { Out::new(snapshot, "snapshot") }?;
        MAPS.with(map, |open| {
            let new = open.world.snapshot().map_err(state_failed)?;
            snapshot.set(TwSnapshot { map, id: open.snapshots.insert(new) })
        })
    })
}

/// Takes the map back or forward to one of its snapshots at once.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_restore(map: TwMap, snapshot: TwSnapshot) -> TwStatus {
    call(|| {
        MAPS.with(map, |OpenMap { world, snapshots, .. }| {
            world.restore(own(snapshots, map, snapshot)?).map_err(state_failed)
        })
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn tw_snapshot_destroy(snapshot: TwSnapshot) -> TwStatus {
    call(|| MAPS.with(snapshot.map, |open| open.snapshots.remove(snapshot.id)))
}

/// Gives the bytes that lead from one snapshot to another. With a zeroed `older` they hold the whole state, and apply to any state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_delta(
    map: TwMap,
    older: TwSnapshot,
    newer: TwSnapshot,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let bytes = unsafe { List::new(bytes, capacity, count, "bytes") }?;
        MAPS.with(map, |OpenMap { world, snapshots, .. }| {
            let older =
                (older != TwSnapshot::default()).then(|| own(snapshots, map, older)).transpose()?;
            bytes.fill(
                world.delta(older, own(snapshots, map, newer)?).map_err(state_failed)?.into_iter(),
            )
        })
    })
}

/// Applies a delta at once. One that is cut short, altered or for another state changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_apply_delta(
    map: TwMap,
    bytes: *const u8,
    count: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let bytes = unsafe { slice(bytes, count, "bytes") }?;
        MAPS.with(map, |open| open.world.apply_delta(bytes).map_err(state_failed))
    })
}

fn own(
    snapshots: &crate::handles::Owned<Snapshot>,
    map: TwMap,
    snapshot: TwSnapshot,
) -> Outcome<&Snapshot> {
    if snapshot.map == map { snapshots.get(snapshot.id) } else { Err(bad_handle("snapshot")) }
}

fn no_save() -> crate::status::Failure {
    TwStatus::TwNotFound.because("the map has not been saved")
}

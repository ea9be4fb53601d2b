//! Sight and fog.

use crate::open_map::{MAPS, OpenMap};
use crate::pointers::{List, Out};
use crate::status::{Outcome, call};
use crate::{TwCell, TwMap, TwStatus};
use tilewright::prelude::*;
use tilewright::sight::Sight;

/// Lists the cells that a cell sees within a radius.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_compute_sight(
    map: TwMap,
    eye: TwCell,
    radius: u32,
    cells: *mut TwCell,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let cells = unsafe { List::new(cells, capacity, count, "cells") }?;
        MAPS.with(map, |open| {
            let seen: Vec<_> = sight(&open.world, eye, radius)?.cells().collect();
            cells.fill(seen.into_iter().map(TwCell::from))
        })
    })
}

/// Says whether two cells see each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_can_see(
    map: TwMap,
    a: TwCell,
    b: TwCell,
    can_see: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let can_see = unsafe { Out::new(can_see, "can_see") }?;
        MAPS.with(map, |open| can_see.set(open.world.can_see(a.into(), b.into())?))
    })
}

/// Lifts the fog from the cells within a radius, or with `is_seen_only` from those of them that the centre sees.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_reveal(
    map: TwMap,
    center: TwCell,
    radius: u32,
    is_seen_only: bool,
) -> TwStatus {
    call(|| {
        MAPS.with(map, |OpenMap { world, .. }| {
            if is_seen_only {
                let seen = sight(world, center, radius)?;
                world.reveal_seen(&seen);
            } else {
                world.reveal(center.into(), radius)?;
            }
            Ok(())
        })
    })
}

/// Says whether the fog has been lifted from a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_is_revealed(
    map: TwMap,
    cell: TwCell,
    is_revealed: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let is_revealed = unsafe { Out::new(is_revealed, "is_revealed") }?;
        MAPS.with(map, |open| is_revealed.set(open.world.is_revealed(cell.into())))
    })
}

fn sight(map: &LiveMap, eye: TwCell, radius: u32) -> Outcome<Sight> {
    let mut sight = Sight::new();
    map.compute_sight(eye.into(), radius, &mut sight)?;
    Ok(sight)
}

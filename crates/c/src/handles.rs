//! The handles that C holds, and the tables behind them.

use crate::TwStatus::{TwBadHandle, TwBusy, TwPanic};
use crate::status::{Failure, Outcome};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

/// A map, with its textures and its saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwMap {
    /// Its place among the maps.
    pub index: u32,
    /// Tells it from the maps that had that place before.
    pub generation: u32,
}

/// A layer of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwLayer {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// A set of tiles that join each other. A zeroed one stands for no terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwTerrain {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// A kind of number that a game keeps in every cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwData {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// One of the images of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwTexture {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// A reader of a map's changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwWatcher {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// Follows a map's outlines for one physics world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwSurface {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// Finds paths for one kind of walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwNavigator {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// Leads from every cell to the cheapest of some goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwFlowField {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// A map's state at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwSnapshot {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// The chunk that a generator is filling. It is valid only inside that call of the generator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TwNewChunk {
    /// The map that it belongs to.
    pub map: TwMap,
    /// Its number in that map.
    pub id: u32,
}

/// A number other than 0 that comes again only after four billion others.
pub(crate) fn next_generation() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    loop {
        if let generation @ 1.. = NEXT.fetch_add(1, Ordering::Relaxed) {
            return generation;
        }
    }
}

pub(crate) fn bad_handle(kind: &str) -> Failure {
    TwBadHandle.because(format_args!("the {kind} is zeroed, destroyed, or belongs to another map"))
}

/// The maps of the process, each with a lock of its own.
pub(crate) struct Maps<T>(RwLock<Vec<Option<Slot<T>>>>);

struct Slot<T> {
    generation: u32,
    map: Arc<Mutex<T>>,
}

thread_local! {
    /// The maps whose calls this thread is inside. Locking one of them again would never end.
    static ENTERED: RefCell<Vec<TwMap>> = const { RefCell::new(Vec::new()) };
}

/// Keeps a map in [`ENTERED`] while it lives.
struct Entered;

impl Entered {
    fn new(handle: TwMap) -> Outcome<Entered> {
        let enter = |entered: &RefCell<Vec<TwMap>>| {
            let is_new = !entered.borrow().contains(&handle);
            entered.borrow_mut().extend(is_new.then_some(handle));
            is_new
        };
        // While a thread ends it has no list, but a C++ destructor may still destroy a map.
        match ENTERED.try_with(enter) {
            Ok(false) => Err(TwBusy.because("a generator may use its chunk, but not its map")),
            Ok(true) | Err(_) => Ok(Entered),
        }
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        _ = ENTERED.try_with(|entered| entered.borrow_mut().pop());
    }
}

impl<T> Maps<T> {
    pub(crate) const fn new() -> Self {
        Maps(RwLock::new(Vec::new()))
    }

    pub(crate) fn insert(&self, make: impl FnOnce(TwMap) -> T) -> TwMap {
        let mut slots = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let index = slots.iter().position(Option::is_none).unwrap_or(slots.len());
        if index == slots.len() {
            slots.push(None);
        }
        let handle = TwMap { index: index as u32, generation: next_generation() };
        let map = Arc::new(Mutex::new(make(handle)));
        slots[index] = Some(Slot { generation: handle.generation, map });
        handle
    }

    pub(crate) fn get(&self, handle: TwMap) -> Outcome<Arc<Mutex<T>>> {
        let slots = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.get(handle.index as usize).and_then(Option::as_ref);
        let slot = slot.filter(|slot| slot.generation == handle.generation);
        slot.map(|slot| slot.map.clone()).ok_or_else(|| bad_handle("map"))
    }

    pub(crate) fn with(&self, handle: TwMap, body: impl FnOnce(&mut T) -> Outcome) -> Outcome {
        let (map, _entered) = (self.get(handle)?, Entered::new(handle)?);
        let broken = |_| TwPanic.because("an earlier fault has left this map unusable");
        body(&mut *map.lock().map_err(broken)?)
    }

    pub(crate) fn remove(&self, handle: TwMap) -> Outcome {
        // This reference is the last, so a large map is freed after the table is unlocked.
        let (_map, _entered) = (self.get(handle)?, Entered::new(handle)?);
        let mut slots = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let slot = slots[handle.index as usize].take_if(|it| it.generation == handle.generation);
        slot.map(drop).ok_or_else(|| bad_handle("map"))
    }
}

/// The things of one kind that a map owns and a caller can destroy. Their ids are never used again.
pub(crate) struct Owned<T> {
    kind: &'static str,
    items: BTreeMap<u32, T>,
}

impl<T> Owned<T> {
    pub(crate) fn new(kind: &'static str) -> Self {
        Owned { kind, items: BTreeMap::new() }
    }

    pub(crate) fn insert(&mut self, item: T) -> u32 {
        let id = next_generation();
        self.items.insert(id, item);
        id
    }

    pub(crate) fn get(&self, id: u32) -> Outcome<&T> {
        self.items.get(&id).ok_or_else(|| bad_handle(self.kind))
    }

    pub(crate) fn get_mut(&mut self, id: u32) -> Outcome<&mut T> {
        self.items.get_mut(&id).ok_or_else(|| bad_handle(self.kind))
    }

    pub(crate) fn remove(&mut self, id: u32) -> Outcome {
        self.items.remove(&id).map(drop).ok_or_else(|| bad_handle(self.kind))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::call;
    use crate::{TwStatus, tw_last_error};

    #[test]
    fn a_panic_becomes_a_status_and_leaves_a_map_that_can_only_be_destroyed() {
        let maps = Maps::new();
        let (broken, other) = (maps.insert(|_| 1), maps.insert(|_| 2));
        assert_eq!(call(|| maps.with(broken, |_| panic!("oh no"))), TwPanic);
        // SAFETY: the message is valid until the next call fails.
        let message = unsafe { std::ffi::CStr::from_ptr(tw_last_error()) };
        assert_eq!(message, c"a fault in Tilewright: oh no");

        assert_eq!(call(|| maps.with(broken, |_| Ok(()))), TwPanic);
        assert_eq!(call(|| maps.with(other, |_| Ok(()))), TwStatus::TwOk);
        assert_eq!(call(|| maps.remove(broken)), TwStatus::TwOk);
        assert_eq!(call(|| maps.remove(broken)), TwBadHandle);
    }
}

//! The navigator that a script holds.

use crate::LuaMap;
use crate::handle::MapCall;
use mlua::Result;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tilewright_path::{Navigator, Search, SideNavigator};
use tilewright_world::MapNavigator;

/// The object that `map:Navigator()` returns. Each of its flow fields and regions holds a clone.
#[derive(Clone)]
pub(super) struct LuaNavigator {
    pub(super) map: LuaMap,
    pub(super) state: Arc<Mutex<NavigatorState>>,
}

pub(super) struct NavigatorState {
    pub(super) navigator: AnyNavigator,
    pub(super) search: Search,
}

impl LuaNavigator {
    /// Locks the map and then the state. The map's lock admits one call at a time, so no call ever
    /// waits for the state.
    pub(super) fn call(
        &self,
        name: &'static str,
    ) -> Result<(MapCall<'_>, MutexGuard<'_, NavigatorState>)> {
        let map = self.map.call(name)?;
        map.require_cells()?;
        Ok((map, self.state.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// A navigator for a top-down game or for a side view.
pub(super) enum AnyNavigator {
    TopDown(Box<MapNavigator<Navigator>>),
    Side(Box<MapNavigator<SideNavigator>>),
}

/// Updates an [`AnyNavigator`] from the map of `$call`, and runs `$body` with `$inner` as the
/// top-down or side-view navigator in it.
macro_rules! with_navigator {
    ($navigator:expr, $call:expr, $inner:ident => $body:expr) => {
        match $navigator {
            AnyNavigator::TopDown(navigator) => {
                let $inner = navigator.follow(&$call).map_err(|error| $call.fail(error))?;
                $body
            }
            AnyNavigator::Side(navigator) => {
                let $inner = navigator.follow(&$call).map_err(|error| $call.fail(error))?;
                $body
            }
        }
    };
}
pub(super) use with_navigator;

impl AnyNavigator {
    pub(super) fn revision(&self) -> u64 {
        match self {
            AnyNavigator::TopDown(navigator) => navigator.revision(),
            AnyNavigator::Side(navigator) => navigator.revision(),
        }
    }
}

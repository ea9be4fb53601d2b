use tilewright::path::{Navigator, NoPath, Path, Search};
use tilewright::prelude::CellPos;
use tilewright::world::MapNavigator;

/// The state of the path tool and of the overlay of regions.
#[derive(Default)]
pub(crate) struct Navigation {
    pub(crate) shows_regions: bool,
    /// The start and the goal of the path.
    pub(super) ends: Option<[CellPos; 2]>,
    pub(super) walker: Option<MapNavigator<Navigator>>,
    pub(super) search: Search,
    pub(super) cached: Option<CachedPath>,
}

/// The result of the last search. It is reused until the ends or the map change.
pub(super) struct CachedPath {
    pub(super) ends: [CellPos; 2],
    pub(super) revision: u64,
    pub(super) path: Result<Path, NoPath>,
}

#[cfg(test)]
impl Navigation {
    pub(crate) fn path(&self) -> Option<&Result<Path, NoPath>> {
        self.ends.and(self.cached.as_ref()).map(|cached| &cached.path)
    }
}

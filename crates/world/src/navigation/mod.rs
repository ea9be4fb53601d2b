//! Navigators that follow a map through its change feed.

mod costs;
mod floors;
mod shapes;
mod walls;

pub use costs::{CostRule, CostSource, Passage};

use crate::{LiveMap, MapError, Region};
use costs::Costs;
use tilewright_grid::{CellRect, Obstacles};
use tilewright_path::{
    Beyond, MAX_CHUNKS, NavError, Navigator, NavigatorOptions, SideNavigator, SideOptions,
};
use tilewright_store::{Change, ChangeKind, Cursor, Extent, PlaneId, Role};

/// A [`Navigator`] or a [`SideNavigator`] that keeps itself up to date with a map's committed
/// cells, liquid and data.
///
/// ```
/// # use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
/// # use tilewright_store::{Atlas, Extent, Layer, Map, Role};
/// # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
/// # let layer = Layer::new("solid").with_role(Role::Colliding);
/// # let map = Map::builder(Extent::Bounded(CellRect::sized(9, 1))).tileset(atlas).layer(layer).build()?;
/// # let mut map = tilewright_world::LiveMap::from(map);
/// use tilewright_world::MapNavigator;
///
/// let mut walker = MapNavigator::top_down(&map, Default::default(), Vec::new())?;
/// let (west, east) = (CellPos::new(0, 0), CellPos::new(8, 0));
/// assert!(walker.follow(&map)?.is_connected(west, east));
///
/// map.set_now(map.layer_id("solid")?, CellPos::new(4, 0), Tile::from(1))?;
/// assert!(!walker.follow(&map)?.is_connected(west, east));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapNavigator<N: NavigatorKind> {
    navigator: N,
    options: N::Options,
    rules: Vec<CostRule>,
    cursor: Cursor,
    /// The revisions that its earlier navigators reached, added up, so that the total never falls
    /// when the navigator is rebuilt.
    earlier_revisions: u64,
}

/// The operations that differ between [`Navigator`] and [`SideNavigator`]. This trait is not
/// exported, so no other type can implement it.
pub trait NavigatorKind: Sized {
    type Options: Copy;

    /// Creates a navigator with no cells, and with the links of the `old` one that it replaces.
    fn start(
        map: &LiveMap,
        options: Self::Options,
        beyond: Beyond,
        old: Option<&Self>,
    ) -> Result<Self, MapError>;

    /// Reads `cells` from the map into the navigator.
    fn read(&mut self, map: &LiveMap, costs: &Costs<'_>, cells: &Region) -> Result<(), NavError>;

    fn revision(&self) -> u64;
}

impl MapNavigator<Navigator> {
    /// Creates a navigator for a map that is seen from above. The option `beyond` is ignored, since
    /// the map's extent decides that.
    pub fn top_down(
        map: &LiveMap,
        options: NavigatorOptions,
        costs: Vec<CostRule>,
    ) -> Result<Self, MapError> {
        Self::new(map, options, costs)
    }
}

impl MapNavigator<SideNavigator> {
    /// Creates a navigator for a walker with gravity. The option `beyond` is ignored, since the
    /// map's extent decides that.
    pub fn side_view(
        map: &LiveMap,
        options: SideOptions,
        costs: Vec<CostRule>,
    ) -> Result<Self, MapError> {
        Self::new(map, options, costs)
    }
}

impl<N: NavigatorKind> MapNavigator<N> {
    fn new(map: &LiveMap, options: N::Options, rules: Vec<CostRule>) -> Result<Self, MapError> {
        let navigator = read_whole(map, options, &Costs::new(map, &rules)?, None)?;
        Ok(MapNavigator { navigator, options, rules, cursor: map.cursor(), earlier_revisions: 0 })
    }

    /// Brings the navigator up to date with the map, and returns it. You may add links to it, but
    /// do not change its cells.
    #[inline]
    pub fn follow(&mut self, map: &LiveMap) -> Result<&mut N, MapError> {
        if map.has_changes(&self.cursor) {
            // After a failure, the next call starts anew.
            self.read_changes(map).inspect_err(|_| self.cursor = Cursor::default())?;
        }
        Ok(&mut self.navigator)
    }

    /// A number that rises whenever [`MapNavigator::follow`] or a link changes what a search may find.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.earlier_revisions + self.navigator.revision()
    }

    fn read_changes(&mut self, map: &LiveMap) -> Result<(), MapError> {
        let costs = Costs::new(map, &self.rules)?;
        match map.changes(&mut self.cursor) {
            Ok(changes) => {
                self.navigator.read(map, &costs, &changed_cells(map, &costs, changes))?
            }
            Err(_) => {
                let new = read_whole(map, self.options, &costs, Some(&self.navigator))?;
                (self.earlier_revisions, self.navigator) = (self.revision() + 1, new);
            }
        }
        Ok(())
    }
}

fn read_whole<N: NavigatorKind>(
    map: &LiveMap,
    options: N::Options,
    costs: &Costs<'_>,
    old: Option<&N>,
) -> Result<N, MapError> {
    let mut cells = Region::new();
    let beyond = match map.extent() {
        Extent::Bounded(rect) if rect.chunks().nth(MAX_CHUNKS).is_some() => {
            return Err(NavError::TooLarge.into());
        }
        Extent::Bounded(rect) => {
            cells.insert_rect(rect);
            Beyond::Nothing
        }
        Extent::Streamed => {
            let loaded = map.obstacles().chunks().into_iter().filter(|&chunk| map.is_loaded(chunk));
            loaded.for_each(|chunk| cells.insert_rect(CellRect::of_chunk(chunk)));
            Beyond::NotLoaded
        }
        _ => {
            let margin = shapes::margin(map);
            map.solid_chunks()
                .into_iter()
                .for_each(|chunk| cells.insert_rect(CellRect::of_chunk(chunk).grown(margin)));
            let costly = map
                .planes()
                .filter(|&plane| costs.reads(plane))
                .flat_map(|plane| map.field(plane).chunks());
            costly.for_each(|chunk| cells.insert_rect(CellRect::of_chunk(chunk)));
            Beyond::Open
        }
    };
    let mut navigator = N::start(map, options, beyond, old)?;
    navigator.read(map, costs, &cells)?;
    Ok(navigator)
}

/// Returns the cells that the navigator must read again after these changes.
fn changed_cells<'a>(
    map: &LiveMap,
    costs: &Costs<'_>,
    changes: impl Iterator<Item = &'a Change>,
) -> Region {
    let (mut all, margin) = (Region::new(), shapes::margin(map));
    for Change { kind, chunk, cells, .. } in changes {
        let margin = match *kind {
            ChangeKind::Cells(PlaneId::Tiles(layer) | PlaneId::Values(layer))
                if map.layer(layer).role() == Role::Colliding =>
            {
                margin
            }
            ChangeKind::Streamed => margin,
            // If the change removed the map's last object, its margin is 0 by now, but the cells
            // near that object must still be read.
            ChangeKind::Objects => margin.max(shapes::MIN_MARGIN),
            ChangeKind::Cells(plane) if costs.reads(plane) => 0,
            _ => continue,
        };
        if margin == 0 {
            all.insert_mask(*chunk, cells);
        } else {
            let near = Region::in_chunk(*chunk, cells).bounds().grown(margin);
            all.insert_rect(near.intersection(map.extent().rect()));
        }
    }
    all
}

use crate::light::LightBuffers;
use crate::paint::add_wang_sets;
use std::hash::{Hash, Hasher};
use std::{ops::Deref, sync::Arc};
use tilewright_autotile::{CellState, Terrains};
use tilewright_grid::{CellPos, CellRect, Field, Tile, Vec2};
use tilewright_liquid::LiquidGrid;
use tilewright_store::{ChangeSet, EditError, LayerId, Map, OriginError};

const MAX_SAVED_SIDE: u32 = 65_536;
const MAX_SAVED_CELLS: u64 = 1 << 26;

/// A [`Map`] with its terrains, liquid and fog. It reads as the map does, and every edit goes through it.
///
/// A clone is an independent instance that copies no cells.
#[derive(Clone, Debug)]
pub struct LiveMap {
    pub(crate) map: Map,
    pub(crate) terrains: Arc<Terrains>,
    pub(crate) liquid: LiquidGrid,
    pub(crate) revealed: Field<bool>,
    pub(crate) light_buffers: LightBuffers,
    pub(crate) ledger: Option<crate::state::Ledger>,
}

/// Saved text lists every cell, so a map without bounds, or a very large one, has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "only a bounded map of 1 to {MAX_SAVED_SIDE} cells a side, and at most {MAX_SAVED_CELLS} in all, has saved text"
)]
#[non_exhaustive]
pub struct NotBounded;

impl LiveMap {
    /// Brings a map to life. Every tile of the terrains must be in one of its tilesets.
    ///
    /// The colours of the tilesets' Wang sets become terrains after those, unless `terrains` has
    /// Wang sets already. [`LiveMap::warnings`] lists what had to be left out.
    pub fn new(map: Map, terrains: Terrains) -> Result<LiveMap, EditError> {
        terrains.tiles().try_for_each(|tile| map.check_tile(tile))?;
        Ok(LiveMap::with_checked(map, terrains))
    }

    fn with_checked(map: Map, mut terrains: Terrains) -> LiveMap {
        if !terrains.has_wang_sets() {
            add_wang_sets(&map, &mut terrains);
        }
        LiveMap {
            map,
            terrains: Arc::new(terrains),
            liquid: LiquidGrid::new(),
            revealed: Field::new(),
            light_buffers: LightBuffers::default(),
            ledger: None,
        }
    }

    /// The terrains.
    #[inline]
    pub fn terrains(&self) -> &Terrains {
        &self.terrains
    }

    /// Queues a tile as [`Map::set`] does, clears the cell's Wang paint, and wakes the liquid
    /// around it.
    pub fn set(&mut self, layer: LayerId, cell: CellPos, tile: Tile) -> Result<bool, EditError> {
        let mut changed = self.map.set(layer, cell, tile)?;
        if self.terrains.has_wang_sets() {
            let under = CellState { tile, value: self.map.value_pending(layer, cell) };
            changed |=
                self.map.set_value(layer, cell, self.terrains.overwritten(under, tile).value);
        }
        if changed {
            self.liquid.wake_around(cell);
        }
        Ok(changed)
    }

    /// Queues a value as [`Map::set_value`] does, and wakes the liquid around it.
    pub fn set_value(&mut self, layer: LayerId, cell: CellPos, value: u32) -> bool {
        let changed = self.map.set_value(layer, cell, value);
        if changed {
            self.liquid.wake_around(cell);
        }
        changed
    }

    /// Queues a tile and commits, with whatever else was waiting.
    pub fn set_now(
        &mut self,
        layer: LayerId,
        cell: CellPos,
        tile: Tile,
    ) -> Result<&ChangeSet, EditError> {
        self.set(layer, cell, tile)?;
        Ok(self.commit())
    }

    /// Moves the map at the next commit.
    pub fn set_origin(&mut self, origin: Vec2) -> Result<(), OriginError> {
        self.map.set_origin(origin)
    }

    /// Switches drawing and collision on or off at the next commit.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.map.set_enabled(enabled);
    }

    /// Forgets the queued cell edits.
    pub fn discard_pending(&mut self) {
        for (id, layer) in self.map.layers() {
            for chunk in self.map.pending_chunks(id) {
                let undone = self.map.solid_pending(id, chunk) ^ layer.solid_cells(chunk);
                undone.cells().for_each(|cell| self.liquid.wake_around(chunk.cell(cell)));
            }
        }
        self.map.discard_pending();
    }

    /// Applies everything that waits; see [`Map::commit`].
    pub fn commit(&mut self) -> &ChangeSet {
        self.map.commit()
    }

    /// The cells that saved text covers.
    pub(crate) fn saved_rect(&self) -> Result<CellRect, NotBounded> {
        let rect = self.map.extent().rect();
        let fits = (1..=MAX_SAVED_CELLS).contains(&rect.area())
            && rect.width().max(rect.height()) <= MAX_SAVED_SIDE;
        fits.then_some(rect).ok_or(NotBounded)
    }
}

/// A live map whose only terrains are the colours of its Wang sets.
impl From<Map> for LiveMap {
    fn from(map: Map) -> LiveMap {
        LiveMap::with_checked(map, Terrains::default())
    }
}

impl Deref for LiveMap {
    type Target = Map;

    #[inline]
    fn deref(&self) -> &Map {
        &self.map
    }
}

/// It hashes [`LiveMap::state_hash`].
impl Hash for LiveMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.state_hash().hash(state);
    }
}

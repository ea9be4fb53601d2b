use crate::data::DataPlanes;
use crate::light::LightBuffers;
use crate::limits::{MAX_SAVED_CELLS, MAX_SAVED_SIDE};
use crate::liquid::FallingLayer;
use crate::paint::{LayerRegions, add_wang_sets};
use crate::state::StreamState;
use crate::{MapError, Region};
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::{ops::Deref, sync::Arc};
use tilewright_autotile::Terrains;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Field, Mask, Rgba, Tile, Vec2};
use tilewright_light::Optics;
use tilewright_liquid::{LiquidGrid, LiquidKind};
use tilewright_store::{ChangeSet, Cursor, EditError, LayerId, Map, ObjectEdit};

/// A [`Map`] with its terrains, liquid, fog and a game's own data. It dereferences to the [`Map`]
/// for reading, and every edit goes through its own methods.
///
/// A clone is an independent instance that copies no cells.
pub struct LiveMap {
    pub(crate) map: Map,
    pub(crate) terrains: Arc<Terrains>,
    pub(crate) liquid: LiquidGrid,
    pub(crate) revealed: Field<bool>,
    pub(crate) data: DataPlanes,
    pub(crate) light_buffers: LightBuffers,
    /// The cells that the current step of the liquid has written. Between steps this is empty, and
    /// is kept only to reuse its memory.
    pub(crate) written_liquid: Vec<(ChunkPos, Mask)>,
    /// The options of the last liquid step. Sleeping liquid has come to rest under those.
    pub(crate) last_step: Option<crate::LiquidStep>,
    pub(crate) falling: BTreeMap<LayerId, FallingLayer>,
    /// The kinds of liquid that glow or tint light.
    pub(crate) liquid_optics: BTreeMap<LiquidKind, Optics>,
    pub(crate) stream_state: Option<StreamState>,
    /// The cells where a loaded save meets an update of the map. A terrain that is defined after
    /// the load is framed there.
    pub(crate) seams: LayerRegions,
    /// The map's position in its own change feed.
    pub(crate) cursor: Option<Cursor>,
}

/// The output describes the map, and lists no cells.
impl std::fmt::Debug for LiveMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LiveMap")
            .field("map", &self.map)
            .field("terrains", &self.terrains.iter().len())
            .finish_non_exhaustive()
    }
}

impl Clone for LiveMap {
    fn clone(&self) -> LiveMap {
        let mut clone = LiveMap {
            map: self.map.clone(),
            terrains: self.terrains.clone(),
            liquid: self.liquid.clone(),
            revealed: self.revealed.clone(),
            data: self.data.clone(),
            light_buffers: self.light_buffers.clone(),
            written_liquid: Vec::new(),
            last_step: self.last_step,
            falling: self.falling.clone(),
            liquid_optics: self.liquid_optics.clone(),
            stream_state: self.stream_state.clone(),
            seams: self.seams.clone(),
            cursor: None,
        };
        clone.catch_up_with(self);
        clone
    }
}

impl LiveMap {
    /// Makes a live map from a map and its terrains. Every tile of the terrains must be in one of
    /// the map's tilesets.
    ///
    /// The colours of the tilesets' Wang sets are added as further terrains, unless `terrains` has
    /// Wang sets already. [`LiveMap::warnings`] lists what had to be left out.
    pub fn new(map: Map, terrains: Terrains) -> Result<LiveMap, EditError> {
        terrains.tiles().try_for_each(|tile| map.check_tile(tile))?;
        Ok(LiveMap::with_checked(map, terrains))
    }

    fn with_checked(map: Map, mut terrains: Terrains) -> LiveMap {
        if !terrains.has_wang_sets() {
            add_wang_sets(&map, &mut terrains);
        }
        LiveMap::from_parts(map, Arc::new(terrains), DataPlanes::default())
    }

    /// A live map with no liquid or fog.
    pub(crate) fn from_parts(map: Map, terrains: Arc<Terrains>, data: DataPlanes) -> LiveMap {
        LiveMap {
            map,
            terrains,
            liquid: LiquidGrid::new(),
            revealed: Field::new(),
            light_buffers: LightBuffers::default(),
            data,
            written_liquid: Vec::new(),
            last_step: None,
            falling: BTreeMap::new(),
            liquid_optics: BTreeMap::new(),
            stream_state: None,
            seams: LayerRegions::default(),
            cursor: None,
        }
    }

    /// The map's terrains.
    #[inline]
    pub fn terrains(&self) -> &Terrains {
        &self.terrains
    }

    /// Queues a tile as [`Map::set`] does, clears the cell's Wang paint, and wakes the liquid
    /// around it.
    pub fn set(&mut self, layer: LayerId, cell: CellPos, tile: Tile) -> Result<bool, EditError> {
        let changed = self.map.set(layer, cell, tile)?;
        let changed = changed | (self.has_paint() && self.map.set_paint(layer, cell, 0));
        self.catch_up_near(cell);
        Ok(changed)
    }

    /// Queues a cell's tint as [`Map::set_tint`] does.
    pub fn set_tint(&mut self, layer: LayerId, cell: CellPos, tint: Rgba) -> bool {
        self.map.set_tint(layer, cell, tint)
    }

    /// Queues a tint for every cell of a region, and returns the cells that this changes.
    pub fn fill_tint(
        &mut self,
        layer: LayerId,
        cells: &Region,
        tint: Rgba,
    ) -> Result<Region, MapError> {
        self.check_layer(layer)?;
        cells.check_size()?;
        let write =
            |(chunk, cells)| (chunk, self.map.set_tints_in_chunk(layer, chunk, cells, tint));
        Ok(Region::from_masks(cells.masks().map(write)))
    }

    /// Hides, moves or removes an object at once; see [`Map::edit_object`]. The change is part of
    /// the map's state, just as a changed cell is.
    pub fn edit_object(
        &mut self,
        id: u32,
        change: impl FnOnce(&mut ObjectEdit),
    ) -> Result<(), EditError> {
        self.map.edit_object(id, change).map(|()| self.catch_up())
    }

    /// Queues a tile and commits it, together with any other queued edits.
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
    pub fn set_origin(&mut self, origin: Vec2) -> Result<(), EditError> {
        self.map.set_origin(origin)
    }

    /// Switches drawing and collision on or off at the next commit.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.map.set_enabled(enabled);
    }

    /// Forgets the queued cell edits.
    pub fn discard_pending(&mut self) {
        self.map.discard_pending();
    }

    /// Applies the queued edits; see [`Map::commit`]. LDtk's rules then lay the tiles round the
    /// values that have changed, as part of the same commit.
    pub fn commit(&mut self) -> &ChangeSet {
        self.spread_queued_values();
        self.catch_up();
        if self.has_rules() && self.map.has_pending() {
            self.commit_with_rules();
            return self.map.last_commit();
        }
        self.map.commit()
    }

    /// The cells that the saved text of liquid or fog covers.
    pub(crate) fn saved_rect(&self) -> Result<CellRect, MapError> {
        let rect = self.map.extent().rect();
        let fits = (1..=MAX_SAVED_CELLS).contains(&rect.area())
            && rect.width().max(rect.height()) <= MAX_SAVED_SIDE;
        fits.then_some(rect).ok_or(MapError::NoSavedText)
    }
}

/// Makes a live map whose only terrains are the colours of its Wang sets.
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

/// A live map hashes as its [`LiveMap::state_hash`].
impl Hash for LiveMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.state_hash().hash(state);
    }
}

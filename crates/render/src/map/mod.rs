mod cache;
mod catalog;
mod fitting;
mod layer_view;
mod placing;
mod scenery;
mod tiles;
mod values;

use crate::{DrawList, RenderError, Textures, TileGrid, View};
use catalog::Catalog;
use layer_view::LayerView;
use scenery::SceneryDrawer;
use std::time::Duration;
use tiles::TileDrawer;
use tilewright_grid::Vec2;
use tilewright_store::Map;

/// What a [`MapDrawer`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// How long animations have been playing. Set it for each frame; changing it rebuilds no
    /// batches.
    pub time: Duration,
    /// Whether layers scroll by their parallax factors. They do by default.
    pub parallax: bool,
    /// Whether image layers and the objects that have a picture are drawn. They are by default.
    pub scenery: bool,
    /// Whether a chunk in view gives all of its placed tiles, and not only the rows in view. An
    /// engine that keeps meshes then builds them less often. It is off by default.
    pub whole_chunks: bool,
}

impl Default for DrawOptions {
    fn default() -> DrawOptions {
        DrawOptions { time: Duration::ZERO, parallax: true, scenery: true, whole_chunks: false }
    }
}

/// Draws one map from a cache of batches. It builds a batch when the chunk comes into view or has
/// changed, so it need not be told about commits, and may be given any clone or snapshot of the
/// map.
#[derive(Clone, Debug, Default)]
pub struct MapDrawer {
    /// What the drawer shows.
    pub options: DrawOptions,
    catalog: Catalog,
    tiles: TileDrawer,
    scenery: SceneryDrawer,
}

impl MapDrawer {
    /// A drawer with an empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many batches the drawer has built so far.
    pub fn batches_built(&self) -> u64 {
        self.tiles.cache.built
    }

    /// Adds draws for the part of the map that is in view, in the order of the layers. A disabled
    /// map adds none. The map's background colour is not drawn: pass it to [`DrawList::frame`].
    pub fn draw(
        &mut self,
        map: &Map,
        textures: &Textures,
        view: &View,
        list: &mut DrawList,
    ) -> Result<(), RenderError> {
        if !self.catalog.is_current(map, textures) {
            self.catalog = Catalog::new(map, textures)?;
            self.tiles.cache.clear();
            self.scenery = SceneryDrawer::new(map);
        }
        if !map.is_enabled() {
            return Ok(());
        }
        let scene = Scene { map, catalog: &self.catalog, textures, view, options: self.options };
        for (id, layer) in map.layers() {
            for layer_view in scene.layer_views(layer.info()) {
                layer_view.request_y_sort(list);
                values::draw(&scene, id, layer_view, list);
                self.tiles.draw(&scene, id, layer_view, list);
            }
        }
        self.tiles.cache.end_frame(map);
        if self.options.scenery { self.scenery.draw(&scene, list) } else { Ok(()) }
    }
}

/// The inputs of one call of [`MapDrawer::draw`].
struct Scene<'a> {
    map: &'a Map,
    catalog: &'a Catalog,
    textures: &'a Textures,
    view: &'a View,
    options: DrawOptions,
}

/// Adds one fine step to a coordinate that lies exactly on half a pixel. Tiled rounds such a
/// picture to the right and down, whereas our rule for ties would move it the other way.
fn nudge_half_pixels(pixels: Vec2) -> Vec2 {
    let nudged = |at: f64| at + f64::from(at.fract().abs() == 0.5) / TileGrid::FINE as f64;
    Vec2::new(nudged(pixels.x), nudged(pixels.y))
}

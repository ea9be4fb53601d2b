use super::placement::PlacedLevel;
use super::rule::LdtkVersion;
use super::schema::{EntityDefinition, LayerDefinition};
use super::tilesets::TilesetGrids;
use crate::import::Importer;
use std::collections::BTreeMap;
use tilewright_autotile::rules::AutoLayer;
use tilewright_grid::CellRect;
use tilewright_store::Image;

/// The state that all steps of one load share.
pub(super) struct Reader<'a, 'b> {
    pub(super) path: &'a str,
    pub(super) importer: &'a mut Importer<'b>,
    /// The side of the map's cells in pixels.
    pub(super) cell_side: i64,
    pub(super) bounds: CellRect,
    pub(super) version: LdtkVersion,
    pub(super) layers: &'a [LayerDefinition],
    pub(super) levels: &'a [PlacedLevel],
    pub(super) tilesets: TilesetGrids,
    /// The background images of levels, by path.
    pub(super) backgrounds: BTreeMap<String, Image>,
    pub(super) auto_layers: Vec<AutoLayer>,
    pub(super) left_out: Vec<String>,
    /// The object id of each entity, by its iid.
    pub(super) entity_ids: BTreeMap<&'a str, u32>,
    /// The definitions of entities, by uid.
    pub(super) entity_definitions: BTreeMap<u32, &'a EntityDefinition>,
    pub(super) next_id: u32,
}

//! The parts of LDtk's JSON that a map needs. Fields that later versions of LDtk added have
//! defaults.

use super::rule_schema::RuleGroup;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    #[serde(default)]
    pub(super) json_version: String,
    pub(super) defs: Definitions,
    pub(super) default_grid_size: u32,
    pub(super) bg_color: Option<String>,
    pub(super) world_layout: Option<WorldLayout>,
    #[serde(default)]
    pub(super) levels: Vec<Level>,
    #[serde(default)]
    pub(super) worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) world_layout: Option<WorldLayout>,
    pub(super) levels: Vec<Level>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    /// The layers, from the topmost down.
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) tilesets: Vec<TilesetDefinition>,
    #[serde(default)]
    pub(super) entities: Vec<EntityDefinition>,
}

/// How entities of one kind look, and their size and pivot, which early projects do not repeat in
/// each entity.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct EntityDefinition {
    pub(super) uid: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) pivot_x: f32,
    pub(super) pivot_y: f32,
    pub(super) tile_render_mode: TileRenderMode,
    pub(super) tile_opacity: Option<f64>,
    /// The widths of the borders, clockwise from the top.
    pub(super) nine_slice_borders: Vec<u16>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) enum TileRenderMode {
    Stretch,
    Cover,
    Repeat,
    /// Early projects call it `Crop`.
    #[serde(alias = "Crop")]
    FullSizeCropped,
    FullSizeUncropped,
    NineSlice,
    #[default]
    #[serde(other)]
    FitInside,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) identifier: String,
    pub(super) uid: u32,
    #[serde(rename = "__type")]
    pub(super) kind: LayerKind,
    pub(super) grid_size: u32,
    pub(super) display_opacity: Option<f64>,
    #[serde(default)]
    pub(super) px_offset_x: i32,
    #[serde(default)]
    pub(super) px_offset_y: i32,
    #[serde(default)]
    pub(super) parallax_factor_x: f64,
    #[serde(default)]
    pub(super) parallax_factor_y: f64,
    #[serde(default)]
    pub(super) tile_pivot_x: f64,
    #[serde(default)]
    pub(super) tile_pivot_y: f64,
    pub(super) tileset_def_uid: Option<u32>,
    pub(super) auto_tileset_def_uid: Option<u32>,
    #[serde(default)]
    pub(super) int_grid_values: Vec<ValueDefinition>,
    pub(super) parallax_scaling: Option<bool>,
    #[serde(default)]
    pub(super) auto_rule_groups: Vec<RuleGroup>,
    pub(super) auto_source_layer_def_uid: Option<u32>,
    pub(super) auto_tiles_killed_by_other_layer_uid: Option<u32>,
    pub(super) biome_field_uid: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    pub(super) color: Option<String>,
    #[serde(default)]
    pub(super) group_uid: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub(super) identifier: String,
    pub(super) uid: u32,
    /// The path of the image. LDtk's built-in icon tileset has none.
    pub(super) rel_path: Option<String>,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    pub(super) tile_grid_size: u32,
    #[serde(default)]
    pub(super) spacing: u16,
    #[serde(default)]
    pub(super) padding: u16,
    #[serde(default)]
    pub(super) custom_data: Vec<CustomData>,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
    pub(super) cached_pixel_data: Option<PixelData>,
    /// The older form of `cached_pixel_data`: the ids of the opaque tiles.
    pub(super) opaque_tiles: Option<Vec<u32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PixelData {
    /// A `1` for each tile that is opaque, and a `0` for any other.
    pub(super) opaque_tiles: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    pub(super) uid: Option<u32>,
    #[serde(rename = "__neighbours", default)]
    pub(super) neighbours: Vec<Neighbour>,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub(super) bg_color: Option<String>,
    pub(super) bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) bg_pos: Option<BackgroundPosition>,
    #[serde(rename = "bgPos")]
    pub(super) bg_mode: Option<String>,
    pub(super) external_rel_path: Option<String>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
    /// The level's layers, or `None` if they are in a separate file.
    pub(super) layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Neighbour {
    pub(super) level_iid: Option<String>,
    /// The older form of `level_iid`.
    pub(super) level_uid: Option<u32>,
    pub(super) dir: String,
}

impl Level {
    pub(super) fn layers(&self) -> &[LayerInstance] {
        self.layer_instances.as_deref().unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPosition {
    pub(super) top_left_px: [f32; 2],
    pub(super) scale: [f32; 2],
    pub(super) crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerInstance {
    pub(super) layer_def_uid: u32,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_def_uid: Option<u32>,
    #[serde(default)]
    pub(super) px_offset_x: i32,
    #[serde(default)]
    pub(super) px_offset_y: i32,
    pub(super) visible: Option<bool>,
    #[serde(default)]
    pub(super) seed: i64,
    #[serde(default)]
    pub(super) optional_rules: Vec<u32>,
    #[serde(default)]
    pub(super) int_grid_csv: Vec<u32>,
    /// The older form of `int_grid_csv`.
    pub(super) int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub(super) entity_instances: Vec<Entity>,
}

impl LayerInstance {
    /// The tiles that are drawn, from the lowest up.
    pub(super) fn tiles(&self) -> impl Iterator<Item = &TileInstance> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles).filter(|tile| tile.src != [-1, -1])
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    pub(super) coord_id: u32,
    /// The value, counted from 0 where `int_grid_csv` counts from 1.
    pub(super) v: u16,
}

#[derive(Deserialize)]
pub(super) struct TileInstance {
    pub(super) px: [i32; 2],
    /// The tile's top-left pixel in its tileset. It is (-1, -1) on a layer that has lost its
    /// tileset.
    pub(super) src: [i32; 2],
    /// Bit 0 flips the tile horizontally, and bit 1 vertically.
    #[serde(default)]
    pub(super) f: u8,
    pub(super) a: Option<f64>,
    #[serde(default)]
    pub(super) d: TileSource,
}

/// Where a tile of an auto-layer came from: the uid of its rule, and the index of the cell where
/// the rule matched. Early projects have a third number.
#[derive(Default, Deserialize)]
pub(super) struct TileSource(
    #[serde(default)] pub(super) Option<i64>,
    #[serde(default)] pub(super) Option<i64>,
    #[serde(default)] pub(super) serde::de::IgnoredAny,
);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    pub(super) px: [i32; 2],
    pub(super) def_uid: Option<u32>,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f32; 2]>,
    pub(super) width: Option<u32>,
    pub(super) height: Option<u32>,
    #[serde(rename = "__tags", default)]
    pub(super) tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TileRect>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct TileRect {
    pub(super) tileset_uid: u32,
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) w: u32,
    pub(super) h: u32,
    /// The older form of `x`, `y`, `w` and `h`.
    pub(super) src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value", default)]
    pub(super) value: Value,
    #[serde(rename = "defUid")]
    pub(super) def_uid: Option<u32>,
}

//! The rules of an auto-layer, as LDtk's JSON has them.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct RuleGroup {
    pub(super) uid: u32,
    pub(super) active: Option<bool>,
    pub(super) is_optional: bool,
    pub(super) required_biome_values: Vec<String>,
    /// 0 requires any of the biome values, and 1 requires all of them.
    pub(super) biome_requirement_mode: u8,
    pub(super) rules: Vec<RuleDefinition>,
}

/// LDtk writes some whole numbers with a fraction, so most are read as floats.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct RuleDefinition {
    pub(super) uid: i32,
    pub(super) active: Option<bool>,
    pub(super) size: u32,
    pub(super) pattern: Vec<i64>,
    pub(super) tile_rects_ids: Option<Vec<Vec<u32>>>,
    /// The older form of `tile_rects_ids`. By `tile_mode`, the ids form one stamp or are a choice
    /// each.
    pub(super) tile_ids: Vec<u32>,
    pub(super) alpha: Option<f64>,
    pub(super) chance: Option<f64>,
    pub(super) break_on_match: bool,
    pub(super) flip_x: bool,
    pub(super) flip_y: bool,
    pub(super) x_modulo: Option<f64>,
    pub(super) y_modulo: Option<f64>,
    pub(super) x_offset: f64,
    pub(super) y_offset: f64,
    pub(super) tile_x_offset: f64,
    pub(super) tile_y_offset: f64,
    pub(super) tile_random_x_min: f64,
    pub(super) tile_random_x_max: f64,
    pub(super) tile_random_y_min: f64,
    pub(super) tile_random_y_max: f64,
    pub(super) checker: CheckerMode,
    pub(super) tile_mode: TileMode,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
    pub(super) out_of_bounds_value: Option<u32>,
    pub(super) perlin_active: bool,
    pub(super) perlin_seed: f64,
    pub(super) perlin_scale: f64,
    pub(super) perlin_octaves: f64,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) enum CheckerMode {
    #[default]
    None,
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(super) enum TileMode {
    #[default]
    Single,
    Stamp,
}

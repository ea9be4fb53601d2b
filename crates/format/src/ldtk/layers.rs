//! Converts LDtk's layers to the map's.

use super::level_layer::LevelLayer;
use super::parse::{color, opacity};
use super::placement::PlacedLevel;
use super::reader::Reader;
use super::schema::{LayerDefinition, LayerKind};
use crate::LoadError;
use crate::LoadErrorKind::OutOfRange;
use crate::import::ImportError;
use tilewright_grid::Vec2;
use tilewright_store::{Layer, LayerGrid, LayerInfo, LdtkLayer, LevelPart, Property, Role, Solids};

impl Reader<'_, '_> {
    pub(super) fn layer_info(
        &mut self,
        definition: &LayerDefinition,
        level_layers: &[LevelLayer<'_>],
        order: i32,
    ) -> Result<LayerInfo, LoadError> {
        let locate = |error: ImportError| error.at(self.path, definition.label());
        let mut info = LayerInfo::new(&definition.identifier);
        (info.source_id, info.sorting_order) = (definition.uid, order);
        info.visible = level_layers.is_empty()
            || level_layers.iter().any(|level_layer| level_layer.instance.visible != Some(false));
        info.opacity = opacity(definition.display_opacity).map_err(locate)?;
        info.offset = Vec2::new(definition.px_offset_x.into(), definition.px_offset_y.into());
        // LDtk's factor is the share of the view's movement that the layer follows, so 0 means no
        // parallax.
        info.parallax =
            Vec2::new(1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y);
        if !info.parallax.fits_f32() {
            return Err(locate(ImportError::new(OutOfRange, "its parallax factor is too large")));
        }
        let mut ldtk = LdtkLayer {
            is_int_grid: definition.kind == LayerKind::IntGrid,
            scales_with_parallax: definition.parallax_scaling == Some(true),
            tile_pivot: [definition.tile_pivot_x, definition.tile_pivot_y].map(|it| it as f32),
            ..LdtkLayer::default()
        };
        for (stated, number) in definition.int_grid_values.iter().zip(1..) {
            let value = stated.value.unwrap_or(number);
            ldtk.colors
                .extend(color(stated.color.as_deref()).map_err(locate)?.map(|it| (value, it)));
            if let Some(name) = &stated.identifier {
                info.properties.set(name, Property::Int(value.into()));
            }
        }
        self.importer.spend_bytes(self.levels.len() * size_of::<LevelPart>()).map_err(locate)?;
        ldtk.parts = self.parts(definition, level_layers, info.visible);
        info.ldtk = Some(ldtk.into());
        Ok(info)
    }

    fn parts(
        &self,
        layer: &LayerDefinition,
        level_layers: &[LevelLayer<'_>],
        is_visible: bool,
    ) -> Vec<LevelPart> {
        let shows_values = layer.kind == LayerKind::IntGrid
            && self.layers.iter().all(|other| other.rule_source() != Some(layer.uid));
        let part = |placed: &PlacedLevel| LevelPart {
            pixels: [0, 1].map(|axis| placed.corner[axis]..placed.end(axis)),
            grid: LayerGrid {
                origin: placed.corner,
                side: layer.grid_size.max(1),
                map_side: self.cell_side as u32,
            },
            tile_side: layer.grid_size,
            is_hidden: false,
            shows_values: shows_values && !placed.has_tiles,
        };
        let mut parts: Vec<_> = self.levels.iter().map(part).collect();
        for &level_layer in level_layers {
            let (part, tileset) = (
                &mut parts[level_layer.level],
                level_layer.tileset_uid().and_then(|uid| self.tilesets.0.get(&uid)),
            );
            part.grid.origin = level_layer.origin();
            part.tile_side = tileset.map_or(part.tile_side, |tileset| tileset.tile_side);
            part.is_hidden = is_visible && level_layer.instance.visible == Some(false);
        }
        parts
    }

    pub(super) fn layer(
        &mut self,
        definition: &LayerDefinition,
        level_layers: &[LevelLayer<'_>],
        info: LayerInfo,
    ) -> Result<Layer, LoadError> {
        let (role, rules) =
            (Role::from_name(&info.name), self.auto_layer(definition, level_layers));
        let rules = rules.map_err(|error| error.at(self.path, definition.label()))?;
        let mut layer =
            self.tiles(level_layers, Layer::from(info).with_role(role), rules.as_ref())?;
        self.auto_layers.extend(rules);
        let is_int_grid = definition.kind == LayerKind::IntGrid;
        if is_int_grid {
            layer = layer.with_values(self.values(level_layers)?);
        }
        let is_coarse = i64::from(definition.grid_size) > self.cell_side;
        let collides_by_value = role == Role::Colliding && (is_int_grid || is_coarse);
        Ok(if collides_by_value { layer.with_solids(Solids::AnyValue) } else { layer })
    }
}

impl LayerDefinition {
    fn label(&self) -> String {
        format!("layer {:?}", self.identifier)
    }
}

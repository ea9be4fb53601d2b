use super::places::Placed;
use super::schema::{LayerDefinition, LayerKind};
use super::{Piece, Reader, blame, color, opacity};
use crate::LoadError;
use crate::LoadErrorKind::OutOfRange;
use crate::import::Refusal;
use tilewright_grid::Vec2;
use tilewright_store::{Layer, LayerGrid, LayerInfo, LdtkLayer, LevelPart, Property, Role, Solids};

impl Reader<'_, '_> {
    pub(super) fn layer_info(
        &mut self,
        definition: &LayerDefinition,
        pieces: &[Piece<'_>],
        order: i32,
    ) -> Result<LayerInfo, LoadError> {
        let blame = |refusal| blame(self.path, definition.label(), refusal);
        let mut info = LayerInfo::new(&definition.identifier);
        (info.source_id, info.sorting_order) = (definition.uid, order);
        info.visible =
            pieces.is_empty() || pieces.iter().any(|piece| piece.instance.visible != Some(false));
        info.opacity = opacity(definition.display_opacity).map_err(blame)?;
        info.offset = Vec2::new(definition.px_offset_x.into(), definition.px_offset_y.into());
        // LDtk's factor is how much of the view's movement the layer goes along with.
        info.parallax =
            Vec2::new(1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y);
        if !info.parallax.fits_f32() {
            return Err(blame(Refusal::new(OutOfRange, "its parallax factor is too large")));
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
                .extend(color(stated.color.as_deref()).map_err(blame)?.map(|it| (value, it)));
            if let Some(name) = &stated.identifier {
                info.properties.set(name, Property::Int(value.into()));
            }
        }
        self.importer.spend_bytes(self.levels.len() * size_of::<LevelPart>()).map_err(blame)?;
        ldtk.parts = self.parts(definition, pieces, info.visible);
        info.ldtk = Some(ldtk.into());
        Ok(info)
    }

    fn parts(
        &self,
        layer: &LayerDefinition,
        pieces: &[Piece<'_>],
        is_visible: bool,
    ) -> Vec<LevelPart> {
        let shows_values = layer.kind == LayerKind::IntGrid
            && self.layers.iter().all(|other| other.rule_source() != Some(layer.uid));
        let part = |placed: &Placed| LevelPart {
            pixels: [0, 1].map(|axis| placed.corner[axis]..placed.end(axis)),
            grid: LayerGrid {
                origin: placed.corner,
                side: layer.grid_size.max(1),
                map_side: self.cell as u32,
            },
            tile_side: layer.grid_size,
            is_hidden: false,
            shows_values: shows_values && !placed.has_tiles,
        };
        let mut parts: Vec<_> = self.levels.iter().map(part).collect();
        for &piece in pieces {
            let (part, sheet) = (
                &mut parts[piece.level],
                piece.tileset_uid().and_then(|uid| self.sheets.0.get(&uid)),
            );
            part.grid.origin = piece.origin();
            part.tile_side = sheet.map_or(part.tile_side, |sheet| sheet.tile);
            part.is_hidden = is_visible && piece.instance.visible == Some(false);
        }
        parts
    }

    pub(super) fn layer(
        &mut self,
        definition: &LayerDefinition,
        pieces: &[Piece<'_>],
        info: LayerInfo,
    ) -> Result<Layer, LoadError> {
        let (role, rules) = (Role::from_name(&info.name), self.auto_layer(definition, pieces));
        let rules = rules.map_err(|refusal| blame(self.path, definition.label(), refusal))?;
        let mut layer = self.tiles(pieces, Layer::from(info).with_role(role), rules.as_ref())?;
        self.auto_layers.extend(rules);
        let is_int_grid = definition.kind == LayerKind::IntGrid;
        if is_int_grid {
            layer = layer.with_values(self.values(pieces)?);
        }
        let is_coarse = i64::from(definition.grid_size) > self.cell;
        let collides_by_value = role == Role::Colliding && (is_int_grid || is_coarse);
        Ok(if collides_by_value { layer.with_solids(Solids::AnyValue) } else { layer })
    }
}

impl LayerDefinition {
    fn label(&self) -> String {
        format!("layer {:?}", self.identifier)
    }
}

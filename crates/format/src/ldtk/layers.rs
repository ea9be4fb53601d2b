use super::schema::{LayerDefinition, LayerKind};
use super::{Piece, Reader, blame, opacity};
use crate::LoadError;
use crate::LoadErrorKind::OutOfRange;
use crate::import::Refusal;
use tilewright_grid::Vec2;
use tilewright_store::{Layer, LayerInfo, Property, Role, Solids};

impl Reader<'_> {
    pub(super) fn layer_info(
        &self,
        definition: &LayerDefinition,
        pieces: &[Piece<'_>],
        order: i32,
    ) -> Result<LayerInfo, LoadError> {
        let blame =
            |refusal| blame(self.path, format!("layer {:?}", definition.identifier), refusal);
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
        let values = definition.int_grid_values.iter().zip(1..).filter_map(|(value, number)| {
            Some((value.identifier.clone()?, Property::Int(value.value.unwrap_or(number).into())))
        });
        info.properties = values.collect();
        Ok(info)
    }

    pub(super) fn layer(
        &mut self,
        definition: &LayerDefinition,
        pieces: &[Piece<'_>],
        info: LayerInfo,
    ) -> Result<Layer, LoadError> {
        let role = Role::from_name(&info.name);
        let mut layer = self.tiles(pieces, Layer::from(info).with_role(role))?;
        let is_int_grid = definition.kind == LayerKind::IntGrid;
        if is_int_grid {
            layer = layer.with_values(self.values(pieces)?);
        }
        let is_coarse = i64::from(definition.grid_size) > self.cell;
        let collides_by_value = role == Role::Colliding && (is_int_grid || is_coarse);
        Ok(if collides_by_value { layer.with_solids(Solids::AnyValue) } else { layer })
    }
}

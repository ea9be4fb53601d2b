//! Light and liquid: pictures of the cells in view, stretched over them.

use super::material::{Style, TileMaterial, image_of};
use super::pieces::PieceAssets;
use bevy::prelude::*;
use tilewright::prelude::{Lighting, LiquidColors, PixelSize, Rgba};

/// Lights the map on its entity. What lies under its z is darkened, sprites included.
#[derive(Component, Clone, Debug)]
pub struct TilemapLight {
    /// The sky, the decay, and any lamps that are not entities.
    pub lighting: Lighting,
    /// Its z above the map's. The default is 900.
    pub z: f32,
}

impl Default for TilemapLight {
    fn default() -> Self {
        TilemapLight { lighting: Lighting::default(), z: 900.0 }
    }
}

/// Shines on every map that has a [`TilemapLight`], from the cell under its entity.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
pub struct Lamp {
    /// Its red, green and blue. Values above 1 shine further.
    pub color: [f32; 3],
}

/// Shows the liquid of the map on its entity. Your own system calls `step_liquid`.
#[derive(Component, Clone, Debug)]
pub struct TilemapLiquid {
    /// The colour of each kind. By default the three that are built in have one.
    pub colors: LiquidColors,
    /// Its z above the map's. The default is 800.
    pub z: f32,
}

impl Default for TilemapLiquid {
    fn default() -> Self {
        TilemapLiquid { colors: LiquidColors::natural(), z: 800.0 }
    }
}

/// A picture that is computed in each frame, and uploaded if it has changed.
#[derive(Default)]
pub(super) struct Overlay {
    pub(super) pixels: Vec<Rgba>,
    uploaded: Vec<Rgba>,
    uploaded_size: Option<PixelSize>,
    material: Option<Handle<TileMaterial>>,
}

impl Overlay {
    /// The material that shows `pixels`.
    pub(super) fn upload(
        &mut self,
        assets: &mut PieceAssets<'_, '_>,
        size: PixelSize,
        style: Style,
    ) -> Handle<TileMaterial> {
        let material = self.material.get_or_insert_with(|| assets.materials.reserve_handle());
        if self.uploaded_size != Some(size) || self.pixels != self.uploaded {
            let image = assets.images.add(image_of(size, &self.pixels));
            _ = assets.materials.insert(material.id(), TileMaterial { image, style });
            std::mem::swap(&mut self.pixels, &mut self.uploaded);
            self.uploaded_size = Some(size);
        }
        material.clone()
    }
}

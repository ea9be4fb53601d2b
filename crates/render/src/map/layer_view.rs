//! Works out where each layer appears in a frame, from its offset and its parallax.

use super::{Scene, nudge_half_pixels};
use crate::{DrawList, Sprite};
use tilewright_grid::{Bounds, Rgba, Vec2};
use tilewright_store::{BlendMode, Extent, LayerInfo, LdtkLayer, LevelPart};

/// Where and how a layer appears in this frame.
#[derive(Clone, Copy)]
pub(super) struct LayerView {
    /// The world position of the layer's map pixel (0, 0).
    pub(super) origin: Vec2,
    /// The layer's scale on screen, relative to the map's.
    pub(super) scale: f64,
    /// The area that the view shows, in the layer's own units from its origin.
    pub(super) visible: Bounds,
    pub(super) tint: Rgba,
    pub(super) order: i64,
    pub(super) blend: BlendMode,
    pub(super) is_sorted_by_y: bool,
    /// The one level that this applies to, if parallax moves each level separately.
    pub(super) level: Option<u32>,
}

impl LayerView {
    /// Makes the list sort the sprites of the layer's order by y, if the layer asks for that.
    pub(super) fn request_y_sort(self, list: &mut DrawList) {
        if self.is_sorted_by_y {
            list.sort_by_y(self.order);
        }
    }

    /// Gives a sprite the layer's order and blend, and multiplies its tint by the layer's.
    pub(super) fn apply_to(self, sprite: Sprite) -> Sprite {
        let blend = (self.blend != BlendMode::Normal).then_some(self.blend.into());
        Sprite { tint: sprite.tint.times(self.tint), order: self.order, blend, ..sprite }
    }
}

impl Scene<'_> {
    /// Returns one view of a visible layer, and none of a hidden one. LDtk measures parallax from
    /// each level, so an LDtk layer with parallax gets one for each level on screen.
    pub(super) fn layer_views<'a>(
        &'a self,
        layer: &'a LayerInfo,
    ) -> impl Iterator<Item = LayerView> + 'a {
        let has_levels = self.options.parallax
            && layer.parallax != Vec2::new(1.0, 1.0)
            && matches!(self.map.extent(), Extent::Bounded(_));
        let ldtk = layer.ldtk.as_deref().filter(|_| has_levels);
        let levels = ldtk.into_iter().flat_map(move |ldtk| {
            ldtk.parts
                .iter()
                .zip(0..)
                .filter_map(move |(part, level)| self.level_view(layer, ldtk, part, level))
        });
        ldtk.is_none().then(|| self.whole_layer_view(layer)).flatten().into_iter().chain(levels)
    }

    fn whole_layer_view(&self, layer: &LayerInfo) -> Option<LayerView> {
        let fixed = layer.parallax_origin.unwrap_or(self.map.info().parallax_origin);
        let fixed = self.map.origin() + self.map.pixels_to_units(fixed);
        let shift =
            if self.options.parallax { self.parallax_shift(layer, fixed) } else { Vec2::ZERO };
        self.layer_view(layer, shift, 1.0)
    }

    fn level_view(
        &self,
        layer: &LayerInfo,
        ldtk: &LdtkLayer,
        part: &LevelPart,
        level: u32,
    ) -> Option<LayerView> {
        let [x, y] = &part.pixels;
        let units = |x: i64, y: i64| self.map.pixels_to_units(Vec2::new(x as f64, y as f64));
        let area = Bounds { min: units(x.start, y.start), max: units(x.end, y.end) };
        if !area.moved(self.map.origin()).overlaps(self.view.bounds()) {
            return None;
        }
        // A layer that parallax also scales has no shift when the camera is on the level's corner.
        // Any other layer has none when the camera is on the level's centre.
        let (fixed, scale) = match ldtk.scales_with_parallax {
            true => (area.min, layer.parallax.x.max(0.01)),
            false => (area.center(), 1.0),
        };
        let shift =
            self.parallax_shift(layer, self.map.origin() + fixed) + area.min * (1.0 - scale);
        self.layer_view(layer, shift, scale)
            .map(|layer_view| LayerView { level: Some(level), ..layer_view })
    }

    /// Returns how far parallax moves a layer. The shift is zero when the camera is on the world
    /// position `fixed`.
    fn parallax_shift(&self, layer: &LayerInfo, fixed: Vec2) -> Vec2 {
        let Vec2 { x, y } = self.view.bounds().center() - fixed;
        Vec2::new(x * (1.0 - layer.parallax.x), y * (1.0 - layer.parallax.y))
    }

    fn layer_view(&self, layer: &LayerInfo, shift: Vec2, scale: f64) -> Option<LayerView> {
        let origin =
            self.map.origin() + self.map.pixels_to_units(nudge_half_pixels(layer.offset)) + shift;
        let Bounds { min, max } = self.view.bounds().moved(-origin);
        let (visible, tint) =
            (Bounds { min: min / scale, max: max / scale }, layer.tint.faded(layer.opacity));
        let is_seen = layer.visible && tint.a > 0 && origin.fits_f32();
        is_seen.then_some(LayerView {
            origin,
            scale,
            visible,
            tint,
            order: layer.sorting_order.into(),
            blend: layer.blend,
            is_sorted_by_y: layer.is_sorted_by_y,
            level: None,
        })
    }
}

//! Where each layer shows in a frame, with its offset and its parallax.

use super::{Scene, past_halves};
use crate::{DrawList, Sprite};
use tilewright_grid::{Bounds, Rgba, Vec2};
use tilewright_store::{BlendMode, Extent, LayerInfo, LdtkLayer, LevelPart};

/// Where and how a layer shows in this frame.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// The world position of its map pixel (0, 0).
    pub(super) origin: Vec2,
    /// Its size on screen, compared with the map's.
    pub(super) scale: f64,
    /// What the view shows, in its own units from its origin.
    pub(super) visible: Bounds,
    pub(super) tint: Rgba,
    pub(super) order: i64,
    pub(super) blend: BlendMode,
    pub(super) is_sorted_by_y: bool,
    /// The only level that it is for, if the others are elsewhere.
    pub(super) level: Option<u32>,
}

impl Pose {
    /// Tells the list if the sprites of its order are to be sorted by y.
    pub(super) fn announce(self, list: &mut DrawList) {
        if self.is_sorted_by_y {
            list.sort_by_y(self.order);
        }
    }

    /// A sprite with the order and the blend of its layer, and that layer's tint over its own.
    pub(super) fn dress(self, sprite: Sprite) -> Sprite {
        let blend = (self.blend != BlendMode::Normal).then_some(self.blend.into());
        Sprite { tint: sprite.tint.times(self.tint), order: self.order, blend, ..sprite }
    }
}

impl Scene<'_> {
    /// One pose for a layer that can be seen. LDtk measures parallax from each level, so a layer of
    /// its own that has any gets a pose for each level in view.
    pub(super) fn poses<'a>(&'a self, layer: &'a LayerInfo) -> impl Iterator<Item = Pose> + 'a {
        let has_levels = self.options.parallax
            && layer.parallax != Vec2::new(1.0, 1.0)
            && matches!(self.map.extent(), Extent::Bounded(_));
        let ldtk = layer.ldtk.as_deref().filter(|_| has_levels);
        let levels = ldtk.into_iter().flat_map(move |ldtk| {
            ldtk.parts
                .iter()
                .zip(0..)
                .filter_map(move |(part, level)| self.level_pose(layer, ldtk, part, level))
        });
        ldtk.is_none().then(|| self.whole_pose(layer)).flatten().into_iter().chain(levels)
    }

    fn whole_pose(&self, layer: &LayerInfo) -> Option<Pose> {
        let fixed = layer.parallax_origin.unwrap_or(self.map.info().parallax_origin);
        let fixed = self.map.origin() + self.map.pixels_to_units(fixed);
        let shift = if self.options.parallax { self.drift(layer, fixed) } else { Vec2::ZERO };
        self.pose(layer, shift, 1.0)
    }

    fn level_pose(
        &self,
        layer: &LayerInfo,
        ldtk: &LdtkLayer,
        part: &LevelPart,
        level: u32,
    ) -> Option<Pose> {
        let [x, y] = &part.pixels;
        let units = |x: i64, y: i64| self.map.pixels_to_units(Vec2::new(x as f64, y as f64));
        let area = Bounds { min: units(x.start, y.start), max: units(x.end, y.end) };
        if !area.moved(self.map.origin()).overlaps(self.view.bounds()) {
            return None;
        }
        // A layer that shrinks is at rest with the view on its level's corner, and any other with
        // the view on the level's centre.
        let (fixed, scale) = match ldtk.scales_with_parallax {
            true => (area.min, layer.parallax.x.max(0.01)),
            false => (area.center(), 1.0),
        };
        let shift = self.drift(layer, self.map.origin() + fixed) + area.min * (1.0 - scale);
        self.pose(layer, shift, scale).map(|pose| Pose { level: Some(level), ..pose })
    }

    /// How far parallax has moved a layer that is at rest with the view on a point of the world.
    fn drift(&self, layer: &LayerInfo, fixed: Vec2) -> Vec2 {
        let Vec2 { x, y } = self.view.bounds().center() - fixed;
        Vec2::new(x * (1.0 - layer.parallax.x), y * (1.0 - layer.parallax.y))
    }

    fn pose(&self, layer: &LayerInfo, shift: Vec2, scale: f64) -> Option<Pose> {
        let origin =
            self.map.origin() + self.map.pixels_to_units(past_halves(layer.offset)) + shift;
        let Bounds { min, max } = self.view.bounds().moved(-origin);
        let (visible, tint) =
            (Bounds { min: min / scale, max: max / scale }, layer.tint.faded(layer.opacity));
        let is_seen = layer.visible && tint.a > 0 && origin.fits_f32();
        is_seen.then_some(Pose {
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

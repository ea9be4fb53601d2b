use crate::{Blend, Quad, TextureId, View};
use tilewright_grid::{PixelRect, PixelSize, Rgba, Vec2};

/// A picture placed in the world, to draw between a map's layers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The texture, which also says how it is sampled and blended.
    pub texture: TextureId,
    /// The part of the texture; all of it by default. What reaches past the texture is cut off.
    pub source: Option<PixelRect>,
    /// The world position of the pivot.
    pub position: Vec2,
    /// The size in world units. A negative side mirrors the picture.
    pub size: Vec2,
    /// The point of the sprite that lies at `position` and that it rotates round. It runs from (0,
    /// 0) at the top left, the default, to (1, 1) at the bottom right.
    pub pivot: Vec2,
    /// The clockwise rotation.
    pub degrees: f64,
    /// Multiplies every channel. White by default.
    pub tint: Rgba,
    /// The sort key, on the same scale as a layer's sorting order.
    pub order: i64,
    /// The world y by which the sprite is sorted, if its order is sorted by y. It then takes its
    /// place among the tiles and objects of a layer with that order. The default is the sprite's
    /// lowest point.
    pub foot: Option<f64>,
    /// Overrides the texture's blend.
    pub blend: Option<Blend>,
}

impl Sprite {
    /// An upright sprite at order 0 with its top-left corner at `position`.
    pub fn new(texture: TextureId, position: Vec2, size: Vec2) -> Sprite {
        Sprite {
            texture,
            source: None,
            position,
            size,
            pivot: Vec2::ZERO,
            degrees: 0.0,
            tint: Rgba::WHITE,
            order: 0,
            foot: None,
            blend: None,
        }
    }

    /// Returns the sprite's quad on screen, or `None` if nothing of it can be seen.
    pub(crate) fn quad(&self, texture: PixelSize, view: &View) -> Option<Quad> {
        let mut source =
            self.source.unwrap_or(PixelRect { x: 0, y: 0, width: u32::MAX, height: u32::MAX });
        source.width = source.width.min(texture.width.saturating_sub(source.x));
        source.height = source.height.min(texture.height.saturating_sub(source.y));

        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let right = view.to_pixels(Vec2::new(cos, sin) * self.size.x);
        let down = view.to_pixels(Vec2::new(-sin, cos) * self.size.y);
        let origin = view.to_screen(self.position) - right * self.pivot.x - down * self.pivot.y;
        let [origin, right, down] = [origin, right, down].map(|v| [v.x as f32, v.y as f32]);
        let quad = Quad { origin, right, down, source, tint: self.tint };

        let corners = quad.corners();
        let crosses = |axis: usize, length: u32| {
            corners.iter().any(|at| at[axis] > 0.0)
                && corners.iter().any(|at| at[axis] < length as f32)
        };
        let has_area =
            source.width > 0 && source.height > 0 && right[0] * down[1] != right[1] * down[0];
        let is_finite = corners.as_flattened().iter().all(|n| n.is_finite());
        (has_area && is_finite && crosses(0, view.size().width) && crosses(1, view.size().height))
            .then_some(quad)
    }
}

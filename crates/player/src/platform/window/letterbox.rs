use tilewright::prelude::{PixelSize, Vec2};

/// The largest rectangle with the game's shape that fits in the middle of a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Letterbox {
    pub(super) window: PixelSize,
    pub(super) left: u32,
    pub(super) top: u32,
    pub(super) size: PixelSize,
    scale: f64,
}

impl Letterbox {
    /// Returns `None` for a window with no pixels, such as a minimised one.
    pub(super) fn new(window: PixelSize, game: PixelSize) -> Option<Letterbox> {
        let ratio = |outer: u32, inner: u32| f64::from(outer) / f64::from(inner);
        let scale = ratio(window.width, game.width).min(ratio(window.height, game.height));
        let [width, height] =
            [game.width, game.height].map(|side| (f64::from(side) * scale).round() as u32);
        let (left, top, size) = (
            (window.width - width) / 2,
            (window.height - height) / 2,
            PixelSize::new(width, height),
        );
        (size.area() > 0).then_some(Letterbox { window, left, top, size, scale })
    }

    /// Converts a position in the window to pixels of the game's resolution.
    pub(super) fn to_game(self, position: Vec2) -> Vec2 {
        (position - Vec2::new(self.left.into(), self.top.into())) / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_keeps_its_shape_and_the_mouse_its_place() {
        let game = PixelSize::new(640, 360);
        let tall = Letterbox::new(PixelSize::new(1280, 1000), game).unwrap();
        assert_eq!((tall.left, tall.top, tall.size), (0, 140, PixelSize::new(1280, 720)));
        assert_eq!(tall.to_game(Vec2::new(640.0, 500.0)), Vec2::new(320.0, 180.0));
        assert_eq!(Letterbox::new(PixelSize::new(0, 0), game), None);
    }
}

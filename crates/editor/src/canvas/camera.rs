use eframe::egui::{self, Pos2, Rect, pos2};
use tilewright::grid::Bounds;
use tilewright::prelude::{PixelSize, Vec2, View};
use tilewright::render::RenderError;

/// The margin, in points, around a map that has been fitted to the window.
const MARGIN: f64 = 14.0;
/// The limits of the zoom, as the width of one cell in points.
const CELL_POINTS: std::ops::RangeInclusive<f64> = 0.1..=1024.0;

/// Which part of the world the canvas shows.
pub(crate) struct Camera {
    rect: Rect,
    center: Vec2,
    /// The number of points in one world unit.
    scale: f64,
    cell_size: f64,
    fit_state: FitState,
}

/// Whether the camera fits the maps to the window by itself.
#[derive(Clone, Copy, PartialEq)]
enum FitState {
    ToBeFitted,
    /// The camera fits the maps again when the window changes, but not when a map changes.
    Fitted,
    /// The user has panned or zoomed.
    Moved,
}

impl Default for Camera {
    fn default() -> Camera {
        let rect = Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0));
        Camera {
            rect,
            center: Vec2::ZERO,
            scale: 32.0,
            cell_size: 1.0,
            fit_state: FitState::ToBeFitted,
        }
    }
}

impl Camera {
    /// Sets the canvas's rectangle, and fits the camera to the bounds from `subject` if that is
    /// due.
    pub(super) fn set_rect(&mut self, rect: Rect, content: impl FnOnce() -> Option<(Bounds, f64)>) {
        let is_due = self.fit_state == FitState::ToBeFitted
            || self.fit_state == FitState::Fitted && rect != self.rect;
        self.rect = rect;
        if is_due && let Some((bounds, cell_size)) = content() {
            let room = |points: f32| (f64::from(points) - 2.0 * MARGIN).max(1.0);
            let size = bounds.size();
            self.scale = (room(rect.width()) / size.x).min(room(rect.height()) / size.y);
            (self.center, self.cell_size, self.fit_state) =
                (bounds.center(), cell_size, FitState::Fitted);
        }
    }

    pub(crate) fn fit_again(&mut self) {
        self.fit_state = FitState::ToBeFitted;
    }

    pub(crate) fn rect(&self) -> Rect {
        self.rect
    }

    pub(crate) fn scale(&self) -> f64 {
        self.scale
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { min: self.to_world(self.rect.min), max: self.to_world(self.rect.max) }
    }

    pub(crate) fn to_world(&self, point: Pos2) -> Vec2 {
        self.center + self.distance(point - self.rect.center())
    }

    pub(crate) fn to_screen(&self, world: Vec2) -> Pos2 {
        let Vec2 { x, y } = (world - self.center) * self.scale;
        pos2(x as f32, y as f32) + self.rect.center().to_vec2()
    }

    pub(super) fn distance(&self, points: egui::Vec2) -> Vec2 {
        Vec2::new(points.x.into(), points.y.into()) / self.scale
    }

    pub(super) fn pan(&mut self, points: egui::Vec2) {
        (self.center, self.fit_state) = (self.center - self.distance(points), FitState::Moved);
    }

    /// Zooms so that the world position under `point` stays there.
    pub(super) fn zoom_at(&mut self, point: Pos2, factor: f64) {
        let fixed = self.to_world(point);
        // Fitting a map may put the scale outside the limits, and zooming from there must not jump.
        let [least, most] = [CELL_POINTS.start(), CELL_POINTS.end()].map(|it| it / self.cell_size);
        self.scale = (self.scale * factor).clamp(least.min(self.scale), most.max(self.scale));
        (self.center, self.fit_state) =
            (fixed - self.distance(point - self.rect.center()), FitState::Moved);
    }

    pub(crate) fn zoom_at_center(&mut self, factor: f64) {
        self.zoom_at(self.rect.center(), factor);
    }

    pub(super) fn view(&self, pixels_per_point: f32) -> Result<View, RenderError> {
        let size = (self.rect.size() * pixels_per_point).round().max(egui::Vec2::splat(1.0));
        let size = PixelSize::new(size.x as u32, size.y as u32);
        View::centered(size, self.center, self.scale * f64::from(pixels_per_point))
    }
}

use super::camera::Camera;
use super::gesture::Gesture;
use super::navigation::Navigation;
use super::picture_inputs::PictureInputs;
use super::screen::Screen;
use eframe::egui::{self, Pos2};
use tilewright::prelude::{CellPos, DrawList};

/// The state that the canvas keeps from frame to frame.
#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) camera: Camera,
    pub(crate) screen: Screen,
    pub(crate) hides_grid: bool,
    pub(crate) hides_objects: bool,
    pub(crate) shows_colliders: bool,
    pub(crate) shows_light: bool,
    pub(crate) navigation: Navigation,
    /// The cell of the painted layer that the pointer is over.
    pub(crate) hovered: Option<CellPos>,
    pub(super) pointer: Option<Pos2>,
    pub(super) gesture: Option<Gesture>,
    /// The cell where the last stroke ended. A Shift-click draws a line from there.
    pub(super) last_painted: Option<CellPos>,
    pub(crate) list: DrawList,
    /// The last picture of the maps, and the inputs that it was drawn from.
    pub(super) drawn: Option<(PictureInputs, egui::TextureId)>,
}

impl Canvas {
    pub(crate) fn start_over(&mut self) {
        (self.gesture, self.last_painted, self.drawn) = (None, None, None);
        self.navigation.ends = None;
        self.camera.fit_again();
    }

    /// Has the maps drawn again, after a change to their images or to the clip.
    pub(crate) fn forget_picture(&mut self) {
        self.drawn = None;
    }

    pub(crate) fn drop_gesture(&mut self) {
        self.gesture = None;
    }
}

//! The middle of the window, where the maps are shown and painted.

mod camera;
mod cells;
mod gestures;
mod input;
mod navigation;
mod overlay;
mod picture;
mod screen;

pub(crate) use camera::Camera;
pub(crate) use screen::Screen;

use crate::Editor;
use crate::command::Command;
use crate::workspace::Workspace;
use eframe::egui::{self, Color32, Pos2, Rect, Sense, Ui, pos2};
use gestures::Gesture;
use tilewright::grid::Bounds;
use tilewright::prelude::*;

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) camera: Camera,
    pub(crate) screen: Screen,
    pub(crate) hides_grid: bool,
    pub(crate) shows_colliders: bool,
    pub(crate) shows_light: bool,
    pub(crate) navigation: navigation::Navigation,
    /// The cell of the painted layer that the pointer is over.
    pub(crate) hovered: Option<CellPos>,
    pointer: Option<Pos2>,
    gesture: Option<Gesture>,
    /// Where the last stroke ended, and a line with Shift starts.
    last_painted: Option<CellPos>,
    pub(crate) list: DrawList,
    /// What the texture has in it.
    drawn: Option<(picture::Subject, egui::TextureId)>,
}

impl Canvas {
    pub(crate) fn start_over(&mut self) {
        (self.gesture, self.last_painted, self.drawn) = (None, None, None);
        self.navigation.ends = None;
        self.camera.fit_again();
    }

    pub(crate) fn drop_gesture(&mut self) {
        self.gesture = None;
    }
}

impl Editor {
    pub(crate) fn show_canvas(&mut self, ui: &mut Ui, is_covered: bool, is_typing: bool) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        self.workspace.sync_previews();
        self.canvas.camera.place(rect, bounds_of(&self.workspace));
        self.take_input(ui, is_covered, is_typing);
        self.workspace.sync_previews();
        self.canvas.camera.place(rect, bounds_of(&self.workspace));

        if self.canvas.shows_colliders || self.sandbox.is_playing() {
            self.sandbox.sync(&self.workspace.instances);
        }
        if self.sandbox.is_playing() {
            let seconds = ui.input(|input| input.stable_dt);
            if self.sandbox.advance(&mut self.workspace.instances, seconds.into()) > 0 {
                self.keep_pouring();
            }
            ui.ctx().request_repaint();
        }

        let painter = ui.painter_at(rect);
        match self.draw_maps(ui.ctx()) {
            Ok(texture) => {
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture, rect, whole, Color32::WHITE);
            }
            Err(failure) => self.report(Err(failure)),
        }
        let outcome = self.draw_navigation(&painter);
        self.report(outcome);
        self.draw_overlays(&painter);
        if response.hovered() || response.dragged() {
            ui.ctx().set_cursor_icon(self.cursor(ui));
        }
        if self.workspace.instances.is_empty() && self.dialogs.is_empty() {
            self.show_welcome(ui, rect);
        }
    }

    fn show_welcome(&mut self, ui: &mut Ui, rect: Rect) {
        let room = Rect::from_center_size(rect.center(), egui::vec2(320.0, 110.0));
        let layout = egui::Layout::top_down(egui::Align::Center);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room).layout(layout));
        ui.heading(if self.workspace.scene.is_some() {
            "This scene shows no map yet"
        } else {
            "No map is open"
        });
        ui.add_space(6.0);
        self.button(ui, Command::NewMap);
        self.button(
            ui,
            if self.workspace.scene.is_some() { Command::AddTilemap } else { Command::Open },
        );
    }
}

/// A map's cells in the world.
fn map_bounds(map: &Map) -> Bounds {
    let Bounds { min, max } = View::map_pixels(map);
    let bounds = Bounds { min: map.pixels_to_units(min), max: map.pixels_to_units(max) };
    let is_empty = bounds.size().x <= 0.0 || bounds.size().y <= 0.0;
    if is_empty { map.layout().bounds(CellRect::sized(16, 16)) } else { bounds }.moved(map.origin())
}

/// What the camera has to fit, and the size of a cell there. It is worked out only when needed,
/// since a map without bounds has to be searched.
fn bounds_of(workspace: &Workspace) -> impl FnOnce() -> Option<(Bounds, f64)> {
    || {
        let maps = workspace.instances.iter().map(|instance| instance.preview.map());
        let of_maps = maps.map(|map| (map_bounds(map), map.layout().cell_size()));
        let screen = workspace.scene.as_ref().map(|scene| scene.screen.size);
        of_maps
            .reduce(|(all, cell), (one, other)| (all.union(one), cell.min(other)))
            .or(screen.map(|size| (Bounds::from_min_size(size * -0.5, size), 0.16)))
    }
}

//! Lays out the canvas, and runs its input, play mode and drawing once a frame.

use super::bounds::bounds_of;
use crate::Editor;
use crate::command::Command;
use eframe::egui::{self, Color32, Pos2, Rect, Sense, Ui, pos2};

impl Editor {
    pub(crate) fn show_canvas(&mut self, ui: &mut Ui, is_covered: bool, is_typing: bool) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        self.workspace.sync_previews();
        self.canvas.camera.set_rect(rect, bounds_of(&self.workspace));
        self.take_input(ui, is_covered, is_typing);
        self.workspace.sync_previews();
        self.canvas.camera.set_rect(rect, bounds_of(&self.workspace));

        if self.canvas.shows_colliders || self.simulation.is_playing() {
            self.simulation.sync(&self.workspace.instances);
        }
        if self.simulation.is_playing() {
            let seconds = ui.input(|input| input.stable_dt);
            if self.simulation.advance(&mut self.workspace.instances, seconds.into()) > 0 {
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
        if !self.canvas.hides_objects {
            self.draw_objects(&painter);
        }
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

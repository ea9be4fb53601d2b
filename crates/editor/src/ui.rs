//! Runs one frame of the whole user interface.

use crate::Editor;
use eframe::egui::{self, ViewportCommand};

impl Editor {
    pub(crate) fn title(&self) -> String {
        let mark = if self.workspace.is_modified() { "*" } else { "" };
        let scene = self.workspace.scene.as_ref().map(|scene| &scene.disk);
        let files = self.workspace.map().map(|map| &map.disk).into_iter().chain(scene);
        let names: String = files.map(|disk| format!("{} - ", disk.name())).collect();
        format!("{mark}{names}Tilewright")
    }

    pub(crate) fn show(&mut self, ui: &mut egui::Ui) {
        self.follow_game();
        // These are read before any widget runs, since a click or key that closes a menu or a text
        // field must not also reach the canvas.
        let is_covered = !self.dialogs.is_empty() || ui.ctx().any_popup_open();
        let is_typing = ui.ctx().text_edit_focused();
        self.tools.follow(&self.workspace);
        self.find_hovered(ui, is_covered);
        self.show_panels(ui);
        self.tools.follow(&self.workspace);
        egui::CentralPanel::no_frame().show(ui, |ui| self.show_canvas(ui, is_covered, is_typing));
        self.show_dialog(ui.ctx());

        let ctx = ui.ctx();
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
            self.workspace.end_steps();
        }
        self.keep_recovery_copies(ctx);
        let title = self.title();
        if title != self.shown_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.shown_title = title;
        }
        if self.is_closing {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

//! Shows the dialog that is on top of the stack.

use crate::Editor;
use crate::editor::DialogStatus;
use eframe::egui;

/// The height of the tallest dialog, in points.
const MAX_DIALOG_HEIGHT: f32 = 520.0;

impl Editor {
    pub(crate) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        // The dialog may open others, and they must end up above it in the stack.
        let depth = self.dialogs.len();
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
        // The dialog is anchored at its top, so that a message that appears at its bottom does not
        // move the widgets under the pointer.
        let (id, top) = (
            egui::Id::unique(dialog.title()),
            (ctx.content_rect().height() - MAX_DIALOG_HEIGHT).max(0.0) / 2.0,
        );
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
        let modal = egui::Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.heading(dialog.title());
            ui.add_space(6.0);
            dialog.show(ui, self)
        });
        match modal.inner {
            DialogStatus::Open => self.dialogs.insert(depth.min(self.dialogs.len()), dialog),
            DialogStatus::Closed => ctx.request_repaint(),
        }
    }
}

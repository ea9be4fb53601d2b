//! The bars and panels around the canvas.

mod actors;
mod bars;
mod brush;
mod buttons;
mod icons;
mod layers;
mod object;
mod values;

use crate::Editor;
use crate::tools::Tool;
use eframe::egui::{self, Panel, Ui};

impl Editor {
    pub(crate) fn show_panels(&mut self, ui: &mut Ui) {
        let frame = |x, y| {
            egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(x, y))
        };
        let (bar, strip, side) = (frame(8, 5), frame(5, 6), frame(10, 8));
        Panel::top("menus").frame(bar).show(ui, |ui| self.show_menus(ui));
        Panel::bottom("status").frame(bar).show(ui, |ui| self.show_status(ui));
        Panel::left("tools")
            .frame(strip)
            .resizable(false)
            .exact_size(46.0)
            .show(ui, |ui| self.show_tools(ui));
        if self.workspace.file_ids().is_empty() {
            return;
        }
        Panel::right("side").frame(side).default_size(320.0).size_range(290.0..=640.0).show(
            ui,
            |ui| {
                // In a short window the panel scrolls. In a tall one the palette takes all the
                // height that is left.
                let height = ui.available_height();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    let bottom = ui.cursor().top() + height;
                    self.show_actors(ui);
                    self.tools.follow(&self.workspace);
                    self.show_layers(ui);
                    match self.tools.tool {
                        Tool::Inspect => self.show_object(ui),
                        _ => self.show_brush(ui, bottom),
                    }
                });
            },
        );
    }
}

//! Everything round the canvas.

mod actors;
mod bars;
mod brush;
mod icons;
mod layers;

use crate::Editor;
use crate::command::Command;
use eframe::egui::{self, Panel, Response, Ui};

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
                // A low window scrolls, where a high one gives the palette all that is left.
                let height = ui.available_height();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    let bottom = ui.cursor().top() + height;
                    self.show_actors(ui);
                    self.tools.follow(&self.workspace);
                    self.show_layers(ui);
                    self.show_brush(ui, bottom);
                });
            },
        );
    }

    pub(crate) fn button(&mut self, ui: &mut Ui, command: Command) -> Response {
        self.button_named(ui, command, command.label())
    }

    fn button_named(&mut self, ui: &mut Ui, command: Command, text: &str) -> Response {
        let button = egui::Button::new(text).selected(self.is_on(command).unwrap_or(false));
        self.add_command(ui, command, button).on_hover_text(command.tooltip(ui.ctx()))
    }

    /// Adds a button that gives a command, or else says why it cannot.
    fn add_command(&mut self, ui: &mut Ui, command: Command, button: egui::Button<'_>) -> Response {
        let refusal = self.check(command).err();
        let response = ui.add_enabled(refusal.is_none(), button).accessible_name(command.label());
        if response.clicked() {
            self.run(command, ui.ctx());
        }
        match refusal {
            Some(why) => {
                response.on_disabled_hover_text(format!("{}\n{why}", command.tooltip(ui.ctx())))
            }
            None => response,
        }
    }
}

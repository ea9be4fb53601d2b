//! The buttons that run commands.

use crate::Editor;
use crate::command::Command;
use eframe::egui::{self, Response, Ui};

impl Editor {
    pub(crate) fn button(&mut self, ui: &mut Ui, command: Command) -> Response {
        self.button_named(ui, command, command.label())
    }

    pub(super) fn button_named(&mut self, ui: &mut Ui, command: Command, text: &str) -> Response {
        let button = egui::Button::new(text).selected(self.is_on(command).unwrap_or(false));
        self.add_command(ui, command, button).on_hover_text(command.tooltip(ui.ctx()))
    }

    /// Adds a button that runs a command. If the command is not available, the button is disabled
    /// and its tooltip says why.
    pub(super) fn add_command(
        &mut self,
        ui: &mut Ui,
        command: Command,
        button: egui::Button<'_>,
    ) -> Response {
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

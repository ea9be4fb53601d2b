//! The fields and buttons that dialogs are made of.

use crate::editor::DialogStatus;
use crate::{Outcome, theme};
use eframe::egui::{self, Align, Key, Modifiers, Response, Ui};

/// The bottom of a form: its error message, and the buttons that confirm and cancel.
#[derive(Default)]
pub(super) struct Footer {
    problem: Option<String>,
}

impl Footer {
    /// Shows the footer. The button labelled `verb`, or Enter, runs `act`. If that fails, the form
    /// stays open and shows the error.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        verb: &str,
        act: impl FnOnce() -> Outcome,
    ) -> DialogStatus {
        if let Some(problem) = &self.problem {
            let scroll = egui::ScrollArea::vertical().id_salt("problem").max_height(90.0);
            scroll.show(ui, |ui| ui.colored_label(theme::PROBLEM, sentence(problem)));
        }
        match buttons(ui, &[verb, "Cancel"], true) {
            None => DialogStatus::Open,
            Some(0) => self.attempt(act),
            Some(_) => DialogStatus::Closed,
        }
    }

    pub(super) fn attempt(&mut self, act: impl FnOnce() -> Outcome) -> DialogStatus {
        self.problem = act().err().map(|failure| failure.to_string());
        if self.problem.is_some() { DialogStatus::Open } else { DialogStatus::Closed }
    }
}

/// Starts a message with a capital, unless it starts with a path.
pub(super) fn sentence(message: &str) -> String {
    let is_word =
        message.split(' ').next().is_some_and(|it| it.bytes().all(|it| it.is_ascii_lowercase()));
    let (first, rest) = message.split_at(usize::from(is_word && !message.is_empty()));
    first.to_uppercase() + rest
}

/// Shows a row of buttons, and returns the index of the one that was chosen. Enter chooses the
/// first, and Escape chooses the last if `cancels` is set.
pub(super) fn buttons(ui: &mut Ui, labels: &[&str], cancels: bool) -> Option<usize> {
    let (mut chosen, mut has_focus) = (None, false);
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            for (index, &label) in labels.iter().enumerate().rev() {
                let mut button = egui::Button::new(label).min_size(egui::vec2(84.0, 26.0));
                if index == 0 {
                    button = button.fill(ui.visuals().selection.bg_fill);
                }
                let response = ui.add(button);
                has_focus |= response.has_focus();
                chosen = chosen.or(response.clicked().then_some(index));
            }
        })
    });
    let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    chosen
        .or_else(|| (!has_focus && is_pressed(Key::Enter)).then_some(0))
        .or_else(|| (cancels && is_pressed(Key::Escape)).then_some(labels.len() - 1))
}

pub(super) fn number_field(ui: &mut Ui, name: &str, field: egui::DragValue<'_>) {
    consume_closing_keys(&ui.add(field).accessible_name(name));
}

/// Consumes the Enter or Escape that ends typing in `field`, so that it does not also close the
/// dialog.
pub(super) fn consume_closing_keys(field: &Response) {
    if field.lost_focus() {
        for key in [Key::Enter, Key::Escape] {
            field.ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        }
    }
}

pub(super) fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    ui.add(
        egui::TextEdit::singleline(text).desired_width(width - 12.0).margin(egui::vec2(6.0, 3.0)),
    )
    .accessible_name(name)
}

/// Focuses `field` whenever no other widget has the focus, so that the user can type at once.
pub(super) fn focus_if_idle(field: &Response) {
    if field.lost_focus() {
        field.ctx.request_repaint();
    } else if field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

//! The windows that take over until they are answered.

mod chooser;
mod file_list;
mod new_map;
mod question;
mod reshape;
mod terrain;

pub(crate) use chooser::FileChooser;
pub(crate) use new_map::NewMap;
pub(crate) use question::Question;
pub(crate) use reshape::{AddLayer, Resize};
pub(crate) use terrain::NewTerrain;

use crate::{Editor, Outcome, theme};
use eframe::egui::{self, Align, Key, Modifiers, Response, Ui};

/// The points that the highest dialog takes.
const HIGHEST: f32 = 520.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Open,
    Closed,
}

pub(crate) trait Dialog {
    fn title(&self) -> &str;
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Status;
}

impl Editor {
    pub(crate) fn ask(&mut self, question: Question) {
        self.dialogs.push(Box::new(question));
    }

    pub(crate) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        // It may open others, which go over it.
        let depth = self.dialogs.len();
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
        // It hangs from its top, so that a message at its end moves nothing under the pointer.
        let (id, top) = (
            egui::Id::unique(dialog.title()),
            (ctx.content_rect().height() - HIGHEST).max(0.0) / 2.0,
        );
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
        let modal = egui::Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.heading(dialog.title());
            ui.add_space(6.0);
            dialog.show(ui, self)
        });
        match modal.inner {
            Status::Open => self.dialogs.insert(depth.min(self.dialogs.len()), dialog),
            Status::Closed => ctx.request_repaint(),
        }
    }
}

/// The end of a form: what was wrong with it, and its two buttons.
#[derive(Default)]
struct Footer {
    problem: Option<String>,
}

impl Footer {
    /// The button `verb` and Enter try `act`. If that fails, the form stays and says why.
    fn show(&mut self, ui: &mut Ui, verb: &str, act: impl FnOnce() -> Outcome) -> Status {
        if let Some(problem) = &self.problem {
            let scroll = egui::ScrollArea::vertical().id_salt("problem").max_height(90.0);
            scroll.show(ui, |ui| ui.colored_label(theme::PROBLEM, sentence(problem)));
        }
        match buttons(ui, &[verb, "Cancel"], true) {
            None => Status::Open,
            Some(0) => self.attempt(act),
            Some(_) => Status::Closed,
        }
    }

    fn attempt(&mut self, act: impl FnOnce() -> Outcome) -> Status {
        self.problem = act().err().map(|failure| failure.to_string());
        if self.problem.is_some() { Status::Open } else { Status::Closed }
    }
}

/// Starts a message with a capital, unless it starts with a path.
fn sentence(message: &str) -> String {
    let is_word =
        message.split(' ').next().is_some_and(|it| it.bytes().all(|it| it.is_ascii_lowercase()));
    let (first, rest) = message.split_at(usize::from(is_word && !message.is_empty()));
    first.to_uppercase() + rest
}

/// A line of buttons, and the place of the one that was chosen. Enter chooses the first, and Escape
/// the last if it `cancels`.
fn buttons(ui: &mut Ui, labels: &[&str], cancels: bool) -> Option<usize> {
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

fn number_field(ui: &mut Ui, name: &str, field: egui::DragValue<'_>) {
    keep_keys(&ui.add(field).accessible_name(name));
}

/// Enter and Escape end the typing in this field, and not the whole dialog.
fn keep_keys(field: &Response) {
    if field.lost_focus() {
        for key in [Key::Enter, Key::Escape] {
            field.ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        }
    }
}

fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    ui.add(
        egui::TextEdit::singleline(text).desired_width(width - 12.0).margin(egui::vec2(6.0, 3.0)),
    )
    .accessible_name(name)
}

/// Lets the user type into a field at once, whenever nothing else has the keys.
fn focus_if_idle(field: &Response) {
    if field.lost_focus() {
        field.ctx.request_repaint();
    } else if field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

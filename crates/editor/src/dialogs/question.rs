use super::{Dialog, Status, buttons, sentence};
use crate::{Editor, Failure};
use eframe::egui::{self, Ui};

type Action = Box<dyn FnOnce(&mut Editor)>;

/// A message with a button for each answer. Enter gives the first.
pub(crate) struct Question {
    title: String,
    text: String,
    answers: Vec<(String, Action)>,
    can_be_dismissed: bool,
}

impl Question {
    pub(crate) fn new(title: impl Into<String>, text: impl AsRef<str>) -> Question {
        let (title, text) = (title.into(), sentence(text.as_ref()));
        Question { title, text, answers: Vec::new(), can_be_dismissed: false }
    }

    pub(crate) fn failure(title: &str, failure: &Failure) -> Question {
        Question::new(title, failure.to_string()).or("Close")
    }

    pub(crate) fn answer(
        mut self,
        label: impl Into<String>,
        action: impl FnOnce(&mut Editor) + 'static,
    ) -> Question {
        self.answers.push((label.into(), Box::new(action)));
        self
    }

    /// A last answer that does nothing, and that Escape gives.
    pub(crate) fn or(self, label: &str) -> Question {
        Question { can_be_dismissed: true, ..self.answer(label, |_| {}) }
    }
}

impl Dialog for Question {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Status {
        ui.set_width(460.0);
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.label(&self.text));
        let labels: Vec<_> = self.answers.iter().map(|(label, _)| label.as_str()).collect();
        let Some(chosen) = buttons(ui, &labels, self.can_be_dismissed) else { return Status::Open };
        (self.answers.swap_remove(chosen).1)(editor);
        Status::Closed
    }
}

use super::form::{buttons, sentence};
use crate::editor::{Dialog, DialogStatus};
use crate::{Editor, Failure};
use eframe::egui::{self, Ui};

type Action = Box<dyn FnOnce(&mut Editor)>;

/// A message with a button for each answer. Enter chooses the first answer.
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
        Question::new(title, failure.to_string()).with_dismiss("Close")
    }

    pub(crate) fn answer(
        mut self,
        label: impl Into<String>,
        action: impl FnOnce(&mut Editor) + 'static,
    ) -> Question {
        self.answers.push((label.into(), Box::new(action)));
        self
    }

    /// Adds a last answer that only closes the dialog. Escape chooses it.
    pub(crate) fn with_dismiss(self, label: &str) -> Question {
        Question { can_be_dismissed: true, ..self.answer(label, |_| {}) }
    }
}

impl Editor {
    pub(crate) fn ask(&mut self, question: Question) {
        self.dialogs.push(Box::new(question));
    }
}

impl Dialog for Question {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> DialogStatus {
        ui.set_width(460.0);
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.label(&self.text));
        let labels: Vec<_> = self.answers.iter().map(|(label, _)| label.as_str()).collect();
        let Some(chosen) = buttons(ui, &labels, self.can_be_dismissed) else {
            return DialogStatus::Open;
        };
        (self.answers.swap_remove(chosen).1)(editor);
        DialogStatus::Closed
    }
}

//! The state of the editor. The modules above this one add its behaviour.

use crate::Outcome;
use crate::canvas::Canvas;
use crate::game::Game;
use crate::palette::Thumbnails;
use crate::simulation::Simulation;
use crate::tools::Toolbox;
use crate::workspace::Workspace;
use eframe::egui;
use std::collections::BTreeSet;

/// The map editor and the files that it has open.
#[derive(Default)]
pub struct Editor {
    pub(crate) workspace: Workspace,
    pub(crate) tools: Toolbox,
    pub(crate) canvas: Canvas,
    pub(crate) simulation: Simulation,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) game: Game,
    /// The descriptions of the renumberings that have been offered, so that none is offered twice.
    pub(crate) offered_renumberings: BTreeSet<String>,
    /// The stack of open dialogs. Only the last one is shown.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    /// What the status bar says until the next action.
    pub(crate) notice: Option<Notice>,
    /// Whether the window is to close, which is set once the edits are saved or discarded.
    pub(crate) is_closing: bool,
    pub(crate) open_problem: Option<String>,
    pub(crate) shown_title: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DialogStatus {
    Open,
    Closed,
}

/// A modal dialog. It can change anything in the editor while it is shown.
pub(crate) trait Dialog {
    fn title(&self) -> &str;
    fn show(&mut self, ui: &mut egui::Ui, editor: &mut Editor) -> DialogStatus;
}

pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_problem: bool,
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Editor").field("problem", &self.problem()).finish_non_exhaustive()
    }
}

impl Editor {
    /// Returns the loader's error message if the file could not be opened. The window shows it too.
    pub fn problem(&self) -> Option<&str> {
        self.open_problem.as_deref()
    }

    pub(crate) fn show_notice(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false });
    }

    /// Puts a failure in the status bar.
    pub(crate) fn report(&mut self, outcome: Outcome) {
        if let Err(failure) = outcome {
            self.notice = Some(Notice { text: failure.to_string(), is_problem: true });
        }
    }
}

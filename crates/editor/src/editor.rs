use crate::Outcome;
use crate::canvas::Canvas;
use crate::dialogs::Dialog;
use crate::palette::Thumbnails;
use crate::sandbox::Sandbox;
use crate::tools::Toolbox;
use crate::workspace::Workspace;
use eframe::egui::{self, ViewportCommand};
use std::path::Path;

/// The map editor, with what it has open.
#[derive(Default)]
pub struct Editor {
    pub(crate) workspace: Workspace,
    pub(crate) tools: Toolbox,
    pub(crate) canvas: Canvas,
    pub(crate) sandbox: Sandbox,
    pub(crate) thumbnails: Thumbnails,
    /// Only the last one shows.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    /// What the status bar says until the next action.
    pub(crate) notice: Option<Notice>,
    /// Set once nothing stands in the way of closing.
    pub(crate) is_closing: bool,
    pub(crate) open_problem: Option<String>,
    shown_title: String,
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
    /// Opens a map, a project's folder or one of its scenes. Where there is nothing yet, the editor
    /// offers to make a map or a project. It writes no file before it is asked to.
    pub fn open(path: impl AsRef<Path>) -> Editor {
        let mut editor = Editor::default();
        editor.open_path(path.as_ref());
        editor
    }

    /// The loader's message, if the file could not be opened. The window shows it too.
    pub fn problem(&self) -> Option<&str> {
        self.open_problem.as_deref()
    }

    pub(crate) fn title(&self) -> String {
        let mark = if self.workspace.is_modified() { "*" } else { "" };
        let scene = self.workspace.scene.as_ref().map(|scene| &scene.guard);
        let files = self.workspace.map().map(|map| &map.guard).into_iter().chain(scene);
        let names: String = files.map(|guard| format!("{} - ", guard.name())).collect();
        format!("{mark}{names}Tilewright")
    }

    pub(crate) fn show(&mut self, ui: &mut egui::Ui) {
        // Asked first, since the click or key that closes a menu or a field is not for the map.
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

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false });
    }

    /// Puts a failure in the status bar.
    pub(crate) fn report(&mut self, outcome: Outcome) {
        if let Err(failure) = outcome {
            self.notice = Some(Notice { text: failure.to_string(), is_problem: true });
        }
    }
}

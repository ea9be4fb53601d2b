//! Starts the open project's game, and reports how it ended.

use crate::dialogs::Question;
use crate::saving::ReadOnlyMaps;
use crate::{Editor, Outcome};
use eframe::egui;
use std::rc::Rc;

impl Editor {
    /// Saves first, since the game reads the files.
    pub(crate) fn run_game(&mut self, ctx: &egui::Context) {
        let ctx = ctx.clone();
        let start = move |editor: &mut Editor| match editor.start_game(ctx.clone()) {
            Err(failure) => editor.ask(Question::failure("The game cannot be started", &failure)),
            Ok(()) if editor.workspace.is_modified() => editor.show_notice(
                "The game is running, without your edits of LDtk projects and Tiled worlds.",
            ),
            Ok(()) => {
                editor.show_notice("The game is running, and shows each change that you save.")
            }
        };
        self.save_then(ReadOnlyMaps::LeaveUnsaved, Rc::new(start));
    }

    pub(crate) fn follow_game(&mut self) {
        match self.game.take_ending() {
            Some(Ok(())) => self.show_notice("The game has ended."),
            Some(Err(failure)) => {
                self.notice = None;
                self.ask(Question::failure("The game has failed", &failure));
            }
            None => {}
        }
    }

    fn start_game(&mut self, ctx: egui::Context) -> Outcome {
        let scene = self.workspace.scene.as_ref().ok_or("no project is open")?;
        if self.game.is_running() {
            return Ok(());
        }
        self.game.start(scene.project.root(), move || ctx.request_repaint())
    }
}

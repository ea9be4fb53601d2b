//! Starts the open project's game, and reports how it ended.

use crate::dialogs::Question;
use crate::{Editor, Outcome};
use eframe::egui;
use std::rc::Rc;

impl Editor {
    /// Saves first, since the game reads the files.
    pub(crate) fn run_game(&mut self, ctx: &egui::Context) {
        let ctx = ctx.clone();
        self.save_then(Rc::new(move |editor| match editor.start_game(ctx.clone()) {
            Ok(()) => {
                editor.show_notice("The game is running, and shows each change that you save.")
            }
            Err(failure) => editor.ask(Question::failure("The game cannot be started", &failure)),
        }));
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

//! Writes recovery copies, and offers to restore those that an earlier run left.

use crate::Editor;
use crate::dialogs::Question;
use crate::workspace::FileId;
use eframe::egui;

impl Editor {
    pub(crate) fn keep_recovery_copies(&mut self, ctx: &egui::Context) {
        let now = ctx.input(|input| input.time);
        for id in self.workspace.file_ids() {
            if self.workspace.file_mut(id).disk_mut().find_inherited_copy() {
                self.offer_recovery(id);
                ctx.request_repaint();
            }
            let file = self.workspace.file_mut(id);
            if !file.is_modified() {
                file.disk_mut().drop_copy();
                continue;
            }
            let state = file.state();
            let is_copying = file.disk_mut().is_copying();
            let wait = match file.disk_mut().time_to_copy(state, now) {
                _ if matches!(is_copying, Ok(true)) => Some(0.0),
                Some(wait) if wait <= 0.0 => {
                    file.start_copy();
                    Some(0.0)
                }
                wait => wait,
            };
            if let Some(wait) = wait {
                ctx.request_repaint_after_secs(wait as f32 + 0.5);
            }
            self.report(
                is_copying.map(drop).map_err(|why| format!("No recovery copy: {why}").into()),
            );
        }
    }

    fn offer_recovery(&mut self, id: FileId) {
        let disk = self.workspace.file(id).disk();
        let mut text =
            format!("An editor did not close properly, and left edits of {}.", disk.name());
        if disk.is_newer_than_copy() {
            text += " The file itself has been changed since.";
        }
        let copy = disk.copy_path().to_owned();
        let recover = move |editor: &mut Editor| {
            let outcome = editor.workspace.change_file(id, |file, textures| {
                file.take_contents(&copy, textures).map(|()| file.disk_mut().adopt_copy())
            });
            editor.tools.forget_map();
            editor.canvas.start_over();
            if let Err(failure) = outcome {
                editor.offer_recovery(id);
                editor.ask(Question::failure("The recovery copy cannot be opened", &failure));
            }
        };
        let question = Question::new("Recover unsaved edits?", text)
            .answer("Recover", recover)
            .answer("Discard them", move |editor| {
                editor.workspace.file_mut(id).disk_mut().adopt_copy()
            });
        self.ask(question);
    }
}

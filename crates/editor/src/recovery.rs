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
        if disk.is_changed_since_copy() {
            text += " The file itself may have been changed since, so saving them will ask first.";
        }
        let question = Question::new("Recover unsaved edits?", text)
            .answer("Recover", move |editor| editor.recover(id))
            .answer("Discard them", move |editor| {
                editor.workspace.file_mut(id).disk_mut().adopt_copy()
            });
        self.ask(question);
    }

    fn recover(&mut self, id: FileId) {
        let copy = self.workspace.file(id).disk().copy_path().to_owned();
        let outcome = self.workspace.change_file(id, |file, textures| {
            file.take_contents(&copy, textures).map(|()| file.disk_mut().resume_from_copy())
        });
        self.tools.forget_map();
        self.canvas.start_over();
        let Err(failure) = outcome else { return };
        self.offer_recovery(id);
        if let FileId::Map(index) = id {
            // The copy may be older than a change to the map's atlas.
            let options = self.workspace.maps[index].options.clone();
            let try_again = move |editor: &mut Editor| {
                // The question that was asked again above has its answer now.
                editor.dialogs.pop();
                editor.recover(id);
            };
            if self.offer_to_renumber_file(&copy, options, try_again) {
                return;
            }
        }
        self.ask(Question::failure("The recovery copy cannot be opened", &failure));
    }
}

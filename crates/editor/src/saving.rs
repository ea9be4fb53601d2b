//! Saving and closing, with a question wherever something could be lost.

use crate::dialogs::{FileChooser, Question};
use crate::files::{Losses, Staleness, listing};
use crate::workspace::FileId;
use crate::{Editor, Outcome};
use eframe::egui::{self, ViewportCommand};
use std::path::Path;
use std::rc::Rc;

const UNSAVED: &str = "Save your changes?";

/// What to do once everything is saved.
type Continuation = Rc<dyn Fn(&mut Editor)>;

/// What a save does about the edits of a map whose format is only read, such as LDtk's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReadOnlyMaps {
    AskForAnotherFile,
    LeaveUnsaved,
}

impl Editor {
    /// Handles a request to close the window, and reloads changed files when the window regains
    /// focus. It runs even while the window is hidden.
    pub(crate) fn handle_window_events(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_closing {
            if self.workspace.is_modified() {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                self.dialogs.retain(|dialog| dialog.title() != UNSAVED);
            }
            self.quit();
        }
        let is_back = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if is_back && self.dialogs.is_empty() {
            self.follow_disk();
        }
    }

    pub(crate) fn quit(&mut self) {
        self.resolve_edits_then(|editor| {
            editor.dialogs.clear();
            std::mem::take(&mut editor.workspace).discard();
            editor.is_closing = true;
        });
    }

    /// Runs `next` once the edits are saved, or the user has chosen to discard them.
    pub(crate) fn resolve_edits_then(&mut self, next: impl Fn(&mut Editor) + 'static) {
        let files = self.workspace.file_ids().into_iter().map(|id| self.workspace.file(id));
        let names: Vec<_> =
            files.filter(|it| it.is_modified()).map(|it| it.disk().name()).collect();
        if names.is_empty() {
            return next(self);
        }
        let next: Continuation = Rc::new(next);
        let after_saving = next.clone();
        let question = Question::new(UNSAVED, format!("Not saved yet: {}", names.join(", ")))
            .answer("Save", move |editor| {
                editor.save_then(ReadOnlyMaps::AskForAnotherFile, after_saving)
            })
            .answer("Don't save", move |editor| next(editor));
        self.ask(question.with_dismiss("Cancel"));
    }

    pub(crate) fn save(&mut self) {
        self.show_notice("There is nothing new to save.");
        self.save_then(
            ReadOnlyMaps::AskForAnotherFile,
            Rc::new(|editor| {
                if editor.workspace.maps.iter().any(|map| map.staleness != Staleness::Current) {
                    editor.follow_disk();
                }
            }),
        );
    }

    /// Saves the files one by one and then runs `next`. It stops at the first file that needs an
    /// answer from the user.
    pub(crate) fn save_then(&mut self, read_only: ReadOnlyMaps, next: Continuation) {
        let mut saved = Vec::new();
        for id in self.workspace.file_ids() {
            let file = self.workspace.file(id);
            if !file.is_modified() && file.disk().path().exists() {
                continue;
            }
            self.notice = None;
            let name = file.disk().name();
            if let FileId::Map(index) = id
                && self.workspace.maps[index].is_read_only()
            {
                if read_only == ReadOnlyMaps::LeaveUnsaved {
                    continue;
                }
                return self.choose_file_for(index, next);
            } else if file.disk().is_changed_on_disk() {
                return self.ask_about_disk(id, read_only, next);
            } else if let Err(failure) = self.workspace.file_mut(id).save() {
                let text =
                    format!("{failure}\n\nThe file is as it was, and your edits are still here.");
                let question = Question::new(format!("{name} was not saved"), text);
                return self.ask(with_save_as(question, id, next).with_dismiss("Close"));
            }
            saved.push(name);
            self.show_notice(format!("Saved {}.", saved.join(", ")));
        }
        next(self);
    }

    fn ask_about_disk(&mut self, id: FileId, read_only: ReadOnlyMaps, next: Continuation) {
        let name = self.workspace.file(id).disk().name();
        let text = format!("Another program has changed {name} since it was opened or saved here.");
        let after_overwriting = next.clone();
        let question = with_save_as(Question::new("The file has changed on disk", text), id, next)
            .answer("Overwrite", move |editor| {
                editor.workspace.file_mut(id).disk_mut().accept_current_bytes();
                editor.save_then(read_only, after_overwriting);
            })
            .answer("Load theirs", move |editor| match editor.reload(id) {
                Ok(()) => editor
                    .show_notice(format!("Loaded {name} again. Undo brings your version back.")),
                Err(failure) => {
                    editor.ask(Question::failure("The file cannot be opened", &failure))
                }
            });
        self.ask(question.with_dismiss("Cancel"));
    }

    pub(crate) fn save_as(&mut self) {
        if let Some(instance) = self.workspace.current() {
            self.choose_file_for(instance.map, Rc::new(|_| {}));
        }
    }

    fn choose_file_for(&mut self, index: usize, next: Continuation) {
        let map = &self.workspace.maps[index];
        let own = std::path::absolute(map.disk.path()).unwrap_or_default();
        let start = if map.is_read_only() { own.with_extension(&map.ending()[1..]) } else { own };
        let chooser = FileChooser::to_save(&start, move |editor, path, losses| {
            editor.save_map_as(index, path, losses)?;
            if !editor.workspace.is_modified() {
                next(editor);
            }
            Ok(())
        });
        self.dialogs.push(Box::new(chooser));
    }

    /// Saves a map to another file, and continues editing that file with the same undo history.
    fn save_map_as(&mut self, index: usize, path: &Path, losses: Losses) -> Outcome {
        let (map, real) = (&self.workspace.maps[index], path.canonicalize().ok());
        let is_it = |other: &Path| real.is_some() && other.canonicalize().ok() == real;
        let is_own = is_it(map.disk.path());
        if !is_own && self.workspace.maps.iter().any(|other| is_it(other.disk.path())) {
            return Err("that file is another map of this scene".into());
        }
        map.save_as(path, losses)?;
        let scene = self.workspace.scene.as_ref().filter(|_| !is_own);
        let resource = scene.and_then(|scene| listing::resource_name(&scene.project.maps(), path));
        if scene.is_some() && resource.is_none() {
            self.show_notice(
                "Saved a copy. It is outside the project's maps, so the scene keeps its map.",
            );
            return Ok(());
        }
        match self.workspace.move_map(index, path, resource.as_deref(), losses)? {
            true => self.tools.forget_map(),
            false => self.tools.keep_brush(&self.workspace),
        }
        self.show_notice(format!("Saved {}.", path.display()));
        Ok(())
    }
}

fn with_save_as(question: Question, id: FileId, next: Continuation) -> Question {
    let FileId::Map(index) = id else { return question };
    question.answer("Save as…", move |editor| editor.choose_file_for(index, next))
}

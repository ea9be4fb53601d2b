//! Saving and closing, with a question wherever something could be lost.

use crate::dialogs::{FileChooser, Question};
use crate::files::{Losses, listing};
use crate::workspace::{FileId, Workspace};
use crate::{Editor, Outcome};
use eframe::egui::{self, ViewportCommand};
use std::path::Path;
use std::rc::Rc;

const UNSAVED: &str = "Save your changes?";

/// What to do once everything is saved.
type Sequel = Rc<dyn Fn(&mut Editor)>;

impl Editor {
    /// What must go on even while the window is hidden.
    pub(crate) fn watch(&mut self, ctx: &egui::Context) {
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
            let outcome = self.follow_disk();
            self.report(outcome);
        }
    }

    pub(crate) fn quit(&mut self) {
        self.leave(|editor| {
            editor.dialogs.clear();
            std::mem::take(&mut editor.workspace).discard();
            editor.is_closing = true;
        });
    }

    /// Goes on to `sequel` once the edits are saved, or the user has given them up.
    pub(crate) fn leave(&mut self, sequel: impl Fn(&mut Editor) + 'static) {
        let files = self.workspace.file_ids().into_iter().map(|id| self.workspace.file(id));
        let names: Vec<_> =
            files.filter(|it| it.is_modified()).map(|it| it.guard().name()).collect();
        if names.is_empty() {
            return sequel(self);
        }
        let sequel: Sequel = Rc::new(sequel);
        let after_saving = sequel.clone();
        let question = Question::new(UNSAVED, format!("Not saved yet: {}", names.join(", ")))
            .answer("Save", move |editor| editor.save_then(after_saving))
            .answer("Don't save", move |editor| sequel(editor));
        self.ask(question.or("Cancel"));
    }

    pub(crate) fn save(&mut self) {
        self.say("There is nothing new to save.");
        self.save_then(Rc::new(|_| {}));
    }

    /// Saves file by file, and stops at the first that needs an answer.
    fn save_then(&mut self, sequel: Sequel) {
        let mut saved = Vec::new();
        for id in self.workspace.file_ids() {
            let file = self.workspace.file(id);
            if !file.is_modified() && file.guard().path().exists() {
                continue;
            }
            self.notice = None;
            let name = file.guard().name();
            if let FileId::Map(index) = id
                && self.workspace.maps[index].is_read_only()
            {
                return self.choose_file_for(index, sequel);
            } else if file.guard().is_changed_on_disk() {
                return self.ask_about_disk(id, sequel);
            } else if let Err(failure) = self.workspace.file_mut(id).save() {
                let text =
                    format!("{failure}\n\nThe file is as it was, and your edits are still here.");
                let question = Question::new(format!("{name} was not saved"), text);
                return self.ask(with_save_as(question, id, sequel).or("Close"));
            }
            saved.push(name);
            self.say(format!("Saved {}.", saved.join(", ")));
        }
        sequel(self);
    }

    fn ask_about_disk(&mut self, id: FileId, sequel: Sequel) {
        let name = self.workspace.file(id).guard().name();
        let text = format!("Another program has changed {name} since it was opened or saved here.");
        let after_overwriting = sequel.clone();
        let question =
            with_save_as(Question::new("The file has changed on disk", text), id, sequel)
                .answer("Overwrite", move |editor| {
                    editor.workspace.file_mut(id).guard_mut().accept_disk();
                    editor.save_then(after_overwriting);
                })
                .answer("Load theirs", move |editor| match editor.reload(id) {
                    Ok(()) => {
                        editor.say(format!("Loaded {name} again. Undo brings your version back."))
                    }
                    Err(failure) => {
                        editor.ask(Question::failure("The file cannot be opened", &failure))
                    }
                });
        self.ask(question.or("Cancel"));
    }

    fn reload(&mut self, id: FileId) -> Outcome {
        self.workspace.change_file(id, |file, textures| file.reload(textures))
    }

    /// Loads again what has changed on disk and has no edits here.
    fn follow_disk(&mut self) -> Outcome {
        self.workspace.forget_problems();
        for id in self.workspace.file_ids() {
            let file = self.workspace.file(id);
            let name = file.guard().name();
            match (file.guard().is_changed_on_disk(), file.is_modified()) {
                (true, true) => return Err(format!("{name} has changed on disk too.").into()),
                (true, false) => {
                    self.reload(id)?;
                    self.say(format!("{name} had changed on disk, and was loaded again."));
                }
                (false, _) => self.workspace.change_file(id, |_, _| Ok(()))?,
            }
        }
        Ok(())
    }

    pub(crate) fn save_as(&mut self) {
        if let Some(instance) = self.workspace.current() {
            self.choose_file_for(instance.map, Rc::new(|_| {}));
        }
    }

    fn choose_file_for(&mut self, index: usize, sequel: Sequel) {
        let map = &self.workspace.maps[index];
        let own = std::path::absolute(map.guard.path()).unwrap_or_default();
        let start = if map.is_read_only() { own.with_extension(&map.ending()[1..]) } else { own };
        let chooser = FileChooser::to_save(&start, move |editor, path, losses| {
            editor.move_map(index, path, losses)?;
            if !editor.workspace.is_modified() {
                sequel(editor);
            }
            Ok(())
        });
        self.dialogs.push(Box::new(chooser));
    }

    /// Saves a map to another file, and goes on with that one.
    fn move_map(&mut self, index: usize, path: &Path, losses: Losses) -> Outcome {
        let (map, real) = (&self.workspace.maps[index], path.canonicalize().ok());
        let is_it = |other: &Path| real.is_some() && other.canonicalize().ok() == real;
        if is_it(map.guard.path()) {
            self.workspace.file_mut(FileId::Map(index)).save()?;
        } else if self.workspace.maps.iter().any(|other| is_it(other.guard.path())) {
            return Err("that file is another map of this scene".into());
        } else {
            map.save_as(path, losses)?;
            match &self.workspace.scene {
                None => std::mem::replace(&mut self.workspace, Workspace::of_map(path)?).discard(),
                Some(scene) => {
                    match listing::resource_name(&scene.project.maps(), path) {
                        Some(resource) => self.point_actors_to(index, &resource)?,
                        None => {
                            self.say("Saved a copy. It is outside the project, so the scene keeps its map.");
                            return Ok(());
                        }
                    }
                }
            }
        }
        self.say(format!("Saved {}.", path.display()));
        Ok(())
    }

    fn point_actors_to(&mut self, map: usize, resource: &str) -> Outcome {
        let instances = self.workspace.instances.iter().filter(|instance| instance.map == map);
        let actors: Vec<_> = instances.filter_map(|instance| instance.actor).collect();
        self.workspace.forget_problems();
        self.workspace.change_scene(|scene| {
            actors.iter().try_for_each(|&it| scene.set_resource(it, resource))
        })?;
        // The edits are in the new file, so the old one has none.
        self.reload(FileId::Map(map))
    }
}

fn with_save_as(question: Question, id: FileId, sequel: Sequel) -> Question {
    let FileId::Map(index) = id else { return question };
    question.answer("Save as…", move |editor| editor.choose_file_for(index, sequel))
}

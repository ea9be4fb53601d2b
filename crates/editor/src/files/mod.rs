//! The files that the editor has open.

mod guard;
mod json_text;
pub(crate) mod listing;
mod map;
pub(crate) mod new;
mod scene;

pub(crate) use guard::Guard;
pub(crate) use map::MapFile;
pub(crate) use scene::SceneFile;

use crate::Outcome;
use std::fmt::Display;
use std::path::Path;
use tilewright::prelude::Textures;

/// Writes a file's contents as they were when it was made, on any thread.
pub(crate) type Writer = Box<dyn FnOnce(&Path) -> Outcome + Send>;

/// What to do where the format cannot hold all of the contents.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Losses {
    Refused,
    Accepted,
}

/// What maps and scenes have in common.
pub(crate) trait OpenFile {
    fn guard(&self) -> &Guard;
    fn guard_mut(&mut self) -> &mut Guard;
    fn is_modified(&self) -> bool;
    fn mark_saved(&mut self);
    /// Differs whenever the contents do.
    fn state(&self) -> u64;
    fn writer(&self, losses: Losses) -> Writer;
    /// Takes the contents of the file or of its recovery copy, as a step that can be undone.
    fn take_contents(&mut self, from: &Path, textures: &mut Textures) -> Outcome;
    /// Makes a step of the edit that is under way.
    fn end_step(&mut self);
    fn undo_steps(&self) -> usize;
    fn undo(&mut self) -> Outcome;
    fn redo(&mut self) -> Outcome;

    fn save(&mut self) -> Outcome {
        self.guard().check_writable()?;
        self.writer(Losses::Refused)(self.guard().path())?;
        self.guard_mut().accept_disk();
        self.guard_mut().drop_copy();
        self.mark_saved();
        Ok(())
    }

    /// Starts to write the recovery copy. Most of a map is better than none of it.
    fn start_copy(&mut self) {
        let (state, writer) = (self.state(), self.writer(Losses::Accepted));
        self.guard_mut().start_copy(state, writer);
    }

    fn reload(&mut self, textures: &mut Textures) -> Outcome {
        let path = self.guard().path().to_owned();
        self.take_contents(&path, textures)?;
        self.guard_mut().accept_disk();
        self.mark_saved();
        Ok(())
    }
}

/// A failure that names its file.
pub(crate) fn about(path: &Path, cause: impl Display) -> crate::Failure {
    format!("{}: {cause}", path.display()).into()
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

use super::disk::{DiskFile, Writer, check_writable, hash_of};
use crate::Outcome;
use std::path::Path;
use tilewright::prelude::Textures;

/// Whether a save may go ahead when the format cannot hold all of the contents.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Losses {
    Refused,
    Accepted,
}

/// An open map or scene.
pub(crate) trait OpenFile {
    fn disk(&self) -> &DiskFile;
    fn disk_mut(&mut self) -> &mut DiskFile;
    fn is_modified(&self) -> bool;
    fn mark_saved(&mut self);
    /// Returns a hash that changes whenever the contents do.
    fn state(&self) -> u64;
    fn writer(&self, losses: Losses) -> Writer;
    /// Replaces the contents with those of the file or its recovery copy, as a step that can be
    /// undone.
    fn take_contents(&mut self, from: &Path, textures: &mut Textures) -> Outcome;
    /// Ends the edit that is in progress, which then becomes one undo step.
    fn end_step(&mut self);
    fn undo_steps(&self) -> usize;
    fn undo(&mut self) -> Outcome;
    fn redo(&mut self) -> Outcome;

    fn save(&mut self) -> Outcome {
        check_writable(self.disk().path())?;
        self.writer(Losses::Refused)(self.disk().path())?;
        self.disk_mut().accept_current_bytes();
        self.disk_mut().drop_copy();
        self.mark_saved();
        Ok(())
    }

    /// Starts to write the recovery copy. It accepts losses, since most of a map is better than
    /// none of it.
    fn start_copy(&mut self) {
        let (state, writer) = (self.state(), self.writer(Losses::Accepted));
        self.disk_mut().start_copy(state, writer);
    }

    fn reload(&mut self, textures: &mut Textures) -> Outcome {
        let path = self.disk().path().to_owned();
        // The hash is taken first, so that a change during the load is still noticed later.
        let hash = hash_of(&path);
        self.take_contents(&path, textures)?;
        self.disk_mut().accept(hash);
        self.mark_saved();
        Ok(())
    }
}

//! Follows the changes that other programs make to the open files, and to those that they need.

use crate::files::Staleness;
use crate::workspace::FileId;
use crate::{Editor, Outcome};

impl Editor {
    /// Reads changed images again, and reloads the changed files that have no unsaved edits.
    pub(crate) fn follow_disk(&mut self) {
        let mut outcome = Ok(());
        for id in self.workspace.file_ids() {
            outcome = outcome.and(self.follow_images(id)).and(self.follow_file(id));
        }
        outcome = outcome.and(self.workspace.retry_maps());
        self.report(outcome);
        self.offer_new_renumberings();
    }

    /// Loads a file again, as a step that can be undone.
    pub(crate) fn reload(&mut self, id: FileId) -> Outcome {
        self.workspace.change_file(id, |file, textures| file.reload(textures))?;
        self.forget_pictures();
        Ok(())
    }

    /// Loads a map again whose image has another size. Its undo history ends here, since the tiles
    /// of the earlier steps were cut from an image that is gone.
    pub(crate) fn reload_for_new_image(&mut self, map: usize) -> Outcome {
        self.reload(FileId::Map(map))?;
        self.workspace.forget_history(map);
        self.tools.forget_map();
        Ok(())
    }

    fn follow_images(&mut self, id: FileId) -> Outcome {
        let FileId::Map(index) = id else { return Ok(()) };
        let followed = self.workspace.maps[index].follow_needed_files(&mut self.workspace.textures);
        if !matches!(followed, Ok(false)) {
            self.forget_pictures();
            self.show_notice("The images were read again.");
        }
        followed.map(drop)
    }

    fn follow_file(&mut self, id: FileId) -> Outcome {
        let file = self.workspace.file(id);
        let (name, is_changed) = (file.disk().name(), file.disk().is_changed_on_disk());
        let staleness = match id {
            FileId::Map(index) => self.workspace.maps[index].staleness,
            FileId::Scene => Staleness::Current,
        };
        if !is_changed && staleness == Staleness::Current {
            return Ok(());
        } else if file.is_modified() && is_changed {
            return Err(format!("{name} has changed on disk too.").into());
        } else if file.is_modified() {
            return Err(
                format!("Files that {name} needs have changed. Save it to load them.").into()
            );
        }
        match id {
            FileId::Map(index) if staleness == Staleness::ImageSize => {
                self.reload_for_new_image(index)?
            }
            _ => self.reload(id)?,
        }
        self.show_notice(format!("{name} was loaded again, after a change on disk."));
        Ok(())
    }

    fn forget_pictures(&mut self) {
        self.thumbnails = Default::default();
        self.canvas.forget_picture();
    }
}

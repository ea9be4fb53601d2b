//! Offers to renumber a native map whose atlas has gained or lost columns or rows.

use crate::dialogs::Question;
use crate::files::{Staleness, check_writable, name_of};
use crate::saving::ReadOnlyMaps;
use crate::{Editor, Outcome};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tilewright::format::{self, Format, LoadOptions, Renumbering, SaveOptions};

impl Editor {
    /// Lists the native maps that may not fit their atlases: those of the scene that did not load,
    /// and the open ones whose image has another size now.
    pub(crate) fn maps_to_renumber(&self) -> Vec<PathBuf> {
        let stale = self.workspace.maps.iter().filter(|map| map.staleness == Staleness::ImageSize);
        let mut paths = self.workspace.unloaded_maps();
        paths.extend(stale.map(|map| map.disk.path().to_owned()));
        paths.retain(|path| Format::of(path).is_ok_and(|format| format == Format::Native));
        paths
    }

    /// Offers each renumbering that the user has not been offered yet.
    pub(crate) fn offer_new_renumberings(&mut self) {
        for path in self.maps_to_renumber() {
            // A map that cannot be renumbered already shows why it does not load.
            let Ok(Some(plan)) = Renumbering::of(&path, &self.workspace.load_options()) else {
                continue;
            };
            if self.offered_renumberings.insert(describe(&path, &plan)) {
                self.offer_to_renumber_map(path, &plan);
            }
        }
    }

    /// Offers every renumbering that is due, or fails with the reason that there is none.
    pub(crate) fn offer_renumberings(&mut self) -> Outcome {
        for path in self.maps_to_renumber() {
            let plan = Renumbering::of(&path, &self.workspace.load_options())?;
            let plan = plan.ok_or_else(|| format!("{} fits its atlas.", name_of(&path)))?;
            self.offer_to_renumber_map(path, &plan);
        }
        Ok(())
    }

    /// Offers to renumber a file that is not open, and to run `next` afterwards. Returns false if
    /// that would not help.
    pub(crate) fn offer_to_renumber_file(
        &mut self,
        path: &Path,
        options: LoadOptions,
        next: impl FnOnce(&mut Editor) + 'static,
    ) -> bool {
        let Ok(Some(plan)) = Renumbering::of(path, &options) else { return false };
        let (question, path) = (question(path, &plan, ""), path.to_owned());
        let act = move |editor: &mut Editor| match renumber(&path, &options) {
            Ok(()) => next(editor),
            Err(failure) => editor.ask(Question::failure(FAILED, &failure)),
        };
        self.ask(question.answer("Renumber", act).with_dismiss("Not now"));
        true
    }

    fn offer_to_renumber_map(&mut self, path: PathBuf, plan: &Renumbering) {
        let open = self.workspace.maps.iter().position(|map| map.disk.path() == path);
        let note = open
            .map_or("", |_| " Your edits are saved first, and the map's undo history ends here.");
        let question = question(&path, plan, note);
        let act = move |editor: &mut Editor| {
            if let Err(failure) = editor.renumber_map(&path, open) {
                editor.ask(Question::failure(FAILED, &failure));
            }
        };
        let answer = move |editor: &mut Editor| match open {
            Some(_) => editor.save_then(ReadOnlyMaps::LeaveUnsaved, Rc::new(act)),
            None => act(editor),
        };
        self.ask(question.answer("Renumber", answer).with_dismiss("Not now"));
    }

    /// `open` is the map's index in the workspace, if it is open.
    fn renumber_map(&mut self, path: &Path, open: Option<usize>) -> Outcome {
        renumber(path, &self.workspace.load_options())?;
        match open {
            Some(index) => self.reload_for_new_image(index)?,
            None => self.canvas.camera.fit_again(),
        }
        self.show_notice(format!("Renumbered {}.", name_of(path)));
        self.workspace.retry_maps()
    }
}

const FAILED: &str = "The map was not renumbered";

fn describe(path: &Path, plan: &Renumbering) -> String {
    format!("{}: {plan}.", path.display())
}

fn question(path: &Path, plan: &Renumbering, note: &str) -> Question {
    let text = format!(
        "{}\n\nRenumbering writes the file anew, so that each tile keeps its column and its row in the \
         atlas. Tile ids in scripts are not changed.{note}",
        describe(path, plan)
    );
    Question::new("Renumber the map for its atlas?", text)
}

/// Reads the file again, since it may have changed while the question was open.
fn renumber(path: &Path, options: &LoadOptions) -> Outcome {
    let Some(plan) = Renumbering::of(path, options)? else { return Ok(()) };
    let mut saving = SaveOptions::default();
    saving.images.clone_from(&options.images);
    check_writable(path)?;
    Ok(format::save(path, &plan.document, &saving).map(drop)?)
}

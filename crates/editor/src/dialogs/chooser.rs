use super::file_list::FileList;
use super::form::{Footer, focus_if_idle};
use crate::editor::{Dialog, DialogStatus};
use crate::files::{Losses, file_error, listing};
use crate::{Editor, Outcome};
use eframe::egui::Ui;
use std::path::{Path, PathBuf};
use tilewright::format::SaveError;

type Action = Box<dyn Fn(&mut Editor, &Path, Losses) -> Outcome>;

/// Asks for a file to open or to write.
pub(crate) struct FileChooser {
    is_saving: bool,
    list: FileList,
    action: Action,
    /// The last warning, and the file that it was about.
    warned: (Warning, PathBuf),
    footer: Footer,
}

/// The warnings before a save, in the order in which they are shown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Warning {
    #[default]
    None,
    Exists,
    Lossy,
}

impl FileChooser {
    pub(crate) fn to_open(folder: &Path) -> FileChooser {
        let is_wanted =
            |it: &Path| listing::is_map(it) || listing::is_scene(it) || it.ends_with("game.config");
        FileChooser::new(false, FileList::new(folder, is_wanted), |editor, path, _| {
            if !path.is_file() && !path.join("game.config").is_file() {
                return Err(file_error(path, "there is no such file or project"));
            }
            let path = path.to_owned();
            editor.resolve_edits_then(move |editor| editor.open_path(&path));
            Ok(())
        })
    }

    pub(crate) fn to_save(
        start: &Path,
        action: impl Fn(&mut Editor, &Path, Losses) -> Outcome + 'static,
    ) -> FileChooser {
        FileChooser::new(true, FileList::new(start, listing::is_map), action)
    }

    fn new(
        is_saving: bool,
        list: FileList,
        action: impl Fn(&mut Editor, &Path, Losses) -> Outcome + 'static,
    ) -> FileChooser {
        FileChooser {
            is_saving,
            list,
            action: Box::new(action),
            warned: Default::default(),
            footer: Footer::default(),
        }
    }
}

impl Dialog for FileChooser {
    fn title(&self) -> &str {
        if self.is_saving { "Save the map as" } else { "Open a map, scene or project" }
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> DialogStatus {
        ui.set_width(560.0);
        let listed = self.list.show(ui, "Path", 280.0);
        focus_if_idle(&listed.field);
        if self.is_saving {
            ui.weak("The ending gives the format: .tilemap.json, .tmx or .tmj.");
        }
        let path = self.list.path();
        if self.warned.1 != path {
            (self.warned, self.footer) = ((Warning::None, path.to_owned()), Footer::default());
        }
        let verb = match self.warned.0 {
            _ if !self.is_saving => "Open",
            Warning::None => "Save here",
            Warning::Exists => "Replace",
            Warning::Lossy => "Save the rest",
        };
        let act = || {
            let warning = &mut self.warned.0;
            if self.is_saving && path.is_file() && *warning == Warning::None {
                *warning = Warning::Exists;
                return Err("this file exists. Choose Replace to write over it.".into());
            }
            let losses =
                if *warning == Warning::Lossy { Losses::Accepted } else { Losses::Refused };
            (self.action)(editor, path, losses).inspect_err(|failure| {
                if failure.downcast_ref().is_some_and(SaveError::is_loss) {
                    *warning = Warning::Lossy;
                }
            })
        };
        if listed.is_double_clicked && !self.is_saving {
            return self.footer.attempt(act);
        }
        self.footer.show(ui, verb, act)
    }
}

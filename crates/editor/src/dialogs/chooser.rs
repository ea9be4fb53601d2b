use super::file_list::FileList;
use super::{Dialog, Footer, Status, focus_if_idle};
use crate::files::{about, listing};
use crate::{Editor, Outcome};
use eframe::egui::Ui;
use std::path::{Path, PathBuf};

type Action = Box<dyn Fn(&mut Editor, &Path) -> Outcome>;

/// Asks for a file to open or to write.
pub(crate) struct FileChooser {
    is_saving: bool,
    list: FileList,
    action: Action,
    /// The file that the user has been warned of replacing.
    warned_of: Option<PathBuf>,
    footer: Footer,
}

impl FileChooser {
    pub(crate) fn to_open(folder: &Path) -> FileChooser {
        let is_wanted = |it: &Path| listing::is_map(it) || listing::is_scene(it) || it.ends_with("game.config");
        FileChooser::new(false, FileList::new(folder, is_wanted), |editor, path| {
            if !path.is_file() && !path.join("game.config").is_file() {
                return Err(about(path, "there is no such file or project"));
            }
            let path = path.to_owned();
            editor.leave(move |editor| editor.open_path(&path));
            Ok(())
        })
    }

    pub(crate) fn to_save(start: &Path, action: impl Fn(&mut Editor, &Path) -> Outcome + 'static) -> FileChooser {
        FileChooser::new(true, FileList::new(start, listing::is_map), action)
    }

    fn new(is_saving: bool, list: FileList, action: impl Fn(&mut Editor, &Path) -> Outcome + 'static) -> FileChooser {
        FileChooser { is_saving, list, action: Box::new(action), warned_of: None, footer: Footer::default() }
    }
}

impl Dialog for FileChooser {
    fn title(&self) -> &str {
        if self.is_saving { "Save the map as" } else { "Open a map, scene or project" }
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Status {
        ui.set_width(560.0);
        let listed = self.list.show(ui, "Path", 280.0);
        focus_if_idle(&listed.field);
        if self.is_saving {
            ui.weak("The ending gives the format: .tilemap.json, .tmx or .tmj.");
        }
        let path = self.list.path();
        let is_warned = self.warned_of.as_deref() == Some(path);
        let mut act = || {
            if self.is_saving && path.is_file() && !is_warned {
                self.warned_of = Some(path.to_owned());
                return Err("this file exists. Choose Replace to write over it.".into());
            }
            (self.action)(editor, path)
        };
        if listed.is_double_clicked && !self.is_saving {
            return self.footer.attempt(&mut act);
        }
        let verb = match (self.is_saving, is_warned) {
            (false, _) => "Open",
            (true, false) => "Save here",
            (true, true) => "Replace",
        };
        self.footer.show(ui, verb, act)
    }
}

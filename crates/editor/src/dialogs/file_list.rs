//! A built-in file browser, which needs no GUI toolkit or desktop portal.

use super::form::text_field;
use crate::files::{listing, name_of};
use crate::theme;
use eframe::egui::{self, Response, Ui};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// A text field for a path, above a list of what is in that path's folder.
pub(super) struct FileList {
    text: String,
    is_wanted: fn(&Path) -> bool,
    folder: PathBuf,
    entries: Result<Vec<PathBuf>, String>,
}

pub(super) struct FileListResponse {
    pub(super) field: Response,
    pub(super) is_double_clicked: bool,
}

impl FileList {
    pub(super) fn new(start: &Path, is_wanted: fn(&Path) -> bool) -> FileList {
        let mut list = FileList {
            text: String::new(),
            is_wanted,
            folder: PathBuf::new(),
            entries: Ok(Vec::new()),
        };
        list.go_to(start);
        list
    }

    pub(super) fn path(&self) -> &Path {
        Path::new(self.text.trim())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, name: &str, height: f32) -> FileListResponse {
        let field = text_field(ui, name, &mut self.text, ui.available_width());
        if field.changed() {
            self.list();
        }
        let (mut chosen, mut is_double_clicked) = (None, false);
        let rows = |ui: &mut Ui| {
            if let Some(above) = self.folder.parent()
                && theme::row(ui, false, "..", "up").clicked()
            {
                chosen = Some(above.to_owned());
            }
            match &self.entries {
                Err(why) => _ = ui.weak(why),
                Ok(entries) => {
                    for entry in entries {
                        let is_folder = !(self.is_wanted)(entry);
                        let row = theme::row(
                            ui,
                            entry == self.path(),
                            &name_of(entry),
                            if is_folder { "folder" } else { "" },
                        );
                        is_double_clicked |=
                            row.double_clicked() && !is_folder && entry == self.path();
                        chosen = chosen.take().or(row.clicked().then(|| entry.clone()));
                    }
                }
            }
        };
        let scroll = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        theme::list_box(ui, |ui| {
            scroll.min_scrolled_height(height).max_height(height).show(ui, rows)
        });
        if let Some(path) = chosen {
            self.go_to(&path);
        }
        FileListResponse { field, is_double_clicked }
    }

    fn go_to(&mut self, path: &Path) {
        self.text = path.to_string_lossy().into_owned();
        if path.is_dir() && !self.text.ends_with(MAIN_SEPARATOR) {
            self.text.push(MAIN_SEPARATOR);
        }
        self.list();
    }

    fn list(&mut self) {
        let whole = std::path::absolute(self.path()).unwrap_or_default();
        self.folder = whole.ancestors().find(|it| it.is_dir()).unwrap_or(&whole).to_owned();
        self.entries =
            listing::entries(&self.folder, self.is_wanted).map_err(|why| why.to_string());
    }
}

//! Opens a path as a map, a scene or a project, or offers to create one there.

use crate::dialogs::{NewMap, Question};
use crate::files::{file_error, listing, new};
use crate::workspace::Workspace;
use crate::{Editor, Outcome};
use std::path::{Path, PathBuf};
use tilewright_player::ProjectView;

const CONFIG: &str = "game.config";

impl Editor {
    /// Opens a map, a project's folder or one of its scenes. If nothing exists at `path`, the
    /// editor offers to create a map, a scene or a project there. It writes no file until the user
    /// asks it to.
    pub fn open(path: impl AsRef<Path>) -> Editor {
        let mut editor = Editor::default();
        editor.open_path(path.as_ref());
        editor
    }

    /// Opens a path. If that fails, the files that are open stay open with their edits.
    pub(crate) fn open_path(&mut self, path: &Path) {
        self.open_problem = self.try_open(path).err().map(|failure| failure.to_string());
        let Some(message) = self.open_problem.clone() else { return };
        let own_path = path.to_owned();
        let try_again = move |editor: &mut Editor| editor.open_path(&own_path);
        if !self.offer_to_renumber_file(path, Default::default(), try_again.clone()) {
            let question = Question::new("The file cannot be opened", message);
            self.ask(question.answer("Try again", try_again).with_dismiss("Close"));
        }
    }

    fn try_open(&mut self, path: &Path) -> Outcome {
        let path = if path.ends_with(CONFIG) { folder_of(path) } else { path };
        let is_missing = !path.exists();
        if path.join(CONFIG).exists() {
            let project = ProjectView::new(path);
            let scene = project.initial_scene()?;
            self.replace_workspace(Workspace::of_scene(project, &scene)?);
        } else if path.is_dir() || is_missing && path.extension().is_none() {
            self.offer_to_create("project", path, new::create_project);
        } else if listing::is_scene(path) {
            let project = project_of(path)?;
            match is_missing {
                true => self.offer_to_create("scene", path, new::create_scene),
                false => self.replace_workspace(Workspace::of_scene(project, path)?),
            }
        } else if is_missing && listing::is_map(path) {
            self.dialogs.push(Box::new(NewMap::alone(path)));
        } else {
            self.replace_workspace(Workspace::of_map(path)?);
        }
        Ok(())
    }

    fn replace_workspace(&mut self, workspace: Workspace) {
        std::mem::replace(&mut self.workspace, workspace).discard();
        self.simulation = Default::default();
        self.thumbnails = Default::default();
        self.tools.forget_map();
        self.canvas.start_over();
        self.offered_renumberings.clear();
        self.offer_new_renumberings();
        if self.workspace.map().is_some_and(|map| map.is_read_only()) {
            self.show_notice("LDtk projects and Tiled worlds are only read. Saving asks for a Tiled file to write.");
        }
    }

    fn offer_to_create(&mut self, what: &str, path: &Path, create: fn(&Path) -> Outcome) {
        let text = format!("There is no {what} at {} yet.", path.display());
        let path = path.to_owned();
        let start = move |editor: &mut Editor| match create(&path) {
            Err(failure) => editor.ask(Question::failure("Nothing was made", &failure)),
            Ok(()) => {
                editor.open_path(&path);
                let scene = editor.workspace.scene.as_ref().filter(|it| it.actors().is_empty());
                if scene.is_some_and(|it| {
                    listing::resources(&it.project.maps(), listing::is_map).is_empty()
                }) {
                    editor.new_map();
                }
            }
        };
        let question = Question::new(format!("Start a new {what}?"), text);
        self.ask(question.answer(format!("Create {what}"), start).with_dismiss("Cancel"));
    }

    /// Shows the dialog for a new map. The map is added to the open scene, or else replaces the
    /// open map.
    pub(crate) fn new_map(&mut self) {
        match &self.workspace.scene {
            Some(scene) => self.dialogs.push(Box::new(NewMap::in_project(&scene.project))),
            None => self.resolve_edits_then(|editor| {
                let path = editor.folder().join("untitled.tilemap.json");
                editor.dialogs.push(Box::new(NewMap::alone(&path)));
            }),
        }
    }

    /// Returns the folder that file dialogs start in.
    pub(crate) fn folder(&self) -> PathBuf {
        let open = self.workspace.file_ids().first().map(|&id| self.workspace.file(id).disk());
        let folder = open.map_or(Path::new("."), |disk| folder_of(disk.path()));
        std::path::absolute(folder).unwrap_or_default()
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn project_of(scene: &Path) -> Outcome<ProjectView> {
    let whole = std::path::absolute(scene)?;
    let root = whole.ancestors().skip(1).find(|folder| folder.join(CONFIG).exists());
    let no_project = || {
        file_error(scene, "a scene belongs to a project, but no folder above it has a game.config")
    };
    Ok(ProjectView::new(root.ok_or_else(no_project)?))
}

//! The open files: one map, or a scene and its maps.

use crate::Outcome;
use crate::files::{Losses, MapFile, OpenFile, SceneFile};
use crate::instance::Instance;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tilewright::format::LoadOptions;
use tilewright::prelude::Textures;
use tilewright_player::{ProjectView, TilemapView};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileId {
    Scene,
    Map(usize),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Resource {
    name: String,
    level: Option<String>,
}

impl Resource {
    fn of(tilemap: &TilemapView) -> Resource {
        Resource { name: tilemap.resource.clone(), level: tilemap.level.clone() }
    }
}

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) scene: Option<SceneFile>,
    /// The open maps. A map stays open, with its edits, even when no actor shows it any more.
    pub(crate) maps: Vec<MapFile>,
    pub(crate) instances: Vec<Instance>,
    /// The selected actor, whose map is painted.
    pub(crate) actor: Option<usize>,
    pub(crate) textures: Textures,
    /// For each resource that an actor has named, its index in `maps` or the loader's error
    /// message.
    resources: BTreeMap<Resource, Result<usize, String>>,
    /// The files that each undo step has changed, so that undo goes back through all files in order.
    done: Vec<Vec<FileId>>,
    undone: Vec<Vec<FileId>>,
    /// The steps that the files still hold, but that undo may no longer reach.
    sealed: Vec<Vec<FileId>>,
}

impl Workspace {
    pub(crate) fn of_map(path: &Path) -> Outcome<Workspace> {
        let mut all = Workspace::default();
        all.maps.push(MapFile::open(path, LoadOptions::default(), &mut all.textures)?);
        all.instances.push(Instance::new(0, &all.maps[0], None));
        Ok(all)
    }

    pub(crate) fn of_scene(project: ProjectView, path: &Path) -> Outcome<Workspace> {
        let mut all = Workspace::default();
        all.scene = Some(SceneFile::open(project, path)?);
        all.follow_scene()?;
        Ok(all)
    }

    /// Returns the instance that is being painted.
    pub(crate) fn current(&self) -> Option<&Instance> {
        self.instances.iter().find(|instance| instance.actor == self.actor)
    }

    pub(crate) fn current_mut(&mut self) -> Option<&mut Instance> {
        self.instances.iter_mut().find(|instance| instance.actor == self.actor)
    }

    pub(crate) fn map(&self) -> Option<&MapFile> {
        Some(&self.maps[self.current()?.map])
    }

    pub(crate) fn map_mut(&mut self) -> Outcome<&mut MapFile> {
        let index = self.current().ok_or("there is no map to edit")?.map;
        Ok(&mut self.maps[index])
    }

    /// Why the player would refuse the selected actor's Tilemap.
    pub(crate) fn problem_with(&self, tilemap: &TilemapView) -> Option<String> {
        let loaded = self.resources.get(&Resource::of(tilemap))?.clone();
        loaded.err().or_else(|| self.current()?.role_problem.clone())
    }

    /// Forgets which resources failed to load, so that the next change of the scene tries them
    /// again.
    pub(crate) fn forget_problems(&mut self) {
        self.resources.retain(|_, loaded| loaded.is_ok());
    }

    /// Lists the open files in the order in which they are saved. Maps come first, so that a saved
    /// scene never names a map that has not been saved.
    pub(crate) fn file_ids(&self) -> Vec<FileId> {
        let scene = self.scene.as_ref().map(|_| FileId::Scene);
        (0..self.maps.len()).map(FileId::Map).chain(scene).collect()
    }

    pub(crate) fn file(&self, id: FileId) -> &dyn OpenFile {
        match id {
            FileId::Scene => self.scene.as_ref().expect("only a scene gives its id out"),
            FileId::Map(index) => &self.maps[index],
        }
    }

    pub(crate) fn file_mut(&mut self, id: FileId) -> &mut dyn OpenFile {
        self.file_and_textures(id).0
    }

    pub(crate) fn is_modified(&self) -> bool {
        self.file_ids().into_iter().any(|id| self.file(id).is_modified())
    }

    pub(crate) fn change_file(
        &mut self,
        id: FileId,
        change: impl FnOnce(&mut dyn OpenFile, &mut Textures) -> Outcome,
    ) -> Outcome {
        let (file, textures) = self.file_and_textures(id);
        change(file, textures)?;
        self.follow_scene()
    }

    pub(crate) fn change_scene<T>(
        &mut self,
        change: impl FnOnce(&mut SceneFile) -> Outcome<T>,
    ) -> Outcome<T> {
        let result = change(self.scene.as_mut().ok_or("no scene is open")?)?;
        self.follow_scene().map(|()| result)
    }

    /// Ends the edits that are in progress, and adds the files' new undo steps to the shared
    /// history.
    pub(crate) fn end_steps(&mut self) {
        for id in self.file_ids() {
            self.file_mut(id).end_step();
            let steps = self.sealed.iter().chain(&self.done);
            let noted = steps.flatten().filter(|&&other| other == id).count();
            for _ in noted..self.file(id).undo_steps() {
                self.done.push(vec![id]);
                self.undone.clear();
            }
        }
    }

    /// Makes all that `change` does to the files one undo step. If it fails, that is undone.
    pub(crate) fn change_in_one_step(
        &mut self,
        change: impl FnOnce(&mut Workspace) -> Outcome,
    ) -> Outcome {
        self.end_steps();
        let before = self.done.len();
        let outcome = change(self);
        self.end_steps();
        let step = self.done.split_off(before).concat();
        if !step.is_empty() {
            self.done.push(step);
            if outcome.is_err() {
                self.undo()?;
                self.undone.clear();
            }
        }
        outcome
    }

    /// Ends a map's undo history. Undo and redo also stop at a step that changed the map together
    /// with another file, since half of a resize would move the actors off their cells.
    pub(crate) fn forget_history(&mut self, map: usize) {
        self.maps[map].forget_history();
        let is_shared = |files: &Vec<FileId>| files.len() > 1 && files.contains(&FileId::Map(map));
        if let Some(last) = self.done.iter().rposition(is_shared) {
            self.sealed.extend(self.done.drain(..=last));
        }
        if let Some(next) = self.undone.iter().rposition(is_shared) {
            self.undone.drain(..=next);
        }
        for steps in [&mut self.sealed, &mut self.done, &mut self.undone] {
            steps.iter_mut().for_each(|files| files.retain(|&id| id != FileId::Map(map)));
            steps.retain(|files| !files.is_empty());
        }
    }

    /// Goes on with the file that a map has just been saved to; see [`MapFile::move_to`]. In a scene,
    /// `resource` is that file's name, which the map's actors get.
    pub(crate) fn move_map(
        &mut self,
        map: usize,
        path: &Path,
        resource: Option<&str>,
        losses: Losses,
    ) -> Outcome<bool> {
        let options = self.load_options();
        let is_replaced = self.maps[map].move_to(path, options, losses, &mut self.textures)?;
        if let Some((scene, resource)) = self.scene.as_mut().zip(resource) {
            let is_of_map = |tilemap: &TilemapView| {
                self.resources.get(&Resource::of(tilemap)) == Some(&Ok(map))
            };
            scene.rename_resource(is_of_map, resource)?;
            self.resources.retain(|_, loaded| loaded.as_ref().is_ok_and(|&other| other != map));
        }
        self.follow_scene().map(|()| is_replaced)
    }

    /// The options with which the scene's maps are loaded, apart from their levels.
    pub(crate) fn load_options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        if let Some(scene) = &self.scene {
            options.root = Some(scene.project.root().to_owned());
            options.images = Some(scene.project.images());
        }
        options
    }

    /// Lists the map files that the scene's actors name, but that could not be loaded.
    pub(crate) fn unloaded_maps(&self) -> Vec<PathBuf> {
        let Some(scene) = &self.scene else { return Vec::new() };
        let failed = self.resources.iter().filter(|(_, loaded)| loaded.is_err());
        failed
            .filter_map(|(resource, _)| scene.project.maps().resolve(&resource.name).ok())
            .collect()
    }

    /// Tries again to load the maps that could not be loaded.
    pub(crate) fn retry_maps(&mut self) -> Outcome {
        self.forget_problems();
        self.follow_scene()
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn undo(&mut self) -> Outcome {
        // A scene comes last in a step, and only it can fail, so a failure changes no file.
        for id in self.done.last().cloned().unwrap_or_default().into_iter().rev() {
            self.file_mut(id).undo()?;
        }
        self.undone.extend(self.done.pop());
        self.follow_scene()
    }

    pub(crate) fn redo(&mut self) -> Outcome {
        for id in self.undone.last().cloned().unwrap_or_default().into_iter().rev() {
            self.file_mut(id).redo()?;
        }
        self.done.extend(self.undone.pop());
        self.follow_scene()
    }

    pub(crate) fn sync_previews(&mut self) {
        self.instances.iter_mut().for_each(|instance| instance.sync(&self.maps[instance.map]));
    }

    /// Closes all files and deletes their recovery copies. The user must have agreed to lose any
    /// unsaved edits.
    pub(crate) fn discard(mut self) {
        for id in self.file_ids() {
            self.file_mut(id).mark_saved();
            self.file_mut(id).disk_mut().drop_copy();
        }
    }

    fn file_and_textures(&mut self, id: FileId) -> (&mut dyn OpenFile, &mut Textures) {
        let file: &mut dyn OpenFile = match id {
            FileId::Scene => self.scene.as_mut().expect("only a scene gives its id out"),
            FileId::Map(index) => &mut self.maps[index],
        };
        (file, &mut self.textures)
    }

    /// Gives each actor with a map an instance at its position, and keeps a Tilemap selected.
    fn follow_scene(&mut self) -> Outcome {
        let Some(scene) = &self.scene else { return Ok(()) };
        let (project, actors) = (scene.project.clone(), scene.actors().to_vec());
        let is_tilemap = |&index: &usize| actors.get(index).is_some_and(|it| it.tilemap.is_some());
        self.actor = self.actor.into_iter().chain(0..actors.len()).find(is_tilemap);

        let (mut old, mut outcome) = (std::mem::take(&mut self.instances), Ok(()));
        for (index, actor) in actors.iter().enumerate() {
            let tilemap = actor.tilemap.as_ref().filter(|tilemap| !tilemap.resource.is_empty());
            let Some(map) = tilemap.and_then(|it| self.load(&project, Resource::of(it))) else {
                continue;
            };
            let is_same = |it: &Instance| it.actor == Some(index) && it.tilemap == actor.tilemap;
            let mut instance = match old.iter().position(is_same) {
                Some(kept) => old.swap_remove(kept),
                None => Instance::new(map, &self.maps[map], tilemap.map(|it| (index, it.clone()))),
            };
            outcome = outcome.and(instance.preview.set_origin(actor.position.unwrap_or_default()));
            self.instances.push(instance);
        }
        Ok(outcome?)
    }

    fn load(&mut self, project: &ProjectView, resource: Resource) -> Option<usize> {
        if !self.resources.contains_key(&resource) {
            let loaded = self.open_resource(project, &resource).map_err(|why| why.to_string());
            self.resources.insert(resource.clone(), loaded);
        }
        self.resources[&resource].clone().ok()
    }

    fn open_resource(&mut self, project: &ProjectView, resource: &Resource) -> Outcome<usize> {
        // A file is opened only once, however the actors spell its path.
        let path = project.maps().resolve(&resource.name)?;
        let real = path.canonicalize().ok();
        let is_it = |it: &MapFile| {
            it.disk.path().canonicalize().ok() == real && it.options.level == resource.level
        };
        if let Some(index) = self.maps.iter().position(is_it) {
            return Ok(index);
        }
        let mut options = self.load_options();
        options.level.clone_from(&resource.level);
        self.maps.push(MapFile::open(&path, options, &mut self.textures)?);
        Ok(self.maps.len() - 1)
    }
}

/// Edits that were neither saved nor discarded, as in a panic, go to their recovery copies.
impl Drop for Workspace {
    fn drop(&mut self) {
        for id in self.file_ids() {
            let file = self.file_mut(id);
            if file.is_modified() && file.disk().lacks_copy_of(file.state()) {
                file.start_copy();
            }
            // There is no window left to report a failure in.
            _ = file.disk_mut().finish_copy();
        }
    }
}

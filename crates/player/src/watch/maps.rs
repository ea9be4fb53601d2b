//! Loads changed maps again, and merges the player's changes into them.

use crate::PlayError;
use crate::platform::watcher::ChangedFiles;
use crate::project::components::Resource;
use crate::stage::{ComponentKind, SharedStage, Stage};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use tilewright::format::needed_files;
use tilewright::prelude::Textures;

/// The maps whose files have changed. They may share images, so all of them are reloaded or none.
#[derive(Default)]
pub(super) struct StaleMaps(BTreeSet<Resource>);

impl StaleMaps {
    /// Returns whether any map is made of a file that has changed.
    pub(super) fn add_changed(&mut self, stage: &Stage, changes: &ChangedFiles) -> bool {
        let has_changed = |resource: &&Resource| {
            let files = needed_files(
                stage.project.root.join("maps").join(&resource.path),
                &stage.load_options(resource),
            );
            files.unwrap_or_default().iter().any(|file| changes.include(Path::new(file)))
        };
        let changed: Vec<_> = stage.resources.keys().filter(has_changed).cloned().collect();
        let is_any = !changed.is_empty();
        self.0.extend(changed);
        is_any
    }

    pub(super) fn reload(&mut self, shared: &SharedStage) -> Result<(), PlayError> {
        let (mut textures, mut files, mut instances) =
            (Textures::new(), BTreeMap::new(), Vec::new());
        let stage = shared.borrow();
        for resource in &self.0 {
            let file = stage
                .load_resource(resource, &mut textures)
                .map_err(|error| PlayError::Script(error.to_string()))?;
            files.insert(resource.clone(), file);
        }
        // They go in the order of the scene, since a generator may read an earlier map.
        for component in stage.actors.values().flat_map(|actor| actor.components.values()) {
            if let ComponentKind::Tilemap { map, spec, .. } = &component.kind
                && let Some(file) = files.get(&spec.resource())
            {
                let (mut own, path) =
                    (file.clone(), stage.project.root.join("maps").join(spec.resource().path));
                spec.assign_roles(&mut own).map_err(|(field, cause)| {
                    PlayError::file(&path, format_args!("{field}: {cause}"))
                })?;
                instances.push((map.clone(), own, path));
            }
        }
        // An endless map runs its generator, which needs the stage.
        drop(stage);
        for (map, file, path) in instances {
            map.with_world(|world| world.reload(file))
                .transpose()
                .map_err(|error| PlayError::file(&path, error))?;
        }
        let mut stage = shared.borrow_mut();
        for image in files.values().flat_map(|file| file.images()) {
            if let Some(new) = textures.id(image.name()) {
                stage.canvas.textures.lock().insert(image.name(), textures[new].picture().clone());
            }
        }
        stage.resources.extend(files);
        self.0.clear();
        Ok(())
    }
}

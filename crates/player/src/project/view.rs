//! A read-only view of a project for editors. It uses the player's own loaders, so both accept the
//! same files.

use super::Project;
use super::actors::ActorPlan;
use super::components::{ComponentSpec, TilemapSpec};
use super::roles::NamedLayers;
use crate::PlayError;
use std::path::{Path, PathBuf};
use tilewright::format::Folder;
use tilewright::prelude::{LiveMap, Rgba, Role, Vec2};

/// A project's files, read without running any script.
#[derive(Clone, Debug)]
pub struct ProjectView(Project);

/// An actor of a scene, merged with its template.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorView {
    /// The uid, if the scene gives it one.
    pub uid: Option<u64>,
    /// The actor's name.
    pub name: String,
    /// The actor's position in the world, or `None` if it has a parent.
    pub position: Option<Vec2>,
    /// The index of the actor's parent among the scene's actors.
    pub parent: Option<usize>,
    /// The position in the actor's Transform, which is relative to its parent if it has one.
    pub local_position: Vec2,
    /// The keys of all the actor's components.
    pub component_keys: Vec<String>,
    /// The key of the actor's Transform, if it has one.
    pub transform_key: Option<String>,
    /// The actor's Tilemap, if it has one.
    pub tilemap: Option<TilemapView>,
}

/// A Tilemap component.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TilemapView {
    /// The component's key in its actor.
    pub key: String,
    /// The map's name in [`ProjectView::maps`], or empty for none.
    pub resource: String,
    /// The one level of an LDtk project that the component shows, or `None` for all of them.
    pub level: Option<String>,
    backdrop: Option<NamedLayers>,
    solid: Option<NamedLayers>,
}

impl TilemapView {
    /// Gives the layers of `map` the roles that the component's `backdrop` and `solid` fields name,
    /// if it has those fields.
    pub fn assign_roles(&self, map: &mut LiveMap) -> Result<(), String> {
        let named = [(&self.backdrop, Role::Backdrop), (&self.solid, Role::Colliding)];
        named
            .into_iter()
            .try_for_each(|(layers, role)| layers.iter().try_for_each(|it| it.assign(role, map)))
    }
}

/// The part of the world that the player shows until a script moves the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScreenView {
    /// The size of the view in world units. Its centre is at (0, 0).
    pub size: Vec2,
    /// The colour behind everything, if the project sets one.
    pub clear_color: Option<Rgba>,
}

impl ProjectView {
    /// Makes a view of the project in the folder `root`. It reads nothing yet.
    pub fn new(root: impl Into<PathBuf>) -> ProjectView {
        ProjectView(Project::on_disk(&root.into()))
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// The folder of the project's scenes.
    pub fn scenes(&self) -> Folder {
        self.0.folder("scenes")
    }

    /// The folder of the project's maps.
    pub fn maps(&self) -> Folder {
        self.0.folder("maps")
    }

    /// The folder of the project's images.
    pub fn images(&self) -> Folder {
        self.0.folder("images")
    }

    /// Returns the file of the scene that the game starts in.
    pub fn initial_scene(&self) -> Result<PathBuf, PlayError> {
        self.0.find("scenes", &self.0.game_config()?.initial_scene, "scene")
    }

    /// Reads the size of the first view and the clear colour from `rendering.config`.
    pub fn screen(&self) -> Result<ScreenView, PlayError> {
        let config = self.0.rendering_config()?;
        let scale = crate::image_part::PIXELS_PER_UNIT * config.zoom_factor.0;
        let size = Vec2::from(config.resolution()) / scale;
        Ok(ScreenView { size, clear_color: config.clear_color() })
    }

    /// Parses `text` as the contents of the scene `file`, and returns its actors in order. The file
    /// itself is not read.
    pub fn actors(&self, file: &Path, text: &str) -> Result<Vec<ActorView>, PlayError> {
        Ok(self.0.scene_in(file.to_owned(), text)?.iter().map(ActorView::of).collect())
    }
}

impl ActorView {
    fn of(plan: &ActorPlan) -> ActorView {
        let (mut transform_key, mut tilemap) = (None, None);
        for (key, component) in &plan.components {
            match &component.spec {
                ComponentSpec::Transform(_) => transform_key = Some(key.clone()),
                ComponentSpec::Tilemap(spec) => {
                    let TilemapSpec { map_resource: resource, level, backdrop, solid, .. } =
                        spec.clone();
                    tilemap =
                        Some(TilemapView { key: key.clone(), resource, level, backdrop, solid });
                }
                _ => {}
            }
        }
        let transform = plan.transform();
        let local_position = Vec2::new(transform.x.0, transform.y.0);
        ActorView {
            uid: plan.uid.map(|uid| uid.0),
            name: plan.name.clone(),
            position: plan.parent.is_none().then_some(local_position),
            parent: plan.parent,
            local_position,
            component_keys: plan.components.keys().cloned().collect(),
            transform_key,
            tilemap,
        }
    }
}

//! A project as an editor needs to see it, by the rules that the player loads it by.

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

/// An actor of a scene, with what its template gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorView {
    /// The uid, if the scene gives it one.
    pub uid: Option<u64>,
    /// The name.
    pub name: String,
    /// Where it is in the world, unless that depends on a parent.
    pub position: Option<Vec2>,
    /// The keys of all its components.
    pub component_keys: Vec<String>,
    /// The key of its Transform.
    pub transform_key: Option<String>,
    /// Its Tilemap.
    pub tilemap: Option<TilemapView>,
}

/// A Tilemap component.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TilemapView {
    /// Its key in the actor.
    pub key: String,
    /// The map's name in [`ProjectView::maps`], or empty for none.
    pub resource: String,
    /// The one level of an LDtk project that it shows.
    pub level: Option<String>,
    backdrop: Option<NamedLayers>,
    solid: Option<NamedLayers>,
}

impl TilemapView {
    /// Gives an instance of its map the backdrop and the solid layers that it names, if any.
    pub fn assign_roles(&self, map: &mut LiveMap) -> Result<(), String> {
        let named = [(&self.backdrop, Role::Backdrop), (&self.solid, Role::Colliding)];
        named
            .into_iter()
            .try_for_each(|(layers, role)| layers.iter().try_for_each(|it| it.assign(role, map)))
    }
}

/// What the player shows until a script moves the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScreenView {
    /// Its size in world units. Its middle is at (0, 0).
    pub size: Vec2,
    /// The colour under everything, if the project sets one.
    pub clear_color: Option<Rgba>,
}

impl ProjectView {
    /// The project in the folder `root`.
    pub fn new(root: impl Into<PathBuf>) -> ProjectView {
        ProjectView(Project::on_disk(&root.into()))
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// Where its scenes are.
    pub fn scenes(&self) -> Folder {
        self.0.folder("scenes")
    }

    /// Where its maps are.
    pub fn maps(&self) -> Folder {
        self.0.folder("maps")
    }

    /// Where its images are.
    pub fn images(&self) -> Folder {
        self.0.folder("images")
    }

    /// The file of the scene that it starts in.
    pub fn initial_scene(&self) -> Result<PathBuf, PlayError> {
        self.0.find("scenes", &self.0.game_config()?.initial_scene, "scene")
    }

    /// Its screen.
    pub fn screen(&self) -> Result<ScreenView, PlayError> {
        let config = self.0.rendering_config()?;
        let scale = crate::canvas::PIXELS_PER_UNIT * config.zoom_factor.0;
        let size = Vec2::from(config.resolution()) / scale;
        Ok(ScreenView { size, clear_color: config.clear_color() })
    }

    /// The actors of the scene `file` if it held `text`, in their order there.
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
        ActorView {
            uid: plan.uid.map(|uid| uid.0),
            name: plan.name.clone(),
            position: plan.parent.is_none().then_some(Vec2::new(transform.x.0, transform.y.0)),
            component_keys: plan.components.keys().cloned().collect(),
            transform_key,
            tilemap,
        }
    }
}

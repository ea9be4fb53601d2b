//! The state of a running scene. No method of [`Stage`] runs a script, so a script's call can
//! always borrow the stage.

mod actor;
mod physics;
mod pose;
mod reload;
mod scripts;
mod spawn;
mod sprite;
mod streaming;

pub(crate) use actor::{Actor, ActorId, Component, ComponentKind, Status};
pub(crate) use physics::{Collision, Physics, SurfacePoint, from_physics, to_physics};
pub(crate) use pose::Pose;
pub(crate) use scripts::{Script, call_on_destroy_now, run_on_destroy};
pub(crate) use sprite::{SpriteState, frames_after};
pub(crate) use streaming::commit_and_step;

use crate::PlayError;
use crate::audio::Audio;
use crate::canvas::Canvas;
use crate::input::Input;
use crate::project::Project;
use crate::project::actors::{ActorPlan, ScenePlan};
use crate::project::components::Resource;
use crate::saves::Saves;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::time::Duration;
use tilewright::grid::StateHasher;
use tilewright::lua::LuaMap;
use tilewright::lua::mlua::Value;
use tilewright::prelude::*;
use tilewright::world::StateError;

/// Seconds from one tick to the next.
pub(crate) const TICK_SECONDS: f64 = 1.0 / 60.0;

pub(crate) type SharedStage = Rc<RefCell<Stage>>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MoveError {
    #[error("it does not fit a 32-bit float")]
    TooFar,
    #[error("an actor with a Tilemap must have rotation 0")]
    RotatedMap,
    #[error(transparent)]
    Origin(#[from] tilewright::store::EditError),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "frame {frame}: the body of actor {uid} ({name:?}) left the range of 32-bit floats; check its size and the forces on it"
)]
pub(crate) struct RunawayBody {
    name: String,
    uid: u64,
    frame: u64,
}

pub(crate) struct Stage {
    pub(crate) project: Project,
    /// The actors in the order of their creation, which is the order in which they get every
    /// callback.
    pub(crate) actors: BTreeMap<ActorId, Actor>,
    pub(crate) physics: Physics,
    pub(crate) canvas: Canvas,
    pub(crate) audio: Audio,
    pub(crate) input: Input,
    /// Whether the game wants the whole screen.
    pub(crate) is_fullscreen: bool,
    /// Whether the project is watched for changes. Only then is `running_scene` kept.
    is_watched: bool,
    running_scene: Option<spawn::RunningScene>,
    /// The number of ticks that have ended.
    pub(crate) frame: u64,
    pub(crate) next_scene: Option<ScenePlan>,
    pub(crate) has_quit: bool,
    /// Whether the last tick has run, and scripts are getting their `OnQuit` and `OnDestroy`.
    pub(crate) is_quitting: bool,
    /// Each map resource as it was loaded. Instances are clones.
    pub(crate) resources: HashMap<Resource, LiveMap>,
    pub(crate) saves: Saves,
    /// The actors that are not queued for destruction, by name.
    by_name: HashMap<String, BTreeSet<ActorId>>,
    /// The names that two script files have given to different tables, with those files.
    pub(crate) duplicate_types: HashMap<String, [String; 2]>,
    templates: HashMap<String, Rc<ActorPlan>>,
    /// The maps that have no colliders yet. Games often create many maps at one position and move
    /// them straight away, and their colliders would all overlap there.
    new_maps: Vec<ActorId>,
    actors_created: u64,
    /// The number of components in all actors together.
    component_count: usize,
    next_uid: u64,
    /// `roots` and `endless_ground` are scratch lists. They are empty between steps, and are kept
    /// to reuse their memory.
    roots: Vec<ActorId>,
    endless_ground: Vec<LuaMap>,
}

impl Stage {
    pub(crate) fn new(project: Project, canvas: Canvas, is_watched: bool) -> Stage {
        Stage {
            project,
            actors: BTreeMap::new(),
            physics: Physics::new(),
            is_fullscreen: canvas.config.fullscreen,
            is_watched,
            running_scene: None,
            canvas,
            audio: Audio::new(),
            input: Input::default(),
            frame: 0,
            next_scene: None,
            has_quit: false,
            is_quitting: false,
            resources: HashMap::new(),
            saves: Saves::default(),
            by_name: HashMap::new(),
            duplicate_types: HashMap::new(),
            templates: HashMap::new(),
            new_maps: Vec::new(),
            actors_created: 0,
            component_count: 0,
            next_uid: 1,
            roots: Vec::new(),
            endless_ground: Vec::new(),
        }
    }

    /// Where an actor is in the world, through all of its parents.
    pub(crate) fn world_pose(&self, id: Option<ActorId>) -> Pose {
        let actor = id.and_then(|id| self.actors.get(&id));
        actor.map_or_else(Pose::default, |actor| self.world_pose(actor.parent).compose(actor.pose))
    }

    /// The oldest actor with this name that is not queued for destruction.
    pub(crate) fn find(&self, name: &str) -> Option<&Actor> {
        self.actors.get(self.by_name.get(name)?.first()?)
    }

    /// Queues one of an actor's components for destruction. It does nothing if the component is
    /// gone.
    pub(crate) fn queue_destroy_component(&mut self, id: ActorId, handle: &Value) {
        let components =
            self.actors.get_mut(&id).into_iter().flat_map(|actor| actor.components.values_mut());
        for component in components.filter(|component| component.handle == *handle) {
            component.queue_destroy();
            component.map().inspect(|_| self.saves.mark_destroy_queued(id));
        }
    }

    /// Queues an actor and its descendants for destruction after `OnLateUpdate`.
    pub(crate) fn queue_destroy(&mut self, id: ActorId) {
        let Some(actor) = self.actors.get_mut(&id) else { return };
        actor.is_destroy_queued = true;
        self.by_name.get_mut(&actor.name).map(|namesakes| namesakes.remove(&id));
        self.saves.mark_destroy_queued(id);
        actor.components.values_mut().for_each(Component::queue_destroy);
        for child in actor.children.clone() {
            self.queue_destroy(child);
        }
    }

    /// Removes the components and actors that were queued for destruction. Maps that replace
    /// removed ones then resume their saves.
    pub(crate) fn remove_destroyed(&mut self) -> Result<(), StateError> {
        self.actors.retain(|&id, actor| {
            for (_, component) in actor
                .components
                .extract_if(.., |_, component| component.status >= Status::DestroyQueued)
            {
                self.component_count -= 1;
                match component.kind {
                    ComponentKind::Tilemap { map, .. } => {
                        map.destroy();
                        self.saves.release(id);
                        self.physics.remove_map(id);
                    }
                    ComponentKind::Body(_) => self.physics.remove_body(id),
                    ComponentKind::Transform
                    | ComponentKind::Sprite(_)
                    | ComponentKind::Script(_) => {}
                }
            }
            !actor.is_destroy_queued
        });
        self.saves.resume_all()
    }

    /// Builds the colliders of the maps that were created in this tick, so that a ray can hit them.
    pub(crate) fn build_new_maps(&mut self) {
        for id in self.new_maps.drain(..) {
            if let Some(map) = self.actors.get(&id).and_then(Actor::map) {
                self.physics.sync_map(id, &map.lock());
            }
        }
    }

    /// Steps the physics world against the committed maps, moves the actors with their bodies, and
    /// returns the collisions.
    fn step(&mut self) -> Result<Vec<Collision>, RunawayBody> {
        self.new_maps.clear();
        for (&id, actor) in &self.actors {
            if let Some(map) = actor.map() {
                let map = map.lock();
                self.physics.sync_map(id, &map);
                self.physics.measure_submersion(&map);
            }
        }
        self.disable_unloaded_bodies();
        let collisions = self.physics.step();
        if let Some(actor) = self.physics.runaway_actor().and_then(|id| self.actors.get(&id)) {
            return Err(RunawayBody {
                name: actor.name.clone(),
                uid: actor.uid.0,
                frame: self.frame,
            });
        }
        let mut roots = std::mem::take(&mut self.roots);
        roots.extend(
            self.actors
                .iter()
                .filter(|(_, actor)| actor.parent.is_none())
                .filter(|(_, actor)| actor.body().is_some() || !actor.children.is_empty())
                .map(|(&id, _)| id),
        );
        roots.drain(..).for_each(|root| self.sync_poses(root, Pose::default(), Pose::default()));
        self.roots = roots;
        Ok(collisions)
    }

    /// Copies the poses of bodies to an actor and its descendants, after the actor's parent has
    /// moved from one world pose to another. A dynamic body stays where it is, and any other body
    /// moves with the parent.
    fn sync_poses(&mut self, id: ActorId, parent_before: Pose, parent_after: Pose) {
        let Some(actor) = self.actors.get_mut(&id) else { return };
        let before = parent_before.compose(actor.pose);
        if let Some(body) = actor.body() {
            let is_carried =
                parent_before != parent_after && !self.physics.world.bodies[body].is_dynamic();
            actor.pose = if is_carried { parent_before } else { parent_after }
                .localize(self.physics.pose_of(body));
            if is_carried {
                self.physics.teleport(body, parent_after.compose(actor.pose));
            }
        }
        let after = parent_after.compose(actor.pose);
        self.sync_child_poses(id, before, after);
    }

    fn sync_child_poses(&mut self, id: ActorId, before: Pose, after: Pose) {
        for index in 0..self.actors[&id].children.len() {
            self.sync_poses(self.actors[&id].children[index], before, after);
        }
    }

    /// Sets an actor's local pose. Its body is teleported there, and its map moves at the next
    /// commit.
    pub(crate) fn move_actor(&mut self, id: ActorId, pose: Pose) -> Result<(), MoveError> {
        let actor = &self.actors[&id];
        let world = self.world_pose(actor.parent).compose(pose);
        if !world.position.fits_f32() || !(world.degrees as f32).is_finite() {
            return Err(MoveError::TooFar);
        }
        if let Some(map) = actor.map() {
            if pose.degrees != 0.0 {
                return Err(MoveError::RotatedMap);
            }
            map.lock().set_origin(pose.position)?;
        }
        if let Some(body) = actor.body() {
            self.physics.teleport(body, world);
        }
        let before = self.world_pose(Some(id));
        self.actors.entry(id).and_modify(|actor| actor.pose = pose);
        self.sync_child_poses(id, before, world);
        Ok(())
    }

    /// Gives an actor the local pose that puts it where its body is.
    pub(crate) fn follow_body(&mut self, id: ActorId) {
        let parent = self.world_pose(self.actors[&id].parent);
        self.sync_poses(id, parent, parent);
    }

    /// The project's clear colour, else the background of the first enabled map with one, else black.
    pub(crate) fn clear_color(&self) -> Rgba {
        let components = self.actors.values().flat_map(|actor| actor.components.values());
        let mut maps = components.filter_map(Component::map).map(|map| map.lock());
        let of_map = || maps.find_map(|map| map.info().background.filter(|_| map.is_enabled()));
        Rgba { a: 255, ..self.canvas.config.clear_color().or_else(of_map).unwrap_or_default() }
    }

    /// Adds the maps to `list`, and then the sprite components. What scripts drew is on the canvas.
    pub(crate) fn draw(&mut self, screen: PixelSize, list: &mut DrawList) -> Result<(), PlayError> {
        let view = self.canvas.view(screen).map_err(PlayError::draw)?;
        for component in self.actors.values_mut().flat_map(|actor| actor.components.values_mut()) {
            if let ComponentKind::Tilemap { map, drawer, .. } = &mut component.kind {
                drawer.options.time = Duration::from_secs(self.frame) / 60;
                drawer
                    .draw(&map.lock(), &self.canvas.textures.lock(), &view, list)
                    .map_err(PlayError::draw)?;
            }
        }
        for (&id, actor) in &self.actors {
            for component in actor.components.values().filter(|component| component.enabled) {
                let ComponentKind::Sprite(state) = &component.kind else { continue };
                if state.spec.sprite.is_empty() {
                    continue;
                }
                let image = self.canvas.image(&state.spec.sprite).map_err(PlayError::draw)?;
                // The picture is that of the tick which has just ended.
                let sprite =
                    state.sprite(image, self.world_pose(Some(id)), self.frame.saturating_sub(1));
                list.sprite(&sprite, &self.canvas.textures.lock(), &view);
            }
        }
        Ok(())
    }

    /// Hashes every map and the position of every actor.
    pub(crate) fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        for (&id, actor) in &self.actors {
            let Vec2 { x, y } = self.world_pose(Some(id)).position;
            (actor.uid, x.to_bits(), y.to_bits()).hash(&mut hasher);
            if let Some(map) = actor.map() {
                map.lock().hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

//! Brings a running scene up to date with its file. Only what the file's author has changed is
//! touched, so all that has happened in the game since it started stays.

use super::spawn::{ComponentSite, RunningScene, local_pose, value_of};
use super::{ActorId, ComponentKind, SharedStage, Stage};
use crate::PlayError;
use crate::assets::AssetName;
use crate::project::actors::{ActorPlan, Uid};
use crate::project::components::{ComponentPlan, ComponentSpec};
use crate::saves::SpawnedFrom;
use std::collections::HashMap;
use tilewright::lua::mlua::{self, Lua};

/// What tells an actor from the others in two versions of a scene.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Uid(Uid),
    Named { name: &'a str, namesakes_before: usize },
}

fn identities(plans: &[ActorPlan]) -> Vec<Identity<'_>> {
    let mut seen = HashMap::<&str, usize>::new();
    let mut by_name = |name| Identity::Named {
        name,
        namesakes_before: *seen.entry(name).and_modify(|count| *count += 1).or_default(),
    };
    plans.iter().map(|plan| plan.uid.map_or_else(|| by_name(&plan.name), Identity::Uid)).collect()
}

/// For each new plan, the place of the old one that it continues. `None` if the scene has changed in a way that only
/// starting it again can show: in its Tilemaps, which saves are tied to, in its parents, or in a name or a type.
fn continuations(old: &[ActorPlan], new: &[ActorPlan]) -> Option<Vec<Option<usize>>> {
    let places: HashMap<_, _> = identities(old).into_iter().zip(0..).collect();
    let matches: Vec<_> =
        identities(new).iter().map(|identity| places.get(identity).copied()).collect();
    let map_of = |plan: &ActorPlan| {
        plan.components
            .iter()
            .find(|(_, it)| it.type_name == "Tilemap")
            .map(|(key, it)| (key.clone(), it.fields.clone()))
    };
    let fits = |(plan, &place): (&ActorPlan, &Option<usize>)| match place.map(|place| &old[place]) {
        None => plan.parent.is_none() && plan.tilemap().is_none(),
        Some(was) => {
            let keeps_type = |(key, it): (&String, &ComponentPlan)| {
                was.components.get(key).map_or_else(
                    || it.is_script() || !was.has(&it.type_name),
                    |old| old.type_name == it.type_name,
                )
            };
            plan.parent.map(|parent| matches[parent]) == was.parent.map(Some)
                && (&plan.name, map_of(plan)) == (&was.name, map_of(was))
                && plan.components.iter().all(keeps_type)
        }
    };
    let count_maps = |plans: &[ActorPlan]| plans.iter().filter_map(ActorPlan::tilemap).count();
    (count_maps(old) == count_maps(new) && new.iter().zip(&matches).all(fits)).then_some(matches)
}

impl Stage {
    pub(crate) fn reload_config(&mut self) -> Result<(), PlayError> {
        let config = self.project.rendering_config()?;
        if config.zoom_factor.0 != self.canvas.config.zoom_factor.0 {
            self.canvas.zoom = config.zoom_factor.0;
        }
        self.canvas.config = config;
        Ok(())
    }

    /// An image that a map uses is reloaded with that map, since the two must agree on its size.
    pub(crate) fn reload_asset(&mut self, name: &AssetName) -> Result<(), PlayError> {
        let mut of_maps = self.resources.values().flat_map(|map| map.images());
        let outcome = match name {
            AssetName::Image(name) if of_maps.any(|image| image.name() == name) => Ok(()),
            AssetName::Image(name) => self.canvas.reload_image(name),
            AssetName::Font(name) => self.canvas.reload_font(name),
            AssetName::Sound(name) => self.audio.load(&self.canvas.assets, name),
        };
        outcome.map_err(|error| PlayError::Script(error.to_string()))
    }

    /// `this` is the stage itself.
    pub(crate) fn reload_scene(&mut self, lua: &Lua, this: &SharedStage) -> Result<(), PlayError> {
        let templates: Vec<_> = self.templates.keys().cloned().collect();
        for name in templates {
            self.templates
                .insert(name.clone(), self.project.template(&name, Default::default())?.into());
        }
        let Some(name) = self
            .next_scene
            .as_ref()
            .or(self.running_scene.as_ref().map(|it| &it.plan))
            .map(|it| &it.name)
        else {
            return Ok(());
        };
        let new = self.project.scene(name)?;
        self.prepare(lua, &new.actors)?;
        let old = self.running_scene.as_ref().filter(|_| self.next_scene.is_none());
        let Some(matches) = old.and_then(|old| continuations(&old.plan.actors, &new.actors)) else {
            self.next_scene = Some(new);
            return Ok(());
        };
        let Some(old) = self.running_scene.take() else { return Ok(()) };
        match self.continue_scene(lua, this, &old, &new.actors, &matches) {
            Ok(actors) => self.running_scene = Some(RunningScene { plan: new, actors }),
            Err(_) => self.next_scene = Some(new),
        }
        Ok(())
    }

    /// Returns the actor of each new plan. If it fails half way, the scene must start again.
    fn continue_scene(
        &mut self,
        lua: &Lua,
        this: &SharedStage,
        old: &RunningScene,
        new: &[ActorPlan],
        matches: &[Option<usize>],
    ) -> Result<Vec<ActorId>, PlayError> {
        let kept: std::collections::HashSet<_> = matches.iter().flatten().collect();
        (0..old.actors.len())
            .filter(|place| !kept.contains(place))
            .for_each(|place| self.queue_destroy(old.actors[place]));
        let mut actors = Vec::new();
        for (plan, place) in new.iter().zip(matches) {
            actors.push(place.map_or(ActorId(self.actors_created), |place| old.actors[place]));
            match *place {
                None => drop(self.spawn(lua, this, std::slice::from_ref(plan), None)?),
                Some(place) => self.continue_actor(
                    lua,
                    this,
                    old.actors[place],
                    &old.plan.actors[place],
                    plan,
                )?,
            }
        }
        Ok(actors)
    }

    fn continue_actor(
        &mut self,
        lua: &Lua,
        this: &SharedStage,
        id: ActorId,
        old: &ActorPlan,
        new: &ActorPlan,
    ) -> mlua::Result<()> {
        // One that the game has destroyed stays away.
        let Some(actor) = self.actors.get(&id).filter(|actor| !actor.is_destroy_queued) else {
            return Ok(());
        };
        let gone = old.components.keys().filter(|key| !new.components.contains_key(*key));
        let gone: Vec<_> = gone
            .filter_map(|key| actor.components.get(key.as_str()))
            .map(|it| it.handle.clone())
            .collect();
        gone.iter().for_each(|handle| self.queue_destroy_component(id, handle));
        if local_pose(old) != local_pose(new) {
            self.move_actor(id, local_pose(new)).map_err(mlua::Error::runtime)?;
        }
        for (key, plan) in &new.components {
            match old.components.get(key) {
                Some(was) if (&was.fields, was.enabled) == (&plan.fields, plan.enabled) => {}
                Some(was) => self.continue_component(lua, id, key, was, plan)?,
                None => self.add_component(
                    lua,
                    this,
                    ComponentSite { actor: id, key, spawned_from: SpawnedFrom::Scene(0) },
                    new,
                )?,
            }
        }
        Ok(())
    }

    fn continue_component(
        &mut self,
        lua: &Lua,
        id: ActorId,
        key: &str,
        old: &ComponentPlan,
        new: &ComponentPlan,
    ) -> mlua::Result<()> {
        let Some(component) =
            self.actors.get_mut(&id).and_then(|actor| actor.components.get_mut(key))
        else {
            return Ok(());
        };
        let enabled = Some(new.enabled).filter(|&enabled| enabled != old.enabled);
        component.enabled = enabled.unwrap_or(component.enabled);
        match (&mut component.kind, &new.spec) {
            (ComponentKind::Script(instance), _) => {
                let names = old.fields.keys().chain(new.fields.keys());
                for name in names.filter(|&name| old.fields.get(name) != new.fields.get(name)) {
                    instance.raw_set(
                        name.as_str(),
                        new.fields.get(name).map(|value| value_of(lua, value)).transpose()?,
                    )?;
                }
                enabled.map_or(Ok(()), |enabled| instance.raw_set("enabled", enabled))?;
            }
            (ComponentKind::Tilemap { map, .. }, _) => {
                enabled.into_iter().for_each(|it| map.lock().set_enabled(it))
            }
            (ComponentKind::Sprite(sprite), ComponentSpec::Sprite(spec)) => {
                **sprite = super::SpriteState::new(*spec.clone(), self.frame)
            }
            (ComponentKind::Body(body), ComponentSpec::Body(spec)) => {
                crate::api::change_body_settings(&component.handle, *spec)?;
                self.physics.change_body(*body, spec);
            }
            _ => {}
        }
        Ok(())
    }
}

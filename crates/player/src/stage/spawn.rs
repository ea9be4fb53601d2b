//! Spawns actors from plans. Everything that can be refused is checked before the first actor
//! appears.

use super::scripts::resume_after_on_destroy;
use super::{
    Actor, ActorId, Component, ComponentKind, Pose, SharedStage, SpriteState, Stage, Status,
};
use crate::api::{self, ActorRef, component_handle};
use crate::project::actors::{ActorPlan, Overrides, ScenePlan, Uid};
use crate::project::components::{ComponentPlan, ComponentSpec, Resource, TilemapSpec};
use crate::project::sprites::SpriteSpec;
use crate::saves::{NewMap, SpawnedFrom};
use crate::{PlayError, terminal};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::{error::Error, rc::Rc};
use tilewright::format::LoadOptions;
use tilewright::lua::mlua::{self, AnyUserData, IntoLua, Lua, Table, Value};
use tilewright::lua::{self, LuaMap};
use tilewright::prelude::{LiveMap, Textures, Vec2};

const MAX_ACTORS: usize = 100_000;
/// Actors and components together must stay below the million Lua values that mlua can hold.
const MAX_COMPONENTS: usize = 400_000;

/// The scene as its file last had it, and the actor that each of its plans became.
pub(super) struct RunningScene {
    pub(super) plan: ScenePlan,
    pub(super) actors: Vec<ActorId>,
}

impl Stage {
    /// The template with this name, read on first use.
    fn template(&mut self, name: &str) -> Result<Rc<ActorPlan>, PlayError> {
        if !self.templates.contains_key(name) {
            self.templates.insert(
                name.to_owned(),
                Rc::new(self.project.template(name, Overrides::default())?),
            );
        }
        Ok(self.templates[name].clone())
    }

    /// Loads what the plans need, and refuses those that cannot become actors.
    pub(crate) fn prepare(&mut self, lua: &Lua, plans: &[ActorPlan]) -> Result<(), PlayError> {
        for plan in plans {
            for (key, component) in &plan.components {
                let checked: Result<(), FieldFailure> = match &component.spec {
                    ComponentSpec::Tilemap(spec) => self.instance(spec, plan).map(drop),
                    ComponentSpec::Sprite(spec) if !spec.sprite.is_empty() => {
                        let image =
                            self.canvas.image(&spec.sprite).map_err(|error| error.to_string());
                        image
                            .and_then(|image| spec.grid().check(image))
                            .map_err(|cause| ("sprite", cause.into()))
                    }
                    ComponentSpec::Script
                        if let Some([first, second]) =
                            self.duplicate_types.get(&component.type_name) =>
                    {
                        Err((
                            "type",
                            format!("both {first} and {second} define {:?}", component.type_name)
                                .into(),
                        ))
                    }
                    ComponentSpec::Script => script_type(lua, &component.type_name)
                        .map(drop)
                        .map_err(|cause| ("type", cause.into())),
                    _ => continue,
                };
                checked.map_err(|(field, cause)| {
                    plan.source.error(format_args!("components.{key}.{field}"), cause)
                })?;
            }
        }
        Ok(())
    }

    /// Fills the empty stage with a scene. `this` is the stage itself.
    pub(crate) fn start(
        &mut self,
        lua: &Lua,
        this: &SharedStage,
        scene: &ScenePlan,
    ) -> Result<(), PlayError> {
        self.saves.enter(&scene.name, &scene.actors);
        let first = self.actors_created;
        self.spawn(lua, this, &scene.actors, None)?;
        let actors = || (first..self.actors_created).map(ActorId).collect();
        self.running_scene =
            self.is_watched.then(|| RunningScene { plan: scene.clone(), actors: actors() });
        Ok(())
    }

    /// Spawns an actor from the template with this name, and returns its handle.
    pub(crate) fn instantiate(
        &mut self,
        lua: &Lua,
        this: &SharedStage,
        name: &str,
        overrides: Option<Overrides>,
    ) -> Result<Option<AnyUserData>, PlayError> {
        let unchanged = self.template(name)?;
        let plan = match overrides {
            Some(overrides) => Rc::new(self.project.template(name, overrides)?),
            None => unchanged.clone(),
        };
        // An override of the map or the level goes into the save's name. Each level then finds its
        // own save, in whatever order the game spawns them.
        let other_map = plan
            .tilemap()
            .filter(|spec| unchanged.tilemap().is_none_or(|it| it.resource() != spec.resource()));
        let save_name = other_map.map_or(name.to_owned(), |spec| {
            format!("{name} {} {}", spec.map_resource, spec.level.as_deref().unwrap_or_default())
        });
        if plan.tilemap().is_some_and(|spec| self.saves.is_taken(spec)) {
            return Err(plan
                .source
                .error("components", "another Tilemap that is alive has the same save"));
        }
        self.spawn(lua, this, std::slice::from_ref(&plan), Some(&save_name))
    }

    /// Spawns an actor for each plan, and returns the handle of the last one.
    pub(super) fn spawn(
        &mut self,
        lua: &Lua,
        this: &SharedStage,
        plans: &[ActorPlan],
        template: Option<&str>,
    ) -> Result<Option<AnyUserData>, PlayError> {
        if let Some(plan) = plans.get(MAX_ACTORS - self.actors.len()) {
            return Err(PlayError::file(
                &plan.source.file,
                format_args!("there cannot be more than {MAX_ACTORS} actors"),
            ));
        }
        let added: usize = plans.iter().map(|plan| plan.components.len()).sum();
        if let Some(plan) = plans.last().filter(|_| self.component_count + added > MAX_COMPONENTS) {
            let cause = format_args!("there cannot be more than {MAX_COMPONENTS} components");
            return Err(PlayError::file(&plan.source.file, cause));
        }
        self.prepare(lua, plans)?;
        let first = self.actors_created;
        let id_of = |index: usize| ActorId(first + index as u64);
        self.actors_created += plans.len() as u64;
        self.next_uid = plans
            .iter()
            .filter_map(|plan| plan.uid)
            .fold(self.next_uid, |next, uid| next.max(uid.0 + 1));

        let mut last = None;
        for (index, plan) in plans.iter().enumerate() {
            let uid = plan.uid.unwrap_or(Uid(self.next_uid));
            self.next_uid += u64::from(plan.uid.is_none());
            let handle = lua.create_userdata(ActorRef {
                stage: this.clone(),
                id: id_of(index),
                uid,
                name: plan.name.clone(),
            })?;
            last = Some(handle.clone());
            let (name, parent, pose) =
                (plan.name.clone(), plan.parent.map(id_of), local_pose(plan));
            let actor = Actor {
                uid,
                name,
                parent,
                children: Vec::new(),
                pose,
                handle,
                components: BTreeMap::new(),
                is_destroy_queued: false,
            };
            self.by_name.entry(plan.name.clone()).or_default().insert(id_of(index));
            self.actors.insert(id_of(index), actor);
        }
        // Components are built once all the actors exist, since a body needs the poses of its
        // parents.
        let mut maps_before = 0;
        for (index, plan) in plans.iter().enumerate() {
            let (id, spawned_from) = (
                id_of(index),
                template.map_or(SpawnedFrom::Scene(maps_before), SpawnedFrom::Template),
            );
            maps_before += usize::from(plan.tilemap().is_some());
            if let Some(parent) = plan.parent {
                self.actors.entry(id_of(parent)).and_modify(|parent| parent.children.push(id));
            }
            for key in plan.components.keys() {
                self.add_component(
                    lua,
                    this,
                    ComponentSite { actor: id, key, spawned_from },
                    plan,
                )?;
            }
        }
        Ok(last)
    }

    /// Gives an actor the component that its plan has under the site's key.
    pub(super) fn add_component(
        &mut self,
        lua: &Lua,
        this: &SharedStage,
        site: ComponentSite<'_>,
        owner: &ActorPlan,
    ) -> mlua::Result<()> {
        let component = self.build(lua, this, site, owner, &owner.components[site.key])?;
        self.component_count += 1;
        self.actors
            .entry(site.actor)
            .and_modify(|actor| drop(actor.components.insert(site.key.into(), component)));
        Ok(())
    }

    fn build(
        &mut self,
        lua: &Lua,
        this: &SharedStage,
        site: ComponentSite<'_>,
        owner: &ActorPlan,
        plan: &ComponentPlan,
    ) -> mlua::Result<Component> {
        let actor = self.actors[&site.actor].handle.clone();
        let kind = match &plan.spec {
            ComponentSpec::Transform(_) => ComponentKind::Transform,
            ComponentSpec::Sprite(spec) => {
                ComponentKind::Sprite(SpriteState::new(SpriteSpec::clone(spec), self.frame).into())
            }
            ComponentSpec::Body(spec) => {
                let pose = self.world_pose(Some(site.actor));
                ComponentKind::Body(self.physics.add_body(
                    site.actor,
                    actor.clone(),
                    spec,
                    pose,
                    plan.enabled,
                ))
            }
            ComponentSpec::Tilemap(spec) => {
                let mut component = lua::Component::default();
                (component.resource, component.key) =
                    (spec.map_resource.clone(), site.key.to_owned());
                component.actor = Value::UserData(actor.clone());
                let map = self
                    .instance(spec, owner)
                    .map_err(|(_, cause)| mlua::Error::runtime(cause))?
                    .with_component(component);
                map.lock().set_enabled(plan.enabled);
                // The first commit moves the map to its actor. The second clears that move, so that
                // the map does not seem to be moving in its first tick.
                map.lock().commit();
                map.lock().commit();
                self.canvas
                    .assets
                    .memory
                    .iter()
                    .for_each(|limit| map.set_memory_limit(limit.clone()));
                let new = NewMap {
                    actor: site.actor,
                    actor_name: &owner.name,
                    map: &map,
                    spec,
                    spawned_from: site.spawned_from,
                };
                if self.saves.attach(new) {
                    map.set_before_first_call(Some(resume_after_on_destroy(
                        lua, this, site.actor,
                    )?));
                } else {
                    self.saves.resume(site.actor).map_err(mlua::Error::runtime)?;
                }
                self.physics.add_map(site.actor, actor.clone(), spec);
                self.new_maps.push(site.actor);
                ComponentKind::Tilemap { map, drawer: Box::default(), spec: spec.clone().into() }
            }
            ComponentSpec::Script => {
                let instance = table_of(lua, &plan.fields)?;
                instance.raw_set("actor", &actor)?;
                instance.raw_set("key", site.key)?;
                instance.raw_set("enabled", plan.enabled)?;
                let class = script_type(lua, &plan.type_name).map_err(mlua::Error::runtime)?;
                instance.set_metatable(Some(lua.create_table_from([("__index", class)])?))?;
                ComponentKind::Script(instance)
            }
        };
        let handle = match &kind {
            ComponentKind::Tilemap { map, .. } => map.clone().into_lua(lua)?,
            ComponentKind::Script(instance) => Value::Table(instance.clone()),
            built_in => {
                component_handle(lua, this, site.actor, actor, site.key, built_in, &plan.spec)?
            }
        };
        Ok(Component {
            type_name: plan.type_name.clone(),
            handle,
            kind,
            status: Status::New,
            enabled: plan.enabled,
        })
    }

    /// Makes a new instance of a map resource, and queues its move to its actor's position. An
    /// error names the field that caused it.
    fn instance(&mut self, spec: &TilemapSpec, owner: &ActorPlan) -> Result<LuaMap, FieldFailure> {
        let in_resource = |cause| ("map_resource", cause);
        let map = self.resource(spec.resource()).map_err(in_resource)?;
        let map = map.map_or_else(LuaMap::empty, LuaMap::new);
        spec.assign_roles(&mut map.lock()).map_err(|(field, cause)| (field, cause.into()))?;
        let moved = map.lock().set_origin(local_pose(owner).position);
        moved.map(|()| map).map_err(|cause| in_resource(cause.into()))
    }

    /// A clone of the map as it was first loaded, or `None` for an empty path.
    fn resource(&mut self, resource: Resource) -> Result<Option<LiveMap>, Box<dyn Error>> {
        if !resource.path.is_empty() && !self.resources.contains_key(&resource) {
            let map = self.load_resource(&resource, &mut self.canvas.textures.lock())?;
            self.resources.insert(resource.clone(), map);
        }
        Ok(self.resources.get(&resource).cloned())
    }

    /// Reads a map's file, and adds those of its images that `textures` lacks.
    pub(crate) fn load_resource(
        &self,
        resource: &Resource,
        textures: &mut Textures,
    ) -> Result<LiveMap, Box<dyn Error>> {
        let path = self.project.resolve("maps", &resource.path)?;
        let document = tilewright::open_document(&path, &self.load_options(resource), textures)?;
        let map = LiveMap::new(document.map, document.terrains)?;
        for warning in map.warnings() {
            terminal::tell(format_args!("warning: {}: {warning}", path.display()));
        }
        Ok(map)
    }

    pub(crate) fn load_options(&self, resource: &Resource) -> LoadOptions {
        let mut options = self.project.files.load_options(&self.project.root);
        (options.images, options.level) =
            (Some(self.canvas.assets.images.clone()), resource.level.clone());
        options
    }
}

/// A component's field, and what is wrong with it.
type FieldFailure = (&'static str, Box<dyn Error>);

/// The actor and the key that a new component gets, and what the actor was spawned from.
#[derive(Clone, Copy)]
pub(super) struct ComponentSite<'a> {
    pub(super) actor: ActorId,
    pub(super) key: &'a str,
    pub(super) spawned_from: SpawnedFrom<'a>,
}

pub(super) fn local_pose(plan: &ActorPlan) -> Pose {
    let transform = plan.transform();
    Pose { position: Vec2::new(transform.x.0, transform.y.0), degrees: transform.rotation.0 }
}

fn script_type(lua: &Lua, name: &str) -> Result<Table, String> {
    let class: Value = lua.globals().raw_get(name).map_err(|error| error.to_string())?;
    let class = class.as_table().filter(|_| !api::is_global(name)).cloned();
    class.ok_or_else(|| {
        format!(
            "unknown type {name:?}; expected Transform, Tilemap, SpriteRenderer, Rigidbody, \
             or a table that component_types/{name}.lua defines as a global, not as a local"
        )
    })
}

fn table_of(lua: &Lua, fields: &serde_json::Map<String, Json>) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    fields
        .iter()
        .try_for_each(|(name, value)| table.raw_set(name.as_str(), value_of(lua, value)?))?;
    Ok(table)
}

pub(super) fn value_of(lua: &Lua, value: &Json) -> mlua::Result<Value> {
    match value {
        Json::Null => Ok(Value::Nil),
        Json::Bool(flag) => flag.into_lua(lua),
        Json::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().into_lua(lua), |whole| whole.into_lua(lua)),
        Json::String(text) => text.as_str().into_lua(lua),
        Json::Array(items) => {
            let list = lua.create_table()?;
            items
                .iter()
                .zip(1..)
                .try_for_each(|(item, index)| list.raw_set(index, value_of(lua, item)?))?;
            Ok(Value::Table(list))
        }
        Json::Object(fields) => table_of(lua, fields).map(Value::Table),
    }
}

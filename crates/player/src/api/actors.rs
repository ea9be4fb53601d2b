//! `Actor`, `Scene`, and the methods of an actor.

use super::namespace::Namespace;
use crate::project::actors::{Overrides, Uid};
use crate::stage::{ActorId, Component, SharedStage};
use serde_json::Value as Json;
use tilewright::lua::Argument;
use tilewright::lua::mlua::{Lua, ObjectLike, Result, Table, UserData, UserDataMethods, Value};

pub(super) fn register(lua: &Lua, shared: &SharedStage) -> Result<()> {
    let actors = Namespace::open(lua, shared, "Actor")?;
    actors.add("Find", |_, stage, arguments| {
        let name = arguments.next("name").text()?;
        Ok(stage.find(&name).map(|actor| actor.handle.clone()))
    })?;
    let this = shared.clone();
    actors.add("Instantiate", move |lua, stage, arguments| {
        stage.canvas.assets.memory.as_ref().map_or(Ok(()), |limit| limit.require(0))?;
        let name = arguments.next("template");
        let overrides = arguments.next("overrides").optional().map(overrides).transpose()?;
        stage.instantiate(lua, &this, &name.text()?, overrides).map_err(|error| name.fail(error))
    })?;
    actors.add("Destroy", |_, stage, arguments| {
        stage.queue_destroy(arguments.next("actor").userdata::<ActorRef>("an actor")?.id);
        Ok(())
    })?;

    Namespace::open(lua, shared, "Scene")?.add("Load", |lua, stage, arguments| {
        let name = arguments.next("name");
        let scene = stage.project.scene(&name.text()?).map_err(|error| name.fail(error))?;
        stage.prepare(lua, &scene.actors).map_err(|error| name.fail(error))?;
        stage.next_scene = Some(scene);
        Ok(())
    })
}

fn overrides(argument: Argument<'_>) -> Result<Overrides> {
    let mut overrides = Overrides::default();
    for (key, value) in json_fields(argument, argument.table()?, 0)? {
        match value {
            Json::String(level) if key == "level" => overrides.level = Some(level),
            Json::Object(fields) => _ = overrides.components.insert(key, fields),
            Json::Array(nothing) if nothing.is_empty() => {}
            _ => {
                return Err(argument.fail(format_args!(
                    "{key}: expected a table of a component's fields, or a level's name as `level`"
                )));
            }
        }
    }
    Ok(overrides)
}

fn json_fields(
    argument: Argument<'_>,
    table: &Table,
    depth: usize,
) -> Result<serde_json::Map<String, Json>> {
    let field = |pair: Result<(Value, Value)>| match pair? {
        (Value::String(key), value) => {
            Ok((key.to_str()?.to_owned(), json(argument, value, depth + 1)?))
        }
        _ => Err(argument.fail("expected a name as each key")),
    };
    table.pairs().map(field).collect()
}

/// Converts a Lua value to the JSON that a template file would hold.
fn json(argument: Argument<'_>, value: Value, depth: usize) -> Result<Json> {
    /// This limit stops the conversion of a table that contains itself.
    const MAX_DEPTH: usize = 8;
    Ok(match value {
        Value::Boolean(flag) => flag.into(),
        Value::Integer(number) => number.into(),
        Value::Number(number) if number.is_finite() => number.into(),
        Value::String(text) => text.to_str()?.to_owned().into(),
        Value::Table(_) if depth > MAX_DEPTH => {
            return Err(
                argument.fail(format_args!("it has more than {MAX_DEPTH} tables in each other"))
            );
        }
        Value::Table(list) if list.raw_len() > 0 || list.is_empty() => list
            .sequence_values()
            .map(|item| json(argument, item?, depth + 1))
            .collect::<Result<_>>()?,
        Value::Table(fields) => json_fields(argument, &fields, depth)?.into(),
        other => {
            return Err(argument
                .fail(format_args!("found a {} that a template cannot hold", other.type_name())));
        }
    })
}

/// A script's handle to an actor. It keeps the name and the uid after the actor is removed.
pub(crate) struct ActorRef {
    pub(crate) stage: SharedStage,
    pub(crate) id: ActorId,
    pub(crate) uid: Uid,
    pub(crate) name: String,
}

impl ActorRef {
    fn find(&self, matches: impl Fn(&str, &Component) -> bool) -> Option<Value> {
        let stage = self.stage.borrow();
        let (_, component) = stage
            .actors
            .get(&self.id)?
            .findable_components()
            .find(|(key, component)| matches(key, component))?;
        Some(component.handle.clone())
    }
}

impl UserData for ActorRef {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("GetName", |_, this, ()| Ok(this.name.clone()));
        methods.add_method("GetUID", |_, this, ()| Ok(this.uid.0));
        methods.add_method("IsValid", |_, this, ()| {
            Ok(this.stage.borrow().actors.contains_key(&this.id))
        });
        methods.add_method("GetComponent", |_, this, name| {
            let name = Argument::new("GetComponent", "type", &name).text()?;
            Ok(this.find(|_, component| component.type_name == *name))
        });
        methods.add_method("GetComponentByKey", |_, this, wanted| {
            let wanted = Argument::new("GetComponentByKey", "key", &wanted).text()?;
            Ok(this.find(|key, _| key == &*wanted))
        });
        methods.add_method("RemoveComponent", |_, this, handle: Value| {
            let owner: Option<Value> = match &handle {
                Value::Table(script) => script.raw_get("actor")?,
                Value::UserData(built_in) => built_in.get("actor").ok().flatten(),
                _ => None,
            };
            if owner
                .as_ref()
                .and_then(Value::as_userdata)
                .and_then(|owner| owner.borrow::<Self>().ok())
                .is_none_or(|owner| owner.id != this.id)
            {
                return Err(Argument::new("RemoveComponent", "component", &handle)
                    .refuse("a component of this actor"));
            }
            this.stage.borrow_mut().queue_destroy_component(this.id, &handle);
            Ok(())
        });
    }
}

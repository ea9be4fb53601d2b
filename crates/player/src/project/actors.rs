//! Reads scenes and templates into plans for actors, and checks the rules on their components, uids
//! and parents.

use super::Project;
use super::components::{ComponentPlan, ComponentSpec, TilemapSpec, TransformSpec};
use super::json::{self, Object};
use crate::PlayError;
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

/// The most ancestors that an actor may have.
const MAX_DEPTH: usize = 64;

/// The number that scenes, scripts and agents know an actor by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub(crate) struct Uid(pub(crate) u64);

/// A uid may be written as a number or as a string, which is how agents write it.
impl<'de> Deserialize<'de> for Uid {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Uid, D::Error> {
        const MAX: u64 = 1 << 53;
        let value = Value::deserialize(deserializer)?;
        let uid = value.as_u64().or_else(|| value.as_str()?.parse().ok()).filter(|&uid| uid <= MAX);
        uid.map(Uid).ok_or_else(|| {
            serde::de::Error::custom(format_args!(
                "found {value}, expected an integer from 0 to {MAX}"
            ))
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneFile {
    actors: Vec<ActorFile>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ActorFile {
    uid: Option<Uid>,
    name: Option<String>,
    parent_uid: Option<Uid>,
    template: Option<String>,
    components: Object<Object<Value>>,
}

/// The changes to a template that a script asks for when it spawns one actor from it.
#[derive(Default)]
pub(crate) struct Overrides {
    /// The level that its Tilemap shows.
    pub(crate) level: Option<String>,
    /// For each component's key, the fields that replace or add to the template's.
    pub(crate) components: BTreeMap<String, serde_json::Map<String, Value>>,
}

impl Overrides {
    fn apply(self, components: &mut Object<Object<Value>>) -> Result<(), String> {
        for (key, fields) in self.components {
            if !components.0.contains_key(&key) && !fields.contains_key("type") {
                let known: Vec<_> = components.0.keys().map(String::as_str).collect();
                return Err(format!(
                    "the template has no component {key:?}; it has {}",
                    known.join(", ")
                ));
            }
            components.0.entry(key).or_default().0.extend(fields);
        }
        if let Some(level) = self.level {
            let tilemap = components
                .0
                .values_mut()
                .find(|fields| fields.0.get("type").is_some_and(|it| it == "Tilemap"));
            tilemap
                .ok_or("the template has no Tilemap to give a level")?
                .0
                .insert("level".to_owned(), level.into());
        }
        Ok(())
    }
}

/// The file and the position in it where an actor is defined, for error messages.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActorSource {
    pub(crate) file: PathBuf,
    /// The whole text of the file, in which an error's line is looked up.
    pub(crate) text: Arc<str>,
    /// The actor's path in a scene, such as `actors[2].`. It is empty for a template.
    pub(crate) prefix: String,
}

impl ActorSource {
    pub(crate) fn error(&self, field: impl Display, cause: impl Display) -> PlayError {
        let path = format!("{}{field}", self.prefix);
        let path = path.trim_end_matches('.');
        let line = json::line_of(&self.text, path);
        let line = line.map_or(String::new(), |line| format!("line {line}: "));
        PlayError::file(&self.file, format_args!("{line}{path}: {cause}"))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ActorPlan {
    pub(crate) source: ActorSource,
    pub(crate) uid: Option<Uid>,
    pub(crate) name: String,
    /// The parent's index among the actors of the same scene.
    pub(crate) parent: Option<usize>,
    pub(crate) components: BTreeMap<String, ComponentPlan>,
}

/// A scene that is ready to be played.
#[derive(Clone)]
pub(crate) struct ScenePlan {
    pub(crate) name: String,
    pub(crate) actors: Vec<ActorPlan>,
}

impl ActorPlan {
    pub(crate) fn has(&self, type_name: &str) -> bool {
        self.components.values().any(|component| component.type_name == type_name)
    }

    pub(crate) fn tilemap(&self) -> Option<&TilemapSpec> {
        self.components.values().find_map(|component| match &component.spec {
            ComponentSpec::Tilemap(spec) => Some(spec),
            _ => None,
        })
    }

    pub(crate) fn transform(&self) -> TransformSpec {
        let transform = self.components.values().find_map(|component| match component.spec {
            ComponentSpec::Transform(transform) => Some(transform),
            _ => None,
        });
        transform.unwrap_or_default()
    }

    fn check(&self, has_parent: bool) -> Result<(), PlayError> {
        let keys = |name| {
            self.components
                .iter()
                .filter(move |(_, plan)| plan.type_name == name)
                .map(|(key, _)| key)
        };
        let refuse = |key, cause| Err(self.source.error(format_args!("components.{key}"), cause));
        for name in ["Transform", "Tilemap", "Rigidbody"] {
            if let Some(key) = keys(name).nth(1) {
                return refuse(key, format!("an actor has at most one {name}"));
            }
        }
        let rules = [
            (has_parent, "must not have a parent"),
            (self.transform().rotation.0 != 0.0, "must have rotation 0"),
            (keys("Rigidbody").next().is_some(), "cannot also have a Rigidbody"),
        ];
        match keys("Tilemap").next().zip(rules.into_iter().find(|(broken, _)| *broken)) {
            Some((key, (_, rule))) => refuse(key, format!("an actor with a Tilemap {rule}")),
            None => Ok(()),
        }
    }
}

impl Project {
    pub(crate) fn scene(&self, name: &str) -> Result<ScenePlan, PlayError> {
        let file = self.find("scenes", name, "scene")?;
        Ok(ScenePlan {
            name: name.to_owned(),
            actors: self.scene_in(file.clone(), &self.files.read_text(&file)?)?,
        })
    }

    pub(super) fn scene_in(&self, file: PathBuf, text: &str) -> Result<Vec<ActorPlan>, PlayError> {
        let SceneFile { actors } =
            json::parse(text, 1).map_err(|cause| PlayError::file(&file, cause))?;
        let parents: Vec<_> = actors.iter().map(|actor| actor.parent_uid).collect();
        let text = Arc::<str>::from(text);
        let plan = |(index, actor)| {
            self.plan(
                actor,
                ActorSource {
                    file: file.clone(),
                    text: text.clone(),
                    prefix: format!("actors[{index}]."),
                },
            )
        };
        let mut plans: Vec<_> =
            actors.into_iter().enumerate().map(plan).collect::<Result<_, _>>()?;
        link_parents(&mut plans, &parents)?;
        check_save_names(&plans)?;
        Ok(plans)
    }

    pub(crate) fn template(
        &self,
        name: &str,
        overrides: Overrides,
    ) -> Result<ActorPlan, PlayError> {
        let (mut actor, source) = self.read_template(name)?;
        overrides
            .apply(&mut actor.components)
            .map_err(|cause| PlayError::file(&source.file, cause))?;
        let name = actor.name.clone().or_else(|| Some(name.to_owned()));
        self.plan(ActorFile { uid: None, name, ..actor }, source)
    }

    fn read_template(&self, name: &str) -> Result<(ActorFile, ActorSource), PlayError> {
        let file = self.find("actor_templates", name, "template")?;
        let text = self.files.read_text(&file)?;
        let actor: ActorFile =
            json::parse(&text, 1).map_err(|cause| PlayError::file(&file, cause))?;
        let source = ActorSource { file, text: text.into(), prefix: String::new() };
        match (&actor.template, actor.parent_uid) {
            (Some(_), _) => Err(source.error("template", "a template cannot use another")),
            (_, Some(_)) => Err(source.error("parent_uid", "a template cannot have a parent")),
            _ => Ok((actor, source)),
        }
    }

    /// Merges an actor with its template. Each field that the actor sets replaces that field of the
    /// template.
    fn plan(&self, actor: ActorFile, source: ActorSource) -> Result<ActorPlan, PlayError> {
        let from = actor
            .template
            .as_ref()
            .map_or(String::new(), |name| format!(" (the actor uses the template {name:?})"));
        let template = actor.template.map(|name| self.read_template(&name)).transpose();
        let (mut base, _) =
            template.map_err(|error| source.error("template", error))?.unwrap_or_default();
        for (key, fields) in actor.components.0 {
            base.components.0.entry(key).or_default().0.extend(fields.0);
        }
        let mut components = BTreeMap::new();
        for (key, fields) in base.components.0 {
            let plan = ComponentPlan::new(fields);
            let plan = plan.map_err(|error| {
                source.error(format_args!("components.{key}.{}", error.field), error.cause + &from)
            })?;
            components.insert(key, plan);
        }
        let plan = ActorPlan {
            source,
            uid: actor.uid,
            name: actor.name.or(base.name).unwrap_or_default(),
            parent: None,
            components,
        };
        plan.check(actor.parent_uid.is_some())?;
        Ok(plan)
    }
}

fn check_save_names(plans: &[ActorPlan]) -> Result<(), PlayError> {
    let mut indices = HashMap::new();
    for (index, plan) in plans.iter().enumerate() {
        let name = plan.tilemap().and_then(|spec| spec.save.as_ref());
        if let Some(other) = name.and_then(|name| indices.insert(&name.0, index)) {
            return Err(plan.source.error(
                "components",
                format_args!("the Tilemap of actors[{other}] has the same save"),
            ));
        }
    }
    Ok(())
}

fn link_parents(plans: &mut [ActorPlan], parents: &[Option<Uid>]) -> Result<(), PlayError> {
    let mut indices = HashMap::new();
    for (index, plan) in plans.iter().enumerate() {
        if let Some(other) = plan.uid.and_then(|uid| indices.insert(uid, index)) {
            return Err(plan.source.error("uid", format_args!("actors[{other}] has the same uid")));
        }
    }
    for (plan, parent) in plans.iter_mut().zip(parents) {
        let missing = |uid: Uid| {
            plan.source.error("parent_uid", format_args!("no actor has the uid {}", uid.0))
        };
        plan.parent =
            parent.map(|uid| indices.get(&uid).copied().ok_or_else(|| missing(uid))).transpose()?;
    }
    let is_too_deep = |plan: &&ActorPlan| {
        std::iter::successors(plan.parent, |&at| plans[at].parent).nth(MAX_DEPTH).is_some()
    };
    match plans.iter().find(is_too_deep) {
        Some(plan) => Err(plan.source.error(
            "parent_uid",
            format_args!("the parents form a cycle, or a chain of more than {MAX_DEPTH}"),
        )),
        None => Ok(()),
    }
}

//! The classes of a Tiled project: the types of their members, and their defaults.

use crate::LoadErrorKind::{Cycle, OutOfRange};
use crate::import::{ImportError, Importer, parse_color};
use crate::paths;
use crate::tiled::Element;
use serde_json::Value;
use std::collections::BTreeMap;
use tilewright_store::{Properties, Property};

/// The most classes that may lie inside each other.
const MAX_NESTING: usize = 16;

#[derive(Default)]
pub(super) struct Classes {
    /// Tiled's description of each member, by class name and then by member name.
    members: BTreeMap<String, BTreeMap<String, Value>>,
    defaults: BTreeMap<String, Properties>,
}

/// What is needed to work out the defaults of classes.
struct DefaultsContext<'a, 'b> {
    /// The path of the project, and the path that file properties are made relative to.
    paths: [&'a str; 2],
    importer: &'a mut Importer<'b>,
}

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}

impl Classes {
    /// Reads `types`, the `propertyTypes` of the file `project`. Defaults that are paths are made
    /// relative to the file `map`.
    pub(super) fn new(
        types: &Value,
        [project, map]: [&str; 2],
        importer: &mut Importer<'_>,
    ) -> Result<Classes, ImportError> {
        let named = |list: &Value| -> BTreeMap<_, _> {
            list.as_array()
                .into_iter()
                .flatten()
                .map(|it| (text(it, "name").to_owned(), it.clone()))
                .collect()
        };
        let all =
            named(types).into_iter().filter(|(_, description)| description["type"] == "class");
        let members = all.map(|(name, class)| (name, named(&class["members"]))).collect();
        let mut classes = Classes { members, defaults: BTreeMap::new() };
        let mut context = DefaultsContext { paths: [project, map], importer };
        for name in classes.members.keys() {
            let defaults = classes.instance(name, &[], 0, &mut context);
            let named = |error: ImportError| {
                ImportError::new(error.kind, format!("{project}: class {name:?}: {}", error.cause))
            };
            classes.defaults.insert(name.clone(), defaults.map_err(named)?);
        }
        Ok(classes)
    }

    /// Builds a value of a class. Each member comes from the first of `stated` that has it, or else
    /// from the class's default.
    fn instance(
        &self,
        class: &str,
        stated: &[&Value],
        depth: usize,
        context: &mut DefaultsContext<'_, '_>,
    ) -> Result<Properties, ImportError> {
        if depth > MAX_NESTING {
            return Err(ImportError::new(
                Cycle,
                format!("it contains itself, or more than {MAX_NESTING} classes in each other"),
            ));
        }
        let mut all = Properties::default();
        all.set_class(class);
        for (name, member) in self.members.get(class).into_iter().flatten() {
            context.importer.spend_bytes(4 * size_of::<(String, Property)>() + name.len())?;
            let values: Vec<_> =
                stated.iter().filter_map(|it| it.get(name)).chain([&member["value"]]).collect();
            all.set(name, self.value(member, &values, depth, context)?);
        }
        Ok(all)
    }

    fn value(
        &self,
        member: &Value,
        values: &[&Value],
        depth: usize,
        context: &mut DefaultsContext<'_, '_>,
    ) -> Result<Property, ImportError> {
        let (value, [project, map]) = (values[0], context.paths);
        let class = Some(text(member, "propertyType"))
            .filter(|it| !it.is_empty())
            .unwrap_or(text(member, "propertytype"));
        let read = match (text(member, "type"), value) {
            ("class", _) => {
                Some(Property::Class(self.instance(class, values, depth + 1, context)?))
            }
            (_, Value::Null) => Some(Property::Unset),
            ("list", Value::Array(items)) => {
                let items = items
                    .iter()
                    .map(|item| self.value(item, &[&item["value"]], depth + 1, context));
                Some(Property::List(items.collect::<Result<_, _>>()?))
            }
            ("bool", _) => value.as_bool().map(Property::Bool),
            ("int", _) => value.as_i64().map(Property::Int),
            ("float", _) => value.as_f64().map(Property::Float),
            ("object", _) => value.as_u64().and_then(|id| id.try_into().ok()).map(Property::Object),
            ("color", Value::String(color)) if color.is_empty() => Some(Property::Unset),
            ("color", Value::String(color)) => parse_color(color).map(Property::Color),
            ("file", Value::String(path)) if path.is_empty() || paths::is_absolute(path) => {
                Some(Property::File(path.clone()))
            }
            ("file", Value::String(path)) => {
                Some(Property::File(paths::relative(map, &paths::resolve(project, path))))
            }
            (_, value) => value.as_str().map(|text| Property::Text(text.to_owned())),
        };
        read.ok_or_else(|| {
            let cause = format!(
                "the default of {:?} is not of its type, {:?}",
                text(member, "name"),
                text(member, "type")
            );
            ImportError::new(OutOfRange, cause)
        })
    }

    /// Sets the types of a class property's members. Tiled's JSON leaves them out, since the
    /// project has them.
    pub(super) fn type_members(&self, property: &mut Element) {
        let class = property.get("propertytype").filter(|_| property.get("type") == Some("class"));
        let Some(members) = class.and_then(|class| self.members.get(class)) else { return };
        for member in property
            .children_named_mut("properties")
            .flat_map(|list| list.children_named_mut("property"))
        {
            let Some(description) = member.get("name").and_then(|name| members.get(name)) else {
                continue;
            };
            let (kind, value) = (text(description, "type"), member.get("value"));
            // A value that no longer suits its member's type keeps the type that it was read with.
            let lacks_type = match (member.get("type"), kind) {
                (None, "color") => value.is_none_or(|color| parse_color(color).is_some()),
                (Some("int"), "object") => value.is_none_or(|id| id.parse::<u32>().is_ok()),
                (None, "file") | (Some("int"), "float") => true,
                _ => false,
            };
            if lacks_type {
                member.set("type", kind);
            }
            if member.get("propertytype").is_none()
                && member.get("type").unwrap_or("string") == kind
            {
                member.set_or_remove("propertytype", description["propertyType"].as_str());
            }
        }
    }

    /// Adds the missing members of the properties' class, and of any class values inside them, with
    /// their defaults.
    pub(super) fn add_defaults(&self, properties: &mut Properties) {
        if !self.defaults.is_empty() {
            *properties = self.with_defaults(properties, None);
        }
    }

    /// Returns `own` with defaults added. If `own` is the value of a class member, `of_member` is
    /// that member's default, which takes precedence over the defaults of the class of `own`.
    fn with_defaults(&self, own: &Properties, of_member: Option<&Properties>) -> Properties {
        let of_member = of_member.filter(|defaults| defaults.class() == own.class());
        let defaults = of_member.or(self.defaults.get(own.class())).unwrap_or(Properties::NONE);
        let mut all = defaults.clone();
        all.set_class(own.class());
        for (name, value) in own.iter() {
            all.set(name, self.value_with_defaults(value, defaults.get(name)));
        }
        all
    }

    fn value_with_defaults(&self, value: &Property, default: Option<&Property>) -> Property {
        match (value, default) {
            (Property::Class(members), Some(Property::Class(defaults))) => {
                Property::Class(self.with_defaults(members, Some(defaults)))
            }
            (Property::Class(members), _) => Property::Class(self.with_defaults(members, None)),
            (Property::List(items), _) => Property::List(
                items.iter().map(|item| self.value_with_defaults(item, None)).collect(),
            ),
            _ => value.clone(),
        }
    }
}

//! Properties in the JSON syntax.
//!
//! Tiled writes the members of a class as bare values, and takes their types from a project file.
//! So that a map keeps them without one, we add `membertypes`, which Tiled passes over.

use super::node::{Members, Node};
use crate::json::{Kind, Parsed, Value};
use crate::tiled::attributes::{parse_flag, parse_integer};
use crate::tiled::element::Element;
use std::collections::BTreeMap;

/// The `properties` element, unless it would be empty. Before version 1.2 the values were an
/// object, and `types` another.
pub(super) fn read(values: &Value<'_>, types: Option<&Value<'_>>) -> Parsed<Option<Element>> {
    let children: Parsed<Vec<_>> = match &values.kind {
        Kind::Array(items) => items.iter().map(|item| described("property", item)).collect(),
        _ => {
            let types = by_name(types)?;
            let member = |(name, value)| {
                let property = Element::at("property", values.offset).with("name", name);
                with_value(property, types.get(name).copied(), Some(value))
            };
            values.members()?.map(member).collect()
        }
    };
    let properties = Element { children: children?, ..Element::at("properties", values.offset) };
    Ok(Some(properties).filter(|properties| !properties.children.is_empty()))
}

pub(super) fn by_name<'a, 'b>(
    object: Option<&'a Value<'b>>,
) -> Parsed<BTreeMap<&'a str, &'a Value<'b>>> {
    object.map_or(Ok(BTreeMap::new()), |object| Ok(object.members()?.collect()))
}

/// A property or a list's item from an object with its type and its value.
fn described(name: &str, object: &Value<'_>) -> Parsed<Element> {
    let element = Element::at(name, object.offset);
    if object.members().is_err() && name == "item" {
        return with_value(element, None, Some(object));
    }
    if object.members().is_err() {
        return Err(object.wrong_type("an object with a name and a value"));
    }
    with_value(element, Some(object), object.get("value"))
}

/// `about` is the name of the type, or an object with that and more.
fn with_value(
    mut element: Element,
    about: Option<&Value<'_>>,
    value: Option<&Value<'_>>,
) -> Parsed<Element> {
    match about.map(|about| (about, &about.kind)) {
        Some((_, Kind::String(kind))) => element.set("type", kind),
        Some((about, _)) => {
            for (key, value) in
                about.members()?.filter(|(key, _)| !["value", "membertypes"].contains(key))
            {
                let is_json = !matches!(value.kind, Kind::String(_));
                element.add(key, if is_json { value.text } else { value.scalar()? }, is_json)?;
            }
        }
        None => {}
    }
    let Some(value) = value else { return Ok(element) };
    if element.get("type").is_none() {
        element.set("type", evident_type(value));
    }
    match element.get("type") {
        Some("class") => {
            element.children.extend(read(value, about.and_then(|about| about.get("membertypes")))?);
        }
        Some("list") => {
            let items = value.items()?.iter().map(|item| described("item", item));
            element.children = items.collect::<Parsed<_>>()?;
        }
        _ => match value.scalar() {
            Ok(text) => element.set("value", text),
            Err(_) => element.add("value", value.text, true)?,
        },
    }
    if element.get("type") == Some("string") {
        element.remove("type");
    }
    Ok(element)
}

fn evident_type(value: &Value<'_>) -> &'static str {
    match value.kind {
        Kind::Bool(_) => "bool",
        Kind::Number if value.text.parse::<i64>().is_ok() => "int",
        Kind::Number => "float",
        Kind::Object(_) => "class",
        Kind::Array(_) => "list",
        Kind::Null | Kind::String(_) | Kind::Cells => "string",
    }
}

/// A property, or an item of a list.
pub(super) fn write(property: &Element) -> Node<'_> {
    let mut members = about(property);
    members.extend(
        property.attributes.iter().map(|attribute| (&*attribute.name, Node::plain(attribute))),
    );
    members.insert("type", Node::string(property.get("type").unwrap_or("string")));
    members.insert("value", bare(property));
    Node::Object(members)
}

fn bare(property: &Element) -> Node<'_> {
    let attribute = property.attributes.iter().find(|attribute| attribute.name == "value");
    let text = attribute.map_or("", |attribute| attribute.value.trim_ascii());
    match property.get("type") {
        Some("class") => Node::Object(
            class_members(property).map(|(name, member)| (name, bare(member))).collect(),
        ),
        Some("list") => Node::Array(property.all("item").map(write).collect()),
        Some("bool") if let Some(flag) = parse_flag(text) => Node::raw(flag.to_string()),
        Some("int" | "object") if let Some(number) = parse_integer(text) => {
            Node::raw(number.to_string())
        }
        // The point tells a member of a class from an integer.
        Some("float")
            if let Some(number) = text.parse().ok().filter(|number: &f64| number.is_finite()) =>
        {
            Node::raw(format!("{number:?}"))
        }
        _ => attribute.map_or(Node::string(""), Node::plain),
    }
}

/// Of members that share a name only the last counts, as when they are read.
fn class_members(property: &Element) -> impl Iterator<Item = (&str, &Element)> {
    let members = property.listed("properties", "property");
    let named = members.map(|member| (member.get("name").unwrap_or_default(), member));
    named.collect::<std::collections::BTreeMap<_, _>>().into_iter()
}

/// What [`bare`] does not show.
fn about(property: &Element) -> Members<'_> {
    let mut all = Members::new();
    let is_evident = match (property.get("type"), &property.get("value")) {
        (None | Some("string" | "class" | "list"), _) => true,
        (Some("bool" | "int" | "float"), Some(_)) => matches!(bare(property), Node::Raw(_)),
        _ => false,
    };
    for key in ["propertytype"].into_iter().chain((!is_evident).then_some("type")) {
        all.extend(property.get(key).map(|value| (key, Node::string(value))));
    }
    let types = class_members(property).map(|(name, member)| (name, about(member)));
    let types: Members<'_> = types
        .filter(|(_, about)| !about.is_empty())
        .map(|(name, about)| (name, Node::Object(about)))
        .collect();
    if !types.is_empty() {
        all.insert("membertypes", Node::Object(types));
    }
    all
}

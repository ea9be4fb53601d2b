//! Reads and writes custom properties in Tiled's JSON.
//!
//! Tiled writes the members of a class as bare values, and takes their types from a project file.
//! So that a map keeps those types without a project, we add a `membertypes` field, which Tiled
//! ignores.

use super::node::{Members, Node};
use crate::json::{Kind, ParseResult, Value};
use crate::tiled::attributes::{parse_flag, parse_integer};
use crate::tiled::element::Element;
use std::collections::BTreeMap;

/// Builds the `properties` element, or returns `None` if it would be empty. Before version 1.2,
/// `values` was an object of values by name, and `types` an object of their types.
pub(super) fn read(values: &Value<'_>, types: Option<&Value<'_>>) -> ParseResult<Option<Element>> {
    let children: ParseResult<Vec<_>> = match &values.kind {
        Kind::Array(items) => items.iter().map(|item| read_typed("property", item)).collect(),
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
) -> ParseResult<BTreeMap<&'a str, &'a Value<'b>>> {
    object.map_or(Ok(BTreeMap::new()), |object| Ok(object.members()?.collect()))
}

/// Reads a property or a list item from an object that has its type and its value.
fn read_typed(name: &str, object: &Value<'_>) -> ParseResult<Element> {
    let element = Element::at(name, object.offset);
    if object.members().is_err() && name == "item" {
        return with_value(element, None, Some(object));
    }
    if object.members().is_err() {
        return Err(object.wrong_type("an object with a name and a value"));
    }
    with_value(element, Some(object), object.get("value"))
}

/// Gives a property's element its type and its value. `type_info` is the name of the type, or an
/// object with that name and further fields.
fn with_value(
    mut element: Element,
    type_info: Option<&Value<'_>>,
    value: Option<&Value<'_>>,
) -> ParseResult<Element> {
    match type_info.map(|type_info| (type_info, &type_info.kind)) {
        Some((_, Kind::String(kind))) => element.set("type", kind),
        Some((type_info, _)) => {
            for (key, value) in
                type_info.members()?.filter(|(key, _)| !["value", "membertypes"].contains(key))
            {
                let is_json = !matches!(value.kind, Kind::String(_));
                element.add(key, if is_json { value.text } else { value.scalar()? }, is_json)?;
            }
        }
        None => {}
    }
    let Some(value) = value else { return Ok(element) };
    if element.get("type").is_none() {
        element.set("type", inferred_type(value));
    }
    match element.get("type") {
        Some("class") => {
            element
                .children
                .extend(read(value, type_info.and_then(|type_info| type_info.get("membertypes")))?);
        }
        Some("list") => {
            let items = value.items()?.iter().map(|item| read_typed("item", item));
            element.children = items.collect::<ParseResult<_>>()?;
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

fn inferred_type(value: &Value<'_>) -> &'static str {
    match value.kind {
        Kind::Bool(_) => "bool",
        Kind::Number if value.text.parse::<i64>().is_ok() => "int",
        Kind::Number => "float",
        Kind::Object(_) => "class",
        Kind::Array(_) => "list",
        Kind::Null | Kind::String(_) | Kind::Cells => "string",
    }
}

/// Converts a property or a list item to JSON.
pub(super) fn write(property: &Element) -> Node<'_> {
    let mut members = extra_type_info(property);
    members.extend(
        property.attributes.iter().map(|attribute| (&*attribute.name, Node::plain(attribute))),
    );
    members.insert("type", Node::string(property.get("type").unwrap_or("string")));
    members.insert("value", bare_value(property));
    Node::Object(members)
}

/// Converts a property's value to JSON, without its name or its type.
fn bare_value(property: &Element) -> Node<'_> {
    let attribute = property.attributes.iter().find(|attribute| attribute.name == "value");
    let text = attribute.map_or("", |attribute| attribute.value.trim_ascii());
    match property.get("type") {
        Some("class") => Node::Object(
            class_members(property).map(|(name, member)| (name, bare_value(member))).collect(),
        ),
        Some("list") => Node::Array(property.children_named("item").map(write).collect()),
        Some("bool") if let Some(flag) = parse_flag(text) => Node::raw(flag.to_string()),
        Some("int" | "object") if let Some(number) = parse_integer(text) => {
            Node::raw(number.to_string())
        }
        // The decimal point is all that tells a class's float member from an integer.
        Some("float")
            if let Some(number) = text.parse().ok().filter(|number: &f64| number.is_finite()) =>
        {
            Node::raw(format!("{number:?}"))
        }
        _ => attribute.map_or(Node::string(""), Node::plain),
    }
}

/// Lists the members of a class property. Of several with one name only the last counts, as it does
/// when they are read.
fn class_members(property: &Element) -> impl Iterator<Item = (&str, &Element)> {
    let members = property.grandchildren("properties", "property");
    let named = members.map(|member| (member.get("name").unwrap_or_default(), member));
    named.collect::<std::collections::BTreeMap<_, _>>().into_iter()
}

/// Returns the type information that cannot be inferred from the result of [`bare_value`].
fn extra_type_info(property: &Element) -> Members<'_> {
    let mut all = Members::new();
    let is_inferable = match (property.get("type"), &property.get("value")) {
        (None | Some("string" | "class" | "list"), _) => true,
        (Some("bool" | "int" | "float"), Some(_)) => matches!(bare_value(property), Node::Raw(_)),
        _ => false,
    };
    for key in ["propertytype"].into_iter().chain((!is_inferable).then_some("type")) {
        all.extend(property.get(key).map(|value| (key, Node::string(value))));
    }
    let types = class_members(property).map(|(name, member)| (name, extra_type_info(member)));
    let types: Members<'_> = types
        .filter(|(_, type_info)| !type_info.is_empty())
        .map(|(name, type_info)| (name, Node::Object(type_info)))
        .collect();
    if !types.is_empty() {
        all.insert("membertypes", Node::Object(types));
    }
    all
}

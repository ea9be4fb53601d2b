//! Writes classes and custom properties.

use crate::import::color_text;
use crate::tiled::Element;
use tilewright_store::{Properties, Property};

/// Adds a class and properties to a new element.
pub(super) fn with(mut element: Element, properties: &Properties) -> Element {
    update(&mut element, properties, None);
    element
}

/// Updates an element's properties, which were read as `old`, to `new`. Unchanged properties keep
/// their elements, and with them what a [`Property`] cannot hold, such as the name of an enum.
pub(super) fn update(element: &mut Element, new: &Properties, old: Option<&Properties>) {
    let old = old.unwrap_or(Properties::NONE);
    if new.class() != old.class() {
        let attribute = match element.name.as_str() {
            "object" | "tile" => "type",
            "property" | "item" => "propertytype",
            _ => "class",
        };
        element.set(attribute, new.class());
    }
    for list in element.children_named_mut("properties") {
        list.children.retain(|property| {
            let name = property.get("name").unwrap_or_default();
            new.get(name) == old.get(name)
        });
    }
    let changed = new.iter().filter(|&(name, value)| old.get(name) != Some(value));
    let changed: Vec<_> = changed
        .map(|(name, value)| typed(Element::new("property").with("name", name), value))
        .collect();
    if !changed.is_empty() {
        element.child_or_new("properties").children.extend(changed);
    }
}

fn typed(element: Element, value: &Property) -> Element {
    let (kind, text) = match value {
        Property::Text(text) => return element.with("value", text),
        Property::Class(members) => return with(element.with("type", "class"), members),
        Property::List(items) => {
            let children = items.iter().map(|item| typed(Element::new("item"), item)).collect();
            return Element { children, ..element.with("type", "list") };
        }
        Property::Bool(flag) => ("bool", flag.to_string()),
        Property::Int(number) => ("int", number.to_string()),
        Property::Float(number) => ("float", number.to_string()),
        Property::Color(color) => ("color", color_text(*color)),
        Property::File(path) => ("file", path.clone()),
        Property::Object(id) => ("object", id.to_string()),
        // A colour is the one type that Tiled lets be unset.
        _ => ("color", String::new()),
    };
    element.with("type", kind).with("value", text)
}

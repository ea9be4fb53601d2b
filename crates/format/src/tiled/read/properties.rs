use crate::json::ParseResult;
use crate::tiled::attributes::parse_integer;
use crate::tiled::element::Element;
use tilewright_store::{Properties, Property};

/// Reads the class and the properties of an element.
pub(super) fn of(element: &Element) -> ParseResult<Properties> {
    on_top_of(Properties::default(), element)
}

/// Reads the class and the properties of an element on top of `inherited`, replacing any of the
/// same name.
pub(super) fn on_top_of(mut inherited: Properties, element: &Element) -> ParseResult<Properties> {
    let class = match element.name.as_str() {
        "object" | "tile" => element.get("type").or(element.get("class")),
        "property" | "item" => element.get("propertytype"),
        _ => element.get("class"),
    };
    if let Some(class) = class {
        inherited.set_class(class);
    }
    for property in element.grandchildren("properties", "property") {
        inherited.set(property.string("name"), value(property)?);
    }
    Ok(inherited)
}

fn value(property: &Element) -> ParseResult<Property> {
    let value = match property.get("type") {
        Some("bool") => property.flag("value")?.map(Property::Bool),
        Some("int") => property.parse("value", "an integer", parse_integer)?.map(Property::Int),
        Some("float") => {
            property.parse("value", "a number", |text| text.parse().ok())?.map(Property::Float)
        }
        Some("color") => property.color("value")?.map(Property::Color),
        Some("object") => property.integer("value", 0..=u32::MAX)?.map(Property::Object),
        Some("file") => Some(Property::File(property.string("value"))),
        Some("class") => Some(Property::Class(of(property)?)),
        Some("list") => Some(Property::List(
            property.children_named("item").map(value).collect::<ParseResult<_>>()?,
        )),
        _ => Some(Property::Text(property.string("value"))),
    };
    Ok(value.unwrap_or(Property::Unset))
}

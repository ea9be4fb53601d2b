//! Reads what an `object` element itself specifies, whether it is in a map, a tileset or a template.

use super::properties;
use crate::json::ParseResult;
use crate::tiled::Element;
use crate::tiled::attributes::parse_number;
use tilewright_grid::{Tile, Vec2};
use tilewright_store::{Object, Shape};

/// Overwrites an object, which may come from a template, with what its element specifies.
pub(super) fn apply(element: &Element, object: &mut Object) -> ParseResult<()> {
    object.id = element.integer("id", 0..=u32::MAX)?.unwrap_or(0);
    object.position = element.vector(["x", "y"], 0.0)?;
    if let Some(name) = element.get("name") {
        object.name = name.to_owned();
    }
    let size = element.vector(["width", "height"], 0.0)?;
    if element.get("template").is_none() || (size.x > 0.0 && size.y > 0.0) {
        object.size = size;
    }
    object.degrees = element.number("rotation")?.unwrap_or(object.degrees);
    object.visible = element.flag("visible")?.unwrap_or(object.visible);
    object.opacity = element.opacity()?.unwrap_or(object.opacity);
    object.properties = properties::on_top_of(std::mem::take(&mut object.properties), element)?;
    for child in &element.children {
        object.shape = match child.name.as_str() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "text" => Shape::Text(child.text.clone()),
            _ => continue,
        };
    }
    if let Some(tile) = own_tile(element)? {
        object.shape = Shape::Tile(tile);
    }
    Ok(())
}

pub(super) fn own_tile(element: &Element) -> ParseResult<Option<Tile>> {
    Ok(element.integer("gid", 0..=u32::MAX)?.map(Tile::from_bits).filter(|tile| !tile.is_empty()))
}

fn points(element: &Element) -> ParseResult<Vec<Vec2>> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Vec2::new(parse_number(x)?, parse_number(y)?))
    };
    let all = |text: &str| text.split_ascii_whitespace().map(point).collect();
    Ok(element.parse("points", "points such as \"0,0 16,8.5\"", all)?.unwrap_or_default())
}

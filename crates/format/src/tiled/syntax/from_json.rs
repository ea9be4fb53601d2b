//! Parses Tiled's JSON into a tree of elements.

use super::json_properties;
use super::schema::{self, IMAGE, MemberForm};
use crate::LoadErrorKind::{FileName, Limit, MissingField, OutOfRange};
use crate::json::{Kind, ParseError, ParseResult, Value};
use crate::tiled::element::{Element, MAX_DEPTH};
use crate::tiled::words::{self, LAYERS};
use std::collections::BTreeMap;

/// Parses a file into a tree whose root is named `kind`, unless the file's own `type` names another
/// kind.
pub(super) fn read(text: &str, kind: &str) -> ParseResult<Element> {
    let root = Value::parse(text)?;
    for (mark, cause) in [
        ("atlas", "a map's file name must end in .tilemap.json if it is a native map"),
        ("jsonVersion", "a map's file name must end in .ldtk if it is an LDtk project"),
    ] {
        if root.get(mark).is_some() && root.get("orientation").is_none() && kind == "map" {
            return Err(ParseError::new(root.offset, FileName, cause));
        }
    }
    let stated = root.get("type").and_then(|kind| kind.scalar().ok());
    let stated = stated.filter(|kind| ["map", "tileset", "template"].contains(kind));
    let tree = element(stated.unwrap_or(kind), &root)?;
    check_depth(&tree, 1).map(|()| tree)
}

fn check_depth(element: &Element, depth: usize) -> ParseResult<()> {
    if depth > MAX_DEPTH {
        return Err(element
            .error(Limit, format!("the file passes the limit of {MAX_DEPTH} nested elements")));
    }
    element.children.iter().try_for_each(|child| check_depth(child, depth + 1))
}

fn element(name: &str, object: &Value<'_>) -> ParseResult<Element> {
    let mut element = Element::at(name, object.offset);
    if let Some(properties) = object.get("properties") {
        element.children.extend(json_properties::read(properties, object.get("propertytypes"))?);
    }
    for (key, value) in object.members().map_err(|error| error.with_label(name.to_owned()))? {
        member(&mut element, key, value)
            .map_err(|error| error.or_with_label(|| format!("{name}.{}", key.escape_debug())))?;
    }
    if let Some(properties) = object.get("tileproperties") {
        add_tile_properties(&mut element, properties, object.get("tilepropertytypes"))?;
    }
    Ok(element)
}

fn member(parent: &mut Element, key: &str, value: &Value<'_>) -> ParseResult<()> {
    if let Some(&(_, form)) = schema::members(&parent.name).iter().find(|(known, _)| *known == key)
    {
        return children(parent, key, form, value);
    }
    let of_image =
        IMAGE.iter().find(|(_, member)| *member == key && schema::has_image(&parent.name));
    if let Some((attribute, _)) = of_image {
        image_member(parent.child_or_new("image"), attribute, value.scalar()?);
        return Ok(());
    }
    let type_is_the_name =
        parent.is_layer() || matches!(&*parent.name, "map" | "tileset" | "template");
    match (&*parent.name, key, &value.kind) {
        (_, "properties" | "propertytypes" | "tileproperties" | "tilepropertytypes", _) => {}
        (_, "type", _) if type_is_the_name => {}
        ("layer", "data" | "chunks" | "encoding" | "compression", _) => {
            member(parent.child_or_new("data"), key, value)?;
        }
        ("data" | "chunk", "data", Kind::Cells) => {
            parent.cells = value.offset + 1..value.offset + value.text.len() - 1;
        }
        ("data" | "chunk", "data", Kind::Array(items)) => {
            parent.text = joined(items)?;
        }
        ("data" | "chunk", "data", _) | ("text", "text", _) => parent.text = value.scalar()?.into(),
        ("wangtile", "wangid", Kind::Array(items)) | ("tile", "terrain", Kind::Array(items)) => {
            parent.set(key, joined(items)?);
        }
        (_, _, Kind::Bool(flag)) if schema::is_flag(key) => parent.set(key, u8::from(*flag)),
        (_, _, Kind::String(text)) => parent.add(key, text, false)?,
        _ => parent.add(key, value.text, true)?,
    }
    Ok(())
}

fn joined(items: &[Value<'_>]) -> ParseResult<String> {
    Ok(items.iter().map(Value::scalar).collect::<ParseResult<Vec<_>>>()?.join(","))
}

fn image_member(image: &mut Element, attribute: &str, value: &str) {
    let embedded = value.strip_prefix("data:image/").and_then(|url| url.split_once(";base64,"));
    match (attribute, embedded) {
        ("source", Some((format, bytes))) => {
            image.set("format", format);
            let data = image.child_or_new("data");
            data.set("encoding", "base64");
            data.text = bytes.to_owned();
        }
        ("trans", _) => image.set(attribute, value.trim_start_matches('#')),
        _ => image.set(attribute, value),
    }
}

fn children(
    parent: &mut Element,
    key: &str,
    form: MemberForm,
    value: &Value<'_>,
) -> ParseResult<()> {
    let all = |name| -> ParseResult<Vec<_>> {
        value.items()?.iter().map(|item| element(name, item)).collect()
    };
    let empty = |name| Element::at(name, value.offset);
    parent.children.extend(match (form, &value.kind) {
        (MemberForm::One, _) => vec![element(key, value)?],
        // Before version 1.2, tiles were an object with their ids for keys.
        (MemberForm::Many("tile"), Kind::Object(_)) => {
            let tile = |(id, tile)| Ok(element("tile", tile)?.with("id", id));
            value.members()?.map(tile).collect::<ParseResult<_>>()?
        }
        (MemberForm::Many(name), _) => all(name)?,
        (MemberForm::Listed(list, name), _) => {
            vec![Element { children: all(name)?, ..empty(list) }]
        }
        (MemberForm::Layers, _) => value.items()?.iter().map(layer).collect::<ParseResult<_>>()?,
        (MemberForm::Flag, Kind::Bool(false)) => Vec::new(),
        (MemberForm::Flag, _) => vec![empty(key)],
        (MemberForm::Points, _) => {
            let points: Vec<_> = value.items()?.iter().map(point).collect::<ParseResult<_>>()?;
            vec![empty(key).with("points", points.join(" "))]
        }
    });
    Ok(())
}

fn layer(object: &Value<'_>) -> ParseResult<Element> {
    let refuse = |kind, cause: String| {
        ParseError::new(object.offset, kind, cause).with_label("layer".into())
    };
    let kind = object.get("type").ok_or_else(|| refuse(MissingField, "missing \"type\"".into()))?;
    let name = words::word_for(LAYERS, kind.scalar()?).ok_or_else(|| {
        let found = crate::error::shortened(kind.text);
        refuse(
            OutOfRange,
            format!("found the type {found}, expected tilelayer, objectgroup, imagelayer or group"),
        )
    })?;
    element(name, object)
}

fn point(object: &Value<'_>) -> ParseResult<String> {
    let part = |axis| object.get(axis).ok_or_else(|| object.wrong_type("a point with x and y"));
    Ok(format!("{},{}", part("x")?.scalar()?, part("y")?.scalar()?))
}

/// Moves `tileproperties` into the tiles. Before version 1.2, Tiled stored them apart from the
/// tiles.
fn add_tile_properties(
    tileset: &mut Element,
    all: &Value<'_>,
    types: Option<&Value<'_>>,
) -> ParseResult<()> {
    let types = json_properties::by_name(types)?;
    let tiles = tileset.children.iter().enumerate().filter(|(_, child)| child.name == "tile");
    let places: BTreeMap<_, _> = tiles.map(|(place, tile)| (tile.string("id"), place)).collect();
    for (id, properties) in all.members()? {
        let place = places.get(id).copied().unwrap_or_else(|| {
            tileset.children.push(Element::at("tile", properties.offset).with("id", id));
            tileset.children.len() - 1
        });
        let properties = json_properties::read(properties, types.get(id).copied())?;
        tileset.children[place].children.extend(properties);
    }
    Ok(())
}

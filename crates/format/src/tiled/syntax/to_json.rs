//! Prints a tree of elements as Tiled's JSON.

use super::json_properties;
use super::node::{Members, Node};
use super::schema::{self, IMAGE, MemberForm};
use crate::losses::Losses;
use crate::tiled::attributes::parse_flag;
use crate::tiled::element::{Attribute, Element};
use crate::tiled::words::{self, LAYERS};

pub(in crate::tiled) fn to_json(tree: &Element, losses: &mut Losses) -> String {
    let mut out = String::new();
    Node::Object(members(tree, losses)).print(&mut out, 0);
    out + "\n"
}

fn members<'a>(element: &'a Element, losses: &mut Losses) -> Members<'a> {
    let mut all: Members<'a> =
        defaults(element).iter().map(|&(key, json)| (key, Node::raw(json))).collect();
    for attribute in &element.attributes {
        if is_reserved(element, &attribute.name) {
            losses.add(format!("the attribute {:?} of {}", attribute.name, element.label()));
        } else if let Some(value) = value(attribute) {
            all.insert(&attribute.name, value);
        }
    }
    if let Some(kind) =
        words::value_for(LAYERS, &element.name).or((element.name == "map").then_some("map"))
    {
        all.insert("type", Node::string(kind));
    }
    for child in children_to_write(element, losses) {
        add_child(&mut all, element, child, losses);
    }
    match element.name.as_str() {
        "text" => drop(all.insert("text", Node::string(&element.text))),
        "data" | "chunk" if element.text.starts_with('\n') => {
            all.insert("data", Node::Csv(&element.text));
        }
        "data" | "chunk" if !element.text.is_empty() => {
            drop(all.insert("data", Node::string(&element.text)))
        }
        // An infinite map's layer may have no chunks.
        "data" => drop(all.entry("chunks").or_insert(Node::Array(Vec::new()))),
        _ => losses.add_if(!element.text.is_empty(), "text in an element that has no use for it"),
    }
    all
}

/// Selects the children to write. Where the XML repeats a child that JSON can hold only once, this
/// keeps the one that a reader would use: an object's last shape, or the first of anything else.
fn children_to_write<'a>(element: &'a Element, losses: &mut Losses) -> Vec<&'a Element> {
    let is_single = |child: &&Element| schema::is_single(&element.name, &child.name);
    let (singles, mut written): (Vec<_>, Vec<_>) = element.children.iter().partition(is_single);
    let mut chosen: Vec<&Element> = Vec::new();
    for &child in &singles {
        if element.name == "object" {
            chosen = vec![child];
        } else if chosen.iter().all(|first| first.name != child.name) {
            chosen.push(child);
        }
    }
    if chosen.len() < singles.len() {
        losses.add(format!("the repeated elements in {}", element.label()));
    }
    written.extend(chosen);
    written
}

/// The members that XML may leave out, but that Tiled or other readers expect in JSON.
fn defaults(element: &Element) -> &'static [(&'static str, &'static str)] {
    const LAYER: [(&str, &str); 6] = [
        ("objects", "[]"),
        ("name", "\"\""),
        ("opacity", "1"),
        ("visible", "true"),
        ("x", "0"),
        ("y", "0"),
    ];
    match element.name.as_str() {
        "map" => &[("infinite", "false"), ("layers", "[]"), ("tilesets", "[]")],
        "objectgroup" => &LAYER,
        "layer" | "imagelayer" | "group" => &LAYER[1..],
        "tileset" if element.get("source").is_none() => {
            &[("margin", "0"), ("spacing", "0"), ("tilewidth", "1"), ("tileheight", "1")]
        }
        "object" if element.get("template").is_none() => &[
            ("name", "\"\""),
            ("rotation", "0"),
            ("visible", "true"),
            ("x", "0"),
            ("y", "0"),
            ("width", "0"),
            ("height", "0"),
        ],
        "wangcolor" => &[("probability", "1")],
        _ => &[],
    }
}

/// Whether a member of this name stands for something other than an attribute.
fn is_reserved(element: &Element, name: &str) -> bool {
    schema::members(&element.name).iter().any(|&(key, _)| key == name)
        || (schema::has_image(&element.name) && IMAGE.iter().any(|&(_, key)| key == name))
        || ["properties", "propertytypes", "tileproperties", "tilepropertytypes"].contains(&name)
        || (element.name == "layer"
            && ["data", "chunks", "encoding", "compression"].contains(&name))
        // The members of `data` are merged into its layer's, where any others could clash.
        || (element.name == "data" && !["encoding", "compression"].contains(&name))
}

fn value(attribute: &Attribute) -> Option<Node<'_>> {
    let Attribute { name, value, is_json } = attribute;
    let (is_flag, is_numeric) = (schema::is_flag(name), schema::is_numeric(name));
    Some(match parse_flag(value.trim_ascii()) {
        _ if value.is_empty() && (is_flag || is_numeric) => return None,
        Some(flag) if is_flag => Node::raw(flag.to_string()),
        _ if is_numeric && !is_json => Node::number(value),
        _ if name == "wangid" && !is_json => {
            Node::Array(value.split(',').map(Node::number).collect())
        }
        _ => Node::plain(attribute),
    })
}

fn add_child<'a>(all: &mut Members<'a>, parent: &Element, child: &'a Element, losses: &mut Losses) {
    let name = child.name.as_str();
    let place = schema::members(&parent.name).iter().find(|&&(key, form)| match form {
        MemberForm::One | MemberForm::Flag | MemberForm::Points => key == name,
        MemberForm::Many(item) | MemberForm::Listed(item, _) => item == name,
        MemberForm::Layers => child.is_layer(),
    });
    let mut object = |element| Node::Object(members(element, losses));
    match (name, place) {
        (_, Some(&(key, MemberForm::One))) => drop(all.insert(key, object(child))),
        (_, Some(&(key, MemberForm::Many(_) | MemberForm::Layers))) => {
            append(all, key, [object(child)])
        }
        (_, Some(&(key, MemberForm::Listed(_, item)))) => {
            append(all, key, child.children_named(item).map(object))
        }
        (_, Some(&(key, MemberForm::Flag))) => drop(all.insert(key, Node::raw("true"))),
        (_, Some(&(key, MemberForm::Points))) => drop(all.insert(key, points(child))),
        ("properties", _) if parent.name != "data" => {
            append(all, "properties", child.children_named("property").map(json_properties::write))
        }
        ("data", _) if parent.name == "layer" => all.extend(members(child, losses)),
        ("image", _) if schema::has_image(&parent.name) => add_image(all, child, losses),
        _ => losses.add(format!("the element {name:?} in {}", parent.label())),
    }
}

fn append<'a>(all: &mut Members<'a>, key: &'a str, items: impl IntoIterator<Item = Node<'a>>) {
    match all.get_mut(key) {
        Some(Node::Array(list)) => list.extend(items),
        _ => drop(all.insert(key, Node::Array(items.into_iter().collect()))),
    }
}

fn points(line: &Element) -> Node<'_> {
    let pairs = line.get("points").unwrap_or_default().split_ascii_whitespace();
    let point = |(x, y)| Node::Object([("x", Node::number(x)), ("y", Node::number(y))].into());
    Node::Array(pairs.filter_map(|pair| pair.split_once(',')).map(point).collect())
}

fn add_image<'a>(all: &mut Members<'a>, image: &'a Element, losses: &mut Losses) {
    for (attribute, key) in IMAGE {
        let Some(value) = image.get(attribute) else { continue };
        all.insert(
            key,
            match attribute {
                "source" => Node::string(value),
                "trans" => Node::string(format!("#{}", value.trim_ascii().trim_start_matches('#'))),
                _ => Node::number(value),
            },
        );
    }
    if let (None, Some(data)) = (image.get("source"), image.child("data")) {
        losses.add("an embedded image in a form that Tiled reads");
        let (format, bytes) = (image.get("format").unwrap_or("png"), data.text.trim_ascii());
        all.insert("image", Node::string(format!("data:image/{format};base64,{bytes}")));
    }
}

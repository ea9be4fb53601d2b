//! The parameters and options in the Lua annotations, held to the bindings.

use crate::workshop::Workshop;
use serde_json::json;
use std::collections::BTreeMap;

const ANNOTATIONS: &str = include_str!("../../assets/tilewright.lua");

/// A parameter as a Lua table, from its name with any `?` and its type.
fn parameter(name: &str, kind: &str) -> String {
    let (is_optional, name) = (name.ends_with('?'), name.trim_end_matches('?'));
    format!("{{ name = {name:?}, type = {kind:?}, is_optional = {is_optional} }},")
}

/// The Lua table `CALLS`, with every annotated function that belongs to a class.
fn calls() -> String {
    let call = |block: &str| {
        let (name, listed) = block.split_once("\nfunction ")?.1.split_once('(')?;
        let (class, call) = name.split_once([':', '.'])?;
        let annotated = block.lines().filter_map(|line| line.strip_prefix("---@param "));
        let annotated: Vec<_> = annotated.filter_map(|rest| rest.split_once(' ')).collect();
        let names: Vec<_> = annotated.iter().map(|(name, _)| name.trim_end_matches('?')).collect();
        assert!(listed.starts_with(&format!("{})", names.join(", "))), "{name}");

        let overload = block.split_once("---@overload fun(self: ").filter(|_| class != "Rigidbody");
        let has_pair = names.iter().any(|name| ["x", "x1"].contains(name));
        assert!(class != "Tilemap" || overload.is_some() == has_pair, "{name}");
        let overload = overload.map_or("nil".into(), |(_, rest)| {
            let pairs = rest.split(')').next().unwrap().split(", ").skip(1);
            let pairs = pairs.filter_map(|pair| pair.split_once(": "));
            format!("{{ {} }}", pairs.map(|(name, kind)| parameter(name, kind)).collect::<String>())
        });
        let fixed = annotated.iter().filter(|(name, _)| *name != "...");
        let parameters: String = fixed.map(|(name, kind)| parameter(name, kind)).collect();
        let is_method = name.contains(':');
        (!names.contains(&"...")).then(|| {
            format!(
                "{{ class = {class:?}, name = {call:?}, is_method = {is_method}, \
             parameters = {{ {parameters} }}, overload = {overload} }},\n"
            )
        })
    };
    let calls: Vec<_> = ANNOTATIONS.split("\n\n").filter_map(call).collect();
    assert!(calls.len() > 160, "{}", calls.len());
    format!("CALLS = {{ {} }}\n", calls.concat())
}

/// The Lua table `FIELDS`, with the sorted fields of each class, its parent's included.
fn fields() -> String {
    let (mut classes, mut class) = (BTreeMap::<&str, (&str, Vec<&str>)>::new(), "");
    for line in ANNOTATIONS.lines() {
        if let Some(rest) = line.strip_prefix("---@class ") {
            let (name, parent) = rest.split_once(": ").unwrap_or((rest, ""));
            classes.insert(name, (parent, Vec::new()));
            class = name;
        } else if let Some(field) = line.strip_prefix("---@field ") {
            classes.get_mut(class).unwrap().1.extend(field.split([' ', '?']).next());
        }
    }
    let entry = |(name, (parent, own)): (&&str, &(&str, Vec<&str>))| {
        let mut all = [&own[..], classes.get(parent).map_or(&[], |parent| &parent.1)].concat();
        all.sort_unstable();
        format!("[{name:?}] = {:?},\n", all.join(" "))
    };
    format!("FIELDS = {{ {} }}\n", classes.iter().map(entry).collect::<String>())
}

#[test]
fn every_call_has_the_parameters_and_options_of_its_annotation() {
    let shop = Workshop::empty();
    shop.run(&["new", ".", "--template", "blank"]).ok();
    shop.copy("farm/images", "images");
    shop.copy("farm/maps", "maps");
    shop.write("sounds/tone.ogg", include_bytes!("../../../player/tests/tone.ogg"));
    shop.write("component_types/Probe.lua", calls() + &fields() + include_str!("annotations.lua"));
    let map = json!({"map": {"type": "Tilemap", "map_resource": "farm.tilemap.json"}});
    let probe = json!({"probe": {"type": "Probe"}, "body": {"type": "Rigidbody"}});
    let actors = json!([
        {"name": "world", "components": map}, {"name": "other", "components": map}, {"components": probe}
    ]);
    shop.scene("main", actors);
    assert_eq!(shop.play(1).ok(), "checked true");
}

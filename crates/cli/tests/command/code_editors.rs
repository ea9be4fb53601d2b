//! The Lua annotations, the JSON Schema and the completions, held to the code.

use crate::workshop::{Workshop, fixture};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use tilewright_oracles::say_skipped;

fn new_project() -> Workshop {
    let shop = Workshop::empty();
    shop.run(&["new", ".", "--template", "blank"]).ok();
    shop
}

/// A function or a field of a class, or a global function, whose class is `_G`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    class: String,
    name: String,
}

fn annotated(shop: &Workshop) -> BTreeSet<Member> {
    let (text, mut class) = (shop.read(".tilewright/tilewright.lua"), "");
    let word = |text| str::split(text, [' ', ':', '?', '(']).next().unwrap();
    let members = text.lines().filter_map(|line| {
        class = line.strip_prefix("---@class ").map_or(class, word);
        let function = line.strip_prefix("function ").and_then(|rest| rest.split('(').next());
        let function = function.map(|name| name.split_once([':', '.']).unwrap_or(("_G", name)));
        function.or(line.strip_prefix("---@field ").map(|field| (class, word(field))))
    });
    members.map(|(class, name)| Member { class: class.into(), name: name.into() }).collect()
}

fn sources(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| fs::read_to_string(&path).unwrap_or_else(|_| sources(&path))).collect()
}

#[test]
fn all_that_is_annotated_is_there_and_every_global_is_annotated() {
    let (shop, mut script) = (new_project(), String::new());
    let members = annotated(&shop);
    for Member { class, name } in &members {
        script += &format!("check('{class}', '{name}')\n");
    }
    let script = format!(
        "Probe = {{}}
        local function lacks(object, name) return select(2, pcall(function() return object[name] end)) == nil end
        function Probe:OnStart()
            local get = function(type) return self.actor:GetComponent(type) end
            local map, seen = Actor.Find('world'):GetComponent('Tilemap'), {{}}
            local objects = {{ Tilemap = map, ActorRef = self.actor, Component = get('Transform'), Vector2 = Vector2(0, 0),
                Transform = get('Transform'), Rigidbody = get('Rigidbody'), SpriteRenderer = get('SpriteRenderer') }}
            local function check(class, name)
                local object = objects[class] or _G[class]
                seen[class .. '.' .. name] = true
                if object and lacks(object, name) then print('missing', class, name) end
            end
            map:MakeEndless({{ generator = function(chunk)
                if objects.Chunk then return end
                objects.Chunk = chunk
                objects.Tilemap = nil
                {script}
            end }})
            map:WaitFor(0, 0)
            objects.Tilemap = map
            for line in ([[{script}]]):gmatch('Tilemap., .([%w_]+)') do check('Tilemap', line) end
            for class, table in pairs(_G) do
                if class:match('^%u') and type(table) == 'table' and class ~= 'Probe' and class ~= 'View' then
                    for name in pairs(table) do
                        if not seen[class .. '.' .. name] then print('not annotated', class, name) end
                    end
                end
            end
        end"
    );
    shop.write("component_types/Probe.lua", script);
    let all = ["Probe", "Transform", "Rigidbody", "SpriteRenderer"]
        .map(|it| (it.into(), json!({"type": it})));
    let map = json!({"map": {"type": "Tilemap", "map_resource": "world.tilemap.json"}});
    let probe = json!({"components": Value::Object(all.into_iter().collect())});
    shop.scene("main", json!([{"name": "world", "components": map}, probe]));

    let said = shop.play(1).ok();
    // Only `exec` has two of these, and only an imported map a background.
    let expected = "missing Image Save\nmissing _G tick\nmissing Tilemap background";
    assert_eq!(said, expected);
    shop.write("a.lua", "print(type(tick), type(Image.Save))");
    assert_eq!(shop.run(&["exec", "maps/world.tilemap.json", "a.lua"]).ok(), "function function");
}

/// Lua cannot list what a userdata has, so this reads what the code registers.
#[test]
fn every_method_field_and_option_in_the_code_is_annotated() {
    let names: BTreeSet<_> = annotated(&new_project()).into_iter().map(|it| it.name).collect();
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let code = sources(&crates.join("lua/src")) + &sources(&crates.join("player/src/api"));
    let code: String = code.split_whitespace().collect();
    let marks = [
        "add_method(",
        "add_method_mut(",
        "add_xy_method(",
        "add_xy_method_mut(",
        "add_field(",
        "_get(",
        ".call(",
        "options.get(",
        "options.set(",
    ];
    let quoted = |mark| {
        code.split(mark)
            .skip(1)
            .filter_map(|rest| rest.strip_prefix('"')?.split('"').next()?.rsplit(':').next())
    };
    let registered: BTreeSet<_> = marks.into_iter().flat_map(quoted).collect();
    assert!(registered.len() > 130, "{}", registered.len());
    let left_out: Vec<_> =
        registered.iter().filter(|&&name| name != "Tilemap" && !names.contains(name)).collect();
    assert!(left_out.is_empty(), "{left_out:?}");
}

/// The map with one value replaced, removed or added, in every way that concerns that value alone.
fn altered(map: &Value) -> Vec<Value> {
    let places = "/version /width /height /cell_size /atlas /atlas/image /atlas/columns /atlas/rows \
        /atlas/tile_width_px /atlas/tile_height_px /layers /layers/ground /layers/solid /layers/solid/cells \
        /layers/solid/cells/0 /layers/solid/sorting_order /autotile /autotile/frame_on_load /autotile/terrains \
        /autotile/terrains/0/name /autotile/terrains/0/connect /autotile/terrains/0/frames \
        /autotile/terrains/0/frames/3 /autotile/terrains/0/frames/3/0";
    let values = [
        json!(null),
        json!(true),
        json!(-1),
        json!(0),
        json!(1.5),
        json!(1_u64 << 32),
        json!(""),
        json!([]),
        json!({}),
    ];
    let mut all = vec![map.clone()];
    for place in places.split_whitespace() {
        let mut alter = |place: &str, change: &dyn Fn(&mut Value)| {
            let mut copy = map.clone();
            copy.pointer_mut(place).map(change);
            all.push(copy);
        };
        values.iter().for_each(|value| alter(place, &|old| *old = value.clone()));
        let (parent, key) = place.rsplit_once('/').unwrap();
        alter(parent, &|it| _ = it.as_object_mut().map(|it| it.remove(key)));
        alter(parent, &|it| _ = it.as_object_mut().map(|it| it.insert("Odd".into(), json!(1))));
    }
    all
}

#[test]
fn the_schema_takes_the_maps_that_the_loader_takes() {
    let shop = Workshop::empty();
    shop.run(&["new", ".", "--template", "blank"]).ok();
    shop.copy("farm/images", "images");
    let farm = fs::read(fixture("farm/maps/farm.tilemap.json")).unwrap();
    let mut maps = altered(&serde_json::from_str(&shop.read("maps/world.tilemap.json")).unwrap());
    maps.push(serde_json::from_slice(&farm).unwrap());
    let files: Vec<_> = (0..maps.len()).map(|index| format!("maps/{index}.tilemap.json")).collect();
    files.iter().zip(&maps).for_each(|(file, map)| shop.write(file, map.to_string()));

    let mut validator = Command::new("jsonschema");
    validator
        .args(["--error-format", "{file_name}", "--output", "plain"])
        .current_dir(shop.path(""));
    validator
        .args(files.iter().flat_map(|file| ["-i", file]))
        .arg(".tilewright/tilemap.schema.json");
    let Ok(verdicts) = validator.output() else {
        return say_skipped("Python's jsonschema is not installed");
    };
    let by_schema = String::from_utf8_lossy(&verdicts.stderr);
    let arguments: Vec<_> = ["check"].into_iter().chain(files.iter().map(String::as_str)).collect();
    let by_loader = shop.run(&arguments).messages();
    for (file, map) in files.iter().zip(&maps) {
        let cause = by_loader.lines().find(|line| line.contains(file));
        assert_eq!(by_schema.contains(file), cause.is_some(), "{cause:?}: {map}");
    }
    assert!((100..maps.len() - 10).contains(&by_loader.matches(".tilemap.json: ").count()));
}

#[test]
fn bash_completes_commands_and_flags() {
    let shop = Workshop::empty();
    shop.write("complete.bash", shop.run(&["completions", "bash"]).ok());
    let script = "source complete.bash; COMP_WORDS=(tilewright render --sca); COMP_CWORD=2
        _tilewright tilewright --sca render; echo ${COMPREPLY[*]}";
    match Command::new("bash").args(["-c", script]).current_dir(shop.path("")).output() {
        Ok(output) => assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "--scale"),
        Err(_) => say_skipped("bash is not installed"),
    }
}

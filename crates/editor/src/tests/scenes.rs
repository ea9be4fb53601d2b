use super::*;

const SCENE: &str = r#"{
	"actors": [
		{"components": {"at": {"y": 0.0, "type": "Transform", "x": 0e0},
		                "map": {"map_resource": "level.tilemap.json", "type": "Tilemap"}},
		 "name": "left", "uid": "7"},
		{"template": "island", "name": "right"},
		{"name": "hero", "components": {"script": {"type": "Hero", "zeal": [1.50, {"b": 1, "a": 2}]}}}
	]
}
"#;

fn project() -> Folder {
    let folder = Folder::new();
    folder.write(SCENE_FILE, SCENE);
    let map =
        r#""m": {"type": "Tilemap", "map_resource": "./level.tilemap.json", "solid": "ground"}"#;
    let template =
        format!(r#"{{"components": {{{map}, "t": {{"type": "Transform", "x": 25, "y": 1}}}}}}"#);
    folder.write("actor_templates/island.template", &template);
    folder
}

fn instances(user: &User) -> Vec<&LiveMap> {
    user.editor().workspace.instances.iter().map(|instance| instance.preview.map()).collect()
}

#[test]
fn every_instance_of_the_painted_resource_follows_with_its_own_roles() {
    let folder = project();
    let mut user = folder.edit("");
    let built = |user: &User| user.editor().workspace.instances[1].drawer.batches_built();
    user.click("ground").drag(&[(2, 2), (5, 2)]).click("solid").drag(&[(8, 8)]);
    let before = built(&user);
    user.drag(&[(9, 9)]).save();
    assert_eq!(built(&user), before + 1);

    let solid = instances(&user).into_iter().map(|map| map.is_solid(CellPos::new(3, 2)));
    assert!(solid.eq([false, true]));
    assert!(instances(&user).iter().all(|map| count(map, "ground") == 4));
    assert_eq!((count(&folder.load(MAP), "ground"), folder.read(SCENE_FILE).as_str()), (4, SCENE));
}

#[test]
fn moving_actors_changes_only_their_numbers_in_the_file() {
    let folder = project();
    let mut user = folder.edit(SCENE_FILE);
    user.key(Key::M).drag(&[(2, 2), (4, 2), (5, 2)]).drag(&[(30, 4), (30, 6)]).save();
    let origins: Vec<_> = instances(&user).iter().map(|map| map.origin()).collect();
    assert_eq!(origins, [Vec2::new(3.0, 0.0), Vec2::new(25.0, 3.0)]);
    let moved = SCENE.replace("0e0", "3");
    let both = moved.replace(r#""right""#, r#""right", "components": {"t": {"y": 3}}"#);
    assert_eq!((folder.read(SCENE_FILE), count(user.map(), "solid")), (both, 0));

    // Undo goes back through the map and the scene in order.
    user.key(Key::B).drag(&[(1, 1)]).undo().undo().save();
    assert_eq!((folder.read(SCENE_FILE), count(user.map(), "solid")), (moved, 0));
}

#[test]
fn an_empty_tilemap_is_added_and_given_a_resource() {
    let folder = project();
    folder.write("maps/deep/broken.tilemap.json", "{");
    let mut user = folder.edit(SCENE_FILE);
    user.click("Add Tilemap").save();
    let actor = r#"{"uid": 8, "name": "tilemap", "components": {"map": {"type": "Tilemap", "map_resource": ""}}}"#;
    assert_eq!(folder.read(SCENE_FILE), SCENE.replace("}\n\t]", &format!("}},\n\t\t{actor}\n\t]")));

    user.click("Map resource").click("deep/broken.tilemap.json").sees("line 1");
    user.click("Map resource").click("level.tilemap.json").enter("Actor y", "-13").save();
    assert_eq!(instances(&folder.edit(SCENE_FILE))[2].origin(), Vec2::new(0.0, -13.0));
}

#[test]
fn a_scenes_edits_are_recovered_too() {
    let folder = project();
    folder.edit(SCENE_FILE).enter("Actor x", "4.5");
    assert_eq!(folder.read(SCENE_FILE), SCENE);
    folder.edit(SCENE_FILE).click("Recover").save();
    assert_eq!(folder.read(SCENE_FILE), SCENE.replace("0e0", "4.5"));
}

//! Objects, and the switch for which layers collide.

use super::*;

const OBJECTS: &str = r#"<objectgroup id="3" name="Zones">
 <object id="2" name="pond" x="56" y="16" width="96" height="96"><ellipse/>
  <properties><property name="depth" type="float" value="2.5"/><property name="owner" type="object" value="1"/></properties>
 </object>
 <object id="3" type="chest" gid="5" x="88" y="64" width="16" height="16"/>
 <object id="4" name="fence" x="160" y="120" rotation="180"><polyline points="0,0 100,0"/></object>
</objectgroup></map>"#;

fn with_objects() -> Folder {
    let folder = Folder::new();
    folder.write(TMX, &tmx(ORTHOGONAL).replace("</map>", OBJECTS));
    folder
}

#[test]
fn a_click_shows_the_properties_of_the_smallest_object_and_then_of_the_next() {
    let folder = with_objects();
    let mut user = folder.edit(TMX);
    let title = |user: &mut User| user.editor().inspected_object().map(|it| it.title().to_owned());
    assert_eq!(title(user.key(Key::V).drag(&[(3, 3)]).sees("tile 5")).unwrap(), "chest");
    user.drag(&[(3, 3)]).sees("pond").sees("depth").sees("2.5").sees("object 1");
    assert_eq!(title(user.drag(&[(4, 7)])).unwrap(), "fence");
    // This cell is in the corner of the ellipse's box, but outside the ellipse.
    assert_eq!(title(user.drag(&[(1, 1)])), None);
    assert_eq!(title(user.click("Show Zones").drag(&[(3, 3)])), None);
    assert!(!user.editor().workspace.is_modified());
}

#[test]
fn objects_are_outlined_until_that_is_switched_off() {
    let folder = with_objects();
    let mut user = folder.edit(TMX);
    let has_ellipse = |user: &mut User| {
        let is_it = |shape: &egui::Shape| matches!(shape, egui::Shape::Path(path) if path.points.len() == 32);
        user.0.output().shapes.iter().any(|it| is_it(&it.shape))
    };
    assert!(has_ellipse(&mut user) && !has_ellipse(user.key(Key::J)));
}

#[test]
fn in_a_scene_the_switch_is_saved_and_keeps_the_other_layers_rules() {
    let folder = with_objects();
    folder.write_scene("a.tmx", "");
    let mut user = folder.edit("");
    user.click("Colliders").drag(&[(2, 2)]);
    assert!(user.editor().simulation.world.colliders.is_empty());
    user.click("Floor collides").save();
    assert!(!user.editor().simulation.world.colliders.is_empty());
    assert!(folder.read(SCENE_FILE).contains(r#""solid": ["Floor"]"#));
    assert!(user.undo().editor().simulation.world.colliders.is_empty());

    folder.write(
        SCENE_FILE,
        &folder.read(SCENE_FILE).replace(r#"["Floor"]"#, r#"{"Floor": "Hard"}"#),
    );
    folder.edit("").click("Zones collides").save();
    assert!(folder.read(SCENE_FILE).contains(r#""solid": {"Floor":"Hard","Zones":true}"#));
    folder.edit("").click("Zones collides").click("Floor collides").save();
    assert!(folder.read(SCENE_FILE).contains(r#""solid": []"#));
}

#[test]
fn for_a_map_by_itself_the_switch_changes_only_the_preview() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.drag(&[(2, 2)]).click("ground").drag(&[(5, 5)]).save();
    let solid = |user: &mut User| {
        [2, 5].map(|at| user.editor().painted().unwrap().0.is_solid(CellPos::new(at, at)))
    };
    assert_eq!(solid(user.click("ground collides")), [true, true]);
    assert_eq!(solid(user.click("solid collides").click("Play").click("Play")), [false, true]);
    assert_eq!(solid(user.click("ground collides")), [false, false]);
    assert!(!user.editor().workspace.is_modified());
}

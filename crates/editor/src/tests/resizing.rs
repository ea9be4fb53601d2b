use super::*;

fn resize(user: &mut User, width: &str, height: &str, anchor: &str) {
    user.click("Map").click("Resize…").enter("New width", width).enter("New height", height);
    user.click(anchor).click("Resize");
}

#[test]
fn terrain_is_framed_along_the_old_border_and_the_new_one() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    let row =
        |user: &User, columns: [i32; 2]| columns.map(|x| id_at(user.map(), "solid", (x, 5)) - 1);
    assert_eq!(row(user.drag(&[(0, 5), (19, 5)]), [0, 19]), [0b1010, 0b1010]);
    resize(&mut user, "24", "12", "Keep the middle centre");
    assert_eq!(row(&user, [2, 21]), [0b0010, 0b1000]);
    resize(&mut user, "20", "6", "Keep the top centre");
    assert_eq!(row(&user, [0, 19]), [0b1110, 0b1110]);
}

#[test]
fn objects_and_images_stay_on_their_cells_on_every_grid() {
    let image =
        r#"<imagelayer id="3" name="Sky"><image source="../images/tiles.png"/></imagelayer></map>"#;
    for grid in GRIDS.into_iter().chain([r#"orientation="oblique" skewx="4""#]) {
        let folder = Folder::new();
        folder.write(TMX, &tmx(grid).replace("</map>", image));
        let places = |cell: CellPos| {
            let map = folder.load(TMX);
            let (things, sky) = (map.scenery("Things").unwrap(), map.scenery("Sky").unwrap());
            [
                map.object_position(things, &things.objects()[0]),
                map.pixels_to_units(sky.info.offset),
            ]
            .map(|at| at - map.cell_center(cell))
        };
        let (mut user, before) = (folder.edit(TMX), places(CellPos::new(1, 1)));
        resize(&mut user, "12", "14", "Keep the bottom right");
        user.save();
        let after = places(CellPos::new(5, 7));
        assert!(
            before.iter().zip(after).all(|(a, b)| a.distance(b) < 1e-6),
            "{grid}: {before:?} {after:?}"
        );
    }
}

#[test]
fn actors_stay_on_their_cells_and_one_undo_takes_all_back() {
    let folder = Folder::new();
    let actor = |fields: &str| {
        format!(
            r#", {{{fields}, "components": {{"t": {{"type": "Transform", "x": 1.1, "y": 2}}}}}}"#
        )
    };
    let others = [r#""uid": 2"#, r#""parent_uid": 2"#, r#""parent_uid": 1"#].map(actor).concat();
    folder.write_scene("level.tilemap.json", &(others + r#", {"name": "rules"}"#));
    let (mut user, before) = (folder.edit(""), folder.read(SCENE_FILE));
    resize(&mut user, "23", "12", "Keep the top right");

    let actors = user.save().editor().workspace.scene.as_ref().unwrap().actors();
    assert!(actors.iter().map(|it| it.local_position.x).eq([0.0, 4.1, 1.1, 4.1, 0.0]));
    user.undo().save();
    assert_eq!((folder.read(SCENE_FILE), folder.load(MAP).extent().rect().width()), (before, 20));
    assert!(!user.editor().workspace.can_undo());
    assert!(
        user.redo().map().extent().rect().width() == 23 && user.editor().title().starts_with('*')
    );
}

#[test]
fn the_levels_and_the_rules_of_an_ldtk_project_move_with_its_cells() {
    let folder = Folder::new();
    let quarry = folder.add_quarry();
    let (mut plain, mut moved) = (folder.edit(quarry), folder.edit(quarry));
    resize(&mut moved, "33", "19", "Keep the bottom right");
    plain.click("Value").drag(&[(2, 3), (20, 3)]);
    moved.click("Value").drag(&[(5, 5), (23, 5)]);
    resize(&mut moved, "30", "17", "Keep the bottom right");
    assert!(plain.picture() == moved.picture());
}

#[test]
fn half_of_a_resize_is_not_undone_after_a_renumbering() {
    let folder = Folder::new();
    let hero = r#", {"components": {"t": {"type": "Transform", "x": 1}}}"#;
    folder.write_scene("level.tilemap.json", hero);
    let mut user = folder.edit("");
    resize(&mut user, "23", "12", "Keep the top right");
    user.enter("Actor y", "5");
    folder.draw_atlas(9, RED);
    user.come_back().click("Renumber").undo().undo();

    let actors = user.editor().workspace.scene.as_ref().unwrap().actors();
    assert!(actors.iter().map(|it| it.local_position).eq([Vec2::ZERO, Vec2::new(4.0, 0.0)]));
    assert_eq!(user.map().extent().rect().width(), 23);
    assert!(!user.editor().workspace.can_undo());
}

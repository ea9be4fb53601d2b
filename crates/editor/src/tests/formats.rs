use super::*;

#[test]
fn tiled_maps_on_every_grid_are_painted_and_keep_the_rest() {
    let folder = Folder::new();
    for grid in GRIDS {
        folder.write("maps/a.tmx", &tmx(grid));
        let mut user = folder.edit("maps/a.tmx");
        user.click("Colliders").click("Tile 5").drag(&[(1, 6), (6, 1)]).save();
        assert!(folder.read("maps/a.tmx").contains(r#"custom="kept""#));

        user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        let copy = format!("{}.tmj", grid.split('"').nth(1).unwrap());
        user.enter("Path", folder.path(&copy).to_str().unwrap()).click("Save here");
        user.click("Tile 6").drag(&[(7, 7)]).save();
        for (file, last) in [("maps/a.tmx", 0), (&copy, 6)] {
            let map = folder.load(file);
            assert_eq!([(1, 6), (6, 1), (7, 7)].map(|it| id_at(&map, "Floor", it)), [5, 5, last]);
            assert_eq!(map.scenery("Things").unwrap().objects()[0].name, "well");
        }
    }
}

#[test]
fn saving_as_a_poorer_format_names_what_is_lost_first() {
    let folder = Folder::new();
    folder.write("maps/a.tmx", &tmx(r#"orientation="orthogonal""#));
    let (mut user, native) = (folder.edit("maps/a.tmx"), folder.path("maps/a.tilemap.json"));
    user.click("File").click("Save map as…").enter("Path", native.to_str().unwrap());
    user.click("Save here").sees("would lose");
    assert!(!native.exists());
    assert_eq!(user.click("Save the rest").editor().title(), "a.tilemap.json - Tilewright");
}

#[test]
fn an_ldtk_project_is_recovered_and_saved_as_a_tiled_map() {
    let (folder, world) = (Folder::new(), "imported/maps/world.ldtk");
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    let images = ["farm/images/tiles/farm.png", "farm/images/bale.png"];
    for name in [world, "imported/maps/world/East.ldtkl"].into_iter().chain(images) {
        folder.write(name, "");
        fs::copy(fixtures.join(name), folder.path(name)).unwrap();
    }
    let before = folder.read(world);
    folder.edit(world).sees("only read").click("Tile 7").drag(&[(1, 1)]);

    let mut user = folder.edit(world);
    user.click("Recover").save().sees("Save the map as").click("Save here");
    assert_eq!(user.editor().title(), "world.tmx - Tilewright");
    let saved = folder.load("imported/maps/world.tmx");
    assert!(saved.layers().any(|(_, layer)| layer.tiles().get(CellPos::new(1, 1)).id() == 7));
    assert_eq!(folder.read(world), before);

    let mut user = folder.edit(world);
    user.drag(&[(1, 1)]).save().click("Save here").click("Replace").sees("would lose");
}

#[test]
fn a_new_tiled_map_is_resized_and_gains_layers_and_terrains() {
    let folder = Folder::new();
    let mut user = folder.edit("maps/new.tmx");
    user.click("Create").click("Map").click("Resize…").enter("New height", "7").click("Resize");
    user.click("ground").click("Remove layer").click("Add layer…");
    user.enter("Layer name", "Tree tops").click("Add").click("Terrain").click("New terrain…");
    user.enter("Terrain name", "leaves").click("Tile 1").click("4 x 4 block").click("Create");
    user.drag(&[(2, 3), (3, 3)]).save();

    let map = folder.load("maps/new.tmx");
    assert!(map.layers().map(|(_, layer)| layer.name()).eq(["solid", "Tree tops"]));
    assert_eq!((map.extent().rect().height(), id_at(&map, "Tree tops", (2, 3))), (7, 25));
    assert!(map.terrains().id("leaves").is_ok());
    assert!(folder.read("maps/new.tmx").contains(r#"source="../images/tiles.png""#));
}

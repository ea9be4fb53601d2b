use super::*;

#[test]
fn a_missing_file_becomes_a_map_with_a_copy_of_its_atlas() {
    let folder = Folder::new();
    let mut user = folder.edit("other/maps/new.tilemap.json");
    user.enter("Atlas image", folder.path("images/tiles.png").to_str().unwrap());
    user.enter("Tile width", "24").click("Create").sees("do not exactly fill");
    assert!(!folder.path("other").exists());
    user.0.get_by_label("Map height").focus();
    user.settle().key(Key::Enter).sees("New map from an atlas");
    user.enter("Tile width", "32").enter("Map width", "9").click("Create").drag(&[(1, 1)]).save();

    let map = folder.load("other/maps/new.tilemap.json");
    assert_eq!(
        (map.extent().rect().width(), map.tile_size().width, count(&map, "solid")),
        (9, 32, 1)
    );
    assert!(folder.path("other/images/tiles.png").exists());
}

#[test]
fn an_empty_folder_becomes_a_project_that_plays() {
    let folder = Folder::new();
    let mut user = folder.edit("game");
    user.click("Create project")
        .enter("Atlas image", folder.path("images/tiles.png").to_str().unwrap());
    user.click("Create").drag(&[(0, 20), (39, 20)]).save();
    assert_eq!(count(&folder.load("game/maps/level1.tilemap.json"), "solid"), 40);
    assert!(folder.read("game/scenes/main.scene").contains(r#""x": -3.2, "y": -1.76"#));
    tilewright_player::Game::load(folder.path("game"), &Default::default()).unwrap();
}

#[test]
fn a_map_is_resized_and_gains_and_loses_layers() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.drag(&[(2, 2)]).click("Map").click("Resize…").enter("New width", "5000").click("Resize");
    user.sees("1 to 4096").enter("New width", "30").click("Keep the bottom right").click("Resize");
    assert_eq!(id_at(user.map(), "solid", (12, 2)), 1);

    user.click("Add layer…").enter("Layer name", "Roof").click("Add").sees("a-z");
    user.enter("Layer name", "roof").click("Add").drag(&[(5, 5)]).save();
    assert_eq!(count(&folder.load(MAP), "roof"), 1);
    assert_eq!(user.click("Remove layer").click("Remove layer").map().layers().len(), 2);
    assert_eq!(count(user.undo().map(), "roof"), 1);
}

#[test]
fn a_terrain_is_defined_by_clicking_its_sixteen_tiles() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.click("New terrain…").enter("Terrain name", "rock").click("Create").sees("16 of the 16");
    user.click("Tile 1").click("16 in a row").click("Create").sees("belongs to terrain \"dirt\"");
    user.click("Cancel").click("New terrain…").enter("Terrain name", "rock");
    (17..=32).for_each(|id| _ = user.click(&format!("Tile {id}")));
    user.click("Create").key(Key::R).drag(&[(2, 2), (4, 4)]).save();

    let map = folder.load(MAP);
    let block = CellRect::sized(3, 3).cells().map(|at| id_at(&map, "solid", (at.x + 2, at.y + 2)));
    assert!(block.eq([17, 18, 19, 21, 22, 23, 25, 26, 27]));
    assert!(map.terrains().id("rock").is_ok());
    assert!(user.click("Remove terrain").map().terrains().id("rock").is_err());
}

//! Images and tilesets that change while their map is open.

use super::*;

const BLUE: Rgba = Rgba::opaque(0, 0, 200);
const OFFER: &str = "has 9x4 tiles, and the map was made for 8x4";

/// Paints the tile in column 3 and row 2, whose id is 20 among 8 columns and 22 among 9.
fn paint(user: &mut User) -> &mut User {
    user.click("Tile").click("Tile 20").drag(&[(2, 2)])
}

#[test]
fn a_changed_image_shows_and_leaves_the_edits_and_their_history_alone() {
    for name in [MAP, TMX] {
        let folder = Folder::new();
        folder.write(TMX, &tmx(ORTHOGONAL));
        let mut user = folder.edit(name);
        assert_eq!(paint(&mut user).color_at((2, 2)), RED);
        folder.write("images/tiles.png", "half written");
        assert_eq!(user.come_back().sees("tiles.png").color_at((2, 2)), RED);
        folder.draw_atlas(8, BLUE);
        assert_eq!(user.come_back().color_at((2, 2)), BLUE);
        assert!(!user.undo().editor().workspace.is_modified());
    }
}

#[test]
fn a_changed_tileset_is_loaded_once_the_edits_are_saved() {
    let folder = Folder::new();
    let own = r#"name="t" tilewidth="16" tileheight="16"><image source="../images/tiles.png"/></tileset>"#;
    folder.write("maps/t.tsx", &format!("<tileset {own}"));
    folder.write(TMX, &tmx(ORTHOGONAL).replace(own, r#"source="t.tsx"/>"#));
    let mut user = folder.edit(TMX);
    user.drag(&[(2, 2)]);
    folder.write("maps/t.tsx", &format!("<tileset {}", own.replace(r#""t""#, r#""new""#)));
    user.come_back().sees("Save it to load them").save();
    assert_eq!((&*user.map().tilesets()[0].info().name, count(user.map(), "Floor")), ("new", 1));
}

#[test]
fn a_map_whose_atlas_has_gained_a_column_is_renumbered_when_it_is_opened() {
    for path in [MAP, SCENE_FILE] {
        let folder = Folder::new();
        folder.write_scene("level.tilemap.json", "");
        paint(&mut folder.edit(MAP)).save();
        folder.draw_atlas(9, RED);
        let before = folder.read(MAP);
        folder.edit(path).sees(OFFER).click("Not now");
        assert_eq!(folder.read(MAP), before);
        assert_eq!(id_at(folder.edit(path).click("Renumber").map(), "solid", (2, 2)), 22);
        assert_eq!(id_at(&folder.load(MAP), "solid", (2, 2)), 22);
    }
}

#[test]
fn an_open_map_is_renumbered_with_its_unsaved_edits() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    paint(&mut user);
    folder.draw_atlas(9, BLUE);
    user.come_back().sees(OFFER).click("Not now");
    assert!(user.come_back().editor().dialogs.is_empty() && user.color_at((2, 2)) == RED);
    user.click("Map").click("Renumber for the atlas…").click("Renumber");
    assert_eq!((id_at(&folder.load(MAP), "solid", (2, 2)), user.color_at((2, 2))), (22, BLUE));
    assert!(!user.editor().workspace.can_undo());
    assert_eq!(user.drag(&[(5, 5)]).color_at((5, 5)), BLUE);
}

#[test]
fn a_recovery_copy_is_renumbered_too() {
    let folder = Folder::new();
    paint(&mut folder.edit(MAP));
    folder.draw_atlas(9, RED);
    let mut user = folder.edit(MAP);
    user.click("Renumber").click("Recover").sees(OFFER).click("Renumber");
    assert!(user.editor().dialogs.is_empty());
    assert_eq!(id_at(user.map(), "solid", (2, 2)), 22);
}

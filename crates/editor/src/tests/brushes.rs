//! Stamps, flips, Wang colours, IntGrid values, and changing a terrain.

use super::*;
use tilewright::autotile::Connect;

impl User {
    fn drag_in_palette(&mut self, from: u32, to: u32) -> &mut User {
        let points =
            [from, to].map(|id| self.0.get_by_label(&format!("Tile {id}")).rect().center());
        self.drag_points(PointerButton::Primary, &points)
    }

    fn shift_click(&mut self, label: &str) -> &mut User {
        self.0.get_all_by_label(label).last().unwrap().click_modifiers(Modifiers::SHIFT);
        self.settle()
    }

    fn row(&self, layer: &str, columns: std::ops::Range<i32>, y: i32) -> Vec<u32> {
        columns.map(|x| id_at(self.map(), layer, (x, y))).collect()
    }
}

#[test]
fn a_stamp_is_dragged_from_the_palette_and_laid_side_by_side() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.click("Tile").drag_in_palette(28, 18).sees("3 x 2").hover((3, 3));
    assert_eq!((user.color_at((4, 4)), count(user.map(), "solid")), (RED, 0));
    user.drag(&[(3, 3), (5, 3)]);
    assert_eq!(user.row("solid", 1..9, 3), [0, 18, 19, 20, 18, 19, 20, 0]);
    assert_eq!(user.row("solid", 1..9, 4), [0, 26, 27, 28, 26, 27, 28, 0]);

    user.undo().key(Key::R).drag(&[(4, 8), (1, 6)]);
    assert_eq!(
        (user.row("solid", 0..6, 8), count(user.map(), "solid")),
        (vec![0, 18, 19, 20, 18, 0], 12)
    );
    assert_eq!(count(user.undo().click("Tile 5").key(Key::B).drag(&[(1, 1)]).map(), "solid"), 1);
}

#[test]
fn a_stamp_and_a_clip_are_flipped_and_turned_as_a_whole() {
    let folder = Folder::new();
    folder.write(TMX, &tmx(ORTHOGONAL));
    let mut user = folder.edit(TMX);
    user.drag_in_palette(1, 11).key(Key::X).drag(&[(1, 0)]);
    assert_eq!([0, 1].map(|y| user.row("Floor", 0..3, y)), [[3, 2, 1], [11, 10, 9]]);
    user.click("Flip left and right").click("Turn right").drag(&[(5, 1)]);
    assert_eq!([0, 1, 2].map(|y| user.row("Floor", 5..7, y)), [[9, 1], [10, 2], [11, 3]]);

    user.key(Key::S).drag(&[(5, 0), (6, 2)]).0.event(Event::Copy);
    user.settle().0.event(Event::Paste("2 x 3 cells".to_owned()));
    user.settle().press(Modifiers::SHIFT, Key::Z).drag(&[(1, 6)]).save();
    assert_eq!([5, 6].map(|y| user.row("Floor", 0..3, y)), [[1, 2, 3], [9, 10, 11]]);
    let saved = folder.load(TMX);
    let flips = |(x, y)| saved.layers().next().unwrap().1.tiles().get(CellPos::new(x, y)).flips();
    assert_eq!(
        [(0, 0), (5, 0), (0, 5)].map(flips),
        [Flips::HORIZONTAL, Flips::DIAGONAL | Flips::HORIZONTAL, Flips::NONE]
    );
}

#[test]
fn each_flip_and_turn_moves_the_drawn_picture_as_it_says() {
    for (grid, degrees) in [(ORTHOGONAL, 90.0_f64), (HEXAGONAL, 60.0)] {
        let folder = Folder::new();
        folder.write(TMX, &tmx(grid).replace(r#" offsetx="40""#, ""));
        // Tile 1 has a white dot, right of its centre and a little above it.
        let mut atlas = Picture::filled(PixelSize::new(128, 64), RED).unwrap();
        [6 * 128 + 12, 6 * 128 + 13, 5 * 128 + 12, 5 * 128 + 13]
            .iter()
            .for_each(|&at| atlas.pixels_mut()[at] = Rgba::WHITE);
        tilewright::save_png(&atlas, folder.path("images/tiles.png")).unwrap();
        let (mut user, mut expected) = (folder.edit(TMX), Vec2::new(5.0, -2.0));
        user.click("Tile 1");
        for key in "zxzyzzxlylllxzzy".chars() {
            let (sin, cos) = if key == 'l' { -degrees } else { degrees }.to_radians().sin_cos();
            let Vec2 { x, y } = expected;
            let (label, moved) = match key {
                'x' => ("Flip left and right", Vec2::new(-x, y)),
                'y' => ("Flip top and bottom", Vec2::new(x, -y)),
                _ => (
                    if key == 'l' { "Turn left" } else { "Turn right" },
                    Vec2::new(x * cos - y * sin, x * sin + y * cos),
                ),
            };
            expected = moved;
            let picture = user.click(label).drag(&[(2, 2)]).picture();
            let pixels = CellRect::sized(64, 64).cells();
            let dot: Vec<_> = pixels
                .filter(|at| picture.get(at.x as u32, at.y as u32) == Some(Rgba::WHITE))
                .collect();
            let sum =
                dot.iter().fold(Vec2::ZERO, |sum, at| sum + Vec2::new(at.x.into(), at.y.into()));
            let center =
                user.map().layout().corner_pixels(CellPos::new(2, 2)) + Vec2::new(7.5, 7.5);
            let found = sum / dot.len() as f64 - center;
            assert!(
                found.distance(expected) < 1.0,
                "{grid}, {label}: {found:?} is not {expected:?}"
            );
        }
    }
}

#[test]
fn a_native_map_refuses_flips_since_it_could_not_be_saved() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.click("Tile")
        .click("Tile 20")
        .key(Key::X)
        .sees("cannot hold flipped tiles")
        .drag(&[(1, 1)])
        .save();
    assert_eq!(id_at(&folder.load(MAP), "solid", (1, 1)), 20);
}

#[test]
fn grass_across_the_lake_of_tileds_sample_shows_in_every_cell() {
    let Some(shared) = tilewright_oracles::shared_folder() else { return };
    let folder = Folder::new();
    for name in ["orthogonal-outside.tmx", "buch-outdoor.png"] {
        fs::write(
            folder.path(name),
            fs::read(shared.join("corpus/tiled/examples").join(name)).unwrap(),
        )
        .unwrap();
    }
    let mut user = folder.edit("orthogonal-outside.tmx");
    user.click("Ground").click("Grass").drag(&[(26, 19), (34, 19)]);
    let (map, grass) = (user.map(), user.map().terrains().id("Grass").unwrap());
    let set = &map.tilesets()[0].info().wang_sets[0];
    for id in user.row("Ground", 26..35, 19) {
        let colors = set.tiles.iter().find(|tile| tile.index + 1 == id).unwrap().colors;
        assert_eq!(
            (colors, map.terrains().terrain_of(Tile::from_bits(id))),
            ([0, 1, 0, 1, 0, 1, 0, 1], Some(grass))
        );
    }
}

#[test]
fn values_are_painted_under_live_rules_and_undone_to_the_last_pixel() {
    let folder = Folder::new();
    let quarry = folder.add_quarry();
    let (mut user, file) = (folder.edit(quarry), folder.read(quarry));
    let (before, shadows) = (user.picture(), count(user.map(), "Shadows"));
    user.click("Value")
        .sees("A preview")
        .click("brick")
        .drag(&[(2, 3), (5, 3)])
        .hover((2, 3))
        .sees("value 3");
    assert_eq!(
        (user.row("Solid", 1..7, 3), count(user.map(), "Shadows")),
        (vec![0, 4, 4, 4, 4, 0], shadows + 4)
    );
    // The flood fills the closed cave in the west, and the eraser digs through the grass.
    user.click("earth").key(Key::F).drag(&[(4, 13)]).key(Key::E).drag(&[(2, 9), (3, 10)]);
    let value = |user: &User, x, y| {
        user.map().layer(user.map().layer_id("Solid").unwrap()).values().get(CellPos::new(x, y))
    };
    assert_eq!([value(&user, 6, 14), value(&user, 13, 14), value(&user, 2, 9)], [1, 0, 0]);
    let after = user.picture();
    assert!(after == tilewright::picture(user.map(), &user.editor().workspace.textures).unwrap());

    assert!(user.undo().undo().undo().picture() == before && before == folder.picture(quarry));
    assert!(user.redo().redo().redo().picture() == after && folder.read(quarry) == file);
}

#[test]
fn a_variant_goes_to_the_slot_that_is_marked_for_it() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.click("Remove terrain")
        .click("Terrain")
        .click("New terrain…")
        .enter("Terrain name", "rock");
    user.click("Tile 1")
        .shift_click("Tile 30")
        .click("16 in a row")
        .shift_click("Tile 17")
        .shift_click("Tile 18");
    user.click("Joins right")
        .shift_click("Tile 19")
        .shift_click("Tile 20")
        .shift_click("Tile 19")
        .click("Create");
    let (_, rock) = user.map().terrains().iter().next().unwrap();
    let ids = |mask: usize| Vec::from_iter(rock.frames()[mask].iter().map(|tile| tile.id()));
    assert_eq!([0, 2, 6, 15].map(ids), [vec![1], vec![3, 20], vec![7], vec![16, 17, 18]]);
}

#[test]
fn a_terrain_is_edited_later_and_its_cells_follow() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.drag(&[(2, 2), (4, 2)]).click("Edit terrain…").enter("Terrain name", "mud");
    user.click("Joins only itself, and not any tile")
        .click("Tile 17")
        .click("16 in a row")
        .click("Apply")
        .save();
    let saved = folder.load(MAP);
    let (_, mud) = saved.terrains().iter().next().unwrap();
    assert_eq!(
        (mud.name(), mud.connect(), user.row("solid", 2..5, 2)),
        ("mud", Connect::Same, vec![19, 27, 25])
    );
    assert_eq!(user.undo().row("solid", 2..5, 2), [3, 11, 9]);
}

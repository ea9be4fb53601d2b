use super::*;

#[test]
fn the_map_fills_the_view_and_the_first_drag_paints_what_shows() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    let view = user.editor().canvas.camera.bounds();
    assert!((view.center() - Vec2::new(10.0, 6.0)).length() < 0.01);
    assert!((20.0..21.0).contains(&view.size().x));
    assert_eq!(user.color_at((9, 5)), theme::MAP_BACKGROUND);

    user.drag(&[(2, 5), (17, 5), (17, 8)]).hover((9, 5)).sees("Cell 9, 5: tile 11, dirt");
    assert_eq!((count(user.map(), "solid"), user.color_at((9, 5))), (19, RED));
    assert_eq!(user.editor().title(), "*level.tilemap.json - Tilewright");
}

#[test]
fn a_drag_is_one_step_for_every_key_and_button() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.drag(&[(2, 5), (5, 5)]).drag(&[(3, 6), (3, 9)]);
    assert_eq!(id_at(user.map(), "solid", (3, 5)), 1 + 0b1110);
    assert_eq!(id_at(user.undo().map(), "solid", (3, 5)), 1 + 0b1010);
    assert_eq!(count(user.click("Undo").map(), "solid"), 0);
    assert_eq!(user.editor().title(), "level.tilemap.json - Tilewright");
    assert_eq!(count(user.press(Modifiers::COMMAND, Key::Y).map(), "solid"), 4);
    assert_eq!(count(user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).map(), "solid"), 8);
    assert_eq!(count(user.undo().click("Redo").map(), "solid"), 8);
}

#[test]
fn the_palette_the_size_and_typed_cells_paint_the_chosen_layer() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.click("ground").click("Tile").click("Tile 20").enter("Brush size", "3");
    user.enter("Cell X", "7").enter("Cell Y", "4").click("Paint this cell");
    assert_eq!((count(user.map(), "ground"), id_at(user.map(), "ground", (6, 3))), (9, 20));
    assert_eq!(count(user.click("0: erase").drag(&[(9, 4)]).map(), "ground"), 6);
    user.enter("Cell X", "20").click("Paint this cell").sees("outside the map");

    user.click("solid").click("Terrain").click("dirt").drag(&[(10, 8)]);
    user.click("(clear)").key(Key::OpenBracket).key(Key::OpenBracket).drag(&[(10, 8)]);
    assert_eq!((count(user.map(), "solid"), id_at(user.map(), "solid", (10, 7))), (8, 1 + 0b1010));
}

#[test]
fn rectangle_fill_and_eyedropper() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.click("Tile").click("Tile 20").click("Rectangle").drag(&[(8, 11), (6, 0)]);
    assert_eq!(count(user.map(), "solid"), 36);
    user.click("Tile 21").click("Flood fill").drag(&[(1, 1)]);
    assert_eq!(count(user.map(), "solid"), 36 + 72);
    user.click("Eyedropper").drag(&[(7, 3)]).drag(&[(15, 3)]);
    user.drag_with(PointerButton::Secondary, &[(1, 1)]).drag(&[(16, 3)]);
    assert_eq!([(15, 3), (16, 3)].map(|cell| id_at(user.map(), "solid", cell)), [20, 21]);
}

#[test]
fn a_selection_is_cut_shown_at_the_pointer_and_pasted() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.drag(&[(2, 2), (4, 2)]).key(Key::S).drag(&[(2, 1), (4, 3)]).0.event(Event::Cut);
    user.settle().0.event(Event::Paste("3 x 3 cells".to_owned()));
    user.hover((12, 8));
    assert_eq!((count(user.map(), "solid"), user.color_at((13, 8))), (0, RED));
    user.drag(&[(12, 8)]);
    assert_eq!([11, 12, 13].map(|x| id_at(user.map(), "solid", (x, 8))), [3, 11, 9]);
}

#[test]
fn a_hidden_layer_is_neither_drawn_nor_painted() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.drag(&[(2, 2)]).click("Show solid").drag(&[(5, 5)]).sees("is hidden");
    assert_eq!((count(user.map(), "solid"), user.color_at((2, 2))), (1, theme::MAP_BACKGROUND));
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_the_middle_button_pans() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    let (fixed, other) = (user.point_of((3, 3)), user.point_of((4, 3)));
    let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
    let (delta, source, modifiers) =
        (egui::vec2(0.0, 2.0), egui::MouseWheelSource::Wheel, Modifiers::NONE);
    user.hover((3, 3)).0.event(Event::MouseWheel { unit, delta, phase, source, modifiers });
    assert!(user.settle().point_of((3, 3)).distance(fixed) < 0.01);
    assert!(user.point_of((4, 3)).x > other.x + 10.0);

    let target = user.point_of((6, 5));
    user.drag_with(PointerButton::Middle, &[(3, 3), (6, 5)]);
    assert!(user.point_of((3, 3)).distance(target) < 0.01);
    assert!(user.key(Key::Num0).point_of((4, 3)).distance(other) < 0.01);
    assert!(!user.editor().workspace.is_modified());
}

#[test]
fn the_overlays_follow_each_stroke() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    let segments = |user: &User| -> usize {
        let colliders = user.editor().simulation.world.colliders.iter();
        colliders.map(|(_, it)| it.shape().as_polyline().unwrap().num_segments()).sum()
    };
    assert_eq!(segments(user.click("Colliders").drag(&[(2, 5), (8, 5)])), 4);
    assert_eq!(segments(user.drag(&[(8, 6)])), 6);

    user.click("ground").key(Key::R).drag(&[(0, 0), (19, 11)]).click("Light");
    let in_the_dark = user.color_at((10, 10)).r;
    assert!(in_the_dark < 100 && user.hover((10, 10)).color_at((10, 10)).r > 190);
}

#[test]
fn play_runs_water_and_a_ball_and_leaves_the_author_copy_as_it_was() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    let stamp = user.drag(&[(0, 0), (0, 6), (19, 6), (19, 0)]).save().map().stamp();
    user.click("Play").0.run_steps(80);

    let (ball, radius) = user.editor().simulation.balls().next().unwrap();
    assert!((ball.y + radius - 6.0).abs() < 0.1, "{ball:?}");
    let water = |map: &LiveMap| map.liquid().total(LiquidKind::Water);
    assert_eq!(water(user.editor().painted().unwrap().0), 20 * 255);
    assert_ne!(user.color_at((12, 5)), theme::MAP_BACKGROUND);
    assert_eq!((user.map().stamp(), water(user.map())), (stamp, 0));

    // A hole that is painted meanwhile lets it out.
    user.key(Key::E).drag(&[(12, 6)]).0.run_steps(10);
    assert!(user.editor().painted().unwrap().0.liquid().get(CellPos::new(12, 11)).amount() > 0);

    user.undo().click("Play");
    assert_eq!((water(user.map()), water(user.editor().painted().unwrap().0)), (0, 0));
    assert!(
        !user.editor().workspace.is_modified() && user.editor().simulation.balls().count() == 0
    );
}

#[test]
fn the_first_brush_stands_out_from_what_the_map_shows() {
    let folder = Folder::new();
    let mut atlas = Picture::filled(PixelSize::new(128, 64), RED).unwrap();
    for (index, pixel) in atlas.pixels_mut().iter_mut().enumerate() {
        *pixel = [Rgba::TRANSPARENT, RED, RED, Rgba::WHITE][index / 16 % 4];
    }
    tilewright::save_png(&atlas, folder.path("images/tiles.png")).unwrap();
    let mut user = folder.edit(MAP);
    user.click("Remove terrain").click("Tile 2").key(Key::F).drag(&[(1, 1)]).save();
    assert_eq!(folder.edit(MAP).drag(&[(5, 5)]).color_at((5, 5)), Rgba::WHITE);
}

#[test]
fn a_tried_path_and_the_regions_follow_each_stroke() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    let cost = |user: &User| {
        Some(user.editor().canvas.navigation.path()?.as_ref().ok()?.cost().in_cells().round())
    };
    assert_eq!(cost(user.click("Regions").key(Key::T).drag(&[(2, 1), (12, 1)])), Some(10.0));
    assert_eq!(cost(user.key(Key::B).drag(&[(7, 0), (7, 4)])), Some(13.0));
    assert_eq!(cost(user.drag(&[(7, 4), (7, 11)])), None);
    assert_eq!(cost(user.undo()), Some(13.0));
    assert!(user.key(Key::T).drag(&[(3, 3)]).editor().canvas.navigation.path().is_none());
}

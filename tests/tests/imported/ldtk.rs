//! LDtk projects.

use crate::{layer, objects, tile};
use proptest::prelude::*;
use serde_json::{Value, json};
use tilewright::format;
use tilewright::prelude::*;
use tilewright::store::{FreeTile, Property, Shape};
use tilewright_oracles::{seeded, shared_folder};
use tilewright_tests::imported::{FIXTURES, Memory};

const WORLD: &str = "imported/maps/world.ldtk";

fn changed(change: impl FnOnce(&mut Value)) -> Map {
    let mut project = serde_json::from_str(FIXTURES[2].1).unwrap();
    change(&mut project);
    Memory::fixtures().with(WORLD, project.to_string()).load(WORLD).unwrap().map
}

fn corners(map: &Map) -> Vec<[f64; 2]> {
    let levels =
        objects(map, "levels").iter().filter(|object| object.properties.class() == "level");
    levels.map(|level| [level.position.x, level.position.y]).collect()
}

#[test]
fn levels_lie_at_their_places_with_tiles_and_values() {
    let map = changed(|_| ());
    assert_eq!(
        (map.extent().rect(), corners(&map)),
        (CellRect::sized(4, 3), vec![[0.0, 16.0], [48.0, 0.0]])
    );
    assert_eq!(tile(&map, "Floor", 0, 1), Tile::from(5).with_flips(Flips::HORIZONTAL));
    assert_eq!((tile(&map, "Floor", 1, 1), tile(&map, "Floor", 3, 0)), (11.into(), 6.into()));
    assert_eq!(layer(&map, "Floor").tile_count(), 5);
    assert_eq!(layer(&map, "Solid").values().get(CellPos::new(1, 2)), 2);
    assert_eq!(layer(&map, "Solid").info().properties.get("rock"), Some(&Property::Int(1)));
    let solid: Vec<_> = map
        .extent()
        .rect()
        .cells()
        .filter(|&cell| map.is_solid(cell))
        .map(|cell| (cell.x, cell.y))
        .collect();
    assert_eq!(solid, [(3, 0), (0, 2), (1, 2)]);
    assert_eq!(map.tile_property(5.into(), "data"), Some(&Property::Text("soft".into())));
    assert_eq!(map.tile_property(11.into(), "Green"), Some(&Property::Bool(true)));
    let [west, background, _] = objects(&map, "levels") else { panic!() };
    assert_eq!(
        (&west.shape, background.size),
        (&Shape::Fill(Rgba::opaque(0x40, 0x50, 0x60)), Vec2::new(32.0, 32.0))
    );
}

#[test]
fn entities_have_their_fields() {
    let map = changed(|_| ());
    let [door, key] = objects(&map, "Things") else { panic!() };
    assert_eq!(
        (door.position, &door.shape),
        (Vec2::new(0.0, 24.0), &Shape::Rectangle),
        "the icons have no file"
    );
    assert_eq!(door.properties.get("key"), Some(&Property::Object(key.id)));
    assert!(matches!(&key.shape, Shape::Picture(part) if part.rect().x == 176));
    assert_eq!(key.properties.get("glow"), Some(&Property::Color(Rgba::opaque(255, 204, 0))));
    assert_eq!(
        (key.properties.class(), key.properties.get("note")),
        ("Key", Some(&Property::Unset))
    );
    let Some(Property::List(path)) = key.properties.get("path") else { panic!() };
    let Property::Class(point) = &path[0] else { panic!() };
    assert_eq!(
        ["cx", "x"].map(|name| point.get(name)),
        [Some(&Property::Int(0)), Some(&Property::Int(3))]
    );
}

#[test]
fn one_level_starts_at_the_origin() {
    let level = |name| format::import(WORLD, &Memory::fixtures(), Some(name));
    let map = level("West").unwrap().map;
    assert_eq!(
        (map.extent().rect(), tile(&map, "Floor", 1, 0)),
        (CellRect::sized(2, 2), 11.into())
    );
    assert_eq!(map.info().properties.get("danger"), Some(&Property::Float(2.0)));
    assert_eq!(
        objects(&map, "Things")[0].properties.get("key"),
        Some(&Property::Text("key".into()))
    );
    assert_eq!(tile(&level("World/East").unwrap().map, "Floor", 0, 0), 6.into());
    assert!(level("North").unwrap_err().to_string().contains("the project has West, East"));
}

#[test]
fn linear_layouts_depths_and_worlds_never_overlap() {
    let second = |change: fn(&mut Value)| corners(&changed(change))[1];
    assert_eq!(second(|project| project["worldLayout"] = "LinearHorizontal".into()), [32.0, 0.0]);
    assert_eq!(second(|project| project["worldLayout"] = "LinearVertical".into()), [0.0, 32.0]);
    assert_eq!(second(|project| project["levels"][1]["worldDepth"] = 1.into()), [48.0, 0.0]);
    let covering = |project: &mut Value| {
        let east = &mut project["levels"][1];
        (east["worldDepth"], east["worldX"], east["worldY"]) = (1.into(), (-16).into(), 16.into());
    };
    assert_eq!(second(covering), [0.0, 48.0]);
    let worlds = |project: &mut Value| {
        let levels = std::mem::replace(&mut project["levels"], json!([]));
        let world = |at: usize| json!({"identifier": at.to_string(), "worldLayout": "Free", "levels": [levels[at]]});
        project["worlds"] = json!([world(0), world(1)]);
    };
    assert_eq!(second(worlds), [0.0, 48.0]);
}

#[test]
fn the_finest_grid_is_the_maps() {
    let map = changed(|project| {
        let layers = project["defs"]["layers"].as_array_mut().unwrap();
        layers.push(json!({"identifier": "Fine", "uid": 4, "__type": "IntGrid", "gridSize": 8}));
    });
    assert_eq!(
        (map.tile_size(), map.extent().rect()),
        (PixelSize::new(8, 8), CellRect::sized(8, 6))
    );
    assert_eq!(
        (
            layer(&map, "Solid").values().count(),
            layer(&map, "Solid").values().get(CellPos::new(3, 5))
        ),
        (12, 2)
    );
    assert_eq!(tile(&map, "Floor", 6, 1), 6.into(), "it stands on its bottom-left cell");
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The ids count up, so every pixel must be drawn on with rising ids.
    #[test]
    fn cells_and_then_free_tiles_are_drawn_in_ldtks_order(
        places in prop::collection::vec(([-1..5, -1..5], prop_oneof![3 => Just([0, 0]), 1 => [-15..16, -15..16]]), 1..16),
        grid in prop::sample::select(&[8, 16, 24][..]),
    ) {
        let pixels: Vec<[i32; 2]> = places.iter().map(|(cell, shift)| [0, 1].map(|axis| cell[axis] * grid + shift[axis])).collect();
        let map = changed(|project| {
            let tiles: Vec<_> = pixels.iter().zip(0..).map(|(px, index)| json!({"px": px, "src": [index * 16, 0]})).collect();
            let floor = json!({"layerDefUid": 3, "__cWid": 4, "__cHei": 4, "gridTiles": tiles});
            project["levels"] = json!([{"identifier": "Only", "pxWid": 4 * grid, "pxHei": 4 * grid, "layerInstances": [floor]}]);
            project["defs"]["layers"] = json!([{"identifier": "Floor", "uid": 3, "__type": "Tiles", "gridSize": grid, "tilesetDefUid": 10}]);
        });
        let floor = layer(&map, "Floor");
        let free = floor.free_tiles(ChunkPos::new(0, 0));
        let plain = map.extent().rect().cells().filter(|&cell| free.iter().all(|free| free.cell != cell));
        let plain = plain.map(|cell| FreeTile::new(cell, floor.tiles().get(cell)));
        let drawn: Vec<_> = plain.filter(|free| !free.tile.is_empty()).chain(free.iter().copied()).map(|free| {
            (free.tile.id() as usize - 1, [free.cell.x * grid + i32::from(free.dx), (free.cell.y + 1) * grid - 16 + i32::from(free.dy)])
        }).collect();
        let is_in_level = |corner: &&[i32; 2]| corner.iter().all(|at| (-15..4 * grid).contains(at));
        prop_assert_eq!(drawn.len(), pixels.iter().filter(is_in_level).count());
        for (at, &(index, corner)) in drawn.iter().enumerate() {
            prop_assert_eq!(corner, pixels[index]);
            let overlap = |a: i32, b: i32| a.max(b).max(0) < (a.min(b) + 16).min(4 * grid);
            let mut under = drawn[..at].iter().filter(|(_, other)| (0..2).all(|axis| overlap(corner[axis], other[axis])));
            prop_assert!(under.all(|&(other, _)| other < index));
        }
    }
}

/// A project with a tile layer `Solid` of 16 pixels, an empty one of `other_grid`, and levels of one tile.
fn one_tile_levels(other_grid: u32, corners: &[[i32; 2]]) -> Map {
    let layer = |uid, name, grid| json!({"uid": uid, "identifier": name, "__type": "Tiles", "type": "Tiles", "gridSize": grid, "tilesetDefUid": 1});
    let level = |&[x, y]: &[i32; 2]| {
        let instance = |uid, more: (&str, Value)| json!({"layerDefUid": uid, "__cWid": 2, "__cHei": 2, more.0: more.1});
        json!({"identifier": "L", "worldX": x, "worldY": y, "pxWid": 32, "pxHei": 32, "layerInstances": [
            instance(2, ("gridTiles", json!([{"px": [0, 0], "src": [16, 0], "f": 0}]))),
            instance(4, ("entityInstances", json!([{"__identifier": "Old", "defUid": 9, "px": [16, 32]}]))),
        ]})
    };
    let project = json!({"defaultGridSize": 16, "worldLayout": "Free", "levels": corners.iter().map(level).collect::<Vec<_>>(), "defs": {
        "layers": [layer(2, "Solid", 16), layer(3, "Other", other_grid), {"uid": 4, "identifier": "Things", "__type": "Entities", "type": "Entities", "gridSize": 16}],
        "tilesets": [{"uid": 1, "identifier": "T", "relPath": "t.png", "pxWid": 256, "pxHei": 80, "tileGridSize": 16, "spacing": 0, "padding": 0}],
        "entities": [{"uid": 9, "width": 8, "height": 16, "pivotX": 0.5, "pivotY": 1}],
    }});
    Memory::default().with("a.ldtk", project.to_string()).load("a.ldtk").unwrap().map
}

fn solid_cells(map: &Map) -> Vec<[i32; 2]> {
    map.extent()
        .rect()
        .cells()
        .filter(|&cell| map.is_solid(cell))
        .map(|cell| [cell.x, cell.y])
        .collect()
}

#[test]
fn a_tile_on_a_coarser_grid_is_solid_all_over() {
    let map = one_tile_levels(8, &[[0, 0]]);
    assert_eq!(
        (solid_cells(&map), layer(&map, "Solid").tile_count()),
        (vec![[0, 0], [1, 0], [0, 1], [1, 1]], 1)
    );
}

#[test]
fn levels_off_the_grid_round_as_values_do_and_share_an_offset_if_they_can() {
    assert_eq!(solid_cells(&one_tile_levels(16, &[[0, 0], [72, 8]])), [[0, 0], [4, 0]]);
    assert_eq!(corners(&one_tile_levels(16, &[[8, 8], [72, 8]])), [[0.0, 0.0], [64.0, 0.0]]);
}

#[test]
fn an_early_entity_has_the_size_and_the_pivot_of_its_kind() {
    let map = one_tile_levels(16, &[[0, 0]]);
    let entity = &objects(&map, "Things")[0];
    assert_eq!((entity.position, entity.size), (Vec2::new(12.0, 16.0), Vec2::new(8.0, 16.0)));
}

/// A level of 96x32 pixels with a grid of 16, and one tile of 32 on the pixel (32, 0).
fn one_tile(change: impl FnOnce(&mut Value)) -> Map {
    changed(|project| {
        let sets = project["defs"]["tilesets"].as_array().unwrap();
        let image = sets.iter().find_map(|set| set["relPath"].as_str()).unwrap();
        let tiles = json!([{"px": [32, 0], "src": [0, 0], "f": 0}]);
        *project = json!({"jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "Free",
            "defs": {
                "layers": [{"identifier": "a", "uid": 2, "__type": "Tiles", "gridSize": 16, "tilesetDefUid": 1}],
                "tilesets": [{"identifier": "t", "uid": 1, "relPath": image, "pxWid": 64, "pxHei": 32, "tileGridSize": 32}]},
            "levels": [{"identifier": "L", "pxWid": 96, "pxHei": 32, "bgRelPath": image,
                "layerInstances": [{"layerDefUid": 2, "__cWid": 6, "__cHei": 2, "gridTiles": tiles}]}]});
        change(project);
    })
}

#[test]
fn a_flip_mirrors_a_large_tile_within_its_cell() {
    let left_edges = [0, 1].map(|flips| {
        let map =
            one_tile(|it| it["levels"][0]["layerInstances"][0]["gridTiles"][0]["f"] = json!(flips));
        let mut cells = map.extent().rect().cells();
        cells.find(|cell| !tile(&map, "a", cell.x, cell.y).is_empty()).unwrap().x
    });
    assert_eq!(left_edges, [2, 1]);
}

#[test]
fn a_lost_image_or_tileset_that_nothing_shows_does_no_harm() {
    let map = one_tile(|project| {
        project["defs"]["tilesets"][0]["relPath"] = json!("missing.png");
        project["levels"][0]["layerInstances"][0]["gridTiles"][0]["src"] = json!([-1, -1]);
    });
    assert_eq!((map.images().count(), map.tilesets()[0].ids()), (0, 1..3));
}

#[test]
fn a_background_that_repeats_covers_its_level_once() {
    let map = one_tile(|project| {
        let place = json!({"topLeftPx": [40, 8], "scale": [1, 1], "cropRect": [0, 0, 56, 24]});
        (project["levels"][0]["bgPos"], project["levels"][0]["__bgPos"]) = (json!("Repeat"), place);
    });
    let copies = &objects(&map, "levels")[1..];
    assert_eq!(copies.iter().map(|it| it.size.x * it.size.y).sum::<f64>(), 96.0 * 32.0);
    let Shape::Picture(part) = &copies[3].shape else { panic!() };
    assert_eq!((copies[3].position, part.rect().x, part.rect().y), (Vec2::new(40.0, 8.0), 0, 0));
}

#[test]
fn an_aseprite_file_gives_its_pixels_and_no_damage_to_it_panics() {
    let Some(case) = shared_folder().map(|shared| shared.join("cases/import/aseprite-tileset"))
    else {
        return;
    };
    let [aseprite, png] = ["ase.ldtk", "png.ldtk"].map(|name| {
        let textures = &mut Textures::new();
        tilewright::picture(&tilewright::open(case.join(name), textures).unwrap(), textures)
            .unwrap()
    });
    assert!(aseprite.pixels() == png.pixels());

    let [project, sprite] =
        ["ase.ldtk", "t.aseprite"].map(|name| std::fs::read(case.join(name)).unwrap());
    for (place, byte) in (0..sprite.len()).flat_map(|place| [(place, 0), (place, 2), (place, 0x85)])
    {
        let mut damaged = sprite.clone();
        damaged[place] = byte;
        if let Err(error) =
            Memory::default().with("a.ldtk", &project).with("t.aseprite", damaged).load("a.ldtk")
        {
            assert!(error.to_string().starts_with("a.ldtk"), "{error}");
        }
    }
}

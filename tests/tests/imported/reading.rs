//! What a Tiled map says.

use crate::{YARD, fixture, layer, objects, tile, tmx};
use std::fs;
use tilewright::format::{self, Folder, LoadOptions};
use tilewright::grid::Orientation;
use tilewright::prelude::*;
use tilewright::store::{Content, Properties, Property, RenderOrder, Shape, WangKind};
use tilewright_tests::imported::Memory;

fn yard() -> Map {
    Memory::fixtures().load(YARD).unwrap().map
}

fn class(name: &str, members: impl IntoIterator<Item = (&'static str, Property)>) -> Property {
    let mut members: Properties = members.into_iter().collect();
    members.set_class(name);
    Property::Class(members)
}

#[test]
fn properties_have_their_types() {
    let map = yard();
    let (info, get) = (map.info(), |name| map.info().properties.get(name).unwrap().clone());
    assert_eq!((info.properties.class(), info.render_order), ("outdoors", RenderOrder::LeftUp));
    assert_eq!(info.background, Some(Rgba::opaque(0x10, 0x20, 0x30)));
    assert_eq!(get("story"), Property::Text("One line,\nand \"another\" & more".into()));
    assert_eq!(get("music"), Property::File("../sounds/yard.ogg".into()));
    assert_eq!(
        get("steps"),
        Property::List(vec![Property::Int(-4), Property::Text("rest".into())])
    );
    let (color, sun) = (
        Property::Color(Rgba::new(255, 0, 0, 128)),
        class("Sun", [("follows", Property::Object(1))]),
    );
    assert_eq!(
        get("sky"),
        class("Sky", [("color", color), ("wind", Property::Float(2.0)), ("sun", sun)])
    );
}

#[test]
fn layers_rise_to_order_0_and_have_their_groups_looks() {
    let map = yard();
    let layers: Vec<_> =
        map.layers().map(|(_, layer)| (layer.sorting_order(), layer.role())).collect();
    assert_eq!(layers, [(-3, Role::Backdrop), (-2, Role::Colliding), (-1, Role::Decoration)]);
    assert_eq!(
        ["far", "things"].map(|name| map.scenery(name).unwrap().info.sorting_order),
        [-4, 0]
    );
    let (solid, roof) = (layer(&map, "SOLID").info(), layer(&map, "house/attic/roof").info());
    assert_eq!((solid.opacity, solid.offset, solid.visible), (0.35, Vec2::new(2.0, 1.0), true));
    assert_eq!((roof.tint, roof.visible), (Rgba::opaque(255, 128, 128), false));
    assert_eq!(tile(&map, "Ground", 2, 1), Tile::from(174).with_flips(Flips::HORIZONTAL));
}

#[test]
fn tiles_have_shapes_animations_and_wang_sets_that_may_name_missing_tiles() {
    let map = yard();
    let (tree, water) =
        (map.tile_info(Tile::from(180)).unwrap(), map.tile_info(Tile::from(231)).unwrap());
    assert_eq!((tree.probability, tree.shapes[0].position), (0.25, Vec2::new(4.0, 8.0)));
    let frames: Vec<_> = water.animation.iter().map(|frame| (frame.index, frame.millis)).collect();
    assert_eq!(frames, [(61, 200), (62, 300), (999, 100)]);
    let land = &map.tilesets()[2].info().wang_sets[0];
    assert_eq!((land.kind, land.colors[1].probability), (WangKind::Corner, 0.5));
    assert_eq!((land.tiles[1].index, land.tiles[1].colors), (999, [0, 2, 0, 2, 0, 1, 0, 1]));
}

#[test]
fn objects_have_every_shape_and_inherit_from_template_and_tile() {
    let map = yard();
    let [tree, lake, farmer, point, polygon, line, text] = objects(&map, "things") else {
        panic!()
    };
    let values: Vec<_> =
        tree.properties.iter().map(|(name, value)| (name, value.clone())).collect();
    assert_eq!(
        values,
        [
            ("Collidable", Property::Bool(true)),
            ("age", Property::Int(9)),
            ("wood", Property::Int(5))
        ]
    );
    assert_eq!((&*tree.name, tree.properties.class()), ("tree", "plant"));
    assert_eq!(
        (&*lake.name, &lake.shape, lake.size),
        ("lake", &Shape::Ellipse, Vec2::new(24.0, 12.0))
    );
    assert_eq!((farmer.degrees, farmer.size), (90.0, Vec2::new(256.0, 80.0)));
    assert_eq!(point.shape, Shape::Point);
    assert_eq!(
        polygon.shape,
        Shape::Polygon(vec![Vec2::ZERO, Vec2::new(8.0, 0.5), Vec2::new(-4.0, 8.0)])
    );
    assert_eq!(line.shape, Shape::Polyline(vec![Vec2::ZERO, Vec2::new(8.0, 8.0)]));
    assert_eq!((&text.shape, text.visible), (&Shape::Text("Hello <you>".into()), false));
}

#[test]
fn a_templates_tile_is_the_same_whatever_the_firstgids() {
    assert_eq!(objects(&yard(), "things")[0].shape, Shape::Tile(Tile::from(180)));
    // This map lacks the tileset, and gains it.
    let body =
        r#"<objectgroup name="o"><object template="imported/templates/tree.tx"/></objectgroup>"#;
    let map = Memory::fixtures()
        .with("a.tmx", tmx(r#"width="1" height="1""#, body))
        .load("a.tmx")
        .unwrap()
        .map;
    assert_eq!(
        (&objects(&map, "o")[0].shape, map.tilesets()[1].ids()),
        (&Shape::Tile(Tile::from(91)), 81..161)
    );
}

#[test]
fn each_path_resolves_from_the_file_that_names_it_with_either_slash() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="..\sets\./a.tsx"/></map>"#;
    let set = r#"<tileset tilewidth="16" tileheight="16"><image source="../art\a.png"/></tileset>"#;
    let files = Memory::default().with("../game/maps/a.tmx", map).with("../game/sets/a.tsx", set);
    let map = files.load("../game/./maps/a.tmx").unwrap().map;
    assert_eq!(map.images().next().unwrap().path(), "../game/art/a.png");
}

#[test]
fn a_collection_with_gaps_draws_all_of_its_tiles() {
    let mut textures = Textures::new();
    let map = tilewright::open(fixture(YARD), &mut textures).unwrap();
    assert_eq!(map.tilesets()[0].indices().collect::<Vec<_>>(), [0, 1, 54]);
    let row = Layer::new("row").with_tiles(layer(&map, "Ground").tiles().clone());
    let alone = map.builder_like(map.extent()).info(Default::default()).layer(row).build().unwrap();
    let drawn = tilewright::picture(&alone, &textures).unwrap();
    for (column, (file, left)) in
        (0..).zip([("bale.png", 0), ("farmer.png", 0), ("tiles/farm.png", 160)])
    {
        let source = tilewright::load_picture(&Folder::new(fixture("farm/images")), file).unwrap();
        let solid = (0..256)
            .map(|at| (at % 16, at / 16))
            .filter(|&(x, y)| source.get(left + x, y).unwrap().a == 255);
        let same = solid
            .map(|(x, y)| assert_eq!(drawn.get(16 * column + x, 32 + y), source.get(left + x, y)));
        assert!(same.count() > 20);
    }
}

#[test]
fn columns_come_from_the_real_image_and_stop_at_the_next_tileset() {
    let sets = r#"<tileset firstgid="81" tilewidth="31" tileheight="31" margin="1" spacing="1"><image source="a.png"/></tileset>
        <tileset firstgid="90" tilewidth="16" tileheight="16" tilecount="4000000000" columns="1"><image source="a.png" width="16"/></tileset>"#;
    let map = Memory::default()
        .with("a.tmx", tmx(r#"width="1" height="1""#, sets))
        .load("a.tmx")
        .unwrap()
        .map;
    let found: Vec<_> =
        map.tilesets()[1..].iter().map(|set| (set.atlas().unwrap().columns(), set.ids())).collect();
    assert_eq!(found, [(8, 81..90), (16, 90..170)]);
}

#[test]
fn early_json_is_read_as_tiled_reads_it() {
    let map = Memory::fixtures().load("imported/maps/early.json").unwrap().map;
    assert!(matches!(map.layout().orientation(), Orientation::Hexagonal { side: 0, .. }));
    assert_eq!(
        map.info().properties.get("tint"),
        Some(&Property::Color(Rgba::opaque(0x10, 0x20, 0x30)))
    );
    assert_eq!(map.tile_property(Tile::from(5), "speed"), Some(&Property::Text("fast".into())));
    assert_eq!(map.tile_property(Tile::from(6), "speed"), Some(&Property::Float(2.0)));
    assert_eq!(map.tilesets()[0].info().wang_sets[0].tiles[0].colors, [0, 2, 0, 1, 0, 0, 0, 1]);
    assert_eq!(
        (tile(&map, "shifted", 1, 0), tile(&map, "shifted", 2, 1)),
        (Tile::from(5), Tile::from(7))
    );
    assert_eq!(
        (map.extent().rect(), map.info().declared),
        (CellRect::sized(3, 2), Some(CellRect::sized(2, 2)))
    );
    assert_eq!(map.scenery("sign").unwrap().info.offset, Vec2::new(5.0, 6.0));
}

#[test]
fn early_xml_has_hexadecimal_wang_ids_a_document_type_and_latin_1() {
    let set = r#"<tileset firstgid="81" name="caf~"><wangsets><wangset>
        <wangedgecolor name="road"/><wangcornercolor name="sand"/><wangcornercolor name="sea"/>
        <wangtile tileid="0" wangid="0x10002021"/></wangset></wangsets></tileset>"#;
    let start = r#"<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE map SYSTEM "map.dtd">"#;
    let text = start.to_owned() + &tmx(r#"width="1" height="1""#, set);
    let bytes: Vec<_> = text.bytes().map(|byte| if byte == b'~' { 0xE9 } else { byte }).collect();
    let map = Memory::default().with("a.tmx", bytes).load("a.tmx").unwrap().map;
    let info = map.tilesets()[1].info();
    assert_eq!(
        (&*info.name, info.wang_sets[0].tiles[0].colors),
        ("café", [1, 3, 0, 3, 0, 0, 0, 2])
    );
}

#[test]
fn an_embedded_image_and_a_colour_key_reach_the_texture() {
    // A GIF of two pixels, magenta and blue.
    let gif = "R0lGODlhAgABAPAAAP8A/wAA/yH5BAAAAAAALAAAAAACAAEAAAICRAoAOw==";
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><imagelayer name="i">
        <image format="gif" trans="ff00ff"><data encoding="base64">{gif}</data></image></imagelayer></map>"#
    );
    let files = Memory::default().with("a.tmx", map);
    let map = files.load("a.tmx").unwrap().map;
    let Content::Image(image, _) = &map.scenery("i").unwrap().content else { panic!() };
    let picture = tilewright::decode_image(image, &files).unwrap();
    assert_eq!(picture.pixels(), [Rgba::TRANSPARENT, Rgba::opaque(0, 0, 255)]);
}

#[cfg(unix)]
#[test]
fn a_root_confines_paths_and_links() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir_all(path("game/maps")).unwrap();
    fs::write(path("outside.tsx"), "<tileset/>").unwrap();
    fs::write(path("game/inside.tsx"), "<tileset/>").unwrap();
    std::os::unix::fs::symlink(path("outside.tsx"), path("game/link.tsx")).unwrap();
    let mut options = LoadOptions::default();
    options.root = Some(path("game"));
    for (source, is_inside) in
        [("../inside.tsx", true), ("../../outside.tsx", false), ("../link.tsx", false)]
    {
        let file = path("game/maps/a.tmx");
        let head =
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">"#;
        fs::write(&file, format!(r#"{head}<tileset firstgid="1" source="{source}"/></map>"#))
            .unwrap();
        assert!(format::load(&file, &LoadOptions::default()).is_ok());
        let map = format::load(&file, &options).unwrap().map;
        assert_eq!(map.info().left_out.concat().contains("leads out of"), !is_inside);
    }
}

#[test]
fn tileds_built_in_tileset_and_early_tile_properties_are_understood() {
    let marks = r#"<tileset firstgid="81" source=":/automap-tiles.tsx"/>"#;
    let early = r#"<tile id="0"><objectgroup><properties><property name="hot" type="bool" value="true"/>
        </properties></objectgroup></tile></tileset>"#;
    let text = tmx(r#"width="1" height="1""#, marks).replacen("</tileset>", early, 1);
    let image = fs::read(fixture("farm/images/tiles/farm.png")).unwrap();
    let files = |path: &str| Ok(if path == "a.tmx" { text.clone().into() } else { image.clone() });
    let document = format::import("a.tmx", &files, None).unwrap();
    assert_eq!(document.map.tile_property(1.into(), "hot"), Some(&Property::Bool(true)));
    let saved = format::to_bytes("far/b.tmx", &document, &Default::default()).unwrap();
    assert!(String::from_utf8(saved).unwrap().contains(marks));
}

//! What tiles are like to collide with, and what is wrong with them.

use proptest::prelude::*;
use tilewright_grid::*;
use tilewright_oracles::contour::{area_in, layouts, sides, winding};
use tilewright_oracles::seeded;
use tilewright_store::*;

const TILE: Tile = Tile::from_bits(3);
const CELL: CellPos = CellPos::new(0, 0);

fn map_with(layout: Layout, shared: Properties, layer: LayerInfo) -> Map {
    let (mut info, mut tiles) = (TilesetInfo::default(), Field::new());
    (info.name, info.properties) = ("rocks".to_owned(), shared);
    tiles.set(CELL, TILE);
    let atlas = Atlas::new("a.png", 4, 4, PixelSize::new(16, 16)).unwrap();
    let builder = Map::builder(Extent::Unbounded)
        .layout(layout)
        .tileset(Tileset::from(atlas).with_info(info));
    builder.layer(Layer::from(layer).with_role(Role::Colliding).with_tiles(tiles)).build().unwrap()
}

fn map() -> Map {
    map_with(Layout::default(), Properties::default(), LayerInfo::new("solid"))
}

fn pieces(map: &Map) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    map.obstacles().visit_pieces(CellRect::sized(1, 1), |piece| pieces.push(piece));
    pieces
}

fn polygon(corners: &[[f64; 2]]) -> Object {
    Object::polygon(corners.iter().map(|&[x, y]| Vec2::new(x, y)))
}

fn square(side: f64) -> Bounds {
    Bounds::from_min_size(Vec2::ZERO, Vec2::new(side, side))
}

fn area(map: &Map) -> f64 {
    pieces(map)
        .iter()
        .map(|piece| area_in(piece.corners, square(9.0).moved(Vec2::new(-4.0, -4.0))))
        .sum()
}

fn faults(map: &Map) -> Vec<String> {
    map.collision_faults().iter().map(ToString::to_string).collect()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_polygon_is_refused_or_cut_into_convex_parts_that_tile_it(corners in prop::collection::vec((0..6u8, 0..6u8), 0..10)) {
        let corners: Vec<_> = corners.into_iter().map(|(x, y)| Vec2::new(x.into(), y.into())).collect();
        let mut map = map();
        if map.set_tile_shapes(TILE, vec![Object::polygon(corners.clone())]).is_ok() {
            let pieces = pieces(&map);
            for piece in &pieces {
                let is_behind = |[a, b]: [Vec2; 2], at: &Vec2| (b.x - a.x) * (at.y - a.y) >= (b.y - a.y) * (at.x - a.x);
                prop_assert!(sides(piece.corners).all(|side| piece.corners.iter().all(|at| is_behind(side, at))));
            }
            for at in CellRect::sized(20, 20).cells() {
                let point = Vec2::new(f64::from(at.x) + 0.2719, f64::from(at.y) + 0.4142) / 4.0;
                let covering: i32 = pieces.iter().map(|piece| winding(sides(piece.corners), point / 16.0)).sum();
                prop_assert_eq!(covering, winding(sides(&corners), point).abs());
            }
        }
    }
}

#[test]
fn a_bad_shape_is_named_and_left_out_or_refused() {
    let mut open = Object::default();
    open.shape = Shape::Polyline(square(4.0).corners().to_vec());
    for (shape, cause) in [
        (
            polygon(&[[0.0, 0.0], [9.0, 9.0], [9.0, 0.0], [0.0, 9.0]]),
            "the polygon crosses or touches itself",
        ),
        (polygon(&[[0.0, 0.0], [4.0, 4.0], [9.0, 9.0]]), "it has no area"),
        (Object::ellipse(square(0.0)), "it has no area"),
        (polygon(&[[0.0, 0.0]; 257]), "found 257 corners, but a polygon has at most 256"),
        (Object::rectangle(square(f64::NAN)), "it does not stay within 64 cells of its own"),
        (open, "an open line has no inside; draw a polygon"),
    ] {
        let (mut map, shapes) = (map(), vec![Object::rectangle(square(8.0)), shape.clone()]);
        let message = format!("tile 2 of tileset \"rocks\" (id 3), collision shape 2: {cause}");
        assert_eq!(map.set_tile_shapes(TILE, shapes.clone()).unwrap_err().to_string(), message);
        assert!(map.tile_info(TILE).is_none());

        map.describe_tile(TILE, |info| info.shapes = shapes).unwrap();
        assert_eq!((faults(&map), area(&map)), (vec![message], 0.25));
        map.describe_tile(TILE, |info| info.shapes = vec![shape]).unwrap();
        assert!(map.obstacles().is_plain(CELL));
    }
}

#[test]
fn round_and_turned_shapes_keep_their_area() {
    let oblong = Bounds::from_min_size(Vec2::ZERO, Vec2::new(16.0, 8.0));
    let (mut capsule, mut turned) = (Object::rectangle(oblong), Object::rectangle(oblong));
    (capsule.shape, turned.degrees) = (Shape::Capsule, 30.0);
    let circle = std::f64::consts::PI / 16.0;
    for (shape, expected) in
        [(Object::ellipse(oblong), 2.0 * circle), (capsule, 0.25 + circle), (turned, 0.5)]
    {
        let mut map = map();
        map.set_tile_shapes(TILE, vec![shape]).unwrap();
        assert!((area(&map) / expected - 1.0).abs() < 0.015);
    }
}

#[test]
fn a_rectangle_over_the_whole_tile_is_a_plain_cell() {
    let mut map = map();
    map.set_tile_shapes(TILE, vec![Object::rectangle(square(16.0))]).unwrap();
    assert!(map.obstacles().is_plain(CELL) && map.obstacles().reach().is_none());
}

#[test]
fn a_material_comes_from_the_shape_then_the_tile_the_tileset_and_the_layer() {
    let (mut layer, number) = (LayerInfo::new("solid"), Property::Float);
    layer.properties =
        [("one_way", Property::Bool(true)), ("friction", number(0.1))].into_iter().collect();
    let shared = [("friction", number(0.2)), ("bounciness", number(0.3))].into_iter().collect();
    let mut map = map_with(Layout::default(), shared, layer);
    let found = |map: &Map| {
        let Material { solidity, friction, bounciness, .. } = pieces(map)[0].material;
        (solidity, friction.unwrap(), bounciness.unwrap())
    };
    assert_eq!(found(&map), (Solidity::OneWay, 0.2, 0.3));

    let mut material = Material::default();
    material.bounciness = Some(0.4);
    map.set_tile_material(TILE, material).unwrap();
    assert_eq!(found(&map), (Solidity::Solid, 0.2, 0.4));

    let mut shape = Object::rectangle(square(16.0));
    shape.properties.set("trigger", Property::Text("true".to_owned()));
    map.set_tile_shapes(TILE, vec![shape]).unwrap();
    assert_eq!(found(&map), (Solidity::Trigger, 0.2, 0.4));
}

#[test]
fn bad_properties_and_offsets_are_named() {
    let mut layer = LayerInfo::new("solid");
    layer.offset.x = 1e9;
    let shared = [("friction", Property::Text("ice".to_owned()))].into_iter().collect();
    let map = map_with(layouts()[2], shared, layer);
    let expected = [
        "tileset \"rocks\": friction must be a number from 0 to 1000",
        "layer \"solid\", offset: it does not stay within 64 cells of its own",
    ];
    assert_eq!(faults(&map), expected);
    assert!(map.obstacles().is_plain(CELL));
}

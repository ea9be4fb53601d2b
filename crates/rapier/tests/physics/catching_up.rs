//! Colliders that followed edits, against fresh ones.

use crate::game::{Game, builder, describe_tiles};
use proptest::prelude::*;
use tilewright_grid::{CellPos, ChunkPos, Plane, Tile, Vec2};
use tilewright_oracles::{contour::layouts, seeded};
use tilewright_rapier::rapier2d::prelude::*;
use tilewright_store::{Extent, Layer, LayerInfo, Map, Role};

#[derive(Debug, PartialEq)]
struct Geometry {
    chunk: ChunkPos,
    place: Vector,
    friction: f32,
    vertices: Vec<Vector>,
    segments: Vec<[u32; 2]>,
}

fn geometry(Game { colliders, world, .. }: &Game) -> Vec<Geometry> {
    let mut chunks: Vec<_> = colliders.colliders().map(|(chunk, _)| chunk).collect();
    assert_eq!(world.colliders.len(), chunks.len());
    chunks.dedup();
    assert_eq!(world.bodies.len(), chunks.len());
    let describe = |(chunk, handle)| {
        let collider: &Collider = &world.colliders[handle];
        let (vertices, segments) = match collider.shape().as_polyline() {
            Some(line) => (line.vertices().to_vec(), line.indices().to_vec()),
            None => {
                let parts = collider.shape().as_compound().unwrap().shapes().iter();
                let corners =
                    parts.flat_map(|(_, part)| part.as_convex_polygon().unwrap().points());
                (corners.copied().collect(), Vec::new())
            }
        };
        for pair in segments.windows(2).filter(|pair| pair[0][1] == pair[1][0]) {
            let [a, b, c] = [pair[0][0], pair[0][1], pair[1][1]].map(|at| vertices[at as usize]);
            assert!((b - a).perp_dot(c - b) > 0.0, "only a convex corner shares its vertex");
        }
        let (place, friction) = (collider.translation(), collider.friction());
        Geometry { chunk, place, friction, vertices, segments }
    };
    colliders.colliders().map(describe).collect()
}

/// What to do, the cell, the tile's id and its flips.
type Step = (u8, i32, i32, u32, u32);

fn steps(ids: u32) -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..20u8, -3..3, -3..3, 0..ids, 0..8u32), 1..100)
}

fn colliding(name: &str, offset: Vec2) -> Layer {
    let mut info = LayerInfo::new(name);
    info.offset = offset;
    Layer::from(info).with_role(Role::Colliding)
}

fn two_layers(extent: Extent, offset: Vec2) -> tilewright_store::MapBuilder {
    builder(extent).layer(colliding("solid", Vec2::ZERO)).layer(colliding("more", offset))
}

/// `redefine` is one of the things that can happen to the map.
fn play(map: Map, steps: Vec<Step>, redefine: fn(&mut Map)) {
    let mut game = Game::new(map);
    let [solid, more] = ["solid", "more"].map(|name| game.map.layer_id(name).unwrap());
    let mut snapshot = game.map.clone();
    for (action, x, y, id, flips) in steps {
        let (cell, tile, map) =
            (CellPos::new(x, y), Tile::from_bits(id | flips << 29), &mut game.map);
        let filling = Plane::uniform(Tile::from_bits(id % 3));
        match action {
            0..2 => drop(map.load_chunk(cell.chunk(), vec![filling.into(), Default::default()])),
            2 => redefine(map),
            3 => drop(map.evict_chunk(cell.chunk())),
            4 => snapshot = map.clone(),
            5 => *map = snapshot.clone(),
            6 => map.set_origin(Vec2::new(x.into(), y.into())).unwrap(),
            7..9 => drop(map.set_now(more, cell, tile).unwrap()),
            9..15 => drop(map.set(solid, cell, tile).unwrap()),
            _ => {
                game.run(1);
                let mut fresh = Game::new(game.map.clone());
                fresh.run(1);
                assert_eq!(geometry(&game), geometry(&fresh));
            }
        }
    }
}

fn extents() -> impl Strategy<Value = Extent> {
    prop::sample::select(vec![Extent::Streamed, Extent::Unbounded])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn after_any_edits_the_colliders_equal_a_fresh_build(extent in extents(), steps in steps(3)) {
        play(two_layers(extent, Vec2::ZERO).build().unwrap(), steps, |_| {});
    }

    #[test]
    fn so_they_do_with_shapes_materials_and_an_offset(extent in extents(), shift in 0..3, steps in steps(16)) {
        let offset = Vec2::new(21.0, -8.0) * f64::from(shift);
        let mut map = two_layers(extent, offset).build().unwrap();
        describe_tiles(&mut map);
        play(map, steps, |map| map.set_tile_shapes(Tile::from(8), Vec::new()).unwrap());
    }

    #[test]
    fn so_they_do_on_every_grid(extent in extents(), layout in prop::sample::select(layouts()), steps in steps(7)) {
        play(two_layers(extent, Vec2::ZERO).layout(layout).build().unwrap(), steps, describe_tiles);
    }
}

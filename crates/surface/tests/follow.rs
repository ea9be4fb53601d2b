//! An engine that rebuilds only the stale chunks always has the chains of a fresh trace.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_contour::Chains;
use tilewright_grid::{CellPos, CellRect, ChunkPos, PixelSize, Tile, Vec2};
use tilewright_store::{Atlas, Extent, Layer, Map, Object, Role};
use tilewright_surface::MapSurface;

/// Each edge where it lies in the world, in sixteenths of a cell.
fn edges(map: &Map, chunk: ChunkPos, chains: &Chains) -> BTreeSet<[i64; 4]> {
    let origin = map.origin() + map.layout().corner(chunk.origin());
    let mut edges = BTreeSet::new();
    for chain in chains.iter() {
        let ends = chain.corners[1..].iter().chain(chain.is_closed.then(|| &chain.corners[0]));
        for (&from, &to) in chain.corners.iter().zip(ends) {
            let (from, to) = (origin + from, origin + to);
            edges.insert([from.x, from.y, to.x, to.y].map(|at| (at * 16.0).round() as i64));
        }
    }
    edges
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(21), ..ProptestConfig::default() })]

    #[test]
    fn stale_chunks_are_all_that_change(steps in prop::collection::vec((0..24, 29..35i32, 29..35i32, 0..3u16), 1..40)) {
        let atlas = Atlas::new("tiles.png", 2, 1, PixelSize::new(16, 16)).unwrap();
        let builder = Map::builder(Extent::Bounded(CellRect::sized(64, 64))).tileset(atlas);
        let mut map = builder.layer(Layer::new("solid").with_role(Role::Colliding)).build().unwrap();
        let solid = map.layer_id("solid").unwrap();
        let (mut surface, mut built) = (MapSurface::default(), BTreeMap::new());
        for (action, x, y, tile) in steps {
            let slope = [(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)].map(Vec2::from);
            match action {
                0 => map.set_origin(Vec2::new(x.into(), 0.0)).unwrap(),
                1 => map.set_enabled(tile > 0),
                2 => map.set_tile_shapes(Tile::from(2), vec![Object::polygon(slope)]).unwrap(),
                3 => map.set_role(solid, if tile > 0 { Role::Colliding } else { Role::Decoration }),
                _ => drop(map.set(solid, CellPos::new(x, y), Tile::from(tile)).unwrap()),
            }
            map.commit();
            let mut stale = Vec::new();
            surface.update(&map, &mut stale);
            built.extend(stale.into_iter().map(|chunk| (chunk, edges(&map, chunk, &surface.chains(chunk)))));
            for chunk in CellRect::sized(64, 64).chunks() {
                let mut fresh = Chains::new();
                if map.is_enabled() {
                    fresh.trace_chains(&map.obstacles(), chunk);
                }
                prop_assert_eq!(built.get(&chunk).cloned().unwrap_or_default(), edges(&map, chunk, &fresh));
            }
        }
    }
}

//! Chains, rays and overlaps on every grid and with shapes.

use crate::yard::{FAR, FIRST_SHAPE, Yard, builder, solid};
use proptest::prelude::*;
use tilewright_contour::{Chain, Chains, Contact, Outlines, Ray, overlaps};
use tilewright_grid::*;
use tilewright_oracles::contour::{area_in, sides, winding};
use tilewright_oracles::{scenes::noise, seeded};
use tilewright_store::{Extent, Map};

fn traced(map: &Map, chunk: ChunkPos) -> Chains {
    let mut chains = Chains::new();
    chains.trace_chains(&map.obstacles(), chunk);
    chains
}

fn edges(chain: Chain<'_>) -> Vec<[Vec2; 2]> {
    sides(chain.corners).take(chain.corners.len() - usize::from(!chain.is_closed)).collect()
}

fn points() -> impl Strategy<Value = Vec<(f64, f64)>> {
    prop::collection::vec((-0.1..1.1, -0.1..1.1), 20)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn chains_are_the_whole_surface_and_nothing_buried(yard in Yard::any(), points in points()) {
        let (map, polygons, mut all) = (yard.map(), yard.polygons(), Vec::new());
        for chunk in Yard::rect().chunks() {
            let place = map.layout().corner(chunk.origin());
            for chain in traced(&map, chunk).iter() {
                let edges = edges(chain);
                for pair in edges.windows(2) {
                    let [first, second] = [pair[0], pair[1]].map(|[from, to]| (to - from) / (to - from).length());
                    prop_assert!(first.cross(second).abs() > 1e-9, "collinear edges");
                }
                prop_assert_eq!([chain.before, chain.after].map(|ghost| ghost.is_none()), [chain.is_closed; 2]);
                let ghosts = chain.before.zip(chain.after).map(|(before, after)| [[before, edges[0][0]], [edges[edges.len() - 1][1], after]]);
                for [from, to] in edges.iter().copied().chain(ghosts.into_iter().flatten()) {
                    let (along, on) = (to - from, place + from + (to - from) * 0.3719);
                    let out = Vec2::new(along.y, -along.x) / along.length() * 1e-7;
                    prop_assert!(polygons.contain(on - out) && !polygons.contain(on + out), "{on:?}");
                }
                all.extend(edges.iter().map(|ends| ends.map(|at| place + at)));
            }
        }
        for point in points.into_iter().map(|(x, y)| yard.point(x, y)) {
            prop_assert_eq!(winding(all.iter().copied(), point), i32::from(polygons.contain(point)));
        }
    }

    #[test]
    fn a_chunk_alone_has_only_loops(yard in Yard::any()) {
        let (map, mut chains) = (yard.map(), Chains::new());
        for chunk in Yard::rect().chunks() {
            chains.trace_loops(&map.obstacles(), chunk);
            prop_assert!(chains.iter().all(|chain| chain.is_closed));
        }
    }

    #[test]
    fn chains_are_the_same_a_billion_cells_out(yard in Yard::any()) {
        let (near, far) = (yard.map(), yard.map_at(FAR));
        for chunk in Yard::rect().chunks() {
            let there = traced(&far, FAR.chunk().offset(chunk.x, chunk.y));
            prop_assert!(traced(&near, chunk).iter().eq(there.iter()));
        }
    }

    #[test]
    fn chains_of_plain_squares_are_those_of_the_bit_masks(seed: u64, density in 1..10u64) {
        let cells = CellRect::between(CellPos::new(-2, -2), CellPos::new(34, 34)).cells();
        let tiles = cells.filter(|&cell| noise(seed, cell) % 10 < density).map(|cell| (cell, Tile::from(1)));
        let (map, chunk) = (builder(Extent::Unbounded).layer(solid(tiles)).build().unwrap(), ChunkPos::new(0, 0));
        let mut outlines = Outlines::new();
        outlines.trace_chains(&Halo::gather(chunk, |at| map.obstacles().plain_cells(at)));
        let chains = traced(&map, chunk);
        let mut tuned: Vec<_> = outlines.iter().flat_map(|outline| outline.edges().map(|ends| ends.map(|at| [at.x, at.y])).collect::<Vec<_>>()).collect();
        let mut general: Vec<_> = chains.iter().flat_map(edges).map(|ends| ends.map(|at| [at.x as i8, at.y as i8])).collect();
        tuned.sort();
        general.sort();
        prop_assert_eq!((tuned, outlines.len()), (general, chains.iter().len()));
    }

    #[test]
    fn a_ray_hits_where_it_first_goes_from_air_into_a_polygon(yard in Yard::any(), points in points()) {
        let (map, far, polygons) = (yard.map(), yard.map_at(FAR), yard.polygons());
        let shift = map.layout().corner(FAR) - map.layout().corner(CellPos::default());
        for pair in points.chunks(2) {
            let [from, to] = [pair[0], pair[1]].map(|(x, y)| yard.point(x, y));
            let ray = Ray::new(from, to - from, f64::INFINITY).unwrap();
            let at = |distance: f64| from + ray.direction() * distance;
            let lines = polygons.0.iter().flat_map(|(_, polygon)| sides(polygon));
            let crossings = lines.filter(|&[a, b]| (a - from).cross(to - from) * (b - from).cross(to - from) < 0.0);
            let distances = crossings.map(|[a, b]| (a - from).cross(b - a) / ray.direction().cross(b - a));
            let enters = |&time: &f64| time > 0.0 && !polygons.contain(at(time - 1e-7)) && polygons.contain(at(time + 1e-7));
            let expected = distances.filter(enters).min_by(f64::total_cmp);
            let hit = ray.cast(&map.obstacles());
            prop_assert_eq!(hit.is_some(), expected.is_some());
            let (Some(hit), Some(expected)) = (hit, expected) else { continue };
            prop_assert!((hit.distance - expected).abs() < 1e-9);
            prop_assert!(polygons.cells_at(hit.point - hit.normal * 1e-7).contains(&hit.cell));
            let contact = Contact::near(&map.obstacles(), hit.point, hit.normal).unwrap();
            prop_assert_eq!((contact.cell, contact.normal), (hit.cell, hit.normal));
            let there = Ray::new(from + shift, to - from, 99.0).unwrap().cast(&far.obstacles()).unwrap();
            prop_assert_eq!((there.cell, there.normal), (hit.cell.offset(FAR.x, FAR.y), hit.normal));
        }
    }

    #[test]
    fn overlaps_name_the_cells_with_area_in_a_box_or_round_a_point(yard in Yard::any(), points in points(), width in 0.1..3.0, height in 0.1..3.0) {
        let (map, polygons) = (yard.map(), yard.polygons());
        let cells_in = |area| overlaps(&map.obstacles(), area).unwrap().iter().map(|at| at.cell).collect::<Vec<_>>();
        for point in points.into_iter().map(|(x, y)| yard.point(x, y)) {
            prop_assert_eq!(cells_in(Bounds::from_min_size(point, Vec2::ZERO)), polygons.cells_at(point));
            let area = Bounds::from_min_size(point, Vec2::new(width, height));
            let reaching = |skin: f64| {
                let inner = Bounds { min: area.min + Vec2::new(skin, skin), max: area.max - Vec2::new(skin, skin) };
                polygons.0.iter().filter(|(_, polygon)| area_in(polygon, inner) > 1e-13).map(|&(cell, _)| cell).collect::<Vec<_>>()
            };
            let (found, least, most) = (cells_in(area), reaching(1e-4), reaching(0.0));
            prop_assert!(least.iter().all(|cell| found.contains(cell)) && found.iter().all(|cell| most.contains(cell)));
        }
    }
}

/// Slopes that rise to the right along x + y = 0, on full cells.
fn long_slope() -> Map {
    let column = |x: i32| [(CellPos::new(x, -1 - x), FIRST_SHAPE), (CellPos::new(x, -x), 1)];
    let tiles = (-50..50).flat_map(column).map(|(cell, id)| (cell, Tile::from(id)));
    builder(Extent::Unbounded).layer(solid(tiles)).build().unwrap()
}

#[test]
fn a_slope_through_a_whole_chunk_is_one_edge() {
    let chains = traced(&long_slope(), ChunkPos::new(0, -1));
    let slope = [Vec2::new(0.0, 32.0), Vec2::new(32.0, 0.0)];
    assert!(chains.iter().any(|chain| chain.corners == slope));
}

#[test]
fn no_ray_leaks_between_the_tiles_of_a_slope() {
    let map = long_slope();
    for x in (-40..40).map(f64::from) {
        for direction in
            [(1.0, 1.0), (0.0, 1.0), (1.0, 0.0), (3.0, -1.0)].map(|(x, y)| Vec2::new(x, y))
        {
            let ray = Ray::new(Vec2::new(x, -x) - direction, direction, 9.0).unwrap();
            let hit = ray.cast(&map.obstacles()).unwrap();
            assert!(
                (hit.distance - direction.length()).abs() < 1e-9 && hit.normal.x == hit.normal.y
            );
        }
    }
}

#[test]
fn a_long_ray_skips_a_billion_empty_cells() {
    let tiles = [(CellPos::new(FAR.x, 0), Tile::from(FIRST_SHAPE))];
    let map = builder(Extent::Unbounded).layer(solid(tiles)).build().unwrap();
    let cast = |y| {
        Ray::new(Vec2::new(0.0, y), Vec2::new(1.0, 0.0), f64::INFINITY)
            .unwrap()
            .cast(&map.obstacles())
    };
    assert_eq!(cast(0.75).map(|hit| hit.distance), Some(1e9 + 0.25));
    assert_eq!((cast(1.5), cast(1e300)), (None, None));
}
